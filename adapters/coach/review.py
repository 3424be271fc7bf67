"""Judges the moves of a game, and sums up how it went."""

import math
import statistics
from collections.abc import Iterator
from itertools import pairwise

import chess

from ...engine.human.odds import expected_result
from ...engine.records import Score, Syzygy, result_name
from ...engine.timing import Timer
from ...variants import Variant
from ...variants.wording import side_name
from ..common.engine_pool import POOL
from ..common.records import color_name
from ..formats.notation import numbered
from .grading import LEAST_COSTS, Graded, graded, unjudged, with_reason
from .lines import Replay
from .records import BAD_GRADES, Judgement, Mistake, PlyScore, Review, Span

REVIEW_SECONDS, JUDGE_SECONDS = 10.0, 2.0
_ACCURACY_DECAY = 6 / 1000
"""Accuracy is 100 times e to the minus this times the mean cost of a move."""


def review_game(
    variant: Variant,
    board: chess.Board,
    seconds: float = REVIEW_SECONDS,
    timer: Timer | None = None,
    syzygy: Syzygy | None = None,
) -> Review:
    """Review the moves on the board, in about this many seconds at most."""
    timer = timer or Timer()
    with POOL.place(timer, wait=True):
        *_, notes = _note_taking(Replay(variant, board), seconds, timer, syzygy)
    return notes.review(is_final=True)


def review_steps(
    variant: Variant, board: chess.Board, seconds: float, timer: Timer, syzygy: Syzygy | None
) -> Iterator[Review]:
    """The review so far, after each short step of the work. A stop leaves the rest unproven."""
    for notes in _note_taking(Replay(variant, board), seconds, timer, syzygy):
        yield notes.review(is_final=False)
    yield notes.review(is_final=True)


def judge_move(
    variant: Variant, board: chess.Board, seconds: float, timer: Timer, syzygy: Syzygy | None
) -> Judgement:
    """The last move on the board."""
    replay, ply = Replay(variant, board), len(board.move_stack) - 1
    with POOL.place(timer, wait=True):
        study = replay.study(range(ply, ply + 1), seconds, timer, syzygy)
        choices = [choice for progress in study for choice in progress.choices]
    if not choices:
        return unjudged(ply, replay.boards[ply], replay.moves[ply])
    return with_reason(variant, choices[0], graded(variant, choices[0]).judgement)


def _note_taking(
    replay: Replay, seconds: float, timer: Timer, syzygy: Syzygy | None
) -> Iterator["_Notes"]:
    notes = _Notes(replay)
    yield notes
    for scores, choices in replay.study(range(len(replay.moves)), seconds, timer, syzygy):
        notes.scores |= scores
        notes.moves |= {choice.ply: graded(replay.variant, choice) for choice in choices}
        yield notes


class _Notes:
    def __init__(self, replay: Replay) -> None:
        self.boards, self.is_by_proof = replay.boards, replay.variant.solvable
        self.scores: dict[int, Score] = {}
        self.moves: dict[int, Graded] = {}

    def review(self, is_final: bool) -> Review:
        judgements = [self.moves[ply].judgement for ply in sorted(self.moves)]
        mistakes = [Mistake.of(one) for one in judgements if one.grade in BAD_GRADES]
        return Review(
            mistakes,
            list(self._spans()) if is_final or self.is_by_proof else [],
            finds=[one for one in judgements if one.grade == "find" and not self._goes_on(one.ply)],
            accuracy={color_name(white): self._accuracy(white) for white in (True, False)},
            scores=[self._score(ply) for ply in range(len(self.boards))],
            turning_point=self._turning_point(mistakes),
        )

    def _goes_on(self, ply: int) -> bool:
        """The moves of one combination are one find."""
        return ply - 2 in self.moves and self.moves[ply - 2].judgement.grade == "find"

    def _accuracy(self, white: bool) -> float | None:
        costs = [move.cost for ply, move in self.moves.items() if self.boards[ply].turn == white]
        return (
            round(100 * math.exp(-_ACCURACY_DECAY * statistics.fmean(costs)), 1) if costs else None
        )

    def _chances(self, ply: int, white: bool) -> int:
        result = expected_result(self.scores[ply])
        return result if self.boards[ply].turn == white else 1000 - result

    def _score(self, ply: int) -> PlyScore | None:
        if (score := self.scores.get(ply)) is None:
            return None
        centipawns = score.centipawns if score.mate is None else None
        return PlyScore(
            centipawns, score.mate, result_name(score.proven), self._chances(ply, True) / 1000
        )

    def _turning_point(self, mistakes: list[Mistake]) -> int | None:
        """The mistake that lost most of what its maker never got back."""

        def lasting_cost(ply: int) -> int:
            white = self.boards[ply].turn
            later = (self._chances(other, white) for other in self.scores if other > ply)
            return self._chances(ply, white) - max(later)

        worst = max((mistake.ply for mistake in mistakes), key=lasting_cost, default=None)
        return (
            worst
            if worst is not None and lasting_cost(worst) >= LEAST_COSTS["inaccuracy"]
            else None
        )

    def _spans(self) -> Iterator[Span]:
        # The two ends stand in for known positions, so that a span may reach them.
        for first, last in pairwise(sorted({0, len(self.boards) - 1, *self.scores})):
            if first not in self.moves:
                change = 0
                if self.is_by_proof and first in self.scores and last in self.scores:
                    change = self._chances(last, True) - self._chances(first, True)
                yield self._span(first, last - 1, change < 0 if change else None)

    def _span(self, first: int, last: int, culprit: bool | None) -> Span:
        boards = self.boards
        ends = dict.fromkeys(numbered(boards[ply], boards[ply + 1].peek()) for ply in (first, last))
        moves = " to ".join(ends)
        if culprit is None:
            done = "proven" if self.is_by_proof else "judged"
            return Span(first, last, None, f"{moves}: not {done} in the time given.")
        what = f"{side_name(culprit)} gave the result away here; with which move is not proven."
        return Span(first, last, color_name(culprit), f"{moves}: {what}")
