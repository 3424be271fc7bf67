"""What the release's page stored in a browser, or copied as a link, opens in today's page."""

import json

import pytest
from browsing import Visitor, expect, static_host
from release.pinned import check, sample
from support import output

from pawnstorm import Game

pytestmark = pytest.mark.slow
STORED = sample("page.json")
KEY = "pawnstorm game /club/"


@pytest.fixture(scope="module")
def root(built_page, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    output("web", "--export", folder / "club")
    with static_host(folder) as (_, address, _):
        yield address


def returning(browser, root, name):
    items = [{"name": key, "value": value} for key, value in STORED["storage"][name].items()]
    return Visitor(browser, storage_state={"origins": [{"origin": root, "localStorage": items}]})


def game_shown(visitor):
    return Game.from_pgn(visitor.copied("Copy PGN"), now=lambda: 0).state()


def check_same_game(name, state):
    stored = json.loads(STORED["storage"][name][KEY])["state"]
    check(
        {key: stored[key] for key in ["variant", "rules", "level", "human", "start_fen", "moves"]},
        state,
    )


def test_chess_with_a_clock_and_an_offer(browser, root):
    with returning(browser, root, "chess") as visitor:
        visitor.open(f"{root}/club/")
        visitor.expect_plies(3)
        check_same_game("chess", state := game_shown(visitor))
        check({"control": "15+10", "running": "black"}, state["clock"])
        assert 900 < state["clock"]["white"] < 920
        visitor.page.reload()
        visitor.press("Accept")
        assert game_shown(visitor)["termination"] == "agreement"


def test_pawn_wars_with_changed_rules_and_a_touched_pawn(browser, root):
    with returning(browser, root, "pawn wars") as visitor:
        visitor.open(f"{root}/club/index.html")
        visitor.expect_plies(2)
        check_same_game("pawn wars", game_shown(visitor))
        expect(visitor.seen("button", "Take back")).to_be_disabled()
        visitor.expect_text(".status", "g2")
        visitor.type_move("g3")
        visitor.expect_plies(4)


def test_links_to_sheets_and_games(browser, root):
    with Visitor(browser) as visitor:
        for stored in STORED["exercises"]:
            visitor.open(f"{root}/club/{stored['fragment']}")
            expect(visitor.seen(".key li")).to_contain_text(stored["lines"])
            visitor.expect_text(".preview", "Week 7")
        stored = sample("links.json")[0]
        visitor.open(f"{root}/club/#game={stored['link']}")
        visitor.expect_plies(len(stored["state"]["moves"]))
        check(stored["state"], game_shown(visitor))
