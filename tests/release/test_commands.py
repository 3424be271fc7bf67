"""The release's command lines, really run: their JSON, their files and their exit statuses."""

import json
import re

import pytest
from release import shapes
from release.pinned import SAMPLES, check, sample
from release.shapes import BREAKTHROUGH, FOUR, MATE_IN_ONE, rules
from support import output, refusal

from pawnstorm import Game, Session

RULE_FLAGS = pytest.mark.parametrize(
    ("flags", "switches"),
    [
        ("--start four --double-step --no-en-passant --no-move draw", rules(True, False)),
        ("--start four --no-double-step --en-passant --no-move loss", rules(False, False, "loss")),
        ("--variant pawnsonly --start four", rules(no_move="loss")),
    ],
    ids=["no en passant", "no double step", "pawnsonly"],
)


def answer(*arguments, **options):
    return json.loads(output(*arguments, "--json", **options))


def best_first_moves(switches):
    """The proven result of the start Four, and the moves that get it."""
    single_steps = ["c2c3", "d2d3", "e2e3", "f2f3"]
    if switches["no_move"] == "draw":
        return "draw", sorted([*single_steps, "d2d4", "e2e4"])
    return "win", ["d2d4", "e2e4"] if switches["double_step"] else single_steps


@RULE_FLAGS
def test_rules_in_play(tmp_path, flags, switches):
    output("play", *flags.split(), "--human", "both", stdin="d3\nquit\n", cwd=tmp_path)
    (saved,) = tmp_path.glob("pawnstorm-*.pgn")
    state = Game.from_pgn(saved.read_text()).state()
    check({"start_fen": FOUR, "rules": switches, "san": ["d3"]}, state)


@RULE_FLAGS
def test_rules_in_solve(flags, switches):
    solution = answer("solve", *flags.split(), "--time", 60, "--hash", 16, "--book")
    best = [move for move, result in solution["moves"].items() if result == solution["result"]]
    assert (solution["result"], best) == best_first_moves(switches)
    assert len(solution["moves"]) == (8 if switches["double_step"] else 4)


@RULE_FLAGS
def test_rules_in_hint(flags, switches):
    hint, (result, moves) = answer("hint", *flags.split(), "--time", 60), best_first_moves(switches)
    assert hint["result"] == result and hint["move"] in moves


@RULE_FLAGS
def test_rules_in_sheet(flags, switches):
    sheet = answer("sheet", *flags.split(), "--number", 7, "--count", 4, "--difficulty", "medium")
    request = {"op": "sheet", "number": 7, "count": 4, "difficulty": "medium", "start": "four"}
    check(shapes.SHEET, sheet)
    assert sheet["exercises"] == Session().handle(request | switches)["sheet"]["exercises"]


def test_play_settings(tmp_path):
    flags = "--level hard --human both --clock 30+2 --odds rook --odds-by black --seed 3"
    flags += " --touch-move --no-take-backs --save game.pgn"
    typed = "touch h5\na3\nQxf7#\nquit\n"
    output("play", *flags.split(), "--fen", MATE_IN_ONE, stdin=typed, cwd=tmp_path)
    state = Game.from_pgn((tmp_path / "game.pgn").read_text()).state()
    check({"level": "hard", "san": ["Qxf7#"], "clock": {"control": "30+2"}}, state)
    assert state["start_fen"].startswith("2bqkb1r/")


@pytest.mark.parametrize("is_link", [True, False])
def test_play_opens_a_link_or_a_file(tmp_path, is_link):
    stored = sample("links.json" if is_link else "saved.json")[0]
    source = stored["link"] if is_link else SAMPLES / "saved.pgn"
    flags = ("--human", "both", "--take-backs", "--no-touch-move", "--save", tmp_path / "new.pgn")
    output("play", "--open", source, *flags, stdin="back\nquit\n")
    state = Game.from_pgn((tmp_path / "new.pgn").read_text()).state()
    assert state["moves"] == stored["state"]["moves"][:-1]


def test_hint_takes_a_position_without_quotes():
    hint = answer("hint", *MATE_IN_ONE.split(), "--time", 0.05)
    check(shapes.MATING_HINT | {"threats": shapes.THREATS}, hint)


def test_solve_takes_a_position_or_standard_input():
    check(shapes.SOLUTION, answer("solve", BREAKTHROUGH, "--threads", 2, "--no-book"))
    solution = answer("solve", "-", "--result-only", stdin=BREAKTHROUGH)
    check({"result": "win", "moves": {}, "line": []}, solution)


def test_review(tmp_path):
    (tmp_path / "games.pgn").write_text(f'1. e4 *\n\n[White "Easy"]\n{shapes.THROWN_AWAY}')
    game = {"number": 2, "white": "Easy", "black": "?", "result": "*", "variant": "pawnwars"}
    game |= {"start_fen": BREAKTHROUGH, "moves": ["a5a6"], **shapes.REVIEW}
    check({"games": [game]}, answer("review", tmp_path / "games.pgn", "--game", 2, "--time", 60))


def test_puzzle():
    stored = sample("puzzles.json")["days"][0]
    check(shapes.PUZZLE | stored, answer("puzzle", "--date", stored["date"]))


@pytest.mark.parametrize(
    ("flags", "name", "pages"),
    [
        ("--count 4 --per-page 2 --paper letter --no-key --title Week", "pawnwars-easy-1.pdf", 2),
        ("--variant chess --number 3 --key-only", "chess-easy-3-key.pdf", 1),
        ("--variant chess --key --json --out own.pdf", "own.pdf", 2),
    ],
)
def test_sheet_files(tmp_path, flags, name, pages):
    output("sheet", *flags.split(), cwd=tmp_path)
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / name).read_bytes())) == pages


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve --colour", "--colour"),
        ("hint --variant chess --start nine", "nine"),
        ("sheet --variant chess --font absent.ttf", "absent.ttf"),
    ],
)
def test_bad_input_is_one_line_and_status_2(tmp_path, arguments, cause):
    assert cause in refusal(*arguments.split(), cwd=tmp_path)
