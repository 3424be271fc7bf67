"""The switches of pawn wars."""

from ...engine.pawnwars.rules import PawnRules
from ..options import Option
from .text import STARTS

_USUAL = PawnRules()

START = Option(
    "start",
    "classic",
    label="Start",
    help=", ".join(STARTS),
    uci_name="PawnWars Start",
    choices={name: name.title() for name in STARTS},
    is_rule=False,
)
RULES = (
    Option(
        "double_step",
        _USUAL.double_step,
        label="Two-square step",
        help="allow the two-square step",
        uci_name="PawnWars Double Step",
    ),
    Option(
        "en_passant",
        _USUAL.en_passant,
        label="En passant",
        help="allow en passant",
        uci_name="PawnWars En Passant",
        needs="double_step",
    ),
    Option(
        "no_move",
        _USUAL.no_move,
        label="A side with no move",
        help="the result for a side with no move",
        uci_name="PawnWars No Move",
        choices={"draw": "Draws", "loss": "Loses"},
    ),
)
