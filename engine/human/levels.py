"""Chess below full strength: think of a move as a person would, and then check it.

The predictor alone errs more often than the people it has learnt from, as they calculate and it
hardly does. So a search looks at the move that was drawn. The more that loses against the best,
the likelier the player is to think again.
"""

from collections.abc import Callable
from typing import NamedTuple

from ..core import LOGIT_ONE, ChessPosition
from ..levels import Player, at_most, rung_at
from ..records import Limits, Report, Score
from ..search import Job
from .odds import CERTAIN, below, decayed, draw, expected_result, weights_of
from .predictor import logits_at


class Rung(NamedTuple):
    elo: int
    contrast: int
    """So many percent of what sets this rating apart from a club player's are added again. It
    carries the trend on where the data is thin."""
    focus: int
    """After the opening the logits are taken times this, in percent, so odd moves are rarer."""
    care: int
    """In tenths: a move that loses a share x of a point is kept with the chance e ** (-care x)."""
    nodes: int
    """For the best move, and again for each move that is checked. Few nodes and much care make
    the errors of a good player: it sees what hangs, and misses what lies deeper."""


LADDER = (
    Rung(400, 55, 100, 0, 60),
    Rung(800, 0, 105, 1, 60),
    Rung(1400, 0, 105, 8, 100),
    Rung(1800, 0, 105, 38, 160),
    Rung(2200, 50, 100, 115, 260),
    Rung(2400, 50, 100, 150, 850),
    Rung(2600, 50, 100, 250, 2_500),
)
_WEAK_PLAYER, _CLUB_PLAYER = 800, 1600
_OPENING_MOVES = 3
_TECHNIQUE = 800
"""People mate a king by a plan, which single moves do not show. These points stand in for it."""
_CENTIPAWNS_PER_THOUSANDTH, _LARGEST_GAP = 10, 1000
"""A game that is won anyway still has to be finished, so centipawns count a little themselves."""
_PROGRESS = 40
"""They count so many times more when that is all that is left to do."""


def play_like_a_person(
    search: Callable[[ChessPosition, Job], Report],
    position: ChessPosition,
    job: Job,
    player: Player,
) -> Report:
    """`search` is at full strength. The chosen move's line comes first, with its true score."""
    finishing = _has_only_to_finish(position)
    rung = rung_at(LADDER, player.elo + _TECHNIQUE * finishing)
    rng, limits = player.rng(position), job.limits
    logits = _logits(position, rung)
    moves = [move for move in logits if not limits.moves or move in limits.moves]
    weights = weights_of({move: logits[move] for move in moves})
    reports: list[Report] = []

    def look_at(moves: list[str], depth: int | None, lines: int = 1) -> Report:
        within = Limits(depth, at_most(rung.nodes, limits.nodes), moves=tuple(moves), lines=lines)
        reports.append(search(position, Job(within, job.timer, lambda report: None)))
        return reports[-1]

    best = look_at(moves, limits.depth)
    checked = {best.move: best}
    while (move := draw(weights, rng)) not in checked:
        checked[move] = look_at([move], best.depth)
        loss = _loss(best.score, checked[move].score, finishing)
        chance = decayed(rung.care * loss * LOGIT_ONE // 10_000)
        if below(CERTAIN, rng) < chance:
            break
        # With this weight it needs no second check, and is as likely as if it had one each time.
        weights[move] = weights[move] * chance // CERTAIN

    lines = checked[move].lines
    if limits.lines > 1 and (others := [other for other in moves if other != move]):
        lines += look_at(others, best.depth, limits.lines - 1).lines
    nodes = sum(report.nodes for report in reports)
    return checked[move]._replace(lines=lines, nodes=nodes, seconds=job.timer.elapsed)


def _has_only_to_finish(position: ChessPosition) -> bool:
    """With a queen or a rook, against no more than king and pawns."""
    squares = position.squares()
    men = set(squares if position.white_to_move else squares.swapcase())
    return men.isdisjoint("qrbn") and not men.isdisjoint("QR")


def _logits(position: ChessPosition, rung: Rung) -> dict[str, int]:
    logits = logits_at(position, max(rung.elo, _WEAK_PLAYER))
    if rung.contrast:
        for move, club in logits_at(position, _CLUB_PLAYER).items():
            logits[move] += (logits[move] - club) * rung.contrast // 100
    focus = rung.focus if position.fullmove > _OPENING_MOVES else 100
    return {move: logit * focus // 100 for move, logit in logits.items()}


def _loss(best: Score, score: Score, finishing: bool) -> int:
    """In thousandths of a point."""
    gap = (best.centipawns - score.centipawns) * (_PROGRESS if finishing else 1)
    lost = expected_result(best) - expected_result(score)
    return lost + min(gap, _LARGEST_GAP) // _CENTIPAWNS_PER_THOUSANDTH
