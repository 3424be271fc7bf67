"""A game between two players as the database holds it."""

import json
import secrets
import sqlite3
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from ...variants import VARIANTS
from ...variants.endings import Ending
from ..common.clock import Clock, read_time_control
from ..common.records import Color, read_fields, without_nulls
from ..formats.record import Record
from ..game import Game
from ..game.state import State
from .database import Statement
from .messages import GAME_CHOICES, Offer, Status

OTHER: dict[Color, Color] = {"white": "black", "black": "white"}


class Progress(NamedTuple):
    """All that changes as a game goes on. Offers and requests name the colour that made them."""

    revision: int = 0
    """Counts the changes of position, so that a move sent twice is known."""
    moves: str = ""
    declared: tuple[bool | None, str] | None = None
    result: str = "*"
    times: tuple[float, float] | None = None
    timed_at: float = 0.0
    """The server's uptime from which the mover's time runs down. It may be still to come."""
    draw_offer: Color | None = None
    take_back_request: Color | None = None
    rematch_offer: Color | None = None
    rematch: str | None = None
    offered_at: float = 0.0
    """The uptime of `rematch_offer`."""
    declined: tuple[Color, Offer] | None = None
    """Who made the offer that was last turned down, until the next move or offer."""


class StoredGame(NamedTuple):
    id: str
    white: int | None
    black: int | None
    status: Status
    created: float
    settings: dict[str, Any]
    progress: Progress

    @classmethod
    def new(cls, settings: dict[str, Any], white: int | None, black: int | None) -> "StoredGame":
        return cls(
            secrets.token_urlsafe(16), white, black, "waiting", time.time(), settings, Progress()
        )

    @classmethod
    def of(cls, row: sqlite3.Row) -> "StoredGame":
        columns = {name: row[name] for name in cls._fields[:5]}
        progress = Progress(**json.loads(row["progress"]))
        return cls(**columns, settings=json.loads(row["settings"]), progress=progress)

    def saving(self) -> Statement:
        row = (*self[:5], json.dumps(self.settings), json.dumps(self.progress._asdict()))
        return (
            "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (id) DO UPDATE"
            " SET white = ?2, black = ?3, status = ?4, progress = ?7",
            row,
        )

    def saving_after(self, earlier: "StoredGame") -> Statement:
        """The usual change touches no index."""
        if self[:4] != earlier[:4]:
            return self.saving()
        progress = json.dumps(self.progress._asdict())
        return "UPDATE games SET progress = ? WHERE id = ?", (progress, self.id)

    def color_of(self, player: int | None) -> Color | None:
        seats: dict[int | None, Color] = {self.white: "white", self.black: "black"}
        return None if player is None else seats.get(player)

    @property
    def plies(self) -> int:
        return self.progress.moves.count(" ") + bool(self.progress.moves)

    @property
    def has_begun(self) -> bool:
        return self.plies >= 2

    @property
    def turn(self) -> Color:
        return "white" if (" w " in self.settings["fen"]) != self.plies % 2 else "black"

    def advanced(self, **changes: Any) -> "StoredGame":
        return self._replace(progress=self.progress._replace(**changes))

    def started(self, now: float) -> "StoredGame":
        control = read_time_control(self.settings["clock"])
        times = (control.seconds, control.seconds) if control else None
        return self._replace(status="playing").advanced(times=times, timed_at=now)

    def game(self, now: Callable[[], float]) -> Game:
        """The referee. Until both seats are taken it has no clock. `now` is 0 at `timed_at`."""
        settings, progress = self.settings, self.progress
        kind = VARIANTS[settings["variant"]]
        names = (option.name for option in kind.rule_options())
        variant = kind(**dict(zip(names, settings["rules"], strict=False)))
        board = variant.board(settings["fen"])
        for move in progress.moves.split():
            board.push_uci(move)
        record = Record(variant, board, Ending(*progress.declared) if progress.declared else None)
        if progress.times and (control := read_time_control(settings["clock"])):
            clock, running = Clock(control, now), board.turn if self.status == "playing" else None
            clock.restore(progress.times, running)
            record = record._replace(control=control, times=clock.times)
        # A clock rules out take-backs by itself, so the game's link need not say that they are off.
        take_backs = settings["take_backs"] or bool(settings["clock"])
        game = Game.from_record(record, {"now": now, "take_backs": take_backs})
        if progress.draw_offer and not game.ending:
            game.offer_draw(progress.draw_offer)
        return game

    def following(self, game: Game, state: State, now: float) -> "StoredGame":
        """The same game after the referee has come to this state."""
        record, moves, before = game.record(), " ".join(state["moves"]), self.progress
        has_moved, is_over = moves != before.moves, state["result"] != "*"
        declined: tuple[Color, Offer] | None = None
        if before.draw_offer and not state["draw_offer"]:
            declined = before.draw_offer, "draw"
        elif len(moves) > len(before.moves) and before.take_back_request == OTHER[self.turn]:
            declined = OTHER[self.turn], "take_back"
        return self._replace(status="finished" if is_over else "playing").advanced(
            revision=before.revision + has_moved,
            moves=moves,
            declared=record.declared,
            result=state["result"],
            times=record.times,
            timed_at=now,
            draw_offer=state["draw_offer"],
            take_back_request=None if has_moved or is_over else before.take_back_request,
            declined=None if is_over or len(moves) < len(before.moves) else declined,
        )


def read_settings(choices: dict[str, Any]) -> dict[str, Any]:
    """What a host has chosen, in the form that is stored. Raises ValueError."""
    game = Game(human="both", **read_fields(GAME_CHOICES, without_nulls(choices)))
    if game.board.is_game_over() or game.variant.ending(game.board):
        raise ValueError("that position is already over")
    state = game.state()
    return {
        "variant": state["variant"],
        "rules": list((state["rules"] or {}).values()),
        "description": game.variant.describe(),
        "fen": state["fen"],
        "clock": state["clock"]["control"] if state["clock"] else None,
        "take_backs": game.take_backs and not state["clock"],
    }
