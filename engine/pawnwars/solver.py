"""Questions about a pawn-wars position, answered with proof or not at all."""

from collections.abc import Callable, Collection, Iterator
from typing import Protocol, TypeVar

from ..core import Alarm, PawnPosition, PawnWorker, Table
from ..memory import new_table
from ..proofs import Unproven, Verdict
from ..records import DRAW, LOSS, WIN
from ..threads import helping
from .book import shipped_book
from .levels import Handicap
from .network import require_pawn_network

_SOLO_NODES = 5_000
"""A question that this settles is not worth starting threads for."""
_SLICE_NODES = 100_000
"""Between slices Ctrl-C is heard, and threads pick up what the others have proven."""

T = TypeVar("T")


class Verdicts(Protocol):
    def probe(self, position: PawnPosition) -> Verdict | None: ...


class Solver:
    """All positions given to one solver must have the same rules.

    Results are for the side to move. Every method raises `Unproven` once the allowance is spent.
    """

    def __init__(self, table: Table, threads: int = 1, book: Verdicts | None = None) -> None:
        require_pawn_network()
        self.book = book
        self.on_slice: Callable[[], None] = lambda: None
        self._main, *self._helpers = (PawnWorker(table) for _ in range(threads))
        for worker in (self._main, *self._helpers):
            worker.has_company = threads > 1
        self._alarm = Alarm()
        self._node_limit: int | None = None

    @property
    def nodes(self) -> int:
        return self._main.nodes + sum(helper.nodes for helper in self._helpers)

    def allow(self, alarm: Alarm | None = None, nodes: int | None = None) -> None:
        """Work until the alarm rings, and for at most this many more nodes."""
        self._alarm = alarm or Alarm()
        self._node_limit = None if nodes is None else self.nodes + nodes

    def reaches(self, position: PawnPosition, goal: int) -> bool:
        """Whether the result is at least `goal`."""
        if goal == LOSS:
            return True
        if known := self.probe(position):
            return known.result >= goal
        return self.proof(position, goal) > 0

    def proof(self, position: PawnPosition, goal: int) -> float:
        """The size of the proof that WIN or DRAW is reached, or minus the size of the disproof."""
        return self._settle(lambda worker: worker.prove(position, goal) or None)

    def result(self, position: PawnPosition) -> int:
        # Draws are rare, so asking first about the likelier extreme mostly takes one proof.
        if self._looks_lost(position) and not self.reaches(position, DRAW):
            return LOSS
        if self.reaches(position, WIN):
            return WIN
        return DRAW if self.reaches(position, DRAW) else LOSS

    def _looks_lost(self, position: PawnPosition) -> bool:
        if position.rules.no_move == "loss" or position.outcome() is not None:
            return False
        return self.guesses(position, position.legal_moves(), 1)[0][1] < 0

    def keeps(self, child: PawnPosition, result: int) -> bool:
        """Whether the move that led to `child` gets its maker at least this result."""
        return result == LOSS or not self.reaches(child, 1 - result)

    def move_reaching(self, position: PawnPosition, goal: int) -> str | None:
        """A move that gets WIN or DRAW in an unfinished game, if there is one."""
        known = self.probe(position)
        if known and (known.move or known.result < goal):
            return known.move if known.result >= goal else None
        return self._settle(lambda worker: worker.find_move(position, goal))[1]

    def distance(self, position: PawnPosition, result: int) -> int:
        """The plies until a won or lost game ends: the winner hurries, the loser holds out."""
        if position.outcome() is not None:
            return 0
        plies = 1 if result == WIN else 2
        while not self._ends_within(position, plies):
            plies += 2
        return plies

    def best_line(self, position: PawnPosition, result: int) -> Iterator[str]:
        """Perfect play to the end. Of equal moves it always takes the first by name."""
        plies = None if result == DRAW else self.distance(position, result)
        while position.outcome() is None:
            move, position = next(
                (move, child)
                for move, child in sorted(position.children().items())
                if self._is_best(child, result, plies)
            )
            yield move
            result, plies = -result, None if plies is None else plies - 1

    def proven_line(self, position: PawnPosition, result: int) -> Iterator[str]:
        """Play to the end that keeps the result. Nobody hurries, so it is cheap."""
        while position.outcome() is None:
            known = self.probe(position)
            move = known.move if known else None
            if move is None and result != LOSS:
                move = self.move_reaching(position, result)
            move = move or self.guesses(position, position.legal_moves(), 1)[0][0]
            yield move
            position, result = position.after(move), -result

    def _is_best(self, child: PawnPosition, result: int, plies: int | None) -> bool:
        if plies is None:
            return self.keeps(child, DRAW)
        if result == WIN:
            return self.keeps(child, WIN) and self._ends_within(child, plies - 1)
        return not self._ends_within(child, plies - 3)

    def _ends_within(self, position: PawnPosition, plies: int) -> bool:
        return self._settle(lambda worker: worker.ends_within(position, plies))

    def guesses(
        self,
        position: PawnPosition,
        moves: Collection[str],
        depth: int,
        exact: int = 1,
        handicap: Handicap | None = None,
    ) -> list[tuple[str, int]]:
        """Unproven scores, best first; after the first `exact` they are upper bounds.

        Depth 1 needs no allowance.
        """
        self._main.allow(self._alarm, self._nodes_left())
        if (scores := self._main.guess(position, depth, moves, exact, handicap)) is None:
            raise Unproven
        return scores

    def probe(self, position: PawnPosition) -> Verdict | None:
        return None if self.book is None else self.book.probe(position)

    def _nodes_left(self) -> int:
        return _SLICE_NODES << 32 if self._node_limit is None else self._node_limit - self.nodes

    def _settle(self, question: Callable[[PawnWorker], T | None]) -> T:
        """Ask until there is an answer. Each slice starts again from the top, through the table."""

        def ask(nodes: int) -> T | None:
            self._main.allow(self._alarm, min(nodes, self._nodes_left()))
            return question(self._main)

        def assist(helper: PawnWorker, alarm: Alarm) -> None:
            while not alarm.has_rung() and self._nodes_left() > margin:
                helper.allow(alarm, _SLICE_NODES)
                if question(helper) is not None:
                    return

        margin = _SLICE_NODES * (len(self._helpers) + 1)
        if (answer := ask(_SOLO_NODES)) is not None:
            return answer
        # The last nodes are spent alone, so that slices under way cannot pass the limit.
        for helpers, reserve in ((self._helpers, margin), ([], 0)):
            if self._nodes_left() <= reserve or self._alarm.has_rung():
                continue
            with helping(helpers, assist, None):
                while self._nodes_left() > reserve and not self._alarm.has_rung():
                    if (answer := ask(_SLICE_NODES)) is not None:
                        return answer
                    self.on_slice()
        raise Unproven


def new_solver(hash_mb: int, threads: int = 1, book: bool = False) -> Solver:
    """One with a table of its own. Raises ValueError if there is no room for that."""
    return Solver(new_table(hash_mb), threads, shipped_book() if book else None)
