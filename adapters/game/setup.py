"""The settings of a game, and the board that they make it start on."""

import random
from collections.abc import Mapping
from typing import Annotated, TypedDict

import chess

from ...engine.levels import MAX_ELO, MIN_ELO
from ...variants import VARIANTS, Variant
from ..common.boards import starting_board
from ..common.checks import Choice, Default, Whole, read_name
from ..common.records import read_fields
from .computer import LEVEL_NAMES, Skill


class Opening(TypedDict, total=False):
    """With the variant's options, these settings are fixed once a game has begun."""

    variant: str | None
    fen: str | None
    start_number: Annotated[int | None, Whole(0, 959), "of a Chess960 position"]
    odds: str | int | None
    odds_by: str | bool | None


class Playing(TypedDict, total=False):
    """These may be chosen anew when a saved game is opened."""

    level: Annotated[str, Choice(LEVEL_NAMES)]
    elo: Annotated[int | None, Whole(MIN_ELO, MAX_ELO), "in place of `level`"]
    human: Annotated[str, Choice(("white", "black", "both", "random"))]
    white: Annotated[str | None, read_name, "a name"]
    black: Annotated[str | None, read_name, "a name"]
    clock: str | float | None
    take_backs: bool
    touch_move: bool
    seed: Annotated[int | None, Whole(0, 2**63 - 1)]


def read_skill(level: object, elo: object) -> Skill:
    """A level that is only the default gives way to a rating."""
    given = read_fields([Playing], {"level": level, "elo": elo})
    if elo is None:
        return Skill(given["level"])
    if not isinstance(level, Default):
        raise ValueError("elo takes the place of level: give only one of them")
    return Skill.rated(given["elo"])


def first_board(
    name: str | None,
    options: Mapping[str, object],
    fen: str | None,
    start_number: int | None,
    rng: random.Random,
) -> tuple[Variant, chess.Board]:
    if start_number is None:
        return starting_board(name, options, fen, rng)
    if fen is not None:
        raise ValueError("start_number takes the place of fen: give only one of them")
    shuffled = next(kind for kind in VARIANTS.values() if kind.chess960_of)
    variant, board = starting_board(name or shuffled.name, options, None, rng)
    if not board.chess960:
        raise ValueError(f"start_number is for {shuffled.title}, not for {variant.title.lower()}")
    board.set_chess960_pos(start_number)
    return variant, board


def with_odds(
    variant: Variant, board: chess.Board, odds: object, giver: chess.Color
) -> chess.Board:
    variant.give_odds(board, odds, giver)
    return variant.board(board.fen())
