"""Runs jobs in local processes or on a Dask cluster, behind one interface."""

import concurrent.futures as futures
import contextlib
import itertools
import os
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from . import pool
from .local_pool import LocalPool

_CLUSTER_PATIENCE = 30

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


@contextlib.contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    with contextlib.closing(LocalPool(count)) as executor:
        yield Workers(executor, lambda: count)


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
