"""What a variant tells the coach. Every word of it must follow from the board and the line."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from ..engine.records import Line
from .extended import Extended

if TYPE_CHECKING:
    import chess

Glance = Callable[["chess.Board", int, Sequence["chess.Move"]], Line]
"""A search of so many nodes among these moves, or all, that always gives the same line."""


class _Reason(NamedTuple):
    kind: str
    text: str
    square: str | None = None
    """The square that the reason is about, if it is about one."""


class Reason(Extended, _Reason):
    idea: str
    """The id of the rule that gave it."""
    nudge: str
    """What to look for, without the move."""
    motifs: list[str]
    arrows: list[str]
    """Pairs of squares, written like moves."""
    plies: int
    """How much of the line is worth showing."""
    _extras: ClassVar = {
        "idea": "best",
        "nudge": "Look for the move that improves your position most.",
        "motifs": [],
        "arrows": [],
        "plies": 3,
    }


class Fault(NamedTuple):
    """What is wrong with a move."""

    idea: str
    text: str
    """It goes on from the move's name: "leaves the queen to the pawn on d5: dxe4." """
    refutation: Sequence[str] = ()
    motifs: Sequence[str] = ()
    material: int = 0
    """How much it loses or fails to win beside the best move, in pawns."""
    is_loss: bool = False
    """That material is lost, not only left on the board."""


class Threat(NamedTuple):
    move: "chess.Move"
    text: str
