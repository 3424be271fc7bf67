"""Runs jobs in local processes or on a Dask cluster, behind one interface."""

import concurrent.futures as futures
import contextlib
import itertools
import logging
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from .engines import pool
from .local_pool import LocalPool

CLUSTER_PATIENCE = 30
_SECONDS_TO_CONNECT = 10
_GOES_ON = "the same command goes on from here"

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


class Workers(NamedTuple):
    executor: futures.Executor
    slots: Callable[[], int]
    """How many jobs can run at once now."""
    address: str | None = None
    """A cluster's scheduler."""

    @property
    def is_local(self) -> bool:
        return self.address is None

    def run(
        self,
        work: Callable[[Job], Outcome],
        jobs: Iterable[Job | None],
        tick: Callable[[], None] = lambda: None,
    ) -> Iterator[Outcome]:
        """Outcomes as they come. Jobs are drawn only just ahead of need, so there may be many.

        In place of a job, None says that the next one waits for an outcome. `tick` is called at
        least once a second.
        """
        waiting = iter(jobs)
        running: set[futures.Future[Outcome]] = set()
        try:
            while True:
                for job in itertools.islice(
                    waiting, max(2 * (self.slots() or 1) - len(running), 0)
                ):
                    if job is None:
                        break
                    running.add(self.executor.submit(work, job))
                if not running:
                    return
                tick()
                done, running = futures.wait(running, 1.0, futures.FIRST_COMPLETED)
                for future in sorted(done, key=_has_failed):
                    yield future.result()
        except (futures.BrokenExecutor, futures.CancelledError):
            raise _loss(self.address) from None


def _loss(address: str | None) -> ConnectionError:
    cause = f"the Dask scheduler at {address} is gone" if address else "the workers were lost"
    return ConnectionError(f"{cause}; {_GOES_ON}")


def _has_failed(future: futures.Future[Any]) -> bool:
    return future.cancelled() or future.exception() is not None


def default_jobs() -> int:
    """One game for each processor: its two engines think in turn."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    with contextlib.closing(LocalPool(count)) as executor:
        yield Workers(executor, lambda: count)


class _Roll:
    """Counts a cluster's threads, at most once a second, and says when it has none."""

    def __init__(self, client: Any, address: str, patience: float) -> None:
        self._client, self._address, self._patience = client, address, patience
        self._count, self._counted_at, self._manned_at = -1, -1.0, time.monotonic()

    def slots(self) -> int:
        if self._client.status != "running":
            raise futures.BrokenExecutor
        if (now := time.monotonic()) - self._counted_at >= 1:
            try:
                threads = self._client.sync(
                    self._client.scheduler.ncores, callback_timeout=self._patience
                )
            except (OSError, AttributeError):
                raise futures.BrokenExecutor from None
            count, nobody = (
                sum(threads.values()),
                f"the Dask scheduler at {self._address} has no worker",
            )
            if count:
                self._manned_at = now
            elif self._count:
                print(f"pawnstorm: {nobody}; waiting {self._patience:g} s", file=sys.stderr)
            elif now - self._manned_at >= self._patience:
                raise ConnectionError(f"{nobody}; once it has one, {_GOES_ON}")
            self._count, self._counted_at = count, now
        return self._count


@contextlib.contextmanager
def cluster_workers(address: str, patience: float = CLUSTER_PATIENCE) -> Iterator[Workers]:
    """Dask gives the jobs of a worker that dies to another one."""
    try:
        import distributed
    except ImportError:
        raise ValueError(
            "a cluster needs Dask: install Pawnstorm with the extra [cluster]"
        ) from None
    for name in ("distributed", "distributed.client", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)  # we name the cause ourselves
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ValueError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        yield Workers(
            client.get_executor(pure=False), _Roll(client, address, patience).slots, address
        )
    except distributed.KilledWorker:
        raise ConnectionError("one job has killed several workers in a row") from None
    except (distributed.comm.core.CommClosedError, distributed.client.ClosedClientError):
        raise _loss(address) from None
    finally:
        with contextlib.suppress(Exception):  # whatever state the cluster is in
            if client.status == "running":
                client.run(pool.close_idle, on_error="ignore", callback_timeout=_SECONDS_TO_CONNECT)
        with contextlib.suppress(Exception):
            client.close(timeout=_SECONDS_TO_CONNECT)
