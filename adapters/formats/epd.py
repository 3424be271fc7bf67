"""Files of positions: EPD, or one FEN a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_OPERATION = re.compile(r'([A-Za-z]\w*)((?:[ \t]+"[^"]*"|[^;])*)')
_FIELD = re.compile(r'[^\s,";#]+')


class PositionLine(NamedTuple):
    line: int
    fields: str
    """The FEN, or the part of one that EPD has."""
    rest: str

    @property
    def fen(self) -> str:
        """The same with the counters that EPD's `hmvc` and `fmvn` give."""
        given = self.operations() if re.search("(?i)hmvc|fmvn", self.rest) else {}
        if not given.keys() & {"hmvc", "fmvn"}:
            return self.fields
        words = [*self.fields.split(), *"------"][:6]
        for place, code in ((4, "hmvc"), (5, "fmvn")):
            if code in given:
                words[place] = [*given[code].replace(",", " ").split(), "?"][0]
        return " ".join(words)

    def operations(self) -> dict[str, str]:
        """By their codes, in lower case. Those of a repeated code are joined."""
        found: dict[str, str] = {}
        for code, operands in _OPERATION.findall(self.rest):
            text = operands.replace('"', " ").strip(" \t,")
            found[code.lower()] = f"{found.get(code.lower(), '')} {text}".strip()
        return found


def read_positions(text: str) -> Iterator[PositionLine]:
    """They are not checked: a variant does that when it makes a board."""
    for number, line in enumerate(text.split("\n"), 1):
        words = list(_FIELD.finditer(re.split("[;#]", line)[0]))[:6]
        if not words or words[0][0].startswith(("%", "//")):
            continue
        # EPD has operations where FEN has its two counters.
        if not all(word[0].isdecimal() for word in words[4:]):
            del words[4:]
        yield PositionLine(number, " ".join(word[0] for word in words), line[words[-1].end() :])
