"""pawnstorm.js, and the engine behind it."""

import base64
import json
import re

from browsing import Visitor, ask_worker
from support import ROOT, output

from pawnstorm import Session

PGN = '[White "Zo\xeb"]\n[Date "2024.02.29"]\n\n1. e4 e5 2. Qh5 {[%clk 0:01:00]} (2. f4) Ke7 *'


def test_the_manuals_example(browser, site, address):
    manual = (ROOT / "docs" / "browser.md").read_text(encoding="utf-8")
    example = re.search(r"```html\n(.*?)```", manual, re.DOTALL)[1]
    assert example.count("\n") <= 30
    (site / "club" / "example.html").write_text(example, encoding="utf-8")
    with Visitor(browser) as visitor:
        visitor.page.goto(address.replace("pawnstorm/", "example.html"))
        visitor.expect_text("#status", "Your move")
        for move, selector, text in (("e5", "#status", "e5"), ("d4", "#moves", re.compile("d4 ."))):
            visitor.seen("input").fill(move)
            visitor.press("Move")
            visitor.expect_text(selector, text)


def test_the_same_engine_as_the_native_build(visitor):
    nodes = ask_worker(visitor, {"op": "bench"})["bench"]["nodes"]
    assert nodes == int(output(stdin="setoption name EvalFile value small\nbench\n").split()[-4])
    for variant in ("pawnwars", "chess"):
        there = ask_worker(visitor, {"op": "sheet", "number": 99, "count": 12, "variant": variant})
        here = output("sheet", "--number", 99, "--count", 12, "--variant", variant, "--json")
        assert there["sheet"] == json.loads(here)
    for elo in (400, 1350, 2100):
        native, messages = Session(), [{"op": "new", "elo": elo, "seed": 11}]
        state, asking = native.handle(messages[0])["state"], {"op": "human_moves", "elo": 1500}
        while len(state["moves"]) < 40 and state["result"] == "*":
            found = native.handle(asking)["moves"]
            for message in ({"op": "move", "move": next(iter(found))}, {"op": "reply"}):
                messages.append(message)
                state = native.handle(message)["state"]
        there = [ask_worker(visitor, message) for message in [*messages, asking]][-1]
        assert there["state"]["moves"] == state["moves"]
        assert there["moves"] == native.handle(asking)["moves"]


def test_no_op_misses_a_module_that_was_left_out(visitor):
    encodings = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
    files = [base64.b64encode(PGN.encode(encoding)).decode() for encoding in encodings]
    messages = [
        *({"op": "identify", "file": file} for file in files),
        *({"op": "identify", "text": text} for text in ("https://a.example/%23x", "\u265e\ufe0f")),
        {"op": "open", "pgn": PGN},
        *(
            {"op": op}
            for op in ("link", "pgn", "tree", "threats", "redo", "offer_draw", "nonsense")
        ),
        *({"op": op, "time": 0.05} for op in ("hint", "judge", "review", "analyse")),
        *({"op": "move", "move": move} for move in ("\u2655e5", "Dxe5", "\ud800", "qe5")),
        {"op": "new", "variant": "chess960", "clock": "5", "human": "black", "level": "hard"},
        {"op": "reply"},
        {"op": "new", "variant": "pawnwars", "start": "fuor"},
        {"op": "solve", "variant": "pawnwars", "time": 0.1},
        *({"op": "puzzle", "date": date} for date in ("2024-02-29", "2023-02-29", None)),
        *(
            {"op": "practice", "variant": variant, "rating": 900}
            for variant in ("chess", "pawnwars")
        ),
        *({"op": "sheet", "theme": "pin", "pdf": True, "title": title} for title in "\xe9\u4e00"),
        {"op": "own_sheet", "pgns": [PGN], "colors": ["black"], "pdf": True},
    ]
    native = Session()
    for message in json.loads(json.dumps(messages)):
        there, here = ask_worker(visitor, message), native.handle(message)
        assert there.get("error") == here.get("error"), message
    visitor.run("spare.close()")
    assert ask_worker(visitor, {"op": "state"})["error"]["code"] == "closed"
