"""Analysis, training, the daily puzzle and sheets."""

import datetime
import json
import re

from browsing import Visitor, expect
from support import eventually, output

from pawnstorm import Game, Session

LONG_TITLE = "Week seven of the Thursday club: WWW pawn races for the whole of the third year!"
HOLD_THE_ENGINE = """() => {
    const [post, held] = [Worker.prototype.postMessage, []];
    Worker.prototype.postMessage = function (message) { held.push(post.bind(this, message)); };
    window.release = () => {
        Worker.prototype.postMessage = post;
        for (const send of held) send();
    };
}"""


def test_variations_are_kept_and_pawn_wars_are_proven_at_every_ply(visitor):
    visitor.go("analysis")
    visitor.press("New board")
    visitor.run(HOLD_THE_ENGINE)
    for label, value in (("Own position", True), ("Game", "pawnwars")):
        visitor.set(label, value)
    expect(field := visitor.seen("dialog textarea")).to_be_disabled()
    visitor.run("release()")
    expect(field).to_have_value(re.compile("^8/pppppppp/"))
    visitor.set("Position", "8/ppp5/8/PPP5/8/8/8/8 w")
    visitor.press("Analyse")
    visitor.expect_count("dialog", 0)
    expect(visitor.seen(".chips .win")).to_have_text([re.compile("b6")])
    visitor.play("b6", "axb6")
    expect(visitor.seen(".chips .win")).to_have_text([re.compile("c6")])
    visitor.press("Previous move")
    visitor.expect_count(".chips .loss", 4)
    visitor.play("cxb6")
    visitor.page.reload()
    visitor.expect_text(".variation", "cxb6")
    assert "axb6 (1... cxb6)" in visitor.copied("Copy PGN").replace("( ", "(").replace(" )", ")")


def test_training_follows_the_solver_and_brings_failures_back(visitor):
    def position():
        visitor.expect_text(".status", "to move")
        return visitor.seen(".board").get_attribute("aria-label")

    def rating():
        return int(visitor.text(".caption").split()[-1])

    visitor.go("train=chess")
    failed = position()
    visitor.press("Show the solution")
    visitor.expect_text(".advice", "The solution")
    assert rating() < 800
    seen = []
    for _ in range(3):
        visitor.seen(".tools button").last.click()
        visitor.expect_count(".advice b", 0)
        seen.append(position())
        visitor.press("Hint")
        visitor.expect_text(".advice", "Hint")
    visitor.press("Skip")
    visitor.expect_text(".caption", "a second try")
    assert position() == failed and len({failed, *seen}) == 4

    before = rating()
    visitor.press("Show the solution")
    visitor.go("train=pawnwars")
    visitor.expect_text(".caption", "Pawn races")
    position()
    visitor.press("Hint")
    stored = visitor.run("localStorage['pawnstorm /club/pawnstorm/ training']")
    assert json.loads(stored)["value"]["ratings"] == {"chess": before, "pawnwars": 800}

    visitor.go("ending=two-rooks")
    visitor.expect_text(".status", "win as White")
    visitor.type_move("Ra4")
    visitor.expect_plies(2)


def test_the_puzzle_follows_the_date(browser, address):
    with Visitor(browser, timezone_id="UTC") as visitor:
        evening = datetime.datetime(2027, 3, 1, 23, 0, tzinfo=datetime.UTC)
        visitor.page.clock.set_fixed_time(evening)
        visitor.open(f"{address}#puzzle")
        visitor.expect_text(".caption", "2027-03-01")
        visitor.page.clock.set_fixed_time(evening + datetime.timedelta(hours=2))
        visitor.expect_text(".caption", "2027-03-02")
        for move in json.loads(output("puzzle", "--date", "2027-03-02", "--json"))["line"][::2]:
            visitor.type_move(move)
        visitor.expect_text(".advice", "Solved!")


def test_the_address_is_the_sheet(visitor, address):
    visitor.go("exercises?format=1&number=5&count=8&per_page=4&title=%3Cb%3Ex&no_move=loss")
    expect(visitor.seen(".page h3")).to_have_text(["<b>x"] * 3)
    visitor.expect_text(".preview", "cannot move loses")
    visitor.go("learn")
    visitor.page.get_by_role("link", name="Exercises").click()
    expect(visitor.page).to_have_url(re.compile("number=5.*title=%3Cb"))
    visitor.go("exercises?number=2")
    expect(visitor.seen(".page h3").first).to_have_text("Pawn races")

    visitor.run(
        "void (print = () => { window.printed = document.querySelector('.preview').innerText })"
    )
    visitor.set("Title", "Week 7")
    visitor.set("Sheet number", "3")
    visitor.press("Print")
    printed = eventually(lambda: visitor.run("window.printed"))
    assert "Week 7" in printed and "Sheet 3" in printed
    assert "number=3" in visitor.copied("Copy link")

    visitor.set("Title", "Chess \u265f\ufe0f")
    visitor.press("Save as PDF")
    visitor.expect_text(".problem", "cannot have emoji")
    for query, cause in (("count=5", "count must be one of 4, 6"), ("number=x", "whole number")):
        visitor.go(f"exercises?{query}")
        visitor.expect_text(".problem", cause)
        assert not visitor.seen("button:enabled", "Save as PDF").count()


def test_a_long_title_makes_no_further_page(visitor):
    visitor.go("exercises?count=12&key=none")
    visitor.set("Title", LONG_TITLE)
    for paper in ("letter", "a4"):
        for per_page in (2, 4, 6):
            visitor.set("On each page", str(per_page))
            visitor.set("Paper", paper)
            visitor.expect_count(f".{paper} .per-{per_page}", 12 // per_page)
            printed = visitor.page.pdf(prefer_css_page_size=True)
            assert len(re.findall(rb"/Type /Page\b", printed)) == 12 // per_page


def test_sheets_by_theme_and_of_ones_own_mistakes(visitor):
    visitor.go("exercises?variant=chess&theme=fork")
    native = Session().handle({"op": "sheet", "variant": "chess", "theme": "fork"})["sheet"]
    visitor.expect_text(".key", native["exercises"][0]["answer"])
    visitor.set("Theme", "games")
    visitor.expect_text(".problem", "Play some first")
    visitor.go(f"game={Game.from_pgn('1. e4 e5 2. Nf3 Qg5 3. d3 Qg6', human='white').link()}")
    visitor.expect_plies(6)
    visitor.go("exercises?variant=chess&from=games")
    visitor.expect_text(".key", "Nxg5")
