"""Answers one message at a time. It needs no threads and does no input or output."""

import base64
from collections.abc import Callable, Iterator

import chess

from ...engine.timing import Timer
from ...uci import measure
from ...variants import variant_of
from ..analysis import solve
from ..coach.review import REVIEW_SECONDS, review_steps
from ..common.errors import GameError
from ..common.records import (
    Message,
    VariantOptions,
    as_json,
    read_fields,
    refuse_unknown,
    without_nulls,
)
from ..exercises.daily import Attempt, daily_json, puzzle_for, read_date
from ..exercises.layout import Layout
from ..exercises.sheets import SheetChoice, make_sheet
from ..game import Game, setup
from .envelope import error_code, known_op, refusal
from .messages import OPS, Printed, Problem, Puzzled
from .slices import Slices


class Session:
    """Holds one game. `handle` never raises: a bad message gets an error reply."""

    def __init__(self) -> None:
        self.game: Game | None = None
        self._slices = Slices()

    def handle(self, message: Message, timer: Timer | None = None) -> Message:
        """The reply to a message. Stopping the timer hurries a `reply`."""
        message_id = message.get("id")
        try:
            answer = as_json(self._answer(message, timer))
        except ValueError as error:
            reply = refusal(message_id, error_code(error), error)
        except Exception as error:  # the caller is waiting, and its game must survive
            reply = refusal(message_id, "internal_error", repr(error))
        else:
            reply = {"id": message_id, "ok": True, **answer}
        return reply | {"state": self.game.state()} if self.game else reply

    def _answer(self, message: Message, timer: Timer | None) -> object:
        op = known_op(message.get("op"), OPS)
        refuse_unknown(op, OPS[op].takes, (key for key in message if key not in ("id", "op")))
        game = self.game
        if game is None and OPS[op].needs_game:
            raise GameError("no_game", 'there is no game yet: send {"op": "new"} first')
        fields = read_fields(OPS[op].takes, without_nulls(message))
        match op:
            case "new" | "open":
                self.game = Game(**fields) if op == "new" else _opened(fields)
                return {}
            case "solve":
                return self._slices.run(fields, self._board_to_solve(fields), _solving)
            case "sheet":
                return _sheet(fields)
            case "puzzle":
                return _puzzle(fields)
            case "bench":
                return {"bench": measure.bench()}
        assert game is not None
        if op == "review":
            return self._slices.run(fields, game.board, _reviewing)
        return _play(game, op, fields, timer)

    def _board_to_solve(self, fields: Message) -> chess.Board:
        if self.game and not read_fields([Problem, VariantOptions], fields):
            return self.game.board
        name, text = fields.get("variant", solve.DEFAULT_VARIANT), fields.get("fen")
        options = read_fields([VariantOptions], fields)
        return setup.starting_board(name, options, fields.get("position", text))[1]


def _solving(fields: Message, board: chess.Board) -> Iterator[Message]:
    seconds = fields.get("time", solve.DEFAULT_SECONDS)
    solving = solve.Solving(
        board,
        threads=fields.get("threads", 1),
        hash_mb=fields.get("hash", solve.DEFAULT_HASH_MB),
        book=not fields.get("no_book"),
        result_only=fields.get("result_only", False),
    )
    finished = False
    while not finished and (left := seconds - solving.solution.seconds) > 0:
        finished = solving.advance(min(left, fields.get("slice", left)))
        yield {"solution": solving.solution.as_json()}


def _reviewing(fields: Message, board: chess.Board) -> Iterator[Message]:
    for review in review_steps(variant_of(board), board, fields.get("time", REVIEW_SECONDS)):
        yield {"review": review}


def _sheet(fields: Message) -> Printed:
    sheet = make_sheet(**read_fields([SheetChoice, VariantOptions], fields))
    if not fields.get("pdf"):
        return {"sheet": sheet.as_json()}
    from ..exercises.pdf import sheet_pdf

    pdf = sheet_pdf(sheet, Layout(**read_fields([Layout], fields)))
    return {"sheet": sheet.as_json(), "pdf": base64.b64encode(pdf).decode()}


def _puzzle(fields: Message) -> Puzzled:
    date = read_date(fields.get("date"))
    attempt = Attempt(puzzle_for(date), fields.get("moves", ()))
    return {"puzzle": daily_json(date), "attempt": attempt.as_json()}


def _opened(fields: Message) -> Game:
    if ("link" in fields) == ("pgn" in fields):
        raise ValueError("open needs either a link or a pgn")
    return Game.from_link(**fields) if "link" in fields else Game.from_pgn(**fields)


def _play(game: Game, op: str, fields: Message, timer: Timer | None) -> Message:
    match op:
        case "move":
            return {"move": game.move(**fields).uci()}
        case "reply":
            move = game.reply(timer)
            return {"move": move.uci() if move else None}
        case "touch":
            game.touch(**fields)
        case "offer_draw":
            return {"accepted": game.offer_draw(**fields)}
        case "take_back" | "accept_draw" | "decline_draw" | "resign":
            act: Callable[..., None] = getattr(game, op)
            act(**fields)
        case "hint":
            return {"hint": game.hint(**fields)}
        case "threats":
            return {"threats": game.threats()}
        case "pgn":
            return {"pgn": game.pgn()}
        case "link":
            return {"link": game.link()}
        case "state" if "ply" in fields:
            board = game.board_at(fields["ply"])
            return {
                "position": {"ply": fields["ply"], "fen": board.fen(), "check": board.is_check()}
            }
    return {}
