"""The Python that the page's worker runs, packed as archives that unpack into site-packages."""

import hashlib
import importlib.util
import io
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from ... import __version__, engine
from ...variants import VARIANTS
from . import wasm
from .games import archives_of

_LAYERS = ("engine", "variants", "uci", "adapters")
_NOT_IN_THE_PAGE = ("cli/", "tournament/", "web/", "server/", "session/stdio")
_CHESS_MODULES = ("__init__", "engine", "pgn", "svg", "variant")
_UNUSED_FONT_TOOLS = ("cu2qu/", "qu2cu/", "voltLib/", "mtiLib/", "merge/", "ufoLib/")
_SOURCE_SUFFIXES = (".py", ".pyx", ".pxi", ".h", ".bin", ".txt", ".ts", ".css", ".html", ".json")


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


def _zipped(files: Mapping[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packer:
        for name, content in files.items():
            packer.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return archive.getvalue()


def make_bundles(core: bytes) -> dict[str, bytes]:
    """`engine.zip` is needed at once. The other archives are fetched when first used."""
    ours = {
        "pawnstorm/__init__.py": dict(package_files("pawnstorm", ".py"))["__init__.py"].read_bytes()
    }
    for layer in _LAYERS:
        ours |= _contents(f"pawnstorm.{layer}", ".py", ".bin", ".txt", leaving=_NOT_IN_THE_PAGE)
    ours[f"pawnstorm/engine/core/{wasm.MODULE}.abi3.so"] = core
    chess = _contents("chess", ".py")
    ours |= {f"chess/{name}.py": chess[f"chess/{name}.py"] for name in _CHESS_MODULES}
    pdf = _contents("fpdf", ".py") | _contents("fontTools", ".py", leaving=_UNUSED_FONT_TOOLS)
    if importlib.util.find_spec("defusedxml"):  # which some versions of fpdf2 need
        pdf |= _contents("defusedxml", ".py")
    archives = {"engine.zip": ours, "pdf.zip": pdf}
    large = {name: file for kind in VARIANTS.values() for name, file in archives_of(kind).items()}
    for archive, file in large.items():
        path = f"pawnstorm/engine/{file.relative_to(Path(engine.__file__).parent).as_posix()}"
        archives[archive] = {path: ours.pop(path)}
    return {archive: _zipped(files) for archive, files in archives.items()}


def fingerprint() -> str:
    """Changes whenever a source of the page does."""
    digest = hashlib.sha256(__version__.encode())
    for layer in _LAYERS:
        for inner, path in package_files(f"pawnstorm.{layer}", *_SOURCE_SUFFIXES):
            digest.update(inner.encode() + path.read_bytes())
    return digest.hexdigest()[:16]
