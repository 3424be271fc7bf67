import subprocess
import sys

from support import output, refusal

import pawnstorm


def test_uci_imports_no_heavy_library():
    script = "setoption name UCI_Variant value pawnwars\ngo depth 1\nucinewgame\nd\n"
    command = [sys.executable, "-X", "importtime", "-m", "pawnstorm"]
    done = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    modules = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "bestmove" in done.stdout and "pawnstorm" in modules
    assert not modules & {"chess", "typer", "rich", "numpy", "fpdf", "asyncio"}
    assert "pawnstorm.engine.chess.syzygy" not in done.stderr


def test_only_public_names_exist():
    assert not hasattr(pawnstorm, "nothing")


def test_version_and_usage_errors():
    assert output("--version") == f"Pawnstorm {pawnstorm.__version__}\n"
    assert "solve" in output("--help")
    assert "nonsense" in refusal("nonsense")
    assert "--time" in refusal("solve", "--time", "soon")
