"""One rating for each of many players: the Bradley-Terry fit to all their games."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from operator import mul
from typing import NamedTuple

from .statistics import ELO_PER_LOG_ODDS, Z_95, Sums, sums_of

MOST_EXACT = 128
"""In a larger group, an interval leaves out how uncertain the opponents' ratings are."""
_PRIOR = 0.25
"""A player gets about this much of a won pair and of a lost one, which keeps a sweep finite."""

Pairing = tuple[int, int]
_Link = tuple[int, int, Sums]


class Rating(NamedTuple):
    elo: float
    """On the scale of its group's anchors, or else above the group's average."""
    error: float
    """Half of the 95% interval."""
    group: int = 0
    """Players are in one group if games connect them. The largest is 0."""


def fit_ratings(
    players: int,
    pairs: Mapping[Pairing, Sequence[int]],
    singles: Mapping[Pairing, Sequence[int]] = {},
    anchors: Mapping[int, float] = {},
) -> list[Rating]:
    """The counts are the first player's, as in `statistics`. An anchor's rating is fixed."""
    opponents = Counter(player for pairing in pairs for player in pairing)
    groups = _groups(players, list(pairs))
    where = {
        one: (number, place)
        for number, group in enumerate(groups)
        for place, one in enumerate(group)
    }
    links: list[list[_Link]] = [[] for _ in groups]
    for (first, second), counts in pairs.items():
        prior = _PRIOR / min(opponents[first], opponents[second])
        padded = [counts[0] + prior, *counts[1:4], counts[4] + prior]
        sums = sums_of(padded, singles.get((first, second), ()))
        links[where[first][0]].append((where[first][1], where[second][1], sums))
    ratings = {}
    for number, group in enumerate(groups):
        fixed = {place: anchors[one] for place, one in enumerate(group) if one in anchors}
        fit = _Fit(len(group), links[number], fixed)
        for place, (strength, variance) in enumerate(
            zip(fit.strengths, fit.variances(), strict=True)
        ):
            elo = fixed.get(place, ELO_PER_LOG_ODDS * strength)
            ratings[group[place]] = Rating(elo, ELO_PER_LOG_ODDS * Z_95 * variance**0.5, number)
    return [ratings[player] for player in range(players)]


def _groups(players: int, pairings: list[Pairing]) -> list[list[int]]:
    group_of = [[player] for player in range(players)]
    for pairing in pairings:
        small, large = sorted((group_of[player] for player in pairing), key=len)
        if small is not large:
            large += small
            for player in small:
                group_of[player] = large
    distinct = {id(group): group for group in group_of}.values()
    return sorted(map(sorted, distinct), key=len, reverse=True)


class _Fit:
    """Of one group, in log odds, by Newton's method."""

    def __init__(self, size: int, links: list[_Link], fixed: Mapping[int, float]) -> None:
        self._size, self._links, self._fixed = size, links, fixed
        middle = sum(fixed.values()) / len(fixed) if fixed else 0.0
        self.strengths = [fixed.get(one, middle) / ELO_PER_LOG_ODDS for one in range(size)]
        for _ in range(200):
            steps = self._step()
            longest = max(map(abs, steps))
            self.strengths = [
                old + step / max(longest, 1)
                for old, step in zip(self.strengths, steps, strict=True)
            ]
            if longest < 1e-5:
                break
        if not fixed:
            average = sum(self.strengths) / size
            self.strengths = [strength - average for strength in self.strengths]

    def _expected(self) -> list[float]:
        strengths = self.strengths
        gaps = (min(max(strengths[b] - strengths[a], -30), 30) for a, b, _ in self._links)
        return [1 / (1 + math.exp(gap)) for gap in gaps]

    def _springs(self) -> list[tuple[int, int, float]]:
        """How firmly each pairing holds its players' difference."""
        return [
            (a, b, sums.weight * score * (1 - score))
            for (a, b, sums), score in zip(self._links, self._expected(), strict=True)
        ]

    def _by_player(self, values: list[tuple[int, int, float]], sign: int) -> list[float]:
        """Each value counts for its first player, and times the sign for its second."""
        totals = [0.0] * self._size
        for a, b, value in values:
            totals[a] += value
            totals[b] += sign * value
        for player in self._fixed:
            totals[player] = 0.0
        return totals

    def _step(self) -> list[float]:
        """By conjugate gradients, which need no matrix of all players."""
        springs = self._springs()
        scale = [1 / total if total else 0.0 for total in self._by_player(springs, 1)]
        links = zip(self._links, self._expected(), strict=True)
        rest = self._by_player(
            [(a, b, s.points - s.weight * score) for (a, b, s), score in links], -1
        )
        steps, way = [0.0] * self._size, list(map(mul, rest, scale))
        size = first_size = sum(map(mul, rest, way))
        for _ in range(self._size):
            if size <= max(1e-6 * first_size, 1e-20):
                break
            pull = self._by_player([(a, b, k * (way[a] - way[b])) for a, b, k in springs], -1)
            length = size / sum(map(mul, way, pull))
            steps = [step + length * part for step, part in zip(steps, way, strict=True)]
            rest = [left - length * part for left, part in zip(rest, pull, strict=True)]
            scaled = list(map(mul, rest, scale))
            earlier, size = size, sum(map(mul, rest, scaled))
            way = [new + size / earlier * old for new, old in zip(scaled, way, strict=True)]
        return steps

    def variances(self) -> list[float]:
        """Each pairing's observed spread, carried through the fit."""
        links, springs = zip(self._links, self._expected(), strict=True), self._springs()
        spreads = [(a, b, sums.spread_around(score)) for (a, b, sums), score in links]
        if self._size > MOST_EXACT:
            both = zip(self._by_player(spreads, 1), self._by_player(springs, 1), strict=True)
            return [spread / firmness**2 if firmness else 0.0 for spread, firmness in both]
        # Without anchors, the constant pins the average at zero.
        matrix = [[float(not self._fixed)] * self._size for _ in range(self._size)]
        for a, b, firmness in springs:
            for player, other in ((a, b), (b, a)):
                matrix[player][player] += firmness
                matrix[player][other] -= firmness
        for player in self._fixed:
            matrix[player][player] = math.inf
        return [
            sum((row[a] - row[b]) ** 2 * spread for a, b, spread in spreads)
            for row in _inverted(matrix)
        ]


def _inverted(matrix: list[list[float]]) -> list[list[float]]:
    """Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting."""
    for index in range(len(matrix)):
        divisor, matrix[index][index] = matrix[index][index], 1.0
        pivot = matrix[index] = [value / divisor for value in matrix[index]]
        for number, row in enumerate(matrix):
            if number != index:
                factor, row[index] = row[index], 0.0
                matrix[number] = [a - factor * b for a, b in zip(row, pivot, strict=True)]
    return matrix
