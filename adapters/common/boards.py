"""From what a caller gives, a board or its settings, to a variant and a position."""

import contextlib
import random
from collections.abc import Mapping

import chess

from ...engine.records import Position
from ...variants import (
    VARIANTS,
    Variant,
    make_variant,
    suggested_variant,
    variant_for_fen,
    variant_of,
)
from ...variants.wording import quoted
from .errors import GameError


def starting_board(
    name: str | None,
    options: Mapping[str, object],
    fen: str | None,
    rng: random.Random | None = None,
) -> tuple[Variant, chess.Board]:
    """Without `rng`, a game with many starts gets its usual one."""
    variant = make_variant(name, **options)
    if fen is None:
        return variant, variant.fresh_board(rng) if rng else variant.board()
    if name is None:
        variant = suggested_variant(fen, variant, **options)
    variant = variant_for_fen(fen, variant, **options)
    try:
        return variant, variant.board(fen)
    except ValueError as error:
        raise GameError("bad_position", str(error)) from None


def read_board(given: object) -> tuple[Variant, chess.Board, Position]:
    """Takes a FEN or a caller's board, of which it gives a copy. Raises ValueError."""
    if isinstance(given, str):
        given = starting_board(None, {}, given)[1]
    if not isinstance(given, chess.Board):
        raise ValueError(f"the board must be a python-chess Board or a FEN, not {quoted(given)}")
    variant, board = variant_of(given), given.copy()
    # python-chess's own variants all descend from its chess board.
    if board.uci_variant != variant.empty_board().uci_variant:
        played = ", ".join(VARIANTS)
        raise GameError(
            "bad_position", f"Pawnstorm plays {played}, not {quoted(board.uci_variant)}"
        )
    try:
        position = variant.position(board.fen())
    except ValueError as error:
        other = variant_for_fen(board.fen(), variant)
        advice = f"; for {other.title.lower()}, use a {type(other.empty_board()).__name__}"
        raise GameError("bad_position", f"{error}{advice * (other != variant)}") from None
    with contextlib.suppress(ValueError):
        with_history = variant.position_of(board)
        if variant.fen(with_history) == variant.fen(position):
            return variant, board, with_history
    board.clear_stack()  # it was edited, so that its moves do not lead to it
    return variant, board, position
