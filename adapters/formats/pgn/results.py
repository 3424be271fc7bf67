"""How PGN says that a game ended: results, and the Termination tag."""

import re
from collections.abc import Iterable, Mapping

import chess

from ....variants import Variant
from ....variants.endings import Ending
from .tokens import RESULT, compiled

RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
FORFEITS = {
    **dict.fromkeys(("+:-", "+/-", "+--", "+-", "1F-0F"), "1-0"),
    **dict.fromkeys(("-:+", "-/+", "--+", "-+", "0F-1F"), "0-1"),
    **dict.fromkeys(("0-0", "0:0", "0\u20130", "-:-", "-/-", "--", "0F-0F"), "*"),
}
"""What arbiters write for a game that was not played."""
_OTHER_RESULTS = {
    **FORFEITS,
    **dict.fromkeys(("1-O", "WHITE WINS"), "1-0"),
    **dict.fromkeys(("O-1", "BLACK WINS"), "0-1"),
    **dict.fromkeys(("=", "0.5", "DRAW", "REMIS", "REMISE", "NULLE", "TABLAS", "PATTA"), "1/2-1/2"),
}
_RESULT = compiled(RESULT)
_WINNERS = {"1-0": True, "0-1": False, "1/2-1/2": None}
_TAGS = {
    "time": "time forfeit",
    "time_against_insufficient_material": "time forfeit",
    "adjudication": "adjudication",
    **dict.fromkeys(("rules_infraction", "illegal_move", "flood"), "rules infraction"),
    **dict.fromkeys(("abandoned", "crash", "hang"), "abandoned"),
}
_CAUSES = {
    "resignation": r"resign(?:s|ed|ation)?|par abandon",
    "time": r"(?:on|out of) time|time[ -]?(?:forfeit|out)|outoftime|timed out|^time$"
    r"|time(?: \w+)? (?:expired|exceeded|ran out)|flag(?:ged| fell| fall)"
    r"|au temps|auf zeit|zeit\xfcberschreitung|por tiempo|per (?:il )?tempo|op tijd",
    "rules_infraction": r"infraction|illegal move",
    "abandoned": r"abandon(?:s|ed|ment)?|disconnect(?:s|ed|ion)?|stalled connection"
    r"|forfeit(?:s|ed)?|by default",
    "adjudication": r"adjudicat(?:ed|ion)",
}
"""The first that is named counts."""


def is_result(text: str) -> bool:
    """Also for the ways to say that there is none."""
    text = text.strip()
    return bool(_RESULT.match(text)) or text.upper() in _OTHER_RESULTS or not text.strip("?- ")


def standard_result(text: str) -> str:
    """One of RESULTS, for any spelling. What is no result is `*`."""
    text = text.strip()
    if not _RESULT.match(text):
        return _OTHER_RESULTS.get(text.upper(), "*")
    if re.match(r"1/2|\xbd|0[.,]5", text):
        return "1/2-1/2"
    return {"1": "1-0", "0": "0-1"}.get(text[0], "*")


def definite_results(texts: Iterable[str]) -> list[str]:
    return [result for result in dict.fromkeys(map(standard_result, texts)) if result != "*"]


def termination_tag(termination: str) -> str:
    """The PGN standard's word for how a game ended."""
    return _TAGS.get(termination, "normal")


def declared_ending(tags: Mapping[str, str], variant: Variant, board: chess.Board) -> Ending | None:
    """The ending that the result stands for, unless the board shows one already."""
    result, shown = tags.get("Result", "*"), variant.ending(board)
    if result not in _WINNERS or (shown and (shown.result == result or not board.legal_moves)):
        return None
    winner, cause = _WINNERS[result], _cause(tags)
    if winner is not None:
        return Ending(winner, cause or "resignation")
    drawn = {
        None: "agreement",
        "resignation": "agreement",
        "time": "time_against_insufficient_material",
    }
    return Ending(None, drawn.get(cause, str(cause)))


def _cause(tags: Mapping[str, str]) -> str | None:
    """Sites write a sentence, such as "Ann won on time". The names in it say nothing."""
    text = " ".join(tags.get("Termination", "").lower().split())
    if text not in (*_TAGS.values(), "time"):
        for color in ("White", "Black"):
            if name := " ".join(tags.get(color, "").lower().split()):
                alone = rf"(?<!\bon )(?<!\bby )(?<!\bof )(?<!\bgame )(?<!\w){re.escape(name)}(?!\w)"
                text = re.sub(alone, "", text, count=1)
        text = re.split(r"(?<!\S)(?:won|wins)\b", text)[-1]
    named = (cause for cause, words in _CAUSES.items() if re.search(rf"\b(?:{words})\b", text))
    return next(named, None)
