"""Long work that a caller may take in slices, by sending the same message again."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import chess

from ...engine.timing import Timer
from ..common.records import Message

MOST_KEPT_MB = 512


class Work(NamedTuple):
    fields: Message
    board: chess.Board
    hash_mb: int
    steps: Callable[[Timer], Iterator[Message]]
    """Gives its answer so far after each short step, and ends once the timer is stopped."""

    @property
    def request(self) -> object:
        return self.fields, self.board, self.board.move_stack


class _Begun(NamedTuple):
    work: Work
    timer: Timer
    steps: Iterator[Message]
    answer: Message


class Slices:
    """Keeps the work left unfinished, one piece for each game and op, while the tables fit."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._unfinished: dict[tuple[str | None, str], _Begun] = {}

    def run(self, key: tuple[str | None, str], work: Work, timer: Timer) -> Message:
        end = time.monotonic() + work.fields.get("slice", math.inf)
        with self._lock:
            begun = self._unfinished.pop(key, None)
        if not begun or begun.work.request != work.request:
            own_timer = Timer()
            begun = _Begun(work, own_timer, work.steps(own_timer), {})
        answer = begun.answer
        with timer.stopping(begun.timer):
            for answer in begun.steps:
                if time.monotonic() >= end and not timer.is_stopped:
                    self._keep(key, begun._replace(answer=answer))
                    return answer | {"done": False}
        return answer | {"done": True}

    def _keep(self, key: tuple[str | None, str], begun: _Begun) -> None:
        with self._lock:
            kept, room = self._unfinished, max(MOST_KEPT_MB - begun.work.hash_mb, 0)
            while sum(other.work.hash_mb for other in kept.values()) > room:
                del kept[next(iter(kept))]
            kept[key] = begun

    def drop(self, name: str | None) -> None:
        with self._lock:
            for key in [key for key in self._unfinished if key[0] == name]:
                del self._unfinished[key]
