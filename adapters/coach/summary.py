"""What many reviews say of each player of a class."""

import dataclasses
import statistics
import unicodedata
from collections import Counter
from typing import NamedTuple

from ...variants import Variant
from ...variants.wording import counted
from ..common.records import color_name
from ..common.text import printable
from .records import BAD_GRADES, Review

_MOST_HABITS = 4


class Habit(NamedTuple):
    idea: str
    name: str
    times: int


class PlayerSummary(NamedTuple):
    name: str
    games: int
    accuracy: float | None
    """The mean of the games'."""
    grades: dict[str, int]
    """How many moves were an "inaccuracy", a "mistake", a "blunder" and a "find"."""
    recurring: list[Habit]
    """The kinds of mistake that were made more than once, the commonest first."""

    @property
    def counts(self) -> str:
        blunders, mistakes, finds = (self.grades[name] for name in ("blunder", "mistake", "find"))
        slips = self.grades["inaccuracy"]
        return (
            f"{counted(blunders, 'blunder')}, {counted(mistakes, 'mistake')},"
            f" {slips} inaccurac{'y' if slips == 1 else 'ies'}, {counted(finds, 'good find')}"
        )

    def lines(self) -> list[str]:
        accuracy = "" if self.accuracy is None else f", accuracy {self.accuracy:.0f}%"
        heading = f"{self.name}: {counted(self.games, 'game')}{accuracy}; {self.counts}"
        return [heading, *(f"  {habit.times} times: {habit.name}" for habit in self.recurring)]


def player_key(name: str) -> str:
    """Names match in any letter case and spacing."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


@dataclasses.dataclass
class _Tally:
    name: str
    games: int = 0
    accuracies: list[float] = dataclasses.field(default_factory=list)
    grades: Counter[str] = dataclasses.field(default_factory=Counter)
    faults: Counter[tuple[str, str]] = dataclasses.field(default_factory=Counter)


class ClassSummary:
    def __init__(self) -> None:
        self._tallies: dict[str, _Tally] = {}

    def add(self, name: str, white: bool, variant: Variant, review: Review) -> None:
        """One player's side of one game. A player without a name is left out."""
        if player_key(name) in ("", "?"):
            return
        color = color_name(white)
        tally = self._tallies.setdefault(player_key(name), _Tally(printable(name).strip()))
        tally.games += 1
        if (accuracy := review.accuracy[color]) is not None:
            tally.accuracies.append(accuracy)
        tally.grades.update(remark.grade for remark in review.remarks() if remark.color == color)
        ideas = (one.idea for one in review.mistakes if one.color == color and one.idea != "worse")
        tally.faults.update((idea, variant.fault_name(idea)) for idea in ideas)

    def players(self) -> list[PlayerSummary]:
        """By name."""
        return [
            PlayerSummary(
                tally.name,
                tally.games,
                round(statistics.fmean(tally.accuracies), 1) if tally.accuracies else None,
                {grade: tally.grades[grade] for grade in (*BAD_GRADES, "find")},
                [
                    Habit(*fault, times)
                    for fault, times in tally.faults.most_common(_MOST_HABITS)
                    if times > 1
                ],
            )
            for _, tally in sorted(self._tallies.items())
        ]
