"""The names of endings, such as KRPvKR, and which of them leads to which."""

import re
from collections.abc import Iterable, Iterator

from ...core import MAX_TABLEBASE_PIECES

_BY_VALUE = "KQRBNP"


def piece_count(ending: str) -> int:
    return len(ending) - 1


def ending_named(name: str) -> str | None:
    """The usual spelling, or None if no table can have this name."""
    sides = re.fullmatch("(K[QRBNP]*)V(K[QRBNP]*)", name.upper())
    if sides and 3 <= piece_count(name) <= MAX_TABLEBASE_PIECES:
        return _spelled(*sides.groups())
    return None


def lacking_for(endings: Iterable[str]) -> list[str]:
    """The other endings that captures and promotions can lead to, those of fewest pieces first."""
    given = set(endings)
    reached, waiting = {*given, "KvK"}, list(given)
    while waiting:
        new = set(_successors(waiting.pop())) - reached
        reached |= new
        waiting += new
    return sorted(reached - given - {"KvK"}, key=lambda ending: (piece_count(ending), ending))


def _spelled(*sides: str) -> str:
    ordered = ("".join(sorted(side, key=_BY_VALUE.index)) for side in sides)
    return "v".join(sorted(ordered, key=lambda side: (-len(side), *map(_BY_VALUE.index, side))))


def _successors(ending: str) -> Iterator[str]:
    sides = ending.split("v")
    for side, other in (sides, sides[::-1]):
        for piece in set(side) - {"K"}:
            for replacement in ("", *("QRBN" if piece == "P" else "")):
                yield _spelled(side.replace(piece, replacement, 1), other)
