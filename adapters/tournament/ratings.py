"""One rating for each of many players: the Bradley-Terry fit to all pairs of games."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .statistics import ELO_PER_LOG_ODDS, Z_95, moments

_PRIOR = 0.25
"""Each pairing gets this much of a won pair and of a lost one, which keeps a sweep finite."""


class Rating(NamedTuple):
    elo: float
    """Above the average of all players."""
    error: float
    """Half of the 95% interval."""


def fit_ratings(players: int, pairings: Mapping[tuple[int, int], Sequence[int]]) -> list[Rating]:
    """`pairings` gives the first player's pair counts, and must connect all players."""
    results = [
        (first, second, sum(pairs) + 2 * _PRIOR, *moments(_with_prior(pairs)))
        for (first, second), pairs in pairings.items()
    ]
    strengths = [0.0] * players
    for _ in range(100):  # Newton's method, in log odds
        surplus = [0.0] * players
        # The constant pins the average at zero.
        curvature = [[1.0] * players for _ in range(players)]
        for first, second, count, mean, _variance in results:
            expected = 1 / (1 + math.exp(strengths[second] - strengths[first]))
            for player, other, sign in ((first, second, 1), (second, first, -1)):
                surplus[player] += sign * count * (mean - expected)
                curvature[player][player] += count * expected * (1 - expected)
                curvature[player][other] -= count * expected * (1 - expected)
        inverse = _inverted(curvature)
        steps = [sum(a * b for a, b in zip(row, surplus, strict=True)) for row in inverse]
        longest = max(map(abs, steps))
        strengths = [
            old + step / max(longest, 1) for old, step in zip(strengths, steps, strict=True)
        ]
        if longest < 1e-9:
            break
    # Each pairing's observed spread, carried through the fit.
    variances = [
        sum((row[a] - row[b]) ** 2 * count * variance for a, b, count, _, variance in results)
        for row in inverse
    ]
    return [
        Rating(ELO_PER_LOG_ODDS * strength, ELO_PER_LOG_ODDS * Z_95 * math.sqrt(variance))
        for strength, variance in zip(strengths, variances, strict=True)
    ]


def _with_prior(pairs: Sequence[int]) -> list[float]:
    return [pairs[0] + _PRIOR, *pairs[1:4], pairs[4] + _PRIOR]


def _inverted(matrix: list[list[float]]) -> list[list[float]]:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for index in range(size):
        pivot = [value / rows[index][index] for value in rows[index]]
        rows = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[size:] for row in rows]
