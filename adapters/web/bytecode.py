"""Compiles the modules that the page can come to import, and no others.

Compiling would take most of the page's start. Bytecode fits only one version of Python, so the
build runs this file under Pyodide, with the sources on the path.
"""

import importlib
import importlib.util
import json
import marshal
import site
import sys
import zipfile
from pathlib import Path

FIRST, PDF = "first", "pdf"
_FOR_PDF = ("pdf", "fonts")
_IMPORTED_ON_DEMAND = (
    *("encodings.ascii", "encodings.cp1252", "encodings.latin_1", "encodings.utf_8_sig"),
    *("encodings.utf_16", "encodings.utf_16_be", "encodings.utf_16_le", "_strptime", "traceback"),
)
"""By the standard library itself."""


def _modules() -> set[str]:
    """Their files. Frozen modules are part of the interpreter."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return {spec.origin for spec in specs if spec and spec.has_location}


def compile_stages(sources: Path, out: Path) -> None:
    """Each stage's folder gets its files under the paths that they have in Pyodide."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(sources))
    bridge = importlib.import_module("bridge")
    ours = sorted((sources / "pawnstorm").rglob("*.py"))
    names = (".".join(path.relative_to(sources).with_suffix("").parts) for path in ours)
    for name in (*_IMPORTED_ON_DEMAND, *names):
        if name.rpartition(".")[2] not in _FOR_PDF:
            importlib.import_module(name.removesuffix(".__init__"))
    first = _modules()
    bridge.prepare_for_pdf()
    for variant in ("chess", "pawnwars"):
        reply = bridge.answer(json.dumps({"op": "sheet", "variant": variant, "pdf": True}))
        assert json.loads(reply)["ok"], reply

    packages = Path(site.getsitepackages()[0])
    data = {str(path) for path in (sources / "pawnstorm").rglob("*.*") if path.suffix != ".py"}
    archive = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(archive) as library:
        for file in _modules() | data:
            if Path(file).is_relative_to(sources):
                path, content = packages / Path(file).relative_to(sources), Path(file).read_bytes()
            elif Path(file).is_relative_to(archive):
                inner = Path(file).relative_to(archive).with_suffix(".py")
                path, content = packages.parent / inner, library.read(str(inner))
            else:
                continue
            if path.suffix == ".py":
                path, content = path.with_suffix(".pyc"), _compiled(path, content)
            target = out / (FIRST if file in first | data else PDF) / path.relative_to("/")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)


def _compiled(path: Path, source: bytes) -> bytes:
    """Without docstrings and assertions. With no source beside it, its header needs no date."""
    code = compile(source, path.name, "exec", dont_inherit=True, optimize=2)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


if __name__ == "__main__":
    compile_stages(Path("/scratch/sources"), Path("/scratch/compiled"))
