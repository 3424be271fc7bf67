import ast
import importlib.util
import subprocess
import sys

import pytest
from support import ROOT, output, refusal

import pawnstorm

LAYERS = ["engine", "variants", "uci", "adapters"]


def imports_of(path):
    package = ".".join(["pawnstorm", *path.relative_to(ROOT).parts[:-1]])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_point_one_way(layer):
    banned = [f"pawnstorm.{later}." for later in LAYERS[LAYERS.index(layer) + 1 :]]
    banned += ["chess."] * (layer == "engine")
    found = [name for path in (ROOT / layer).rglob("*.py") for name in imports_of(path)]
    assert found
    assert [name for name in found if f"{name}.".startswith(tuple(banned))] == []


def test_uci_imports_no_heavy_library():
    script = "setoption name UCI_Variant value pawnwars\ngo depth 1\nucinewgame\nd\n"
    command = [sys.executable, "-X", "importtime", "-m", "pawnstorm"]
    done = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    modules = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "bestmove" in done.stdout and "pawnstorm" in modules
    assert not modules & {"chess", "typer", "rich", "numpy", "fpdf", "asyncio"}


def test_every_public_name_exists():
    assert all(getattr(pawnstorm, name) for name in pawnstorm.__all__)
    assert not hasattr(pawnstorm, "nothing")


def test_version_and_usage_errors():
    assert output("--version") == f"Pawnstorm {pawnstorm.__version__}\n"
    assert "solve" in output("--help")
    assert "nonsense" in refusal("nonsense")
    assert "--time" in refusal("solve", "--time", "soon")
