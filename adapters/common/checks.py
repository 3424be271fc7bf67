"""Checks of what a user or a program gives.

Each takes the setting's name and the value, returns the value in its standard form, and else raises
a ValueError that names the setting and what it may be.
"""

import math
import re
from collections.abc import Sequence
from numbers import Integral
from typing import NamedTuple

from ...variants.options import choose, read_flag
from ...variants.wording import quoted

__all__ = [
    "Choice",
    "Whole",
    "choose",
    "read_color",
    "read_flag",
    "read_name",
    "read_real",
    "read_seconds",
    "read_string",
    "read_typed_whole",
    "read_whole",
]

UNLIMITED = 10**15
MAX_NAME_LENGTH = 100
_MAX_SECONDS = 86_400


class Default:
    """Marks a parameter's default, so that it can be told from the same value given on purpose."""


class DefaultText(str, Default):
    pass


class DefaultNumber(float, Default):
    pass


def read_color(name: str, given: object) -> bool:
    """Takes "white" and "black", or python-chess's WHITE and BLACK."""
    return given if isinstance(given, bool) else choose(name, given, ("white", "black")) == "white"


def read_string(name: str, given: object) -> str:
    if not isinstance(given, str):
        raise ValueError(f"{name} must be text, not {quoted(given)}")
    return given


def read_name(name: str, given: object) -> str:
    if not (isinstance(given, str) and 0 < len(given) <= MAX_NAME_LENGTH and given.isprintable()):
        raise ValueError(
            f"{name} must be 1 to {MAX_NAME_LENGTH} printable characters, not {quoted(given)}"
        )
    return given


def read_whole(name: str, given: object, least: int = 1, most: int = UNLIMITED) -> int:
    if isinstance(given, bool) or not (isinstance(given, Integral) and least <= int(given) <= most):
        span = f"of at least {least}" if most == UNLIMITED else f"from {least} to {most}"
        raise ValueError(f"{name} must be a whole number {span}, not {quoted(given)}")
    return int(given)


def read_typed_whole(name: str, given: object, least: int = 1, most: int = UNLIMITED) -> int:
    """The same, where the number may come as text."""
    is_number = isinstance(given, str) and re.fullmatch(r"\s*-?[0-9]{1,18}\s*", given)
    return read_whole(name, int(str(given)) if is_number else given, least, most)


def read_real(name: str, given: object) -> float:
    """A finite number, which may come as text."""
    try:
        number = float(str(given))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"{name} must be a number, not {quoted(given)}")
    return number


def read_seconds(name: str, given: object) -> float:
    if (
        isinstance(given, bool)
        or not isinstance(given, int | float)
        or not 0 < given <= _MAX_SECONDS
    ):
        raise ValueError(
            f"{name} must be above 0 and at most {_MAX_SECONDS} seconds, not {quoted(given)}"
        )
    return float(given)


class Whole(NamedTuple):
    """`read_whole` with its bounds, for a record's field."""

    least: int = 1
    most: int = UNLIMITED

    def __call__(self, name: str, given: object) -> int:
        return read_whole(name, given, self.least, self.most)


class Choice(NamedTuple):
    """One of some words or numbers, for a record's field. A number may come as text."""

    values: Sequence[str] | Sequence[int]

    def __call__(self, name: str, given: object) -> str | int:
        named = {str(value): value for value in self.values}
        return named[choose(name, str(given) if type(given) is int else given, named)]
