"""Runs the compiled chess search: its threads, its reports, and when to stop deepening."""

from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from ..core import MAX_DEPTH, Alarm, ChessPosition, ChessWorker, Table
from ..levels import Ladder, Rung
from ..records import DRAW, LOSS, Line, Report
from ..scores import proven_score, searched_score
from ..search import Job
from ..threads import helping
from .network import CHESS_NETWORK, require_chess_network

CHESS_LADDER: Ladder = (
    Rung(400, 60, 1, 9, 1300, 65, 40, 30),
    Rung(800, 150, 2, 60, 480, 15, 45, 16, 1_500),
    Rung(1350, 350, 4, 100, 380, 0, 32, 8, 30_000),
    Rung(1800, 1_300, 12, 100, 160, 0, 10, 2, 30_000),
    Rung(2000, 3_300, 20, 100, 95, 0, 0, 0, 30_000),
    Rung(2200, 20_000, 30, 100, 30, 0, 0, 0, 50_000),
    Rung(2600, 150_000, 40, 100, 8, 0, 0, 0, 200_000),
)

_PATIENCE_BY_STABILITY = (1.6, 1.3, 1.15, 1.05, 0.95, 0.9, 0.85)
"""Shares of the target time, by how many iterations have kept the best move."""
_PATIENCE_WITHOUT_EFFORT, _PATIENCE_PER_EFFORT = 2.05, 1.3
_WORRYING_DROP = 25
_PATIENCE_WHEN_WORRIED = 1.35
_FIRST_ITERATION_NODES = 10_000
_DEPTH_FOR_ONLY_MOVE = 6
_PLIES_TO_CONFIRM_MATE = 12


class ChessSearch:
    ladder: ClassVar[Ladder] = CHESS_LADDER
    large_files: ClassVar[Mapping[str, Path]] = {"network": CHESS_NETWORK}

    def __init__(self, table: Table, threads: int) -> None:
        require_chess_network()
        self._table = table
        self._workers = [ChessWorker(table) for _ in range(threads)]

    @staticmethod
    def rules_of(position: ChessPosition) -> None:
        """Chess960 shares the table: castling rights are part of the key."""

    @staticmethod
    def is_mating(position: ChessPosition) -> bool:
        letters = position.pieces().values()
        return sum(letter.isupper() != position.white_to_move for letter in letters) == 1

    def run(self, position: ChessPosition, job: Job) -> Report:
        limits = job.limits
        moves = limits.moves or position.legal_moves()
        if not moves:
            return Report((Line(proven_score(LOSS if position.checkers else DRAW, 0), ()),))
        main, *helpers = self._workers
        nodes_before, main_nodes_before = self._nodes(), main.nodes
        nodes_each = None if limits.nodes is None else limits.nodes // len(self._workers)

        def report(depth: int, lines: tuple[Line, ...]) -> Report:
            nodes, full = self._nodes() - nodes_before, self._table.hashfull()
            return Report(lines, depth, max(main.seldepth, depth), nodes, job.timer.elapsed, full)

        def assist(helper: ChessWorker, _: Alarm) -> None:
            helper.set_root(position, moves, limits.mate is not None, job.handicap)
            helper.keep_deepening(1 + helpers.index(helper) % 3, limits.lines)

        main.set_root(position, moves, limits.mate is not None, job.handicap)
        # The first iteration gets a small allowance of its own, so that the move is a sane one.
        main.allow(Alarm(), _FIRST_ITERATION_NODES + len(moves) * limits.lines)
        main.deepen(1, limits.lines)
        latest = report(1, self._lines(position, limits.lines))
        main.allow(job.timer.alarm, None if nodes_each is None else nodes_each - latest.nodes)

        with helping(helpers, assist, nodes_each):
            stability, patience = 0, 1.0
            while not _is_finished(latest, job, len(moves)) and not job.timer.has_used(patience):
                job.listener(latest)
                if not main.deepen(latest.depth + 1, limits.lines):
                    # A move that has already overtaken the best one is still worth having.
                    if limits.lines == 1:
                        latest = latest._replace(lines=self._lines(position, 1))
                    break
                earlier, latest = (
                    latest,
                    report(latest.depth + 1, self._lines(position, limits.lines)),
                )
                stability = stability + 1 if latest.move == earlier.move else 0
                effort = main.nodes_on_best_move / max(main.nodes - main_nodes_before, 1)
                patience = _patience(stability, effort, earlier, latest)
        return report(latest.depth, latest.lines)

    def _nodes(self) -> int:
        return sum(worker.nodes for worker in self._workers)

    def _lines(self, position: ChessPosition, count: int) -> tuple[Line, ...]:
        main = self._workers[0]
        return tuple(
            Line(searched_score(main.evaluate(position) if value is None else value), moves)
            for value, moves in main.best_lines(count)
        )


def _patience(stability: int, effort: float, earlier: Report, latest: Report) -> float:
    """`effort` is the best move's share of the nodes: the more, the sooner its rivals failed."""
    worried = earlier.score.centipawns - latest.score.centipawns >= _WORRYING_DROP
    patience = _PATIENCE_BY_STABILITY[min(stability, len(_PATIENCE_BY_STABILITY) - 1)]
    patience *= _PATIENCE_WITHOUT_EFFORT - _PATIENCE_PER_EFFORT * effort
    return patience * _PATIENCE_WHEN_WORRIED if worried else patience


def _is_finished(latest: Report, job: Job, choices: int) -> bool:
    limits, mate = job.limits, latest.score.mate
    if latest.depth >= min(MAX_DEPTH, MAX_DEPTH if limits.depth is None else limits.depth):
        return True
    if limits.mate is not None:
        return latest.depth >= 2 * limits.mate or (mate is not None and 0 < mate <= limits.mate)
    if limits.clock and choices == 1:
        return latest.depth >= _DEPTH_FOR_ONLY_MOVE
    timed = limits.clock is not None or limits.seconds is not None
    settled = mate is not None and latest.depth >= 4 * abs(mate) + _PLIES_TO_CONFIRM_MATE
    return timed and settled and limits.lines == 1
