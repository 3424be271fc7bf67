"""All games: making them, finding them, and watching their clocks."""

import asyncio
import contextlib
import itertools
import math
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable, Iterator
from typing import Any

from ..common.errors import GameError
from ..common.records import read_fields, refuse_unknown
from . import limits
from .accounts import GONE, Player
from .database import Database
from .limits import Window
from .messages import GAME_CHOICES, Listed, Once, Seat
from .rooms import Room
from .sockets import Socket
from .stored import StoredGame, read_settings

_SECONDS_BETWEEN_ROUNDS, _ROUNDS_PER_WRITE, _ROUNDS_PER_ROLL_CALL = 0.2, 5, 2
_SECONDS_FROZEN = 2
_UNFINISHED = "status IN ('waiting', 'playing')"
_OF_PLAYER = "(white = ?1 OR black = ?1)"


class Lobby:
    """A game is in memory while somebody is in its room, or it has a deadline."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._rooms: dict[str, Room] = {}
        self._visitors: Counter[str] = Counter()
        self._new_games = Window(limits.NEW_GAMES_PER_PLAYER)
        self._creating = asyncio.Lock()
        self._chores: set[asyncio.Task[None]] = set()
        for row in database.read("SELECT id FROM games WHERE status = 'playing'"):
            self.watch(row["id"])

    @contextlib.contextmanager
    def visit(self, game: str) -> Iterator[Room]:
        """Raises GameError if there is no such game."""
        if game not in self._rooms:
            rows = self._database.read("SELECT * FROM games WHERE id = ?", game)
            if not rows:
                raise GameError("no_game", "there is no such game; the link may be cut off")
            self._rooms[game] = Room(StoredGame.of(rows[0]), self._database, self._require_space)
        room = self._rooms[game]
        self._visitors[game] += 1
        try:
            yield room
        finally:
            self._visitors[game] -= 1
            if not self._visitors[game]:
                del self._visitors[game]
                if room.deadline == math.inf:
                    del self._rooms[game]

    def watch(self, game: str) -> None:
        """Keep an eye on a game's clock, although nobody may have come to it yet."""
        playing = "SELECT 1 FROM games WHERE id = ? AND status = 'playing'"
        if game not in self._rooms and self._database.read(playing, game):
            with self.visit(game):
                pass

    @contextlib.asynccontextmanager
    async def _entered(self, game: str) -> AsyncIterator[Room]:
        with self.visit(game) as room:
            async with room.lock:
                yield room

    def _open_games(self, player: int) -> list[str]:
        query = f"SELECT id FROM games WHERE {_OF_PLAYER} AND {_UNFINISHED}"
        return [row["id"] for row in self._database.read(query, player)]

    def _require_space(self, player: int) -> None:
        if len(self._open_games(player)) >= limits.OPEN_GAMES_PER_PLAYER:
            most = limits.OPEN_GAMES_PER_PLAYER
            raise GameError("too_many", f"a player can have {most} unfinished games; end one first")

    async def create(self, host: Player, choices: dict[str, Any]) -> str:
        refuse_unknown("a game", [Seat, *GAME_CHOICES, Once], choices)
        given = read_fields([Seat, Once], choices)
        color, once = given.get("color", "random"), given.get("once")
        is_white = color == "white" or (color == "random" and secrets.randbelow(2) == 0)
        seats = (host.id, None) if is_white else (None, host.id)
        stored = StoredGame.new(read_settings(choices) | {"once": once}, *seats)
        async with self._creating:
            query = f"SELECT * FROM games WHERE {_OF_PLAYER} AND {_UNFINISHED}"
            for earlier in map(StoredGame.of, self._database.read(query, host.id) if once else ()):
                if earlier.settings == stored.settings:
                    return earlier.id
            self._require_space(host.id)
            self._new_games.admit("new games", host.id)
            await self._database.write(stored.saving())
        return stored.id

    def games_of(self, player: Player, page: int) -> list[Listed]:
        """Unfinished ones first, and then the newest. Cancelled invitations are left out."""
        rows = self._database.read(
            "SELECT games.*, (SELECT name FROM players WHERE id IN (white, black) AND id != ?1)"
            f" AS opponent FROM games WHERE {_OF_PLAYER}"
            " AND (status != 'cancelled' OR opponent IS NOT NULL)"
            f" ORDER BY NOT {_UNFINISHED}, created DESC LIMIT ?2 OFFSET ?2 * ?3",
            *(player.id, limits.GAMES_PER_PAGE, page),
        )
        return [
            {
                "id": stored.id,
                "status": stored.status,
                "you": stored.color_of(player.id),
                "opponent": row["opponent"] or (None if stored.status == "waiting" else GONE),
                "description": stored.settings["description"],
                "clock": stored.settings["clock"],
                "plies": stored.plies,
                "turn": stored.turn if stored.status == "playing" else None,
                "result": stored.progress.result,
                "created": stored.created,
            }
            for row, stored in ((row, StoredGame.of(row)) for row in rows)
        ]

    async def withdraw(self, player: Player) -> None:
        """Cancel or resign all of a player's unfinished games."""
        for game in self._open_games(player.id):
            async with self._entered(game) as room:
                await room.meet_deadline()
                if op := {"waiting": "cancel", "playing": "resign"}.get(room.stored.status):
                    await room.handle({"op": op}, player.id, None)

    async def forget(self, player: Player) -> None:
        """Take a deleted player's name from the rooms that are in memory."""
        for game in [game for game, room in self._rooms.items() if room.stored.color_of(player.id)]:
            with contextlib.suppress(GameError):
                async with self._entered(game) as room:
                    white, black = (
                        None if seat == player.id else seat for seat in room.stored[1:3]
                    )
                    room.load(room.stored._replace(white=white, black=black))
                    room.tell_all()

    def sockets_of(self, player: Player) -> list[tuple[Room, Socket]]:
        rooms = self._rooms.values()
        return [(room, one) for room in rooms for one in room.sockets if one.player == player.id]

    async def excuse_players(self) -> None:
        """After a fault of the server, each clock waits until its player is back."""
        await self._in_each(self._rooms, Room.excuse_players)

    async def keep_time(self) -> None:
        """Meet deadlines, notice who is away, and record the uptime. Never returns."""
        for count in itertools.count(1):
            before = time.time()  # which, unlike the monotonic clock, counts a machine's sleep
            await asyncio.sleep(_SECONDS_BETWEEN_ROUNDS)
            if time.time() - before > _SECONDS_FROZEN:
                self._begin(self.excuse_players())
            now, rooms = self._database.uptime(), self._rooms
            if due := [game for game, room in rooms.items() if room.deadline <= now]:
                idle = [game for game in due if not rooms[game].lock.locked()]
                self._begin(self._in_each(idle, Room.meet_deadline))
            for room in list(rooms.values())[
                count % _ROUNDS_PER_ROLL_CALL :: _ROUNDS_PER_ROLL_CALL
            ]:
                room.sockets.call_roll(room.stored)
            if not count % _ROUNDS_PER_WRITE and any(r.deadline < math.inf for r in rooms.values()):
                self._begin(self._record_uptime())

    def _begin(self, work: Coroutine[object, object, None]) -> None:
        """Time is kept while the disk is slow."""
        self._chores.add(chore := asyncio.create_task(work))
        chore.add_done_callback(self._chores.discard)

    async def _record_uptime(self) -> None:
        with contextlib.suppress(GameError):
            await self._database.write()

    async def _in_each(self, games: Iterable[str], deed: Callable[[Room], Awaitable[None]]) -> None:
        async def attempt(game: str) -> None:
            with contextlib.suppress(GameError):  # while the disk fails, the uptime stands still
                async with self._entered(game) as room:
                    await deed(room)

        await asyncio.gather(*map(attempt, games))
