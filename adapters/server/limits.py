"""The server's limits, and the means of keeping to them. docs/server.md states each."""

import time
from collections import deque
from collections.abc import Hashable

from ..common.errors import GameError

MESSAGE_BYTES = 4096
OPEN_GAMES_PER_PLAYER = 20
SOCKETS_PER_GAME, SOCKETS_PER_SEAT = 100, 8
SOCKETS_PER_ADDRESS = 1200
UNREAD_MESSAGES = 200
GAMES_PER_PAGE = 100
SIGN_INS_PER_PLAYER, SIGN_IN_DAYS = 20, 90

SECONDS_OF_GRACE = 60
"""How long a clock waits for its player to come back, after a fault of the server."""
SECONDS_FOR_A_FIRST_MOVE = 600
SECONDS_FOR_A_REMATCH = 120
SECONDS_OF_SILENCE = 4.2
"""After which one who sends a heartbeat counts as away."""

Rate = tuple[int, int]
"""So many events in so many seconds."""
MESSAGES_PER_SOCKET: Rate = (100, 5)
REQUESTS_PER_ADDRESS: Rate = (2000, 20)
SIGN_UPS_PER_ADDRESS: Rate = (200, 3600)
NEW_GAMES_PER_PLAYER: Rate = (120, 3600)
HASHES_PER_NAME: Rate = (30, 300)
GUESSES_PER_NAME: tuple[Rate, ...] = ((5, 300), (30, 86_400))
GUESSES_PER_ADDRESS: Rate = (50, 900)

_MOST_KEYS = 50_000


class Window:
    """Counts each key's recent events."""

    def __init__(self, rate: Rate) -> None:
        self._most, self._seconds = rate
        self._events: dict[Hashable, deque[float]] = {}

    def wait(self, key: Hashable = None) -> float:
        """The seconds until the key may have another event."""
        events = self._events.get(key, deque())
        if len(events) < self._most:
            return 0.0
        return max(events[0] + self._seconds - time.monotonic(), 0.0)

    def note(self, key: Hashable = None) -> None:
        events = self._events.pop(key, None) or deque(maxlen=self._most)
        events.append(time.monotonic())
        self._events[key] = events
        if len(self._events) > _MOST_KEYS:
            del self._events[next(iter(self._events))]

    def retract(self, key: Hashable = None) -> None:
        if events := self._events.get(key):
            events.pop()

    def admit(self, what: str, key: Hashable = None) -> None:
        """Note an event, or raise GameError if it is one too many."""
        refuse_while(self.wait(key), what)
        self.note(key)


def refuse_while(seconds: float, what: str) -> None:
    if seconds:
        span = f"{int(seconds) + 1} s" if seconds < 120 else f"{int(seconds / 60) + 1} minutes"
        raise GameError("too_many", f"too many {what}; try again in {span}")


def require_small(size: int) -> None:
    if size > MESSAGE_BYTES:
        raise GameError("too_large", f"a message has at most {MESSAGE_BYTES} bytes")
