"""Opened endgame tables, which all searches of the process share."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .chess.syzygy.tablebases import Tablebases

_MOST_KEPT = 4

_opened: dict[str, "Tablebases"] = {}


def open_tablebases(folders: str, afresh: bool = False) -> "Tablebases":
    """Its `problems` name what cannot be used. `afresh` looks at the folders again."""
    from .chess.syzygy.tablebases import Tablebases

    tables = _opened.get(folders)
    if tables is None or afresh:
        # Two threads may both open them, which is harmless. A lock would not survive a fork.
        tables = _opened[folders] = Tablebases(folders)
        for oldest in list(_opened)[:-_MOST_KEPT]:
            _opened.pop(oldest, None)
    return tables
