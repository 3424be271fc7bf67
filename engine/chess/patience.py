"""When another iteration of the chess search is no longer worth its time.

Time goes where a longer search is likely to find a better move. The factors are fitted to what a
doubled search gained in positions from games; docs/training.md has the method.
"""

from ..records import Report

_SCALE, _MOST = 3.1, 4.5
_FULL_EFFORT = 1.1
"""Above 1, so that a move without a rival gets some time too."""
_PER_CHANGE, _CHANGES_KEPT = 0.25, 0.7
_CALM, _PER_SWING, _MOST_SWING, _SWING_KEPT = 0.75, 1 / 24, 48, 0.65
_PER_DROP, _MOST_DROP, _MOST_RISE = 1 / 110, 36, 18
"""Swings, drops and rises are in centipawns."""


class Patience:
    def __init__(self) -> None:
        self.share = 1.0
        """Of the target time. No iteration begins after it."""
        self._changes = self._swing = 0.0
        """Of the best move and of the score. Later iterations count more."""

    def follow(self, earlier: Report, latest: Report, effort: float) -> None:
        """`effort` is the best move's share of the nodes: the more, the weaker its rivals."""
        drop = earlier.score.centipawns - latest.score.centipawns
        self._changes = _CHANGES_KEPT * self._changes + (latest.move != earlier.move)
        self._swing = _SWING_KEPT * self._swing + (1 - _SWING_KEPT) * min(abs(drop), _MOST_SWING)
        doubt = (
            (_FULL_EFFORT - effort)
            * (1 + _PER_CHANGE * self._changes)
            * (_CALM + _PER_SWING * self._swing)
            * (1 + _PER_DROP * min(max(drop, -_MOST_RISE), _MOST_DROP))
        )
        self.share = min(_SCALE * doubt, _MOST)
