"""Runs the compiled chess search: its threads, its reports, and when to stop deepening."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, ClassVar

from ..core import MAX_DEPTH, Alarm, ChessPosition, ChessWorker, Table
from ..human import PREDICTOR
from ..records import DRAW, LOSS, Line, Report, Score
from ..scores import proven_score, searched_score
from ..search import Job
from ..tablebases import open_tablebases
from ..threads import helping
from .lines import WITHOUT_TABLES, LineReader, Lines, RootVerdict
from .network import SMALL_NETWORK, small_network, strong_network
from .patience import Patience

if TYPE_CHECKING:
    from .syzygy.tablebases import Tablebases

_FIRST_ITERATION_NODES = 10_000
_SECONDS_BEFORE_ANNOUNCING = 1.0
_DEPTH_FOR_ONLY_MOVE = 6
_PLIES_TO_CONFIRM_MATE = 12


class ChessSearch:
    large_files: ClassVar[Mapping[str, str]] = {"network": SMALL_NETWORK, "predictor": PREDICTOR}

    def __init__(self, table: Table, threads: int) -> None:
        self._table, self._threads = table, threads
        self._workers: list[ChessWorker] = []
        """The first job chooses their network."""
        self._nodes_at_root = 0
        self._finished: tuple[int, Lines] | None = None
        """The depth and the lines of the last whole iteration."""

    @staticmethod
    def rules_of(position: ChessPosition) -> None:
        """Chess960 shares the table: castling rights are part of the key."""

    def evaluate(self, position: ChessPosition) -> Score | None:
        if position.checkers:
            return None
        worker = ChessWorker(self._table, strong_network())
        return searched_score(worker.evaluate(position, knows_endings=True))

    def run(self, position: ChessPosition, job: Job) -> Report:
        limits = job.limits
        moves = limits.moves or position.legal_moves()
        if not moves:
            return Report((Line(proven_score(LOSS if position.checkers else DRAW, 0), ()),))
        if not self._workers:
            network = small_network() if job.light else strong_network()
            self._workers = [ChessWorker(self._table, network) for _ in range(self._threads)]
        if job.player:
            from ..human.levels import play_like_a_person

            return play_like_a_person(self.run, position, job, job.player)
        main, *helpers = self._workers
        nodes_before, hits_before = self._counts()
        nodes_each = None if limits.nodes is None else limits.nodes // len(self._workers)
        tables, verdict = self._consult_tables(position, moves, job)
        reader = LineReader(main, position, limits.lines, verdict.results, tables)
        choices = len(verdict.best or moves)

        def report(depth: int, lines: Lines) -> Report:
            nodes, hits = self._counts()
            return Report(
                lines,
                depth,
                max(main.seldepth, depth),
                nodes - nodes_before,
                job.timer.elapsed,
                self._table.hashfull(),
                hits - hits_before + len(verdict.ranks),
                tuple(tables.problems) if tables else (),
            )

        def set_root(worker: ChessWorker) -> None:
            worker.set_root(position, moves, limits.mate is not None, verdict.ranks)

        def assist(helper: ChessWorker, _: Alarm) -> None:
            set_root(helper)
            helper.keep_deepening(1 + helpers.index(helper) % 3, limits.lines)

        main.announce_moves(None, 0)
        if not (job.resumes and self._finished):
            set_root(main)
            self._nodes_at_root = main.nodes
            # The first iteration gets a small allowance of its own, so that the move is a sane one.
            main.allow(Alarm(), _FIRST_ITERATION_NODES + len(moves) * limits.lines)
            lines = reader.finished(1) if main.deepen(1, limits.lines) else reader.unfinished()
            self._finished = 1, lines
        latest = report(*self._finished)
        main.announce_moves(job.on_move, _SECONDS_BEFORE_ANNOUNCING)
        main.allow(job.timer.alarm, None if nodes_each is None else nodes_each - latest.nodes)

        with helping(helpers, assist, nodes_each):
            patience = Patience()
            while not (_is_finished(latest, job, choices) or job.timer.has_used(patience.share)):
                job.listener(latest)
                earlier, depth = latest, latest.depth + 1
                if not main.deepen(depth, limits.lines):
                    if (lines := reader.unfinished(earlier.lines)) != earlier.lines:
                        latest = report(depth, lines)
                    break
                latest = report(depth, reader.finished(depth, earlier.lines))
                self._finished = depth, latest.lines
                effort = main.nodes_on_best_move / max(main.nodes - self._nodes_at_root, 1)
                patience.follow(earlier, latest, effort)
        return report(latest.depth, latest.lines)

    def _consult_tables(
        self, position: ChessPosition, moves: Collection[str], job: Job
    ) -> "tuple[Tablebases | None, RootVerdict]":
        """Also tells the workers whether to probe. A search for a mate does without."""
        for worker in self._workers:
            worker.use_tables(None)
        if job.syzygy is None or job.limits.mate is not None:
            return None, WITHOUT_TABLES
        from .syzygy.root import probe_root

        folders, depth, limit, fifty_move_rule = job.syzygy
        tables = open_tablebases(folders)
        verdict = probe_root(tables, job.syzygy, position, moves, self._workers[0])
        for worker in self._workers if verdict.probes else ():
            worker.use_tables(tables.prober, depth, min(limit, tables.largest), fifty_move_rule)
        return tables, verdict

    def _counts(self) -> tuple[int, int]:
        """Of nodes and of tablebase hits, ever."""
        workers = self._workers
        return sum(worker.nodes for worker in workers), sum(worker.tb_hits for worker in workers)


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
