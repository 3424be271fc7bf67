"""Analyses a position: at one go, or in slices for a caller without threads."""

import math
from collections.abc import Iterable, Iterator
from typing import Annotated, TypedDict, Unpack

import chess

from ...engine.core import MAX_DEPTH
from ...engine.memory import MAX_HASH_MB
from ...engine.records import DRAW, LOSS, WIN, Limits, Line, Listener, Report
from ...engine.scores import proven_score
from ...engine.threads import MAX_THREADS
from ...engine.timing import Timer
from ...variants.wording import quoted
from ..common.boards import read_board
from ..common.checks import Whole, read_seconds
from ..common.engine_pool import POOL, Size
from ..common.query import Query
from ..common.records import fields_of, read_fields, without_nulls
from ..common.syzygy import Folders, problems_with, read_syzygy
from ..formats.notation import read_given_move
from .results import Analysis, analysis_of

DEFAULT_SECONDS = 1.0
MAX_LINES = 256
_FEWEST_NODES = 100
_EARLY_END = 0.25
"""A search that needs less than this share of its slice has nothing left to find."""


class Extent(TypedDict, total=False):
    """The search ends at the first of `time`, `nodes` and `depth` that it meets."""

    time: Annotated[float | None, read_seconds]
    nodes: Annotated[int | None, Whole()]
    depth: Annotated[int | None, Whole(1, MAX_DEPTH)]
    lines: Annotated[int, Whole(1, MAX_LINES)]
    threads: Annotated[int, Whole(1, MAX_THREADS)]


class Settings(Extent, total=False):
    hash_mb: Annotated[int, Whole(1, MAX_HASH_MB)]
    root_moves: Iterable[chess.Move | str] | None
    syzygy: Folders


class Analyser:
    """One position with its settings, checked. Without a limit it takes `seconds`, if any."""

    def __init__(self, board: object, settings: Settings, seconds: float | None) -> None:
        if unknown := settings.keys() - fields_of(Settings).keys():
            known = ", ".join(fields_of(Settings))
            raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}; use {known}")
        given = read_fields([Settings], without_nulls(settings))
        variant, self._board, position = read_board(board)
        self._ending = variant.ending(self._board)
        limits = Limits(
            depth=given.get("depth"),
            nodes=given.get("nodes"),
            seconds=given.get("time", None if given.keys() & {"depth", "nodes"} else seconds),
            moves=tuple(map(position.normalized, self._root_moves(given.get("root_moves")))),
            lines=given.get("lines", 1),
        )
        size = Size(**{name: given[name] for name in Size._fields if name in given})
        self._query = Query(variant, position, limits, read_syzygy(given.get("syzygy")), size)

    def _root_moves(self, given: object) -> Iterable[str]:
        if given is None:
            return ()
        moves = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
        if not moves:
            raise ValueError(f"root_moves must be a list of one move or more, not {quoted(given)}")
        return dict.fromkeys(read_given_move(self._board, move).uci() for move in moves)

    def described(self, report: Report) -> Analysis:
        termination = self._ending.termination if self._ending else None
        return analysis_of(self._board, report, problems_with(self._query.syzygy), termination)

    def run(self, timer: Timer) -> Report:
        return self._final_report() or self._query.run(timer)

    def run_aloud(self, timer: Timer, listener: Listener) -> Report:
        """This may go on for ever, so it takes none of the pool's places."""
        if final := self._final_report():
            return final
        with POOL.engine(self._query.size, timer) as engine:
            return self._query.run_on(engine, timer, listener)

    def slices(self, seconds: float, timer: Timer) -> Iterator[Report]:
        """The best report so far, after each search of this length on one table."""
        if final := self._final_report():
            yield final
            return
        whole, best, is_finished = self._query.limits, None, False
        time_left, nodes_left = whole.seconds or math.inf, whole.nodes
        with POOL.engine(self._query.size, timer) as engine:
            while not is_finished:
                length = min(seconds, time_left)
                limits = whole._replace(seconds=length, nodes=nodes_left)
                report = self._query._replace(limits=limits, resumes=bool(best)).run_on(
                    engine, timer
                )
                best = _joined(best, report) if best else report
                time_left -= report.seconds
                nodes_left = whole.nodes and whole.nodes - best.nodes
                is_finished = (
                    timer.is_stopped
                    or time_left <= 0
                    or (nodes_left is not None and nodes_left <= 0)
                    or best.depth >= (whole.depth or MAX_DEPTH)
                    or report.seconds < _EARLY_END * length
                )
                if report.nodes < _FEWEST_NODES:  # on a slow machine, starting took all its time
                    seconds *= 2
                yield best

    def _final_report(self) -> Report | None:
        if self._ending is None:
            return None
        winner = self._ending.winner
        result = DRAW if winner is None else WIN if winner == self._board.turn else LOSS
        return Report((Line(proven_score(result, 0), ()),))


def _joined(earlier: Report, later: Report) -> Report:
    """The work of both, with the lines of the one that knows more."""

    def knowledge(report: Report) -> tuple[bool, bool, int, bool]:
        score = report.score
        is_exact = score.bound is None
        is_proven = is_exact and score.proven is not None
        return is_proven, is_proven and score.mate is not None, report.depth, is_exact

    return later._replace(
        lines=max(later, earlier, key=knowledge).lines,
        depth=max(earlier.depth, later.depth),
        seldepth=max(earlier.seldepth, later.seldepth),
        nodes=earlier.nodes + later.nodes,
        seconds=earlier.seconds + later.seconds,
        tbhits=earlier.tbhits + later.tbhits,
    )


def analyse(
    board: chess.Board | str, *, timer: Timer | None = None, **settings: Unpack[Settings]
) -> Analysis:
    """Search a board or a FEN at full strength, for a second unless a limit is given.

    The settings are `time`, `nodes`, `depth`, `lines`, `root_moves`, `threads`, `hash_mb` and
    `syzygy`. Without `time` and on one thread, the same call always gives the same result.
    Raises ValueError for a bad board or setting.
    """
    analyser = Analyser(board, settings, DEFAULT_SECONDS)
    return analyser.described(analyser.run(timer or Timer()))
