"""Runs jobs in local processes or on a Dask cluster, behind one interface."""

import concurrent.futures as futures
import contextlib
import itertools
import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from . import pool, processes

_CLUSTER_PATIENCE = 30
_MOST_ON_WINDOWS = 61
"""Python's process pool can wait for no more there."""

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


class Workers(NamedTuple):
    executor: futures.Executor
    slots: Callable[[], int]
    """How many jobs can run at once now."""

    def run(self, work: Callable[[Job], Outcome], jobs: Iterable[Job]) -> Iterator[Outcome]:
        """Outcomes as they come. Jobs are drawn only just ahead of need, so there may be many."""
        waiting = iter(jobs)
        running: set[futures.Future[Outcome]] = set()
        try:
            while True:
                room = max(2 * max(self.slots(), 1) - len(running), 0)
                running |= {
                    self.executor.submit(work, job) for job in itertools.islice(waiting, room)
                }
                if not running:
                    return
                done, running = futures.wait(running, 1.0, futures.FIRST_COMPLETED)
                for future in sorted(done, key=lambda future: future.exception() is not None):
                    yield future.result()
        except (futures.BrokenExecutor, futures.CancelledError):
            raise ConnectionError(
                "the workers were lost; the same command goes on from here"
            ) from None


def default_jobs() -> int:
    """One game for each processor: its two engines think in turn."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _serve_until_closed(lifeline: multiprocessing.connection.Connection) -> None:
    """Runs in each local worker. The pipe closes when the run ends, even by `kill -9`."""

    def watch() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        pool.close_idle()
        processes.kill_all()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextlib.contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    context = multiprocessing.get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    executor = futures.ProcessPoolExecutor(count, context, _serve_until_closed, (theirs,))

    def slots() -> int:
        return count

    try:
        yield Workers(executor, slots)
    finally:
        ours.close()
        executor.shutdown()


@contextlib.contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """Dask gives the jobs of a worker that dies to another one."""
    try:
        import distributed
    except ImportError:
        raise ValueError(
            "a cluster needs Dask: install Pawnstorm with the extra [cluster]"
        ) from None
    try:
        client = distributed.Client(address, timeout=_CLUSTER_PATIENCE // 3, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ValueError(f"cannot reach a Dask scheduler at {address}: {error}") from None

    def slots() -> int:
        if client.status != "running":
            raise futures.BrokenExecutor
        return int(sum(client.nthreads().values()))

    with client:
        try:
            client.wait_for_workers(1, _CLUSTER_PATIENCE)
        except TimeoutError:
            raise ValueError(f"the Dask scheduler at {address} has no worker") from None
        try:
            yield Workers(client.get_executor(pure=False), slots)
        except distributed.KilledWorker:
            raise ConnectionError("one job has killed several workers in a row") from None
        finally:
            if client.status == "running":
                with contextlib.suppress(OSError):
                    client.run(pool.close_idle, on_error="ignore")
