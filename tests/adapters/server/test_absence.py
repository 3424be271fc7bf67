"""Players who are away, and a server that was."""

import signal
import time

import pytest
from hosting import Person, Server, begun_game
from support import eventually

pytestmark = pytest.mark.usefixtures("built_page")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    limits = {"SECONDS_FOR_A_FIRST_MOVE": 5, "SECONDS_FOR_A_REMATCH": 3, "SECONDS_OF_SILENCE": 1}
    with Server(tmp_path_factory.mktemp("data"), **limits) as running:
        yield running


def slowly(condition):
    """Within the limit on messages."""
    eventually(lambda: condition() or time.sleep(0.15))


def clock_of(tab):
    return tab.look()["state"]["clock"]


def test_no_clock_runs_until_both_have_moved_and_then_it_is_called_off(server):
    _, _, (white, black) = begun_game(server, clock="0.01")
    time.sleep(1)
    assert white.move("e4")["state"]["clock"] == {
        "control": "0.01",
        "white": 0.6,
        "black": 0.6,
        "running": None,
    }
    slowly(lambda: black.look()["table"]["status"] == "cancelled")
    assert black.last["state"]["result"] == "*" and black.refused("resign") == "not_allowed"

    _, (host, _), (white, black) = begun_game(server, clock="5", fen="4k3/8/8/8/8/8/P7/4K3 b")
    assert black.move("Kd8")["state"]["clock"]["running"] is None
    assert host.request("GET", "games").json()["games"][0]["turn"] == "white"
    assert white.move("a3")["state"]["clock"]["running"] == "black"
    assert white.refused("call_off") == "not_allowed"


def test_a_cancelled_game_says_so_and_an_invitation_is_made_once(server):
    host = Person(server)
    game, other = host.invite(once="a"), host.invite(once="a", clock="5")
    assert host.invite(once="a") == game != other
    host.open(game).ask("cancel")
    assert Person(server).open(game).last["table"]["status"] == "cancelled"
    guest = Person(server).open(other)
    assert guest.ask("join")["ok"] and guest.ask("call_off")["ok"]
    listed = host.request("GET", "games").json()["games"]
    assert [(row["id"], row["status"], row["turn"]) for row in listed] == [
        (other, "cancelled", None)
    ]


def test_the_proposer_is_told_of_each_no(server):
    def told():
        assert black.look()["table"]["declined"] is None
        return white.look()["table"]["declined"]

    _, _, (white, black) = begun_game(server)
    white.move("e4")
    for offer, refusal, name in (
        ("offer_draw", "decline_draw", "draw"),
        ("take_back", "decline_take_back", "take_back"),
    ):
        assert white.ask(offer)["table"]["declined"] is None
        assert black.ask(refusal)["ok"] and told() == name
    assert white.ask("offer_draw")["ok"] and black.move("e5")["ok"] and told() == "draw"
    assert white.move("d4")["ok"] and told() is None

    white.ask("resign")
    assert white.ask("rematch")["ok"] and black.refused("withdraw_rematch") == "not_allowed"
    assert white.ask("withdraw_rematch")["table"]["rematch_offer"] is told() is None
    assert white.ask("rematch")["ok"] and black.ask("decline_rematch")["ok"] and told() == "rematch"
    assert white.ask("rematch")["table"]["declined"] is None
    slowly(lambda: told() == "rematch")
    assert black.ask("rematch")["table"]["rematch"] is None


def test_only_a_heartbeat_that_stops_makes_a_player_away(server):
    game, (_, guest), (white, black) = begun_game(server)
    time.sleep(1.5)
    assert white.ask("ping") == {"id": 1, "ok": True, "away": []}
    black.ask("ping")
    slowly(lambda: white.ask("ping")["away"] == ["black"])
    dead = [guest.open(game) for _ in range(7)]
    assert all(tab.last["ok"] for tab in [*dead, guest.open(game)])
    assert not guest.open(game).last["ok"]
    assert "black" not in white.ask("ping")["away"]


@pytest.mark.parametrize("fault", ["restart", "freeze"])
def test_after_a_fault_of_the_server_a_clock_waits_for_its_player(tmp_path, fault):
    with Server(tmp_path, SECONDS_OF_GRACE=6) as server:
        game, (white, black), tabs = begun_game(server, clock="0.05")
        tabs[0].move("e4")
        tabs[1].move("e5")
        if fault == "restart":
            server.kill()
            server.start()
        else:
            server.process.send_signal(signal.SIGSTOP)
            time.sleep(3.5)
            server.process.send_signal(signal.SIGCONT)
        watcher = Person(server, signs_up=False).open(game)
        slowly(lambda: clock_of(watcher)["running"] is None)
        held = clock_of(watcher)
        time.sleep(1)
        assert clock_of(watcher) == held and held["white"] > 0

        mover = white.open(game)
        assert mover.last["state"]["clock"]["running"] == "white"
        after = mover.move("d4")["state"]["clock"]
        assert (after["running"], after["black"]) == (None, pytest.approx(3, abs=0.5))
        slowly(lambda: clock_of(watcher)["running"] == "black")
        slowly(lambda: watcher.look()["state"]["result"] == "1-0")
        assert black.open(game).last["table"]["status"] == "finished"
