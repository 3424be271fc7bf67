"""The one way to search: a position and limits go in, reports come out."""

import random
from collections.abc import Hashable, Mapping
from typing import Any, ClassVar, NamedTuple, Protocol

from .core import Table
from .levels import LEVELS, Player, Strength, hurried
from .memory import new_table, require_room_for
from .records import Limits, Listener, MoveListener, Position, Report, Score, Syzygy
from .timing import Timer

DEFAULT_HASH_MB = 16


class Job(NamedTuple):
    """Everything about one search but its position."""

    limits: Limits
    timer: Timer
    listener: Listener
    player: Player | None = None
    """None is full strength."""
    syzygy: Syzygy | None = None
    on_move: MoveListener | None = None
    resumes: bool = False
    """Go on with the last job, which had the same position, moves and lines."""
    light: bool = False
    """Use only what the page has too, so that the result is the same everywhere."""


class Search(Protocol):
    """What a game's search offers. It has the table to itself."""

    large_files: ClassVar[Mapping[str, str]]
    """Data that only searching needs, by name, so that a page can fetch it late."""

    def __init__(self, table: Table, threads: int) -> None: ...

    @staticmethod
    def rules_of(position: Any) -> Hashable:
        """Positions with different rules may not share a table."""

    def evaluate(self, position: Any) -> Score | None:
        """Without searching. None where that would mean nothing, as in check."""

    def run(self, position: Any, job: Job) -> Report:
        """Give a legal move whenever there is one, however tight the limits."""


class Engine:
    """Keeps a hash table between searches. It runs one search at a time."""

    def __init__(
        self, hash_mb: int = DEFAULT_HASH_MB, threads: int = 1, light: bool = False
    ) -> None:
        """For `light`, see `Job`."""
        self._table = new_table(hash_mb)
        self._threads, self._light = threads, light
        self._search: Search | None = None
        self._owner: Hashable = None
        self._game_seed = random.getrandbits(63)

    def resize(self, hash_mb: int) -> None:
        """Raises ValueError, and keeps the old size, if there is no room."""
        old_size = self._table.megabytes
        if hash_mb == old_size:
            return
        require_room_for(hash_mb)
        # The old table goes first, so that the two never take memory together.
        self._search = self._owner = None
        self._table = new_table(1)
        try:
            self._table = new_table(hash_mb)
        except ValueError:
            self._table = new_table(old_size)
            raise

    def set_threads(self, threads: int) -> None:
        if threads != self._threads:
            self._threads, self._search = threads, None

    def new_game(self) -> None:
        self.forget()
        self._game_seed = random.getrandbits(63)

    def forget(self) -> None:
        """Search from now on exactly as a new engine would."""
        if self._owner is not None:
            self._table.clear()
        self._search = self._owner = None

    def search(
        self,
        kind: type[Search],
        position: Position,
        limits: Limits,
        *,
        listener: Listener = lambda report: None,
        timer: Timer | None = None,
        strength: Strength = LEVELS["Full"],
        seed: int = 0,
        syzygy: Syzygy | None = None,
        on_move: MoveListener | None = None,
        resumes: bool = False,
    ) -> Report:
        """Search on the calling thread. Another thread can end it through the timer.

        A seed makes weakened play repeatable; with 0, each game has a fresh one.
        """
        timer, limits = timer or Timer(), hurried(limits, strength)
        timer.apply(limits)
        if strength.elo is not None:
            player = Player(strength.elo, seed or self._game_seed)
            # A fresh table: it must neither learn from a hint nor mislead one.
            return kind(new_table(1), 1).run(
                position, Job(limits, timer, listener, player, light=True)
            )
        job = Job(limits, timer, listener, None, syzygy, on_move, resumes, self._light)
        return self._search_for(kind, position, syzygy).run(position, job)

    def evaluate(self, kind: type[Search], position: Position) -> Score | None:
        """As `Search.evaluate`. What the engine has learnt neither counts nor changes."""
        return kind(new_table(1), 1).evaluate(position)

    def _search_for(self, kind: type[Search], position: Position, syzygy: Syzygy | None) -> Search:
        """Scores that were found under other rules, or with other tablebases, are forgotten."""
        owner = (kind, kind.rules_of(position), syzygy)
        if owner != self._owner:
            self.forget()
        self._owner = owner
        self._search = self._search or kind(self._table, self._threads)
        return self._search
