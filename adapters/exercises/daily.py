"""The puzzle for each date, and the judging of an attempt."""

import bisect
import datetime
from collections.abc import Sequence
from typing import TypedDict

import chess

from ...variants.chess.puzzles import FIRST_SET, Puzzle, all_puzzles
from ...variants.tactics import name_at, wins_at_once
from ...variants.wording import quoted
from ..common.records import Color, color_name
from ..formats.notation import read_move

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


class Clue(TypedDict):
    square: str
    text: str


class AttemptState(TypedDict):
    fen: str
    turn: Color
    check: bool
    moves: list[str]
    text: str
    legal: list[str]
    right: bool
    solved: bool
    hint: Clue | None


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


class Attempt:
    """A person's way through a puzzle. A wrong move changes nothing, so they can try again."""

    def __init__(self, puzzle: Puzzle, moves: Sequence[str] = ()) -> None:
        """`moves` are the solver's own so far. `was_right` tells of the last."""
        self.puzzle, self.board, self.was_right = puzzle, chess.Board(puzzle.fen), True
        for move in moves:
            self.play(move)

    @property
    def is_solved(self) -> bool:
        return self.board.is_checkmate() or not self._rest

    @property
    def _rest(self) -> list[chess.Move]:
        return self.puzzle.moves[len(self.board.move_stack) :]

    def play(self, text: str) -> None:
        """A right move is made, and answered. Raises ValueError for one that is not legal."""
        if self.is_solved:
            raise ValueError("the puzzle is already solved")
        move, (expected, *replies) = read_move(self.board, text), self._rest
        self.was_right = move == expected or wins_at_once(self.board, move)
        if self.was_right:
            self.board.push(move)
            if not self.is_solved:
                self.board.push(replies[0])

    def hint(self) -> Clue:
        """The square of the piece to move, and the same in words."""
        square = self._rest[0].from_square
        text = f"Look at your {name_at(self.board, square)}."
        return {"square": chess.square_name(square), "text": text}

    def as_json(self) -> AttemptState:
        board, solved = self.board, self.is_solved
        return {
            "fen": board.fen(),
            "turn": color_name(board.turn),
            "check": board.is_check(),
            "moves": [move.uci() for move in board.move_stack],
            "text": board.root().variation_san(board.move_stack),
            "legal": [] if solved else sorted(move.uci() for move in board.legal_moves),
            "right": self.was_right,
            "solved": solved,
            "hint": None if solved else self.hint(),
        }
