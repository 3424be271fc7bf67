"""Keeps a worker's engines running between games, and closes them once no games come."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Iterator

from .engines import Engine
from .players import Player
from .settings import Conditions

_MAX_ENGINES = 8
_IDLE_SECONDS = 10.0
"""A cluster worker is never told that a killed run is over."""


class EnginePool:
    """The engines of one game at a time, and the event loop that they belong to."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self.idle_since = 0.0
        self._engines: dict[tuple[Player, Conditions], Engine] = {}

    async def engine(self, player: Player, conditions: Conditions) -> Engine:
        """The player's engine, started afresh if it has misbehaved. Raises as `Engine.start`."""
        await asyncio.sleep(0)  # let the loop notice a death since the last game
        engine = self._engines.pop((player, conditions), None)
        if engine and not engine.is_sound:
            await engine.close()
            engine = None
        if len(self._engines) >= _MAX_ENGINES:
            await self._engines.pop(next(iter(self._engines))).close()
        engine = engine or await Engine.start(
            player, conditions.variant, conditions.timeout, conditions.syzygy
        )
        self._engines[player, conditions] = engine
        return engine

    async def close_unsound(self) -> None:
        """A hung engine must not burn processor time during other games."""
        for key in [key for key, engine in self._engines.items() if not engine.is_sound]:
            await self._engines.pop(key).close()

    def close(self) -> None:
        for engine in self._engines.values():
            self.loop.run_until_complete(engine.close())
        self.loop.close()


_lock = threading.Lock()
_idle: list[EnginePool] = []
_watcher: threading.Thread | None = None


@contextlib.contextmanager
def borrowed_pool() -> Iterator[EnginePool]:
    global _watcher
    with _lock:
        pool = _idle.pop() if _idle else EnginePool()
        if _watcher is None:
            _watcher = threading.Thread(target=_watch, daemon=True)
            _watcher.start()
    try:
        yield pool
    finally:
        pool.loop.run_until_complete(pool.close_unsound())
        pool.idle_since = time.monotonic()
        with _lock:
            _idle.append(pool)


def close_idle(for_seconds: float = 0.0) -> None:
    with _lock:
        stale = [pool for pool in _idle if time.monotonic() - pool.idle_since >= for_seconds]
        _idle[:] = [pool for pool in _idle if pool not in stale]
    for pool in stale:
        pool.close()


def _watch() -> None:
    while True:
        time.sleep(1)
        close_idle(_IDLE_SECONDS)
