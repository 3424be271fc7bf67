"""What an engine thought of each move, as PGN comments hold it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import chess

from .engines.base import Reply

_OURS = re.compile(
    r"(?:\[%eval\s+(#?[-+]?\d{1,9}(?:\.\d+)?)(?:,(\d{1,9}))?\]\s*)?"
    r"(?:\[%clk\s[^\]]*\]\s*)?"
    r"(?:\[%emt\s+(\d{1,9}):(\d\d?):(\d\d?(?:\.\d+)?)\]\s*)?"
    r"(?:\[%nodes\s+(\d{1,18})\]\s*)?(pondered)?"
)
_THEIRS = re.compile(
    r"(?:([-+]?M?\d{1,9}(?:\.\d+)?)/(\d{1,9}),?\s*|(?=[\d.]+s\b))"
    r"(?:(?:(\d{1,4}):)?(\d{1,9}(?:\.\d+)?)s?)?(?:.*?\bn=(\d{1,18}))?",
    re.DOTALL,
)
"""Cute Chess, fastchess and XBoard: `+0.31/14 0.29s, n=81234`, for the side that moved."""
_TOKEN = re.compile(r"\{\s*([^}]*)\}|([A-Za-z][^\s{}()]*)|([()])")


class Thought(NamedTuple):
    score: str = ""
    """For White, in pawns or as `#-3`."""
    depth: int | None = None
    seconds: float | None = None
    nodes: int | None = None
    pondered: bool = False


def write_comment(reply: Reply, color: chess.Color, clock: float | None) -> str:
    notes = []
    if reply.score is not None:
        score = reply.score if color == chess.WHITE else -reply.score
        value = f"#{score.mate()}" if score.is_mate() else f"{(score.score() or 0) / 100:.2f}"
        notes.append(f"[%eval {value}{'' if reply.depth is None else f',{reply.depth}'}]")
    if clock is not None:
        notes.append(f"[%clk {_on_a_clock(clock, 3)}]")
    if reply.seconds:
        notes.append(f"[%emt {_on_a_clock(reply.seconds, 4)}]")
    if reply.nodes is not None:
        notes.append(f"[%nodes {reply.nodes}]")
    return " ".join([*notes, "pondered"] if reply.pondered else notes)


def _on_a_clock(seconds: float, digits: int) -> str:
    minutes, rest = divmod(round(seconds, digits), 60)
    return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{rest:0{digits + 3}.{digits}f}"


def read_comment(comment: str, color: chess.Color) -> Thought:
    if comment.startswith("[%") and (ours := _OURS.match(comment)):
        score, depth, hours, minutes, seconds, nodes, pondered = ours.groups()
        spent = 3600 * int(hours) + 60 * int(minutes) + float(seconds) if seconds else None
        return Thought(
            score or "", int(depth) if depth else None, spent, _whole(nodes), bool(pondered)
        )
    if not (theirs := _THEIRS.match(comment)):
        return Thought()
    score, depth, minutes, seconds, nodes = theirs.groups()
    if score:
        sign = "-" if score.startswith("-") == (color == chess.WHITE) else ""
        size = score.lstrip("+-")
        # They count a mate in plies.
        score = f"#{sign}{(int(float(size[1:])) + 1) // 2}" if "M" in size else sign + size
    spent = 60 * int(minutes or 0) + float(seconds) if seconds else None
    return Thought(score or "", _whole(depth), spent, _whole(nodes))


def _whole(digits: str | None) -> int | None:
    return int(digits) if digits else None


def moves_with_comments(moves: str) -> Iterator[tuple[str, str]]:
    """The main line of a game's text, each move with the first comment after it."""
    move, depth = "", 0
    for comment, word, bracket in _TOKEN.findall(moves):
        if bracket:
            depth += 1 if bracket == "(" else -1
        elif not depth:
            if move:
                yield move, comment
            move = word
    if move:
        yield move, ""
