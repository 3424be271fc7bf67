"""A game as it is stored, in a link or in PGN."""

from typing import Any, NamedTuple, Self

import chess

from ...variants import Variant
from ...variants.endings import Ending
from ..common.clock import TimeControl

_BESIDE = ("elo", "white", "black")


class _Tuple(NamedTuple):
    variant: Variant
    board: chess.Board
    declared: Ending | None
    """An ending that the moves do not show: resignation, time or agreement."""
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

    def _replace(self, /, **changes: Any) -> Self:
        beside = {"elo": None} if "level" in changes else {}
        beside |= {name: changes.pop(name) for name in _BESIDE if name in changes}
        record = super()._replace(**changes)
        vars(record).update(vars(self) | beside)
        return record
