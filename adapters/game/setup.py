"""The settings of a game, and the board that they make it start on."""

import random
from collections.abc import Mapping
from typing import Annotated, TypedDict

import chess

from ...variants import Variant, make_variant, variant_for_fen
from ..common.checks import Choice, Whole
from ..common.errors import GameError
from .computer import LEVEL_NAMES


class Opening(TypedDict, total=False):
    """With the variant's options, these settings are fixed once a game has begun."""

    variant: str | None
    fen: str | None
    odds: str | int | None
    odds_by: str | bool | None


class Playing(TypedDict, total=False):
    """These may be chosen anew when a saved game is opened."""

    level: Annotated[str, Choice(LEVEL_NAMES)]
    human: Annotated[str, Choice(("white", "black", "both", "random"))]
    clock: str | float | None
    take_backs: bool
    touch_move: bool
    seed: Annotated[int | None, Whole(0, 2**63 - 1)]


def starting_board(
    name: str | None,
    options: Mapping[str, object],
    fen: str | None,
    rng: random.Random | None = None,
) -> tuple[Variant, chess.Board]:
    variant = make_variant(name, **options)
    if fen is None:
        return variant, variant.fresh_board(rng or random.Random())
    variant = variant_for_fen(fen, variant, **options)
    try:
        return variant, variant.board(fen)
    except ValueError as error:
        raise GameError("bad_position", str(error)) from None


def with_odds(
    variant: Variant, board: chess.Board, odds: object, giver: chess.Color
) -> chess.Board:
    variant.give_odds(board, odds, giver)
    return variant.board(board.fen())
