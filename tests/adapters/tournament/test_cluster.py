import subprocess
import sys

import pytest
from matches import ENGINES, match, moves_in, scheduler, started, stored
from support import EXECUTABLE, PATIENCE, eventually, output, run

pytestmark = pytest.mark.slow


def test_workers_and_the_scheduler_may_die_and_the_games_are_the_same(tmp_path):
    arguments, out = ("pawnstorm,nodes=300", "normal", "--games", 30), tmp_path / "far"
    with scheduler(tmp_path) as (head, address, worker):
        far = ("match", *arguments, "--nodes", 300, "--out", out, "--cluster", address)
        done = run(*far, "--timeout", 2)
        assert done.returncode == 2 and done.stderr.count("has no worker") == 2
        pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        with (
            started(*worker) as victim,
            subprocess.Popen([EXECUTABLE, *map(str, far)], **pipes) as running,
        ):
            eventually(lambda: stored(out) >= 2)
            victim.kill()
            assert "has no worker" in running.stderr.readline()
            with started(*worker):
                eventually(lambda: stored(out) >= 8)
                head.kill()
                said = running.stderr.read()
        assert running.wait(PATIENCE) == 2 and "is gone" in said and "Traceback" not in said
    with scheduler(tmp_path) as (_, address, worker), started(*worker):
        assert run("match", "--out", out, "--cluster", address).returncode == 0
        engine = f"cmd={sys.executable} {ENGINES / 'scripted_engine.py'}"
        tuning = ("--option", "Alpha", "--games", 4, "--depth", 1, "--out", tmp_path / "tuning")
        assert "4 games" in output("tune", engine, *tuning, "--cluster", address)
    match(tmp_path / "near", *arguments, "--nodes", 300)
    assert len(moves_in(out)) == 30 and moves_in(out) == moves_in(tmp_path / "near")
