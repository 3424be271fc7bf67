"""A sheet of exercises. Its number and settings fix it for ever."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import chess

from ...variants import Switches, Variant, make_variant
from ...variants.options import choose
from ...variants.tactics import winning_moves
from ...variants.wording import quoted, side_name
from .dice import Dice
from .pawn_races import find_races
from .puzzles import FIRST_SET, all_puzzles

FORMAT = 1
COUNTS = (4, 6, 8, 12)
DIFFICULTIES = ("easy", "medium", "hard")
MAX_NUMBER = 999_999


class Exercise(NamedTuple):
    board: chess.Board
    line: Sequence[chess.Move]
    task: str
    idea: str
    verdict: str = "Only {} wins"

    @property
    def note(self) -> str:
        """What the diagram cannot show: that en passant is possible."""
        square, step = self.board.ep_square, 8 if self.board.turn else -8
        if square is None or not self.board.has_legal_en_passant():
            return ""
        origin, target = chess.square_name(square + step), chess.square_name(square - step)
        return f"The last move was {origin}-{target}."

    @property
    def answer(self) -> str:
        verdict = self.verdict.format(self.board.san(self.line[0]))
        return f"{verdict}: {self.board.variation_san(self.line)}"

    def as_json(self) -> dict[str, Any]:
        line = [move.uci() for move in self.line]
        words = {name: getattr(self, name) for name in ("task", "note", "answer", "idea")}
        return {"fen": self.board.fen(), "move": line[0], "line": line, **words}


class Sheet(NamedTuple):
    number: int
    difficulty: str
    variant: Variant
    start: str
    exercises: list[Exercise]

    @property
    def title(self) -> str:
        return "Pawn races" if self.variant.solvable else "Chess puzzles"

    @property
    def label(self) -> str:
        """All that is needed to make the sheet again, besides the rules."""
        start = f", from the start {self.start.title()}" * (self.start != "classic")
        return f"Sheet {self.number}, {self.difficulty}{start}"

    def as_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "number": self.number,
            "difficulty": self.difficulty,
            "variant": self.variant.name,
            "title": self.title,
            "label": self.label,
            "rules": self.variant.rules_in_words(),
            "exercises": [exercise.as_json() for exercise in self.exercises],
        }


def one_of(name: str, given: object, allowed: Sequence[int]) -> int:
    return int(choose(name, str(given), map(str, allowed)))


def make_sheet(
    number: int = 1,
    count: int = 6,
    difficulty: str = "easy",
    variant: str = "pawnwars",
    switches: Switches | None = None,
) -> Sheet:
    """A sheet with fewer exercises is the beginning of one with more. Raises ValueError."""
    if type(number) is not int or not 1 <= number <= MAX_NUMBER:
        raise ValueError(f"number must be from 1 to {MAX_NUMBER}, not {quoted(number)}")
    count, difficulty = (
        one_of("count", count, COUNTS),
        choose("difficulty", difficulty, DIFFICULTIES),
    )
    game = make_variant(choose("variant", variant, ("pawnwars", "pawnsonly", "chess")), switches)
    dice = Dice(f"{FORMAT};{number};{difficulty};{game.describe()};{game.start_fen}")
    source = (
        _pawn_exercises(game, difficulty, dice)
        if game.solvable
        else _chess_exercises(difficulty, dice)
    )
    exercises = list(itertools.islice(source, count))
    if len(exercises) < count:
        raise ValueError(f"this start has too few {difficulty} exercises; choose another start")
    start = (switches or Switches()).checked().start if game.solvable else "classic"
    return Sheet(number, difficulty, game, start, exercises)


def _pawn_exercises(variant: Variant, difficulty: str, dice: Dice) -> Iterator[Exercise]:
    for board, line, idea in find_races(variant, difficulty, dice):
        yield Exercise(board, line, f"{side_name(board.turn)} to move and win", idea)


def _chess_exercises(difficulty: str, dice: Dice) -> Iterator[Exercise]:
    pool = [puzzle for puzzle in all_puzzles()[:FIRST_SET] if puzzle.difficulty == difficulty]
    for puzzle in dice.sample(pool, len(pool)):
        board, line = chess.Board(puzzle.fen), list(map(chess.Move.from_uci, puzzle.line))
        is_one_of_several = puzzle.mate == 1 and len(winning_moves(board)) > 1
        if board.legal_moves.count() >= 3 and not is_one_of_several:
            verdict = "Only {} wins" if not puzzle.mate else f"Only {{}} mates in {puzzle.mate}"
            yield Exercise(board, line, puzzle.task, puzzle.theme, verdict)
