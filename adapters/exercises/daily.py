"""The puzzle for each date."""

import bisect
import datetime
from collections.abc import Sequence
from typing import TypedDict

import chess

from ...variants import make_variant
from ...variants.chess.puzzles import FIRST_SET, Puzzle, all_puzzles
from ...variants.wording import quoted
from . import attempts

_ERAS = ((datetime.date.min, range(FIRST_SET)),)
"""From each date on, the lines that the days go through. New puzzles get an era of their own,
which starts in the future and is more than three years long, so that no past date changes."""


class DailyPuzzle(TypedDict):
    date: str
    fen: str
    line: list[str]
    theme: str
    motifs: list[str]
    rating: int
    difficulty: str
    task: str
    solution: str


def read_date(given: object) -> datetime.date:
    """None is today, by this machine's calendar. Raises ValueError."""
    if given is None:
        return datetime.date.today()
    try:
        return datetime.datetime.strptime(str(given).strip(), "%Y-%m-%d").date()
    except ValueError:
        raise ValueError(
            f"date must be a real day, written like 2027-01-31, not {quoted(given)}"
        ) from None


def puzzle_for(date: datetime.date) -> Puzzle:
    first_day, lines = _ERAS[bisect.bisect(_ERAS, date, key=lambda era: era[0]) - 1]
    return all_puzzles()[lines[(date - first_day).days % len(lines)]]


def daily_json(date: datetime.date) -> DailyPuzzle:
    puzzle = puzzle_for(date)
    return {
        "date": date.isoformat(),
        "fen": puzzle.fen,
        "line": list(puzzle.line),
        "theme": puzzle.theme,
        "motifs": list(puzzle.motifs),
        "rating": puzzle.rating,
        "difficulty": puzzle.difficulty,
        "task": puzzle.task,
        "solution": chess.Board(puzzle.fen).variation_san(puzzle.moves),
    }


class Attempt(attempts.Attempt):
    def __init__(self, puzzle: Puzzle, moves: Sequence[str] = ()) -> None:
        self.puzzle = puzzle
        super().__init__(make_variant(), puzzle.as_exercise(), moves)
