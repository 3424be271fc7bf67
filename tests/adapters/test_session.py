import json

import chess.pgn
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import Client, data, eventually, output, refusal

from pawnstorm import Game, Session


def converse(*messages):
    lines = (json.dumps({"id": number, **message}) for number, message in enumerate(messages))
    replies = [json.loads(line) for line in output("session", stdin="\n".join(lines)).splitlines()]
    assert [reply["id"] for reply in replies] == list(range(len(messages)))
    return replies


def test_a_game_over_pipes():
    ops = ["reply", "hint", "threats", "take_back", "resign", "review", "pgn", "link"]
    new, refused, _, *replies = converse(
        {"op": "new", "variant": "pawnwars", "start": "four", "level": "easy", "clock": None},
        {"op": "move", "move": "e2e5"},
        {"op": "move", "move": "d4"},
        *({"op": op} for op in ops),
    )
    assert refused["error"]["code"] == "illegal_move" and refused["state"] == new["state"]
    assert all(reply["ok"] for reply in replies)
    answers = dict(zip(ops, replies, strict=True))
    assert answers["reply"]["state"]["moves"] == ["d2d4", answers["reply"]["move"]]
    assert answers["hint"]["hint"]["result"] == "win"
    assert answers["take_back"]["state"] == new["state"]
    for source in ("link", "pgn"):
        opened, solved, start = converse(
            {"op": "open", source: answers[source][source]},
            {"op": "solve"},
            {"op": "state", "ply": 0},
        )
        assert opened["state"] == answers[source]["state"]
        assert solved["solution"]["moves"]["d2d4"] == "win"
        assert start["position"]["fen"] == new["state"]["fen"]


def test_take_back_while_thinking():
    replies = converse(
        {"op": "new", "level": "expert"},
        {"op": "move", "move": "e4"},
        {"op": "reply"},
        {"op": "take_back"},
    )
    assert all(reply["ok"] for reply in replies) and replies[-1]["state"] == replies[0]["state"]


def test_any_op_notices_a_fallen_flag():
    with Client("session") as client:

        def ask(**message):
            client.send(json.dumps(message))
            return json.loads(client.until("{")[0])

        assert ask(op="new", clock="0.002")["ok"]
        eventually(lambda: ask(op="state")["state"]["termination"] == "time")
        assert ask(op="move", move="e4")["error"]["code"] == "game_over"


def test_malformed_lines_get_an_error_and_the_process_goes_on():
    lines = [
        b"hello",
        b"[1]",
        b'{"op": "fly"}',
        b'{"op": "state"}',
        b'{"id": NaN}',
        b'{"id": 1e999}',
    ]
    lines += [
        b"[" * 100_000,
        b"x" * 2_000_000,
        b'{"op": "new", "levle": "easy"}',
        b'{"op": "\xe9"}',
    ]
    script = b"\r\n\r\n".join([*lines, b'\xef\xbb\xbf{"id": "a", "op": "new"}'])
    *errors, last = map(json.loads, output("session", stdin=script).splitlines())
    assert [error["ok"] for error in errors] == [False] * len(lines)
    assert {error["error"]["code"] for error in errors} == {"bad_message", "unknown_op", "no_game"}
    assert (last["id"], last["ok"]) == ("a", True)


VALUES = st.sampled_from(
    [
        None,
        True,
        0,
        1,
        -1,
        10**400,
        0.01,
        "",
        "white",
        "both",
        "pawnwars",
        "e4",
        "e2",
        "queen",
        [],
        [1],
        {},
    ]
) | st.text(max_size=5)
FIELDS = "variant level human fen clock odds odds_by seed start no_move"
FIELDS += " move color ply link pgn square number date moves count paper title"


@settings(max_examples=500)
@given(
    st.sampled_from(
        ["new", "open", "move", "touch", "state", "resign", "accept_draw", "sheet", "puzzle"]
    ),
    st.dictionaries(st.sampled_from(FIELDS.split()), VALUES, max_size=2),
)
@pytest.mark.slow
def test_a_refused_message_changes_nothing(op, fields):
    session = Session()
    before = session.handle({"op": "new", "human": "both"})["state"]
    reply = session.handle({"op": op, **fields})
    json.dumps(reply, allow_nan=False)
    assert reply["ok"] or (reply["state"] == before and reply["error"]["code"] != "internal_error")


@pytest.mark.slow
def test_play_in_the_terminal_saves_and_resumes(tmp_path):
    typed = "e2-e4\ne5\nke3\nback\ne7e5\nnf3\nhint\nthreats\nprev\n" + "x" * 5000 + "\n"
    text = output("play", "--human", "both", stdin=typed, cwd=tmp_path)
    assert text.count("Sorry") == 2 and "king on e1 cannot move to e3" in text and "Try " in text
    (saved,) = tmp_path.iterdir()
    assert Game.from_pgn(saved.read_text()).state()["san"] == ["e4", "e5", "Nf3"]

    arguments = ("play", "--open", saved, "--human", "white", "--save", "more.pgn")
    text = output(*arguments, stdin="resign\nreview\nquit\n", cwd=tmp_path)
    assert "Pawnstorm plays 2..." in text and "White resigned" in text
    with (tmp_path / "more.pgn").open() as file:
        assert chess.pgn.read_game(file).headers["Result"] == "0-1"
    assert "already exists" in refusal(*arguments, cwd=tmp_path)


@pytest.mark.slow
def test_hint_and_review_commands(tmp_path):
    assert output("hint", "7k/R7/8/8/8/8/8/1R4K1 w").startswith("Rb8#: It is checkmate")
    assert json.loads(output("hint", "8/ppp5/8/PPP5/8/8/8/8 w", "--json"))["move"] == "b5b6"
    (tmp_path / "game.pgn").write_text("1. f3 e5 2. g4 Qh4# 0-1")
    assert "2. g4 allows mate at once" in output("review", tmp_path / "game.pgn")
    (game,) = json.loads(output("review", tmp_path / "game.pgn", "--json"))["games"]
    assert game["mistakes"][-1]["move"] == "g2g4"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hint", "7k/5Q2/8/8/8/8/8/K7 b"], "the game is over"),
        (["hint", "nonsense"], "as a FEN"),
        (["review", "missing.pgn"], "cannot read missing.pgn"),
        (["play", "--level", "wizard"], "beginner, easy"),
        (["play", "--open", "1AAAA"], "cut off"),
    ],
)
@pytest.mark.slow
def test_bad_input_to_the_commands(arguments, cause):
    assert cause in refusal(*arguments)


def test_review_names_a_foreign_variant():
    assert "Antichess" in refusal("review", data("pgn/antichess-programfox.pgn"))
