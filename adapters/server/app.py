"""The routes. docs/server.md describes them."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route, Router, WebSocketRoute

from ..common.checks import read_whole
from ..common.errors import GameError
from ..common.records import Message, fields_of
from ..session.envelope import parse_message
from ..web.static import page_files
from . import limits
from .accounts import COOKIE, Accounts, Player
from .conversation import Conversations
from .database import Database
from .garbage import collect_seldom
from .guard import address_of, error_response
from .lobby import Lobby
from .messages import ROUTES, Credentials, NewSecret, Secret

_PRIVATE = {"Cache-Control": "no-store"}


def _answer(content: Message) -> JSONResponse:
    return JSONResponse({"ok": True, **content}, headers=_PRIVATE)


async def _body(request: Request) -> Message:
    body = b""
    async for chunk in request.stream():
        body += chunk
        limits.require_small(len(body))
    return parse_message(body.decode("utf-8-sig", "replace"))


async def _fields(request: Request, record: type) -> Message:
    """Each of the record's, with None for a missing one. `Accounts` has the checks for them."""
    body = await _body(request)
    return {name: body.get(name) for name in fields_of(record)}


class _Server:
    def __init__(self, database: Database, page: Path, is_https: bool) -> None:
        self.accounts, self.lobby = Accounts(database), Lobby(database)
        self.conversations = Conversations(self.accounts, self.lobby)
        self._files, self._is_https = page_files(page, has_friends=True), is_https

    async def page(self, request: Request) -> Response:
        if (file := self._files.get(f"/{request.path_params['name']}")) is None:
            raise HTTPException(404)
        status, headers, body = file.answer(request.headers.get)
        if isinstance(body, Path):
            return FileResponse(body, status, headers)
        return Response(body, status, headers)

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
        player = self._player(request)
        await self.accounts.sign_out(request.cookies[COOKIE])
        await self.conversations.unseat_signed_out(player)
        return self._signed_out()

    async def change_secret(self, request: Request) -> Response:
        player, fields = self._player(request), await _fields(request, NewSecret)
        await self.accounts.verify(player.name, fields["secret"], address_of(request))
        await self.accounts.change_secret(player, fields["new_secret"])
        await self.conversations.unseat_signed_out(player)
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


def make_app(database: Database, page: Path, is_https: bool) -> Router:
    server = _Server(database, page, is_https)

    @contextlib.asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        await server.lobby.excuse_players()
        chores = list(map(asyncio.create_task, (server.lobby.keep_time(), collect_seldom())))
        yield
        for chore in chores:
            chore.cancel()

    async def refuse(_: Request, error: Exception) -> Response:
        return error_response(error)

    routes = [
        *(
            Route(f"/api/{route.name}", getattr(server, handler), methods=[route.method])
            for handler, route in ROUTES.items()
        ),
        Route("/{name:path}", server.page),
    ]
    handlers = dict.fromkeys((ValueError, ClientDisconnect, sqlite3.IntegrityError), refuse)
    # Each message would else pass through all of Starlette's layers.
    sockets = WebSocketRoute("/api/games/{game}", server.conversations)
    return Router(
        [sockets], default=Starlette(routes=routes, exception_handlers=handlers), lifespan=lifespan
    )
