"""What the referee may ask of an engine, in either protocol."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

import chess
import chess.engine

from ....variants.wording import quoted
from .. import processes
from ..conditions import Conditions
from ..players import Player
from .options import Declared, EngineOptions
from .pipe import Fault, Pipe

MAX_DECLARATIONS = 5000


class Reply(NamedTuple):
    move: chess.Move
    """The null move resigns."""
    seconds: float = 0.0
    score: chess.engine.Score | None = None
    """For the side that moved."""
    depth: int | None = None
    nodes: int | None = None
    pondered: bool = False
    """Whether some of the nodes were searched in the opponent's time."""


class Engine(ABC):
    """Every method but `close` raises `Fault` if the engine misbehaves."""

    def __init__(self, player: Player, conditions: Conditions) -> None:
        """Raises ValueError if the command cannot be run. `set_up` has to follow."""
        self.player, self.conditions = player, conditions
        self.options = EngineOptions(self._send_option)
        self.name = ""
        """What it calls itself."""
        self.fingerprint: dict[str, str] = {}
        self.is_reusable = True
        self.has_moved = False
        command = processes.command_line(player.command, player.folder)
        self.pipe = Pipe(command, player.folder, self._hear, conditions.log)

    @property
    def is_sound(self) -> bool:
        return self.pipe.fault is None and self.is_reusable

    @abstractmethod
    def set_up(self) -> None:
        """Raises ValueError if the player cannot be set up as it was asked for."""

    def new_game(self, board: chess.Board, seed: int, settings: Mapping[str, str] = {}) -> None:
        """Until the next call, the board given to `play` may only gain moves.

        The settings are options for this game and later ones.
        """
        given = {name.lower() for name, _ in self.player.options}
        if given & {"level", "uci_limitstrength", "skill level"} and "seed" not in given:
            self.options.offer_seed(seed)
        for name, text in settings.items():
            self.options.require(name, text)
        self._announce_game(board)

    @abstractmethod
    def play(self, board: chess.Board, limit: chess.engine.Limit, seconds: float) -> Reply:
        """Waits so many seconds for the move."""

    @abstractmethod
    def ponder(self, board: chess.Board, limit: chess.engine.Limit) -> None:
        """Its own move is on the board, and the game goes on. Raises nothing."""

    @abstractmethod
    def end_game(self, result: str) -> None:
        """Stop any thinking."""

    def close(self) -> None:
        self.pipe.close()

    @abstractmethod
    def _hear(self, line: bytes) -> Any:
        """On the pipe's thread. Returns an awaited answer, or None."""

    @abstractmethod
    def _send_option(self, option: Declared, text: str) -> None: ...

    @abstractmethod
    def _announce_game(self, board: chess.Board) -> None: ...

    def _sets_itself(self, option: str) -> bool:
        return any(name.lower() == option.lower() for name, _ in self.player.options)

    def _illegal(self, word: str) -> Fault:
        return self.pipe.fail("illegal_move", f"played the illegal move {quoted(word)}")

    def _foreign_variant(self) -> ValueError:
        return ValueError(f"it does not play this variant: {self.conditions.variant.describe()}")
