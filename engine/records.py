"""What goes into a search and what comes out. Moves are in UCI notation, times in seconds."""

from collections.abc import Callable
from typing import Final, Literal, NamedTuple, Protocol, Self

LOSS: Final = -1
DRAW: Final = 0
WIN: Final = 1
Result = Literal["win", "draw", "loss"]
RESULT_NAMES: Final[dict[int, Result]] = {WIN: "win", DRAW: "draw", LOSS: "loss"}


def result_name(result: int | None) -> Result | None:
    return None if result is None else RESULT_NAMES[result]


class Position(Protocol):
    """A position of either game. It never changes."""

    @property
    def white_to_move(self) -> bool: ...

    @property
    def key(self) -> int:
        """A 64-bit hash."""

    @property
    def halfmoves(self) -> int:
        """Plies since a capture or a pawn move."""

    def legal_moves(self) -> list[str]: ...

    def normalized(self, move: str) -> str:
        """The move as `legal_moves` writes it. Raises ValueError if it is not legal."""

    def after(self, move: str) -> Self:
        """Raises ValueError if the move is not legal."""

    def passed(self) -> Self:
        """With the other side to move. Raises ValueError where a turn cannot be passed."""

    def perft(self, depth: int) -> int:
        """The number of lines of this length."""


class TimeLeft(NamedTuple):
    """The clock of the side to move."""

    seconds: float
    increment: float = 0.0
    moves_to_go: int | None = None


class Limits(NamedTuple):
    """A search ends at the first limit that it meets. With none, it runs until stopped."""

    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    """Look only for a win in at most this many moves."""
    seconds: float | None = None
    clock: TimeLeft | None = None
    overhead: float = 0.0
    """Time that is lost on every move outside the engine."""
    moves: tuple[str, ...] = ()
    """Consider only these legal moves. Empty means all."""
    lines: int = 1


class Syzygy(NamedTuple):
    """Endgame tables for the full-strength chess search. Other searches do without."""

    folders: str
    """Parted as in PATH."""
    probe_depth: int = 1
    """Positions with the most pieces are probed only this far from the horizon, or further."""
    probe_limit: int = 7
    """The most pieces to probe."""
    fifty_move_rule: bool = True


class Score(NamedTuple):
    """An evaluation for the side to move. Comparing `centipawns` ranks any two scores."""

    centipawns: int
    mate: int | None = None
    """Moves until the win, or minus the moves until the loss. 0 is already lost."""
    proven: int | None = None
    """WIN, DRAW or LOSS, where the result is certain."""
    bound: Literal["lower", "upper"] | None = None
    """Set if an unfinished iteration has shown only that the score is at least or at most this."""
    is_dead: bool = False
    """The line leads to a draw that nobody can play on from, although that is not proven."""


class Line(NamedTuple):
    score: Score
    moves: tuple[str, ...]


class Report(NamedTuple):
    """The progress of a search, and at the end its result. The best line comes first.

    A finished game has one line, without moves.
    """

    lines: tuple[Line, ...]
    depth: int = 0
    seldepth: int = 0
    nodes: int = 0
    seconds: float = 0.0
    hashfull: int = 0
    tbhits: int = 0
    remarks: tuple[str, ...] = ()
    """All that is known to be wrong with the tablebases."""

    @property
    def move(self) -> str | None:
        return self.lines[0].moves[0] if self.lines[0].moves else None

    @property
    def score(self) -> Score:
        return self.lines[0].score


Listener = Callable[[Report], None]
MoveListener = Callable[[int, str, int], None]
"""Hears, in a long search, of the depth, the root move that is taken up, and its number."""
