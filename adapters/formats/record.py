"""A game as it is stored, in a link or in PGN."""

from typing import Any, NamedTuple, Self

import chess

from ...variants import Variant
from ...variants.endings import Ending
from ..common.clock import TimeControl
from .original import Original

_BESIDE = ("elo", "white", "black", "take_backs", "touch_move", "original")


class _Tuple(NamedTuple):
    variant: Variant
    board: chess.Board
    declared: Ending | None
    """An ending that the moves do not show, such as a resignation."""
    human: str = "both"
    level: str = "normal"
    control: TimeControl | None = None
    times: tuple[float, float] | None = None
    """The seconds that White and Black have left."""


class Record(_Tuple):
    """Programs unpack the tuple, so further facts are attributes beside it, set by `_replace`."""

    elo: int | None = None
    """The computer's rating, if it was given one. Then `level` is the nearest."""
    white: str | None = None
    black: str | None = None
    """The players' names, if they were given."""
    take_backs: bool = True
    touch_move: bool = False
    original: Original | None = None
    """The tags, comments and variations of the PGN that the game was opened from."""

    def _replace(self, /, **changes: Any) -> Self:
        beside = {"elo": None} if "level" in changes else {}
        beside |= {name: changes.pop(name) for name in _BESIDE if name in changes}
        record = super()._replace(**changes)
        vars(record).update(vars(self) | beside)
        return record
