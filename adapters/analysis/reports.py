"""Analyses on a thread of its own, for a caller that iterates or awaits."""

import collections
import contextlib
import sys
import threading
import time
import weakref
from collections.abc import Callable, Coroutine, Iterator
from typing import Any, Self, Unpack

import chess

from ...engine.records import Listener, Report
from ...engine.timing import Timer
from ..common.stopping import SECONDS_BETWEEN_SIGNALS
from .analyse import DEFAULT_SECONDS, Analyser, Settings
from .results import Analysis

_MOST_UNREAD = 64
_STALE_SECONDS = 0.25


class _Feed:
    """Carries reports from the searching thread, which never waits, to their reader."""

    def __init__(self, search: Callable[[Timer, Listener], Report]) -> None:
        self.timer, self.has_ended = Timer(), False
        self.latest: Report | None = None
        self.thread = threading.Thread(target=self._run, args=(search,), daemon=True)
        self._error: BaseException | None = None
        self._unread = collections.deque[tuple[float, Report]](maxlen=_MOST_UNREAD)
        self._changed = threading.Condition()
        self._wakers: list[Callable[[], object]] = []

    def _run(self, search: Callable[[Timer, Listener], Report]) -> None:
        try:
            self._add(search(self.timer, self._add))
        except BaseException as error:
            self._error = error
        with self._changed:
            self.has_ended = True
            self._wake()

    def _add(self, report: Report) -> None:
        with self._changed:
            self.latest = report
            self._unread.append((time.monotonic(), report))
            self._wake()

    def _wake(self) -> None:
        self._changed.notify_all()
        while self._wakers:
            with contextlib.suppress(RuntimeError):  # its event loop is closed
                self._wakers.pop()()

    def has_news(self) -> bool:
        return bool(self._unread) or self.has_ended

    def take(self) -> Report | None:
        """The next report, past any that are stale. With none, the search's error is raised."""
        with self._changed:
            while len(self._unread) > 1 and self._unread[0][0] < time.monotonic() - _STALE_SECONDS:
                self._unread.popleft()
            if self._unread:
                return self._unread.popleft()[1]
        self.check()
        return None

    def check(self) -> None:
        if self._error:
            raise self._error

    def wait(self, condition: Callable[[], bool]) -> None:
        with self._changed:
            while not condition():
                self._changed.wait(SECONDS_BETWEEN_SIGNALS)

    async def until(self, condition: Callable[[], bool]) -> None:
        import asyncio

        loop, event = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            loop.call_soon_threadsafe(event.set)

        while True:
            with self._changed:
                if condition():
                    return
                event.clear()
                self._wakers.append(wake)
            try:
                await event.wait()
            finally:
                with self._changed, contextlib.suppress(ValueError):
                    self._wakers.remove(wake)


class Reports:
    """An analysis under way, for `with` or `async with`, and `for` or `async for`.

    The last report is the result. A reader that falls behind skips to the newer reports.
    """

    def __init__(self, analyser: Analyser) -> None:
        self._analyser, self._feed = analyser, _Feed(analyser.run_aloud)
        self._is_in_block = False
        self._feed.thread.start()
        weakref.finalize(self, self._feed.timer.stop)

    @property
    def latest(self) -> Analysis | None:
        """The newest report, without waiting. None until there is one."""
        report = self._feed.latest
        return self._analyser.described(report) if report else None

    def stop(self) -> None:
        """From any thread: end the search. Its result still comes, as the last report."""
        self._feed.timer.stop()

    def __enter__(self) -> Self:
        self._is_in_block = True
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        if not _is_in_event_loop():
            self._feed.thread.join()

    async def __aenter__(self) -> Self:
        return self.__enter__()

    async def __aexit__(self, *_: object) -> None:
        self.stop()
        await self._feed.until(lambda: self._feed.has_ended)

    def __iter__(self) -> Self:
        return self

    def __aiter__(self) -> Self:
        return self

    def __next__(self) -> Analysis:
        with self._stopping_if_abandoned():
            self._feed.wait(self._feed.has_news)
        return self._taken(StopIteration)

    async def __anext__(self) -> Analysis:
        with self._stopping_if_abandoned():
            await self._feed.until(self._feed.has_news)
        return self._taken(StopAsyncIteration)

    def _taken(self, end: type[Exception]) -> Analysis:
        if (report := self._feed.take()) is None:
            raise end
        return self._analyser.described(report)

    @contextlib.contextmanager
    def _stopping_if_abandoned(self) -> Iterator[None]:
        """Inside a block, a wait that is given up, as by a timeout, leaves the search running."""
        try:
            yield
        except BaseException:
            if not self._is_in_block:
                self.stop()
            raise


def _is_in_event_loop() -> bool:
    with contextlib.suppress(KeyError, RuntimeError):
        return bool(sys.modules["asyncio"].get_running_loop())
    return False


def analysis(board: chess.Board | str, **settings: Unpack[Settings]) -> Reports:
    """Begin to analyse, with the settings of `analyse`. Without a limit it runs until stopped."""
    return Reports(Analyser(board, settings, None))


def analyse_async(
    board: chess.Board | str, **settings: Unpack[Settings]
) -> Coroutine[Any, Any, Analysis]:
    """`analyse`, without holding up the event loop. Cancelling it stops the search.

    The board is read at once, so it may change before the result is awaited.
    """
    return _awaited(Analyser(board, settings, DEFAULT_SECONDS))


async def _awaited(analyser: Analyser) -> Analysis:
    feed = _Feed(lambda timer, _: analyser.run(timer))
    feed.thread.start()
    try:
        await feed.until(lambda: feed.has_ended)
    finally:
        feed.timer.stop()
    feed.check()
    assert feed.latest
    return analyser.described(feed.latest)
