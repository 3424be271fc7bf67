"""Driving the page in a real Chromium."""

import contextlib
import functools
import http.server
import json
import re
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from support import PATIENCE, ROOT, eventually, peer

expect.set_options(timeout=PATIENCE * 1000)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=peer("chromium"), args=QUIET)
        yield browser
        browser.close()


@contextlib.contextmanager
def static_host(folder):
    """A plain file server. Gives it with its address, and the list of what it was asked for.

    The server's `faults` maps a file's name to a function that answers in its place.
    """
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            path = self.path.partition("?")[0]
            asked.append(path)
            server.faults.get(path.rpartition("/")[2], Handler.__base__.do_GET)(self)

        def log_message(self, *_):
            pass

    server = http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=folder)
    )
    server.faults, server.handle_error = {}, lambda *_: None  # visitors leave in mid-download
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server, f"http://127.0.0.1:{server.server_port}", asked
    finally:
        server.shutdown()
        server.server_close()


class Person:
    """What is done alike in every browser."""

    def choose(self, deed):
        self.press("More")
        self.press(deed)

    def switch(self, label, is_on):
        self.press("More")
        self.set(label, is_on)
        self.press("Close")

    def new_game(self, **settings):
        self.press("New game")
        for label, value in settings.items():
            self.set(label.replace("_", " "), value)
        self.press("Start")
        self.expect_count("dialog", 0)

    def play(self, *moves):
        """Both sides' moves, in a game between two people."""
        plies = self.count(".moves button")
        for move in moves:
            self.type_move(move)
        self.expect_plies(plies + len(moves))

    def sign_up(self, name):
        self.press("New player")
        self.set("Name", name)
        self.set("PIN", "1234")
        self.press("Make the player")

    def expect_plies(self, count):
        self.expect_count(".moves button", count)

    def go(self, fragment):
        self.run(f"location.hash = {json.dumps(fragment)}")


class Visitor(Person):
    """A person with a fresh profile in Chromium."""

    def __init__(self, browser, **options):
        self.context = browser.new_context(**{"reduced_motion": "reduce"} | options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.requests, self.errors = [], []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error))
        return self.page

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        assert self.errors == []

    def open(self, address):
        self.page.goto(address)
        self.page.wait_for_selector("body[data-engine=ready]")

    def seen(self, selector, text=None):
        return self.page.locator(f"{selector} >> visible=true", has_text=text)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def set(self, label, value):
        control = self.seen("label", re.compile(f"^{re.escape(label)}")).first
        control = control.locator("input, select, textarea")
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(value)
        else:
            control.fill(value)

    def run(self, script):
        return self.page.evaluate(script)

    def text(self, selector):
        return self.seen(selector).first.inner_text()

    def count(self, selector):
        return self.seen(selector).count()

    def type_move(self, move):
        self.seen(".entry input").fill(move)
        self.page.keyboard.press("Enter")

    def spot(self, square, from_white=True):
        board = self.seen("cg-board").last
        board.scroll_into_view_if_needed()
        box, file, rank = board.bounding_box(), "abcdefgh".index(square[0]), int(square[1]) - 1
        across, down = (file, 7 - rank) if from_white else (7 - file, rank)
        return box["x"] + (across + 0.5) * box["width"] / 8, box["y"] + (down + 0.5) * box[
            "height"
        ] / 8

    def tap(self, *squares):
        for square in squares:
            self.page.mouse.click(*self.spot(square))

    def drag(self, start, square):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(square), steps=5)
        self.page.mouse.up()

    def expect_count(self, selector, count):
        expect(self.seen(selector)).to_have_count(count)

    def expect_piece(self, words):
        expect(self.seen(".stage .board")).to_have_attribute("aria-label", re.compile(words))

    def expect_text(self, selector, text):
        expect(self.seen(selector)).to_contain_text(text)

    def copied(self, name):
        """What a button copies where, as over plain HTTP, there is no clipboard API."""
        self.page.evaluate(
            """() => {
                delete Navigator.prototype.clipboard;
                window.copied = null;
                document.oncopy = (event) => { window.copied = event.target.value; };
            }"""
        )
        (self.press if self.seen("button", name).count() else self.choose)(name)
        return eventually(lambda: self.page.evaluate("window.copied"))

    def saved(self, name):
        """The file that a button gives."""
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.path()


def ask_worker(visitor, message):
    """A session message, answered by a second engine from the page's pawnstorm.js."""
    script = """async (message) => {
        window.spare ??= await (await import("./pawnstorm.js")).start();
        return window.spare.send(message);
    }"""
    return visitor.page.evaluate(script, message)


def serious_findings(visitor):
    axe = ROOT / "adapters" / "web" / "page" / "node_modules" / "axe-core" / "axe.min.js"
    if not axe.exists():
        pytest.skip("needs axe-core: run `npm ci` in adapters/web/page")
    visitor.page.evaluate(axe.read_text(encoding="utf-8"))
    findings = visitor.page.evaluate("axe.run({ preload: false })")["violations"]
    return [
        (finding["id"], [node["html"][:120] for node in finding["nodes"][:3]])
        for finding in findings
        if finding["impact"] in ("serious", "critical")
    ]
