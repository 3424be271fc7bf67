"""The shipped chess puzzles, the one for each date, and the judging of an attempt."""

import bisect
import datetime
import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import chess

from ...variants.tactics import name_at, wins_at_once
from ...variants.wording import quoted, side_name
from ..formats.notation import read_move

PUZZLE_FILE = Path(__file__).with_name("puzzles.txt")
"""One puzzle a line. Lines are only ever appended."""

FIRST_SET = 1100
_ERAS = ((datetime.date.min, range(FIRST_SET)),)
"""From each date on, the lines that the days go through. New puzzles get an era of their own,
which starts in the future and is more than three years long, so that no past date changes."""


class Puzzle(NamedTuple):
    fen: str
    line: tuple[str, ...]
    """It starts and ends with a move of the solver."""
    theme: str
    difficulty: str

    @property
    def mate(self) -> int | None:
        return int(self.theme[-1]) if self.theme.startswith("mate in") else None

    @property
    def task(self) -> str:
        aim = self.theme if self.mate else "win material"
        return f"{side_name(' w ' in self.fen)} to move and {aim}"

    def as_row(self) -> str:
        return ";".join((self.fen, " ".join(self.line), self.theme, self.difficulty))

    def as_json(self) -> dict[str, Any]:
        solution = chess.Board(self.fen).variation_san(map(chess.Move.from_uci, self.line))
        return self._asdict() | {"line": list(self.line), "task": self.task, "solution": solution}


@functools.cache
def all_puzzles() -> tuple[Puzzle, ...]:
    rows = (row.split(";") for row in PUZZLE_FILE.read_text(encoding="ascii").splitlines())
    return tuple(Puzzle(fen, tuple(line.split()), *rest) for fen, line, *rest in rows)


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
        return list(map(chess.Move.from_uci, self.puzzle.line[len(self.board.move_stack) :]))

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

    def hint(self) -> tuple[str, str]:
        """The square of the piece to move, and the same in words."""
        square = self._rest[0].from_square
        return chess.square_name(square), f"Look at your {name_at(self.board, square)}."

    def as_json(self) -> dict[str, Any]:
        board, solved = self.board, self.is_solved
        return {
            "fen": board.fen(),
            "turn": chess.COLOR_NAMES[board.turn],
            "check": board.is_check(),
            "moves": [move.uci() for move in board.move_stack],
            "text": board.root().variation_san(board.move_stack),
            "legal": [] if solved else sorted(move.uci() for move in board.legal_moves),
            "right": self.was_right,
            "solved": solved,
            "hint": None if solved else dict(zip(("square", "text"), self.hint(), strict=True)),
        }
