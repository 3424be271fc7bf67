"""A position as a board on a screen needs it, so that the screen has to know no rule."""

from collections.abc import Iterable
from typing import Annotated, TypedDict

import chess

from ...variants import Variant
from .records import Color, color_name

Castles = Annotated[dict[str, str], "each legal castling, by the squares of its king and rook"]


class Diagram(TypedDict):
    fen: str
    turn: Color
    check: bool
    legal: list[str]
    castles: Castles


class Spot(Diagram):
    """With the move that led to it."""

    move: str | None
    san: str | None
    message: Annotated[str | None, "the ending in words"]


def castles_among(board: chess.Board, moves: Iterable[chess.Move]) -> dict[str, str]:
    of_kings = (move for move in moves if board.kings >> move.from_square & 1)
    return {board.uci(one, chess960=True): one.uci() for one in filter(board.is_castling, of_kings)}


def diagram_of(board: chess.Board, is_over: bool = False) -> Diagram:
    moves = [] if is_over else list(board.legal_moves)
    return {
        "fen": board.fen(),
        "turn": color_name(board.turn),
        "check": board.is_check(),
        "legal": sorted(move.uci() for move in moves),
        "castles": castles_among(board, moves),
    }


def spot_of(variant: Variant, board: chess.Board) -> Spot:
    move = board.pop() if board.move_stack else None
    san = None if move is None else board.san_and_push(move)
    ending = variant.ending(board)
    return {
        **diagram_of(board, ending is not None),
        "move": None if move is None else move.uci(),
        "san": san,
        "message": ending.describe(board.turn) if ending else None,
    }
