"""Full-strength searches on the pool's engines, and the ways to stop them."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from ...engine.records import Limits, Listener, Position, Report, Syzygy
from ...engine.search import Engine
from ...engine.timing import Timer
from ...variants import Variant
from .engine_pool import POOL, SMALLEST_HASH_MB, Size, unless_stopped

T = TypeVar("T")
SECONDS_BETWEEN_SIGNALS = 0.05
"""On Windows, an endless wait does not hear Ctrl-C."""


class Query(NamedTuple):
    """A search that has not begun."""

    variant: Variant
    position: Position
    limits: Limits
    syzygy: Syzygy | None = None
    size: Size = Size()

    def run_on(self, engine: Engine, timer: Timer, listener: Listener = lambda _: None) -> Report:
        kind, syzygy = self.variant.search, self.syzygy
        return engine.search(
            kind, self.position, self.limits, listener=listener, timer=timer, syzygy=syzygy
        )

    def run(self, timer: Timer, user: object = None) -> Report:
        """When the pool is full, a timed search makes do with a small table, and any other waits.

        Only a timed search, which cannot be repeated anyway, learns from its user's earlier ones.
        """
        is_timed = self.limits.seconds is not None or self.limits.clock is not None
        with POOL.place(timer, wait=not is_timed) as has_place:
            hash_mb = unless_stopped(self.size.hash_mb, timer) if has_place else SMALLEST_HASH_MB
            size = self.size._replace(hash_mb=hash_mb)
            with POOL.engine(size, user if is_timed else None) as engine:
                return interruptibly(lambda: self.run_on(engine, timer), timer)


def interruptibly(work: Callable[[], T], timer: Timer) -> T:
    """The core does not hear Ctrl-C, so the main thread hands the work to another if it can."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    results: list[T] = []
    errors: list[BaseException] = []
    ended = threading.Event()

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        ended.set()

    try:
        try:
            threading.Thread(target=run, daemon=True).start()
        except RuntimeError:
            return work()
        while not ended.wait(SECONDS_BETWEEN_SIGNALS):
            pass
    except BaseException:
        timer.stop()
        raise
    if errors:
        raise errors.pop()
    return results[0]


class Searches:
    """The searches that one owner has under way. Any thread may stop them."""

    def __init__(self) -> None:
        self._running: list[tuple[object, Timer]] = []

    @contextlib.contextmanager
    def running(self, timer: Timer | None, label: object = None) -> Iterator[Timer]:
        entry = label, timer or Timer()
        self._running.append(entry)
        try:
            yield entry[1]
        finally:
            self._running.remove(entry)

    def stop(self, label: object = None) -> None:
        for labelled, timer in self._running.copy():
            if labelled == label:
                timer.stop()
