"""Solves a position: its result, the result of every move, and the best line."""

import dataclasses
import math
from typing import Any, cast

import chess

from ...engine.proofs import Proof, ProvablePosition
from ...engine.records import DRAW, Result, result_name
from ...engine.threads import MAX_THREADS
from ...engine.timing import Timer
from ...variants import VARIANTS, make_variant, names_that_can, variant_of
from ...variants.base import Runner
from ..common.records import as_json, color_name
from ..common.stopping import Searches

DEFAULT_VARIANT = "pawnwars"
DEFAULT_SECONDS = 10.0
DEFAULT_HASH_MB = 256


@dataclasses.dataclass(frozen=True)
class Solution:
    """What is proven so far. Results are "win", "draw" or "loss" for the side to move.

    None stands for "not proven", never for a guess.
    """

    fen: str
    result: Result | None
    move: str | None
    """A move that keeps a won or drawn result."""
    moves: dict[str, Result | None]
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
        return {"result": self.result, "proven": self.proven, **as_json(self)}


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
        if isinstance(board, str):
            board = make_variant(DEFAULT_VARIANT).board(board)
        variant = variant_of(board) if isinstance(board, chess.Board) else None
        if variant is None or (prover := type(variant).prover) is None:
            titles = dict.fromkeys(VARIANTS[name].title.lower() for name in names_that_can("prove"))
            raise ValueError(f"only {' and '.join(titles)} can be solved")
        if not 1 <= threads <= MAX_THREADS:
            raise ValueError(f"threads must be from 1 to {MAX_THREADS}, not {threads}")
        self._variant, self._board = variant, board.copy(stack=False)
        position = cast(ProvablePosition, variant.position(board.fen()))
        self._proof = Proof(
            prover, position, hash_mb=hash_mb, threads=threads, book=book, result_only=result_only
        )
        self._searches = Searches()

    def advance(self, seconds: float, timer: Timer | None = None) -> bool:
        """Work for about this long. True once there is nothing left to find."""
        with self._searches.running(timer) as timer:
            return self._proof.advance(seconds, timer)

    def stop(self) -> None:
        """From any thread: the `advance` under way returns now. A later one goes on from there."""
        self._searches.stop()

    @property
    def solution(self) -> Solution:
        proof, board = self._proof, self._board
        game_over = proof.position.outcome() is not None
        has_distance = (game_over or proof.line) and proof.result != DRAW
        return Solution(
            fen=board.fen(),
            result=result_name(proof.result),
            move=proof.line[0] if proof.line and proof.move else proof.move,
            moves={move: result_name(result) for move, result in proof.move_results.items()},
            line=proof.line,
            distance=len(proof.line) if has_distance else None,
            race={color_name(side): self._variant.runners(board, side) for side in chess.COLORS},
            game_over=game_over,
            nodes=proof.nodes,
            seconds=round(proof.seconds, 3),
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
