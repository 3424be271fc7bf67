"""Exercises to solve on a screen, chosen to suit the solver."""

import functools
import random
from collections.abc import Collection
from typing import Annotated, TypedDict

from ...variants import Variant, make_variant, names_that_can
from ...variants.exercises import Exercise
from ...variants.wording import quoted
from ..common.checks import Whole, choose
from .attempts import Attempt, AttemptState
from .sheets import Task, read_theme, task_of

_FIRST_RATING, _SPREAD = 800, 120
"""Exercises whose ratings differ by less than the spread come in any order."""


class PracticeChoice(TypedDict, total=False):
    variant: str
    theme: str
    rating: Annotated[int, Whole(0, 4000), "the solver's"]
    seen: Annotated[list[str], "the names of exercises to avoid while there are others"]
    name: Annotated[str, "of an exercise, to go on with it or have it again"]
    moves: Annotated[list[str], "the solver's so far"]


class Practised(TypedDict):
    name: Annotated[str, "it never changes"]
    exercise: Task
    attempt: AttemptState


def practise(choice: PracticeChoice) -> Practised:
    names = names_that_can("make exercises")
    variant = make_variant(choose("variant", choice.get("variant", names[0]), names))
    theme = read_theme(variant, choice["theme"]) if "theme" in choice else None
    name = choice.get("name") or _suitable(
        variant, theme, choice.get("rating", _FIRST_RATING), set(choice.get("seen", ()))
    )
    if name not in variant.practice_ratings(None):
        raise ValueError(f"there is no exercise named {quoted(name)}")
    exercise = _exercise(variant, name)
    attempt = Attempt(variant, exercise, choice.get("moves", ()))
    return {"name": name, "exercise": task_of(exercise), "attempt": attempt.as_json()}


def _suitable(variant: Variant, theme: str | None, rating: int, seen: Collection[str]) -> str:
    ratings = variant.practice_ratings(theme)
    fresh = [name for name in ratings if name not in seen] or list(ratings)
    return min(fresh, key=lambda name: abs(ratings[name] - rating) + _SPREAD * random.random())


@functools.lru_cache(maxsize=4)
def _exercise(variant: Variant, name: str) -> Exercise:
    return variant.practice_exercise(name)
