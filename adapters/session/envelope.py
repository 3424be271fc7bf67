"""What all messages share: a JSON object with an id, and the form of a refusal."""

import json
from collections.abc import Collection
from typing import TypedDict

import chess

from ...variants.wording import quoted
from ..common.checks import read_name
from ..common.errors import GameError
from ..common.records import Message

_CODES: dict[type[Exception], str] = {
    chess.InvalidMoveError: "invalid_move",
    chess.IllegalMoveError: "illegal_move",
    chess.AmbiguousMoveError: "ambiguous_move",
}


class Cause(TypedDict):
    code: str
    message: str


def error_code(error: Exception) -> str:
    return getattr(error, "code", None) or _CODES.get(type(error), "bad_message")


def refusal(message_id: object, code: str, text: object) -> Message:
    return {"id": message_id, "ok": False, "error": Cause(code=code, message=str(text))}


def known_op(op: object, ops: Collection[str]) -> str:
    if not isinstance(op, str) or op not in ops:
        raise GameError("unknown_op", f"op must be one of {', '.join(ops)}, not {quoted(op)}")
    return op


def game_name(message: Message) -> str | None:
    """None stands for the unnamed game."""
    name = message.get("game")
    return None if name is None else read_name("game", name)


def no_game(name: str | None) -> GameError:
    if name is None:
        return GameError("no_game", 'there is no game yet: send {"op": "new"} first')
    return GameError("no_game", f"there is no game named {quoted(name)}: send new or open first")


def _finite(text: str) -> float:
    if (number := float(text)) - number != 0:
        raise ValueError(f"{text} is not a finite number")
    return number


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


def parse_message(line: str) -> Message:
    """Raises GameError unless the line is a JSON object that can be answered."""
    try:
        message = _DECODER.decode(line)
    except (ValueError, RecursionError) as error:
        raise GameError("bad_message", f"the line is not JSON: {error}") from None
    if not isinstance(message, dict):
        raise GameError("bad_message", 'a message is an object, such as {"id": 1, "op": "new"}')
    if isinstance(message.get("id"), dict | list):
        raise GameError("bad_message", "id must be a number or a text")
    return message
