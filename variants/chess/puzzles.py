"""The chess puzzles that ship."""

import functools
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chess

from ...engine.records import Line, Score
from ..exercises import Exercise, SheetRng
from ..tactics import winning_moves
from ..wording import side_name

PUZZLE_FILE = Path(__file__).with_name("puzzles.txt")
"""One puzzle a line. Lines are only ever appended."""
FIRST_SET = 1100
"""Sheets draw on this many lines, for ever."""
THEME_FILE = Path(__file__).with_name("themes.txt")
"""In the same form, each theme's in the order of its sheets. Sheets of format 1 depend on it."""
_WON = 300
"""In centipawns. No puzzle stores its score, and the coach only asks who is winning."""


class Puzzle(NamedTuple):
    fen: str
    line: tuple[str, ...]
    """It starts and ends with a move of the solver."""
    theme: str
    difficulty: str
    motifs: tuple[str, ...] = ()
    rating: int = 0

    @property
    def name(self) -> str:
        """The page stores it."""
        return f"{zlib.crc32(self.fen.encode()):08x}"

    @property
    def moves(self) -> list[chess.Move]:
        return list(map(chess.Move.from_uci, self.line))

    @property
    def mate(self) -> int | None:
        return (len(self.line) + 1) // 2 if "mate" in self.motifs else None

    @property
    def task(self) -> str:
        aim = f"mate in {self.mate}" if self.mate else "win material"
        return f"{side_name(' w ' in self.fen)} to move and {aim}"

    @property
    def scored_line(self) -> Line:
        return Line(Score(_WON, self.mate), self.line)

    @property
    def suits_a_sheet(self) -> bool:
        """There is a choice, and a key can give the one answer."""
        board = chess.Board(self.fen)
        is_one_of_several = self.mate == 1 and len(winning_moves(board)) > 1
        return board.legal_moves.count() >= 3 and not is_one_of_several

    def as_exercise(self) -> Exercise:
        verdict = f"Only {{}} mates in {self.mate}" if self.mate else "Only {} wins"
        board = chess.Board(self.fen)
        return Exercise(board, self.moves, self.task, self.theme, verdict, self.motifs, self.rating)

    def as_row(self) -> str:
        fen, line, theme, difficulty, motifs, rating = self
        return ";".join((fen, " ".join(line), theme, difficulty, " ".join(motifs), str(rating)))

    @classmethod
    def from_row(cls, row: str) -> "Puzzle":
        fen, line, theme, difficulty, motifs, rating = row.split(";")
        return cls(fen, tuple(line.split()), theme, difficulty, tuple(motifs.split()), int(rating))


@functools.cache
def all_puzzles(path: Path = PUZZLE_FILE) -> tuple[Puzzle, ...]:
    return tuple(map(Puzzle.from_row, path.read_text(encoding="ascii").splitlines()))


@functools.cache
def named_puzzles() -> dict[str, Puzzle]:
    return {puzzle.name: puzzle for puzzle in (*all_puzzles(), *all_puzzles(THEME_FILE))}


def themed_puzzles(theme: str) -> list[Puzzle]:
    return [puzzle for puzzle in all_puzzles(THEME_FILE) if puzzle.theme == theme]


def puzzle_exercises(difficulty: str, rng: SheetRng) -> Iterator[Exercise]:
    pool = [puzzle for puzzle in all_puzzles()[:FIRST_SET] if puzzle.difficulty == difficulty]
    return (puzzle.as_exercise() for puzzle in rng.sample(pool, len(pool)) if puzzle.suits_a_sheet)
