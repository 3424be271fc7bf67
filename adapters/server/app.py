"""The routes. docs/server.md describes them."""

import asyncio
import contextlib
import sqlite3
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from ..common.checks import read_whole
from ..common.errors import GameError
from ..common.records import Message, fields_of
from ..session.envelope import error_code, parse_message, refusal
from ..web.static import HEADERS, page_files
from . import limits
from .accounts import Accounts, Player
from .database import Database
from .guard import address_of, error_response
from .lobby import Lobby
from .messages import ROUTES, Credentials, NewSecret, Secret
from .rooms import Room
from .sockets import Socket

COOKIE = "pawnstorm"
_PRIVATE = {"Cache-Control": "no-store"}
_FRIENDS_MARK = '<meta name="friends" content="{}">'


def _answer(content: Message) -> JSONResponse:
    return JSONResponse({"ok": True, **content}, headers=_PRIVATE)


def _require_small(size: int) -> None:
    if size > limits.MESSAGE_BYTES:
        raise GameError("too_large", f"a message has at most {limits.MESSAGE_BYTES} bytes")


async def _body(request: Request) -> Message:
    body = b""
    async for chunk in request.stream():
        body += chunk
        _require_small(len(body))
    return parse_message(body.decode("utf-8-sig", "replace"))


async def _fields(request: Request, record: type) -> Message:
    """Each of the record's, with None for a missing one. `Accounts` has the checks for them."""
    body = await _body(request)
    return {name: body.get(name) for name in fields_of(record)}


class _Server:
    def __init__(self, database: Database, page: Path, is_https: bool) -> None:
        self.accounts, self.lobby = Accounts(database), Lobby(database)
        self._files, self._is_https = page_files(page), is_https
        index = (page / "index.html").read_text(encoding="utf-8")
        self._index = index.replace(_FRIENDS_MARK.format("no"), _FRIENDS_MARK.format("yes"))
        self._sockets: Counter[str] = Counter()

    async def page(self, request: Request) -> Response:
        if (found := self._files.get(f"/{request.path_params['name']}")) is None:
            raise HTTPException(404)
        if found[0].name == "index.html":
            return HTMLResponse(self._index, headers=HEADERS)
        return FileResponse(found[0], media_type=found[1], headers=HEADERS)

    # Players

    def _player(self, request: Request) -> Player:
        if player := self.accounts.player_with(request.cookies.get(COOKIE)):
            return player
        raise GameError("not_signed_in", "sign in first")

    async def _signed_in(self, request: Request, player: Player) -> Response:
        response = _answer({"name": player.name})
        response.set_cookie(
            COOKIE,
            await self.accounts.sign_in(player),
            max_age=limits.SIGN_IN_DAYS * 86_400,
            secure=self._is_https or request.url.scheme == "https",
            httponly=True,
            samesite="strict",
        )
        return response

    @staticmethod
    def _signed_out() -> Response:
        response = _answer({"name": None})
        response.delete_cookie(COOKIE, httponly=True, samesite="strict")
        return response

    async def me(self, request: Request) -> Response:
        player = self.accounts.player_with(request.cookies.get(COOKIE))
        return _answer({"name": player and player.name})

    async def sign_up(self, request: Request) -> Response:
        fields = await _fields(request, Credentials)
        player = await self.accounts.sign_up(**fields, address=address_of(request))
        return await self._signed_in(request, player)

    async def sign_in(self, request: Request) -> Response:
        fields = await _fields(request, Credentials)
        player = await self.accounts.verify(**fields, address=address_of(request))
        return await self._signed_in(request, player)

    async def sign_out(self, request: Request) -> Response:
        self._player(request)
        await self.accounts.sign_out(request.cookies[COOKIE])
        return self._signed_out()

    async def change_secret(self, request: Request) -> Response:
        player, fields = self._player(request), await _fields(request, NewSecret)
        await self.accounts.verify(player.name, fields["secret"], address_of(request))
        await self.accounts.change_secret(player, fields["new_secret"])
        return await self._signed_in(request, player)

    async def delete_account(self, request: Request) -> Response:
        player, fields = self._player(request), await _fields(request, Secret)
        await self.accounts.verify(player.name, fields["secret"], address_of(request))
        await self.lobby.withdraw(player)
        await self.accounts.delete(player)
        await self.lobby.forget(player)
        return self._signed_out()

    # Games

    async def invite(self, request: Request) -> Response:
        player = self._player(request)
        return _answer({"game": await self.lobby.create(player, await _body(request))})

    async def games(self, request: Request) -> Response:
        player, given = self._player(request), request.query_params.get("page", "0")
        page = read_whole("page", int(given) if given.isdecimal() else given, 0, 10**6)
        games = self.lobby.games_of(player, page)
        return _answer({"games": games, "more": len(games) == limits.GAMES_PER_PAGE})

    async def socket(self, websocket: WebSocket) -> None:
        await websocket.accept()
        token, address = websocket.cookies.get(COOKIE), address_of(websocket)
        player = self.accounts.player_with(token)
        self._sockets[address] += 1
        try:
            with self.lobby.visit(websocket.path_params["game"]) as room:
                self._require_place(room, player and player.id, address)
                await self._converse(room, Socket(websocket, player and player.id), token)
        except GameError as error:
            with contextlib.suppress(WebSocketDisconnect):
                await websocket.send_json(refusal(None, error.code, error))
                await websocket.close()
        finally:
            self._sockets -= Counter([address])

    def _require_place(self, room: Room, player: int | None, address: str) -> None:
        """Watchers cannot crowd a player out of their own game."""
        if room.stored.color_of(player):
            is_full = (
                sum(other.player == player for other in room.sockets) >= limits.SOCKETS_PER_SEAT
            )
        else:
            is_full = len(room.sockets) >= limits.SOCKETS_PER_GAME
        if is_full or self._sockets[address] > limits.SOCKETS_PER_ADDRESS:
            raise GameError("too_many", "too many connections are open; close some tabs")

    async def _converse(self, room: Room, socket: Socket, token: str | None) -> None:
        pace = limits.Window(limits.MESSAGES_PER_SOCKET)
        try:
            async with room.lock:
                room.sockets.add(socket)
                socket.send({"id": None, "ok": True, **room.view(socket.player)})
            while (text := await socket.receive()) is not None:
                await self._reply(room, socket, token, text, pace)
        finally:
            room.sockets.discard(socket)
            await socket.close()

    async def _reply(
        self, room: Room, socket: Socket, token: str | None, text: str, pace: limits.Window
    ) -> None:
        message: Message = {}
        try:
            _require_small(len(text.encode(errors="replace")))
            try:
                message = parse_message(text)
            finally:
                pace.admit("messages")
            async with room.lock:
                # Asked each time, so that signing out or a new PIN takes the seat away at once.
                player = self.accounts.player_with(token)
                socket.player = player and player.id
                reply = await room.handle(message, socket.player, socket)
                socket.send(reply | {"id": message.get("id"), "ok": True})
        except ValueError as error:
            socket.send(refusal(message.get("id"), error_code(error), error))
        if rematch := room.stored.progress.rematch:
            self.lobby.watch(rematch)


def make_app(database: Database, page: Path, is_https: bool) -> Starlette:
    server = _Server(database, page, is_https)

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        timekeeper = asyncio.create_task(server.lobby.keep_time())
        yield
        timekeeper.cancel()

    async def refuse(_: Request, error: Exception) -> Response:
        return error_response(error)

    routes = [
        *(
            Route(f"/api/{route.name}", getattr(server, handler), methods=[route.method])
            for handler, route in ROUTES.items()
        ),
        WebSocketRoute("/api/games/{game}", server.socket),
        Route("/{name:path}", server.page),
    ]
    handlers = dict.fromkeys((ValueError, ClientDisconnect, sqlite3.IntegrityError), refuse)
    return Starlette(routes=routes, lifespan=lifespan, exception_handlers=handlers)
