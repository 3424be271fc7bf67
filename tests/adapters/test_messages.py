"""The declared messages against the real ones, and against what is made from them."""

import re
import subprocess
import sys
from types import NoneType
from typing import Literal, get_args, get_origin

import chess
import pytest
from support import ROOT

from pawnstorm import Session
from pawnstorm.adapters.common.records import fields_of, is_record
from pawnstorm.adapters.game.state import State
from pawnstorm.adapters.server.messages import STATUSES
from pawnstorm.adapters.session.messages import ERRORS, OPS

CONVERSATION = [
    {"op": "new", "human": "both", "start": "four", "clock": "60+1", "touch_move": True},
    {"op": "touch", "square": "c2"},
    {"op": "move", "move": "c3"},
    {"op": "state", "ply": 0},
    {"op": "offer_draw"},
    {"op": "decline_draw"},
    {"op": "offer_draw"},
    {"op": "hint"},
    {"op": "threats"},
    {"op": "accept_draw"},
    {"op": "review"},
    {"op": "link"},
    {"op": "pgn"},
    {"op": "solve", "position": "8/8/8/1P4p1/8/8/8/8 w", "hash": 1},
    {"op": "open", "pgn": "1. e4", "human": "white", "level": "easy"},
    {"op": "reply"},
    {"op": "judge"},
    {"op": "human_moves", "elo": 900},
    {"op": "take_back"},
    {"op": "redo"},
    {"op": "analyse", "nodes": 2000, "lines": 2},
    {"op": "stop"},
    {"op": "resign"},
    {"op": "bench"},
    {"op": "sheet", "count": 4, "pdf": True},
    {"op": "puzzle"},
    {"op": "identify", "text": "1. e4"},
    {"op": "position", "moves": ["Nf3"]},
    {"op": "tree"},
    {"op": "write_tree", "lines": ["e4", "d4"]},
    {"op": "own_sheet", "pgns": ["1. f3 e5 2. g4 d6"]},
    {"op": "practice", "theme": "hanging piece"},
    {"op": "lesson", "lesson": "rook"},
    {"op": "close"},
]


def fits(value, kind):
    origin, parts = get_origin(kind), get_args(kind)
    if is_record(kind):
        fields = fields_of(kind)
        required = {name for name, field in fields.items() if field.is_required}
        has_names = isinstance(value, dict) and required <= value.keys() <= fields.keys()
        return has_names and all(fits(value[name], fields[name].type) for name in value)
    if origin is Literal:
        return value in parts
    if kind is chess.Move:
        return bool(chess.Move.from_uci(value))
    if origin is tuple:
        return len(value) == len(parts) and all(map(fits, value, parts))
    if origin in (list, dict):
        items = value.values() if isinstance(value, dict) else value
        return type(value) is origin and all(fits(item, parts[-1]) for item in items)
    if origin:
        return any(fits(value, part) for part in parts)
    return type(value) in ((int, float) if kind is float else (kind or NoneType,))


def test_every_reply_is_as_declared():
    session = Session()
    assert {message["op"] for message in CONVERSATION} == OPS.keys()
    for message in CONVERSATION:
        reply, gives = session.handle(message), OPS[message["op"]].gives
        assert reply.pop("ok") and reply.pop("id") is None, reply
        if session.game:
            state = reply.pop("state")
            assert fits(state, State) and not fits(state | {"turn": "red"}, State)
        assert fits(reply, gives) if gives else reply == {}, message


@pytest.mark.parametrize("op", OPS)
def test_every_field_refuses_an_object_by_name(op):
    session = Session()
    session.handle({"op": "open", "pgn": "1. e4 e5"} if op == "judge" else {"op": "new"})
    needed = {"open": {"pgn": "1. e4"}, "human_moves": {"elo": 900}}
    needed |= {"own_sheet": {"pgns": []}, "lesson": {"lesson": "rook"}}
    company = {"link": {}, "pgn": {}, "odds_by": {"odds": "pawn"}}
    assert (
        "has no field 'nonsense'" in session.handle({"op": op, "nonsense": 1})["error"]["message"]
    )
    for name in fields_of(*OPS[op].takes):
        usual = company.get(name, needed.get(op, {}))
        error = session.handle({"op": op, **usual, name: {"a": 1}})["error"]
        assert error["code"] == "bad_message" and error["message"].startswith(f"{name} must"), error


def test_every_error_code_is_declared():
    texts = (path.read_text() for path in (ROOT / "adapters").rglob("*.py"))
    used = {code for text in texts for code in re.findall(r'GameError\(\s*"(\w+)"', text)}
    declared = {*STATUSES, *(code for codes in ERRORS.values() for code in codes)}
    assert "stale" in used and used <= declared


def test_the_pages_types_and_the_manuals_tables_are_up_to_date():
    command = [sys.executable, ROOT / "packaging" / "write_messages.py", "--check"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
