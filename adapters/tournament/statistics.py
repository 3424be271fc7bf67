"""Elo, its interval, and the sequential test, all from pairs of games.

`pairs` counts the pairs that scored 0, 0.5, 1, 1.5 and 2 points. The two games of a pair share
an opening and so are not independent; pairs are. `singles` counts the games without a partner that
scored 0, 0.5 and 1.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

Z_95 = 1.959963984540054
ELO_PER_LOG_ODDS = 400 / math.log(10)
_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
_TAIL = 0.025
ERROR_RATE = 0.05
_UNSEEN = 1e-3
"""The count that stands in for an outcome that has not happened, so that it stays possible."""


class Estimate(NamedTuple):
    """An Elo difference and its 95% interval. A clean sweep has only one end, and no centre."""

    elo: float | None
    low: float | None
    high: float | None
    likelihood_of_superiority: float

    @property
    def error(self) -> float | None:
        return None if self.low is None or self.high is None else (self.high - self.low) / 2

    def __str__(self) -> str:
        if self.elo is not None:
            return f"{round(self.elo):+} +/- {self.error:.0f}"
        if (self.low or 0) < 0 or (self.high or 0) > 0:
            return "too few games"
        return f"above {self.low:+.0f}" if self.high is None else f"below {self.high:+.0f}"


def elo_of(score: float) -> float:
    return ELO_PER_LOG_ODDS * math.log(score / (1 - score))


def score_of(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / ELO_PER_LOG_ODDS))


def moments(weights: Sequence[float]) -> tuple[float, float]:
    """The mean and the variance of a pair's score, from 0 to 1."""
    shares = [weight / sum(weights) for weight in weights]
    mean = sum(share * score for share, score in zip(shares, _SCORES, strict=True))
    return mean, sum(
        share * (score - mean) ** 2 for share, score in zip(shares, _SCORES, strict=True)
    )


class Sums(NamedTuple):
    """All that matters of some results. A pair weighs 1 and a single game a half."""

    weight: float
    points: float
    """At most the weight."""
    squares: tuple[float, float, float]
    """The sums of weight squared, times 1, times the score, and times the score squared."""

    def spread_around(self, score: float) -> float:
        """The variance of the points, if that is the true score."""
        ones, scores, squares = self.squares
        return max(squares - 2 * score * scores + score * score * ones, 0.0)


def sums_of(pairs: Sequence[float], singles: Sequence[float] = ()) -> Sums:
    (_, b, c, d, e), (_, drawn, won) = pairs, singles or (0, 0, 0)
    paired, alone = b / 4 + c / 2 + 3 * d / 4 + e, drawn / 2 + won
    squares = b / 16 + c / 4 + 9 * d / 16 + e + (drawn / 4 + won) / 4
    return Sums(
        sum(pairs) + sum(singles) / 2,
        paired + alone / 2,
        (sum(pairs) + sum(singles) / 4, paired + alone / 4, squares),
    )


def estimate(pairs: Sequence[int], singles: Sequence[int] = ()) -> Estimate | None:
    """None without a game."""
    if not (count := sum(pairs) + sum(singles)):
        return None
    sums = sums_of(pairs, singles)
    mean = sums.points / sums.weight
    if (spread := sums.spread_around(mean)) < 1e-9:
        # All pairs ended alike, so there is no spread to go by. The interval is set by how rare
        # that outcome could be and still come up every time.
        share = _TAIL ** (1 / count)
        low, high = mean * share, 1 - (1 - mean) * share
        luck = 0.5 ** (count + 1)
        return Estimate(
            elo_of(mean) if 0 < mean < 1 else None,
            elo_of(low) if mean > 0 else None,
            elo_of(high) if mean < 1 else None,
            0.5 if mean == 0.5 else 1 - luck if mean > 0.5 else luck,
        )
    deviation = math.sqrt(spread) / sums.weight
    superiority = (1 + math.erf((mean - 0.5) / deviation / math.sqrt(2))) / 2
    elo, margin = elo_of(mean), Z_95 * deviation
    if margin < min(mean, 1 - mean):
        return Estimate(elo, elo_of(mean - margin), elo_of(mean + margin), superiority)
    # The score's interval would pass 0 or 1, so take the slope of the Elo curve instead.
    margin *= ELO_PER_LOG_ODDS / (mean * (1 - mean))
    return Estimate(elo, elo - margin, elo + margin, superiority)


def normalized_elo(pairs: Sequence[int]) -> tuple[float, float] | None:
    """The lead by the spread of the games, and its 95% error. None while there is no spread."""
    if sum(map(bool, pairs)) < 2:
        return None
    (mean, variance), unit = moments(pairs), math.sqrt(2) * ELO_PER_LOG_ODDS
    return unit * (mean - 0.5) / math.sqrt(variance), unit * Z_95 / math.sqrt(sum(pairs))


class Sprt(NamedTuple):
    """A sequential test of "the difference is elo0" (H0) against "it is elo1" (H1).

    `alpha` is the chance of accepting H1 wrongly, and `beta` that for H0. Normalized Elo measures
    the lead in standard deviations.
    """

    elo0: float
    elo1: float
    model: str = "logistic"
    alpha: float = ERROR_RATE
    beta: float = ERROR_RATE

    @property
    def bounds(self) -> tuple[float, float]:
        return -math.log((1 - self.alpha) / self.beta), math.log((1 - self.beta) / self.alpha)

    def log_likelihood_ratio(self, pairs: Sequence[int]) -> float:
        if not sum(pairs):
            return 0.0
        counts = [count or _UNSEEN for count in pairs]
        seen = [count / sum(counts) for count in counts]
        null, alternative = self._likeliest(seen, self.elo0), self._likeliest(seen, self.elo1)
        return sum(
            n * math.log(p1 / p0) for n, p0, p1 in zip(counts, null, alternative, strict=True)
        )

    def verdict(self, pairs: Sequence[int]) -> str | None:
        """The hypothesis that is accepted, or None to play on."""
        ratio, (low, high) = self.log_likelihood_ratio(pairs), self.bounds
        return "H1" if ratio >= high else "H0" if ratio <= low else None

    def _likeliest(self, seen: Sequence[float], elo: float) -> list[float]:
        """Of all distributions with this Elo, the one that best explains what was seen."""
        if self.model == "logistic":
            return _tilted(seen, [score - score_of(elo) for score in _SCORES])
        lead = elo * math.sqrt(2) / (2 * ELO_PER_LOG_ODDS)
        fitted = [1 / len(seen)] * len(seen)
        for _ in range(10):
            mean, variance = moments(fitted)
            spreads = [
                (variance + (score - mean) ** 2) / math.sqrt(4 * variance) for score in _SCORES
            ]
            gaps = [
                score - 0.5 - lead * spread for score, spread in zip(_SCORES, spreads, strict=True)
            ]
            if not min(gaps) < 0 < max(gaps):
                break
            fitted = _tilted(seen, gaps)
        return fitted


def _tilted(seen: Sequence[float], gaps: Sequence[float]) -> list[float]:
    """The likeliest distribution under which the gaps average zero, by a Lagrange multiplier."""
    low, high = -1 / max(gaps), -1 / min(gaps)
    for _ in range(48):
        tilt = (low + high) / 2
        if sum(share * gap / (1 + tilt * gap) for share, gap in zip(seen, gaps, strict=True)) > 0:
            low = tilt
        else:
            high = tilt
    return [share / (1 + tilt * gap) for share, gap in zip(seen, gaps, strict=True)]
