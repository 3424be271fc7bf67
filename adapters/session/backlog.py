"""The requests that are read but not answered, and which of them a later one cuts short."""

import collections
import contextlib
import itertools
import threading
from collections.abc import Callable, Iterator

from ...engine.timing import Timer
from ..common.errors import GameError
from ..common.records import Message
from .envelope import game_name, parse_message
from .session import read_op

MOST_BYTES = 32 << 20
_BYTES_OF_A_REQUEST = 1000
"""Beside its text."""


class Request:
    """It keeps the text, whose size is known, and not the message, which may be far larger."""

    def __init__(self, text: str | GameError) -> None:
        self._text, self.timer = text, Timer()
        self.size = _BYTES_OF_A_REQUEST + (len(text) if isinstance(text, str) else 0)
        self.is_taken_back = False
        self.game: str | None = None
        self.op: str | None = None
        """None if the line names no op, or a field that its op lacks."""
        with contextlib.suppress(ValueError, RecursionError):
            message = self.message()
            self.game, self.op = game_name(message), read_op(message)

    def message(self) -> Message:
        """Raises GameError if the line is none."""
        if isinstance(self._text, GameError):
            raise self._text
        return parse_message(self._text)


class Backlog:
    """One thread adds, and another takes in the same order."""

    def __init__(self, can_take_back: Callable[[str | None], bool]) -> None:
        self._can_take_back = can_take_back
        self._changed = threading.Condition()
        self._waiting = collections.deque[Request | None]()
        self._current: Request | None = None
        self._size = 0

    def add(self, request: Request | None) -> None:
        """None ends the input. A request acts on earlier ones before it waits for room."""
        with self._changed:
            if request:
                if request.op == "stop":
                    self._stop(request.game)
                elif request.op == "take_back":
                    self._cut_for_take_back(request.game)
                self._size += request.size
            self._waiting.append(request)
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._size < MOST_BYTES)

    def take(self) -> Request | None:
        """The one taken before is answered."""
        with self._changed:
            self._current = None
            self._changed.wait_for(lambda: self._waiting)
            request = self._current = self._waiting.popleft()
            if request:
                self._size -= request.size
                self._hurry_if_pointless()
            self._changed.notify_all()
            return request

    def _latest_first(self, game: str | None) -> Iterator[Request]:
        requests = itertools.chain(reversed(self._waiting), [self._current])
        return (request for request in requests if request and request.game == game)

    def _stop(self, game: str | None) -> None:
        for request in self._latest_first(game):
            if request.op == "stop":  # which has seen to those before it
                break
            request.timer.stop()

    def _cut_for_take_back(self, game: str | None) -> None:
        """The replies and hints that come right before it, and a hint that is under way."""
        for request in self._latest_first(game):
            if request.op not in ("reply", "hint", "state", None):
                break
            request.is_taken_back = True
        if (current := self._current) and (current.op, current.game) == ("hint", game):
            current.is_taken_back = True
        self._hurry_if_pointless()

    def _hurry_if_pointless(self) -> None:
        request = self._current
        if (
            request
            and request.is_taken_back
            and (request.op == "hint" or self._can_take_back(request.game))
        ):
            request.timer.stop()
