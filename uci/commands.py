"""Text to commands."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..engine.records import Limits, TimeLeft
from ..variants.wording import quoted

COMMANDS = frozenset(
    ("uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go")
) | {"stop", "ponderhit", "quit", "d", "bench", "eval", "flip"}
_ONLY_FIRST = ("d", "eval", "flip")
"""Words that other text holds too often to be taken for a command after unknown ones."""
_NUMBERS = ("wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime")
_GO_WORDS = frozenset((*_NUMBERS, "perft", "infinite", "ponder", "searchmoves"))
_LARGEST = 10**15
_WORD = re.compile(r"[^\s\ufeff\udc80-\udcff\x00-\x1f\x7f]+")
"""Byte order marks, control characters and bytes that were not UTF-8 part words as spaces do."""


class Command(NamedTuple):
    name: str
    arguments: str = ""
    too_long: bool = False

    @property
    def words(self) -> list[str]:
        return words_of(self.arguments)


class Setup(NamedTuple):
    """A `position` command. Without a FEN it starts from the variant's own start."""

    fen: str | None = None
    moves: tuple[str, ...] = ()

    def continues(self, earlier: "Setup") -> bool:
        return self.fen == earlier.fen and self.moves[: len(earlier.moves)] == earlier.moves


class Go(NamedTuple):
    numbers: dict[str, int]
    infinite: bool
    ponder: bool
    searchmoves: tuple[str, ...] | None
    complaints: tuple[str, ...]

    def limits(self, white_to_move: bool) -> Limits:
        if self.infinite:
            return Limits()
        get = self.numbers.get
        ours, theirs = ("w", "b") if white_to_move else ("b", "w")
        remaining, movetime = get(f"{ours}time", get(f"{theirs}time")), get("movetime")
        clock = None
        if remaining is not None:
            moves_to_go = max(get("movestogo", 0), 0) or None
            clock = TimeLeft(remaining / 1000, get(f"{ours}inc", 0) / 1000, moves_to_go)
        seconds = None if movetime is None else movetime / 1000
        limits = Limits(get("depth"), get("nodes"), get("mate"), seconds, clock)
        # The client meant to set some limit, and is waiting for a move.
        return Limits(depth=1) if limits == Limits() and not self.ponder else limits


def words_of(line: str) -> list[str]:
    return _WORD.findall(line)


def parse_command(line: str) -> Command | None:
    """As the protocol says, unknown words before a command are skipped.

    A garbled `position` still counts as one, so that the old position is not played in its place.
    """
    for word in _WORD.finditer(line):
        name = word[0].lower()
        if name in COMMANDS and (
            name not in _ONLY_FIRST or not _WORD.search(line, 0, word.start())
        ):
            return Command(name, line[word.end() :])
        if name in ("startpos", "fen") and _WORD.search(line, 0, word.start()):
            return Command("position", line)
    return None


def parse_position(words: Sequence[str]) -> Setup:
    """Raises ValueError if the words name no position."""
    lowered = [word.lower() for word in words]
    end = lowered.index("moves") if "moves" in lowered else len(words)
    moves = tuple(lowered[end + 1 :])
    if lowered[:end] == ["startpos"]:
        return Setup(None, moves)
    if lowered[:1] == ["fen"]:
        return Setup(" ".join(words[1:end]), moves)
    raise ValueError(f"expected 'startpos' or 'fen', then 'moves', not {quoted(' '.join(words))}")


def parse_setoption(arguments: str) -> tuple[str, str]:
    """The name and the value, which keeps its inner spaces. Raises ValueError without a name."""
    text = arguments.replace("\ufeff", "")
    head, *value = re.split(r"(?i)(?<!\S)value(?!\S)", text, maxsplit=1)
    keyword, *name = _WORD.findall(head) or [""]
    if keyword.lower() != "name" or not name:
        raise ValueError("expected 'setoption name NAME value VALUE'")
    given = "".join(value).strip()
    return " ".join(name), "" if given.lower() == "<empty>" else given


def parse_number(text: str) -> int | None:
    """A whole number, cut to a workable size. A fraction is dropped."""
    if not (match := re.fullmatch(r"([+-]?)0*([0-9]+)(\.[0-9]*)?", text[:100])):
        return None
    return min(int(match[2]), _LARGEST) * (-1 if match[1] == "-" else 1)


def parse_go(words: Sequence[str]) -> Go:
    groups: dict[str, list[str]] = {"": []}
    keyword = ""
    for word in map(str.lower, words):
        if word in _GO_WORDS:
            keyword, groups[word] = word, []
        else:
            groups[keyword].append(word)

    numbers, complaints = {}, []
    searchmoves = groups.pop("searchmoves", None)
    for keyword, values in groups.items():
        if keyword in (*_NUMBERS, "perft"):
            value = values.pop(0) if values else ""
            if (number := parse_number(value)) is None:
                complaints.append(f"go {keyword} needs a number, not {quoted(value)}")
            else:
                numbers[keyword] = number
        if values:
            complaints.append(f"go does not know {quoted(' '.join(values))}")
    infinite = "infinite" in groups or (list(groups) == [""] and not complaints)
    moves = tuple(searchmoves) if searchmoves else None
    return Go(numbers, infinite, "ponder" in groups, moves, tuple(complaints))
