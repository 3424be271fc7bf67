import json
import random
import shlex
import signal
import sys

import pytest
from matches import ENGINES, match, started
from support import EXECUTABLE, PATIENCE, eventually, output, refusal

from pawnstorm.adapters.tournament.engines.options import Declared
from pawnstorm.adapters.tournament.statistics import score_of
from pawnstorm.adapters.tournament.tuning.knobs import Knob, read_knobs
from pawnstorm.adapters.tournament.tuning.spsa import Spsa

ENGINE = f"cmd={sys.executable} {ENGINES / 'scripted_engine.py'},name=Mine"
SPOILED = f"{ENGINE},option.Alpha=30,option.Beta=700,option.Gamma=0.65"
KNOBS = ("--option", "*a", "--option", "beta", "--option", "Gamma=0,1")
QUICK = ("--depth", 1, "--resign", "1,700", "--plies", 4)
DECLARED = [
    Declared("Hash", "spin", "16", 1, 99),
    Declared("Margin", "spin", "500", 0, 120),
    Declared("Cpuct", "string", "1.5"),
    Declared("Book", "string", "a.bin"),
]


def test_knobs():
    assert read_knobs(["*=0,100,5", "margin"], DECLARED[:2], {"MARGIN": "7"}) == [
        Knob("Margin", 7, 0, 120, 10, True)
    ]
    assert read_knobs(["Margin"], DECLARED, {})[0].start == 120
    for texts, cause in (
        ([], "its numeric options are: Margin, Cpuct"),
        (["Book"], "no numeric option 'Book'"),
        (["Cpuct"], "declares no range"),
        (["Cpuct=2,3"], "starts at 1.5, outside"),
        (["Cpuct=2"], "option.Cpuct=VALUE"),
        (["Hash=0,20"], "takes only 1 to 99"),
        (["Hash=1,20,0"], "step must be above 0"),
        (["Cpuct=0,nan"], "must be a number"),
    ):
        with pytest.raises(ValueError, match=cause):
            read_knobs(texts, DECLARED, {})


def test_spsa_climbs_a_known_hill_through_noise():
    def elo(settings):
        return -sum((int(text) - 60) ** 2 for text in settings.values()) / 20

    knobs = [Knob(str(start), start, 0, 100, 8, True) for start in (20, 60, 95)]
    spsa, rng = Spsa(knobs, 3000, 1.0, 0, 1), random.Random(1)
    for number in range(spsa.pairs):
        trial = spsa.trial(number)
        chance = score_of(elo(trial.plus) - elo(trial.minus))
        spsa.advance(
            trial.signs, spsa.gain(number) * sum(1 if rng.random() < chance else -1 for _ in "wb")
        )
    assert spsa.settled() == pytest.approx([60] * 3, abs=10)


@pytest.mark.slow
def test_spoiled_options_come_back_and_sprt_accepts_the_gain(tmp_path):
    said = output("tune", SPOILED, *KNOBS, *QUICK, "--games", 400, "--out", tmp_path / "tune")
    values = json.loads((tmp_path / "tune" / "results.json").read_text())["values"]
    assert values["Alpha"] > 45 and values["Beta"] < 550 and values["Gamma"] < 0.5
    assert (tmp_path / "tune" / "report.html").read_text().count('class="path"') == 3
    command = shlex.split(said.partition("To test the gain: pawnstorm match")[2].splitlines()[0])
    assert set(map(str, QUICK)) <= set(command)
    assert match(tmp_path / "test", *command, "--sprt", "0,50")["sprt"]["accepted"] == "H1"


@pytest.mark.slow
def test_a_killed_tuning_ends_as_an_unbroken_one(tmp_path):
    arguments, out = (SPOILED, *KNOBS, *QUICK, "--games", 80, "--lag", 3), tmp_path / "out"
    with started(EXECUTABLE, "tune", *arguments, "--out", out) as process:
        journal = out / "pairs.jsonl"
        eventually(lambda: journal.exists() and journal.read_text().count("\n") >= 8)
        process.send_signal(signal.SIGKILL)
        process.wait(PATIENCE)
    output("tune", "--out", out, "--jobs", 1)
    output("tune", *arguments, "--out", tmp_path / "whole")
    assert (out / "results.json").read_text() == (tmp_path / "whole" / "results.json").read_text()
    assert "84 games" in output("tune", "--out", out, "--games", 84)
    assert "with other options" in refusal("tune", "--out", out, "--option", "Alpha")
    assert "belongs to `pawnstorm tune`" in refusal("match", "easy", "random", "--out", out)
