"""A game's WebSocket, from its first message to its last."""

import contextlib
from collections import Counter

from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from ..common.errors import GameError
from ..common.records import Message, refuse_unknown
from ..session.envelope import error_code, parse_message, refusal
from . import limits
from .accounts import COOKIE, Accounts, Player
from .guard import address_of
from .lobby import Lobby
from .rooms import Room
from .sockets import Socket


class Conversations:
    def __init__(self, accounts: Accounts, lobby: Lobby) -> None:
        self._accounts, self._lobby = accounts, lobby
        self._sockets: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        websocket = WebSocket(scope, receive, send)
        await websocket.accept()
        token, address = websocket.cookies.get(COOKIE), address_of(websocket)
        player = self._player_with(token)
        self._sockets[address] += 1
        try:
            if self._sockets[address] > limits.SOCKETS_PER_ADDRESS:
                raise GameError("too_many", "too many connections are open; close some tabs")
            with self._lobby.visit(websocket.path_params["game"]) as room:
                room.sockets.make_place(room.stored, player)
                await self._converse(room, Socket(websocket, token, player))
        except GameError as error:
            with contextlib.suppress(WebSocketDisconnect, RuntimeError):
                await websocket.send_json(refusal(None, error.code, error))
                await websocket.close()
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]

    async def unseat_signed_out(self, player: Player) -> None:
        """So that a device learns of it before it has to move."""
        for room, socket in self._lobby.sockets_of(player):
            if socket.has_heartbeat and self._player_with(socket.token) is None:
                async with room.lock:
                    socket.player = None
                    socket.send({"id": None, "ok": True, **room.view(None)})

    def _player_with(self, token: str | None) -> int | None:
        player = self._accounts.player_with(token)
        return player.id if player else None

    async def _converse(self, room: Room, socket: Socket) -> None:
        pace = limits.Window(limits.MESSAGES_PER_SOCKET)
        try:
            async with room.lock:
                with contextlib.suppress(GameError):  # a game can be looked at while the disk fails
                    await room.meet_deadline()
                    await room.hear_from(socket.player)
                room.sockets.add(socket)
                socket.send({"id": None, "ok": True, **room.view(socket.player)})
            room.sockets.call_roll(room.stored)
            while (text := await socket.receive()) is not None:
                await self._reply(room, socket, text, pace)
        finally:
            room.sockets.discard(socket)
            room.sockets.call_roll(room.stored)
            await socket.close()

    async def _reply(self, room: Room, socket: Socket, text: str, pace: limits.Window) -> None:
        message: Message = {}
        try:
            limits.require_small(len(text.encode(errors="replace")))
            try:
                message = parse_message(text)
            finally:
                pace.admit("messages")
            if room.excused:
                async with room.lock:
                    await room.hear_from(socket.player)
            if message.get("op") == "ping":
                refuse_unknown("ping", (), message.keys() - {"op", "id"})
                socket.has_heartbeat = True
                socket.send({"id": message.get("id"), "ok": True, "away": room.sockets.away})
                return
            async with room.lock:
                # Asked each time, so that `reset-pin`, in another process, takes the seat at once.
                socket.player = self._player_with(socket.token)
                reply = await room.handle(message, socket.player, socket)
                socket.send(reply | {"id": message.get("id"), "ok": True})
        except ValueError as error:
            socket.send(refusal(message.get("id"), error_code(error), error))
        if rematch := room.stored.progress.rematch:
            self._lobby.watch(rematch)
