"""A game as it is stored, in a link or in PGN."""

from typing import NamedTuple

import chess

from ...variants import Variant
from ...variants.endings import Ending
from ..common.clock import TimeControl


class Record(NamedTuple):
    variant: Variant
    board: chess.Board
    declared: Ending | None
    """An ending that the moves do not show: resignation, time or agreement."""
    human: str = "both"
    level: str = "normal"
    control: TimeControl | None = None
    times: tuple[float, float] | None = None
    """The seconds that White and Black have left."""
