"""Two yardsticks for the lowest levels."""

import random
from collections.abc import Callable

import chess

from ...variants.tactics import immediate_gain, wins_at_once

_WINS = 100


def _random_move(board: chess.Board, rng: random.Random) -> chess.Move:
    return rng.choice(list(board.legal_moves))


def _greedy_move(board: chess.Board, rng: random.Random) -> chess.Move:
    """Sees one move ahead: wins at once if it can, and else takes the most that it can."""
    gains = {
        move: _WINS if wins_at_once(board, move) else immediate_gain(board, move)
        for move in list(board.legal_moves)
    }
    most = max(gains.values())
    return rng.choice([move for move in gains if gains[move] == most])


SIMPLE_PLAYERS: dict[str, Callable[[chess.Board, random.Random], chess.Move]] = {
    "random": _random_move,
    "greedy": _greedy_move,
}
