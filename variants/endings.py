"""The ways in which a game ends."""

from typing import NamedTuple

from .wording import side_name

TERMINATIONS = {
    "checkmate": "{winner} wins by checkmate",
    "stalemate": "Draw: {mover} has no legal move",
    "insufficient_material": "Draw: neither side has enough to mate",
    "threefold_repetition": "Draw by threefold repetition",
    "fifty_moves": "Draw by the fifty-move rule",
    "time": "{winner} wins on time",
    "time_against_insufficient_material": "Draw: {mover} ran out of time, but cannot be mated",
    "resignation": "{winner} wins: {loser} resigned",
    "agreement": "Draw by agreement",
    "abandoned": "{verdict}: the game was abandoned",
    "adjudication": "{verdict} by adjudication",
    "rules_infraction": "{verdict}: a rule was broken",
}
"""Each in words. A variant's own are added when it is registered."""


class Ending(NamedTuple):
    winner: bool | None
    """True for White, False for Black, None for a draw."""
    termination: str
    """A key of TERMINATIONS."""

    @property
    def result(self) -> str:
        return {True: "1-0", False: "0-1", None: "1/2-1/2"}[self.winner]

    def describe(self, white_to_move: bool) -> str:
        return TERMINATIONS[self.termination].format(
            winner=side_name(bool(self.winner)),
            loser=side_name(not self.winner),
            mover=side_name(white_to_move),
            verdict="Draw" if self.winner is None else f"{side_name(self.winner)} wins",
        )
