"""From what a user asks for to the board that a game starts on."""

import random

import chess

from ...variants import Switches, Variant, make_variant, variant_for_fen
from ...variants.options import choose
from ...variants.wording import quoted
from ..common.errors import GameError

MAX_SEED = 2**63 - 1
_MAX_SECONDS = 86_400


def read_color(name: str, given: object) -> chess.Color:
    """Takes "white" and "black", or python-chess's WHITE and BLACK."""
    return given if isinstance(given, bool) else choose(name, given, ("white", "black")) == "white"


def read_flag(name: str, given: object) -> bool:
    if not isinstance(given, bool):
        raise ValueError(f"{name} must be true or false, not {quoted(given)}")
    return given


def read_whole(name: str, given: object, least: int, most: int) -> int:
    if type(given) is not int or not least <= given <= most:
        raise ValueError(
            f"{name} must be a whole number from {least} to {most}, not {quoted(given)}"
        )
    return given


def read_seconds(given: object, name: str = "time") -> float:
    if (
        isinstance(given, bool)
        or not isinstance(given, int | float)
        or not 0 < given <= _MAX_SECONDS
    ):
        raise ValueError(
            f"{name} must be above 0 and at most {_MAX_SECONDS} seconds, not {quoted(given)}"
        )
    return float(given)


def read_text_field(name: str, given: object) -> str:
    if not isinstance(given, str):
        raise ValueError(f"{name} must be text, not {quoted(given)}")
    return given


def starting_board(
    name: str | None, switches: Switches, fen: str | None, rng: random.Random | None = None
) -> tuple[Variant, chess.Board]:
    variant = make_variant(name, switches)
    if fen is None:
        return variant, variant.fresh_board(rng or random.Random())
    variant = variant_for_fen(read_text_field("fen", fen), variant, switches)
    try:
        return variant, variant.board(fen)
    except ValueError as error:
        raise GameError("bad_position", str(error)) from None


def with_odds(
    variant: Variant, board: chess.Board, odds: object, giver: chess.Color
) -> chess.Board:
    variant.give_odds(board, odds, giver)
    return variant.board(board.fen())
