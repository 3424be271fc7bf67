"""Slow, broken and lying hosts."""

import threading

import pytest
from browsing import PHONE, Visitor, expect, static_host


def answering(content, status=200):
    def answer(handler):
        handler.send_response(status)
        handler.send_header("Content-Type", "text/html")
        handler.send_header("Cache-Control", "max-age=1000")
        handler.end_headers()
        handler.wfile.write(content)

    return answer


def stalling(content, until):
    def answer(handler):
        answering(content[: len(content) // 2])(handler)
        until.wait()
        handler.wfile.write(content[len(content) // 2 :])

    return answer


@pytest.fixture
def hosted(browser, built_page):
    with static_host(built_page) as (host, address, _), Visitor(browser, **PHONE) as visitor:
        yield host.faults, address, visitor
        visitor.errors.clear()


def test_the_first_move_is_taken_while_the_engine_loads(hosted, built_page):
    (faults, address, visitor), go_on = hosted, threading.Event()
    faults["engine.bin"] = stalling((built_page / "engine.bin").read_bytes(), go_on)
    visitor.page.goto(address)
    visitor.tap("d2")
    visitor.expect_count("square.move-dest", 2)
    visitor.tap("d4")
    visitor.expect_text("#loading", "Loading 8")
    go_on.set()
    visitor.expect_plies(2)


def test_a_bad_answer_is_refused_and_not_kept(hosted, built_page):
    faults, address, visitor = hosted
    portal, pack = answering(b"<h1>Sign in</h1>"), (built_page / "engine.bin").read_bytes()
    version = (built_page / "notices.txt").read_text(encoding="utf-8").split()[-1].strip(")")
    older = (built_page / "worker.js").read_text(encoding="utf-8").replace(version, "0")

    def older_worker(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\nContent-Type: text/javascript\n\n" + older.encode())

    cases = [
        ("pawnstorm.js", portal, "sent something else"),
        ("worker.js", portal, "sent something else"),
        ("worker.js", older_worker, "sent something else"),
        ("engine.bin", answering(b"", 404), "Check your internet connection"),
        ("engine.bin", portal, "sent something else"),
        ("engine.bin", answering(pack[:-1]), "sent something else"),
        ("engine.bin", answering(pack[:5000] + bytes(9) + pack[5009:]), "sent something else"),
    ]

    def try_again():
        with visitor.page.expect_navigation():
            visitor.press("Try again")

    for index, (name, fault, words) in enumerate(cases):
        faults[name] = fault
        try_again() if index else visitor.page.goto(address)
        visitor.expect_text("#engine", words)
        faults.clear()
    try_again()
    visitor.expect_count("body[data-engine=ready]", 1)
    visitor.expect_count("body[data-offline=ready]", 1)


def test_a_stalled_download_is_given_up(hosted, built_page):
    (faults, address, visitor), end = hosted, threading.Event()
    faults["python.bin"] = stalling((built_page / "python.bin").read_bytes(), end)
    visitor.page.goto(address)
    visitor.expect_text("#engine", "the download has stopped")
    end.set()
    visitor.press("Try again")
    visitor.expect_count("body[data-engine=ready]", 1)


def test_a_later_file_that_fails_is_told_in_words_and_fetched_again(hosted):
    faults, address, visitor = hosted
    faults["network.bin"] = answering(b"", 503)
    visitor.open(address)
    visitor.tap("e2", "e4")
    visitor.expect_text(".advice", "Check your internet connection")
    expect(visitor.seen("main")).not_to_contain_text("network")
    visitor.expect_count("body[data-offline=coming]", 1)
    faults.clear()
    visitor.press("Try again")
    visitor.expect_plies(2)
