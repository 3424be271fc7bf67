"""Helper threads. The core releases the GIL, so they run in parallel."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from .core import Alarm, Worker

MAX_THREADS = 256

W = TypeVar("W", bound=Worker)


@contextlib.contextmanager
def helping(
    helpers: Sequence[W], job: Callable[[W, Alarm], object], nodes_each: int | None
) -> Iterator[None]:
    """Run the job on each helper while the block runs. Without threads, nothing is run."""
    alarm = Alarm()
    running = []
    try:
        with contextlib.suppress(RuntimeError):  # the system has no further thread to give
            for helper in helpers:
                helper.allow(alarm, nodes_each)
                thread = threading.Thread(target=job, args=(helper, alarm), daemon=True)
                thread.start()
                running.append(thread)
        yield
    finally:
        alarm.ring_in(0)
        for thread in running:
            thread.join()
