"""A game on the server: who may do what, and telling everybody once it is on disk."""

import asyncio
import datetime
import sqlite3
from collections.abc import Callable

from ...engine.timing import Timer
from ..common.errors import GameError
from ..common.records import Color, Message, refuse_unknown
from ..formats import saved
from ..game.base import plies_to_take_back
from ..game.state import State
from ..session import Session
from ..session.envelope import known_op
from . import deadlines, limits
from .accounts import GONE
from .database import Database
from .messages import LOOKING_OPS, REMATCH_OPS, SOCKET_OPS, TAKE_BACK_OPS, Table
from .sockets import Audience, Socket
from .stored import OTHER, StoredGame

_ADVICE_OPS = ("hint", "threats", "solve", "review", "analyse", "judge")


class Room:
    """Hold `lock` around every call. Nobody hears of a change before it is saved."""

    def __init__(
        self, stored: StoredGame, database: Database, require_space: Callable[[int], None]
    ) -> None:
        """`require_space` raises GameError for a player who may not begin another game."""
        self.lock = asyncio.Lock()
        self.sockets = Audience()
        self.excused: set[Color] = set()
        """Not heard from since a fault of the server. Their clocks wait until the grace ends."""
        self._grace_ends = 0.0
        self._database, self._require_space = database, require_space
        self._session, self._timer = Session(), Timer()
        self.load(stored)

    def load(self, stored: StoredGame) -> None:
        self._time = deadlines.GameTime(self._database.uptime, stored)
        self.stored, self._game = stored, stored.game(self._time)
        self._session.game = self._game
        query = "SELECT id, name FROM players WHERE id IN (?, ?)"
        names = {
            row["id"]: row["name"] for row in self._database.read(query, stored.white, stored.black)
        }
        absent = None if stored.status in ("waiting", "cancelled") else GONE
        self._names = {
            "white": names.get(stored.white, absent),
            "black": names.get(stored.black, absent),
        }
        self._set_deadline()

    def _set_deadline(self) -> None:
        self.deadline = deadlines.next_deadline(self.stored, self._database.uptime())

    def view(self, player: int | None, state: State | None = None) -> Message:
        stored, progress, state = self.stored, self.stored.progress, state or self._game.state()
        you, is_on = stored.color_of(player), stored.status == "playing"
        if you is None or not is_on:
            state = state | {"legal": []}
        if state["clock"] and (not is_on or deadlines.is_held(stored, self._database.uptime())):
            state = state | {"clock": state["clock"] | {"running": None}}
        table: Table = {
            "id": stored.id,
            "status": stored.status,
            "white": self._names["white"],
            "black": self._names["black"],
            "you": you,
            "description": stored.settings["description"],
            "clock": stored.settings["clock"],
            "take_backs": stored.settings["take_backs"],
            "revision": progress.revision,
            "take_back_request": progress.take_back_request,
            "rematch_offer": progress.rematch_offer,
            "rematch": progress.rematch,
            "begun": stored.has_begun,
            "declined": declined[1]
            if (declined := progress.declined) and declined[0] == you
            else None,
        }
        return {"state": state, "table": table}

    def tell_all(self, state: State | None = None, but: Socket | None = None) -> None:
        for socket in self.sockets - {but}:
            state = state or self._game.state()
            socket.send({"id": None, "ok": True, **self.view(socket.player, state)})

    async def meet_deadline(self) -> None:
        if self._database.uptime() < self.deadline:
            return
        stored = self.stored
        if stored.progress.rematch_offer:
            await self._save_table(deadlines.without_rematch(stored), None)
        elif not stored.has_begun:
            await self._save_table(deadlines.cancelled(stored), None)
        elif self._game.ending:
            await self._save_game(self._game.state(), None)
        else:  # the grace is over
            self._set_deadline()
            self.tell_all()

    async def excuse_players(self) -> None:
        await self.meet_deadline()
        if deadlines.is_timed(self.stored):
            self.excused = set(OTHER)
            self._grace_ends = self._database.uptime() + limits.SECONDS_OF_GRACE
            if self.stored.has_begun:
                times = self._game.record().times
                await self._save_table(
                    self.stored.advanced(times=times, timed_at=self._grace_ends), None
                )

    async def hear_from(self, player: int | None) -> None:
        stored, now = self.stored, self._database.uptime()
        if (color := stored.color_of(player)) in self.excused:
            if color == stored.turn and stored.has_begun and deadlines.is_held(stored, now):
                await self._save_table(stored.advanced(timed_at=now), None)
            self.excused -= {color}

    async def handle(self, message: Message, player: int | None, sender: Socket | None) -> Message:
        """The fields of the reply. Raises ValueError for a refusal."""
        await self.meet_deadline()
        op, color, status = message.get("op"), self.stored.color_of(player), self.stored.status
        if op in _ADVICE_OPS:
            raise GameError("not_allowed", "there is no advice in a game between people")
        op = known_op(op, SOCKET_OPS)
        if op in LOOKING_OPS:
            return self._look(message) | self.view(player)
        if player is None:
            raise GameError("not_signed_in", "sign in first")
        if op == "join":
            await self._join(player, sender)
        elif color is None:
            raise GameError("not_allowed", "only the two players can do that")
        elif status == "cancelled":
            raise GameError("not_allowed", "this game was called off")
        elif op in ("cancel", "call_off"):
            await self._cancel(op, sender)
        elif op in REMATCH_OPS:
            await self._rematch(op, color, sender)
        elif status == "waiting":
            raise GameError("not_allowed", "the game has not begun")
        elif op in TAKE_BACK_OPS:
            await self._take_back(op, color, sender)
        else:
            reply = self._ask_referee(self._checked(message, color))
            await self._save_game(reply["state"], sender)
            return reply | self.view(player, reply["state"])
        return self.view(player)

    def _ask_referee(self, message: Message) -> Message:
        op = message["op"]  # the session would take a field `game` for the name of another
        refuse_unknown(op, SOCKET_OPS[op].takes, message.keys() & {"game"})
        reply = self._session.handle(message, self._timer)
        if not reply["ok"]:
            raise GameError(reply["error"]["code"], reply["error"]["message"])
        return reply

    def _look(self, message: Message) -> Message:
        if message["op"] == "link" and self.stored.status != "finished":
            raise GameError("not_allowed", "a game has a link code once it is over")
        reply = self._ask_referee(message)
        if message["op"] == "pgn":
            date = datetime.date.fromtimestamp(self.stored.created).strftime("%Y.%m.%d")
            tags = {color.title(): name or "?" for color, name in self._names.items()} | {
                "Date": date
            }
            reply["pgn"] = saved.write_pgn(self._game.record(), self._game.ending, tags)
        return reply

    def _checked(self, message: Message, color: str) -> Message:
        """The message for the referee, in which a player can speak only for their own side."""
        if message["op"] != "move":
            if message.get("color") not in (None, color):
                raise GameError("not_allowed", f"you play {color}")
            return message | {"color": color}
        if self.stored.status == "playing":
            if color != self.stored.turn:
                raise GameError("not_your_turn", "it is your opponent's turn")
            if message.get("revision") != self.stored.progress.revision:
                raise GameError(
                    "stale", "the move was meant for another position; send its revision"
                )
        return {name: value for name, value in message.items() if name != "revision"}

    async def _save(self, changed: StoredGame, *also: StoredGame) -> None:
        """If it cannot be saved, the game goes back to what is on disk."""
        if changed.progress.timed_at != self.stored.progress.timed_at:
            self._time.follow(changed)
        try:
            await self._database.write(
                changed.saving_after(self.stored), *map(StoredGame.saving, also)
            )
        except (GameError, sqlite3.IntegrityError) as error:
            self.load(self.stored)
            raise GameError(getattr(error, "code", "not_allowed"), str(error)) from None
        self.stored = changed
        self._set_deadline()

    async def _save_game(self, state: State, sender: Socket | None) -> None:
        now = self._database.uptime()
        changed = self.stored.following(self._game, state, now)
        if changed.has_begun and changed.turn in self.excused:
            changed = changed.advanced(timed_at=max(now, self._grace_ends))
        await self._save(changed)
        self.tell_all(state, sender)

    async def _save_table(
        self, changed: StoredGame, sender: Socket | None, *also: StoredGame
    ) -> None:
        is_seating = changed.status != self.stored.status
        await self._save(changed, *also)
        if is_seating:
            self.load(changed)
        self.tell_all(but=sender)

    async def _join(self, player: int, sender: Socket | None) -> None:
        if self.stored.color_of(player):
            raise GameError("not_allowed", "you already have a seat in this game")
        if self.stored.status == "cancelled":
            raise GameError("not_allowed", "this game was called off")
        if self.stored.status != "waiting":
            raise GameError("not_allowed", "the seat is taken, but you can watch")
        self._require_space(player)
        seated = self.stored._replace(
            white=self.stored.white or player, black=self.stored.black or player
        )
        await self._save_table(seated.started(self._database.uptime()), sender)

    async def _cancel(self, op: str, sender: Socket | None) -> None:
        status = self.stored.status
        if status != "waiting" and op == "cancel":
            raise GameError("not_allowed", "your friend has already accepted the game")
        if status == "finished" or self.stored.has_begun:
            raise GameError("not_allowed", "the game has begun, so it cannot be called off")
        await self._save_table(deadlines.cancelled(self.stored), sender)

    async def _take_back(self, op: str, color: Color, sender: Socket | None) -> None:
        """Asks for, grants or refuses the undoing of the asker's last move."""
        stored, asker = self.stored, color if op == "take_back" else OTHER[color]
        if not stored.settings["take_backs"] or stored.status != "playing":
            raise GameError("not_allowed", "there are no take-backs in this game now")
        plies = plies_to_take_back(self._game.record().board, asker == "white")
        if op == "take_back" and not plies:
            raise GameError("not_allowed", "you have no move to take back")
        if op != "take_back" and stored.progress.take_back_request != asker:
            raise GameError("not_allowed", "your opponent has not asked for a take-back")
        if op == "accept_take_back":
            for _ in range(plies):
                self._game.take_back()
            await self._save_game(self._game.state(), sender)
        else:
            request, declined = (color, None) if op == "take_back" else (None, (asker, "take_back"))
            await self._save_table(
                stored.advanced(take_back_request=request, declined=declined), sender
            )

    async def _rematch(self, op: str, color: Color, sender: Socket | None) -> None:
        """Once both have asked, a new game begins with the colours swapped."""
        stored, now = self.stored, self._database.uptime()
        offer = stored.progress.rematch_offer
        if stored.status != "finished" or stored.white is None or stored.black is None:
            raise GameError("not_allowed", "a rematch needs a finished game and both its players")
        if op != "rematch":
            is_own = op == "withdraw_rematch"
            if offer != (color if is_own else OTHER[color]):
                raise GameError("not_allowed", "there is no such offer of a rematch")
            ended = (
                stored.advanced(rematch_offer=None) if is_own else deadlines.without_rematch(stored)
            )
            await self._save_table(ended, sender)
        elif offer == OTHER[color]:
            for player in (stored.white, stored.black):
                self._require_space(player)
            new = StoredGame.new(
                stored.settings | {"once": None}, stored.black, stored.white
            ).started(now)
            await self._save_table(stored.advanced(rematch_offer=None, rematch=new.id), sender, new)
        elif not stored.progress.rematch:
            offered = stored.advanced(rematch_offer=color, offered_at=now, declined=None)
            await self._save_table(offered, sender)
