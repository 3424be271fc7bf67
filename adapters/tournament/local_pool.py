"""Worker processes on this machine, each with a thread that hands it one job at a time.

Python's own process pool takes only 61 workers on Windows, and hangs under Wine.
"""

import concurrent.futures as futures
import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from . import processes
from .engines import pool

Outcome = TypeVar("Outcome")
_SPAWN = multiprocessing.get_context("spawn")


def _serve(jobs: Any, lifeline: Any) -> None:
    """Runs in each worker. The lifeline closes when the run ends, even by `kill -9`."""

    def watch() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        pool.close_idle()
        processes.kill_all()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            work, arguments = jobs.recv()
            answer: tuple[object, Exception | None]
            try:
                answer = work(*arguments), None
            except Exception as error:
                answer = None, error
            jobs.send(answer)
    threading.Event().wait()  # for the watcher to end the engines, and this process


class LocalPool(futures.ThreadPoolExecutor):
    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._theirs, self._lifeline = _SPAWN.Pipe(duplex=False)
        self._own = threading.local()
        self._workers: list[multiprocessing.process.BaseProcess] = []

    def _delegate(self, work: Callable[..., Outcome], *arguments: object) -> Outcome:
        try:
            if not hasattr(self._own, "jobs"):
                self._own.jobs, theirs = _SPAWN.Pipe()
                with theirs:
                    worker = _SPAWN.Process(target=_serve, args=(theirs, self._theirs))
                    worker.start()
                self._workers.append(worker)
            self._own.jobs.send((work, arguments))
            outcome: Outcome
            outcome, error = self._own.jobs.recv()
        except (EOFError, OSError):
            raise futures.BrokenExecutor from None
        if error:
            raise error
        return outcome

    def submit(
        self, work: Callable[..., Outcome], /, *arguments: Any, **_: Any
    ) -> futures.Future[Outcome]:
        return super().submit(self._delegate, work, *arguments)

    def close(self) -> None:
        self._lifeline.close()
        self.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.join()
