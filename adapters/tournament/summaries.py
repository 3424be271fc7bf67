"""Who played a game, and how it ended, from the PGN of any match runner. No move is read."""

import functools
import re
from typing import NamedTuple

from ...variants.endings import TERMINATIONS, Ending
from ..formats.pgn import GameText, read_tags

_CAUSES = {
    "stalemate": "stalemate",
    "checkmate": r"\bmates\b|checkmate",
    "time_against_insufficient_material": r"timeout vs|draw.*\btime\b",
    "insufficient_material": "insufficient",
    "threefold_repetition": "repetition",
    "fifty_moves": "fifty|50.move",
    "illegal_move": "illegal move",
    "flood": "flooded",
    "hang": "did not answer|stall",
    "crash": "exited|disconnect|broke off",
    "adjudication": "adjudicat",
    "time": r"on time|time forfeit",
    "resignation": "resign",
    "agreement": "agree",
    "rules_infraction": "infraction|claim",
    "abandoned": "abandon",
}
"""In the words of ourselves, Cute Chess, fastchess and XBoard. The first that is named counts."""
_LAST_COMMENT = re.compile(r"\{(?:[^{}]*,)?([^{}]*)\}\s*\S+\s*$")


class Summary(NamedTuple):
    tags: dict[str, str]
    text: str
    """The whole game."""
    moves_at: int

    @property
    def white(self) -> str:
        return self.tags.get("White", "")

    @property
    def black(self) -> str:
        return self.tags.get("Black", "")

    @property
    def result(self) -> str:
        return self.tags.get("Result", "*")

    @property
    def reason(self) -> str:
        """The ending in the runner's words, if it gives any."""
        if details := self.tags.get("TerminationDetails"):
            return details
        last = _LAST_COMMENT.search(self.text, max(self.text.rfind("{"), 0))
        words = " ".join(last[1].split()) if last else ""
        return words if _termination(words) else self.tags.get("Termination", "")

    @property
    def termination(self) -> str:
        return _termination(self.reason) or ("checkmate" if "#" in self.text[-14:] else "not_given")

    @property
    def opening(self) -> int:
        """The same for the two games of a pair, and seldom for others."""
        book = self.text[self.moves_at : self.text.rfind("book", self.moves_at) + 1]
        stage, dot, _ = self.tags.get("Round", "").partition(".")
        return hash((self.tags.get("FEN"), book, dot and stage))


def summary_of(source: GameText) -> Summary:
    """Raises BadGame if its tags or its result are unclear."""
    tags, moves_at = read_tags(source)
    return Summary(tags, source.text, moves_at)


@functools.lru_cache(1000)
def _termination(reason: str) -> str:
    for name in TERMINATIONS:
        for winner in (True, False, None):
            if reason in (Ending(winner, name).describe(turn) for turn in (True, False)):
                return name
    found = (name for name, words in _CAUSES.items() if re.search(words, reason.lower()))
    return next(found, "")
