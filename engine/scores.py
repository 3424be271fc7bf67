"""The scale of scores: guesses, then proven results, then wins at a known distance."""

import math
from typing import Literal

from .core import MATE_SCORE, MAX_DEPTH, TB_WIN_SCORE
from .records import DRAW, LOSS, WIN, Score

PROVEN_SCORE = 25_000
"""Above any guess and below any mate."""

_LONGEST_LINE = 2 * (MAX_DEPTH + 1)
EVEN_ODDS_LEAD = 100
"""The lead in centipawns that wins half of all games. That defines the centipawn."""
POINTS_AT_EVEN_ODDS, SPREAD = 169, 42
"""Fitted to games by `python -m training.network fit-scale`. The spread is in centipawns."""


def proven_score(result: int, plies: int | None = None) -> Score:
    """The score of a certain result that comes after this many plies, if that is known."""
    if result == DRAW or plies is None:
        return Score(result * PROVEN_SCORE, None, result)
    return Score(result * (MATE_SCORE - plies), result * ((plies + 1) // 2), result)


def searched_score(value: int) -> Score:
    """The score that a value of the chess search stands for."""
    if abs(value) < TB_WIN_SCORE - _LONGEST_LINE:
        return Score(round(value * EVEN_ODDS_LEAD / POINTS_AT_EVEN_ODDS))
    plies = MATE_SCORE - abs(value) if abs(value) > TB_WIN_SCORE else None
    return proven_score(WIN if value > 0 else LOSS, plies)


def turned(score: Score) -> Score:
    """The score after the line's first move, for the other side."""
    mate = score.mate and (1 - score.mate if score.mate > 0 else -score.mate)
    return Score(-score.centipawns, mate, score.proven and -score.proven, None, score.is_dead)


def before_move(score: Score) -> Score:
    """The score of the move that led to a position with this one."""
    mate = None if score.mate is None else -score.mate + (score.mate <= 0)
    return Score(-score.centipawns, mate, score.proven and -score.proven, None, score.is_dead)


def as_bound(score: Score, bound: Literal["lower", "upper"]) -> Score:
    """A win that is a lower bound is still certain, and so is a loss that is an upper one."""
    is_certain = score.proven == (WIN if bound == "lower" else LOSS)
    return Score(score.centipawns, score.mate, score.proven if is_certain else None, bound)


def chances(score: Score) -> tuple[int, int, int]:
    """Wins, draws and losses in a thousand games."""
    if score.proven is not None or score.is_dead:
        wins, losses = 1000 * (score.proven == WIN), 1000 * (score.proven == LOSS)
    else:
        wins, losses = (
            round(500 + 500 * math.tanh((lead - EVEN_ODDS_LEAD) / (2 * SPREAD)))
            for lead in (score.centipawns, -score.centipawns)
        )
    return wins, 1000 - wins - losses, losses
