"""How a sheet goes onto paper. None of it changes the exercises."""

import unicodedata
from typing import NamedTuple

from ...variants.options import choose
from ...variants.wording import quoted
from .sheets import one_of

MAX_TITLE_LENGTH = 80


class Layout(NamedTuple):
    paper: str = "a4"
    per_page: int = 6
    key: str = "with"
    title: str | None = None

    def checked(self) -> "Layout":
        """The same in standard spelling. Raises ValueError, naming the values allowed."""
        title = "" if self.title is None else self.title
        if not isinstance(title, str) or len(title) > MAX_TITLE_LENGTH:
            raise ValueError(
                f"title must be at most {MAX_TITLE_LENGTH} characters: {quoted(title)}"
            )
        return Layout(
            choose("paper", self.paper, ("a4", "letter")),
            one_of("per_page", self.per_page, (2, 4, 6)),
            choose("key", self.key, ("with", "none", "only")),
            " ".join(unicodedata.normalize("NFC", title).split()) or None,
        )
