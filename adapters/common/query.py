"""A full-strength search on one of the pool's engines."""

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...engine.records import Limits, Listener, Position, Report, Syzygy
from ...engine.search import Engine
from ...engine.timing import Timer
from ...variants import Variant
from .engine_pool import POOL, Size
from .stopping import SMALLEST_HASH_MB, interruptibly


class Query(NamedTuple):
    """A search that has not begun."""

    variant: Variant
    position: Position
    limits: Limits
    syzygy: Syzygy | None = None
    size: Size = Size()
    resumes: bool = False

    def run_on(self, engine: Engine, timer: Timer, listener: Listener = lambda _: None) -> Report:
        kind, syzygy = self.variant.search, self.syzygy
        return engine.search(
            kind,
            self.position,
            self.limits,
            listener=listener,
            timer=timer,
            syzygy=syzygy,
            resumes=self.resumes,
        )

    @contextlib.contextmanager
    def engine(self, timer: Timer, user: object = None) -> Iterator[Engine]:
        """When the pool is full, a timed search makes do with a small table, and any other waits.

        Only a timed search, which cannot be repeated anyway, learns from its user's earlier ones.
        """
        is_timed = self.limits.seconds is not None or self.limits.clock is not None
        with POOL.place(timer, wait=not is_timed) as has_place:
            size = self.size if has_place else self.size._replace(hash_mb=SMALLEST_HASH_MB)
            with POOL.engine(size, timer, user if is_timed else None) as engine:
                yield engine

    def run(self, timer: Timer, user: object = None) -> Report:
        with self.engine(timer, user) as engine:
            return interruptibly(lambda: self.run_on(engine, timer), timer)

    def within(self, **changes: Any) -> "Query":
        """With other limits."""
        return self._replace(limits=self.limits._replace(**changes))
