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

from ...engine.levels import MAX_ELO, MIN_ELO
from ..common.files import naming
from ..common.records import as_json
from ..game.computer import LEVEL_NAMES, Skill
from ..session import Session
from . import bundles, bytecode, tools, wasm
from .games import game_facts

SOURCES = Path(__file__).with_name("page")
_PREBUILT = Path(__file__).with_name("built")


def page_folder(on_step: Callable[[str], None] = lambda step: None) -> Path:
    """Raises ValueError if the page is not built and cannot be."""
    if (_PREBUILT / "index.html").exists():
        return _PREBUILT
    cache = Path(os.environ.get("PAWNSTORM_CACHE") or platformdirs.user_cache_dir("pawnstorm"))
    folder = cache / f"page-{bundles.fingerprint()}"
    if not folder.exists():
        tools.require_tools()
        cache.mkdir(parents=True, exist_ok=True)
        with naming(cache), tempfile.TemporaryDirectory(dir=cache) as scratch:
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
    on_step("1/4 fetching Pyodide, Preact and chessground")
    page = shutil.copytree(SOURCES, scratch / "page", ignore=shutil.ignore_patterns("node_modules"))
    tools.run_npm("ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", cwd=page)

    on_step("2/4 compiling the engine to WebAssembly")
    bundles.write_sources(scratch / "sources", wasm.compile_core(scratch))
    on_step("3/4 compiling and packing the Python code")
    tools.run_npm("run", "compile", "--", bytecode.__file__, str(scratch), cwd=page)
    pyodide = page / "node_modules" / "pyodide"
    packs = bundles.make_packs(pyodide, scratch / "compiled")
    for name, content in packs.items():
        (out / name).write_bytes(content)

    on_step("4/4 bundling the page")
    (page / "facts.json").write_text(json.dumps(_facts(packs, pyodide)))
    tools.run_npm("run", "bundle", "--", str(out), cwd=page)
    return out


def _facts(packs: dict[str, bytes], pyodide: Path) -> dict[str, object]:
    """The scripts' constants, as `src/build.d.ts` declares them."""
    digest = hashlib.sha256(b"".join([bundles.fingerprint().encode(), *packs.values()]))
    lock = json.loads((pyodide / "pyodide-lock.json").read_text(encoding="utf-8"))
    return {
        "VERSION": digest.hexdigest()[:16],
        "PACKS": {
            name: {"bytes": len(content), "trailer": list(content[-8:])}
            for name, content in packs.items()
        },
        "LARGE_PACKS": bundles.large_packs(),
        "PYODIDE_LOCK": lock | {"packages": {}},
        "GAMES": as_json(game_facts()),
        "LEVELS": {name: Skill(name).strength.elo for name in LEVEL_NAMES},
        "RATINGS": {"min": MIN_ELO, "max": MAX_ELO},
        "FIRST_STATE": Session().handle({"op": "new", "level": "easy"})["state"],
    }
