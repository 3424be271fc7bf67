import contextlib
import json
import random
import resource
import socket
import threading
import time

import httpx
import pytest
from hosting import Person, Server, begun_game
from support import eventually, output, refusal
from websockets.exceptions import ConnectionClosed, InvalidStatus

from pawnstorm import Game
from pawnstorm.adapters.server import database, limits

pytestmark = pytest.mark.usefixtures("built_page")
ACTS = ["move", "offer_draw", "accept_draw", "decline_draw", "resign", "take_back"]
ACTS += ["accept_take_back", "decline_take_back", "rematch", "cancel", "join"]
ACTS += ["call_off", "withdraw_rematch", "decline_rematch"]
PRIVATE_ROUTES = ["sign_out", "change_secret", "delete_account", "games"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


def play(tabs, moves):
    for number, move in enumerate(moves.split()):
        assert tabs[number % 2].move(move)["ok"]


def test_a_whole_game_and_a_rematch(server):
    host, guest = Person(server, '<b>"Zo\xeb"\\'), Person(server)
    game = host.invite(clock="3+2")
    white, black = host.open(game), guest.open(game)
    assert white.refused("move", move="e4", revision=0) == "not_allowed"
    assert black.ask("join")["table"]["you"] == "black"
    assert white.receive()["state"]["clock"]["running"] is None
    assert white.refused("take_back") == "not_allowed"
    assert black.ask("offer_draw")["state"]["draw_offer"] == "black"
    assert white.ask("decline_draw")["state"]["draw_offer"] is None
    play((white, black), "f3 e5 g4 Qh4")
    assert white.look()["state"]["termination"] == "checkmate"
    pgn = white.ask("pgn")["pgn"]
    assert '[White "<b>\\"Zo\xeb\\"\\\\"]' in pgn and Game.from_pgn(pgn).result == "0-1"
    assert Game.from_link(black.ask("link")["link"]).result == "0-1"

    assert white.ask("rematch")["table"]["rematch"] is None
    again = black.ask("rematch")["table"]["rematch"]
    assert host.open(again).last["table"]["you"] == "black"
    listed = host.request("GET", "games").json()["games"]
    assert [(row["id"], row["result"]) for row in listed] == [(again, "*"), (game, "0-1")]


def test_take_backs_need_consent(server):
    _, _, (white, black) = begun_game(server, variant="pawnwars", start="four")
    play((white, black), "d4 d5")
    assert black.refused("accept_take_back") == "not_allowed"
    white.ask("take_back")
    assert white.refused("accept_take_back") == "not_allowed"
    assert black.ask("decline_take_back")["state"]["moves"] == ["d2d4", "d7d5"]
    white.ask("take_back")
    assert black.ask("accept_take_back")["state"]["moves"] == []
    _, _, tabs = begun_game(server, take_backs=False)
    play(tabs, "e4")
    assert tabs[0].refused("take_back") == "not_allowed"


@pytest.mark.parametrize("stage", ["playing", "finished"])
def test_what_a_stranger_a_watcher_and_the_opponent_may_send(server, stage):
    game, _, (white, black) = begun_game(server)
    play((white, black), "e4 e5")
    white.ask("offer_draw")
    white.ask("take_back" if stage == "playing" else "resign")
    before = white.look()
    stranger, watcher = Person(server, signs_up=False).open(game), Person(server).open(game)
    for op in ACTS:
        fields = {"move": "Nf3", "revision": 2} if op == "move" else {}
        assert stranger.refused(op, **fields) == "not_signed_in"
        assert watcher.refused(op, **fields) == "not_allowed"
    for tab in (stranger, watcher, black):
        for op in ("hint", "threats", "solve", "review", "new", "open", "reply", "sheet"):
            assert not tab.ask(op)["ok"]
        assert tab.refused("analyse") == "not_allowed"
        assert {tab.refused(op) for op in ("redo", "stop", "close")} == {"unknown_op"}
        assert tab.refused("state", game="other") == "bad_message"
        assert tab.ask("pgn")["ok"] and tab.ask("state", ply=1)["position"]["ply"] == 1
        assert tab.ask("link")["ok"] == (stage == "finished")
    assert stranger.last["state"]["legal"] == [] and watcher.last["table"]["you"] is None
    assert not black.ask("move", move="Nf3", revision=2)["ok"]
    for op in ("resign", "offer_draw", "accept_draw", "decline_draw"):
        assert black.refused(op, color="white") == "not_allowed"
    assert black.refused("join") == black.refused("cancel") == "not_allowed"
    assert white.look() | {"id": 0} == before | {"id": 0}


def test_what_others_may_do_by_the_routes(server):
    game, (white, black), _ = begun_game(server)
    stranger, watcher = Person(server, signs_up=False), Person(server)
    assert {stranger.post(route).status_code for route in PRIVATE_ROUTES} == {401}
    assert stranger.request("GET", "games").status_code == 401
    assert stranger.request("GET", "me").json()["name"] is None
    assert watcher.request("GET", "games").json()["games"] == []
    for other in (watcher, black):
        for route in ("change_secret", "delete_account"):
            assert (
                other.post(route, name=white.name, secret="9999", new_secret="0000").status_code
                == 401
            )
        assert other.post("sign_out", name=white.name).status_code == 200
        assert other.post("sign_up", name=white.name, secret="0000").status_code == 409
        assert other.post("sign_in", name=white.name, secret="0000").status_code == 401
    assert white.open(game).last["table"]["you"] == "white"
    assert stranger.open(game[:-1]).last["error"]["code"] == "no_game" and len(game) >= 22
    for path in (f"/{database.FILE_NAME}", "/%2e%2e/build.py", "/api/nothing"):
        assert httpx.get(server.url + path, trust_env=False).status_code == 404


def test_a_move_sent_twice_is_played_once(server):
    game, (white, _), tabs = begun_game(server)
    play(tabs, "Nf3 Nf6 Ng1 Ng8")
    second_tab = white.open(game)
    assert len(second_tab.last["state"]["moves"]) == 4
    assert second_tab.refused("move", move="Nf3", revision=0) == "stale"
    assert second_tab.refused("move", move="Nf3") == "stale"


def test_only_the_first_to_accept_gets_the_seat(server):
    host = Person(server)
    game = host.invite()
    tabs = [Person(server).open(game) for _ in range(4)]
    assert tabs[0].refused("cancel") == host.open(game).refused("join") == "not_allowed"
    for tab in tabs:
        tab.socket.send('{"id": "join", "op": "join"}')
    assert sorted(str(tab.look()["table"]["you"]) for tab in tabs) == ["None"] * 3 + ["black"]


def test_a_flag_falls_with_nobody_connected(server):
    _, (white, _), tabs = begun_game(server, clock="0.02")
    play(tabs, "e4 e5")
    for tab in tabs:
        tab.socket.close()
    eventually(lambda: white.request("GET", "games").json()["games"][0]["result"] == "0-1")


def test_cookies_origins_and_hosts(server):
    person = Person(server)
    cookie = (
        person.post("sign_in", name=person.name.upper(), secret="1234")
        .headers["set-cookie"]
        .lower()
    )
    assert "httponly" in cookie and "samesite=strict" in cookie
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
        for route in ["sign_up", "sign_in", *PRIVATE_ROUTES]:
            assert person.request("POST", route, {"Origin": origin}, json={}).status_code == 403
        with pytest.raises(InvalidStatus, match="403"):
            person.open(person.invite(), origin=origin)
    assert person.open(person.invite(), origin=server.url).last["ok"]
    assert person.request("GET", "me", {"Host": "elsewhere.example"}).status_code == 403


def test_account_changes_reach_open_tabs(server):
    game, (white, black), tabs = begun_game(server)
    assert white.post("change_secret", secret="1234", new_secret="open sesame").status_code == 200
    assert tabs[0].move("e4")["error"]["code"] == "not_signed_in"
    assert white.open(game).move("e4")["ok"]
    assert white.post("delete_account", secret="open sesame").status_code == 200
    seen = tabs[1].look()
    assert (seen["table"]["white"], seen["state"]["result"]) == ("Deleted player", "0-1")
    assert Person(server, white.name).request("GET", "games").json()["games"] == []
    black.post("sign_out")
    assert black.request("GET", "games").status_code == 401


def test_guessing_is_throttled_but_the_class_gets_in(tmp_path):
    with Server(tmp_path) as own:
        pupils = [Person(own) for _ in range(12)]
        for pupil in pupils[:10]:
            codes = [
                pupil.post("sign_in", name=pupil.name, secret="0000").status_code for _ in range(6)
            ]
            assert codes == [401] * 5 + [429]
        locked, honest, clumsy = pupils[0], pupils[10], pupils[11]
        assert locked.post("sign_in", name=locked.name, secret="1234").status_code == 429
        assert honest.post("sign_in", name=honest.name, secret="1234").status_code == 200
        assert [
            clumsy.post("sign_in", name=clumsy.name, secret="0000").status_code for _ in "ab"
        ] == [401, 429]

        pin = output("reset-pin", locked.name.upper(), "--data", tmp_path).split()[-1]
        assert locked.request("GET", "games").status_code == 401
        assert locked.post("sign_in", name=locked.name, secret=pin).status_code == 200
        assert "no player" in refusal("reset-pin", "nobody", "--data", tmp_path)
        assert "another run" in refusal("serve", "--data", tmp_path, "--port", 0)
    with contextlib.closing(database.connect(tmp_path)) as stored:
        assert all(
            row[0].startswith("$argon2id$")
            for row in stored.execute("SELECT secret_hash FROM players")
        )


def test_limits_and_bad_input(server):
    game, (white, _), (tab, _) = begun_game(server)
    for body in (b"", b"[1]", b"\xff", b'{"name": 3}', b'{"name": "\\ud800x", "secret": "1234"}'):
        assert white.request("POST", "sign_up", content=body).status_code == 400
    for choices in (
        {"clock": "soon"},
        {"color": 1},
        {"level": "easy"},
        {"fen": "8/8 w"},
        {"variant": []},
    ):
        assert white.post("games", **choices).status_code == 400
    assert white.post("sign_up", name="x" * 5000).status_code == 413
    codes = [white.post("games").status_code for _ in range(limits.OPEN_GAMES_PER_PLAYER)]
    assert codes[-2:] == [200, 429]

    for text, code in (
        ("hello", "bad_message"),
        ('{"op": []}', "unknown_op"),
        (" " * 5000, "too_large"),
    ):
        tab.look()
        tab.socket.send(text)
        assert tab.receive()["error"]["code"] == code
    for _ in range(150):
        tab.socket.send('{"op": "state"}')
    assert "too_many" in {tab.receive().get("error", {}).get("code") for _ in range(150)}
    assert white.open(game).move("e4")["ok"]


def test_a_slow_reader_holds_up_nobody(server):
    game, _, tabs = begun_game(server)
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    raw.connect(("127.0.0.1", server.port))
    sleeper = Person(server, signs_up=False).open(game, sock=raw, max_queue=1)
    with contextlib.suppress(ConnectionClosed):
        for _ in range(40_000):
            sleeper.socket.send(json.dumps({"id": "x" * 1000, "op": "state"}))
    play(tabs, "e4 e5 Nf3")


def test_downtime_is_charged_to_nobody(tmp_path):
    with Server(tmp_path) as own:
        game, (white, _), tabs = begun_game(own, clock="5")
        play(tabs, "e4 e5 d4")
        tabs[1].ask("offer_draw")
        time.sleep(2.5)
        before = tabs[0].look()["state"]
        own.kill()
        time.sleep(8)
        after = own.start() and white.open(game).last["state"]
    assert (
        after | {"clock": 0} == before | {"clock": 0}
        and after["clock"]["white"] == before["clock"]["white"]
    )
    assert before["clock"]["black"] - 7 < after["clock"]["black"] < 299.5


def test_twenty_kills_under_load_lose_no_confirmed_move(tmp_path):
    def keep_playing(people, record, rng):
        with contextlib.suppress(ConnectionClosed, OSError, httpx.HTTPError):
            while True:
                if not record:
                    record.append((people[0].invite(), []))
                game, confirmed = record[-1]
                tabs = [person.open(game) for person in people]
                tabs[1].ask("join")
                while (seen := tabs[0].look()).get("state", {}).get("legal"):
                    mover = tabs[seen["state"]["turn"] == "black"]
                    move, revision = rng.choice(seen["state"]["legal"]), seen["table"]["revision"]
                    if (reply := mover.ask("move", move=move, revision=revision))["ok"]:
                        confirmed[:] = reply["state"]["moves"]
                    tabs[1].look()
                if seen["ok"]:
                    record.append((people[0].invite(), []))

    rng = random.Random(1)
    with Server(tmp_path) as own:
        pairs = [((Person(own), Person(own)), []) for _ in range(5)]
        for _ in range(20):
            threads = [
                threading.Thread(target=keep_playing, args=(*pair, rng), daemon=True)
                for pair in pairs
            ]
            for thread in threads:
                thread.start()
            goal = sum(len(moves) for _, record in pairs for _, moves in record) + rng.randint(
                20, 60
            )
            eventually(
                lambda goal=goal: (
                    sum(len(moves) for _, record in pairs for _, moves in record) > goal
                )
            )
            own.kill()
            for thread in threads:
                thread.join()
            own.start()
            for people, record in pairs:
                for game, confirmed in record[-2:]:
                    assert (
                        people[0].open(game).last["state"]["moves"][: len(confirmed)] == confirmed
                    )


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_gives_an_error_and_no_false_confirmation(tmp_path):
    with Server(tmp_path) as own:
        game, (white, _), tabs = begun_game(own, clock="5")
        play(tabs, "e4 e5")
        _, most = resource.prlimit(own.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(own.process.pid, resource.RLIMIT_FSIZE, (0, most))
        assert tabs[0].move("Nf3")["error"]["code"] == "not_saved"
        assert white.post("games").status_code == 503
        assert tabs[1].look()["state"]["moves"] == ["e2e4", "e7e5"]
        resource.prlimit(own.process.pid, resource.RLIMIT_FSIZE, (most, most))
        assert tabs[0].move("Nc3")["ok"]
        own.kill()
        assert own.start() and white.open(game).last["state"]["san"] == ["e4", "e5", "Nc3"]


def test_migrations_run_in_order_and_a_later_schema_is_refused(tmp_path, monkeypatch):
    database.connect(tmp_path).close()
    with monkeypatch.context() as later:
        later.setattr(
            database, "MIGRATIONS", (*database.MIGRATIONS, "ALTER TABLE players ADD rating;")
        )
        with contextlib.closing(database.connect(tmp_path)) as upgraded:
            assert upgraded.execute("SELECT count(rating) FROM players").fetchone()[0] == 0
    assert "later Pawnstorm" in refusal("serve", "--data", tmp_path, "--port", 0)
