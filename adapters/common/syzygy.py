"""Endgame tables as a user names them."""

import os
from collections.abc import Sequence
from typing import Any

from ...engine.records import Syzygy
from ...engine.tablebases import open_tablebases
from ...variants.wording import quoted

Folders = Syzygy | str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None


def folders_in(given: object) -> list[str]:
    """Takes a folder, a list of them, or a text that parts them as in PATH."""
    names: Sequence[Any] = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(name, str | os.PathLike) for name in names):
        raise ValueError(f"syzygy must be a folder or a list of folders, not {quoted(given)}")
    return [folder for name in names for folder in os.fsdecode(name).split(os.pathsep) if folder]


def read_syzygy(given: object) -> Syzygy | None:
    """Raises ValueError, with the cause, if there is no table at all that can be used."""
    if isinstance(given, Syzygy):
        return given
    if given is None or not (names := folders_in(given)):
        return None
    folders = os.pathsep.join(os.path.abspath(os.path.expanduser(name)) for name in names)
    if not open_tablebases(folders).largest:
        tables = open_tablebases(folders, afresh=True)
        if not tables.largest:
            raise ValueError("; ".join(tables.problems) or f"{folders} holds no Syzygy table")
    return Syzygy(folders)


def problems_with(syzygy: Syzygy | None) -> list[str]:
    """A line for each folder or file that is skipped."""
    return open_tablebases(syzygy.folders).problems if syzygy else []
