"""What tells one build of an engine from another."""

import contextlib
import functools
import hashlib
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from .... import __version__
from ....engine import core
from ..players import Player
from ..processes import command_line
from .options import Declared

OWN, NAME = "Pawnstorm", "the name that it gives"
_NETWORKS = (".nnue", ".nn", ".net", ".bin", ".onnx", ".weights", ".gz")
_WRITTEN_TO = re.compile(r"(?i)(?<![a-z])log|log(?![a-z])|logfile|debug|learn|experience|hash")
_MOST_FILES, _MOST_BYTES = 40, 2 << 30

Fingerprint = dict[str, str]
"""By the part, such as `the executable`: a digest, or a version."""


def files_of(player: Player, declared: Iterable[Declared] = ()) -> Fingerprint:
    """The executable, and the files that its arguments, its options and their defaults name."""
    found = {OWN: _own_build()} if player.command is None else {}
    for part, path in _candidates(player, declared):
        with contextlib.suppress(OSError, ValueError):
            status = path.stat()
            if path.is_file() and status.st_size <= _MOST_BYTES and len(found) < _MOST_FILES:
                found.setdefault(part, _digest(path, status.st_size, status.st_mtime_ns))
    return found


def differences(known: Mapping[str, str], found: Mapping[str, str]) -> list[str]:
    """A part that was not known makes none: the engine may have written that file itself."""
    changed = [part for part in known if found.get(part) != known[part]]
    # An XBoard engine that is slow to start gives no name.
    return [part for part in changed if part != NAME or (known[NAME] and found.get(NAME))]


def _candidates(player: Player, declared: Iterable[Declared]) -> Iterator[tuple[str, Path]]:
    folder, texts = Path(player.folder or ""), dict(player.options)
    folders = [folder]
    if player.command is not None:
        program, *arguments = command_line(player.command, player.folder)
        yield "the executable", Path(program)
        for name in (argument.rpartition("=")[2] for argument in arguments):
            if not _WRITTEN_TO.search(Path(name).name) or name.endswith((".py", ".js", ".jar")):
                yield f"the file {name}", folder / name
        folders.append(Path(program).parent)
        given = {name.lower() for name in texts}
        texts |= {
            option.name: option.default
            for option in declared
            if option.kind == "string" and option.name.lower() not in given
        }
    for name, text in texts.items():
        for place in () if _WRITTEN_TO.search(name) else folders:
            yield f"the file of its option {name.lower()}", place / text.strip('"')
    for path in sorted(folder.glob("*")) if player.folder else ():
        if path.suffix.lower() in _NETWORKS and not _WRITTEN_TO.search(path.name):
            yield f"the file {path.name}", path


@functools.cache
def _digest(path: Path, *stamp: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@functools.cache
def _own_build() -> str:
    compiled = Path(str(sys.modules[core.ChessWorker.__module__].__file__))
    parts = [compiled, *sorted(compiled.parents[1].glob("*/*.bin"))]
    digest = hashlib.sha256("".join(map(_digest, parts)).encode()).hexdigest()
    return f"{__version__} ({digest[:8]})"
