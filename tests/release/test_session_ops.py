"""Every op of the release's session, with every field, and its replies."""

import base64
import json

import pytest
from release import shapes
from release.pinned import Each, check, sample
from release.shapes import BREAKTHROUGH, CHESS, FOUR, MATE_IN_ONE, NUMBER, STATE, rules
from support import output

from pawnstorm import Session

SWITCHES = "start double_step en_passant no_move"
OPTIONAL_FIELDS = {
    "new": f"variant level human fen clock odds odds_by take_backs touch_move seed {SWITCHES}",
    "open": "link number level human clock take_backs touch_move seed",
    "state": "ply",
    "hint": "time",
    "review": "time slice",
    "solve": f"position fen variant time threads hash no_book result_only slice {SWITCHES}",
    "sheet": f"number count difficulty variant pdf paper per_page key title {SWITCHES}",
    "puzzle": "date moves",
    **dict.fromkeys(("offer_draw", "accept_draw", "decline_draw", "resign"), "color"),
}


def op(name, **fields):
    return {"op": name, **fields}


def last_reply(*messages):
    session = Session()
    *earlier, reply = (session.handle({"id": 7} | message) for message in messages)
    assert all(each["ok"] for each in earlier), earlier
    reply = json.loads(json.dumps(reply))
    check({"id": 7, **({"state": STATE} if session.game else {})}, reply)
    return reply


TWO, E4, OFFER = op("new", human="both"), op("move", move="e4"), op("offer_draw", color="white")
CHOICES = {"level": "hard", "human": "both", "touch_move": True}
CLOCK = {"control": "30+2", "white": NUMBER, "black": 1800, "running": "white"}


@pytest.mark.parametrize(
    ("fields", "state"),
    [
        ({}, {"variant": "chess", "level": "normal", "human": "white", "fen": CHESS}),
        ({}, {"clock": None, "touch_move": False, "result": "*", "legal": Each(str)}),
        (CHOICES | {"seed": 2**63 - 1, "clock": "30+2"}, CHOICES | {"clock": CLOCK}),
        ({"human": "black", "seed": 0}, {"computer_to_move": True}),
        ({"human": "random", "variant": "chess960"}, {"variant": "chess960"}),
        ({"fen": MATE_IN_ONE}, {"start_fen": MATE_IN_ONE}),
        ({"start": "four", "en_passant": False}, {"fen": FOUR, "rules": rules(True, False)}),
        ({"double_step": False, "no_move": "loss"}, {"rules": rules(False, False, "loss")}),
        ({"odds": "queen"}, {"fen": CHESS.replace("q", "1", 1)}),
        ({"odds": "Queen", "odds_by": "white"}, {"fen": CHESS.replace("Q", "1", 1)}),
        ({"odds": "queen", "odds_by": True}, {"fen": CHESS.replace("Q", "1", 1)}),
        ({"odds": "knight", "odds_by": ""}, {"fen": CHESS.replace("n", "1", 1)}),
        ({"odds": "rook"}, {"fen": CHESS.replace("r", "1", 1).replace("kq ", "k ")}),
        ({"odds": "pawn"}, {"fen": CHESS.replace("pppppppp", "ppppp1pp")}),
        *(({"odds": none}, {"fen": CHESS}) for none in ("none", 0, False)),
        *(
            ({"start": "four", "odds": odds}, {"fen": FOUR.replace("2pppp2", left)})
            for odds, left in ((1, "2ppp3"), ("pawn", "2ppp3"), ("2", "3pp3"), (3, "3p4"))
        ),
        *(({"clock": none}, {"clock": None}) for none in ("none", "None", "", "-")),
        *(
            ({"clock": given}, {"clock": {"control": control}})
            for given, control in ((5, "5"), (2.5, "2.5"), ("2,5", "2.5"), (" 3 | 2", "3+2"))
        ),
        *(
            ({"variant": name}, {"variant": "pawnwars"})
            for name in ("Pawn Wars", "pawn-wars", "PAWN_WARS")
        ),
        ({"level": " EASY", "human": "Both"}, {"level": "easy", "human": "both"}),
        ({"start": "Four", "no_move": "LOSS"}, {"fen": FOUR, "rules": {"no_move": "loss"}}),
    ],
    ids=str,
)
def test_new(fields, state):
    check({"ok": True, "state": state}, last_reply(op("new", **fields)))


@pytest.mark.parametrize(
    ("messages", "added", "state"),
    [
        ([TWO, E4], {"move": "e2e4"}, {"moves": ["e2e4"], "san": ["e4"], "turn": "black"}),
        ([TWO, op("move", move="e2-e4")], {"move": "e2e4"}, {"can_take_back": True}),
        ([op("new", take_backs=False), E4], {}, {"can_take_back": False}),
        ([op("new", level="beginner"), E4, op("reply")], {"move": str}, {"turn": "white"}),
        ([TWO, E4, op("take_back")], {}, {"moves": []}),
        (
            [op("new", touch_move=True), op("touch", square="G1")],
            {},
            {"touched": "g1", "legal": ["g1f3", "g1h3"]},
        ),
        ([TWO, OFFER], {"accepted": False}, {"draw_offer": "white"}),
        ([TWO, OFFER, op("offer_draw", color=False)], {"accepted": True}, {"result": "1/2-1/2"}),
        ([TWO, OFFER, op("accept_draw", color="Black")], {}, {"termination": "agreement"}),
        ([TWO, OFFER, op("decline_draw", color="black")], {}, {"draw_offer": None}),
        (
            [TWO, op("resign", color="black")],
            {},
            {"result": "1-0", "winner": "white", "termination": "resignation", "message": str},
        ),
        ([TWO, E4, op("state", ply=0)], {"position": {"ply": 0, "fen": CHESS, "check": False}}, {}),
        ([op("new", fen=MATE_IN_ONE), op("hint", time=0.05)], {"hint": shapes.MATING_HINT}, {}),
        ([op("new", fen=MATE_IN_ONE), op("threats")], {"threats": shapes.THREATS}, {}),
        (
            [op("open", pgn=shapes.THROWN_AWAY), op("review", time=60, slice=60)],
            {"review": shapes.REVIEW, "done": True},
            {},
        ),
        (
            [op("new", double_step=False), op("move", move="a3"), op("review", time=0.001)],
            {"review": {"unproven": [{"first": 0, "last": 0, "gave_away": None, "text": str}]}},
            {},
        ),
        ([TWO, op("pgn")], {"pgn": str}, {}),
        ([TWO, op("link")], {"link": str}, {}),
        (
            [op("open", pgn="1. e4 *\n\n1. d4 d5 *", number=2, clock="30+2", seed=3, **CHOICES)],
            {},
            CHOICES | {"san": ["d4", "d5"], "clock": CLOCK},
        ),
        (
            [op("open", link=sample("links.json")[0]["link"], take_backs=False, **CHOICES)],
            {},
            CHOICES | {"moves": Each(str), "can_take_back": False},
        ),
    ],
    ids=lambda value: value[-1]["op"] if isinstance(value, list) else "",
)
def test_ops_on_a_game(messages, added, state):
    check({"ok": True, "state": state, **added}, last_reply(*messages))


@pytest.mark.parametrize(
    ("fields", "solution"),
    [
        ({"position": BREAKTHROUGH, "threads": 2, "no_book": True, "slice": 60}, shapes.SOLUTION),
        ({"fen": BREAKTHROUGH, "result_only": True}, {"result": "win", "moves": {}, "line": []}),
        ({"start": "four", "en_passant": False, "result_only": True}, {"result": "draw"}),
        ({"start": "four", "double_step": False, "result_only": True}, {"result": "draw"}),
        ({"position": "8/8/8/p7/P7/8/8/8 w"}, {"result": "draw", "game_over": True}),
        ({"position": "8/8/8/p7/P7/8/8/8 w", "no_move": "loss"}, {"result": "loss"}),
        ({"position": "8/8/8/p7/P7/8/8/8 w", "variant": "pawnsonly"}, {"result": "loss"}),
        (
            {"position": "8/7p/8/P7/8/8/8/8 w"},
            {"distance": 5, "race": {"white": [{"square": "a5", "moves_to_go": 3}]}},
        ),
        ({}, {"fen": "8/8/8/P6p/8/8/8/8 b - - 0 1", "result": "loss"}),
    ],
    ids=str,
)
def test_solve(fields, solution):
    reply = last_reply(
        op("new", fen="8/8/8/P6p/8/8/8/8 b"), op("solve", time=60, hash=16, **fields)
    )
    check({"ok": True, "done": True, "solution": solution}, reply)


def test_a_slice_answers_with_what_it_has():
    reply = last_reply(op("solve", no_book=True, hash=1, time=600, slice=0.001))
    solution = {"fen": shapes.CLASSIC, "result": None, "proven": False, "distance": None}
    check({"done": False, "solution": solution}, reply)


@pytest.mark.parametrize(("count", "per_page", "key"), [(4, 2, "none"), ("4", "4", "Only")])
def test_sheet(count, per_page, key):
    layout = {"paper": "Letter", "per_page": per_page, "key": key, "title": "Week 7"}
    reply = last_reply(op("sheet", number=7, count=count, variant="chess", pdf=True, **layout))
    check({"sheet": shapes.SHEET | {"number": 7, "difficulty": "easy"}}, reply)
    assert len(reply["sheet"]["exercises"]) == 4
    assert base64.b64decode(reply["pdf"]).startswith(b"%PDF")


def test_puzzle():
    reply = last_reply(op("puzzle", date=" 2026-1-5"))
    attempt = {"fen": str, "turn": str, "check": bool, "moves": [], "text": str, "right": True}
    attempt |= {"legal": Each(str), "solved": False, "hint": {"square": str, "text": str}}
    check({"puzzle": shapes.PUZZLE | {"date": "2026-01-05"}, "attempt": attempt}, reply)
    line = reply["puzzle"]["line"]
    solved = last_reply(op("puzzle", date="2026-01-05", moves=line[::2]))
    check({"moves": line, "solved": True, "legal": [], "hint": None}, solved["attempt"])


@pytest.mark.parametrize("name", OPTIONAL_FIELDS)
def test_null_means_not_given(name):
    fields = dict.fromkeys(OPTIONAL_FIELDS[name].split())
    fields |= {"pgn": "1. e4"} if name == "open" else {}
    reply = last_reply(op("new", human="both", fen=BREAKTHROUGH), OFFER, op(name, **fields))
    assert reply["ok"], reply


@pytest.mark.parametrize(
    ("code", "messages"),
    [
        ("unknown_op", [op("dance")]),
        ("unknown_op", [{}]),
        ("bad_message", [op("new", colour="white")]),
        ("bad_message", [op("new", variant="chess", no_move="win")]),
        ("bad_message", [op("new", take_backs="maybe")]),
        ("bad_message", [op("open")]),
        ("bad_message", [op("sheet", count=5)]),
        ("bad_message", [op("puzzle", date="soon")]),
        ("bad_message", [TWO, op("move")]),
        ("bad_message", [TWO, op("state", ply=1)]),
        ("bad_message", [TWO, op("hint", time=0)]),
        ("invalid_move", [TWO, op("move", move="hello")]),
        ("illegal_move", [TWO, op("move", move="e2e5")]),
        ("ambiguous_move", [op("open", pgn="1. Nf3 e6 2. d4 d6"), op("move", move="Nd2")]),
        ("touch_move", [op("new", touch_move=True), op("touch", square="g1"), E4]),
        ("no_game", [E4]),
        ("not_your_turn", [op("new", human="black"), E4]),
        ("not_your_turn", [TWO, op("reply")]),
        ("game_over", [TWO, op("resign"), E4]),
        ("not_allowed", [TWO, op("take_back")]),
        ("not_allowed", [TWO, op("accept_draw")]),
        ("bad_position", [op("new", fen="nonsense")]),
        ("bad_position", [op("solve", position="nonsense")]),
        ("bad_link", [op("open", link="1AAAA")]),
        ("bad_pgn", [op("open", pgn="1. e5")]),
    ],
)
def test_error_codes(code, messages):
    check({"ok": False, "error": {"code": code, "message": str}}, last_reply(*messages))


def test_a_fault_is_an_internal_error(monkeypatch):
    session = Session()
    session.handle(op("new"))
    monkeypatch.setattr(type(session.game), "threats", lambda game: 1 / 0)
    check({"ok": False, "error": {"code": "internal_error"}}, session.handle(op("threats")))


def test_lines_over_pipes():
    lines = ['{"id": "a", "op": "bench"}', "nonsense", '{"op": "new"}', '{"id": 1.5, "op": "pgn"}']
    replies = output("session", stdin="\n".join(lines) + "\n").splitlines()
    pins = [
        {"id": "a", "ok": True, "bench": {"nodes": int, "nodes_per_second": int}},
        {"id": None, "ok": False, "error": {"code": "bad_message", "message": str}},
        {"id": None, "ok": True, "state": STATE},
        {"id": 1.5, "ok": True},
    ]
    check(pins, list(map(json.loads, replies)))
