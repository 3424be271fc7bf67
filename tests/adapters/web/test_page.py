import json
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from browsing import Visitor, ask_worker, expect, serious_findings, static_host
from support import Client, output, peer, refusal

from pawnstorm import Game, Session

PHONE = {"viewport": {"width": 360, "height": 740}}


@pytest.fixture(scope="module")
def site(built_page, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    output("web", "--export", folder / "some" / "path")
    return folder


@pytest.fixture(scope="module")
def address(site):
    with static_host(site) as (_, root, _):
        yield f"{root}/some/path/"


@pytest.fixture
def visitor(browser, address):
    with Visitor(browser) as person:
        person.open(address)
        yield person


def play_chess(visitor):
    visitor.new_game(Game="chess", Level="expert", Own_position=False)
    visitor.drag(visitor.spot("e2"), "e4")
    visitor.expect_text(".status", "thinking")
    visitor.page.wait_for_timeout(800)
    visitor.press("Take back")
    visitor.expect_plies(0)
    visitor.page.wait_for_timeout(1500)
    visitor.expect_plies(0)

    visitor.new_game(Own_position=True, Position="7k/8/8/8/8/8/R7/1R4K1 w")
    play_the_hints(visitor)
    visitor.expect_text(".status", "White wins by checkmate")


def play_pawn_wars(visitor):
    visitor.new_game(Game="pawnwars", Level="normal", Own_position=False, Start="classic")
    visitor.set("Coach's view", True)
    expect(visitor.seen(".chips .win")).to_have_text([re.compile(file) for file in "bcfg"])
    visitor.set("Coach's view", False)
    play_the_hints(visitor)
    visitor.expect_text(".status", "White wins")


def play_the_hints(visitor):
    while "Your move" in visitor.seen(".status").inner_text():
        plies = visitor.seen(".moves button").count()
        visitor.press("Hint")
        visitor.expect_text(".advice", "Try")
        expect(visitor.seen(".cg-shapes").locator("line")).to_have_count(1)
        visitor.type_move(visitor.seen(".advice b").inner_text().split()[1].rstrip("."))
        expect(visitor.seen(".moves button")).not_to_have_count(plies)
        expect(visitor.seen(".status")).not_to_contain_text("thinking")


def save_a_sheet(visitor):
    visitor.page.get_by_role("link", name="Exercises").click()
    visitor.set("Difficulty", "hard")
    visitor.set("Sheet number", "7")
    visitor.expect_text(".preview", "Answer key. Sheet 7, hard")
    with visitor.page.expect_download() as download:
        visitor.press("Save as PDF")
    text = subprocess.run(
        [peer("pdftotext"), download.value.path(), "-"], capture_output=True
    ).stdout
    for exercise in json.loads(output("sheet", "--number", 7, "--difficulty", "hard", "--json"))[
        "exercises"
    ]:
        assert exercise["answer"] in " ".join(text.decode().split())
        visitor.expect_text(".key", exercise["answer"])


def solve_the_puzzle(visitor):
    visitor.page.get_by_role("link", name="Puzzle").click()
    visitor.expect_text(".aside", "The puzzle of")
    date = re.search(r"[\d-]{10}", visitor.seen(".aside").inner_text())[0]
    visitor.press("Hint")
    visitor.expect_text(".advice", "Look at your")
    for move in json.loads(output("puzzle", "--date", date, "--json"))["line"][::2]:
        visitor.type_move(move)
    visitor.expect_text(".advice", "Solved!")


def test_whole_flows_privately_and_again_offline(browser, site):
    flows = (play_chess, play_pawn_wars, save_a_sheet, solve_the_puzzle)
    with Visitor(browser) as visitor:
        with static_host(site) as (_, root, asked):
            visitor.open(f"{root}/some/path/")
            assert not [request for request in asked if re.search("book|network|pdf", request)]
            visitor.page.wait_for_selector("body[data-offline=ready]")
            for flow in flows:
                flow(visitor)
        visitor.context.set_offline(True)
        visitor.page.goto("about:blank")
        visitor.open(f"{root}/some/path/#game={Game.from_pgn('1. e4 e5').link()}")
        visitor.expect_plies(2)
        for flow in flows:
            flow(visitor)
    files = ["", *(path.name for path in (site / "some" / "path").iterdir())]
    assert set(asked) <= {f"GET /some/path/{name}" for name in files}
    assert all(url.removeprefix("blob:").startswith((root, "data:")) for url in visitor.requests)


def test_the_same_engine_as_the_native_build(visitor):
    assert ask_worker(visitor, {"op": "bench"})["bench"]["nodes"] == int(
        output("bench").split()[-4]
    )
    for variant in ("pawnwars", "chess"):
        sheet = ask_worker(visitor, {"op": "sheet", "number": 99, "count": 12, "variant": variant})[
            "sheet"
        ]
        assert sheet == json.loads(
            output("sheet", "--number", 99, "--count", 12, "--variant", variant, "--json")
        )


@pytest.mark.parametrize("elo", [400, 1350, 2100])
def test_a_seed_gives_the_same_game_as_in_the_native_build(visitor, elo):
    native, messages = Session(), [{"op": "new", "elo": elo, "seed": 11}]
    state = native.handle(messages[0])["state"]
    while len(state["moves"]) < 40 and state["result"] == "*":
        asking = {"op": "human_moves", "elo": 1500}
        found = native.handle(asking)["moves"]
        for message in ({"op": "move", "move": next(iter(found))}, {"op": "reply"}):
            messages.append(message)
            state = native.handle(message)["state"]
    there = [ask_worker(visitor, message) for message in [*messages, asking]][-1]
    assert there["state"]["moves"] == state["moves"]
    assert there["moves"] == native.handle(asking)["moves"]


def test_links_reloads_and_stepping(browser, visitor):
    visitor.new_game(You_play="both", Clock="15+10", Odds="knight")
    for move in ("e4", "e5", "Nf3"):
        visitor.type_move(move)
    visitor.expect_plies(3)
    visitor.expect_text("#spoken", "White: knight f3.")
    visitor.press("Offer draw")
    visitor.expect_text(".offer", "Black offers a draw")
    visitor.page.reload()
    visitor.press("Decline")
    expect(visitor.seen(".offer button")).to_have_count(0)
    expect(visitor.seen(".clock")).to_have_count(2)
    visitor.page.keyboard.press("ArrowLeft")
    expect(visitor.seen(".board")).to_have_attribute("aria-label", re.compile("knight g1"))
    assert Game.from_pgn(visitor.copied("Copy PGN")).state()["san"] == ["e4", "e5", "Nf3"]

    link = visitor.copied("Copy link")
    with Visitor(browser) as friend:
        friend.open(link)
        friend.expect_plies(3)
        friend.type_move("Nc6")
        friend.expect_plies(4)
        friend.page.goto(link[:-2])
        friend.expect_text("#notice", "cut off or altered")
        friend.page.reload()
        friend.expect_plies(4)


def test_the_first_move_is_taken_while_the_engine_loads(browser, address):
    with Visitor(browser, **PHONE) as visitor:
        held = []
        visitor.context.route("**/engine.zip", lambda route: held.append(route))
        visitor.page.goto(address)
        visitor.tap("d2")
        expect(visitor.seen("square.move-dest")).to_have_count(2)
        visitor.tap("d4")
        expect(visitor.seen("square.last-move")).to_have_count(2)
        expect(visitor.seen("#engine progress")).to_be_visible()
        while not held:
            visitor.page.wait_for_timeout(50)
        held[0].continue_()
        visitor.expect_plies(2)


@pytest.mark.parametrize("missing", ["pyodide.asm.wasm", "pyodide.js", "worker.js"])
def test_a_failed_load_offers_a_retry(browser, address, missing):
    with Visitor(browser) as visitor:
        visitor.context.route(f"**/{missing}", lambda route: route.abort())
        visitor.page.goto(address)
        visitor.expect_text("#engine", "could not load")
        visitor.context.unroute_all()
        visitor.press("Try again")
        visitor.page.wait_for_selector("body[data-engine=ready]")
        visitor.errors.clear()


def test_setting_up_promoting_and_bad_input(visitor):
    visitor.type_move("e4")
    visitor.expect_plies(2)
    visitor.press("New game")
    visitor.set("Own position", True)
    visitor.set("Position", "<img src=x> w")
    visitor.press("Start")
    visitor.expect_text("dialog .problem", "Rank 8 has '<'")
    visitor.expect_plies(2)

    visitor.press("Clear the board")
    for piece, square in (("white king", "e1"), ("black king", "h6"), ("white pawn", "a7")):
        spare = visitor.page.get_by_role("button", name=piece)
        spare.scroll_into_view_if_needed()
        visitor.spot(square)
        box = spare.bounding_box()
        visitor.drag((box["x"] + 20, box["y"] + 20), square)
    visitor.set("Touch-move", True)
    visitor.press("Start")
    visitor.expect_plies(0)
    visitor.tap("a7")
    visitor.expect_text(".status", "you touched a7")
    visitor.tap("a8")
    visitor.press("Rook")
    expect(visitor.seen(".moves button").first).to_have_text("a8=R")
    visitor.press("Resign")
    visitor.press("Yes, resign")
    visitor.press("Review the game")
    expect(visitor.seen(".advice")).not_to_contain_text("Reviewing")


def test_a_sheet_link_and_printing(visitor, address, tmp_path):
    visitor.open(
        f"{address}#exercises?format=1&number=5&count=8&per_page=4&title=%3Cb%3Ex&no_move=loss"
    )
    expect(visitor.seen(".page h3")).to_have_text(["<b>x"] * 3)
    visitor.expect_text(".preview", "cannot move loses")
    assert "number=5" in visitor.copied("Copy link")
    for per_page, paper in (("2", "letter"), ("4", "letter"), ("6", "letter"), ("6", "a4")):
        visitor.set("On each page", per_page)
        visitor.set("Paper", paper)
        expect(visitor.seen(f".{paper} .per-{per_page}").first).to_be_visible()
        printed = visitor.page.pdf(prefer_css_page_size=True)
        assert len(re.findall(rb"/Type /Page\b", printed)) == visitor.seen(".page").count()
    visitor.open(f"{address}#exercises?count=5")
    visitor.expect_text(".problem", "count must be one of 4, 6, 8, 12")


@pytest.mark.parametrize(
    "looks",
    [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}],
    ids=["desktop", "phone"],
)
def test_every_view_is_accessible_and_fits(browser, address, looks):
    with Visitor(browser, **looks) as visitor:
        visitor.open(address)
        visitor.new_game(Game="pawnwars", Start="four", Clock="5")
        visitor.type_move("d4")
        visitor.expect_plies(2)
        visitor.set("Coach's view", True)
        expect(visitor.seen(".chips .win").first).to_be_visible()
        for view, sign in (
            ("Play", ".chips"),
            ("Exercises", ".key"),
            ("Puzzle", "piece"),
            ("Learn", ".diagram"),
        ):
            visitor.page.get_by_role("link", name=view).click()
            expect(visitor.seen(sign).first).to_be_visible()
            assert serious_findings(visitor) == [], view
            assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view
        visitor.page.get_by_role("link", name="Play").click()
        visitor.press("New game")
        visitor.set("Own position", True)
        assert serious_findings(visitor) == []


def test_the_local_server_serves_only_the_page(built_page):
    client = Client("web", "--port", "0", "--no-open")
    try:
        url = re.search(r"http://127\.0\.0\.1:(\d+)", client.until("Pawnstorm")[0])
        with httpx.Client(base_url=url[0], trust_env=False) as web:
            assert "<title>Pawnstorm" in web.get("/?x=1").text
            assert web.head("/pyodide.asm.wasm").headers["content-type"] == "application/wasm"
            assert {web.get(path).status_code for path in ("/%2e%2e/", f"/{sys.executable}")} == {
                404
            }
        assert "cannot listen" in refusal("web", "--port", url[1], "--no-open")
    finally:
        client.process.kill()


def test_export_leaves_another_site_alone(built_page, tmp_path):
    Path(tmp_path, "index.html").write_text("mine")
    assert "of its own" in refusal("web", "--export", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
