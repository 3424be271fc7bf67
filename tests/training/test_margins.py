"""The tuning build of the search."""

import json
import shlex
import shutil
import subprocess
import sys
import tomllib

import pytest
from support import ROOT, output


@pytest.fixture
def sources(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from training.margins import sources

    return sources


def test_tuned_values_change_their_lines_alone(sources, tmp_path):
    def lines():
        return {line for path in copy.iterdir() for line in path.read_text().splitlines()}

    (copy := tmp_path / "chess").mkdir()
    for path in (sources.ENGINE / "chess").glob("*.pyx"):
        shutil.copy(path, copy)
    before, values = lines(), {"RAZOR_MARGIN": 7, "FOR_CHECK": -1234, "TEMPO": 1}
    with pytest.raises(ValueError, match="no margin PLY"):
        sources.write_margins(values | {"PLY": 1}, tmp_path)
    assert lines() == before
    sources.write_margins(values, tmp_path)
    assert sources.margins(tmp_path) == sources.margins() | values
    assert len(lines() - before) == len(before - lines()) == 3
    sources.write_margins({"FOR_HANGING": 10**15}, tmp_path)
    assert any(f"= {10**15}  # " in line for line in lines()), "the linter wants two spaces"


@pytest.mark.slow
def test_it_searches_like_the_usual_build_until_a_margin_is_set(sources, tmp_path):
    def nodes(commands):
        return subprocess.check_output(engine, input=f"{commands}\nbench\n", text=True).split()[-4]

    build = [sys.executable, "-m", "training.margins", "build", "--work", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    player = tomllib.loads((tmp_path / "tune.toml").read_text())["player"]
    engine = shlex.split(player.removeprefix("cmd=").partition(",name=")[0])
    assert nodes("uci") == output("bench").split()[-4]
    assert nodes("setoption name REDUCTION_BASE value 90") != nodes("uci")

    flags = ("--games", 4, "--nodes", 300, "--jobs", 1, "--out", tmp_path / "run")
    output("tune", "--config", tmp_path / "tune.toml", *flags)
    values = json.loads((tmp_path / "run" / "results.json").read_text())["values"]
    assert values.keys() == sources.margins().keys() and len(values) > 50
