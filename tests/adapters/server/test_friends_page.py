import pytest
from browsing import PHONE, Visitor, expect, serious_findings
from hosting import Server

from pawnstorm import Game


def sign_up(visitor, name):
    visitor.press("New player")
    visitor.set("Name", name)
    visitor.set("PIN", "1234")
    visitor.press("Make the player")


@pytest.mark.usefixtures("built_page")
def test_two_browsers_play_a_timed_game(browser, tmp_path):
    phone = PHONE | {"color_scheme": "dark"}
    with Server(tmp_path) as server, Visitor(browser) as host, Visitor(browser, **phone) as guest:
        host.open(f"{server.url}/#friends")
        sign_up(host, "<i>White</i>")
        host.press("Invite a friend")
        host.set("You play", "white")
        host.set("Clock", "15+10")
        host.press("Make the link")
        guest.open(host.copied("Copy link"))
        guest.expect_text(".status", "<i>White</i> invites you")
        sign_up(guest, "Black")
        guest.press("Accept and play")
        host.expect_text(".status", "Your move")
        host.tap("f2", "f3")
        guest.expect_plies(1)
        guest.press("Offer draw")
        host.expect_text(".offer", "Black proposes a draw")
        assert serious_findings(host) == serious_findings(guest) == []
        host.press("Decline")
        guest.type_move("e5")
        host.expect_plies(2)
        expect(host.seen("button", "Hint")).to_have_count(0)

        server.kill()
        host.expect_text(".advice", "No connection")
        server.start()
        guest.page.reload()
        host.expect_count(".advice.problem", 0)
        host.type_move("g4")
        guest.expect_plies(3)
        guest.type_move("Qh4")
        host.expect_text(".status", "Black wins by checkmate")
        pgn = host.copied("Copy PGN")
        assert '[White "<i>White</i>"]' in pgn and Game.from_pgn(pgn).termination == "checkmate"

        host.page.get_by_role("link", name="Friends").click()
        host.expect_text(".games", "Lost")
        assert serious_findings(host) == []
        host.seen(".games a").click()
        host.press("Review the game")
        host.expect_text(".review", "2. g4 allows mate")
        host.page.go_back()
        host.press("Rematch")
        guest.press("Accept")
        guest.expect_text(".status", "Your move")
        host.expect_text(".status", "Black to move")
