"""Playing below full strength: the levels, and what both games do alike with a rating."""

import bisect
import random
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from .records import Limits, Position

MIN_ELO, MAX_ELO = 400, 2600
FULL_SKILL = 20


class Strength(NamedTuple):
    """A rating to play at, or None for full strength, and the longest time to think."""

    elo: int | None = None
    seconds: float | None = None

    @classmethod
    def of_skill(cls, skill: int) -> "Strength":
        """Skill levels run from 0 to FULL_SKILL. Those below it spread over all ratings."""
        if skill >= FULL_SKILL:
            return cls()
        return cls(MIN_ELO + (MAX_ELO - MIN_ELO) * skill // (FULL_SKILL - 1))


LEVELS = {
    "Full": Strength(),
    "Beginner": Strength(400),
    "Easy": Strength(800),
    "Normal": Strength(1350),
    "Hard": Strength(2000, 0.5),
    "Expert": Strength(None, 1.0),
}
_TIME_MARGIN = 0.95


class Player(NamedTuple):
    """Whom a weakened search plays as."""

    elo: int
    seed: int

    def rng(self, position: Position) -> random.Random:
        """Only its `random` method is sure to give the same numbers in every Python."""
        return random.Random(f"{self.seed} {position.key} {position.halfmoves}")


Rung = TypeVar("Rung", bound=tuple[int, ...])
"""A record of a rating, and then of how a player of that rating searches."""


def rung_at(ladder: Sequence[Rung], elo: int) -> Rung:
    """Ratings between two rungs are interpolated."""
    elo = min(max(elo, MIN_ELO), MAX_ELO)
    index = max(bisect.bisect_left(ladder, elo, key=lambda rung: rung[0]), 1)
    low, high = ladder[index - 1], ladder[index]
    done, span = elo - low[0], high[0] - low[0]
    numbers = (a + ((b - a) * done + span // 2) // span for a, b in zip(low, high, strict=True))
    return type(low)(*numbers)  # type: ignore[arg-type]


def hurried(limits: Limits, strength: Strength) -> Limits:
    if strength.seconds is None:
        return limits
    seconds = _TIME_MARGIN * strength.seconds
    return limits._replace(
        seconds=seconds if limits.seconds is None else min(limits.seconds, seconds)
    )


def at_most(most: int, limit: int | None) -> int:
    """A level's own limit holds beside the caller's."""
    return most if limit is None else min(most, limit)
