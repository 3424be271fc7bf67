"""Answers one message at a time. It needs no threads and does no input or output."""

import base64
import inspect
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import chess

from ...engine.memory import MAX_HASH_MB
from ...engine.threads import MAX_THREADS
from ...engine.timing import Timer
from ...uci import measure
from ...variants import Switches, variant_of
from ...variants.wording import quoted
from ..analysis import solve
from ..coach.hints import HINT_SECONDS
from ..coach.review import REVIEW_SECONDS, review_steps
from ..common.errors import GameError
from ..exercises.layout import Layout
from ..exercises.puzzles import Attempt, puzzle_for, read_date
from ..exercises.sheets import make_sheet
from ..game import Game, setup
from .slices import Message, Slices

_NEW_FIELDS = [name for name in inspect.signature(Game).parameters if name != "now"]
_SOLVE_FIELDS = ("position", "time", "threads", "hash", "no_book", "result_only", "variant")
_FIELDS: dict[str, Iterable[str]] = {
    "new": _NEW_FIELDS,
    "open": (
        "link",
        "pgn",
        "number",
        "level",
        "human",
        "clock",
        "take_backs",
        "touch_move",
        "seed",
    ),
    "solve": (*_SOLVE_FIELDS, "fen", "slice", *Switches._fields),
    "sheet": (
        "number",
        "count",
        "difficulty",
        "variant",
        *Switches._fields,
        *Layout._fields,
        "pdf",
    ),
    "puzzle": ("date", "moves"),
    "state": ("ply",),
    "move": ("move",),
    "touch": ("square",),
    **dict.fromkeys(("reply", "take_back", "threats", "pgn", "link", "bench"), ()),
    **dict.fromkeys(("offer_draw", "accept_draw", "decline_draw", "resign"), ("color",)),
    "hint": ("time",),
    "review": ("time", "slice"),
}
_CODES: dict[type[Exception], str] = {
    chess.InvalidMoveError: "invalid_move",
    chess.IllegalMoveError: "illegal_move",
    chess.AmbiguousMoveError: "ambiguous_move",
}


def error_code(error: Exception) -> str:
    return getattr(error, "code", None) or _CODES.get(type(error), "bad_message")


def refusal(message_id: object, code: str, text: object) -> Message:
    return {"id": message_id, "ok": False, "error": {"code": code, "message": str(text)}}


def parse_message(line: str) -> Message:
    """Raises GameError unless the line is a JSON object that can be answered."""

    def finite(text: str) -> float:
        if (number := float(text)) - number != 0:
            raise ValueError(f"{text} is not a finite number")
        return number

    try:
        message = json.loads(line, parse_float=finite, parse_constant=finite)
    except (ValueError, RecursionError) as error:
        raise GameError("bad_message", f"the line is not JSON: {error}") from None
    if not isinstance(message, dict):
        raise GameError("bad_message", 'a message is an object, such as {"id": 1, "op": "new"}')
    if isinstance(message.get("id"), dict | list):
        raise GameError("bad_message", "id must be a number or a text")
    return message


class Session:
    """Holds one game. `handle` never raises: a bad message gets an error reply."""

    def __init__(self) -> None:
        self.game: Game | None = None
        self._slices = Slices()

    def handle(self, message: Message, timer: Timer | None = None) -> Message:
        """The reply to a message. Stopping the timer hurries a `reply`."""
        message_id = message.get("id")
        try:
            answer = self._answer(message, timer)
        except ValueError as error:
            reply = refusal(message_id, error_code(error), error)
        except Exception as error:  # the caller is waiting, and its game must survive
            reply = refusal(message_id, "internal_error", repr(error))
        else:
            reply = {"id": message_id, "ok": True, **answer}
        return reply | {"state": self.game.state()} if self.game else reply

    def _answer(self, message: Message, timer: Timer | None) -> Message:
        op = message.get("op")
        if not isinstance(op, str) or op not in _FIELDS:
            raise GameError(
                "unknown_op", f"op must be one of {', '.join(_FIELDS)}, not {quoted(op)}"
            )
        fields = {key: value for key, value in message.items() if key not in ("id", "op")}
        if unknown := [key for key in fields if key not in _FIELDS[op]]:
            known = ", ".join(_FIELDS[op]) or "none"
            raise ValueError(f"{op} has no field {quoted(unknown[0])}; its fields are: {known}")
        fields = {key: value for key, value in fields.items() if value is not None}
        if op == "solve":
            return self._slices.run(fields, self._board_to_solve(fields), _solving)
        if op in ("sheet", "puzzle"):
            return _sheet(fields) if op == "sheet" else _puzzle(fields)
        if op == "bench":
            return {"bench": measure.bench()._asdict()}
        if op in ("new", "open"):
            self.game = Game(**fields) if op == "new" else _opened(fields)
            return {}
        if self.game is None:
            raise GameError("no_game", 'there is no game yet: send {"op": "new"} first')
        if op == "review":
            return self._slices.run(fields, self.game.board, _reviewing)
        return _play(self.game, op, fields, timer)

    def _board_to_solve(self, fields: Message) -> chess.Board:
        """Without a position or rules, the position of the game."""
        text = fields.get("position", fields.get("fen"))
        rules = {key: fields[key] for key in Switches._fields if key in fields}
        if self.game and text is None and not rules and "variant" not in fields:
            return self.game.board
        return setup.starting_board(fields.get("variant", "pawnwars"), Switches(**rules), text)[1]


def _solving(fields: Message, board: chess.Board) -> Iterator[Message]:
    seconds = setup.read_seconds(fields.get("time", solve.DEFAULT_SECONDS))
    solving = solve.Solving(
        board,
        threads=setup.read_whole("threads", fields.get("threads", 1), 1, MAX_THREADS),
        hash_mb=setup.read_whole("hash", fields.get("hash", solve.DEFAULT_HASH_MB), 1, MAX_HASH_MB),
        book=not setup.read_flag("no_book", fields.get("no_book", False)),
        result_only=setup.read_flag("result_only", fields.get("result_only", False)),
    )
    finished = False
    while not finished and (left := seconds - solving.solution.seconds) > 0:
        finished = solving.advance(min(left, fields.get("slice", left)))
        yield {"solution": solving.solution.as_json()}


def _reviewing(fields: Message, board: chess.Board) -> Iterator[Message]:
    seconds = setup.read_seconds(fields.get("time", REVIEW_SECONDS))
    for review in review_steps(variant_of(board), board, seconds):
        yield {"review": review.as_json()}


def _sheet(fields: Message) -> Message:
    def taken(names: Iterable[str]) -> Message:
        return {name: fields.pop(name) for name in names if name in fields}

    layout = Layout(**taken(Layout._fields)).checked()
    wants_pdf = setup.read_flag("pdf", fields.pop("pdf", False))
    sheet = make_sheet(switches=Switches(**taken(Switches._fields)), **fields)
    if not wants_pdf:
        return {"sheet": sheet.as_json()}
    from ..exercises.pdf import sheet_pdf

    return {"sheet": sheet.as_json(), "pdf": base64.b64encode(sheet_pdf(sheet, layout)).decode()}


def _puzzle(fields: Message) -> Message:
    date, moves = read_date(fields.get("date")), fields.get("moves", [])
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise ValueError("moves must be a list of the solver's moves")
    attempt = Attempt(puzzle_for(date), moves)
    puzzle = {"date": date.isoformat(), **attempt.puzzle.as_json()}
    return {"puzzle": puzzle, "attempt": attempt.as_json()}


def _opened(fields: Message) -> Game:
    if ("link" in fields) == ("pgn" in fields):
        raise ValueError("open needs either a link or a pgn")
    return Game.from_link(**fields) if "link" in fields else Game.from_pgn(**fields)


def _required(fields: Message, name: str) -> Any:
    if name not in fields:
        raise ValueError(f"the field {name} is missing")
    return fields[name]


def _play(game: Game, op: str, fields: Message, timer: Timer | None) -> Message:
    match op:
        case "move":
            return {"move": game.move(_required(fields, "move")).uci()}
        case "reply":
            move = game.reply(timer)
            return {"move": move.uci() if move else None}
        case "touch":
            game.touch(_required(fields, "square"))
        case "offer_draw":
            return {"accepted": game.offer_draw(**fields)}
        case "take_back" | "accept_draw" | "decline_draw" | "resign":
            act: Callable[..., None] = getattr(game, op)
            act(**fields)
        case "hint":
            return {"hint": game.hint(fields.get("time", HINT_SECONDS))._asdict()}
        case "threats":
            return {"threats": game.threats()._asdict()}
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
