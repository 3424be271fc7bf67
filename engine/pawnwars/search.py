"""Chooses a pawn-wars move: by proof where the limits allow, and else by the best guess."""

from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

from ..core import MAX_DEPTH, MOST_GUESS, PawnPosition, Table
from ..proofs import Unproven
from ..records import LOSS, WIN, Limits, Line, Report, Score
from ..scores import proven_score
from ..search import Job
from ..timing import allowance
from .book import SHIPPED_BOOK, shipped_book
from .levels import Handicap, weakened
from .rules import PawnRules
from .solver import Solver
from .traps import by_trickiness

_FIRST_GUESS_DEPTH = 2
_PROOF_SHARE = 0.9
"""Of the time and the nodes. The rest is for guessing, should the proof fail."""
_POLISH_TIME_SHARE, _POLISH_NODE_SHARE = 0.3, 0.1
"""For distances and traps, which make a move better but not more right."""
_LEAST_POLISH_NODES = 20_000
_NODES_AT_DEPTH_0, _NODES_GROWTH, _MOST_NODES_BY_DEPTH = 2_000, 1.6, 20_000_000
"""A proof has no depth, so a depth limit buys it nodes."""
_ENDLESS = 1 << 60
_FIRST_ROUND_NODES, _FIRST_TIMED_ROUND_NODES = 50_000, 2_000_000
_PROOF_NODES_PER_GUESS_NODE = 16
_LINE_NODES = 200_000
"""On a clock, for playing a proof out to the end. Most of that is in the table or the book."""
_SECONDS_BETWEEN_REPORTS = 1.0


class PawnSearch:
    large_files: ClassVar[Mapping[str, str]] = {"book": SHIPPED_BOOK}

    def __init__(self, table: Table, threads: int) -> None:
        self._table = table
        self._solver = Solver(table, threads)
        self._nodes_at_start = 0

    @staticmethod
    def rules_of(position: PawnPosition) -> PawnRules:
        return position.rules

    def evaluate(self, position: PawnPosition) -> Score | None:
        if position.outcome() is not None:
            return None
        return Score(self._solver.guesses(position, position.legal_moves(), 1)[0][1])

    def run(self, position: PawnPosition, job: Job) -> Report:
        if (outcome := position.outcome()) is not None:
            return Report((Line(proven_score(outcome, 0), ()),))
        handicap = None
        if job.player:
            limits, handicap = weakened(position, job.limits, job.player)
            job = job._replace(limits=limits)
        self._solver.book = None if handicap else shipped_book()
        if not job.resumes:
            self._nodes_at_start = self._solver.nodes
        node_limit = _node_limit(job.limits, self._solver.nodes - self._nodes_at_start)
        try:
            return _Choice(self._solver, self._table, position, job, node_limit, handicap).make()
        finally:  # a cycle through the callback would keep a dropped table in memory
            self._solver.on_slice = lambda: None


def _depth_limit(limits: Limits) -> int | None:
    depths = [limits.depth, None if limits.mate is None else 2 * limits.mate - 1]
    return min(
        (min(max(depth, 1), MAX_DEPTH) for depth in depths if depth is not None), default=None
    )


def _node_limit(limits: Limits, spent: int) -> int:
    """`spent` are the nodes of the jobs that this one resumes, which a depth has to pay for."""
    nodes = _ENDLESS if limits.nodes is None else limits.nodes
    if (depth := _depth_limit(limits)) is not None:
        bought = min(int(_NODES_AT_DEPTH_0 * _NODES_GROWTH**depth), _MOST_NODES_BY_DEPTH)
        nodes = min(nodes, max(bought - spent, 0))
    return nodes


class _Choice:
    """One search. `lines` holds what is known of each move, and is kept best first."""

    def __init__(
        self,
        solver: Solver,
        table: Table,
        position: PawnPosition,
        job: Job,
        node_limit: int,
        handicap: Handicap | None,
    ) -> None:
        self.solver, self.table, self.position, self.job = solver, table, position, job
        self.handicap = handicap
        children = position.children()
        self.children = {move: children[move] for move in job.limits.moves or children}
        self.wants_one_of_all = job.limits.lines == 1 and len(self.children) == len(children)
        self.first_node, self.node_limit = solver.nodes, node_limit
        self.depth, self.reported_at = 0, 0.0
        self.lines: dict[str, Line] = {}
        self.played_out: set[tuple[str, ...]] = set()
        self.last_guess: int | None = None
        solver.on_slice = self._report_now_and_then

    def make(self) -> Report:
        deepest = _depth_limit(self.job.limits) or MAX_DEPTH
        self._allow(1, 1)
        self._guess(min(deepest, _FIRST_GUESS_DEPTH))
        if not self.handicap:
            with suppress(Unproven):
                self._prove_in_rounds()
                self._play_out()
                self.job.listener(self._report())
                self._polish()
                self._play_out()
                return self._report()
            self._note_what_is_known()
        self._allow(1, 1)
        self._guess(deepest)
        return self._report()

    def _nodes_left(self) -> int:
        return self.node_limit - (self.solver.nodes - self.first_node)

    def _allow(self, time_share: float, node_share: float) -> None:
        self.solver.allow(self.job.timer.alarm_at(time_share), int(node_share * self._nodes_left()))

    def _guess(self, deepest: int) -> None:
        """Deepen the guess for the moves that have no proof."""
        job = self.job
        moves = [move for move in self.children if self._result_of(move) is None]
        with suppress(Unproven):
            while moves and self.depth < deepest:
                depth = self.depth + 1
                scores = self.solver.guesses(
                    self.position, moves, depth, job.limits.lines, self.handicap
                )
                shown = 0 if self.handicap else job.limits.lines
                scores = scores if self.handicap else self._evened(scores)
                guessed = {
                    move: Line(Score(score), self._guessed_line(move, depth if rank < shown else 2))
                    for rank, (move, score) in enumerate(scores)
                }
                self.depth = depth
                self.lines = guessed | {m: line for m, line in self.lines.items() if m not in moves}
                self._sort()
                if not self.handicap:
                    job.listener(self._report())

    def _evened(self, scores: list[tuple[str, int]]) -> list[tuple[str, int]]:
        """A guess favours one side at odd depths and the other at even ones, so take the mean."""
        earlier, best = self.last_guess, scores[0][1]
        self.last_guess = best
        if earlier is None or max(abs(earlier), abs(best)) > MOST_GUESS:
            return scores
        shift = (earlier - best) // 2
        return [
            (move, score if score < -MOST_GUESS else max(score + shift, -MOST_GUESS))
            for move, score in scores
        ]

    def _guessed_line(self, move: str, depth: int) -> tuple[str, ...]:
        """Each further move is the best at the depth that is left, and there is always a reply."""
        line, position = [move], self.children[move]
        for left in range(max(depth - 1, 1), 0, -1):
            if position.outcome() is None:
                line.append(self.solver.guesses(position, position.legal_moves(), left)[0][0])
                position = position.after(line[-1])
        return tuple(line)

    def _result_of(self, move: str) -> int | None:
        return self.lines[move].score.proven if move in self.lines else None

    def _sort(self, first: str | None = None) -> None:
        def rank(move: str) -> tuple[int, bool]:
            return -self.lines[move].score.centipawns, move != first

        self.lines = {move: self.lines[move] for move in sorted(self.lines, key=rank)}

    def _set_result(self, move: str, result: int) -> None:
        self.lines[move] = self.lines[move]._replace(score=proven_score(result))

    def _prove_in_rounds(self) -> None:
        """In a long analysis the guess deepens between ever longer tries, so that it shows."""
        limits = self.job.limits
        if limits.clock is None and self.node_limit == _ENDLESS:
            nodes = _FIRST_ROUND_NODES if limits.seconds is None else _FIRST_TIMED_ROUND_NODES
            alarm = self.job.timer.alarm_at(_PROOF_SHARE)
            while not alarm.has_rung():
                self.solver.allow(alarm, nodes)
                with suppress(Unproven):
                    return self._prove()
                self.solver.allow(alarm, nodes // _PROOF_NODES_PER_GUESS_NODE)
                self._guess(MAX_DEPTH)
                nodes *= 2
        self._allow(_PROOF_SHARE, _PROOF_SHARE)
        return self._prove()

    def _play_out(self) -> None:
        """Give each proven line its moves to the end of the game. They keep the result."""
        limits = self.job.limits
        nodes = _LINE_NODES if limits.clock else _ENDLESS
        self.solver.allow(self.job.timer.alarm_at(_PROOF_SHARE), min(nodes, self._nodes_left()))
        for move, line in list(self.lines.items())[: limits.lines]:
            is_whole = line.score.mate or line.moves in self.played_out
            if line.score.proven is not None and not is_whole:
                moves = [move]
                with suppress(Unproven):
                    moves.extend(self.solver.proven_line(self.children[move], -line.score.proven))
                    self.played_out.add(tuple(moves))
                self.lines[move] = line._replace(moves=tuple(moves))
        self.depth = limits.depth or max(self.depth, len(next(iter(self.lines.values())).moves))

    def _prove(self) -> None:
        solver = self.solver
        if not self.wants_one_of_all:
            for move in list(self.lines):
                self._set_result(move, -solver.result(self.children[move]))
                self._sort()
                if (
                    sum(self._result_of(other) == WIN for other in self.lines)
                    >= self.job.limits.lines
                ):
                    return
            return
        result = solver.result(self.position)
        if result != LOSS and (best := solver.move_reaching(self.position, result)):
            self._set_result(best, result)
            self.lines = {best: self.lines[best]}
            return
        for move in self.lines:
            self._set_result(move, LOSS)
        known = solver.probe(self.position)
        self._sort(known.move if known else None)

    def _note_what_is_known(self) -> None:
        """After a proof has run out: take the results that it left in the table."""
        self.solver.allow(nodes=0)
        for move, child in self.children.items():
            with suppress(Unproven):
                self._set_result(move, -self.solver.result(child))
        self._sort()

    def _polish(self) -> None:
        """Among moves with the same result: hurry a win, and else make the opponent's task hard."""
        limits = self.job.limits
        nodes = max(int(_POLISH_NODE_SHARE * self.node_limit), _LEAST_POLISH_NODES)
        nodes = self._nodes_left() if limits.mate else min(nodes, self._nodes_left())
        best = next(iter(self.lines))
        result = self._result_of(best)
        assert result is not None
        known = self.solver.probe(self.position)
        is_playing = self.wants_one_of_all and (limits.depth, limits.nodes) != (None, None)
        is_playing |= self.wants_one_of_all and allowance(limits)[1] < _ENDLESS
        sets_trap = is_playing and result != WIN and not (known and known.move)

        share = 0.5 if sets_trap else 1.0
        self.solver.allow(self.job.timer.alarm_at(share * _POLISH_TIME_SHARE), int(share * nodes))
        with suppress(Unproven):
            if self.wants_one_of_all:
                self._find_best_line(
                    result, keep_move=is_playing and result != WIN and not sets_trap
                )
            else:
                self._find_each_line()
        if sets_trap:
            self._set_trap(result, nodes // 2)

    def _find_best_line(self, result: int, keep_move: bool) -> None:
        moves = tuple(self.solver.best_line(self.position, result))
        if not keep_move or moves[0] == next(iter(self.lines)):
            others = {move: line for move, line in self.lines.items() if move != moves[0]}
            self.lines = {moves[0]: Line(proven_score(result, len(moves)), moves)} | others

    def _find_each_line(self) -> None:
        found = {}
        for move in self.lines:
            if (result := self._result_of(move)) is not None:
                moves = (move, *self.solver.best_line(self.children[move], -result))
                found[move] = Line(proven_score(result, len(moves)), moves)
        # All or none: a known distance would outrank, or be outranked by, an unknown one.
        self.lines |= found
        self._sort()

    def _set_trap(self, result: int, nodes: int) -> None:
        alarm, end = self.job.timer.alarm_at(_POLISH_TIME_SHARE), self.solver.nodes + nodes
        moves = list(self.lines)
        self.solver.allow(alarm, nodes // 2)
        with suppress(Unproven):
            for move, child in self.children.items():
                if move not in moves and self.solver.keeps(child, result):
                    moves.append(move)
        left = end - self.solver.nodes
        best = by_trickiness(self.solver, self.position, result, moves, alarm, left * 3 // 4)[0]
        longest = self.lines[moves[0]]
        self.lines = {best: Line(proven_score(result), self._guessed_line(best, 2))}
        # The position's distance is reported only with a move that has that distance.
        self.solver.allow(alarm, end - self.solver.nodes)
        with suppress(Unproven):
            if best == moves[0]:
                self.lines[best] = longest
            elif longest.score.mate:
                line = (best, *self.solver.best_line(self.children[best], -result))
                if len(line) == len(longest.moves):
                    self.lines[best] = longest._replace(moves=line)

    def _report(self) -> Report:
        lines = tuple(self.lines.values())[: self.job.limits.lines]
        seldepth = max(self.depth, len(lines[0].moves))
        nodes, seconds = self.solver.nodes - self.first_node, self.job.timer.elapsed
        return Report(lines, self.depth, seldepth, nodes, seconds, self.table.hashfull())

    def _report_now_and_then(self) -> None:
        if self.job.timer.elapsed >= self.reported_at + _SECONDS_BETWEEN_REPORTS:
            self.reported_at = self.job.timer.elapsed
            self.job.listener(self._report())
