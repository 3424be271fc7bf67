"""A sheet of exercises. Its number and settings fix it for ever."""

import itertools
from typing import Annotated, NamedTuple, TypedDict

from ...variants import Variant, make_variant, names_that_can
from ...variants.exercises import Exercise, SheetRng
from ..common.checks import Choice, Whole, choose
from ..common.records import read_fields, without_nulls

FORMAT = 1
DIFFICULTIES = ("easy", "medium", "hard")
NUMBERS, COUNTS = Whole(1, 999_999), Choice((4, 6, 8, 12))
DEFAULT_VARIANT = "pawnwars"
OWNED = 12
"""Each number of a themed sheet stands for so many puzzles, however many it prints."""


class SheetChoice(TypedDict, total=False):
    """With the variant's options, what decides the exercises."""

    number: Annotated[int, NUMBERS]
    count: Annotated[int, COUNTS]
    difficulty: Annotated[str, Choice(DIFFICULTIES)]
    variant: str
    theme: str


class Task(TypedDict):
    fen: str
    move: str
    line: list[str]
    task: str
    note: str
    answer: str
    idea: str
    motifs: list[str]
    rating: int | None
    reason: str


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
    subject: str = ""
    """Its theme, or whose games it is from."""
    source: str = ""
    """Where the exercises come from, unless they are Pawnstorm's own."""

    @property
    def title(self) -> str:
        title = self.variant.sheet_title or f"{self.variant.title} puzzles"
        return f"{title}: {self.subject}" if self.subject else title

    @property
    def label(self) -> str:
        """All that is needed to make the sheet again, besides the rules."""
        starts = [
            f"from the {option.label.lower()} {str(value).title()}"
            for option, value in self.variant.changes(of_rules=False)
        ]
        parts = [f"Sheet {self.number}", self.difficulty, self.source, *starts]
        return ", ".join(filter(None, parts))

    def as_json(self) -> SheetContent:
        return {
            "format": FORMAT,
            "number": self.number,
            "difficulty": self.difficulty,
            "variant": self.variant.name,
            "title": self.title,
            "label": self.label,
            "rules": self.variant.rules_in_words(),
            "exercises": list(map(task_of, self.exercises)),
        }


def task_of(exercise: Exercise) -> Task:
    line = [move.uci() for move in exercise.line]
    return {
        "fen": exercise.board.fen(),
        "move": line[0],
        "line": line,
        "task": exercise.task,
        "note": exercise.note,
        "answer": exercise.answer,
        "idea": exercise.idea,
        "motifs": list(exercise.motifs),
        "rating": exercise.rating,
        "reason": exercise.reason,
    }


def theme_key(name: str) -> str:
    """Themes match in any letter case, with or without spaces and dashes."""
    return "".join(filter(str.isalnum, name.lower()))


def find_theme(game: Variant, given: str) -> str | None:
    """By its id or by its name, also in the plural."""
    known = {
        theme_key(word): theme for theme in game.themes for word in (theme, game.themes[theme])
    }
    return known.get(key := theme_key(given)) or known.get(key.removesuffix("s"))


def read_theme(game: Variant, given: str) -> str:
    if not game.themes:
        raise ValueError(f"{game.title.lower()} has no themes; chess has")
    return find_theme(game, given) or choose("theme", given, game.themes)


def _themed(number: int, count: int, difficulty: str, game: Variant, given: str) -> Sheet:
    """The numbers go from the easiest puzzles to the hardest. The difficulty is where 1 begins."""
    theme = read_theme(game, given)
    skipped = game.theme_size(theme) // OWNED * DIFFICULTIES.index(difficulty) // len(DIFFICULTIES)
    first = (skipped + number - 1) * OWNED
    exercises = game.themed_exercises(theme, range(first, first + count))
    return Sheet(number, difficulty, game, exercises, game.themes[theme])


def make_sheet(
    number: int = 1,
    count: int = 6,
    difficulty: str = "easy",
    variant: str | None = None,
    theme: str | None = None,
    **options: object,
) -> Sheet:
    """A sheet with fewer exercises is the beginning of one with more. Raises ValueError."""
    given = read_fields([SheetChoice], without_nulls(locals()))
    count, difficulty = given["count"], given["difficulty"]
    if variant is None:
        variant = DEFAULT_VARIANT if theme is None else make_variant().name
    game = make_variant(choose("variant", variant, names_that_can("make exercises")), **options)
    if theme is not None:
        return _themed(number, count, difficulty, game, theme)
    rng = SheetRng(f"{FORMAT};{number};{difficulty};{game.id};{game.start_fen}")
    exercises = list(itertools.islice(game.exercises(difficulty, rng), count))
    if len(exercises) < count:
        raise ValueError(f"this start has too few {difficulty} exercises; choose another start")
    return Sheet(number, difficulty, game, exercises)
