"""What the tests of tournaments share."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

import chess.pgn
from support import eventually, output, peer

import pawnstorm

ENGINES = Path(__file__).parent / "adapters" / "tournament"


def match(out, *arguments):
    output("match", *arguments, "--out", out)
    return json.loads((out / "results.json").read_text())


def games_in(out):
    assert pawnstorm.PawnWarsBoard  # importing it teaches python-chess the variant
    with (out / "games.pgn").open(encoding="utf-8") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert not any(game.errors for game in games)
    return sorted(games, key=lambda game: int(game.headers["GameNumber"]))


def moves_in(out):
    return [(game.headers["White"], list(game.mainline_moves())) for game in games_in(out)]


def stored(out):
    journal = out / "games.jsonl"
    return journal.read_bytes().count(b"\n") if journal.exists() else 0


def faulty(fault, folder):
    script = ENGINES / "faulty_engine.py"
    return f"cmd={sys.executable} {script} {fault} {folder / 'pids'},name=Faulty"


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


@contextlib.contextmanager
def started(*command):
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(list(map(str, command)), **quiet) as process:
        try:
            yield process
        finally:
            process.kill()


def played(out):
    """Each game but for its number and its times."""
    games = games_in(out)
    assert len({game.headers["GameNumber"] for game in games}) == len(games)
    tags = ("Round", "White", "Black", "Result")
    return sorted(
        (*map(game.headers.get, tags), str(game.end().board().move_stack)) for game in games
    )


@contextlib.contextmanager
def scheduler(folder):
    """Its process, its address, and the command of a worker."""
    dask, contact = peer("dask"), folder / "scheduler.json"
    contact.unlink(missing_ok=True)
    common = ("--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", contact)
    worker = (dask, "worker", *common, "--nthreads", 1, "--no-nanny", "--local-directory", folder)
    with started(
        dask, "scheduler", *common, "--port", 0, "--dashboard-address", "127.0.0.1:0"
    ) as process:
        eventually(lambda: contact.exists() and contact.read_text().endswith("}"))
        yield process, json.loads(contact.read_text())["address"], worker
