"""A chess clock."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...variants.wording import quoted

PRESETS = ("5", "10", "15", "3+2", "15+10")
_MAX_MINUTES, _MAX_INCREMENT = 10_080, 3600
_NUMBER = r"([0-9]{1,9}\.?[0-9]{0,20}|\.[0-9]{1,20})"


class TimeControl(NamedTuple):
    seconds: float
    increment: float

    def __str__(self) -> str:
        """As players say it."""
        return f"{self.seconds / 60:g}+{self.increment:g}".removesuffix("+0")


def read_time_control(given: object) -> TimeControl | None:
    """Minutes, and after a plus the seconds added for each move. Raises ValueError."""
    text = "".join(str(given).lower().split()).replace(",", ".")
    if text in ("none", "", "-"):
        return None
    if match := re.fullmatch(rf"{_NUMBER}(?:[+|]{_NUMBER})?", text):
        minutes, increment = float(match[1]), float(match[2] or 0)
        if 0 < minutes <= _MAX_MINUTES and increment <= _MAX_INCREMENT:
            return TimeControl(60 * minutes, increment)
    raise ValueError(
        f"clock must be minutes (above 0, at most {_MAX_MINUTES}) + seconds (at most"
        f" {_MAX_INCREMENT}), such as {', '.join(PRESETS)}, not {quoted(given)}"
    )


class Clock:
    """Two sides' times, of which at most one runs. True is White."""

    def __init__(self, control: TimeControl, now: Callable[[], float]) -> None:
        self.control, self._now = control, now
        self.running: bool | None = None
        self._left = {True: control.seconds, False: control.seconds}
        self._since = now()

    def left(self, side: bool) -> float:
        used = self._now() - self._since if side == self.running else 0.0
        return max(self._left[side] - used, 0.0)

    def set(self, side: bool, seconds: float) -> None:
        self.run(self.running)
        self._left[side] = seconds

    def run(self, side: bool | None) -> None:
        """Charge the side that was running, and start this one, or neither."""
        if self.running is not None:
            self._left[self.running] = self.left(self.running)
        self.running, self._since = side, self._now()

    def press(self, mover: bool) -> None:
        self.run(not mover)
        self._left[mover] += self.control.increment
