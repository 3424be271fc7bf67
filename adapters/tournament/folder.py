"""A tournament's folder.

tournament.json   the format version, and the settings that make it this tournament
games.jsonl       the record of truth: one finished game a line, on disk before it counts
games.pgn, results.json, report.html   made from those two
"""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..common.files import locked_folder, make_folder, replace_file, sync_folder
from ..common.text import read_text
from ..formats.pgn import RESULTS
from .openings import Opening
from .referee import GameRecord

FORMAT = 1
_OUR_FILES = ("games.jsonl", "games.pgn", "results.json", "report.html")


class Folder(contextlib.AbstractContextManager["Folder"]):
    def __init__(self, path: Path, identity: dict[str, Any]) -> None:
        """Writes nothing yet. Raises ValueError if the folder holds anything it could spoil."""
        self.path, self._identity = path, identity
        self._files = contextlib.ExitStack()
        self._check()

    def _check(self) -> None:
        path = self.path
        if path.exists() and not path.is_dir():
            raise ValueError(f"{path} is not a folder")
        if not (path / "tournament.json").exists():
            if found := [name for name in _OUR_FILES if (path / name).exists()]:
                raise ValueError(
                    f"{path} already has a {found[0]} of its own; choose another --out"
                )
            return
        try:
            stored = json.loads(read_text(path / "tournament.json"))
            version, settings = stored["format"], dict(stored["settings"])
        except (ValueError, KeyError, TypeError):
            raise ValueError(f"{path / 'tournament.json'} is damaged or not Pawnstorm's") from None
        if version != FORMAT:
            raise ValueError(f"{path} has format {version}, which needs a later Pawnstorm")
        wanted = self._identity | {"syzygy": self._identity.get("syzygy")}  # stored only if used
        if changed := [key for key, value in wanted.items() if settings.get(key) != value]:
            raise ValueError(
                f"{path} holds a different tournament"
                f" (with another {' and '.join(changed)} setting); choose another --out"
            )

    def __enter__(self) -> "Folder":
        make_folder(self.path)
        with contextlib.ExitStack() as files:
            files.enter_context(locked_folder(self.path))
            self._check()
            if not (self.path / "tournament.json").exists():
                self.write_json("tournament.json", {"settings": self._identity})
            self._journal = files.enter_context((self.path / "games.jsonl").open("a+b"))
            self._pgn = files.enter_context((self.path / "games.pgn").open("ab"))
            sync_folder(self.path)
            self._files = files.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._files.close()

    def replay(self, total_games: int) -> Iterator[GameRecord]:
        """Each stored game once, rewriting games.pgn on the way. A torn record is left out."""
        seen, line = bytearray(total_games), b"\n"
        self._journal.seek(0)
        self._pgn.truncate(0)
        for line in self._journal:
            record = _parsed(line)
            if record and record.number in range(total_games) and not seen[record.number]:
                seen[record.number] = True
                self._pgn.write(record.pgn.encode() + b"\n")
                yield record
        if not line.endswith(b"\n"):
            self._journal.write(b"\n")
        self._pgn.flush()

    def add(self, record: GameRecord) -> None:
        self._journal.write(json.dumps(record._asdict()).encode() + b"\n")
        self._journal.flush()
        os.fsync(self._journal.fileno())
        self._pgn.write(record.pgn.encode() + b"\n")
        self._pgn.flush()

    def write_json(self, name: str, content: dict[str, Any]) -> None:
        text = json.dumps({"format": FORMAT, **content}, indent=2, allow_nan=False)
        replace_file(self.path / name, text + "\n")


def holds(path: Path, identity: dict[str, Any]) -> bool:
    """Whether this very tournament was begun in the folder."""
    try:
        Folder(path, identity)
    except ValueError:
        return False
    return (path / "tournament.json").exists()


def _parsed(line: bytes) -> GameRecord | None:
    try:
        record = GameRecord(**json.loads(line))
        fen, moves = record.opening
    except (ValueError, TypeError):
        return None
    whole = record.result in RESULTS[:3] and isinstance(record.pgn, str)
    return record._replace(opening=Opening(fen, tuple(moves))) if whole else None
