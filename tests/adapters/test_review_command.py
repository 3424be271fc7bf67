"""`pawnstorm review` for a class: its summary, and the files that it writes."""

import io
import json
import re

import chess.pgn
import pytest
from support import output, refusal, run

pytestmark = pytest.mark.slow

GAMES = """
[White "Ann <b>"] [Black "Ben"] 1. e4 {mine} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[White "Broken"] 1. e5 *

[White "ben"] [Black "Cleo"] 1. f3 e5 2. g4 (2. e4) Qh4# 0-1

[White "Cleo"] [Black "Ben"] [Variant "Pawn Wars"] [FEN "8/ppp5/8/PPP5/8/8/8/8 w - - 0 1"] 1. a6 *
"""


@pytest.fixture
def games(tmp_path):
    (path := tmp_path / "class.pgn").write_text(GAMES)
    return path


def test_the_summary_of_a_class(games):
    done = run("review", games, "--all", "--jobs", 2)
    assert re.findall(r"Game (\d)", done.stdout) == ["1", "3", "4"]
    assert "Ben: 3 games" in done.stdout and "2 times: allowed mate" in done.stdout
    assert "skipped game 2" in done.stderr and "Reviewed game 4 of 4" in done.stderr


def test_one_players_moves(games):
    text = output("review", games, "--player", "BEN", "--game", 1)
    assert "Black's 3... Nf6 allows mate at once: Qxf7#." in text and "White" not in text
    assert "'Ben'" in refusal("review", games, "--player", "Benn", "--game", 1)


def test_json(games):
    found = json.loads(run("review", games, "--all", "--json").stdout)
    assert [player["name"] for player in found["players"]] == ["Ann <b>", "Ben", "Cleo"]
    assert [len(game["scores"]) for game in found["games"]] == [8, 5, 2]
    assert found["games"][0]["mistakes"][-1]["refutation"] == ["h5f7"]


def test_annotated_pgn_keeps_the_games_and_can_be_reviewed_again(games, tmp_path):
    run("review", games, "--out", first := tmp_path / "first.pgn")
    run("review", first, "--out", second := tmp_path / "second.pgn")
    assert first.read_text() == second.read_text()
    game = chess.pgn.read_game(io.StringIO(first.read_text()))
    nodes = list(game.mainline())
    assert len(nodes) == 7 and "mine" in nodes[0].comments and not game.errors
    assert nodes[5].nags == {chess.pgn.NAG_BLUNDER} and nodes[5].eval().white().mate() == 1
    assert "allows mate" in " ".join(nodes[5].comments) and len(nodes[4].variations) == 2


def test_the_page_stands_alone_and_names_stay_text(games, tmp_path, browser):
    run("review", games, "--all", "--out", out := tmp_path / "class.html")
    page, fetched = browser.new_page(), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(out.as_uri())
    assert fetched == [out.as_uri()] and "Ann <b>" in page.inner_text("table")
    assert page.locator(".graph").count() == 3
    assert "2. g4 allows mate" in page.inner_text("#move-3-2")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.txt", ".pgn or .html"), ("class.pgn", "would replace"), ("no/a.pgn", "no folder")],
)
def test_a_bad_place_is_refused_before_the_work(games, name, cause):
    assert cause in refusal("review", games, "--out", games.parent / name)
    assert games.read_text() == GAMES
