"""Where each game of a text begins and ends. No move is read, so a bad game spoils only itself."""

import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...common.errors import GameError
from ...common.text import read_blocks, tidied
from .tokens import (
    CLOSED_COMMENT,
    COMMENT,
    FIRST_MOVE,
    HEADING,
    MOVE,
    REMARK,
    RESULT,
    TAG,
    TAG_OR_BROKEN,
    compiled,
    tokens,
)

MAX_GAME_LENGTH = 1_000_000
"""In characters."""
_OTHER_FORMATS = {
    r"[^\0]{0,99}\0|%PDF|\{\\rtf": "it is not plain text; export the games as PGN",
    r'\[\s*\{\s*"|\{\s*"\w+"\s*:': "it is JSON, not PGN",
    r"(?i)<!doctype|<html|<\?xml": "it is a web page or XML, not PGN",
    r"(?i)(?:[pnbrqk1-8]+/){7}": 'it holds a position, which PGN puts in a tag: [FEN "..."]',
}

_GAP = r"(?:(?>\s*\n)|\s*+|)"
"""Space, up to the start of a line or to the next word."""
_STRAY = rf"(?:(?!{RESULT}|{MOVE})[^\[\n{{]){{1,80}}"
"""Such text between two tags must not cut their game in two."""
# Repeats are bounded so that no match needs much memory. Their callers go on where one ended.
# Their first choices are only short cuts for what is usual.
_HEAD = compiled(
    rf"""(?:
        \n?\[[A-Za-z]++[ ]"[^"\\\n]*+"\]
      | (?!\s*+1\.){_GAP}(?:{TAG_OR_BROKEN} | {CLOSED_COMMENT} | ^%.*)
      | (?<=\])\n?{_STRAY}(?=\n?{HEADING})
    ){{0,200}}"""
)
_PLAIN = r"[^{;\[\n*01\xbd]"
_MOVES = compiled(
    rf"""(?:
        (?:\{{[^{{}}]*+\}} | [01](?=[0-9]|\.[ ]|[ ][A-Za-z0-9]) | {_PLAIN}){_PLAIN}*+
      | {COMMENT}
      | \n(?!{HEADING}|[ \t]*\n{FIRST_MOVE})(?:%.*)?
      | (?!{RESULT}|{HEADING})[^\n]
    ){{0,2000}}"""
)
_SAME_PARAGRAPH = r"[^\S\n]*+\n?[^\S\n]*+"
_CLOSING = compiled(
    rf"({RESULT})(?:{_SAME_PARAGRAPH}(?:{RESULT}|{COMMENT}) | \s*+(?=\1){RESULT}){{0,2000}}"
    rf"(?:{REMARK})?"
)
_LAST_COMMENTS = compiled(rf"((?:\s*+(?:{CLOSED_COMMENT}|^%.*+)){{0,2000}}){_GAP}(?:{HEADING}|\Z)")
_GOES_ON = compiled(rf"{_SAME_PARAGRAPH}(?:[()]|(?!1\b)[0-9]+[ ]?[.\u2026])")
_NEXT_TAGS = compiled(rf"\n?{HEADING}")
_NEXT_MOVES = compiled(rf"{_GAP}{FIRST_MOVE}")
_AFTER_A_LONG_GAME = compiled(
    rf"{RESULT}(?={_GAP}(?:{HEADING}|{FIRST_MOVE})) | \n[ \t]*\n(?={HEADING})"
)
_SPACE = re.compile(r"\s*")
_LOOKS_LIKE_A_MOVE = re.compile(MOVE)


class GameText(NamedTuple):
    number: int
    """Of the game in its file, from 1. Bad games count."""
    line: int
    """Where it begins."""
    text: str
    """Of a game past the limit, only the beginning."""


class BadGame(GameError):
    """One game that cannot be read."""

    def __init__(self, number: int, line: int, cause: str) -> None:
        super().__init__("bad_pgn", f"game {number}, line {line}: {cause}")
        self.number, self.line, self.cause = number, line, cause

    def __reduce__(self) -> tuple[type["BadGame"], tuple[object, ...]]:
        return type(self), (self.number, self.line, self.cause)


def games_in(path: Path) -> Iterator[GameText]:
    """Raises ValueError if the file cannot be read, or GameError if it is no PGN at all."""
    return split_games(read_blocks(path))


def split_games(source: str | Iterable[str]) -> Iterator[GameText]:
    """Takes a text, or one in the pieces of `read_blocks`. Titles between games are passed over."""
    window, numbers = (
        _Window([tidied(source)] if isinstance(source, str) else source),
        itertools.count(1),
    )
    window.skip_space()
    for pattern, cause in _OTHER_FORMATS.items():
        if re.compile(pattern).match(window.text, window.start):
            raise GameError("bad_pgn", cause)
    while window.skip_space():
        line, end = window.line, _end_of_game(window.text, window.start, window.stop)
        text = window.text[window.start : end]
        if len(text) > MAX_GAME_LENGTH:
            yield GameText(next(numbers), line, text)
            window.move_to(end - 100)
            window.skip_past(_AFTER_A_LONG_GAME)
        else:
            window.move_to(end)
            if _is_game(text):
                yield GameText(next(numbers), line, text)


def looks_like_a_move(word: str) -> bool:
    return bool(_LOOKS_LIKE_A_MOVE.search(word))


class _Window:
    """A long text from `start` to `stop`: more than the longest game, or all that is left."""

    _LENGTH = MAX_GAME_LENGTH + 1000

    def __init__(self, blocks: Iterable[str]) -> None:
        self._blocks = iter(blocks)
        self.text, self.start, self.line = "", 0, 1
        self.move_to(0)

    @property
    def stop(self) -> int:
        return min(self.start + self._LENGTH, len(self.text))

    def move_to(self, place: int) -> None:
        self.line += self.text.count("\n", self.start, place)
        self.start = place
        while len(self.text) - self.start < self._LENGTH:
            if (block := next(self._blocks, None)) is None:
                return
            dropped = max(self.start - 1, 0)  # `^` looks at the character before
            self.text, self.start = self.text[dropped:] + block, self.start - dropped

    def skip_space(self) -> bool:
        """Up to the line that has more. False at the end of the text."""
        while (end := _end_of(_SPACE, self.text, self.start, self.stop)) == self.stop > self.start:
            self.move_to(end)
        self.move_to(max(self.start, self.text.rfind("\n", self.start, end) + 1))
        return self.start < self.stop

    def skip_past(self, pattern: re.Pattern[str]) -> None:
        while not (found := pattern.search(self.text, self.start, self.stop)):
            if self.stop - self.start < self._LENGTH:
                return self.move_to(self.stop)
            self.move_to(self.start + MAX_GAME_LENGTH)
        return self.move_to(found.end())


def _end_of(pattern: re.Pattern[str], text: str, start: int, stop: int) -> int:
    """Of as many matches in a row as there are."""
    while (match := pattern.match(text, start, stop)) and match.end() > start:
        start = match.end()
    return start


def _end_of_game(text: str, start: int, stop: int) -> int:
    at = start
    while (head := _HEAD.match(text, at, stop)) and head.end() > at:
        if second := _second_heading(text, at, head.end()):
            return second
        at = head.end()
    so_far = _Progress(text, at, has_tags=bool(TAG.search(text, start, at)))
    if first_move := _NEXT_MOVES.match(text, at, stop):
        at = first_move.end()
    while (at := _end_of(_MOVES, text, at, stop)) < stop and not _NEXT_TAGS.match(text, at, stop):
        if not (closing := _CLOSING.match(text, at, stop)):  # a blank line, and then move 1
            if so_far.is_whole_at(at):
                return at
            at += 1
        elif last := _LAST_COMMENTS.match(text, at := closing.end(), stop):
            return last.end(1)
        elif _NEXT_MOVES.match(text, at, stop) or not (
            _GOES_ON.match(text, at, stop) or so_far.depth_at(at)
        ):
            return at
    return at


def _second_heading(text: str, start: int, end: int) -> int | None:
    """Where a game that has only tags is followed by the next one.

    The first tag comes again, and those from there on contradict the earlier ones: any of them
    after a blank line, or else both players' names. Other repeated tags are of the same game.
    """
    first = TAG.search(text, start, end)
    if not first or text[start:end].lower().count(f"[{first[1].lower()} ") < 2:
        return None
    known: dict[str, str] = {}
    again, changed, last_end = None, set[str](), start
    for tag in TAG.finditer(text, start, end):
        name = tag[1].lower()
        if known and name == first[1].lower():
            again, changed = (last_end, tag.start()), set()
        if again and known.get(name, tag[2]) != tag[2]:
            changed.add(name)
            if {"white", "black"} <= changed or re.search(r"\n\s*\n", text[slice(*again)]):
                return again[1]
        known[name], last_end = tag[2], tag.end()
    return None


class _Progress:
    """What a game's moves have come to. Few games need it, so it reads only when asked."""

    def __init__(self, text: str, start: int, has_tags: bool) -> None:
        self._text, self._read, self._has_tags = text, start, has_tags
        self._depth, self._has_begun = 0, False

    def depth_at(self, place: int) -> int:
        """How many variations are open."""
        for token in tokens(self._text, self._read, place):
            self._depth = max(self._depth + (token[0] == "(") - (token[0] == ")"), 0)
            if token.lastgroup == "word" and not self._has_begun:
                self._has_begun = not self._has_tags or looks_like_a_move(token[0])
        self._read = place
        return self._depth

    def is_whole_at(self, place: int) -> bool:
        return not self.depth_at(place) and self._has_begun


def _is_game(text: str) -> bool:
    """False for a title or a note: words without tags or moves."""
    if text.startswith("["):
        return True
    kinds, before = set[str | None](), None
    for token in tokens(text, 0, len(text)):
        kind, word = token.lastgroup, token[0]
        is_unclosed = word.startswith("{") and not word.endswith("}")
        is_placed = before == "number" or "word" not in kinds  # not so in "Group A1"
        is_move = kind == "word" and is_placed and looks_like_a_move(word)
        if kind in ("tag", "player") or is_unclosed or is_move:
            return True
        kinds.add(before := kind)
    if "word" not in kinds:
        return "result" in kinds
    is_numbered = "result" in kinds and re.match(FIRST_MOVE, text)
    return bool(is_numbered) or len(_LOOKS_LIKE_A_MOVE.findall(text)) > 2
