"""Answers one message at a time. It needs no threads and does no input or output."""

import contextlib
from collections.abc import Callable

from ...engine.timing import Timer
from ...variants import variant_of
from ..analysis.people import human_moves
from ..common.diagram import spot_of
from ..common.errors import GameError
from ..common.records import (
    Message,
    as_json,
    read_fields,
    refuse_unknown,
    without_nulls,
)
from ..common.stopping import Searches
from ..common.syzygy import Folders, read_syzygy
from ..formats.variations import nodes_of, with_lines
from ..game import Game
from .envelope import error_code, game_name, known_op, no_game, refusal
from .gameless_ops import GAMELESS_OPS
from .long_ops import LONG_OPS
from .messages import OPS
from .slices import Slices
from .subjects import board_meant

MAX_GAMES = 10_000


def read_op(message: Message) -> str:
    """Raises ValueError for an unknown op or field."""
    op = known_op(message.get("op"), OPS)
    refuse_unknown(op, OPS[op].takes, (key for key in message if key not in ("id", "op", "game")))
    return op


class Session:
    """Holds one unnamed `game`, and `games` by name. Any thread may call `handle`.

    Its games and analyses use the tables in `syzygy`. No message can name a file.
    """

    def __init__(self, *, syzygy: Folders = None) -> None:
        self.game: Game | None = None
        self.games: dict[str, Game] = {}
        self._syzygy = read_syzygy(syzygy)
        self._slices, self._searches = Slices(), Searches()

    def game_named(self, name: str | None) -> Game | None:
        return self.game if name is None else self.games.get(name)

    def handle(self, message: Message, timer: Timer | None = None) -> Message:
        """The reply, which for a bad message is an error. Stopping the timer ends a search."""
        message_id, name, is_addressed = message.get("id"), None, False
        try:
            name, is_addressed = game_name(message), True
            with self._searches.running(timer, name) as timer:
                answer = as_json(self._answer(name, message, timer))
        except ValueError as error:
            reply = refusal(message_id, error_code(error), error)
        except Exception as error:  # the caller is waiting, and its game must survive
            reply = refusal(message_id, "internal_error", repr(error))
        else:
            reply = {"id": message_id, "ok": True, **answer}
        if name is not None:
            reply["game"] = name
        if is_addressed and (game := self.game_named(name)):
            reply["state"] = game.state()
        return reply

    def _answer(self, name: str | None, message: Message, timer: Timer) -> object:
        op, game = read_op(message), self.game_named(name)
        if game is None and OPS[op].needs_game:
            raise no_game(name)
        fields = read_fields(OPS[op].takes, without_nulls(message))
        match op:
            case "new" | "open":
                self._require_room(name)
                fields["syzygy"] = self._syzygy
                self._keep(name, game := Game(**fields) if op == "new" else _opened(fields))
                original = game.record().original
                return {} if op == "new" else {"problems": original.problems if original else []}
            case "stop" | "close":
                self._searches.stop(name)
                self._slices.drop(name)
                if game:
                    game.stop()
                if op == "close":
                    self._keep(name, None)
                return {}
            case "position":
                board = board_meant(name, game, fields)
                return {"spot": spot_of(variant_of(board), board)}
            case "human_moves":
                found = human_moves(board_meant(name, game, fields), fields["elo"])
                return {"moves": {move.uci(): share for move, share in found.items()}}
        if op in GAMELESS_OPS:
            return GAMELESS_OPS[op](fields)
        if op in LONG_OPS:
            work = LONG_OPS[op](name, game, fields, (game and game.syzygy) or self._syzygy)
            with game.searching(timer) if game else contextlib.nullcontext():
                return self._slices.run((name, op), work, timer)
        assert game is not None
        return _play(game, op, fields, timer)

    def _require_room(self, name: str | None) -> None:
        if name is not None and name not in self.games and len(self.games) >= MAX_GAMES:
            raise GameError("too_many", f"a session holds at most {MAX_GAMES:,} games: close one")

    def _keep(self, name: str | None, game: Game | None) -> None:
        if name is None:
            self.game = game
        elif game:
            self.games[name] = game
        else:
            self.games.pop(name, None)


def _opened(fields: Message) -> Game:
    if ("link" in fields) == ("pgn" in fields):
        raise ValueError("open needs either a link or a pgn")
    return Game.from_link(**fields) if "link" in fields else Game.from_pgn(**fields)


def _play(game: Game, op: str, fields: Message, timer: Timer) -> Message:
    match op:
        case "move":
            return {"move": game.move(**fields).uci()}
        case "reply":
            move = game.reply(timer)
            return {"move": move.uci() if move else None}
        case "touch":
            game.touch(**fields)
        case "offer_draw":
            return {"accepted": game.offer_draw(**fields, timer=timer)}
        case "redo":
            game.redo()
            return {"can_redo": game.can_redo}
        case "take_back" | "accept_draw" | "decline_draw" | "resign":
            act: Callable[..., None] = getattr(game, op)
            act(**fields)
        case "hint":
            return {"hint": game.hint(**fields, timer=timer)}
        case "judge":
            return {"judgement": game.judge(**fields, timer=timer)}
        case "threats":
            return {"threats": game.threats()}
        case "pgn":
            return {"pgn": game.pgn()}
        case "tree":
            return {"nodes": nodes_of(game.pgn())}
        case "write_tree":
            return {"pgn": with_lines(game.pgn(), fields["lines"])}
        case "link":
            return {"link": game.link()}
        case "state" if "ply" in fields:
            board = game.board_at(fields["ply"])
            return {
                "position": {"ply": fields["ply"], "fen": board.fen(), "check": board.is_check()}
            }
    return {}
