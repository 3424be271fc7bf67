"""What the page is told of the variants. Its forms are made from this."""

from typing import NamedTuple

from ...variants import VARIANTS
from ...variants.course import Drill
from ...variants.options import Option


class LessonFacts(NamedTuple):
    id: str
    title: str
    figure: str
    stages: int


class GameFacts(NamedTuple):
    name: str
    title: str
    menu_place: int | None
    options: list[Option]
    pieces: list[str]
    abilities: list[str]
    odds: list[tuple[str, str]]
    sheet_title: str | None
    themes: dict[str, str]
    lessons: list[LessonFacts]
    drills: list[Drill]


def game_facts() -> list[GameFacts]:
    return [
        GameFacts(
            kind.name,
            kind.title,
            kind.menu_place,
            list(kind.options),
            list(kind.pieces),
            kind.abilities(),
            list(kind.odds.items()),
            kind.sheet_title,
            dict(kind.themes),
            [LessonFacts(*one[:3], len(one.stages)) for one in kind.course().lessons],
            list(kind.course().drills),
        )
        for kind in VARIANTS.values()
    ]
