"""A game that only toy/sitecustomize.py knows of is played through every front end."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hosting import Server, begun_game
from support import Client, output, refusal

from pawnstorm.variants import VARIANTS, register
from pawnstorm.variants.chess import Chess
from pawnstorm.variants.options import Option

PLIES = {"far": 13, "near": 5}
"""Until White arrives, if both kings run."""


@pytest.fixture
def toy(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("toy")))
    monkeypatch.chdir(tmp_path)


def python(code):
    script = f"import json, pawnstorm\n{code}\nprint(json.dumps(found))"
    return json.loads(subprocess.check_output([sys.executable, "-c", script]))


@pytest.mark.parametrize("goal", PLIES)
def test_over_uci(toy, goal):
    with Client() as engine:
        declared = engine.sync("uci")
        assert "option name KingRace Goal type combo default far var far var near" in declared
        assert any(line.endswith("var pawnsonly var kingrace") for line in declared)
        options = ("UCI_Variant value kingrace", f"KingRace Goal value {goal}")
        (news,) = engine.sync(*(f"setoption name {option}" for option in options))
        assert news.startswith("info string variant kingrace ")
        moves = []
        while "(none)" not in moves:
            reply = engine.go(f"position startpos moves {' '.join(moves)}", "go depth 1")
            moves.append(reply[-1].split()[1])
    assert len(moves) - 1 == PLIES[goal]


@pytest.mark.parametrize("goal", PLIES)
def test_as_a_game_that_is_saved_and_opened(toy, goal):
    first, *opened = python(f"""
game = pawnstorm.Game("kingrace", goal={goal!r}, human="black")
while game.reply() and not game.ending:
    game.move(game.hint().move)
assert game.review().mistakes == []
copies = pawnstorm.Game.from_link(game.link()), pawnstorm.Game.from_pgn(game.pgn())
found = [each.state() for each in (game, *copies)]
""")
    assert (len(first["moves"]), first["message"]) == (PLIES[goal], "White arrives first")
    assert first["rules"] == {"goal": goal} and opened == [first, first]


def test_in_the_session(toy):
    messages = [
        {"op": "new", "goal": "sideways"},
        {"op": "new", "goal": "near", "odds": "queen"},
        {"op": "new", "goal": "near", "level": "easy"},
        {"op": "move", "move": "Ka2"},
        {"op": "reply"},
        {"op": "move", "move": "Ka3"},
        {"op": "reply"},
        {"op": "solve"},
        {"op": "move", "move": "Ka4"},
    ]
    text = output("session", stdin="".join(json.dumps(message) + "\n" for message in messages))
    replies = [json.loads(line) for line in text.splitlines()]
    assert [reply["error"]["message"] for reply in replies if not reply["ok"]] == [
        "goal must be one of far, near, not 'sideways'",
        "King race has no odds",
        "only pawn wars can be solved",
    ]
    state = replies[-1]["state"]
    assert (state["variant"], state["termination"], state["result"]) == (
        "kingrace",
        "arrival",
        "1-0",
    )


def test_in_a_match_by_flag_and_by_file(toy):
    assert "King race: the rank to reach" in " ".join(output("match", "--help").split())
    Path("far.toml").write_text('variant = "kingrace"\ngoal = "far"')
    match = ("match", "easy", "pawnstorm", "--games", 2, "--depth", 1, "--jobs", 1)
    for goal, flags in {"near": ("--goal", "near"), "far": ("--config", "far.toml")}.items():
        output(*match, *flags, "--out", goal)
        pgn = Path(goal, "games.pgn").read_text()
        assert re.findall(r'PlyCount "(\d+)"', pgn) == [str(PLIES[goal])] * 2
    assert "another variant" in refusal(*match, "--goal", "near", "--out", "far")


def test_in_the_forms_of_the_page(toy):
    facts = python("""
from pawnstorm.adapters.common.records import as_json
from pawnstorm.adapters.web.games import game_facts
found = as_json(game_facts())[-1]
""")
    assert (facts["title"], facts["pieces"], facts["abilities"]) == ("King race", ["king"], [])
    assert facts["options"][0]["choices"] == {"far": "Far side", "near": "Fourth rank"}


def test_on_the_server_across_a_restart(built_page, toy, tmp_path):
    with Server(tmp_path) as server:
        game, (white, _), tabs = begun_game(server, variant="kingrace", goal="near")
        for ply, move in enumerate(["Ka2", "Kh7", "Ka3", "Kh6"]):
            assert tabs[ply % 2].move(move)["ok"]
        server.kill()
        server.start()
        assert white.open(game).move("Ka4")["state"]["result"] == "1-0"


def test_a_name_that_is_taken_is_refused():
    class Clash(Chess):
        name = "clash"
        options = (Option("start", "late", "Start", "when", "Clash Start", {"late": "Late"}),)

    for kind, name in ((Chess, "chess"), (Clash, "start")):
        with pytest.raises(ValueError, match=f"has the name '{name}'"):
            register(kind)
    assert "clash" not in VARIANTS
