"""The race count that a coach would teach. It describes a position; the solver decides it."""

from typing import cast

import chess

from ..base import Runner
from .board import PawnWarsBoard


def passed_pawns(board: chess.Board, color: chess.Color) -> list[Runner]:
    """The pawns with a clear file ahead that no enemy pawn can capture, fastest first."""
    forward = 1 if color == chess.WHITE else -1
    runners = []
    for square in board.pieces(chess.PAWN, color):
        file, rank = chess.square_file(square), chess.square_rank(square)
        in_the_way = any(
            (chess.square_rank(other) - rank) * forward > 0
            and abs(chess.square_file(other) - file) <= (board.color_at(other) != color)
            for other in chess.SquareSet(board.pawns)
        )
        just_leapt = board.ep_square == square - 8 * forward and board.has_legal_en_passant()
        if not in_the_way and not just_leapt:
            ranks = 7 - rank if color == chess.WHITE else rank
            leaps = ranks == 6 and cast(PawnWarsBoard, board).rules.double_step
            runners.append(Runner(chess.square_name(square), ranks - leaps))
    return sorted(runners, key=lambda runner: runner.moves_to_go)
