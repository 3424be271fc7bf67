"""How a sheet goes onto paper. None of it changes the exercises."""

import unicodedata
from typing import Annotated, NamedTuple

from ...variants.wording import quoted
from ..common.checks import Choice
from ..common.records import read_fields

MAX_TITLE_LENGTH = 80


def _read_title(name: str, given: object) -> str | None:
    if not isinstance(given, str) or len(given) > MAX_TITLE_LENGTH:
        raise ValueError(f"{name} must be at most {MAX_TITLE_LENGTH} characters: {quoted(given)}")
    return " ".join(unicodedata.normalize("NFC", given).split()) or None


class Layout(NamedTuple):
    paper: Annotated[str, Choice(("a4", "letter"))] = "a4"
    per_page: Annotated[int, Choice((2, 4, 6))] = 6
    key: Annotated[str, Choice(("with", "none", "only"))] = "with"
    title: Annotated[str | None, _read_title] = None

    def checked(self) -> "Layout":
        """The same in standard spelling. Raises ValueError, naming the values allowed."""
        return Layout(**read_fields([Layout], self._asdict()))
