"""What a variant teaches: lessons to learn by moving the pieces, and endings to play out."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import chess

Test = Callable[[chess.Board], bool]


class Tour(NamedTuple):
    """The learner moves again and again, until a piece has landed on each of the stars."""

    text: str
    fen: str
    stars: str
    praise: str = "Well done!"


class Arrangement(NamedTuple):
    """The learner moves again and again, until the pieces stand as in the placement."""

    text: str
    fen: str
    placement: str
    praise: str = "Well done!"


class Question(NamedTuple):
    """One move. The right ones are listed in SAN, or pass a test of the board after them."""

    text: str
    fen: str
    right: str | Test
    wrong: str
    praise: str = "Well done!"
    last_move: str | None = None


Stage = Tour | Arrangement | Question


class Lesson(NamedTuple):
    id: str
    title: str
    figure: str
    """The piece that stands for it."""
    stages: Sequence[Stage]


class Drill(NamedTuple):
    """The learner plays White against the engine."""

    id: str
    title: str
    figure: str
    goal: Literal["win", "draw"]
    advice: str
    fens: list[str]


class Course(NamedTuple):
    lessons: Sequence[Lesson]
    drills: Sequence[Drill]
