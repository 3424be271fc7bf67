"""The chess puzzles that ship."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chess

from ..exercises import Exercise, SheetRng
from ..tactics import winning_moves
from ..wording import side_name

PUZZLE_FILE = Path(__file__).with_name("puzzles.txt")
"""One puzzle a line. Lines are only ever appended."""
FIRST_SET = 1100
"""Sheets draw on this many lines, for ever."""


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


@functools.cache
def all_puzzles() -> tuple[Puzzle, ...]:
    rows = (row.split(";") for row in PUZZLE_FILE.read_text(encoding="ascii").splitlines())
    return tuple(Puzzle(fen, tuple(line.split()), *rest) for fen, line, *rest in rows)


def puzzle_exercises(difficulty: str, rng: SheetRng) -> Iterator[Exercise]:
    pool = [puzzle for puzzle in all_puzzles()[:FIRST_SET] if puzzle.difficulty == difficulty]
    for puzzle in rng.sample(pool, len(pool)):
        board, line = chess.Board(puzzle.fen), list(map(chess.Move.from_uci, puzzle.line))
        is_one_of_several = puzzle.mate == 1 and len(winning_moves(board)) > 1
        if board.legal_moves.count() >= 3 and not is_one_of_several:
            verdict = "Only {} wins" if not puzzle.mate else f"Only {{}} mates in {puzzle.mate}"
            yield Exercise(board, line, puzzle.task, puzzle.theme, verdict)
