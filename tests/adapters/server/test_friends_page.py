import subprocess

import pytest
from browsing import PHONE, Visitor, expect, serious_findings
from hosting import Person, Server, begun_game
from relaying import Relay
from support import eventually, output, peer

from pawnstorm import Game

pytestmark = pytest.mark.usefixtures("built_page")
WIDE = "W" * 24


def tap_twice(visitor, name):
    button = visitor.page.get_by_role("button", name=name, exact=True)
    expect(button).to_be_enabled()
    box = button.bounding_box()
    for _ in range(2):
        visitor.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def check_looks(visitor):
    assert serious_findings(visitor) == []
    assert visitor.run("document.documentElement.scrollWidth <= innerWidth")


def seat(visitor, person, address):
    token = person.cookie["Cookie"].partition("=")[2]
    visitor.context.add_cookies([{"name": "pawnstorm", "value": token, "url": person.server.url}])
    visitor.page.goto(address)


def test_from_the_invitation_to_the_rematch(browser, tmp_path):
    phone = PHONE | {"color_scheme": "dark"}
    with Server(tmp_path) as server, Visitor(browser) as host, Visitor(browser, **phone) as guest:
        host.page.add_init_script("navigator.share = async (what) => { window.shared = what.url }")
        host.page.goto(f"{server.url}/#friends")
        host.sign_up(WIDE)
        host.press("Invite a friend")
        host.set("You play", "white")
        host.set("Clock", "15+10")
        tap_twice(host, "Make the link")
        host.press("Share…")
        host.press("QR code")
        host.seen(".qr").screenshot(path=tmp_path / "code.png")
        scan = [peer("zbarimg"), "--raw", "--quiet", "--nodbus", tmp_path / "code.png"]
        link = subprocess.check_output(scan, text=True).strip()
        host.press("Close")
        assert link == host.copied("Copy link") == host.run("shared")
        host.go("friends")
        host.expect_count(".games a", 1)

        guest.page.goto(link)
        guest.expect_text(".status", f"{WIDE} invites you")
        guest.sign_up("<i>Black</i>")
        tap_twice(guest, "Accept and play")
        guest.expect_text(".over", "away")
        guest.expect_text(".advice", "The clocks start once both")
        host.expect_text(".games .due", "Your move")
        host.seen(".games a").click()
        guest.expect_count(".away", 0)
        host.tap("f2", "f3")
        guest.expect_plies(1)
        guest.type_move("e5")
        host.expect_plies(2)
        host.press("Offer draw")
        guest.expect_text(".offer", "proposes a draw")
        check_looks(guest)
        guest.press("Decline")
        host.expect_text(".advice", "<i>Black</i> has declined the draw")
        check_looks(host)
        host.type_move("g4")
        guest.expect_plies(3)
        guest.type_move("Qh4")
        host.expect_text(".status", "Black wins by checkmate")
        assert not [url for url in host.requests + guest.requests if ".bin" in url]

        guest.press("Review the game")
        guest.expect_count(".accuracy", 2)
        pgn = guest.copied("Copy PGN")
        assert '[Black "<i>Black</i>"]' in pgn and Game.from_pgn(pgn).termination == "checkmate"
        guest.expect_count(".accuracy", 2)
        guest.choose("Back to the game")
        host.press("Rematch")
        host.press("Withdraw")
        guest.press("Rematch")
        host.press("Accept")
        guest.expect_text(".status", "Your move")
        host.choose("Call off the game")
        host.press("Yes, call it off")
        guest.page.reload()
        guest.expect_text(".status", "called off")
        guest.press("More")
        expect(guest.seen("dialog")).not_to_contain_text("Resign")
        guest.press("My games")
        guest.expect_text(".games", "Called off")
        check_looks(guest)


def test_a_silent_drop_a_restart_and_a_new_pin(browser, tmp_path):
    with (
        Server(tmp_path) as server,
        Relay(server) as relay,
        Visitor(browser, **PHONE) as phone,
        Visitor(browser) as desk,
    ):
        game, (white, black), tabs = begun_game(server, clock="15")
        tabs[0].move("e4")
        tabs[1].move("e5")
        for tab in tabs:
            tab.socket.close()
        seat(phone, white, f"{relay.url}/#friends={game}")
        seat(desk, black, f"{server.url}/#friends={game}")
        phone.expect_text(".status", "Your move")
        eventually(lambda: phone.run("Boolean(navigator.serviceWorker.controller)"))

        relay.discard()
        phone.tap("g1", "f3")
        phone.expect_text(".status", "No connection")
        phone.expect_text(".advice", "g1\u2013f3 is not confirmed")
        expect(phone.seen(".clock.running")).not_to_contain_text("0")
        desk.expect_text(".over", "away")
        desk.expect_plies(2)
        phone.go("friends")
        relay.mend()
        desk.expect_plies(3)
        phone.seen(".games a").click()
        desk.press("Offer draw")
        phone.expect_text(".offer", "proposes a draw")
        relay.discard()
        phone.press("Accept")
        phone.expect_text(".status", "No connection")
        relay.mend()
        phone.expect_text(".advice", "got no answer")
        desk.type_move("Nc6")
        phone.expect_plies(4)

        relay.discard(replies_only=True)  # the move arrives, and its confirmation does not
        phone.type_move("Bc4")
        desk.expect_plies(5)
        desk.type_move("Nf6")
        relay.mend()
        phone.expect_plies(6)

        server.kill()
        phone.type_move("d3")
        phone.expect_text(".advice", "d3 is not confirmed")
        phone.page.reload()
        phone.expect_text("main", "d3 is not confirmed")
        desk.go("friends")
        desk.expect_text("main", "No connection")
        expect(desk.seen("main")).not_to_contain_text("Sign in")
        server.start()
        desk.expect_text(".games .due", "Your move")
        phone.expect_plies(7)

        other = Person(server, signs_up=False)
        other.post("sign_in", name=white.name, secret="1234")
        assert other.post("change_secret", secret="1234", new_secret="5678").status_code == 200
        phone.expect_text(".status", "signed out")
        for secret, ply, answer, move in (("5678", 8, "Bc5", "c3"), (None, 10, "d6", None)):
            secret = secret or output("reset-pin", white.name, "--data", tmp_path).split()[-1]
            assert black.open(game).move(answer)["ok"]
            phone.expect_plies(ply)
            if not move:
                phone.type_move("O-O")
            phone.press("Sign in")
            phone.set("Name", white.name)
            phone.set("PIN", secret)
            phone.page.keyboard.press("Enter")
            if move:
                phone.type_move(move)
            phone.expect_plies(ply + 1)
