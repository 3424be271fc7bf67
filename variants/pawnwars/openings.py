"""Varied pawn-wars openings: equal pawns, none passed and none hanging."""

import random
from typing import TYPE_CHECKING

import chess

from .race import passed_pawns

if TYPE_CHECKING:
    from . import PawnWars

_ATTEMPTS = 200


def even_opening(variant: "PawnWars", rng: random.Random) -> chess.Board:
    """Falls back to the start itself where it leaves no room for such an opening, as in Face."""
    for _ in range(_ATTEMPTS):
        board = variant.board()
        for _ in range(rng.choice((2, 4, 4, 6, 6))):
            if moves := sorted(board.legal_moves, key=chess.Move.uci):
                board.push(rng.choice(moves))
        if _is_even(board):
            return board
    return variant.board()


def _is_even(board: chess.Board) -> bool:
    white, black = (board.pieces(chess.PAWN, color) for color in (chess.WHITE, chess.BLACK))
    return (
        len(white) == len(black)
        and not board.is_game_over()
        and not any(board.generate_legal_captures())  # pawns attack each other both ways
        and not any(passed_pawns(board, color) for color in chess.COLORS)
    )
