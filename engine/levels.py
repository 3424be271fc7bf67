"""Playing below full strength, in either game.

A weakened player errs as people do. It looks less far, overlooks long moves and quiet threats,
and misjudges positions a little. It never picks a move that it has seen to be bad.
"""

import bisect
import random
from typing import NamedTuple

from .records import Handicap, Limits, Position

MIN_ELO, MAX_ELO = 400, 2600


class Strength(NamedTuple):
    """A rating to play at, or None for full strength, and the longest time to think."""

    elo: int | None = None
    seconds: float | None = None


LEVELS = {
    "Full": Strength(),
    "Beginner": Strength(400),
    "Easy": Strength(800),
    "Normal": Strength(1350),
    "Hard": Strength(2000, 0.5),
    "Expert": Strength(None, 1.0),
}
_TIME_MARGIN = 0.95


class Rung(NamedTuple):
    """How a player of one rating searches. Ratings between two rungs are interpolated."""

    elo: int
    nodes: int
    depth: int
    notices: int
    """The percentage of its own moves that it thinks of."""
    misjudgement: int
    overlooks_any: int
    overlooks_quiet: int
    overlooks_long: int
    mating_nodes: int = 0
    """Against a bare king: mating is a technique that this player has learnt."""


Ladder = tuple[Rung, ...]


def rung_at(ladder: Ladder, elo: int) -> Rung:
    elo = min(max(elo, MIN_ELO), MAX_ELO)
    index = max(bisect.bisect_left(ladder, elo, key=lambda rung: rung.elo), 1)
    low, high = ladder[index - 1], ladder[index]
    share = (elo - low.elo) / (high.elo - low.elo)
    rung = Rung(*(round(a + share * (b - a)) for a, b in zip(low, high, strict=True)))
    return rung._replace(nodes=round(low.nodes * (high.nodes / low.nodes) ** share))


def hurried(limits: Limits, strength: Strength) -> Limits:
    if strength.seconds is None:
        return limits
    seconds = _TIME_MARGIN * strength.seconds
    return limits._replace(
        seconds=seconds if limits.seconds is None else min(limits.seconds, seconds)
    )


def weakened(
    position: Position, limits: Limits, rung: Rung, seed: int, mating: bool
) -> tuple[Limits, Handicap]:
    """The same seed and position give the same mistakes on any machine."""
    rng = random.Random(f"{seed} {position.key} {position.halfmoves}")
    nodes, depth = rung.nodes, rung.depth
    moves = list(limits.moves or position.legal_moves())
    if mating and rung.mating_nodes:
        nodes, depth = max(nodes, rung.mating_nodes), 64
    elif limits.lines == 1:
        chances = {move: 100 * rng.random() for move in moves}
        noticed = [move for move in moves if chances[move] < rung.notices]
        moves = noticed or sorted(moves, key=chances.__getitem__)[:1]
    limits = limits._replace(
        nodes=nodes if limits.nodes is None else min(limits.nodes, nodes),
        depth=depth if limits.depth is None else min(limits.depth, depth),
        moves=tuple(moves),
    )
    flaws = rung.misjudgement, rung.overlooks_any, rung.overlooks_quiet, rung.overlooks_long
    return limits, Handicap(int(rng.random() * 2**53) + 2, *flaws)
