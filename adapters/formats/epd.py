"""Files of positions: EPD, or one FEN a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_QUOTED_OPERAND = re.compile(r'(?<=\w)[ \t]+"[^"]*"')
_COUNTER = re.compile(r"(?i)(?:^|;)\s*(hmvc|fmvn)\s+([^\s;]*)")


class PositionLine(NamedTuple):
    line: int
    fields: str
    """The FEN, or the part of one that EPD has."""
    fen: str
    """The same with the counters that EPD's `hmvc` and `fmvn` give."""


def read_positions(text: str) -> Iterator[PositionLine]:
    """They are not checked: a variant does that when it makes a board."""
    for number, line in enumerate(text.split("\n"), 1):
        words = re.split("[;#]", line)[0].replace(",", " ").replace('"', " ").split()
        if not words or words[0].startswith(("%", "//")):
            continue
        # EPD has operations where FEN has its two counters.
        counters = words[4:6] if all(map(str.isdecimal, words[4:6])) else []
        fen = fields = " ".join(words[:4] + counters)
        if given := _counters(line, len(words[:4] + counters)):
            halfmoves, fullmove = [*counters, "-", "-"][:2]
            whole = [*words[:4], "-", "-"][:4]
            fen = " ".join([*whole, given.get("hmvc", halfmoves), given.get("fmvn", fullmove)])
        yield PositionLine(number, fields, fen)


def _counters(line: str, fields: int) -> dict[str, str]:
    text = _QUOTED_OPERAND.sub("", line).replace(";", " ; ").replace('"', " ")
    operations = " ".join(text.replace(",", " ").split()[fields:])
    return {name.lower(): value or "?" for name, value in _COUNTER.findall(operations)}
