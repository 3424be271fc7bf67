"""Builds the page into one flat folder of static files.

A release wheel carries it in `built/`. Any other install builds it on first use, into the user's
cache, under a name that follows from the sources.
"""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs

from ..common.records import as_json
from ..session import Session
from . import bundles, tools, wasm
from .games import game_facts

SOURCES = Path(__file__).with_name("page")
_PREBUILT = Path(__file__).with_name("built")
_PYODIDE_FILES = ("pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip")
_FETCHED_BY_THE_WORKER = ("pyodide.asm.wasm", "python_stdlib.zip", "engine.zip")


def page_folder(on_step: Callable[[str], None] = lambda step: None) -> Path:
    """Raises ValueError if the page is not built and cannot be."""
    if (_PREBUILT / "index.html").exists():
        return _PREBUILT
    cache = Path(os.environ.get("PAWNSTORM_CACHE") or platformdirs.user_cache_dir("pawnstorm"))
    folder = cache / f"page-{bundles.fingerprint()}"
    if not folder.exists():
        tools.require_tools()
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            built = _build(Path(scratch), on_step)
            try:
                built.rename(folder)
            except OSError:  # unless another process has just finished the same build
                if not folder.exists():
                    raise
    return folder


def _build(scratch: Path, on_step: Callable[[str], None]) -> Path:
    out = scratch / "out"
    out.mkdir()
    on_step("1/4 fetching Pyodide and chessground")
    page = shutil.copytree(SOURCES, scratch / "page", ignore=shutil.ignore_patterns("node_modules"))
    tools.run_npm("ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", cwd=page)
    pyodide = page / "node_modules" / "pyodide"
    for name in _PYODIDE_FILES:
        shutil.copyfile(pyodide / name, out / name)
    lock = json.loads((pyodide / "pyodide-lock.json").read_text(encoding="utf-8"))
    (out / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))

    on_step("2/4 compiling the engine to WebAssembly")
    core = wasm.compile_core(scratch)
    on_step("3/4 packing the Python code")
    archives = bundles.make_bundles(core)
    later = [name for name in archives if name not in _FETCHED_BY_THE_WORKER]
    for name, content in archives.items():
        (out / name).write_bytes(content)

    on_step("4/4 bundling the page")
    for name in ("index.html", "icon.svg", "notices.txt"):
        shutil.copyfile(page / name, out / name)
    bundled = ("main.js", "main.css", "worker.js")
    names = sorted([*(path.name for path in out.iterdir()), *bundled])
    digest = hashlib.sha256(bundles.fingerprint().encode())
    for path in sorted(out.iterdir()):
        digest.update(path.read_bytes())
    facts = {
        "version": digest.hexdigest()[:16],
        "neededFiles": [name for name in names if name not in later],
        "laterFiles": later,
        "engineBytes": sum((out / name).stat().st_size for name in _FETCHED_BY_THE_WORKER),
        "games": as_json(game_facts()),
        # So that the board can take the first move before the engine has loaded.
        "firstState": Session().handle({"op": "new", "level": "easy"})["state"],
    }
    (page / "facts.json").write_text(json.dumps(facts))
    tools.run_npm("run", "bundle", cwd=page)
    shutil.copytree(page / "dist", out, dirs_exist_ok=True)
    return out
