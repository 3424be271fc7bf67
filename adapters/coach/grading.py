"""How good one move was, from its line and the best one."""

from typing import NamedTuple

import chess

from ...engine.records import Score
from ...variants import Variant
from ...variants.reasons import Fault
from ...variants.wording import side_name, with_it
from ..common.records import color_name
from ..formats.notation import numbered
from .lines import Choice, cost_of
from .records import BAD_GRADES, Grade, Judgement

LEAST_COSTS: dict[Grade, int] = {"blunder": 250, "mistake": 150, "inaccuracy": 70}
"""By how many thousandths of a point the move is expected to cost."""
_LEAST_LOSSES: dict[Grade, int] = {"blunder": 5, "mistake": 3, "inaccuracy": 2}
"""Or by the material that it loses, in pawns."""
_LEAST_MISSED = 3
_CLEARLY_WORSE, _AS_GOOD = 60, 15
"""In centipawns."""
_SHORT_MATE, _CLOSE_MATE = 2, 5
_SHOWN_PLIES = 5


class Graded(NamedTuple):
    judgement: Judgement
    cost: int
    """In thousandths of a point, and at least what its grade stands for."""


def _is_clearly_worse(played: Score, best: Score) -> bool:
    if played.mate and played.mate > 0:
        return bool(best.mate and played.mate > best.mate + 1)
    if best.mate and best.mate < 0:
        return best.mate < -_CLOSE_MATE and played.centipawns < best.centipawns
    return best.centipawns - played.centipawns >= _CLEARLY_WORSE


def _grade(played: Score, best: Score, fault: Fault) -> Grade | None:
    """In a game that is decided, the expected result says nothing, but a learner still errs."""
    cost = cost_of(played, best)
    grades = [grade for grade, least in LEAST_COSTS.items() if cost >= least]
    if fault.is_loss:
        grades += [grade for grade, least in _LEAST_LOSSES.items() if fault.material >= least]
    if fault.material >= _LEAST_MISSED or 0 < (best.mate or 0) <= _SHORT_MATE:
        grades.append("mistake" if best.mate == 1 else "inaccuracy")
    if -_SHORT_MATE <= (played.mate or 0) < 0:
        grades.append("mistake" if best.mate is None else "inaccuracy")
    return max(grades, key=BAD_GRADES.index, default=None)


def _judgement(ply: int, board: chess.Board, move: str, grade: Grade, text: str) -> Judgement:
    text = f"{side_name(board.turn)}'s {numbered(board, board.parse_uci(move))} {text}"
    return Judgement(ply, color_name(board.turn), move, grade, text, None, [], [], [], "")


def graded(variant: Variant, choice: Choice) -> Graded:
    """A move that is neither bad nor a find gets no reason; `with_reason` adds one."""
    ply, board, played, best = choice
    move, better = played.moves[0], best.moves[0]
    cost = 0 if move == better else cost_of(played.score, best.score)
    if move != better:
        if cost >= LEAST_COSTS["inaccuracy"] or _is_clearly_worse(played.score, best.score):
            fault = variant.criticise(board, played, best)
            if grade := _grade(played.score, best.score, fault):
                judgement = _judgement(ply, board, move, grade, fault.text)._replace(
                    better=better,
                    better_line=list(best.moves[:_SHOWN_PLIES]),
                    refutation=list(fault.refutation),
                    motifs=list(fault.motifs),
                    idea=fault.idea,
                )
                return Graded(judgement, max(cost, LEAST_COSTS[grade]))
        gap = best.score.centipawns - played.score.centipawns
        if gap > (0 if best.score.mate else _AS_GOOD):
            judgement = _judgement(ply, board, move, "good", "is no mistake.")
            return Graded(judgement._replace(better=better), cost)
    if reason := variant.praise(board, played):
        judgement = _judgement(ply, board, move, "find", reason.text.partition(" ")[2])
        return Graded(judgement._replace(motifs=reason.motifs, idea=reason.idea), cost)
    return Graded(_judgement(ply, board, move, "best", "is a good move: none is better."), cost)


def with_reason(variant: Variant, choice: Choice, judgement: Judgement) -> Judgement:
    if judgement.grade not in ("good", "best"):
        return judgement
    board, sentences = choice.board, [judgement.text]
    if board.legal_moves.count() == 1:
        return _judgement(choice.ply, board, judgement.move, "best", "is the only legal move.")
    reason = variant.explain(board, choice.played)
    sentences += [with_it(reason.text)] * (reason.idea != "best")
    if judgement.better:
        sentences.append(f"The engine prefers {board.san(board.parse_uci(judgement.better))}.")
    return judgement._replace(text=" ".join(sentences), motifs=reason.motifs, idea=reason.idea)


def unjudged(ply: int, board: chess.Board, move: str) -> Judgement:
    return _judgement(ply, board, move, "unproven", "could not be judged in the time given.")
