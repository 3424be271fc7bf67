"""What each game is, and the table from a name to its board and search."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from .base import Variant
from .chess import Chess, Chess960
from .options import choose
from .pawnwars import PawnsOnly, PawnWars, Switches

if TYPE_CHECKING:
    import chess

__all__ = ["VARIANTS", "Switches", "Variant", "make_variant", "variant_for_fen", "variant_of"]

VARIANTS: dict[str, Callable[[Switches], Variant]] = {
    "chess": lambda _: Chess(),
    "chess960": lambda _: Chess960(),
    "pawnwars": PawnWars,
    "pawnsonly": PawnsOnly,
}


def make_variant(name: str | None = None, switches: Switches | None = None) -> Variant:
    """Without a name it is chess, unless a pawn-wars switch has been changed.

    Raises ValueError for an unknown name or switch. Letter case and spaces do not matter.
    """
    switches = (switches or Switches()).checked()
    if name is None:
        name = "chess" if switches == Switches() else "pawnwars"
    return VARIANTS[choose("variant", name, VARIANTS)](switches)


def variant_for_fen(fen: str, chosen: Variant, switches: Switches | None = None) -> Variant:
    """The chosen variant, unless the position holds only pawns and so has to be pawn wars."""
    if PawnWars.recognizes(fen) and not chosen.recognizes(fen):
        return make_variant("pawnwars", switches)
    return chosen


def variant_of(board: "chess.Board") -> Variant:
    """The variant, with its switches, that a python-chess board is playing."""
    switches = Switches("classic", *getattr(board, "rules", ()))
    return make_variant("chess960" if board.chess960 else str(board.uci_variant), switches)
