"""Chess clocks, for games between people and for tournaments."""

import copy
import inspect
import re
import time
from collections.abc import Callable
from typing import Any, NamedTuple, Self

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


class TimeBank:
    """One side's time. With `period`, the first sum is added again after every so many moves."""

    def __init__(self, control: TimeControl, period: int | None = None) -> None:
        self.control, self.left = control, control.seconds
        self._period, self._moves = period, 0

    @property
    def moves_to_go(self) -> int | None:
        return self._period and self._period - self._moves % self._period

    def after(self, seconds: float) -> float:
        """What is left once this much more is spent. At zero the flag has fallen."""
        return max(self.left - seconds, 0.0)

    def charge(self, seconds: float) -> bool:
        """False if the flag has fallen."""
        self.left = self.after(seconds)
        return self.left > 0

    def credit_move(self) -> None:
        self.left += self.control.increment + self.control.seconds * (self.moves_to_go == 1)
        self._moves += 1


class Clock:
    """Two sides' times, of which at most one runs. True is White."""

    def __init__(self, control: TimeControl, now: Callable[[], float]) -> None:
        self.control, self._now = control, now
        self.running: bool | None = None
        self._banks = {side: TimeBank(control) for side in (True, False)}
        self._since = now()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        """A copy reads the same source of seconds."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _banks=copy.deepcopy(self._banks, memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """A source that means nothing in another process, or has no name, gives way to the date."""
        now = self._now
        if now is time.monotonic or (inspect.isfunction(now) and "<" in now.__qualname__):
            return vars(self) | {"_now": None, "_since": time.time() - self._used()}
        return vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if state["_now"] is None:
            self._now = time.monotonic
            self._since = self._now() - max(time.time() - self._since, 0.0)

    @property
    def times(self) -> tuple[float, float]:
        return self.left(True), self.left(False)

    def left(self, side: bool) -> float:
        return self._banks[side].after(self._used() if side == self.running else 0.0)

    def restore(
        self, times: tuple[float, float], running: bool | None = None, since: float = 0.0
    ) -> None:
        """White and Black had these times at the moment `since`, from which one's has run."""
        self._banks[True].left, self._banks[False].left = times
        self.running, self._since = running, since

    def run(self, side: bool | None) -> None:
        """Charge the side that was running, and start this one, or neither."""
        if self.running is not None:
            self._banks[self.running].charge(self._used())
        self.running, self._since = side, self._now()

    def press(self, mover: bool) -> None:
        self.run(not mover)
        self._banks[mover].credit_move()

    def _used(self) -> float:
        return max(self._now() - self._since, 0.0)
