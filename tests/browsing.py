"""Driving the page in a real Chromium."""

import contextlib
import functools
import http.server
import re
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from support import PATIENCE, ROOT, eventually, peer

expect.set_options(timeout=PATIENCE * 1000)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=peer("chromium"), args=QUIET)
        yield browser
        browser.close()


@contextlib.contextmanager
def static_host(folder):
    """A plain file server. Gives it with its address, and the list of what it was asked for."""
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(f"{self.command} {self.path}")

    server = http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=folder)
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server, f"http://127.0.0.1:{server.server_port}", asked
    finally:
        server.shutdown()
        server.server_close()


class Visitor:
    """A person with a fresh browser profile."""

    def __init__(self, browser, **options):
        self.context = browser.new_context(reduced_motion="reduce", **options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.requests, self.errors = [], []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error))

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
            control.dispatch_event("change")

    def new_game(self, **settings):
        self.press("New game")
        for label, value in settings.items():
            self.set(label.replace("_", " "), value)
        self.press("Start")
        expect(self.page.locator("dialog")).to_have_count(0)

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

    def expect_plies(self, count):
        expect(self.seen(".moves button")).to_have_count(count)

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
        self.press(name)
        expect(self.page.locator("#notice")).to_contain_text("copied")
        return eventually(lambda: self.page.evaluate("window.copied"))


def ask_worker(visitor, request):
    """A session message, answered by a worker of the page's own."""
    script = """(request) => new Promise((resolve) => {
        window.spare ??= new Worker("worker.js");
        window.spare.onmessage = ({ data }) => data.kind === "reply" && resolve(data.reply);
        window.spare.postMessage({ session: "spare", request });
    })"""
    return visitor.page.evaluate(script, request)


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
