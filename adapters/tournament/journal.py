"""A file that only grows: the record of a long run."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..common.files import naming, sync_folder


def append(path: Path, text: str, sync: bool = False) -> None:
    """Raises OSError, naming the file."""
    is_new = sync and not path.exists()
    with naming(path), path.open("ab") as file:
        file.write(text.encode(errors="replace"))
        if sync:
            file.flush()
            os.fsync(file.fileno())
    if is_new:
        sync_folder(path.parent)


class Journal:
    """One JSON object a line, on disk before it counts."""

    def __init__(self, path: Path) -> None:
        self.path, self._is_torn = path, False

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """A torn line is left out. Read it once before adding to it."""
        line = b"\n"
        if self.path.exists():
            with naming(self.path), self.path.open("rb") as file:
                for line in file:
                    entry = None
                    with contextlib.suppress(ValueError, RecursionError):
                        entry = json.loads(line)
                    if isinstance(entry, dict):
                        yield entry
        self._is_torn = not line.endswith(b"\n")

    def add(self, *entries: dict[str, Any]) -> None:
        lines = "".join(f"{json.dumps(entry)}\n" for entry in entries)
        append(self.path, "\n" * self._is_torn + lines, sync=True)
        self._is_torn = False
