"""Which moves people play."""

import chess

from ...engine.levels import MAX_ELO, MIN_ELO
from ..common.boards import read_board
from ..common.checks import read_whole


def human_moves(board: chess.Board | str, elo: int) -> dict[chess.Move, float]:
    """How likely a person of this lichess rapid rating is to play each legal move.

    The likeliest comes first, and they add up to 1. Give a board with its last moves if there are
    any, as people answer them. Raises ValueError for a bad board or rating, and in pawn wars.
    """
    elo = read_whole("elo", elo, MIN_ELO, MAX_ELO)
    variant, board, position = read_board(board)
    found = variant.human_moves(position, elo)
    return {board.parse_uci(move): probability for move, probability in found.items()}
