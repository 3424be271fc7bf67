"""One browser's connection to a game, and all of a game's together."""

import asyncio
import contextlib
import json
import time

from starlette.websockets import WebSocket, WebSocketDisconnect

from ..common.errors import GameError
from ..common.records import Color, Message
from . import limits
from .stored import StoredGame

_TRY_AGAIN_LATER = 1013
_as_text = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode


class Socket:
    """Sending only queues, so a slow reader holds up nobody. One too far behind is dropped."""

    def __init__(self, websocket: WebSocket, token: str | None, player: int | None) -> None:
        self.token, self.player = token, player
        self.has_heartbeat = False
        self.heard_at = time.monotonic()
        self._websocket = websocket
        self._unread: asyncio.Queue[Message] = asyncio.Queue(limits.UNREAD_MESSAGES)
        self._sender = asyncio.create_task(self._deliver())
        self._listening: asyncio.Timeout | None = None
        self._is_dropped = False

    def is_silent(self, now: float) -> bool:
        return self.has_heartbeat and now - self.heard_at > limits.SECONDS_OF_SILENCE

    def send(self, message: Message) -> None:
        try:
            self._unread.put_nowait(message)
        except asyncio.QueueFull:
            self.drop()

    def drop(self) -> None:
        if self._listening and not self._is_dropped:
            self._listening.reschedule(0)
        self._is_dropped = True

    async def _deliver(self) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await self._websocket.send_text(_as_text(await self._unread.get()))
        self.drop()

    async def receive(self) -> str | None:
        """The next message, or None once the connection is gone or dropped."""
        if self._is_dropped:
            return None
        try:
            async with asyncio.timeout(None) as self._listening:
                event = await self._websocket.receive()
        except TimeoutError:
            return None
        finally:
            self._listening = None
        if event["type"] == "websocket.disconnect":
            return None
        self.heard_at = time.monotonic()
        return str(event.get("text") or (event.get("bytes") or b"").decode(errors="replace"))

    async def close(self) -> None:
        self._sender.cancel()
        with contextlib.suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            await asyncio.wait_for(self._websocket.close(_TRY_AGAIN_LATER), 1)


class Audience(set[Socket]):
    def __init__(self) -> None:
        super().__init__()
        self.away: list[Color] = []

    def make_place(self, stored: StoredGame, player: int | None) -> None:
        """Neither watchers nor their own dead connections can crowd players out of their game."""
        is_seated = stored.color_of(player)
        rivals = [socket for socket in self if socket.player == player or not is_seated]
        if len(rivals) >= (limits.SOCKETS_PER_SEAT if is_seated else limits.SOCKETS_PER_GAME):
            own = [socket for socket in rivals if socket.is_silent(time.monotonic()) and is_seated]
            if not own:
                raise GameError("too_many", "too many connections are open; close some tabs")
            stalest = min(own, key=lambda socket: socket.heard_at)
            stalest.drop()
            self.discard(stalest)

    def call_roll(self, stored: StoredGame) -> None:
        """Only those with a heartbeat hear of a change, as other clients expect no such news."""
        now = time.monotonic()
        here = [socket.player for socket in self if not socket.is_silent(now)]
        seats: tuple[tuple[Color, int | None], ...] = (
            ("white", stored.white),
            ("black", stored.black),
        )
        away = [color for color, seat in seats if seat is not None and seat not in here]
        if away != self.away:
            self.away = away
            for socket in self:
                if socket.has_heartbeat:
                    socket.send({"id": None, "ok": True, "away": away})
