"""What the page is told of the variants. Its forms are made from this."""

from pathlib import Path
from typing import NamedTuple

from ...variants import VARIANTS, Variant
from ...variants.options import Option


class GameFacts(NamedTuple):
    name: str
    title: str
    menu_place: int | None
    options: list[Option]
    pieces: list[str]
    abilities: list[str]
    odds: list[tuple[str, str]]
    sheet_title: str | None
    archives: list[str]
    """What has to be fetched before its first search."""


def archives_of(kind: type[Variant]) -> dict[str, Path]:
    return {f"{name}.zip": Path(path) for name, path in kind.search.large_files.items()}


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
            list(archives_of(kind)),
        )
        for kind in VARIANTS.values()
    ]
