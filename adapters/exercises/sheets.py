"""A sheet of exercises. Its number and settings fix it for ever."""

import itertools
from typing import Annotated, NamedTuple, TypedDict

from ...variants import Variant, make_variant, names_that_can
from ...variants.exercises import Exercise, SheetRng
from ..common.checks import Choice, Whole, choose
from ..common.records import read_fields

FORMAT = 1
DIFFICULTIES = ("easy", "medium", "hard")
DEFAULT_VARIANT = "pawnwars"


class SheetChoice(TypedDict, total=False):
    """With the variant's options, what decides the exercises."""

    number: Annotated[int, Whole(1, 999_999)]
    count: Annotated[int, Choice((4, 6, 8, 12))]
    difficulty: Annotated[str, Choice(DIFFICULTIES)]
    variant: str


class Task(TypedDict):
    fen: str
    move: str
    line: list[str]
    task: str
    note: str
    answer: str
    idea: str


class SheetContent(TypedDict):
    format: int
    number: int
    difficulty: str
    variant: str
    title: str
    label: str
    rules: str
    exercises: list[Task]


class Sheet(NamedTuple):
    number: int
    difficulty: str
    variant: Variant
    exercises: list[Exercise]

    @property
    def title(self) -> str:
        return str(self.variant.sheet_title)

    @property
    def label(self) -> str:
        """All that is needed to make the sheet again, besides the rules."""
        starts = [
            f"from the {option.label.lower()} {str(value).title()}"
            for option, value in self.variant.changes(of_rules=False)
        ]
        return ", ".join([f"Sheet {self.number}", self.difficulty, *starts])

    def as_json(self) -> SheetContent:
        return {
            "format": FORMAT,
            "number": self.number,
            "difficulty": self.difficulty,
            "variant": self.variant.name,
            "title": self.title,
            "label": self.label,
            "rules": self.variant.rules_in_words(),
            "exercises": list(map(_task, self.exercises)),
        }


def _task(exercise: Exercise) -> Task:
    line = [move.uci() for move in exercise.line]
    return {
        "fen": exercise.board.fen(),
        "move": line[0],
        "line": line,
        "task": exercise.task,
        "note": exercise.note,
        "answer": exercise.answer,
        "idea": exercise.idea,
    }


def make_sheet(
    number: int = 1,
    count: int = 6,
    difficulty: str = "easy",
    variant: str = DEFAULT_VARIANT,
    **options: object,
) -> Sheet:
    """A sheet with fewer exercises is the beginning of one with more. Raises ValueError."""
    given = read_fields([SheetChoice], locals())
    count, difficulty = given["count"], given["difficulty"]
    game = make_variant(choose("variant", variant, names_that_can("make exercises")), **options)
    rng = SheetRng(f"{FORMAT};{number};{difficulty};{game.id};{game.start_fen}")
    exercises = list(itertools.islice(game.exercises(difficulty, rng), count))
    if len(exercises) < count:
        raise ValueError(f"this start has too few {difficulty} exercises; choose another start")
    return Sheet(number, difficulty, game, exercises)
