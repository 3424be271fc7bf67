"""Each command on this system: the installed executable, or the one that STANDALONE names."""

import json
import os
import re
import shutil
import subprocess
import sys
import time

import hosting
import httpx
import pytest
import support
from hosting import Server, begun_game
from support import Client, eventually, output, refusal

pytestmark = pytest.mark.desktop
CHILD = """
import pathlib, sys, time
for _ in range(3000):
    pathlib.Path(sys.argv[1]).write_text(str(time.time()))
    time.sleep(0.1)
"""
LEAVES_A_CHILD = f"""
import subprocess, sys
subprocess.Popen([sys.executable, "-c", {CHILD!r}, sys.argv[1]], stdin=subprocess.DEVNULL)
subprocess.run([sys.executable, "-P", "-m", "pawnstorm"])
"""


@pytest.fixture(autouse=True)
def bare_system(monkeypatch, tmp_path):
    if standalone := os.environ.get("STANDALONE"):
        for module in (support, hosting):
            monkeypatch.setattr(module, "EXECUTABLE", standalone)
        monkeypatch.setenv("PATH", "")
    (folder := tmp_path / "Zo\xeb's \u0448 games").mkdir()
    monkeypatch.chdir(folder)


def test_bench_and_both_protocols():
    figures = (support.ROOT / "docs" / "figures.md").read_text(encoding="utf-8")
    assert f"| `bench` | {int(output('bench').split()[-4]):,} nodes" in figures
    assert "bestmove" in output(stdin="setoption name Threads value 2\ngo depth 9\n")
    assert "move " in output(stdin="xboard\nnew\nvariant pawnwars\nsd 3\ngo\n")


def test_a_match_without_a_forfeit():
    flags = ("--games", 20, "--movetime", 20, "--jobs", 2, "--resign", "3,500", "--out", "cup \xe9")
    output("match", "pawnstorm", "hard", *flags)
    with open("cup \xe9/games.pgn", encoding="utf-8") as games:
        endings = re.findall(r'\[Termination "(.*)"', games.read())
    assert len(endings) == 20 and set(endings) <= {"normal", "adjudication"}


def test_more_jobs_than_windows_allows():
    assert "Random" in output(
        "match", "random", "greedy", "--games", 2, "--jobs", 70, "--out", "cup"
    )


@pytest.mark.parametrize("is_killed", [False, True])
def test_no_child_of_an_engine_outlives_a_match(tmp_path, is_killed):
    def is_quiet():
        pulse.unlink(missing_ok=True)
        time.sleep(2)
        return not pulse.exists()

    pulse, script = tmp_path / "pulse", tmp_path / "engine.py"
    script.write_text(LEAVES_A_CHILD)
    engine = f'cmd="{sys.executable}" "{script}" "{pulse}"'
    flags = ("--games", "1000" if is_killed else "20", "--movetime", "20", "--jobs", "1")
    command = [support.EXECUTABLE, "match", engine, "random", *flags, "--out", "cup"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as match:
        eventually(pulse.exists)
        if is_killed:
            match.kill()
        assert (match.wait() != 0) == is_killed
    eventually(is_quiet)


def test_sheets_and_a_file_that_is_open():
    making = ("sheet", "--theme", "fork", "--title", "Zo\xeb", "--out", "fiche \xe9.pdf")
    output(*making)
    with open("fiche \xe9.pdf", "rb") as shown:
        if sys.platform == "win32":
            assert "open in another program" in refusal(*making)
        else:
            output(*making)
        assert shown.read(5) == b"%PDF-"
    assert os.listdir() == ["fiche \xe9.pdf"]


@pytest.mark.parametrize("encoding", ["cp437", "cp1252", "ascii"])
def test_play_and_review_on_a_console_that_is_not_utf_8(monkeypatch, encoding):
    def run(*arguments, typed=""):
        command = [support.EXECUTABLE, *arguments]
        done = subprocess.run(command, input=typed.encode(), capture_output=True, check=True)
        return done.stdout.decode(encoding, "replace")

    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    assert "--level" in run("play", "--help")
    assert "Saved" in run("play", "--level", "easy", typed="e4\r\nhint\r\nquit\r\n")
    with open("\u0448.pgn", "w", encoding="utf-8") as file:
        file.write('[White "\u0418\u0432\u0430\u043d"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n1. e4 *\n')
    assert "allows mate" in run("review", "\u0448.pgn", "--all")
    run("review", "\u0448.pgn", "--out", "\u0448.html")


def test_the_other_commands():
    assert "Nc7+" in output("hint", "r3k3/8/8/3N4/8/8/4P3/4K3 w")
    assert "b6" in output("solve", "8/ppp5/8/PPP5/8/8/8/8 w")
    assert json.loads(output("puzzle", "--json"))["line"]
    assert json.loads(output("analyse", "--nodes", 999, "--json"))["lines"]
    assert json.loads(output("session", stdin='{"op": "new"}\n').splitlines()[-1])["ok"]
    shutil.copy(support.data("lichess-puzzles.csv.gz"), "puzzles.csv.gz")
    output("sheet", "--puzzles", "puzzles.csv.gz")
    output("web", "--export", "site")
    client = Client("web", "--port", "0", "--no-open")
    try:
        url = re.search(r"http://\S+/", client.until("Pawnstorm")[0])[0]
        assert httpx.get(f"{url}engine.bin", trust_env=False).status_code == 200
    finally:
        client.process.kill()


def test_the_server():
    with Server("donn\xe9es") as server:
        assert 'content="yes"' in httpx.get(server.url, trust_env=False).text
        game, (white, black), tabs = begun_game(server, clock="5")
        assert tabs[0].move("e4")["ok"] and tabs[1].move("e5")["ok"]
        assert "another run" in refusal("serve", "--port", 0, "--data", "donn\xe9es")
        assert output("reset-pin", black.name, "--data", "donn\xe9es")
        server.kill()
        server.start()
        assert white.open(game).last["state"]["san"] == ["e4", "e5"]
