"""From the search's values to lines that can be believed."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..core import FIFTY_MOVE_PLIES, ChessPosition, ChessWorker
from ..records import DRAW, Line, Score
from ..scores import as_bound, proven_score, searched_score

if TYPE_CHECKING:
    from .syzygy.tablebases import Tablebases

Lines = tuple[Line, ...]

_DEAD_DEPTH, _DEAD_CENTIPAWNS = 10, 15
"""A line that ends in a draw says little before this depth, or beside a larger score."""


class RootVerdict(NamedTuple):
    """What the tablebases say of the root's moves."""

    ranks: Mapping[str, int]
    """Empty if the root is not in the tables."""
    results: Mapping[str, int]
    """Those that are certain."""
    best: Sequence[str]
    """The moves of the highest rank."""
    probes: bool


WITHOUT_TABLES = RootVerdict({}, {}, (), probes=False)


class LineReader:
    """Reads one search's lines off its main worker."""

    def __init__(
        self,
        worker: ChessWorker,
        root: ChessPosition,
        count: int,
        results: Mapping[str, int],
        tables: "Tablebases | None",
    ) -> None:
        """`results` are those that the tablebases have proven, by the move."""
        self._worker, self._root, self._count, self._results = worker, root, count, results
        self._tables = tables
        self._dead_depth = min(_DEAD_DEPTH, FIFTY_MOVE_PLIES - root.halfmoves)

    def finished(self, depth: int, earlier: Lines = ()) -> Lines:
        """After a whole iteration. It may have pruned what an earlier one proved, so mates stay."""
        found = self._read(depth)
        mates = [line for line in earlier if line.score.mate and not line.score.bound]
        if mates and found[0].score.bound and earlier[0] in mates:
            return earlier
        by_move = {line.moves[0]: line for line in found}
        for mate in mates:
            new = by_move.get(mate.moves[0], Line(Score(0), ())).score
            if new.bound or mate.score.centipawns > max(new.centipawns, 0):
                by_move[mate.moves[0]] = mate
        # At equal length the older mate leads, so that the move does not change for nothing.
        ordered = sorted(
            by_move.values(), key=lambda line: (-line.score.centipawns, line not in mates)
        )
        return tuple(ordered[: len(found)])

    def unfinished(self, earlier: Lines = ()) -> Lines:
        """After a cut-off iteration: the earlier lines, unless it has shown something better."""
        if not earlier:
            return tuple(map(_at_least, self._read(1)))
        if self._count > 1:
            return earlier
        (best,), ((value, moves),) = earlier, self._worker.best_lines(1)
        unmated = self._worker.unmated_moves()
        if value is not None and moves[0] in unmated:
            line = self._line(value, moves, 0, 0)
            gain = line.score.centipawns - best.score.centipawns
            if best.score.mate and moves[0] == best.moves[0]:
                is_better = False  # a whole line is worth more than a bound
            elif best.score.proven is not None or line.score.mate:
                is_better = gain > 0 and (line.score.mate or 0) >= 0
            else:
                is_better = moves[0] != best.moves[0]
            if is_better:
                return (_at_least(line),)
        if best.moves[0] not in unmated and unmated and best.score.proven is None:
            # The best move has just turned out to allow a mate. The others had scored no more.
            return (Line(as_bound(best.score, "upper"), (unmated[0],)),)
        return earlier

    def _read(self, depth: int) -> Lines:
        found = enumerate(self._worker.best_lines(self._count))
        return tuple(self._line(value, moves, rank, depth) for rank, (value, moves) in found)

    def _line(self, value: int | None, moves: tuple[str, ...], rank: int, depth: int) -> Line:
        score = searched_score(self._worker.evaluate(self._root) if value is None else value)
        result = self._results.get(moves[0])
        if result is not None and score.proven != result:
            score = proven_score(result)
        elif score.mate and not self._is_whole_mate(score.mate, moves):
            score = as_bound(score, "lower" if score.mate > 0 else "upper")
        elif value == 0 and self._is_certain_draw(moves[0], rank):
            score = proven_score(DRAW)
        elif depth >= self._dead_depth and abs(score.centipawns) <= _DEAD_CENTIPAWNS:
            score = score._replace(is_dead=self._end_of(moves).is_dead())
        return Line(score, moves if result is None or score.mate else self._sound_part(moves))

    def _sound_part(self, moves: tuple[str, ...]) -> tuple[str, ...]:
        """Up to the first move that changes the tables' result: only the root is ranked."""
        assert self._tables
        positions = list(itertools.accumulate(moves, ChessPosition.after, initial=self._root))
        values = [self._tables.prober.wdl(position) for position in positions]
        for length in range(1, len(moves)):
            if (value := values[length]) is None or values[length + 1] != -value:
                return moves[:length]
        return moves

    def _end_of(self, moves: tuple[str, ...]) -> ChessPosition:
        return functools.reduce(ChessPosition.after, moves, self._root)

    def _is_whole_mate(self, mate: int, moves: tuple[str, ...]) -> bool:
        end = self._end_of(moves)
        return (
            len(moves) == 2 * abs(mate) - (mate > 0)
            and bool(end.checkers)
            and not end.legal_moves()
        )

    def _is_certain_draw(self, move: str, rank: int) -> bool:
        """The best line speaks for the position, so a draw after its move alone is not enough."""
        return (self._root.after(move) if rank else self._root).is_certain_draw()


def _at_least(line: Line) -> Line:
    return Line(as_bound(line.score, "lower"), line.moves)
