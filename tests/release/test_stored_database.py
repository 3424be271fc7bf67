"""A database that the release's server wrote keeps its players and games."""

import contextlib
import sqlite3
import time

import pytest
from hosting import Person, Server
from release.pinned import check, sample

STORED = sample("database.json")
GAMES = STORED["games"]


@contextlib.contextmanager
def restored(folder):
    """The server, with the host by an old cookie and the guest by an old password."""
    with contextlib.closing(sqlite3.connect(folder / "pawnstorm.sqlite3")) as database, database:
        database.executescript(sample("database.sql"))
        database.execute("UPDATE sign_ins SET expires = ?", [time.time() + 86_400])
    with Server(folder) as server:
        host, guest = Person(server, signs_up=False), Person(server, signs_up=False)
        host.cookie = {"Cookie": STORED["cookie"]}
        answer = guest.post("sign_in", name="GÄSTE STRASSE", secret="a long password")
        assert answer.json()["name"] == "Gäste Straße"
        yield host, guest


@pytest.fixture(scope="module")
def host(built_page, tmp_path_factory):
    with restored(tmp_path_factory.mktemp("data")) as (host, _):
        yield host


def test_the_sign_in_and_the_list_of_games(host):
    assert host.request("GET", "me").json()["name"] == "Host"
    listed = {game["id"]: game for game in host.request("GET", "games").json()["games"]}
    assert len(listed) == len(GAMES)
    check({game["table"]["id"]: game["listed"] for game in GAMES.values()}, listed)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_stands_where_it_stood(host, name):
    table, state = GAMES[name]["table"], GAMES[name]["state"]
    view = host.open(table["id"]).last
    check({"table": table | {"description": str}, "state": state}, view)
    if table["status"] == "playing" and table["clock"]:
        assert 2400 < view["state"]["clock"]["white"] < 3605


def test_the_games_go_on(built_page, tmp_path):
    with restored(tmp_path) as (host, guest):

        def tab(person, name):
            return person.open(GAMES[name]["table"]["id"])

        assert tab(host, "timed chess").ask("accept_draw")["state"]["result"] == "1/2-1/2"
        assert tab(guest, "take-back").ask("accept_take_back")["state"]["moves"] == []
        assert tab(host, "timed pawn wars").move("d5")["ok"]
        leap = tab(guest, "timed pawn wars").move("c5")["state"]
        assert "d5d6" in tab(host, "timed pawn wars").last["state"]["legal"]
        assert "d5c6" not in tab(host, "timed pawn wars").last["state"]["legal"]
        assert leap["clock"]["running"] == "white"

        joined = tab(guest, "waiting chess").ask("join")["state"]
        check({"control": "15+10", "black": 900}, joined["clock"])
        assert tab(guest, "waiting pawn wars").ask("join")["ok"]
        assert tab(host, "waiting pawn wars").move("d4")["error"]["code"] == "illegal_move"

        rematch = tab(guest, "mated").ask("rematch")["table"]["rematch"]
        check({"white": "Gäste Straße", "black": "Host"}, host.open(rematch).last["table"])
        assert Person(host.server).request("GET", "games").json()["games"] == []
