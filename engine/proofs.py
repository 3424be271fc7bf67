"""Exact results, for a game whose positions can be proven. Results are for the side to move."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol, Self

from .core import Alarm
from .records import LOSS, Limits, Position
from .timing import Timer

_FIRST_NODES, _GROWTH = 10_000, 2


class Unproven(Exception):
    """The time or the nodes ran out. What was proven on the way stays in the table."""


class Verdict(NamedTuple):
    result: int
    move: str | None
    """A move that keeps the result."""


class ProvablePosition(Position, Protocol):
    def outcome(self) -> int | None:
        """The result if the game is over."""

    def children(self) -> Mapping[str, Self]:
        """The position after each legal move."""


class Prover(Protocol):
    """Every question raises `Unproven` once the allowance is spent."""

    @property
    def nodes(self) -> int: ...

    def allow(self, alarm: Alarm | None = None, nodes: int | None = None) -> None: ...

    def result(self, position: Any) -> int: ...

    def move_reaching(self, position: Any, goal: int) -> str | None: ...

    def best_line(self, position: Any, result: int) -> Iterator[str]: ...


NewProver = Callable[[int, int, bool], Prover]
"""Takes the hash size in MB, the threads, and whether it may use a book."""


class Proof:
    """All that can be proven of one position, found in slices.

    Its result comes first, then the moves' results, easiest first, and last the best line.
    """

    def __init__(
        self,
        new_prover: NewProver,
        position: ProvablePosition,
        *,
        hash_mb: int,
        threads: int,
        book: bool,
        result_only: bool,
    ) -> None:
        self.position, self.result = position, position.outcome()
        self.move: str | None = None
        self.line: list[str] = []
        self.seconds = 0.0
        self._prover = new_prover(hash_mb, threads, book)
        self._children = {} if result_only else position.children()
        self._results: dict[str, int] = {}
        self._nodes_each = _FIRST_NODES
        self._untried: list[str] = []

    @property
    def nodes(self) -> int:
        return self._prover.nodes

    @property
    def move_results(self) -> dict[str, int | None]:
        return {move: self._results.get(move) for move in sorted(self._children)}

    def advance(self, seconds: float, timer: Timer) -> bool:
        """Work for about this long, or until stopped. True once there is nothing left to find."""
        timer.apply(Limits(seconds=seconds))
        alarm = timer.alarm
        try:
            self._prover.allow(alarm)
            self._find_result()
            self._find_move_results(alarm)
            self._prover.allow(alarm)
            if self._children and not self.line and self.result is not None:
                self.line = list(self._prover.best_line(self.position, self.result))
        except Unproven:
            return False
        finally:
            self.seconds += timer.elapsed
        return True

    def _find_result(self) -> None:
        if self.result is None:
            self.result = self._prover.result(self.position)
        if self.result == LOSS:
            self._results = dict.fromkeys(self._children, LOSS)
        elif self._children and self.move is None:
            self.move = self._prover.move_reaching(self.position, self.result)
            self._results = {self.move: self.result} if self.move else {}

    def _find_move_results(self, alarm: Alarm) -> None:
        """Try the moves in turn with a growing allowance, so that a hard one holds up no other."""
        while len(self._results) < len(self._children):
            if not self._untried:
                self._untried = [move for move in self._children if move not in self._results]
                self._nodes_each = min(self._nodes_each * _GROWTH, 1 << 40)
            move = self._untried.pop()
            self._prover.allow(alarm, self._nodes_each)
            with suppress(Unproven):
                self._results[move] = -self._prover.result(self._children[move])
            if alarm.has_rung() and len(self._results) < len(self._children):
                raise Unproven


def prove_game(
    prover: Prover,
    positions: Sequence[ProvablePosition],
    seconds: float,
    nodes_a_step: int,
    timer: Timer,
) -> Iterator[dict[int, Verdict]]:
    """The proven plies after each step, for as long as time allows. Late, easy ones come first."""
    timer.apply(Limits(seconds=seconds))
    verdicts: dict[int, Verdict] = {}
    while True:
        for ply in sorted(set(range(len(positions))) - verdicts.keys(), reverse=True):
            prover.allow(timer.alarm, nodes_a_step)
            with suppress(Unproven):
                result = prover.result(positions[ply])
                has_best = result != LOSS and positions[ply].outcome() is None
                best = prover.move_reaching(positions[ply], result) if has_best else None
                verdicts[ply] = Verdict(result, best)
            yield verdicts
            if timer.is_stopped:
                return
        if len(verdicts) == len(positions) or timer.alarm.has_rung():
            return
