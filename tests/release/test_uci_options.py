"""The release's UCI options and commands. An option may only widen."""

import re

import chess
import pytest
from release.pinned import sample
from release.shapes import CLASSIC, FOUR, MATE_IN_ONE
from support import Client, output

RELEASED = sample("uci.txt").splitlines()


def declaration(line):
    name, kind, rest = re.fullmatch(r"option name (.+?) type (\w+)(.*)", line).groups()
    words = re.findall(r" (default|min|max|var) (\S+)", rest)
    facts = {"name": name, "type": kind, "default": None, "min": "0", "max": "0"} | dict(words)
    return facts | {"var": {value for key, value in words if key == "var"}}


@pytest.fixture(scope="module")
def declared():
    first, second, *lines, last = output(stdin="uci\n").splitlines()
    assert first.startswith("id name Pawnstorm ") and second.startswith("id author ")
    assert last == "uciok"
    options = [declaration(line) for line in lines if line.startswith("option")]
    return {option["name"]: option for option in options}


@pytest.fixture
def engine():
    with Client() as client:
        yield client


@pytest.mark.parametrize("old", list(map(declaration, RELEASED)), ids=lambda old: old["name"])
def test_declaration(declared, old):
    new = declared[old["name"]]
    assert (new["type"], new["default"]) == (old["type"], old["default"])
    assert int(new["min"]) <= int(old["min"]) and int(new["max"]) >= int(old["max"])
    assert new["var"] >= old["var"]


def test_every_option_takes_its_values(engine):
    for option in map(declaration, RELEASED):
        others = {"check": ["TRUE", "false", "1", "0"], "spin": [option["min"]]}
        values = [*others.get(option["type"], option["var"]), option["default"]]
        for value in values:
            line = f"setoption name {option['name'].lower()}" + f" value {value}" * bool(value)
            said = engine.sync(line)
            assert [one for one in said if not one.startswith("info string variant ")] == [], line
    (complaint,) = engine.sync("setoption name PawnWars Start value nine")
    assert complaint.startswith("info string")


@pytest.mark.parametrize(
    ("options", "position", "fen", "moves"),
    [
        ({"UCI_Variant": "pawnwars"}, "startpos", CLASSIC, 16),
        ({"PawnWars Start": "four"}, "startpos", chess.STARTING_FEN, 20),
        ({"PawnWars Start": "four", "UCI_Variant": "pawnsonly"}, "startpos", FOUR, 8),
        ({"PawnWars Double Step": "false"}, f"fen {FOUR}", FOUR, 4),
        ({}, "fen 8/p7/8/1P6/8/8/8/8 b moves a7a5", "8/8/8/pP6/8/8/8/8 w - a6", 2),
        ({"PawnWars En Passant": "false"}, "fen 8/p7/8/1P6/8/8/8/8 b moves a7a5", "8/8/8/pP6", 1),
    ],
)
def test_rules_reach_d_and_perft(options, position, fen, moves):
    lines = [f"setoption name {name} value {value}" for name, value in options.items()]
    text = output(stdin="\n".join([*lines, f"position {position}", "d", "go perft 1", ""]))
    assert re.search(rf"\nFen: {fen}.*\nKey: [0-9A-F]{{16}}\nCheckers:\n", text)
    assert text.endswith(f": 1\nNodes searched: {moves}\n\n")


def test_no_move_and_castling_options(engine):
    stuck = ("position fen 8/8/8/p7/P7/8/8/8 w", "go depth 1")
    assert "info depth 0 score cp 0" in engine.go(*stuck)
    lost = engine.go("setoption name PawnWars No Move value loss", *stuck)
    assert "info depth 0 score mate 0" in lost and lost[-1] == "bestmove (none)"
    castling = ("position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1", "go depth 1 searchmoves e1g1")
    assert engine.go(*castling)[-1].split()[1] == "e1g1"
    assert engine.go("setoption name UCI_Chess960 value true", *castling)[-1].split()[1] == "e1h1"


def test_every_limit_of_go(engine):
    assert engine.sync("debug on", "register later", "ucinewgame") == []
    engine.send(f"position fen {MATE_IN_ONE}")
    clock = "wtime 3000 btime 3000 winc 10 binc 10 movestogo 40"
    for limit in ("depth 2", "nodes 5000", "mate 1", "movetime 50", clock):
        *infos, best = engine.go(f"go {limit}")
        assert best == "bestmove h5f7" and not any("info string" in line for line in infos)
    for start, end in (("go infinite", "stop"), ("go ponder depth 2", "ponderhit")):
        assert not any("bestmove" in line for line in engine.sync(start))
        assert engine.go(end)[-1].startswith("bestmove ")
    engine.send("quit")
    assert engine.process.wait() == 0


def test_info_lines(engine):
    options = ("setoption name MultiPV value 2", "setoption name UCI_ShowWDL value true")
    first, second = engine.go(*options, f"position fen {MATE_IN_ONE}", "go depth 2")[-3:-1]
    for field in ("depth", "seldepth", "nodes", "nps", "hashfull", "time"):
        assert re.search(rf" {field} \d+ ", first)
    assert " multipv 1 " in first and " score mate 1 wdl 1000 0 0 " in first
    assert first.endswith(" pv h5f7") and re.search(r" multipv 2 .*score cp -?\d+ ", second)
