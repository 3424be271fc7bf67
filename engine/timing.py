"""How long to think about a move."""

import contextlib
import math
import threading
import time
from collections.abc import Iterator

from .core import Alarm
from .records import Limits

_MOVES_TO_PLAN_FOR = 22
_INCREMENT_SHARE = 0.8
_BORROWED_INCREMENTS, _MOST_BORROWED = 1.7, 0.09
"""Later increments will pay for the ending, so the clock is spent sooner: by this many of them for
each move, and at most by this share of it."""
_TARGET_SHARE = 0.62
"""An iteration that starts later than this share of a move's time would overrun it."""
_RESERVE = 0.25
"""Seconds that are never planned with, for the moment when the machine stalls."""
_OVERRUN = 4.0
_MOST_OF_CLOCK = 0.5
_MOST_OF_LAST_MOVE = 0.85
"""Of the clock, when fresh time comes after this move."""


def allowance(limits: Limits) -> tuple[float, float]:
    """The seconds to aim for, and the seconds never to pass. Either may be infinite."""
    target = most = math.inf
    if clock := limits.clock:
        moves = min(clock.moves_to_go or _MOVES_TO_PLAN_FOR, 2 * _MOVES_TO_PLAN_FOR)
        usable = max(clock.seconds - limits.overhead, 0.0)
        usable -= min(_RESERVE, usable / 2)
        gain = max(clock.increment, 0.0) - limits.overhead
        # Where the overhead outweighs the increment, hold some time back for later moves.
        share = max(usable / moves + _INCREMENT_SHARE * gain, usable / (3 * moves))
        if not clock.moves_to_go:
            share += min(_BORROWED_INCREMENTS * max(gain, 0.0), _MOST_BORROWED * usable)
        most = min(
            _OVERRUN * share, usable * (_MOST_OF_LAST_MOVE if moves == 1 else _MOST_OF_CLOCK)
        )
        target = _TARGET_SHARE * min(share, most)
    if limits.seconds is not None:
        most = min(most, max(limits.seconds - limits.overhead, limits.seconds / 2, 0.0))
    return target, most


class Timer:
    """The time of one search, counted from `apply`. Any thread may call `stop` and `ponderhit`."""

    def __init__(self, pondering: bool = False) -> None:
        self.alarm = Alarm()
        self._alarms = [(1.0, self.alarm)]
        self._stopped = threading.Event()
        self._followers: list[Timer] = []
        self._lock = threading.Lock()
        self._started = time.perf_counter()
        self._on_clock_since = None if pondering else self._started
        self._target = self._most = math.inf

    def apply(self, limits: Limits) -> None:
        with self._lock:
            self._started = time.perf_counter()
            if self._on_clock_since is not None:
                self._on_clock_since = self._started
            self._target, self._most = allowance(limits)
            self._set_alarms()

    def ponderhit(self) -> None:
        """The expected move was played: the clock runs from now."""
        with self._lock:
            if self._on_clock_since is None:
                self._on_clock_since = time.perf_counter()
                self._set_alarms()

    def stop(self) -> None:
        with self._lock:
            self._stopped.set()
            self._set_alarms()
        for follower in self._followers.copy():
            follower.stop()

    @property
    def is_stopped(self) -> bool:
        """Whether `stop` was called. Running out of time does not count."""
        return self._stopped.is_set()

    @contextlib.contextmanager
    def stopping(self, follower: "Timer") -> Iterator[None]:
        """While the block runs, a stop of this timer, earlier or later, stops the other too."""
        self._followers.append(follower)
        try:
            if self.is_stopped:
                follower.stop()
            yield
        finally:
            self._followers.remove(follower)

    def alarm_at(self, share: float) -> Alarm:
        """An alarm that rings after this share of the longest time allowed, or at `stop`."""
        with self._lock:
            self._alarms.append((share, Alarm()))
            self._set_alarms()
            return self._alarms[-1][1]

    def _set_alarms(self) -> None:
        for share, alarm in self._alarms:
            if self.is_stopped:
                alarm.ring_in(0)
            elif self._on_clock_since is not None:
                alarm.ring_in(self._on_clock_since + share * self._most - time.perf_counter())

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._started

    def wait_until(self, seconds: float) -> None:
        """Until so long after the start, unless that is more than the move may take, or a stop."""
        if (left := min(seconds, self._target, self._most) - self.elapsed) > 0:
            self._stopped.wait(left)

    def has_used(self, share: float) -> bool:
        """Whether this share of the target has passed. Time spent pondering counts as thought."""
        on_clock = self._on_clock_since is not None
        return self.alarm.has_rung() or (on_clock and self.elapsed >= share * self._target)
