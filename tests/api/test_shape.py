"""The rules of docs/architecture.md that no single file can keep."""

import ast
import importlib.util
import re
import tomllib

import pytest
from support import ROOT

from pawnstorm.variants import OPTIONS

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


def sources(*layers):
    return [
        path
        for layer in layers
        for path in (ROOT / layer).rglob("*.py")
        if "node_modules" not in path.parts
    ]


@pytest.mark.parametrize("game", ["chess", "pawnwars"])
def test_nothing_outside_a_games_folders_imports_them(game):
    """But for what is about that one game by nature, and the table of all games."""
    allowed = {
        "chess": [
            "adapters/exercises/daily.py",
            "engine/human/predictor.py",
            "engine/tablebases.py",
            "uci/state.py",
            "variants/__init__.py",
        ],
        "pawnwars": ["variants/__init__.py"],
    }
    folders = tuple(f"pawnstorm.{layer}.{game}." for layer in ("engine", "variants"))
    importers = [
        path.relative_to(ROOT).as_posix()
        for path in sources(*LAYERS)
        if game not in path.relative_to(ROOT).parts
        and any(f"{name}.".startswith(folders) for name in imports_of(path))
    ]
    assert sorted(importers) == allowed[game]


def test_only_the_engine_builds_a_solver():
    builders = [
        path for path in sources(*LAYERS) if re.search(r"\b(Solver|PawnWorker)\(", path.read_text())
    ]
    assert {path.parent for path in builders} == {ROOT / "engine" / "pawnwars"}


def test_only_the_released_parameters_of_game_spell_out_a_variants_options():
    names = "|".join(name for name in OPTIONS if name != "start")  # which is also a plain word
    pattern = re.compile(
        rf'\b({names})\b(?!="fen")|PawnWars |\bclassic\b'
    )  # python-chess has one too
    page = (ROOT / "adapters" / "web" / "page" / "src").glob("*.ts")
    naming = [
        path for path in (*sources("uci", "adapters"), *page) if pattern.search(path.read_text())
    ]
    assert naming == [ROOT / "adapters" / "game" / "game.py"]


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {
        ".".join(["pawnstorm", *path.relative_to(ROOT).parent.parts]) for path in sources(*LAYERS)
    }
    assert found | {"pawnstorm"} == set(listed)
