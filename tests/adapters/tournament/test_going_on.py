"""Resuming, extending, and what must never be lost or mixed."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys

import pytest
from matches import ENGINES, games_in, match, played, started, stored
from support import EXECUTABLE, PATIENCE, eventually, output, refusal, run

PAWNS = ("--variant", "pawnwars", "--nodes", 200)
pytestmark = pytest.mark.slow


def test_extended_twice_and_killed_it_has_the_games_of_one_run(tmp_path):
    out, whole = tmp_path / "out", tmp_path / "whole"
    match(out, "easy", "pawnstorm", "--games", 10, *PAWNS, "--each", "option.Hash=2")
    first = (out / "games.pgn").read_text()
    with started(EXECUTABLE, "match", "--out", out, "--games", 60) as process:
        eventually(lambda: stored(out) >= 20)
        process.send_signal(signal.SIGKILL)
        process.wait(PATIENCE)
    assert match(out)["games"] == 60
    players = ("normal", "easy", "pawnstorm")
    results = match(out, *players)
    assert results == match(whole, *players, "--games", 60, *PAWNS, "--each", "option.Hash=2")
    assert played(out) == played(whole) and (out / "games.pgn").read_text().startswith(first)
    for arguments, cause in (
        (("--games", 10), "no game is ever dropped"),
        (("easy", "normal"), "give the whole list"),
        (("--nodes", 9), "Normal's limit is 200 nodes, not 9 nodes"),
        (("--each", "option.Hash=4"), "option.hash is 2, not 4"),
        (("--gauntlet",), "would leave out"),
    ):
        assert cause in refusal("match", "--out", out, *arguments)
    assert match(out) == results


def test_other_sprt_bounds_go_on_with_the_same_games(tmp_path):
    results = match(tmp_path, "hard", "random", "--games", 400, "--sprt", "0,200", *PAWNS)
    first = played(tmp_path)
    later = match(tmp_path, "--sprt", "0,50", "--sprt-alpha", 0.01, "--sprt-beta", 0.1)
    assert results["sprt"]["accepted"] == later["sprt"]["accepted"] == "H1"
    assert later["sprt"]["bounds"] == pytest.approx([-2.2925, 4.4998], abs=1e-4)
    assert set(first) < set(played(tmp_path)) and match(tmp_path) == later


def test_the_folder_keeps_its_openings_and_knows_where_its_engines_are(tmp_path):
    home, out = tmp_path / "home", tmp_path / "out"
    home.mkdir()
    shutil.copy(ENGINES / "scripted_engine.py", home)
    (home / "book.pgn").write_text(
        "1. e4 e5 2. Nf3 *\n\n1. e4 e5 2. f4 *\n\n1. f3 e5 2. g4 Qh4# 0-1"
    )
    flags = ("--openings", "book.pgn", "--order", "sequential", "--plies", 2, "--depth", 1)
    engine = f"cmd={sys.executable} scripted_engine.py,name=Mine"
    output("match", engine, "random", "--games", 2, *flags, "--out", out, cwd=home)
    (home / "book.pgn").unlink()
    output("match", "--out", "out", "--games", 6, cwd=tmp_path)
    books = [[node.san() for node in list(game.mainline())[:2] if node] for game in games_in(out)]
    assert books == [["e4", "e5"]] * 2 + [["f3", "e5"]] * 2 + [["e4", "e5"]] * 2


@pytest.mark.parametrize("replaced", ["engine.py", "weights.txt", "folder/some.nnue"])
def test_a_replaced_engine_is_refused_unless_the_user_insists(tmp_path, replaced):
    (tmp_path / "folder").mkdir()
    script = shutil.copy(ENGINES / "scripted_engine.py", tmp_path / "engine.py")
    for name in ("weights.txt", "folder/some.nnue"):
        (tmp_path / name).write_text("1")
    engine = f"cmd={sys.executable} {script},name=Mine,option.Net={tmp_path}/weights.txt"
    out = tmp_path / "out"
    match(out, f"{engine},dir={tmp_path}/folder", "random", "--games", 2, "--depth", 1)
    with (tmp_path / replaced).open("a") as file:
        file.write("\n")
    assert "Mine is not the engine that played" in refusal("match", "--out", out, "--games", 4)
    assert stored(out) == 2 and match(out, "--games", 4, "--force")["games"] == 4
    assert match(out, "--games", 6)["games"] == 6
    assert "changed after 2 games" in (out / "report.html").read_text()


def test_an_upgrade_of_pawnstorm_goes_on_with_a_note(tmp_path):
    match(tmp_path, "easy", "random", "--games", 2, *PAWNS)
    manifest = json.loads((tmp_path / "tournament.json").read_text())
    manifest["engines"]["Easy"]["Pawnstorm"] = "0.0.9 (12345678)"
    (tmp_path / "tournament.json").write_text(json.dumps(manifest))
    assert "Easy: Pawnstorm 0.0.9 (12345678) became" in output(
        "match", "--out", tmp_path, "--games", 4
    )


def test_either_file_of_games_makes_up_for_the_other(tmp_path):
    results = match(tmp_path, 'greedy,name=a "b\\', "random", "--games", 6, "--jobs", 1)
    journal, pgn = tmp_path / "games.jsonl", tmp_path / "games.pgn"
    text, lines = pgn.read_text(), journal.read_text().splitlines(keepends=True)
    for spoil in (
        journal.unlink,
        lambda: journal.write_text("".join(lines[::2]) + "{}\n[1"),
        pgn.unlink,
    ):
        spoil()
        assert match(tmp_path) == results and sorted(pgn.read_text()) == sorted(text)
    found = [json.loads(line) for line in journal.read_text().splitlines() if "pgn" in line]
    assert sorted(one["opening"] for one in found) == sorted(
        json.loads(line)["opening"] for line in lines
    )
    assert not list(tmp_path.glob("*edited*"))

    for number, edited in enumerate((text.replace("{ book }", "{ mine }", 1), "my notes"), 1):
        pgn.write_text(edited)
        assert f"kept as games-edited-{number}.pgn" in output("match", "--out", tmp_path)
        assert (tmp_path / f"games-edited-{number}.pgn").read_text() == edited
        assert len(games_in(tmp_path)) == 6


def test_a_failed_write_names_its_file_and_loses_nothing(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    done = run("match", "greedy", "random", "--games", 40, "--out", tmp_path, preexec_fn=limit)
    assert (done.returncode, done.stderr) == (
        2,
        f"pawnstorm: {tmp_path}/games.jsonl: File too large\n",
    )
    assert match(tmp_path)["games"] == len(played(tmp_path)) == 40


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_failed_write_of_the_output_is_named(tmp_path, unbuffered):
    match(tmp_path, "greedy", "random", "--games", 2)
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [EXECUTABLE, "rate", tmp_path / "games.pgn"],
            stdout=full,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONUNBUFFERED": unbuffered},
        )
    assert done.returncode == 2
    assert done.stderr == b"pawnstorm: standard output: No space left on device\n"


def test_a_folder_that_cannot_go_on_says_why(tmp_path):
    match(tmp_path, "greedy", "random", "--games", 2)
    assert "belongs to `pawnstorm match`" in refusal("tune", "--out", tmp_path)
    (tmp_path / "tournament.json").unlink()
    for players in ((), ("greedy", "random")):
        assert "has lost the tournament.json" in refusal("match", *players, "--out", tmp_path)
