"""How hard a puzzle is, on the scale of lichess's puzzle ratings."""

import math
from collections.abc import Sequence

import chess

from ...engine.human.predictor import probabilities
from ..tactics import winning_moves
from .fen import read_fen

_SOLVER, _LEAST_CHANCE = 900, 1e-4
BASE, WEIGHTS = 899, (263, -211, 32)
"""For `traits`. `python -m training.puzzles fit` gives them."""


def traits(start: chess.Board, line: Sequence[chess.Move]) -> tuple[float, float, float]:
    """How unlikely the predictor is to find the line, whether that begins with a check, and how
    many checks and captures there are to think about."""
    board, surprise = start.copy(stack=False), 0.0
    for ply, move in enumerate(line):
        if ply % 2 == 0:
            chances = probabilities(read_fen(board.fen()), _SOLVER)
            mates = winning_moves(board) if ply == len(line) - 1 else []
            chance = sum(chances[one.uci()] for one in (mates if move in mates else [move]))
            surprise -= math.log(min(max(chance, _LEAST_CHANCE), 1))
        board.push(move)
    forcing = sum(start.is_capture(move) or start.gives_check(move) for move in start.legal_moves)
    return math.sqrt(surprise), start.gives_check(line[0]), forcing


def rating_of(board: chess.Board, line: Sequence[chess.Move]) -> int:
    terms = zip(WEIGHTS, traits(board, line), strict=True)
    return round(BASE + sum(weight * trait for weight, trait in terms))
