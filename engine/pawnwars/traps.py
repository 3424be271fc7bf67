"""Where no move is better than another, finds the one that an opponent most easily gets wrong."""

import math
from collections.abc import Sequence

from ..core import GUESS_PER_LOG_ODDS, Alarm, PawnPosition
from ..proofs import Unproven
from .solver import Solver

_FIRST_NODES, _GROWTH = 100, 5


def by_trickiness(
    solver: Solver,
    position: PawnPosition,
    result: int,
    moves: Sequence[str],
    alarm: Alarm,
    nodes: int,
) -> list[str]:
    """Order moves that all keep a drawn or lost result: most wrong replies first.

    A reply that the allowance cannot settle counts as wrong as it looks. Ties keep their order.
    """
    wrong: dict[str, dict[str, float]] = {move: {} for move in moves}
    unsettled = []
    for move in moves:
        child = position.after(move)
        replies = child.children()
        for reply, score in solver.guesses(child, replies, 1) if replies else ():
            wrong[move][reply] = 1 / (1 + math.exp(score / GUESS_PER_LOG_ODDS))
            unsettled.append((move, reply, replies[reply]))

    end, nodes_each = solver.nodes + nodes, _FIRST_NODES
    while True:
        postponed = []
        for move, reply, outcome in unsettled:
            solver.allow(alarm, min(nodes_each, end - solver.nodes))
            try:
                wrong[move][reply] = solver.reaches(outcome, result + 1)
            except Unproven:
                postponed.append((move, reply, outcome))
        unsettled, nodes_each = postponed, nodes_each * _GROWTH
        if not unsettled or solver.nodes >= end or alarm.has_rung():
            return sorted(moves, key=lambda move: -sum(wrong[move].values()))
