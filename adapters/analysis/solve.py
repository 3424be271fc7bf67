"""Solves a pawn-wars position: its result, the result of every move, and the best line."""

import dataclasses
import math
import time
from contextlib import suppress
from typing import Any

import chess

from ...engine.core import Alarm
from ...engine.memory import new_table
from ...engine.pawnwars.book import shipped_book
from ...engine.pawnwars.solver import Solver
from ...engine.proofs import Unproven
from ...engine.records import DRAW, LOSS, RESULT_NAMES
from ...engine.threads import MAX_THREADS
from ...variants.pawnwars.board import PawnWarsBoard
from ...variants.pawnwars.race import Runner, passed_pawns
from ...variants.pawnwars.text import read_position

DEFAULT_SECONDS = 10.0
DEFAULT_HASH_MB = 256
_FIRST_NODES, _GROWTH = 10_000, 2


@dataclasses.dataclass(frozen=True)
class Solution:
    """What is proven so far. Results are "win", "draw" or "loss" for the side to move.

    None stands for "not proven", never for a guess.
    """

    fen: str
    result: str | None
    move: str | None
    """A move that keeps a won or drawn result."""
    moves: dict[str, str | None]
    """The result that each legal move gets for its maker."""
    line: list[str]
    """Perfect play to the end: the winner hurries, the loser holds out. Empty until proven."""
    distance: int | None
    """The plies until a won or lost game ends."""
    race: dict[str, list[Runner]]
    """The passed pawns of "white" and "black", fastest first."""
    game_over: bool
    nodes: int
    seconds: float

    @property
    def proven(self) -> bool:
        return self.result is not None

    def as_json(self) -> dict[str, Any]:
        race = {side: [runner._asdict() for runner in self.race[side]] for side in self.race}
        return {"result": self.result, "proven": self.proven, **vars(self), "race": race}


class Solving:
    """A solve in slices, for a caller that has to stay responsive without threads.

    Call `advance` until it returns True, and read `solution` at any time. The position's result
    comes first, then the moves' results, easiest first, and last the best line.
    """

    def __init__(
        self,
        board: chess.Board | str,
        *,
        threads: int = 1,
        hash_mb: int = DEFAULT_HASH_MB,
        book: bool = True,
        result_only: bool = False,
    ) -> None:
        """Takes a board, or a typed position under the default rules. Raises ValueError."""
        if not isinstance(board, PawnWarsBoard | str):
            raise ValueError("only pawn wars can be solved")
        if not 1 <= threads <= MAX_THREADS:
            raise ValueError(f"threads must be from 1 to {MAX_THREADS}, not {threads}")
        self._board = PawnWarsBoard(board) if isinstance(board, str) else board.copy(stack=False)
        self._position = read_position(self._board.fen(), self._board.rules)[0]
        self._solver = Solver(new_table(hash_mb), threads, shipped_book() if book else None)
        self._children = {} if result_only else self._position.children()
        self._result = self._position.outcome()
        self._move: str | None = None
        self._results: dict[str, int] = {}
        self._line: list[str] = []
        self._nodes_each = _FIRST_NODES
        self._untried: list[str] = []
        self._seconds = 0.0

    def advance(self, seconds: float) -> bool:
        """Work for about this long. True once there is nothing left to find."""
        started, alarm = time.perf_counter(), Alarm()
        alarm.ring_in(seconds)
        try:
            self._solver.allow(alarm)
            self._find_result()
            self._find_move_results(alarm)
            self._solver.allow(alarm)
            if self._children and not self._line and self._result is not None:
                self._line = list(self._solver.best_line(self._position, self._result))
        except Unproven:
            return False
        finally:
            self._seconds += time.perf_counter() - started
        return True

    def _find_result(self) -> None:
        if self._result is None:
            self._result = self._solver.result(self._position)
        if self._result == LOSS:
            self._results = dict.fromkeys(self._children, LOSS)
        elif self._children and self._move is None:
            self._move = self._solver.move_reaching(self._position, self._result)
            self._results = {self._move: self._result} if self._move else {}

    def _find_move_results(self, alarm: Alarm) -> None:
        """Try the moves in turn with a growing allowance, so that a hard one holds up no other."""
        while len(self._results) < len(self._children):
            if not self._untried:
                self._untried = [move for move in self._children if move not in self._results]
                self._nodes_each = min(self._nodes_each * _GROWTH, 1 << 40)
            move = self._untried.pop()
            self._solver.allow(alarm, self._nodes_each)
            with suppress(Unproven):
                self._results[move] = -self._solver.result(self._children[move])
            if alarm.has_rung() and len(self._results) < len(self._children):
                raise Unproven

    @property
    def solution(self) -> Solution:
        def name(result: int | None) -> str | None:
            return None if result is None else RESULT_NAMES[result]

        game_over = self._position.outcome() is not None
        has_distance = (game_over or self._line) and self._result != DRAW
        return Solution(
            fen=self._board.fen(),
            result=name(self._result),
            move=self._line[0] if self._line and self._move else self._move,
            moves={move: name(self._results.get(move)) for move in sorted(self._children)},
            line=self._line,
            distance=len(self._line) if has_distance else None,
            race={
                chess.COLOR_NAMES[side]: passed_pawns(self._board, side) for side in chess.COLORS
            },
            game_over=game_over,
            nodes=self._solver.nodes,
            seconds=round(self._seconds, 3),
        )


def solve(
    board: chess.Board | str,
    *,
    time: float = DEFAULT_SECONDS,
    threads: int = 1,
    hash_mb: int = DEFAULT_HASH_MB,
    book: bool = True,
    result_only: bool = False,
) -> Solution:
    """Prove as much as `time` seconds allow. Raises ValueError for bad input."""
    if math.isnan(time) or time <= 0:
        raise ValueError(f"the time must be a positive number of seconds, not {time}")
    solving = Solving(board, threads=threads, hash_mb=hash_mb, book=book, result_only=result_only)
    solving.advance(time)
    return solving.solution
