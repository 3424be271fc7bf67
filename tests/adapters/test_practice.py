"""Sheets on a theme, from a player's games, and from lichess's file."""

import json
import subprocess

import chess
import pytest
from support import data, output, peer, refusal, run
from xopen import xopen

from pawnstorm import Session
from pawnstorm.adapters.exercises.lichess import lichess_sheet
from pawnstorm.adapters.exercises.sheets import make_sheet
from pawnstorm.variants import make_variant
from pawnstorm.variants.chess.puzzles import all_puzzles

RARE = ("smotheredMate", "doubleCheck", "attraction")
HEADING = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Themes\n"
ROW = "a{0},6k1/p4ppp/8/8/8/8/5PPP/1R4K1 b - - 0 {0},a7a6 b1b8,{1},80,backRankMate mateIn1\n"
ROWS = "".join(ROW.format(number, 900 - number) for number in range(1, 31))


@pytest.mark.slow
@pytest.mark.parametrize("theme", make_variant().themes)
def test_no_puzzle_of_a_theme_repeats_until_all_have_come(theme):
    count = 4 if theme in RARE else 12
    sheets = [make_sheet(number, 12, theme=theme).exercises for number in range(1, count + 2)]
    exercises = [exercise for sheet in sheets[:-1] for exercise in sheet]
    assert len({exercise.board.fen() for exercise in exercises}) == 12 * count
    assert sheets[-1] == sheets[0]
    assert all(theme in exercise.motifs and exercise.reason for exercise in exercises)
    assert sum(one.rating for one in sheets[0]) < sum(one.rating for one in sheets[-2])


def test_a_theme_by_any_spelling_and_in_the_session():
    sheet = Session().handle({"op": "sheet", "theme": "Hanging-piece", "number": 2})["sheet"]
    assert sheet == make_sheet(2, theme="hangingPiece", variant="chess").as_json()
    assert sheet["title"] == "Chess puzzles: hanging piece"
    assert sheet["exercises"] == make_sheet(2, 12, theme="hangingpiece").as_json()["exercises"][:6]
    hard = make_sheet(1, difficulty="hard", theme="hangingPiece")
    assert hard.exercises == make_sheet(9, theme="hangingPiece").exercises


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"theme": "spoon"}, "fork, pin"),
        ({"theme": "fork", "variant": "pawnwars"}, "no themes"),
    ],
)
def test_a_bad_theme(settings, cause):
    with pytest.raises(ValueError, match=cause):
        make_sheet(**settings)


def test_each_discovered_attack_uncovers_one():
    puzzles = [puzzle for puzzle in all_puzzles() if puzzle.theme == "discovered attack"]
    assert puzzles
    for puzzle in puzzles:
        before, after = chess.Board(puzzle.fen), chess.Board(puzzle.fen)
        after.push(puzzle.moves[0])
        unmoved = chess.SquareSet(before.occupied_co[before.turn] & after.occupied_co[before.turn])
        opened = (after.attacks(at) - before.attacks(at) for at in unmoved)
        assert any(squares & after.occupied_co[after.turn] for squares in opened), puzzle


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((f"a.csv{ending}", HEADING + ROWS) for ending in ("", ".gz", ".bz2", ".xz", ".zst")),
        ("a.csv", "\ufeff\r\n" + (HEADING.upper() + ROWS).replace("\n", "\r\n\r\n")),
        ("a.csv", (HEADING + ROWS).replace(",", ";")),
    ],
)
def test_lichess_file(tmp_path, name, text):
    with xopen(tmp_path / name, "wb") as file:
        file.write(text.encode())
    sheet = lichess_sheet(tmp_path / name, 2, 4, "easy", "back rank mate").as_json()
    assert [exercise["rating"] for exercise in sheet["exercises"]] == [876, 877, 878, 879]
    assert sheet["exercises"][0]["fen"] == "6k1/5ppp/p7/8/8/8/5PPP/1R4K1 w - - 0 25"
    assert sheet["exercises"][0]["task"] == "White to move and mate in 1"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", ROWS, "lacks FEN, Moves, Rating and Themes"),
        ("a.csv", "", "must name the columns"),
        ("a.csv", HEADING + ROW.format(1, "many"), "line 2: the rating 'many'"),
        ("a.csv", HEADING + ROWS.replace("b1b8", "b1c8"), "line 13: .*cannot move to c8"),
        ("a.csv", HEADING + ROW.format(1, 500), "has 1 easy puzzle, which is too few"),
        ("a.csv", HEADING + "x" * 20_000, "10,000 characters a line"),
        ("a.csv.zst", HEADING, "damaged"),
        ("a.csv.gz", HEADING, "damaged"),
    ],
)
def test_a_bad_lichess_file(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match=cause):
        lichess_sheet(tmp_path / name, 1, 6, "easy", None)


@pytest.mark.slow
def test_lichess_own_puzzles_print(tmp_path):
    flags = ("--puzzles", data("lichess-puzzles.csv.gz"), "--theme", "pin", "--count", 12)
    assert output("sheet", *flags, cwd=tmp_path) == "Wrote chess-pin-easy-1.pdf\n"
    command = [peer("pdftotext"), tmp_path / "chess-pin-easy-1.pdf", "-"]
    assert subprocess.check_output(command, text=True).count("Lichess puzzle") == 12


@pytest.mark.slow
def test_a_players_own_mistakes_with_one_clear_answer(tmp_path):
    (games := tmp_path / "games.pgn").write_text(
        '[White "Ann"] [Black "Ben"] 1. e4 e5 2. Nf3 Qg5 3. d3 Qg6 4. Bh6 *\n\n'
        '[White "Ben"] [Black "Ann"] 1. f3 e5 2. g4 d6 *'
    )
    done = run("sheet", "--from", games, "--player", "ann", "--json")
    sheet = json.loads(done.stdout)
    assert [exercise["move"] for exercise in sheet["exercises"]] == ["f3g5", "d8h4"]
    assert sheet["exercises"][0]["note"] == "In the game, 3. d3 was played."
    assert sheet["title"] == "Chess puzzles: Ann" and "this sheet has 2" in done.stderr
    assert "too few for sheet 2" in refusal("sheet", "--from", games, "--number", 2)
    assert "needs --from" in refusal("sheet", "--player", "Ann")
