"""The rules on which clubs differ."""

from typing import Final, Literal, NamedTuple

NoMove = Literal["draw", "loss"]


class PawnRules(NamedTuple):
    """A rule set. En passant has no effect without the two-square step."""

    double_step: bool = True
    en_passant: bool = True
    no_move: NoMove = "draw"


_NO_MOVE_RULES: Final[tuple[NoMove, ...]] = ("draw", "loss")
RULE_SETS: Final = tuple(
    PawnRules(double_step, en_passant, no_move)
    for double_step, en_passant in ((True, True), (True, False), (False, False))
    for no_move in _NO_MOVE_RULES
)
