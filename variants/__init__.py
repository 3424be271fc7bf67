"""What each game is, and the ways to find one: by its name, a position or a board."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .base import Variant
from .chess import Chess, Chess960
from .endings import TERMINATIONS
from .options import Option, choose, read_options
from .pawnwars import PawnsOnly, PawnWars

if TYPE_CHECKING:
    import chess

__all__ = [
    "OPTIONS",
    "VARIANTS",
    "Variant",
    "make_variant",
    "names_that_can",
    "register",
    "rule_sets",
    "suggested_variant",
    "variant_for_fen",
    "variant_of",
]

VARIANTS: dict[str, type[Variant]] = {}
"""By name. The first is the default."""
OPTIONS: dict[str, Option] = {}
"""Of all variants, by name. Every front end takes them all, and a game heeds its own."""


def register(kind: type[Variant]) -> None:
    """Make a game known. Call it before any front end starts."""
    clashes = [option.name for option in kind.options if OPTIONS.get(option.name, option) != option]
    if kind.name in VARIANTS or clashes:
        raise ValueError(f"another variant has the name {(clashes or [kind.name])[0]!r}")
    VARIANTS[kind.name] = kind
    TERMINATIONS.update(kind.terminations)
    OPTIONS.update({option.name: option for option in kind.options})


for _kind in (Chess, Chess960, PawnWars, PawnsOnly):
    register(_kind)


def make_variant(name: object = None, /, **options: object) -> Variant:
    """Without a name it is the default, unless an option of another game has been changed.

    Raises ValueError for an unknown name or a bad value. Letter case and spaces do not matter.
    """
    if unknown := options.keys() - OPTIONS.keys():
        raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")
    values = read_options(OPTIONS.values(), options)
    if name is None:
        changed = {option for option in values if values[option] != OPTIONS[option].default}
        owners = (
            kind.name
            for kind in VARIANTS.values()
            if any(option.name in changed for option in kind.options)
        )
        name = next(owners, next(iter(VARIANTS)))
    return VARIANTS[choose("variant", name, VARIANTS)](**values)


def names_that_can(ability: str) -> list[str]:
    return [name for name, kind in VARIANTS.items() if ability in kind.abilities()]


def rule_sets() -> Iterator[Variant]:
    """Every game under every choice of its rules."""
    for kind in VARIANTS.values():
        yield from kind.rule_sets()


def suggested_variant(fen: str, chosen: Variant, /, **options: object) -> Variant:
    """The chosen variant, unless that is the default and the position points to another game."""
    if chosen != make_variant():
        return chosen
    suggested = (kind.name for kind in VARIANTS.values() if kind.is_suggested_by(fen))
    return make_variant(next(suggested, None), **options)


def variant_for_fen(fen: str, chosen: Variant, /, **options: object) -> Variant:
    """The chosen variant, unless the position can only be of another game."""
    for kind in VARIANTS.values():
        if kind.recognizes(fen) and not chosen.recognizes(fen):
            return make_variant(kind.name, **options)
    return chosen


def variant_of(board: "chess.Board") -> Variant:
    """The variant, with its rules, that a python-chess board is playing."""
    boards = {variant: variant.empty_board() for variant in rule_sets()}
    return next(
        variant
        for ancestor in type(board).__mro__
        for variant, empty in boards.items()
        if (type(empty), empty.chess960) == (ancestor, board.chess960)
    )
