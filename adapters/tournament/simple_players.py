"""Two yardsticks for the lowest levels."""

import random
from collections.abc import Callable

import chess

_WORTH = {None: 0, chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_WINS = 100


def _random_move(board: chess.Board, dice: random.Random) -> chess.Move:
    return dice.choice(list(board.legal_moves))


def _greedy_move(board: chess.Board, dice: random.Random) -> chess.Move:
    """Sees one move ahead: wins at once if it can, and else takes the most that it can."""

    def gain(move: chess.Move) -> int:
        victim = board.piece_type_at(move.to_square) or chess.PAWN
        taken = _WORTH[victim] if board.is_capture(move) else 0
        board.push(move)
        wins = board.is_checkmate() or board.is_variant_loss()
        board.pop()
        return _WINS if wins else taken + _WORTH[move.promotion]

    gains = {move: gain(move) for move in list(board.legal_moves)}
    most = max(gains.values())
    return dice.choice([move for move in gains if gains[move] == most])


SIMPLE_PLAYERS: dict[str, Callable[[chess.Board, random.Random], chess.Move]] = {
    "random": _random_move,
    "greedy": _greedy_move,
}
