"""Ending work early: by a stop from another thread, or by Ctrl-C."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from ...engine.timing import Timer

T = TypeVar("T")
SECONDS_BETWEEN_SIGNALS = 0.05
"""On Windows, an endless wait does not hear Ctrl-C."""
SECONDS_BETWEEN_LOOKS = 0.005
SMALLEST_HASH_MB = 1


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


class _Errand(Generic[T]):
    """Work for another thread. Where there is none, as in the page, it is done at once."""

    def __init__(self, work: Callable[[], T]) -> None:
        self.ended = threading.Event()
        self._results: list[T] = []
        self._errors: list[BaseException] = []
        try:
            threading.Thread(target=self._do, args=(work,), daemon=True).start()
        except RuntimeError:
            self._do(work)

    def _do(self, work: Callable[[], T]) -> None:
        try:
            self._results.append(work())
        except BaseException as error:
            self._errors.append(error)
        self.ended.set()

    def result(self) -> T:
        if self._errors:
            raise self._errors.pop()
        return self._results.pop()


def interruptibly(work: Callable[[], T], timer: Timer) -> T:
    """The core does not hear Ctrl-C, so the main thread hands the work to another."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    try:
        errand = _Errand(work)
        while not errand.ended.wait(SECONDS_BETWEEN_SIGNALS):
            pass
    except BaseException:
        timer.stop()
        raise
    return errand.result()


def with_table(make: Callable[[int], T], hash_mb: int, timer: Timer) -> T:
    """`make(hash_mb)`. A large table is slow to come, so after a stop the smallest has to do."""
    if hash_mb > SMALLEST_HASH_MB and not timer.is_stopped:
        errand = _Errand(lambda: make(hash_mb))
        while not timer.is_stopped:
            if errand.ended.wait(SECONDS_BETWEEN_LOOKS):
                return errand.result()
    return make(SMALLEST_HASH_MB)
