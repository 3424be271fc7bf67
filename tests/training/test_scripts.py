"""The scripts in training/ and benchmarks/, most of which are too slow for a test to run."""

import subprocess
import sys
import tomllib

import pytest
from support import ROOT

BENCHMARKS = sorted(path.stem for path in (ROOT / "benchmarks").glob("*.py"))


def test_mypy_is_told_of_every_script():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    assert settings["tool"]["mypy"]["modules"] == sorted(
        BENCHMARKS + [path.stem for path in (ROOT / "packaging").glob("*.py")]
    )


@pytest.mark.slow
def test_the_scripts_import_and_write_to_the_files_that_ship():
    pytest.importorskip("torch", reason="needs the extra [training]")
    trainers = [path.stem for path in (ROOT / "training").glob("*.py")]
    program = f"""
import sys
sys.path[:0] = ["benchmarks", "tests", "training"]
import {", ".join(BENCHMARKS + trainers)}
assert pawn_book.BOOK.exists() and pawn_net.NETWORK.exists()
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
