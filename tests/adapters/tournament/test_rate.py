import json
import random

import pytest
from matches import games_in, match, started
from support import EXECUTABLE, data, eventually, output, refusal, run

from pawnstorm.adapters.tournament.rate import rate_files
from pawnstorm.adapters.tournament.statistics import score_of
from pawnstorm.adapters.tournament.steps import letters_of

FASTCHESS = """[Event "Fastchess Tournament"]
[Round "1"]
[White "{}"]
[Black "{}"]
[Result "0-1"]
[Termination "normal"]

1. f3 {{book}} e5 {{book}} 2. g4 {{-0.50/10 0.500s, n=1000, sd=12}}
Qh4# {{+M1/2 0.250s, n=4000, sd=2, Black mates}} 0-1

"""


def game(white, black, result="1-0"):
    return f'[White "{white}"]\n[Black "{black}"]\n[Result "{result}"]\n\n{result}\n\n'


def rated(folder, text, *anchors):
    (folder / "games.pgn").write_text(text)
    return rate_files([folder / "games.pgn"], list(anchors), pytest.fail)


@pytest.mark.parametrize(("players", "anchors"), [(40, 0), (40, 1), (40, 3), (200, 0)])
def test_known_ratings_are_recovered_within_their_intervals(tmp_path, players, anchors):
    rng, games = random.Random(players + anchors), []
    truth = {f"P{number}": rng.uniform(1700, 2300) for number in range(players)}
    for _ in range(60 * players):
        white, black = rng.sample(list(truth), 2)
        score, roll = score_of(truth[white] - truth[black]), rng.random()
        drawn = score * (1 - score)
        result = ("1-0", "1/2-1/2", "0-1")[(roll > score - drawn) + (roll > score + drawn)]
        games.append(game(white, black, result))
    fixed = [f"p{number}={truth[f'P{number}']}" for number in range(anchors)]
    rows = rated(tmp_path, "".join(games), *fixed).standings.rows()
    zero = 0 if anchors else sum(truth.values()) / players
    misses = [
        (row.rating.elo + zero - truth[row.name]) / row.rating.error
        for row in rows
        if row.rating.error
    ]
    assert len(misses) == players - anchors
    assert sum(abs(miss) <= 1 for miss in misses) >= 0.85 * len(misses)
    assert max(map(abs, misses)) > 0.5


def test_names_groups_and_games_that_do_not_count(tmp_path):
    counting = [("Ann", "Bob"), ("BOB", " ann "), ("Cy", "cy"), ("Ann", "Di")]
    text = "".join(game(*sides) for sides in counting) + game("Ann", "Bob", "*") + game("?", "Bob")
    results = rated(tmp_path, text, "ANN=1500", "cy=900")
    found = {row.name: (row.tally.games, row.rating.group) for row in results.standings.rows()}
    assert found == {"Ann": (3, 0), "Bob": (2, 0), "Di": (1, 0), "Cy": (1, 1), "cy": (1, 1)}
    elo = {row.name: row.rating.elo for row in results.standings.rows()}
    assert elo["Bob"] == pytest.approx(1500) and elo["Cy"] > elo["cy"] == 900
    assert len(results.remarks()) == 3 and "2 groups that never met" in results.remarks()[-1]


def test_the_comments_of_other_runners(tmp_path):
    found = rated(tmp_path, FASTCHESS.format("A", "B") + FASTCHESS.format("B", "A"))
    assert found.standings.pairs[0, 1] == [0, 0, 1, 0, 0]
    assert found.standings.terminations == {"checkmate": 2}
    assert found.efforts[0].as_json() == pytest.approx(
        {"depth": 10, "seconds_a_move": 0.375, "nodes_a_move": 2500, "nodes_a_second": 5000 / 0.75}
    )
    assert [move[1] for move in json.loads(found.shelf.written()[0])["moves"]] == [
        "",
        "",
        "-0.50",
        "#-1",
    ]
    cute = json.loads(output("rate", data("pgn/cutechess-fischerrandom.pgn"), "--json"))
    assert cute["terminations"] == {"checkmate": 4} and cute["speeds"]["Stockfish 7"]["depth"] > 10


@pytest.mark.slow
def test_a_match_and_the_rating_of_its_games_agree(tmp_path):
    arguments = ("easy", "greedy", "random", "--games", 6, "--anchor", "random=100")
    results, pgn = match(tmp_path, *arguments, "--jobs", 1), tmp_path / "games.pgn"
    found = json.loads(output("rate", pgn, pgn, "--anchor", "Random=100", "--json"))
    assert all(found[key] == results[key] for key in ("games", "players", "terminations"))
    assert "must be one of the players" in refusal("rate", pgn, "--anchor", "x=1")
    assert "report.html" in refusal("rate", pgn, "--out", pgn)
    assert "JSON, not PGN" in refusal("rate", tmp_path / "results.json")
    pgn.write_text(pgn.read_text() + '[White "a"]\n[Black "b"]\n[Result "1-0"]\n\n1. e4 0-1\n')
    assert "skipped game 19" in run("rate", pgn).stderr


@pytest.mark.slow
def test_the_report_is_live_and_steps_through_the_games(tmp_path, browser):
    (tmp_path / "book.pgn").write_text("1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=N O-O *")
    flags = ("--openings", tmp_path / "book.pgn", "--games", 100_000, "--jobs", 1)
    players, errors = ("easy,name=</script><b>", "greedy"), []
    page = browser.new_page()
    page.on("pageerror", errors.append)
    with started(EXECUTABLE, "match", *players, *flags, "--out", tmp_path):
        eventually((tmp_path / "report.html").exists)
        page.goto((tmp_path / "report.html").as_uri())
        page.wait_for_selector("#game option >> nth=1", state="attached")
    board = games_in(tmp_path)[0].board()
    assert "</script><b> - Greedy" in page.inner_text("#heading")
    for move in list(games_in(tmp_path)[0].mainline_moves())[:11]:
        board.push(move)
        page.keyboard.press("ArrowRight")
        cells = page.eval_on_selector_all("#board div", "all => all.map(one => one.dataset.piece)")
        assert cells == [letters_of(board)[square ^ 56] for square in range(64)]
    page.reload()
    assert "depth" in page.inner_text("#thought") and not errors


def test_sprt_and_forfeits_of_games_that_ended_out_of_order(tmp_path):
    def game(number):
        white, black = ("New", "Old") if number % 2 else ("Old", "New")
        winner = "Old" if number % 10 == 0 else "New"
        ending = "time forfeit" if winner == "Old" else "adjudication"
        tags = {"Round": number, "White": white, "Black": black, "Termination": ending}
        tags["Result"] = "1-0" if winner == white else "0-1"
        return (
            "".join(f'[{key} "{text}"]\n' for key, text in tags.items()) + f"\n{tags['Result']}\n\n"
        )

    (tmp_path / "games.pgn").write_text("".join(map(game, [2, 1, *range(3, 101)])))
    said = output("rate", tmp_path, "--sprt", "0,50")
    assert "New - Old" in said and "H1 accepted" in said
    assert "New has forfeited games: 10 by time." in said and "Old has" not in said
    # The pairs' scores have a mean of 0.9 and a deviation of 0.2.
    assert "New's normalized Elo is +491 +/- 68, and 0% of the games are drawn." in said
