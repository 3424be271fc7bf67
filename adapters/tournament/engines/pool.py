"""Keeps a worker's engines running between games, and closes them once no games come."""

import contextlib
import threading
import time
from collections.abc import Iterator

from ..conditions import Conditions
from ..players import Player
from .base import Engine
from .starting import start_engine

_MAX_ENGINES = 8
_IDLE_SECONDS = 10.0
"""A cluster worker is never told that a killed run is over."""


class EnginePool:
    """The engines of one game at a time."""

    def __init__(self) -> None:
        self.idle_since = 0.0
        self._engines: dict[tuple[Player, Conditions], Engine] = {}

    def engine(self, player: Player, conditions: Conditions, afresh: bool = False) -> Engine:
        """The player's engine, started anew if it has misbehaved. Raises as `start_engine`."""
        engine = self._engines.pop((player, conditions), None)
        if engine and (afresh or not engine.is_sound):
            engine.close()
            engine = None
        if len(self._engines) >= _MAX_ENGINES:
            self._engines.pop(next(iter(self._engines))).close()
        self._engines[player, conditions] = engine = engine or start_engine(player, conditions)
        return engine

    def close(self, sound_too: bool = True) -> None:
        for key, engine in list(self._engines.items()):
            if sound_too or not engine.is_sound:
                self._engines.pop(key).close()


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
    is_orderly = False
    try:
        yield pool
        is_orderly = True
    finally:
        # A hung engine must not burn processor time during other games.
        pool.close(sound_too=not is_orderly)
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
