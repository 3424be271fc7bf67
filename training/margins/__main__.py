"""The steps of tuning the search, as commands: python -m training.margins --help"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from pawnstorm.adapters.common.files import replace_file
from pawnstorm.adapters.common.text import read_text
from pawnstorm.engine import core

from ..commands import run_app
from ..compiling import build
from .sources import copy_with_variables, margins, write_margins

_WORK = Path(__file__).parents[1] / "work" / "margins"
app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.command("build")
def build_engine(work: Annotated[Path, typer.Option(metavar="DIR")] = _WORK) -> None:
    """Build an engine with an option for each margin, and a config for `pawnstorm tune`."""
    work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        module = build(copy_with_variables(Path(scratch) / "engine", core.BUILD), Path(scratch))
        replace_file(kept := work.absolute() / module.name, module.read_bytes())
    words = [sys.executable, "-P", str(Path(__file__).with_name("engine.py")), str(kept)]
    command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    settings = {"player": f"cmd={command},name=Pawnstorm", "options": list(margins())}
    lines = [
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings.items()
    ]
    replace_file(work / "tune.toml", "".join(lines))
    print(f"built {kept}; give pawnstorm tune --config {work / 'tune.toml'}")


@app.command("apply")
def apply_tuning(folder: Annotated[Path, typer.Argument(help="The --out of a tuning.")]) -> None:
    """Write a tuning's values into the sources."""
    try:
        found = json.loads(read_text(folder / "results.json"))["values"]
        values = {name: round(value) for name, value in found.items()}
    except (json.JSONDecodeError, LookupError, TypeError, AttributeError):
        raise ValueError(f"{folder} does not hold a tuning's results") from None
    write_margins(values)
    print(f"wrote {len(values)} margins; install again, and test them in a match")


if __name__ == "__main__":
    run_app(app, "python -m training.margins")
