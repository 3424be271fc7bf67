"""XBoard's time controls, as the limits of a search."""

import dataclasses
import re

from ...engine.records import Limits, TimeLeft

_NUMBER = r"([0-9]{1,9}(?:\.[0-9]*)?)"
_LEVEL = re.compile(rf"([0-9]{{1,9}}) {_NUMBER}(?::{_NUMBER})?\S* {_NUMBER}")
_MOVES_AHEAD = 30


def read_number(text: str) -> float:
    if not re.fullmatch(f"-?{_NUMBER}", text):
        raise ValueError("it needs a number")
    return float(text)


@dataclasses.dataclass
class Timing:
    period: int = 40
    base: float = 300
    increment: float = 0
    left: float = 300
    per_move: float | None = None
    depth: int | None = None
    nodes_per_second: float = 0

    def set_level(self, text: str) -> None:
        """`40 5 0`, or `0 2:30 1`: moves, minutes and seconds, and the increment."""
        if not (level := _LEVEL.fullmatch(text)):
            raise ValueError("it needs moves, minutes and an increment")
        self.period, self.increment, self.per_move = int(level[1]), float(level[4]), None
        self.left = self.base = 60 * float(level[2]) + float(level[3] or 0)

    def new_game(self) -> None:
        self.left, self.depth, self.nodes_per_second = self.base, None, 0

    def charge(self, seconds: float, moves_made: int) -> None:
        """For a client that does not tell the time."""
        is_control = self.period and moves_made % self.period == 0
        self.left += self.increment - seconds + self.base * bool(is_control)

    def limits(self, moves_made: int) -> Limits:
        to_go = self.period - moves_made % self.period if self.period else None
        if self.nodes_per_second:
            seconds = self.per_move or self.left / (to_go or _MOVES_AHEAD)
            return Limits(self.depth, nodes=max(int(seconds * self.nodes_per_second), 1))
        if self.per_move is not None:
            return Limits(self.depth, seconds=self.per_move)
        return Limits(self.depth, clock=TimeLeft(max(self.left, 0), self.increment, to_go))
