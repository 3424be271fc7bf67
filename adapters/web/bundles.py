"""The files that the page's worker unpacks, in packs.

A pack is gzipped. In it, a line of JSON maps each file's path to its size, and their bytes follow.
gzip's own trailer, a checksum and a length, tells the worker whether it got the pack that it wants.
"""

import gzip
import hashlib
import importlib.util
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from ... import __version__, engine
from ...variants import VARIANTS
from . import bytecode, wasm

_LAYERS = ("engine", "variants", "uci", "adapters")
_NOT_IN_THE_PAGE = (
    *("cli/", "tournament/", "web/", "server/", "xboard/", "session/stdio"),
    *("coach/page", "common/templates", "common/files", "exercises/lichess", "chess/large_net"),
)
_LIBRARIES = ("chess", "fpdf", "fontTools", "defusedxml")
"""Only some versions of fpdf2 need the last."""
_SOURCE_SUFFIXES = (
    *(".py", ".pyx", ".pxi", ".h", ".bin", ".txt"),
    *(".ts", ".tsx", ".js", ".css", ".html", ".json", ".svg"),
)


def package_files(name: str, *suffixes: str) -> Iterator[tuple[str, Path]]:
    """An installed package's files, each with its path inside the package."""
    spec = importlib.util.find_spec(name)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    for path in sorted(folder.rglob("*")):
        if path.suffix in suffixes and "node_modules" not in path.parts:
            yield path.relative_to(folder).as_posix(), path


def _contents(name: str, *suffixes: str, leaving: tuple[str, ...] = ()) -> dict[str, bytes]:
    return {
        f"{name.replace('.', '/')}/{inner}": path.read_bytes()
        for inner, path in package_files(name, *suffixes)
        if not inner.startswith(leaving)
    }


def write_sources(folder: Path, core: bytes) -> None:
    """All that `bytecode` may pick from."""
    root = dict(package_files("pawnstorm", ".py"))["__init__.py"]
    files = {"pawnstorm/__init__.py": root.read_bytes()}
    for layer in _LAYERS:
        files |= _contents(f"pawnstorm.{layer}", ".py", ".bin", ".txt", leaving=_NOT_IN_THE_PAGE)
    files[f"pawnstorm/engine/core/{wasm.MODULE}.abi3.so"] = core
    files["bridge.py"] = Path(__file__).with_name("bridge.py").read_bytes()
    for library in filter(importlib.util.find_spec, _LIBRARIES):
        files |= _contents(library, ".py")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def large_packs() -> dict[str, list[str]]:
    """By variant: what has to be fetched before its first search."""
    return {
        name: [f"{file}.bin" for file in kind.search.large_files] for name, kind in VARIANTS.items()
    }


def make_packs(pyodide: Path, compiled: Path) -> dict[str, bytes]:
    """`compiled` has a folder for each of `bytecode`'s stages."""

    def files_in(stage: str) -> dict[str, bytes]:
        paths = sorted(filter(Path.is_file, (compiled / stage).rglob("*")))
        return {
            f"/{path.relative_to(compiled / stage).as_posix()}": path.read_bytes() for path in paths
        }

    def from_pyodide(*names: str) -> dict[str, bytes]:
        return {name: (pyodide / name).read_bytes() for name in names}

    ours = files_in(bytecode.FIRST)
    packs = {
        "python.bin": from_pyodide("pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm"),
        "engine.bin": ours,
        "pdf.bin": files_in(bytecode.PDF),
    }
    large = {n: f for kind in VARIANTS.values() for n, f in kind.search.large_files.items()}
    for name, file in large.items():
        inner = Path(file).relative_to(Path(engine.__file__).parent).as_posix()
        path = next(path for path in ours if path.endswith(f"/pawnstorm/engine/{inner}"))
        packs[f"{name}.bin"] = {path: ours.pop(path)}
    return {name: _packed(files) for name, files in packs.items()}


def _packed(files: Mapping[str, bytes]) -> bytes:
    sizes = json.dumps({path: len(content) for path, content in files.items()})
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), mtime=0)


def fingerprint() -> str:
    """Changes whenever a source of the page does."""
    digest = hashlib.sha256(__version__.encode())
    for layer in _LAYERS:
        for inner, path in package_files(f"pawnstorm.{layer}", *_SOURCE_SUFFIXES):
            digest.update(inner.encode() + path.read_bytes())
    return digest.hexdigest()[:16]
