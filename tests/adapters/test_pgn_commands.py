"""The commands that read a file of games or openings."""

import json

import pytest
from support import output, refusal, run

from pawnstorm import Game
from pawnstorm.adapters.formats.epd import read_positions
from pawnstorm.adapters.tournament.openings import read_opening_file
from pawnstorm.adapters.tournament.settings import read_tournament
from pawnstorm.variants import make_variant

BAD = '[White "Ann"]\n\n1. e4 e5 2. Ke3 *\n\n'
GOOD = '[White "Bob"]\n\n1. f3 {why?} e5 2. g4 *\n\n'
OPEN = "4k3/pp6/8/8/8/8/PP6/4K2R w K -"
SHUFFLED = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf -"
MATED = "7k/6Q1/5K2/8/8/8/8/8 b - -"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="games.pgn"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def test_review_names_each_game_that_it_skips(saved):
    done = run("review", saved(BAD + GOOD + BAD), "--time", 0.05, "--json")
    answer = json.loads(done.stdout)
    assert done.returncode == 0 and [game["number"] for game in answer["games"]] == [2]
    assert [(game["number"], game["line"]) for game in answer["skipped"]] == [(1, 3), (3, 11)]
    first, second = done.stderr.splitlines()
    assert "skipped game 1, line 3: bad move 2. 'Ke3'" in first and "skipped game 3" in second


@pytest.mark.slow
def test_one_game_of_a_file(saved, tmp_path):
    path = saved(BAD + GOOD)
    assert output("review", path, "--game", 2, "--time", 0.05).startswith("Game 2: Bob")
    assert "no game number 3, but only 2 games" in refusal("review", path, "--game", 3)
    assert "games.pgn: game 1, line 3: bad move" in refusal("play", "--open", path)
    output("play", "--open", path, "--game", 2, "--save", tmp_path / "new.pgn", stdin="Qh4\n")
    text = (tmp_path / "new.pgn").read_text()
    assert "{ why? }" in text and Game.from_pgn(text).result == "0-1"


def test_a_folder_is_no_file_to_write(tmp_path):
    line = refusal("sheet", "--count", 4, "--out", ".", cwd=tmp_path)
    assert line == "pawnstorm: .: that is a folder; give the name of a file"


def test_play_fails_if_the_game_is_not_saved(tmp_path):
    done = run("play", "--human", "both", "--save", tmp_path / ("x" * 250), stdin="e4\n")
    assert done.returncode == 2 and "1. e4 *" in done.stdout and "too long" in done.stderr


@pytest.mark.parametrize(
    ("rest", "counters"),
    [
        ("hmvc 7; fmvn 30;", "7 30"),
        ('id "hmvc 1; fmvn 2"; FMVN 30', "0 30"),
        ("bm Kd2;hmvc 7;", "7 1"),
        ("3 4 hmvc 7;", "7 4"),
        ("3 4", "3 4"),
    ],
)
def test_the_counters_of_an_epd(rest, counters):
    (position,) = read_positions(f"{OPEN} {rest}")
    assert make_variant().board(position.fen).fen() == f"{OPEN} {counters}"


def test_a_bad_or_finished_opening_spoils_only_itself(saved):
    lines = [MATED, OPEN, f"{OPEN} hmvc 100;", f"{OPEN} fmvn x;", "8/8 w"]
    _, openings, notes = read_opening_file(saved("\n".join(lines), "a.epd"), make_variant())
    assert [opening.fen for opening in openings] == [f"{OPEN} 0 1"]
    causes = ["1: the game is already over", "3: the game is", "4: a move counter", "5: a position"]
    assert all(f"skipped line {cause}" in note for cause, note in zip(causes, notes, strict=True))
    _, openings, notes = read_opening_file(saved(BAD + GOOD), make_variant())
    assert len(openings) == 1 and "skipped game 1, line 3" in notes[0]
    with pytest.raises(ValueError, match="holds no opening: line 1: the game is already over"):
        read_opening_file(saved(MATED, "a.epd"), make_variant())


@pytest.mark.parametrize("text", [SHUFFLED, f'[FEN "{SHUFFLED}"] *'])
def test_chess960_openings_keep_their_castling(saved, text):
    settings = {"players": ["random", "greedy"], "openings": saved(text, "openings.txt")}
    match = read_tournament(settings)
    board = match.openings[0].board(match.conditions.variant)
    assert board.epd(shredder=True) == SHUFFLED and "and so the match is too" in match.notes[0]
    with pytest.raises(ValueError, match="give --variant chess960"):
        read_tournament(settings | {"variant": "chess"})


@pytest.mark.slow
def test_a_match_goes_on_with_the_openings_that_it_began_with(saved, tmp_path):
    """The first release read the second file as it read the first."""
    command = ("match", "random", "greedy", "--games", 2, "--jobs", 1, "--openings", "a.epd")
    saved(f"{OPEN}\n{SHUFFLED.replace('HFhf', '-')}", "a.epd")
    first = output(*command, cwd=tmp_path).splitlines()[-1]
    saved(f"{OPEN} hmvc 7;\n{SHUFFLED}", "a.epd")
    assert output(*command, cwd=tmp_path).splitlines()[-1] == first
    anew = run(*command, "--out", "new", cwd=tmp_path)
    assert "Chess960: 2 games" in anew.stdout and "line 2 is Chess960" in anew.stderr
