"""Finds the mistakes of a game: by proof where its variant can prove, and else by search."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, cast

import chess

from ...engine.proofs import ProvablePosition, Verdict, prove_game
from ...engine.records import RESULT_NAMES, Limits, Report, Score, Syzygy
from ...engine.timing import Timer
from ...variants import Variant
from ...variants.wording import counted, side_name
from ..common.engine_pool import POOL, Size
from ..common.query import Query
from ..common.records import as_json
from ..common.stopping import with_table
from ..formats.notation import numbered

REVIEW_SECONDS = 10.0
REVIEW_HASH_MB = 64
"""At most: only proofs need this much."""
_SEARCH_HASH_MB = 16
_NODES_FOR_EACH_MOVE = 150_000
_GRADES = ((0.25, "blunder"), (0.15, "mistake"), (0.07, "inaccuracy"))
"""By how much of a point the move is expected to cost."""
_CENTIPAWNS_PER_LOG_ODDS = 250
_SHORT_MATE = 2


class Mistake(NamedTuple):
    ply: int
    """The index of the move in the game's moves."""
    color: str
    move: str
    better: str
    kind: str
    """Is "inaccuracy", "mistake" or "blunder". A blunder in pawn wars changes the proven result."""
    text: str


class Span(NamedTuple):
    """Moves that could not be judged in time, from ply `first` to ply `last`."""

    first: int
    last: int
    gave_away: str | None
    """The colour that is proven to have made a result worse somewhere in the span."""
    text: str


class Review(NamedTuple):
    mistakes: list[Mistake]
    unproven: list[Span]

    def as_json(self) -> dict[str, Any]:
        return dict(as_json(self))

    def lines(self) -> list[str]:
        """In the order of the game."""
        remarks = [(mistake.ply, mistake.text) for mistake in self.mistakes]
        remarks += [(span.first, span.text) for span in self.unproven]
        return [text for _, text in sorted(remarks)] or ["No mistakes found."]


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
        *_, review = review_steps(variant, board, seconds, timer, syzygy)
    return review


def review_steps(
    variant: Variant, board: chess.Board, seconds: float, timer: Timer, syzygy: Syzygy | None
) -> Iterator[Review]:
    """The review so far, after each short step of the work. A stop leaves the rest unproven."""
    boards, positions = [board.root()], [variant.position(board.root().fen())]
    for move in board.move_stack:
        boards.append(boards[-1].copy(stack=1))
        boards[-1].push(move)
        positions.append(positions[-1].after(move.uci()))
    if new_prover := type(variant).prover:
        prover = with_table(lambda hash_mb: new_prover(hash_mb, 1, True), REVIEW_HASH_MB, timer)
        provable = cast(list[ProvablePosition], positions)
        for verdicts in prove_game(prover, provable, seconds, _NODES_FOR_EACH_MOVE, timer):
            yield _by_proof(boards, verdicts)
    else:
        limits = Limits(nodes=_NODES_FOR_EACH_MOVE, seconds=seconds / (2 * len(boards)))
        with POOL.engine(Size(_SEARCH_HASH_MB), timer) as engine:

            def search(ply: int, moves: tuple[str, ...]) -> Report:
                query = Query(variant, positions[ply], limits._replace(moves=moves), syzygy)
                return query.run_on(engine, timer)

            yield from _by_search(boards, search, timer)


def _mistake(boards: Sequence[chess.Board], ply: int, better: str, kind: str, what: str) -> Mistake:
    board, move = boards[ply], boards[ply + 1].peek()
    text = f"{numbered(board, move)} {what}. Better was {board.san(board.parse_uci(better))}."
    return Mistake(ply, chess.COLOR_NAMES[board.turn], move.uci(), better, kind, text)


def _by_search(
    boards: Sequence[chess.Board], search: Callable[[int, tuple[str, ...]], Report], timer: Timer
) -> Iterator[Review]:
    review, plies = Review([], []), len(boards) - 1
    for ply in range(plies):
        yield review
        played, best = boards[ply + 1].peek().uci(), search(ply, ())
        actual = best if best.move in (None, played) else search(ply, (played,))
        if timer.is_stopped:  # a search that was cut off must accuse nobody
            yield Review(review.mistakes, [_span(boards, ply, plies - 1, None)])
            return
        if best.move and (verdict := _verdict(best.score, actual.score)):
            review = Review([*review.mistakes, _mistake(boards, ply, best.move, *verdict)], [])
    yield review


def _verdict(best: Score, actual: Score) -> tuple[str, str] | None:
    def expected(score: Score) -> float:
        return (1 + math.tanh(score.centipawns / (2 * _CENTIPAWNS_PER_LOG_ODDS))) / 2

    cost = expected(best) - expected(actual)
    kind = next((name for least, name in _GRADES if cost >= least), None)
    if best.mate and 0 < best.mate <= _SHORT_MATE and not 0 < (actual.mate or 0) <= best.mate + 1:
        return kind or "inaccuracy", f"misses a mate in {counted(best.mate, 'move')}"
    if kind and actual.mate and actual.mate < 0:
        return kind, f"allows mate within {counted(-actual.mate, 'move')}"
    return (kind, f"is {'an' if kind == 'inaccuracy' else 'a'} {kind}") if kind else None


def _by_proof(boards: Sequence[chess.Board], verdicts: dict[int, Verdict]) -> Review:
    mistakes, spans = [], []
    # The two ends stand in for proven positions, so that a span may reach them.
    for first, last in pairwise(sorted({0, len(boards) - 1, *verdicts})):
        change = 0
        if first in verdicts and last in verdicts:
            before, after = verdicts[first].result, verdicts[last].result * (-1) ** (last - first)
            change = after - before
        if last - first > 1 or not {first, last} <= verdicts.keys():
            culprit = boards[first].turn == (change < 0) if change else None
            spans.append(_span(boards, first, last - 1, culprit))
        elif change:
            what = f"turns a {RESULT_NAMES[before]} into a {RESULT_NAMES[after]}"
            mistakes.append(_mistake(boards, first, str(verdicts[first].move), "blunder", what))
    return Review(mistakes, spans)


def _span(boards: Sequence[chess.Board], first: int, last: int, culprit: bool | None) -> Span:
    ends = dict.fromkeys(numbered(boards[ply], boards[ply + 1].peek()) for ply in (first, last))
    moves = " to ".join(ends)
    if culprit is None:
        return Span(first, last, None, f"{moves}: not proven in the time given.")
    text = (
        f"{moves}: {side_name(culprit)} gave the result away here; with which move is not proven."
    )
    return Span(first, last, chess.COLOR_NAMES[culprit], text)
