from collections.abc import Collection, Mapping
from typing import Literal, Self

from ..pawnwars.levels import Handicap
from ..pawnwars.rules import PawnRules
from ..records import MoveListener

BUILD: Literal["avx2", "portable"]
HAS_AVX512: bool
"""Whether the network runs on AVX-512 with VNNI."""
IS_CHECKED: bool
"""Whether this build asserts the search's invariants."""
SQUARE_NAMES: tuple[str, ...]
MATE_SCORE: int
TB_WIN_SCORE: int
MAX_DEPTH: int
FIFTY_MOVE_PLIES: int
RECALLED_PLIES: int
"""How many of its last moves a chess position keeps, for the move predictor."""

class Table:
    """A hash table's memory, shared by the threads of one search. It starts empty."""

    def __init__(self, megabytes: int) -> None: ...
    @property
    def megabytes(self) -> int: ...
    def clear(self) -> None: ...
    def hashfull(self) -> int: ...

class Alarm:
    """The moment at which workers give up: never, at first. Any thread may move it."""

    def ring_in(self, seconds: float) -> None: ...
    def has_rung(self) -> bool: ...

class Worker:
    """One thread's share of a search. Only `nodes` may be read from another thread."""

    def __init__(self, table: Table) -> None: ...
    def allow(self, alarm: Alarm, nodes: int | None = None) -> None:
        """Work until the alarm rings, and for at most this many more nodes."""
    @property
    def nodes(self) -> int:
        """Every node that this worker has ever visited."""

class _Position:
    """The methods of `records.Position`."""

    @property
    def white_to_move(self) -> bool: ...
    @property
    def key(self) -> int: ...
    @property
    def halfmoves(self) -> int: ...
    @property
    def en_passant(self) -> int | None:
        """The square on which an en passant capture is legal."""
    def legal_moves(self) -> list[str]: ...
    def normalized(self, move: str) -> str: ...
    def after(self, move: str) -> Self: ...
    def passed(self) -> Self: ...
    def perft(self, depth: int) -> int: ...

class ChessPosition(_Position):
    """A position with as much of its game as repetition and the move predictor depend on."""

    chess960: bool
    fullmove: int
    def __init__(
        self,
        pieces: Mapping[int, str],
        white_to_move: bool,
        castling: int,
        en_passant: int | None,
        halfmoves: int,
        fullmove: int,
        chess960: bool,
    ) -> None:
        """Raises ValueError if it cannot be played. Impossible rights are dropped."""
    @property
    def castling(self) -> int:
        """The set of rooks that may still castle."""
    @property
    def checkers(self) -> int: ...
    def pieces(self) -> dict[int, str]:
        """The FEN letter on each occupied square."""
    def squares(self) -> str:
        """A FEN letter or a dot for each square from a1 to h8."""
    def is_certain_draw(self) -> bool:
        """By the textbook, unless the next move mates."""
    def is_dead(self) -> bool:
        """Drawn by rule, repeated, or an ending in which neither side has real chances."""

class ChessNetwork:
    """It never changes, so any number of workers may share it."""

    def __init__(self, weights: bytes, format: int) -> None:
        """Raises ValueError if they do not fit the format."""

class ChessWorker(Worker):
    def __init__(self, table: Table, network: ChessNetwork) -> None: ...
    def set_root(
        self,
        root: ChessPosition,
        moves: Collection[str] | None,
        exhaustive: bool = False,
        ranks: Mapping[str, int] | None = None,
    ) -> None:
        """Begin to search these moves, or all. An exhaustive search misses no mate in its depth.

        A move of a higher rank comes before any of a lower one, whatever their scores.
        """
    def use_tables(
        self,
        prober: SyzygyProber | None,
        depth: int = 1,
        limit: int = 0,
        fifty_move_rule: bool = True,
    ) -> None:
        """The settings are those of `records.Syzygy`."""
    def announce_moves(self, listener: MoveListener | None, after_seconds: float) -> None:
        """Call it after `set_root`."""
    @property
    def tb_hits(self) -> int:
        """Ever. Any thread may read it."""
    def unmated_moves(self) -> list[str]:
        """The root moves that have not been seen to allow a mate, likeliest first."""
    def deepen(self, depth: int, lines: int) -> bool:
        """Run one iteration. False if the allowance ran out first."""
    def keep_deepening(self, step: int, lines: int) -> None:
        """Iterate until the allowance runs out, starting `step` plies at a time."""
    @property
    def seldepth(self) -> int: ...
    @property
    def nodes_on_best_move(self) -> int: ...
    def best_lines(self, count: int) -> list[tuple[int | None, tuple[str, ...]]]:
        """Each line's value, or None if it has not been searched, and its moves."""
    def evaluate(self, position: ChessPosition, knows_endings: bool = False) -> int:
        """In the search's points, for the side to move."""

MOST_POINTS: int
"""The largest score that the network may give."""

NETWORK_HAZARDS: int
"""In format 3, each has a bucket of rows, after those of the king."""

def network_input(side: int, king: int, color: int, kind: int, square: int) -> int:
    """Within the king bucket, the row that a side adds for a piece. White is 0, and a pawn 1."""

def network_output_bucket(pieces: int) -> int: ...

PREDICTOR_SHAPE: dict[str, int]
LOGIT_ONE: int
"""A move whose logit is higher by this much is e times as likely."""

def load_predictor(weights: bytes) -> None:
    """Bytes with a sign, in the order of `Predictor`. Raises ValueError for the wrong size."""

class Observer:
    """Finds the facts about a position's moves."""

    def __init__(self, network: ChessNetwork) -> None: ...
    def inputs(self, position: ChessPosition, rating: int, recalled: int = ...) -> list[bytes]:
        """The board's rows, then each legal move's: 16-bit numbers that end in 0.

        Only so many of the last moves count as known.
        """
    def logits(self, position: ChessPosition, rating: int) -> dict[str, int]: ...

MOST_GUESS: int
"""In centipawns. Beyond it, a pawn-wars guess has seen the end of the game."""
GUESS_PER_LOG_ODDS: int
"""The centipawns of a pawn-wars guess that multiply the odds of winning by e."""

class PawnPosition(_Position):
    rules: PawnRules
    def __init__(
        self,
        white: int,
        black: int,
        white_to_move: bool,
        rules: PawnRules,
        en_passant: int | None = None,
    ) -> None: ...
    @property
    def white(self) -> int: ...
    @property
    def black(self) -> int: ...
    def mover_view(self, mirrored: bool = False) -> tuple[int, int, int]:
        """Our pawns, their pawns and the en passant target, with the mover playing upwards."""
    def outcome(self) -> int | None:
        """The result for the side to move if the game is over."""
    def children(self) -> dict[str, PawnPosition]:
        """The position after each legal move."""

class PawnWorker(Worker):
    has_company: bool
    """Whether other workers are on the same proof, so that they should divide it."""
    def prove(self, position: PawnPosition, goal: int) -> float:
        """The proof's size if the goal is reached, minus its size if not, 0 if work ran out."""
    def find_move(self, position: PawnPosition, goal: int) -> tuple[float, str | None] | None:
        """The proof, and a move if the goal is reached. None if work ran out."""
    def ends_within(self, position: PawnPosition, plies: int) -> bool | None:
        """Only for a won position with odd `plies`, or a lost one with even `plies`."""
    def guess(
        self,
        position: PawnPosition,
        depth: int,
        moves: Collection[str],
        exact: int,
        handicap: Handicap | None = None,
    ) -> list[tuple[str, int]] | None: ...

def load_pawn_net(weights: bytes) -> None:
    """Little-endian 16-bit integers, in the order of `PawnNet`."""

MAX_TABLEBASE_PIECES: int

class SyzygyProber:
    """Syzygy table files, for any number of threads. A probe gives None if they do not tell."""

    def __init__(self, files: Collection[tuple[str, bool, bytes, int]], opened_now: int) -> None:
        """Each file's ending, whether it holds DTZ, its absolute path and its size.

        The first `opened_now` are opened and checked at once, and the others when first needed.
        Of several files for one table, the first that is not damaged is used.
        """
    @property
    def largest(self) -> int:
        """The most pieces in any WDL table, or 0."""
    def damage(self) -> dict[int, str]:
        """What has been found wrong so far, by the file's place in `files`."""
    def wdl(self, position: ChessPosition) -> int | None:
        """From -2 to 2 for the side to move, as if the fifty-move count were 0."""
    def dtz(self, position: ChessPosition) -> int | None:
        """Plies to a capture, a pawn move or mate, signed like `wdl`. It may be one too few."""
    def rank(
        self, root: ChessPosition, moves: Collection[str], fifty_move_rule: bool, by_dtz: bool
    ) -> dict[str, tuple[int, int]] | None:
        """Each move's result and rank, as `Tablebases.rank_moves` describes them."""
