"""What most visitors do, from start to end, in each browser."""

import json
import os
import re
import subprocess

from browsing import Visitor, static_host
from support import eventually, output, peer
from webdriving import DrivenVisitor

from pawnstorm import Game


def hinted_move(visitor):
    for step in (1, 2, 3):
        visitor.press("Hint")
        visitor.expect_text(".advice", f"Hint {step} of 3")
    assert eventually(lambda: visitor.run("document.querySelectorAll('.cg-shapes line').length"))
    return visitor.text(".advice").split()[4]


def win_by_the_hints(visitor):
    while "Your move" in visitor.text(".status"):
        plies = visitor.count(".moves button")
        visitor.type_move(hinted_move(visitor))
        eventually(lambda before=plies: visitor.count(".moves button") > before)
        eventually(lambda: "thinking" not in visitor.text(".status"))
    visitor.expect_text(".status", "White wins")


def play_chess(visitor):
    visitor.go("play")
    visitor.new_game(Game="chess", Level="easy", Own_position=False)
    visitor.tap("e2", "e4")
    visitor.expect_plies(2)
    visitor.press("Take back")
    visitor.expect_plies(0)
    visitor.new_game(Own_position=True, Position="7k/8/8/8/8/8/R7/1R4K1 w")
    win_by_the_hints(visitor)


def play_pawn_wars(visitor):
    visitor.new_game(Game="pawnwars", Level="normal", Own_position=False)
    visitor.switch("Coach's view", True)
    visitor.expect_count(".chips .win", 4)
    visitor.switch("Coach's view", False)
    visitor.new_game(Own_position=True, Position="8/ppp5/8/PPP5/8/8/8/8 w")
    win_by_the_hints(visitor)


def blunder_and_review(visitor):
    start = "4k3/8/8/3p4/8/8/PPP5/RR1QK3 w"
    visitor.new_game(Game="chess", Level="hard", Own_position=True, Position=start)
    visitor.choose("Open…")
    visitor.set("Paste", f'[FEN "{start}"] 1. Qd4 Kf7 2. Qe4 dxe4')
    visitor.press("Open")
    visitor.expect_plies(4)
    visitor.choose("Review the game")
    visitor.expect_text(".review", "Qe4 leaves the queen to the pawn on d5")
    visitor.expect_count(".accuracy", 2)
    visitor.expect_count(".graph polygon", 1)
    visitor.run("document.querySelector('.review li:has(.blunder) > :last-child').click()")
    visitor.expect_text(".advice", "Find a better move")
    visitor.type_move("Qc4")
    visitor.expect_text(".advice", "Not yet")
    visitor.tap("d4", "d5")
    visitor.expect_text(".advice", "Well done")


def analyse(visitor):
    visitor.choose("Analyse")
    visitor.expect_count(".best li", 3)
    visitor.press("Previous move")
    visitor.type_move("Kd7")
    visitor.expect_text(".variation", "Kd7")
    visitor.go("games")
    visitor.expect_text(".past", "You won")


def learn_and_train(visitor):
    visitor.go("learn=rook")
    visitor.expect_count("square.star", 1)
    visitor.tap("e2", "f3")
    visitor.expect_text(".advice b", "rook")
    visitor.tap("e2", "e7")
    visitor.expect_count(".advice.praise", 1)
    visitor.go("train=fork")
    visitor.expect_text(".status", "to move")
    visitor.press("Show the solution")
    visitor.expect_text(".advice", "The solution")


def solve_the_puzzle(visitor):
    visitor.go("puzzle")
    visitor.expect_text(".status", "to move")
    visitor.expect_text(".caption", "The puzzle of")
    date = re.search(r"[\d-]{10}", visitor.text(".caption"))[0]
    for move in json.loads(output("puzzle", "--date", date, "--json"))["line"][::2]:
        visitor.type_move(move)
    visitor.expect_text(".advice", "Solved!")


def make_a_sheet(visitor):
    visitor.go("exercises")
    visitor.set("Sheet number", "7")
    answers = [
        one["answer"] for one in json.loads(output("sheet", "--number", 7, "--json"))["exercises"]
    ]
    for answer in answers:
        visitor.expect_text(".key", answer)
    return answers


FLOWS = (play_chess, play_pawn_wars, blunder_and_review, analyse, learn_and_train, solve_the_puzzle)


def test_in_chromium_offline_after_a_short_first_visit(browser, site):
    with Visitor(browser) as visitor:
        with static_host(site) as (_, root, asked):
            visitor.open(address := f"{root}/club/pawnstorm/")
            visitor.expect_text("#notice", "Ready for offline use")
        visitor.context.set_offline(True)
        visitor.page.goto("about:blank")
        visitor.open(f"{address}#game={Game.from_pgn('1. e4 e5').link()}")
        visitor.expect_plies(2)
        for flow in FLOWS:
            flow(visitor)
        answers = make_a_sheet(visitor)
        printed = subprocess.check_output([peer("pdftotext"), visitor.saved("Save as PDF"), "-"])
    assert all(answer in " ".join(printed.decode().split()) for answer in answers)
    files = ["", *(path.name for path in (site / "club" / "pawnstorm").iterdir())]
    assert set(asked) <= {f"/club/pawnstorm/{name}" for name in files}
    assert all(url.removeprefix("blob:").startswith((root, "data:")) for url in visitor.requests)


def test_in_another_browser(address):
    with DrivenVisitor(os.environ.get("WEBDRIVER", "firefox")) as visitor:
        visitor.open(address)
        for flow in (*FLOWS, make_a_sheet):
            flow(visitor)
        visitor.expect_count("#notice.problem", 0)
