import datetime
import hashlib
import json
import os
import random
import subprocess

import chess
import chess.engine
import pytest
from support import BruteForce, output, peer, refusal

from pawnstorm import Session
from pawnstorm.adapters.exercises.daily import Attempt, puzzle_for
from pawnstorm.adapters.exercises.sheets import DIFFICULTIES, make_sheet
from pawnstorm.engine.levels import LEVELS
from pawnstorm.engine.pawnwars.rules import RULE_SETS
from pawnstorm.engine.records import Limits
from pawnstorm.engine.search import Engine
from pawnstorm.variants import tactics
from pawnstorm.variants.chess.puzzles import FIRST_SET, THEME_FILE, all_puzzles


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def fixed(puzzles):
    """Themes, motifs and ratings may be corrected."""
    return digest([(puzzle.fen, puzzle.line, puzzle.difficulty) for puzzle in puzzles])


def text_of(pdf):
    """Each page's text."""
    done = subprocess.run([peer("pdftotext"), "-layout", pdf, "-"], capture_output=True, check=True)
    return done.stdout.decode().split("\f")[:-1]


@pytest.mark.parametrize(
    "difficulty",
    ["easy", *(pytest.param(name, marks=pytest.mark.slow) for name in DIFFICULTIES[1:])],
)
@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_answers_agree_with_brute_force(rules, difficulty):
    """SHEETS=5 makes it 1,080 exercises in all."""
    for number in range(1, int(os.environ.get("SHEETS", 2)) + 1):
        brute = BruteForce(*rules)
        sheet = make_sheet(number, 12, difficulty, **rules._asdict())
        shapes = set()
        for board, line, *_ in sheet.exercises:
            children = brute.children(state := brute.state(board))
            winners = [move for move, child in children.items() if not brute.reaches(child, 0)]
            assert len(children) >= 3 and winners == [line[0].uci()], board.fen()
            for ply, move in enumerate(line):
                state = brute.children(state)[move.uci()]
                assert ply % 2 or not brute.reaches(state, 0)
            assert len(line) % 2 and not brute.children(state)
            if len(board.piece_map()) <= 5:  # distances need the slow minimax
                assert brute.value(brute.state(board)) == (1, len(line))
            shapes.add(min(board.board_fen(), board.transform(chess.flip_horizontal).board_fen()))
        assert len(shapes) == 12


@pytest.mark.slow
def test_sheets_of_format_1_never_change():
    found, added_since = {}, ("motifs", "rating", "reason")
    for difficulty in DIFFICULTIES:
        sheets = [make_sheet(7, 12, difficulty, **rules._asdict()) for rules in RULE_SETS]
        sheets += [
            make_sheet(999_999, 4, difficulty, start="six"),
            make_sheet(7, 12, difficulty, "chess"),
        ]
        exercises = (exercise for sheet in sheets for exercise in sheet.as_json()["exercises"])
        found[difficulty] = digest(
            [{key: one[key] for key in one if key not in added_since} for one in exercises]
        )
    assert found == {
        "easy": "cda3ae7afa032120",
        "medium": "d3c2bfaf1e768d28",
        "hard": "a5aa15fb844fcbab",
    }
    assert make_sheet(7, 4).exercises == make_sheet(7, 12).exercises[:4]


@pytest.mark.parametrize(("difficulty", "least", "most"), [("easy", 0.8, 1), ("hard", 0, 0.3)])
@pytest.mark.slow
def test_difficulty_is_real(difficulty, least, most):
    engine, solved = Engine(1), []
    for sheet in (make_sheet(number, 12, difficulty) for number in range(1, 26)):
        for board, line, *_ in sheet.exercises:
            position, easy = sheet.variant.position_of(board), LEVELS["Easy"]
            for seed in (1, 2, 3):
                report = engine.search(
                    sheet.variant.search, position, Limits(), strength=easy, seed=seed
                )
                solved.append(report.move == line[0].uci())
    print(f"solved {sum(solved) / len(solved):.1%}")
    assert least <= sum(solved) / len(solved) <= most


@pytest.mark.parametrize(
    ("flags", "pages"),
    [
        (["--count", 12, "--difficulty", "hard"], 3),
        (["--count", 8, "--per-page", 4, "--paper", "Letter", "--no-key"], 2),
        (["--count", 4, "--per-page", 2, "--variant", "chess"], 3),
        (["--count", 12, "--key-only", "--no-move", "loss"], 1),
    ],
)
def test_pdf(tmp_path, flags, pages):
    pdf = tmp_path / "sheet.pdf"
    data = json.loads(output("sheet", "--number", 7, *flags, "--out", pdf, "--json"))
    texts = text_of(pdf)
    assert len(texts) == pages and all("Sheet 7" in text for text in texts)
    assert b"/Subtype /Image" not in pdf.read_bytes()
    for index, text in enumerate(" ".join(text.split()) for text in texts):
        is_key = index == pages - 1 and "--no-key" not in flags
        assert data["rules"] in text and ("Name" in text) != is_key
        assert all((exercise["answer"] in text) == is_key for exercise in data["exercises"])


@pytest.mark.parametrize(
    "title",
    ["Caf\xe9 (4b) \\ \u20ac", "\u0428\u0430\u0445\u043c\u0430\u0442\u044b \u0141\xf3d\u017a"],
)
@pytest.mark.slow
def test_titles_print_as_text(tmp_path, title):
    output("sheet", "--title", title, cwd=tmp_path)
    assert title in text_of(tmp_path / "pawnwars-easy-1.pdf")[0]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--count", 5], "4, 6, 8, 12"),
        (["--per-page", 3], "2, 4, 6"),
        (["--paper", "a3"], "a4, letter"),
        (["--number", 0], "1 to 999999"),
        (["--difficulty", "brutal"], "easy, medium, hard"),
        (["--title", "\U00013000"], "U+13000"),
        (["--title", "\u05d0\u05d1"], "U+05D0"),
        (["--title", "x" * 81], "at most 80"),
        (["--font", __file__], "cannot be read as a font"),
    ],
)
@pytest.mark.slow
def test_bad_input_leaves_an_old_file_alone(tmp_path, flags, cause):
    (pdf := tmp_path / "old.pdf").write_text("old")
    assert cause in refusal("sheet", *flags, "--out", pdf)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_first_set_of_puzzles_and_its_dates_never_change():
    assert fixed(all_puzzles()[:FIRST_SET]) == "2df5edebf90c53a6"
    days = [datetime.date(2027, 1, 1) + datetime.timedelta(day) for day in range(3 * 366)]
    assert len({puzzle_for(day).fen for day in days}) == len(days)
    assert fixed(map(puzzle_for, days)) == "f66b0ac8898521ff"


def test_the_themed_puzzles_never_change():
    assert fixed(all_puzzles(THEME_FILE)) == "850f826ba6b0910b"


def test_every_puzzle_can_be_solved_by_its_line():
    assert len(all_puzzles()) >= 1100
    for puzzle in (*all_puzzles(), *all_puzzles(THEME_FILE)):
        attempt = Attempt(puzzle, puzzle.line[::2])
        assert attempt.is_solved and attempt.was_right and len(puzzle.line) % 2
        assert attempt.board.is_checkmate() == bool(puzzle.mate)
        assert not puzzle.mate or len(puzzle.line) == 2 * puzzle.mate - 1


@pytest.mark.slow
def test_stockfish_confirms_a_sample():
    """`python -m training.puzzles check` does this for all of them."""
    with chess.engine.SimpleEngine.popen_uci(peer("stockfish"), timeout=90) as judge:
        for puzzle in random.Random(1).sample([one for one in all_puzzles() if one.mate != 1], 30):
            limit = chess.engine.Limit(nodes=200_000)
            best, second = judge.analyse(chess.Board(puzzle.fen), limit, multipv=2, game=puzzle)
            assert best["pv"][0].uci() == puzzle.line[0]
            assert best["score"].relative > second["score"].relative
            assert (
                puzzle.mate
                or second["score"].relative < chess.engine.Cp(200) < best["score"].relative
            )


def test_any_mate_in_one_is_accepted():
    puzzle, mates = next(
        (puzzle, mates)
        for puzzle in all_puzzles()
        if puzzle.mate == 1 and len(mates := tactics.winning_moves(chess.Board(puzzle.fen))) > 1
    )
    assert all(Attempt(puzzle, [move.uci()]).is_solved for move in mates)


@pytest.mark.slow
def test_the_puzzle_in_the_terminal_and_the_session():
    puzzle = json.loads(output("puzzle", "--date", "2027-01-31", "--json"))
    board = chess.Board(puzzle["fen"])
    wrong = next(
        move.uci()
        for move in board.legal_moves
        if not board.gives_check(move) and move.uci() != puzzle["line"][0]
    )
    typed = "\n".join(["hint", "zz", wrong, *puzzle["line"][::2]])
    text = output("puzzle", "--date", "2027-01-31", stdin=typed)
    assert all(words in text for words in ("Look at your", "not a move", "Try again", "Solved"))
    reply = Session().handle({"op": "puzzle", "date": "2027-01-31", "moves": [wrong]})
    assert reply["puzzle"] == puzzle and not reply["attempt"]["right"]
    assert "2027-01-31" in refusal("puzzle", "--date", "2027-02-30")
