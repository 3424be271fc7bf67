"""The engines that all games and analyses of a process share, so that none keeps a table."""

import contextlib
import os
import threading
from collections.abc import Iterator
from typing import NamedTuple

from ...engine.search import DEFAULT_HASH_MB, Engine
from ...engine.timing import Timer
from .stopping import SECONDS_BETWEEN_LOOKS, SMALLEST_HASH_MB, with_table

PLACES = max(os.cpu_count() or 1, 4)
MOST_IDLE_MB = 128


class Size(NamedTuple):
    hash_mb: int = DEFAULT_HASH_MB
    threads: int = 1


class _Idle(NamedTuple):
    engine: Engine
    size: Size
    user: object


class EnginePool:
    """Lends engines to any thread. What one borrower searched never shows in another's result."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._lock = threading.Lock()
        self._places = threading.Semaphore(PLACES)
        self._idle: list[_Idle] = []

    @contextlib.contextmanager
    def place(self, timer: Timer, *, wait: bool) -> Iterator[bool]:
        """One of the places that bound the tables in use, or False. A stop ends the waiting."""
        places = self._places
        has_place = places.acquire(blocking=False)
        while wait and not has_place and not timer.is_stopped:
            has_place = places.acquire(timeout=SECONDS_BETWEEN_LOOKS)
        try:
            yield has_place
        finally:
            if has_place:
                places.release()

    @contextlib.contextmanager
    def engine(self, size: Size, timer: Timer, user: object = None) -> Iterator[Engine]:
        """One that searches as if new. A `user` may get back what it left in the table."""
        if idle := self._take(size, user):
            engine = idle.engine
            if user is None or idle.user is not user:
                engine.forget()
        else:
            engine, size = with_table(
                lambda mb: _new(size._replace(hash_mb=mb)), size.hash_mb, timer
            )
        yield engine
        if SMALLEST_HASH_MB < size.hash_mb <= MOST_IDLE_MB:
            with self._lock:
                self._idle.append(_Idle(engine, size, user))
                while (
                    len(self._idle) > PLACES
                    or sum(idle.size.hash_mb for idle in self._idle) > MOST_IDLE_MB
                ):
                    del self._idle[0]

    def _take(self, size: Size, user: object) -> _Idle | None:
        with self._lock:
            fitting = [idle for idle in self._idle if idle.size == size]
            chosen = min(fitting, key=lambda idle: idle.user is not user, default=None)
            if chosen:
                self._idle.remove(chosen)
            return chosen


def _new(size: Size) -> tuple[Engine, Size]:
    return Engine(*size), size


POOL = EnginePool()
if hasattr(os, "register_at_fork"):  # a child has none of the threads that hold locks and places
    os.register_at_fork(after_in_child=POOL.reset)
