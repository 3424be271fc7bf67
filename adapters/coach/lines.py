"""For each move of a game, its line and the best one: by proof where possible, else by search."""

from collections.abc import Iterator
from typing import NamedTuple, cast

import chess

from ...engine.human.odds import expected_result
from ...engine.proofs import NewProver, ProvablePosition, Verdict, prove_game
from ...engine.records import DRAW, Limits, Line, Score, Syzygy
from ...engine.scores import before_move, proven_score
from ...engine.timing import Timer
from ...variants import Variant
from ..common.engine_pool import POOL, Size
from ..common.query import Query
from ..common.stopping import with_table

REVIEW_HASH_MB = 64
"""At most: only proofs need this much."""
_SEARCH_HASH_MB = 8
_FIRST_LOOK, _SECOND_LOOK = 16_000, 80_000
"""In nodes. Only a move that seems to cost something gets the second."""
_SUSPECT_COST = 40
_SEARCHES_AT_THE_END, _MOST_HISTORY = 2, 100
_PROOF_NODES, _LINE_NODES = 150_000, 10_000


def cost_of(played: Score, best: Score) -> int:
    """In thousandths of a point."""
    return max(expected_result(best) - expected_result(played), 0)


class Choice(NamedTuple):
    """A move of the game, beside the best one."""

    ply: int
    board: chess.Board
    played: Line
    best: Line


class Progress(NamedTuple):
    """What one short step of the work has found."""

    scores: dict[int, Score]
    """By the number of moves before the position."""
    choices: list[Choice]


class Replay:
    """A game's start, and its position after each move."""

    def __init__(self, variant: Variant, board: chess.Board) -> None:
        self.variant, self.moves = variant, [move.uci() for move in board.move_stack]
        self.boards, self.positions = [board.root()], [variant.position(board.root().fen())]
        for move in board.move_stack:
            earlier = self.boards[-1]
            self.boards.append(earlier.copy(stack=min(earlier.halfmove_clock + 1, _MOST_HISTORY)))
            self.boards[-1].push(move)
            self.positions.append(self.positions[-1].after(move.uci()))

    def study(
        self, plies: range, seconds: float, timer: Timer, syzygy: Syzygy | None
    ) -> Iterator[Progress]:
        """In about so many seconds at most. After a stop, the other moves get no `Choice`."""
        if new_prover := type(self.variant).prover:
            return self._by_proof(new_prover, plies, seconds, timer)
        return self._by_search(plies, seconds, timer, syzygy)

    def _by_search(
        self, plies: range, seconds: float, timer: Timer, syzygy: Syzygy | None
    ) -> Iterator[Progress]:
        left = seconds
        with POOL.engine(Size(_SEARCH_HASH_MB), timer) as engine:

            def search(ply: int, nodes: int) -> Line:
                nonlocal left
                ending = self.variant.ending(self.boards[ply]) if ply == len(self.moves) else None
                if ending and ending.winner is None:
                    return Line(proven_score(DRAW), ())
                share = max(left, seconds / 10) / (plies.stop - ply + _SEARCHES_AT_THE_END)
                query = Query(
                    self.variant, self.positions[ply], Limits(None, nodes, None, share), syzygy
                )
                report = query.run_on(engine, timer)
                left -= report.seconds
                return report.lines[0]

            first_look = _FIRST_LOOK if len(plies) > 1 else _SECOND_LOOK
            best = search(plies.start, first_look)
            for ply in plies:
                move, answer = self.moves[ply], search(ply + 1, first_look)
                if cost_of(before_move(answer.score), best.score) >= _SUSPECT_COST:
                    answer = search(ply + 1, _SECOND_LOOK)
                    best = search(ply, _SECOND_LOOK)
                if timer.is_stopped:  # a search that was cut off must accuse nobody
                    return
                played = Line(before_move(answer.score), (move, *answer.moves))
                if not best.moves or played.score.centipawns > best.score.centipawns:
                    best = played
                scores = {ply: best.score, ply + 1: answer.score}
                yield Progress(scores, [Choice(ply, self.boards[ply], played, best)])
                best = answer

    def _by_proof(
        self, new_prover: NewProver, plies: range, seconds: float, timer: Timer
    ) -> Iterator[Progress]:
        prover = with_table(lambda hash_mb: new_prover(hash_mb, 1, True), REVIEW_HASH_MB, timer)
        positions = cast(list[ProvablePosition], self.positions[plies.start : plies.stop + 1])
        waiting = set(plies)
        for found in prove_game(prover, positions, seconds, _PROOF_NODES, timer):
            verdicts = {plies.start + number: verdict for number, verdict in found.items()}
            ready = sorted(ply for ply in waiting if ply in verdicts and ply + 1 in verdicts)
            waiting.difference_update(ready)
            yield Progress(
                {ply: proven_score(verdict.result) for ply, verdict in verdicts.items()},
                [self._proven_choice(ply, verdicts[ply], verdicts[ply + 1]) for ply in ready],
            )

    def _proven_choice(self, ply: int, before: Verdict, after: Verdict) -> Choice:
        def line(ply: int, move: str | None) -> tuple[str, ...]:
            board = self.boards[ply]
            moves = [board.parse_uci(move)] if move else []
            return self.variant.glance(board, _LINE_NODES, moves).moves

        move, result = self.moves[ply], proven_score(-after.result)
        if before.result == -after.result:
            played = best = Line(result, line(ply, move))
        else:
            played = Line(result, (move, *line(ply + 1, after.move)))
            best = Line(proven_score(before.result), line(ply, before.move))
        return Choice(ply, self.boards[ply], played, best)
