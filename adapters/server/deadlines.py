"""What the passing of time does to a stored game. All moments are in the server's uptime."""

import math
from collections.abc import Callable

from . import limits
from .stored import StoredGame


class GameTime:
    """What a referee's clock runs on. It stands still while the clock is held."""

    def __init__(self, uptime: Callable[[], float], stored: StoredGame) -> None:
        self._uptime, self._passed, self._since = uptime, 0.0, math.inf
        self.follow(stored)

    def __call__(self) -> float:
        return self._passed + max(self._uptime() - self._since, 0.0)

    def follow(self, stored: StoredGame) -> None:
        """For each new `timed_at`."""
        self._passed = self()
        self._since = stored.progress.timed_at if stored.has_begun else math.inf


def is_timed(stored: StoredGame) -> bool:
    return stored.status == "playing" and stored.progress.times is not None


def is_held(stored: StoredGame, now: float) -> bool:
    """Whether its clock waits: for the first moves, or for a mover whom the server has lost."""
    return is_timed(stored) and (not stored.has_begun or stored.progress.timed_at > now)


def next_deadline(stored: StoredGame, now: float) -> float:
    progress = stored.progress
    if progress.rematch_offer:
        return progress.offered_at + limits.SECONDS_FOR_A_REMATCH
    if stored.status != "playing" or not progress.times:
        return math.inf
    if not stored.has_begun:
        return progress.timed_at + limits.SECONDS_FOR_A_FIRST_MOVE
    if progress.timed_at > now:
        return progress.timed_at
    return progress.timed_at + progress.times[stored.turn == "black"]


def cancelled(stored: StoredGame) -> StoredGame:
    return stored._replace(status="cancelled").advanced(
        draw_offer=None, take_back_request=None, declined=None
    )


def without_rematch(stored: StoredGame) -> StoredGame:
    """The offer is declined, or has lapsed."""
    return stored.advanced(rematch_offer=None, declined=(stored.progress.rematch_offer, "rematch"))
