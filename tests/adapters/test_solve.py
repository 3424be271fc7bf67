import json
import signal
import subprocess
import time

import chess
import pytest
from support import EXECUTABLE, PATIENCE, output, refusal

import pawnstorm

BREAKTHROUGH = "8/ppp5/8/PPP5/8/8/8/8 w"


def test_json_and_text():
    found = json.loads(output("solve", BREAKTHROUGH, "--json"))
    assert (found["result"], found["proven"], found["distance"]) == ("win", True, 9)
    assert found["moves"] == {"a5a6": "draw", "b5b6": "win", "c5c6": "draw"}
    assert found["line"][0] == "b5b6" and found["line"][-1].endswith("8q")
    text = output("solve", "-", stdin=BREAKTHROUGH.replace("/", "\r\n").encode("utf-16"))
    assert "5  P P P . . . . ." in text and "White to move wins in 5 moves.\nWinning: b6\n" in text


@pytest.mark.slow
def test_rules_and_race_count():
    text = output("solve", "8/8/8/7p/8/7P/P7/8", "w")
    assert "draws" in text and "White's passed pawns: a2 (5 moves to go)" in text
    assert "wins" in output("solve", "8/8/8/7p/8/7P/P7/8 w", "--no-move", "loss")
    found = json.loads(
        output("solve", "--start", "four", "--no-en-passant", "--result-only", "--json")
    )
    assert (found["result"], found["moves"], found["line"]) == ("draw", {}, [])


@pytest.mark.parametrize(
    ("position", "verdict"),
    [
        ("Q7/7p/8/8/8/8/8/8 b", "White has won"),
        ("8/7p/8/8/8/8/8/8 b", "Black has won"),
        ("8/8/8/3p4/3P4/8/8/8 w", "it is a draw"),
    ],
)
@pytest.mark.slow
def test_finished_positions(position, verdict):
    assert verdict in output("solve", position)


@pytest.mark.slow
def test_too_hard_is_not_proven():
    hard = ("solve", "--no-double-step", "--time", "0.2")
    assert "not proven" in output(*hard)
    found = json.loads(output(*hard, "--json"))
    assert (found["result"], found["proven"], set(found["moves"].values())) == (None, False, {None})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([chess.STARTING_FEN], "rank 8 has a black rook"),
        (["--variant", "chess"], "only pawn wars"),
        (["--time", "nan"], "positive number"),
        (["--threads", "0"], "threads must be"),
        (["--hash", "0"], "hash size"),
        (["--start", "five"], "classic, six"),
    ],
)
def test_bad_input(arguments, cause):
    assert cause in refusal("solve", *arguments)


@pytest.mark.slow
def test_ctrl_c_stops():
    command = [EXECUTABLE, "solve", "--no-double-step", "--time", "9999", "--threads", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        time.sleep(3)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 130 and b"Traceback" not in process.stderr.read()


def test_slices_reach_the_same_solution():
    board = pawnstorm.PawnWarsBoard("8/1ppppp2/8/8/8/8/1PPPPP2/8 w")
    solving, slices = pawnstorm.Solving(board, hash_mb=16, book=False), 0
    while not solving.advance(0.002):
        slices += 1
    sliced, whole = solving.solution, pawnstorm.solve(board, time=PATIENCE, hash_mb=16)
    assert slices > 1 and whole.line
    assert (sliced.result, sliced.moves, sliced.line) == (whole.result, whole.moves, whole.line)
