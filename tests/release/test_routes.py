"""Every route and WebSocket op of the release's server."""

import httpx
import pytest
from hosting import Person, Server, begun_game
from release.pinned import check
from release.shapes import CHESS, FOUR, MATE_IN_ONE, NUMBER, STATE, rules
from support import output

from pawnstorm import Game

TABLE = {
    **dict.fromkeys(("id", "status", "description"), str),
    **dict.fromkeys(("white", "black", "you", "clock"), str | None),
    **dict.fromkeys(("take_back_request", "rematch_offer", "rematch"), str | None),
    "take_backs": bool,
    "revision": int,
}
HOST_CHOICES = "variant start double_step en_passant no_move fen odds odds_by clock take_backs"


@pytest.fixture(scope="module")
def server(built_page, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--host", "127.0.0.1") as running:
        yield running


def granted(response, **fields):
    assert response.status_code == 200, response.text
    check({"ok": True, **fields}, response.json())


def refusal_of(response):
    check({"id": None, "ok": False, "error": {"message": str}}, response.json())
    return response.status_code, response.json()["error"]["code"]


def shows(reply, state=(), **table):
    check({"ok": True, "state": STATE | dict(state), "table": TABLE | table}, reply)


def test_the_page_is_at_the_root(server):
    response = httpx.get(server.url, trust_env=False)
    assert response.status_code == 200 and "text/html" in response.headers["content-type"]


def test_an_account_from_first_to_last(server):
    person = Person(server, signs_up=False)
    granted(person.request("GET", "me"), name=None)
    granted(person.post("sign_up", name=" Club  One", secret="1234", spare=1), name="Club One")
    granted(person.request("GET", "me"), name="Club One")
    granted(person.post("change_secret", secret="1234", new_secret="5678"), name="Club One")
    granted(person.post("sign_out"), name=None)
    granted(person.post("sign_in", name="CLUB ONE", secret="5678"), name="Club One")
    pin = output("reset-pin", "club one", "--data", server.folder).split()[-1]
    granted(person.post("sign_in", name="Club One", secret=pin), name="Club One")
    granted(person.post("delete_account", secret=pin), name=None)
    granted(person.request("GET", "me"), name=None)


def test_refusals_of_routes(server):
    person, stranger = Person(server), Person(server, signs_up=False)
    own = {"name": person.name, "secret": "other"}
    assert refusal_of(stranger.post("games")) == (401, "not_signed_in")
    assert refusal_of(stranger.post("sign_in", **own)) == (401, "wrong_secret")
    assert refusal_of(stranger.post("sign_up", **own)) == (409, "name_taken")
    assert refusal_of(stranger.post("sign_up", name="x" * 5000)) == (413, "too_large")
    assert refusal_of(person.post("games", colour="white")) == (400, "bad_message")
    assert refusal_of(person.post("games", variant="chess", start="nine")) == (400, "bad_message")
    assert refusal_of(person.post("games", fen="nonsense")) == (400, "bad_position")
    foreign = person.request("POST", "sign_out", {"Origin": "https://example.org"})
    assert refusal_of(foreign) == (403, "not_allowed")
    assert len({person.invite() for _ in range(20)}) == 20
    assert refusal_of(person.post("games")) == (429, "too_many")


@pytest.mark.parametrize(
    ("choices", "state", "table"),
    [
        (dict.fromkeys(HOST_CHOICES.split()), {"fen": CHESS}, {"clock": None, "take_backs": True}),
        ({"color": "Black", "clock": 5}, {}, {"you": "black", "clock": "5", "take_backs": False}),
        ({"color": "random", "variant": "Chess 960"}, {"variant": "chess960"}, {"you": str}),
        ({"fen": MATE_IN_ONE, "take_backs": False}, {"fen": MATE_IN_ONE}, {"take_backs": False}),
        ({"odds": "queen", "odds_by": "black"}, {"fen": CHESS.replace("q", "1", 1)}, {}),
        ({"start": "four", "en_passant": False}, {"fen": FOUR, "rules": rules(True, False)}, {}),
        ({"double_step": False, "no_move": "loss"}, {"rules": rules(False, False, "loss")}, {}),
        ({"variant": "pawnsonly"}, {"variant": "pawnsonly", "rules": rules(no_move="loss")}, {}),
    ],
)
def test_invitations(server, choices, state, table):
    host = Person(server)
    tab = host.open(game := host.invite(**choices))
    assert tab.last["id"] is None
    shows(tab.last, state, id=game, status="waiting", **table)
    shows(tab.ask("cancel"), status="cancelled")


def test_the_list_of_games(server):
    game, (white, black), tabs = begun_game(server, clock="30+2")
    tabs[0].move("e4")
    row = {"id": game, "status": "playing", "you": "white", "opponent": black.name, "plies": 1}
    row |= {"description": str, "clock": "30+2", "result": "*", "created": NUMBER}
    granted(white.request("GET", "games"), games=[row], more=False)
    granted(white.request("GET", "games?page=0"), games=[row])
    granted(white.request("GET", "games?page=1"), games=[])


def test_every_op(server):
    game, people, (white, black) = begun_game(server)
    shows(white.look(), white=people[0].name, black=people[1].name, you="white", status="playing")
    check({"move": "e2e4"}, white.ask("move", move="e4", revision=0))
    pushed = black.receive()
    assert pushed["id"] is None
    shows(pushed, {"san": ["e4"]}, you="black", revision=1)
    check({"position": {"ply": 0, "fen": CHESS, "check": False}}, black.ask("state", ply=0))
    shows(black.ask("state", ply=None), id=game)

    shows(white.ask("take_back"), take_back_request="white")
    shows(black.ask("decline_take_back"), {"san": ["e4"]}, take_back_request=None)
    shows(white.ask("take_back"))
    shows(black.ask("accept_take_back"), {"san": []}, revision=2)
    shows(white.move("d4"), {"san": ["d4"]})

    check({"accepted": False}, white.ask("offer_draw", color="white"))
    shows(black.ask("decline_draw", color=None), {"draw_offer": None})
    shows(black.ask("offer_draw"), {"draw_offer": "black"})
    shows(white.ask("accept_draw"), {"termination": "agreement"}, status="finished")
    for saved in (
        Game.from_pgn(white.ask("pgn")["pgn"]),
        Game.from_link(white.ask("link")["link"]),
    ):
        check({"san": ["d4"], "result": "1/2-1/2"}, saved.state())

    shows(white.ask("rematch"), rematch_offer="white", rematch=None)
    again = people[0].open(black.ask("rematch")["table"]["rematch"])
    shows(again.ask("resign"), {"result": "1-0"}, you="black", status="finished")


def test_refusals_of_ops(server):
    game, people, (white, black) = begun_game(server)
    stranger = Person(server, signs_up=False).open(game)
    check({"ok": False, "error": {"code": "no_game"}}, people[0].open("absent").last)
    assert stranger.refused("join") == "not_signed_in"
    assert black.refused("move", move="e5", revision=0) == "not_your_turn"
    assert white.refused("move", move="e4", revision=9) == "stale"
    assert white.refused("move", move="e4") == "stale"
    assert white.refused("move", move="e5", revision=0) == "illegal_move"
    assert white.refused("state", colour="white") == "bad_message"
    assert white.refused("resign", color="black") == "not_allowed"
    assert white.refused("dance") == "unknown_op"
    for op in ("hint", "threats", "solve", "review", "link", "cancel", "join", "rematch"):
        assert white.refused(op) == "not_allowed", op
    assert white.ask("resign")["ok"] and black.refused("resign") == "game_over"
