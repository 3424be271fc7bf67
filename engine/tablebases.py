"""Opened endgame tables, which all searches of the process share."""

import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .chess.syzygy.tablebases import Tablebases

_MOST_KEPT = 4

_lock = threading.Lock()
_opened: dict[str, "Tablebases"] = {}


def open_tablebases(folders: str, afresh: bool = False) -> "Tablebases":
    """Its `problems` name what cannot be used. `afresh` looks at the folders again."""
    from .chess.syzygy.tablebases import Tablebases

    with _lock:
        known = _opened.pop(folders, None)
        _opened[folders] = known if known and not afresh else Tablebases(folders)
        if len(_opened) > _MOST_KEPT:
            del _opened[next(iter(_opened))]
        return _opened[folders]
