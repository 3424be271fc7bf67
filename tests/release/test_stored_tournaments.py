"""The release's half-played folders are found by their default names, and go on."""

import json
import os
import shutil
from pathlib import Path

import pytest
from release.pinned import SAMPLES, Each, check, sample
from release.shapes import NUMBER
from support import EXECUTABLE, output, refusal

from pawnstorm import Game

pytestmark = pytest.mark.slow

STORED = sample("tournaments/commands.json")
TALLY = {**dict.fromkeys(("games", "wins", "draws", "losses"), int), "points": NUMBER}
TALLY |= {"score": NUMBER, "elo": NUMBER | None, "error_95": NUMBER | None}
PAIRING = {"first": str, "second": str, "pairs": [int] * 5, **TALLY}
PAIRING |= dict.fromkeys(("low", "high", "likelihood_of_superiority"), NUMBER | None)
RESULTS = {"format": int, "variant": str, "finished": True, "terminations": dict}
RESULTS |= {"players": Each({"name": str, **TALLY}), "pairings": Each(PAIRING)}
SPRT = {"elo0": 0, "elo1": 15, "model": "normalized", "log_likelihood_ratio": NUMBER}
SPRT |= {"bounds": [NUMBER, NUMBER], "accepted": None}
EVERY_SETTING = """
{players} = [
    {{ level = "easy", name = "Pupil", nodes = 200, options = {{ Hash = 1 }} }},
    "cmd=pawnstorm,option.Level=Beginner",
]
variant = "pawnwars"
start = "six"
{double_step} = false
en_passant = true
no_move = "loss"
games = "6"
gauntlet = true
seed = 9
tc = "600+1"
movetime = 5000
nodes = 300
depth = 4
sprt = {sprt}
sprt_model = "normalized"
draw = [40, 8, 10]
resign = "4,900"
timeout = 90
jobs = 1
cluster = ""
openings = "pawns.epd"
out = "moved"
"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(EXECUTABLE).parent), prepend=os.pathsep)
    return shutil.copytree(SAMPLES / "tournaments", tmp_path / "home")


def records(folder):
    lines = (folder / "games.jsonl").read_text(encoding="utf-8").splitlines()
    return sorted(map(json.loads, lines), key=lambda record: record["number"])


def check_finished(folder, stored):
    results, total = json.loads((folder / "results.json").read_text()), len(stored["sides"])
    sprt = SPRT if "--sprt" in stored["command"] else None
    check(RESULTS | {"games": total, "sprt": sprt}, results)
    assert (folder / "report.html").stat().st_size

    old, new = records(SAMPLES / "tournaments" / stored["folder"]), records(folder)
    check(old, new[: len(old)])
    assert [record["number"] for record in new] == list(range(total))
    assert [record["opening"] for record in new[: len(stored["openings"])]] == stored["openings"]
    pgn, rules = (folder / "games.pgn").read_text(), Game.from_pgn(old[0]["pgn"]).state()["rules"]
    for record, sides in zip(new, stored["sides"], strict=True):
        white, black = sides.split(" - ")
        assert f'[White "{white}"]\n[Black "{black}"]' in record["pgn"] and record["pgn"] in pgn
        check({"rules": rules, "result": record["result"]}, Game.from_pgn(record["pgn"]).state())


@pytest.mark.parametrize("name", STORED)
def test_the_same_command_goes_on(home, name):
    before = set(home.iterdir())
    output("match", *STORED[name]["command"].split(), "--jobs", 1, cwd=home)
    assert set(home.iterdir()) == before
    check_finished(home / STORED[name]["folder"], STORED[name])


@pytest.mark.parametrize(
    "spelling",
    [
        {"players": "players", "double_step": "double_step", "sprt": "[0, 15]"},
        {"players": "Player", "double_step": "Double-Step", "sprt": '"0,15"'},
    ],
    ids=["usual", "lenient"],
)
def test_a_config_file_with_every_key_goes_on_too(home, spelling):
    stored = STORED["every setting"]
    (home / stored["folder"]).rename(home / "moved")
    (home / "match.toml").write_text(EVERY_SETTING.format(**spelling))
    output("match", "--config", home / "match.toml", cwd=home.parent)
    check_finished(home / "moved", stored)


def test_other_rules_are_another_tournament(home):
    stored = STORED["pawn wars"]
    command = stored["command"].replace("--no-en-passant", "--en-passant").split()
    assert stored["folder"] in refusal("match", *command, "--out", stored["folder"], cwd=home)
    assert len(records(home / stored["folder"])) == 3


@pytest.mark.parametrize("name", STORED)
def test_the_folder_alone_extends(home, name):
    stored, words = STORED[name], STORED[name]["command"].split()
    folder, again = home / stored["folder"], []
    old = records(folder)
    if "--openings" in words:
        assert "give its --openings once more" in refusal("match", "--out", folder)
        again = ["--openings", home / words[words.index("--openings") + 1]]
    output("match", "--out", folder, *again, "--games", 8, "--jobs", 1, cwd=home.parent)
    output("match", *words, cwd=home)
    new = records(folder)
    assert new[: len(old)] == old and len(new) == (
        16 if "random random" in stored["command"] else 8
    )
    assert json.loads((folder / "tournament.json").read_text())["format"] == 2
