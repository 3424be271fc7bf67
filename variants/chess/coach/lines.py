"""The line that a hint shows, and that its reason is drawn from."""

import chess

from ....engine.human.odds import expected_result
from ....engine.records import Line
from ... import tactics
from ...reasons import Glance
from .combination import LONGEST_MATE

_NODES, _FURTHER_NODES = 14_000, 5_000
_MOST_OVERLOOKED = 200
"""In thousandths of a point. A short search that is further off has missed the move's point."""
_MOST_CONCEDED = 150
"""In centipawns, by a natural answer that is shown in place of the best."""
_SHORTEST = 8


def line_to_teach(board: chess.Board, deep: Line, glance: Glance) -> Line:
    """It comes from a search of its own, so that the same move always gets the same reason."""
    line = glance(board, _NODES, [board.parse_uci(deep.moves[0])])
    mate = deep.score.mate
    if mate and abs(mate) <= LONGEST_MATE and not deep.score.bound:
        return line if line.score == deep.score else deep
    if abs(expected_result(deep.score) - expected_result(line.score)) > _MOST_OVERLOOKED:
        line = deep
    return clarified(board, line, glance)


def clarified(board: chess.Board, line: Line, glance: Glance) -> Line:
    """With the answer that a learner would ask about, and long enough to show what is won."""
    if line.score.mate:
        return line
    later = tactics.after(board, move := board.parse_uci(line.moves[0]))
    captures = later.generate_legal_captures(to_mask=chess.BB_SQUARES[move.to_square])
    natural = [capture for capture in captures if tactics.exchange_gain(later, capture) > 0]
    if natural and line.moves[1:2] not in [(capture.uci(),) for capture in natural]:
        taken = glance(later, _FURTHER_NODES, natural)
        if abs(taken.score.centipawns + line.score.centipawns) <= _MOST_CONCEDED:
            line = line._replace(moves=(line.moves[0], *taken.moves))
    if len(line.moves) < _SHORTEST:
        end = board.copy()
        for text in line.moves:
            end.push_uci(text)
        if not end.is_game_over() and not end.is_repetition(2):
            line = line._replace(moves=line.moves + glance(end, _FURTHER_NODES, ()).moves)
    return line
