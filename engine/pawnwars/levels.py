"""Pawn wars below full strength. There are no games between people to learn from, so it is by rule.

A weakened player looks less far, overlooks quiet moves, and misjudges positions. It never picks a
move that it has seen to be bad.
"""

from typing import NamedTuple

from ..core import PawnPosition
from ..levels import LEVELS, Player, at_most, rung_at
from ..records import LOSS, Limits


class Rung(NamedTuple):
    elo: int
    nodes: int
    depth: int
    notices: int
    """The percentage of its own moves that it thinks of."""
    misjudgement: int
    overlooks_quiet: int


class Handicap(NamedTuple):
    """The mistakes of a weakened guess. `Flaws` in the core explains each."""

    seed: int
    misjudgement: int
    overlooks_quiet: int


LADDER = (
    Rung(400, 20, 1, 36, 2000, 0),
    Rung(800, 40, 1, 100, 750, 0),
    Rung(1350, 100, 2, 100, 350, 15),
    Rung(2000, 3_000, 3, 100, 170, 0),
    Rung(2600, 40_000, 8, 100, 10, 0),
)
_STOPS_PAWNS_FROM = LEVELS["Easy"].elo or 0
_SECOND_RANK = 0xFF00


def weakened(position: PawnPosition, limits: Limits, player: Player) -> tuple[Limits, Handicap]:
    """The same seed and position give the same mistakes on any machine."""
    rung, rng, children = rung_at(LADDER, player.elo), player.rng(position), position.children()
    moves = list(limits.moves or children)
    wins = [move for move in moves if children[move].outcome() == LOSS]
    if not wins and player.elo >= _STOPS_PAWNS_FROM:
        moves = [move for move in moves if not _lets_a_pawn_through(children[move])] or moves
    if limits.lines == 1:
        chances = {move: 100 * rng.random() for move in moves}
        noticed = [move for move in moves if chances[move] < rung.notices]
        moves = wins or noticed or sorted(moves, key=chances.__getitem__)[:1]
    limits = limits._replace(
        nodes=at_most(rung.nodes, limits.nodes),
        depth=at_most(rung.depth, limits.depth),
        moves=tuple(moves),
    )
    return limits, Handicap(int(rng.random() * 2**53) + 2, rung.misjudgement, rung.overlooks_quiet)


def _lets_a_pawn_through(child: PawnPosition) -> bool:
    """Whether the reply can win, or reach the last rank but one, where no pawn can be taken."""
    return any(
        after.outcome() == LOSS or (after.mover_view()[1] & _SECOND_RANK and not _can_win(after))
        for after in child.children().values()
        if after.outcome() in (None, LOSS)
    )


def _can_win(position: PawnPosition) -> bool:
    return any(child.outcome() == LOSS for child in position.children().values())
