"""One browser's connection to a game."""

import asyncio
import contextlib
import json

from starlette.websockets import WebSocket, WebSocketDisconnect

from ..common.records import Message
from . import limits

_TRY_AGAIN_LATER = 1013


class Socket:
    """Sending only queues, so a slow reader holds up nobody. One too far behind is dropped."""

    def __init__(self, websocket: WebSocket, player: int | None) -> None:
        self.player = player
        self._websocket = websocket
        self._unread: asyncio.Queue[Message] = asyncio.Queue(limits.UNREAD_MESSAGES)
        self._sender = asyncio.create_task(self._deliver())

    def send(self, message: Message) -> None:
        try:
            self._unread.put_nowait(message)
        except asyncio.QueueFull:
            self._sender.cancel()

    async def _deliver(self) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await self._websocket.send_text(json.dumps(await self._unread.get()))

    async def receive(self) -> str | None:
        """The next message, or None once the connection is gone or dropped."""
        arrival = asyncio.ensure_future(self._websocket.receive())
        await asyncio.wait([arrival, self._sender], return_when=asyncio.FIRST_COMPLETED)
        if not arrival.done():
            arrival.cancel()
            return None
        event = arrival.result()
        if event["type"] == "websocket.disconnect":
            return None
        return str(event.get("text") or (event.get("bytes") or b"").decode(errors="replace"))

    async def close(self) -> None:
        self._sender.cancel()
        with contextlib.suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            await asyncio.wait_for(self._websocket.close(_TRY_AGAIN_LATER), 1)
