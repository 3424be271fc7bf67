"""A player during one game, or for one position: its engine and its clock."""

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import chess
import chess.engine

from ..common.clock import TimeBank, TimeControl
from .conditions import Conditions
from .engines.base import Engine, Reply
from .engines.options import Declared
from .engines.pool import EnginePool, borrowed_pool
from .engines.starting import FailedStart, folder_advice
from .players import Player
from .simple_players import SIMPLE_PLAYERS

_GRACE_SECONDS = 2.0
"""How long after its flag has fallen an engine may still answer without being restarted."""
_MOVETIME_GRACE_SECONDS = 5.0


class Entrant(NamedTuple):
    fingerprint: dict[str, str]
    options: list[Declared]


def check_players(entry: tuple[Sequence[Player], Conditions]) -> dict[str, Entrant]:
    """A worker's job: start each engine. Raises ValueError, naming one that cannot play."""
    (players, conditions), entrants = entry, {}
    with borrowed_pool() as pool:
        for player in (player for player in players if not player.simple):
            try:
                engine = pool.engine(player, conditions, afresh=True)
            except (ValueError, FailedStart) as error:
                cause = error.explanation() if isinstance(error, FailedStart) else error
                raise ValueError(f"{player.name} cannot play: {cause}") from None
            entrants[player.name] = Entrant(engine.fingerprint, list(engine.options))
    return entrants


class Seat:
    def __init__(self, player: Player, conditions: Conditions, rng: random.Random) -> None:
        self.player, self._conditions, self._rng = player, conditions, rng
        self.engine: Engine | None = None
        pace = player.pace
        control = None if pace.seconds is None else TimeControl(pace.seconds, pace.increment)
        self.bank = TimeBank(control, pace.moves) if control else None

    def sit_down(
        self, pool: EnginePool, board: chess.Board, settings: Mapping[str, str] = {}
    ) -> None:
        """Raises Fault, or ValueError for what is no fault of the engine's."""
        if self.player.simple:
            return
        try:
            self.engine = pool.engine(self.player, self._conditions)
            self.engine.new_game(board, self._rng.randrange(1, 1 << 31), settings)
        except FailedStart as failure:
            self.engine = failure.engine
            raise
        except ValueError as error:
            raise ValueError(f"{self.player.name} cannot play: {error}") from None

    def ask(self, board: chess.Board, limit: chess.engine.Limit) -> Reply:
        """Raises Fault."""
        if self.engine is None:
            return Reply(SIMPLE_PLAYERS[str(self.player.simple)](board, self._rng))
        if self.bank:
            seconds = self.bank.left + _GRACE_SECONDS
        elif limit.time is not None:
            seconds = limit.time + _MOVETIME_GRACE_SECONDS
        else:
            seconds = self._conditions.timeout
        return self.engine.play(board, limit, seconds + self.player.margin / 1000)

    def charge(self, seconds: float) -> float | None:
        """Take a move's time from the clock. If the flag falls: by how many seconds."""
        if self.bank:
            if (overrun := seconds - self.bank.left) >= self.player.margin / 1000:
                return overrun
            self.bank.charge(seconds)
            self.bank.credit_move()
        return None

    def last_lines(self, cause: str) -> str:
        """The first line names the player and the cause."""
        if self.engine is None:
            return ""
        fault = self.engine.pipe.fault
        is_stillborn = fault and fault.kind == "crash" and not self.engine.has_moved
        advice = folder_advice(self.player) if is_stillborn else ""
        heading = f"{self.player.name} forfeits: {cause}.{f' {advice}.' if advice else ''}"
        return f"{heading}\n{self.engine.pipe.transcript.last_lines()}"
