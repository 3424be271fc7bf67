"""What a user can ask of the engines and of the referee."""

import json
import sys

import pytest
from matches import ENGINES, faulty, games_in, match
from support import EXECUTABLE, data, output, peer, refusal

from pawnstorm.adapters.tournament.config import read_config
from pawnstorm.adapters.tournament.plan import plan_match
from pawnstorm.adapters.tournament.players import Pace, read_pace
from pawnstorm.adapters.tournament.settings import read_tournament

SCRIPTED = f"cmd={sys.executable} {ENGINES / 'scripted_engine.py'}"


@pytest.mark.parametrize(
    ("text", "pace"),
    [
        ("1:30+1", Pace(90, 1)),
        ("40/2:00", Pace(120, 0, 40)),
        ("0:00.5+0.005", Pace(0.5, 0.005)),
        ("86400.125+0.00001", Pace(86400.125, 0.00001)),
    ],
)
def test_clocks(text, pace):
    assert read_pace({"tc": text}) == read_pace(pace.fields()) == pace


def test_a_player_has_the_settings_of_each_unless_it_has_its_own():
    players = ["name=A", "easy,option.hash=2,ponder=false,depth=3", "random"]
    each = ["cmd=x,option.Hash=8,nodes=5", "ponder,timemargin=20"]
    first, easy, simple = read_tournament({"players": players, "each": each}).players
    assert (first.command, first.options, first.pace) == ("x", (("Hash", "8"),), Pace(nodes=5))
    assert (first.ponder, first.margin, easy.ponder, easy.margin) == (True, 20, False, 20)
    assert (easy.command, dict(easy.options)) == (None, {"hash": "2", "Level": "Easy"})
    assert easy.pace == Pace(depth=3) and not simple.options


@pytest.mark.slow
def test_odd_declarations_its_own_folder_and_the_log(tmp_path):
    engine, out = f"{SCRIPTED} needs_file,name=../Odd one,option.Level=3", tmp_path / "out"
    said = refusal("match", engine, "easy", "--out", out)
    assert "cannot open own.txt" in said and f"dir={ENGINES}" in said
    (tmp_path / "own.txt").touch()
    match(out, f"{engine},dir={tmp_path}", "easy", "--games", 2, "--depth", 1, "--log")
    games = games_in(out)
    assert {game.headers["Termination"] for game in games} == {"normal"}
    node = list(games[0].mainline())[8]
    assert node.eval_depth() == 1 and node.emt() > 0 and "[%nodes 50]" in node.comments[0]
    assert sorted(path.name for path in (out / "logs").iterdir()) == ["Easy.log", "_Odd_one.log"]
    log = (out / "logs" / "_Odd_one.log").read_text()
    for line in ("> uci", "< uciok", "> setoption name Seed value", "! a new game", "< bestmove"):
        assert f" {line}" in log


@pytest.mark.slow
def test_a_margin_forgives_a_late_move(tmp_path):
    (tmp_path / "start.fen").write_text("7k/8/8/8/8/8/8/R3K3 w - - 99 1")
    flags = ("--games", 2, "--openings", tmp_path / "start.fen", "--margin", 60_000)
    results = match(tmp_path, faulty("slow", tmp_path) + ",tc=0.1", "random", *flags)
    assert results["terminations"] == {"fifty_moves": 2}


@pytest.mark.slow
def test_pondering(tmp_path):
    players = ("pawnstorm", f"cmd={peer('stockfish')},name=SF", "--games", 2, "--ponder", "--log")
    match(tmp_path, *players, "--tc", "60", "--depth", 5, "--resign", "2,400")
    assert {game.headers["Termination"] for game in games_in(tmp_path)} <= {
        "normal",
        "adjudication",
    }
    for name in ("Pawnstorm", "SF"):
        log = (tmp_path / "logs" / f"{name}.log").read_text()
        hits, misses = log.count("> ponderhit"), log.count("> stop")
        assert hits and misses and log.count("> go ponder wtime") == hits + misses
        assert log.count("> go ") == log.count("< bestmove")


@pytest.mark.slow
def test_adjudication_by_tablebase(tmp_path):
    starts = {
        "8/8/8/4k3/8/8/8/R3K3 b - - 0 1": "1-0",
        "8/8/8/4k3/8/8/8/R3K3 b - - 95 99": "1/2-1/2",
        "r3k3/8/8/8/4K3/8/8/8 b - - 0 1": "0-1",
        "k7/8/8/8/8/8/P7/K7 w - - 0 1": "1/2-1/2",
    }
    (tmp_path / "starts.fen").write_text("\n".join(starts))
    flags = ("--openings", tmp_path / "starts.fen", "--tablebase", data("syzygy"), "--games", 8)
    assert match(tmp_path, "random", "greedy", *flags)["terminations"] == {"adjudication": 8}
    assert {game.headers["FEN"]: game.headers["Result"] for game in games_in(tmp_path)} == starts


@pytest.mark.slow
def test_engines_that_speak_xboard(tmp_path):
    """Fairy-Max has no setboard, and is recognised by how it takes `uci`."""
    (tmp_path / "starts.fen").write_text(
        "rnbqkbnr/ppp1pppp/8/8/3pP3/2N2N2/PPPP1PPP/R1BQKB1R b KQkq e3 0 3\n"
        "r1bq1rk1/pppp1ppp/2n2n2/2b1p3/2B1P3/2NP1N2/PPP2PPP/R1BQK2R w KQ - 3 6"
    )
    rivals = [peer("fairymax"), f"{peer('phalanx')},proto=xboard,movetime=20,dir={tmp_path}"]
    flags = ("--gauntlet", "--games", 4, "--depth", 2, "--openings", tmp_path / "starts.fen")
    match(tmp_path, "pawnstorm,proto=xboard,option.Hash=2", *rivals, *flags, "--resign", "2,500")
    games = games_in(tmp_path)
    assert {game.headers["Termination"] for game in games} <= {"normal", "adjudication"}
    assert all(node.eval_depth() for node in list(games[0].mainline())[:2])
    assert "cannot be limited by nodes" in refusal(
        "match", "easy", rivals[0], "--nodes", 9, "--out", tmp_path / "o"
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "answer", ["sys.exit(1)", "print('telluser Unknown command: uci', flush=True)"]
)
def test_an_xboard_engine_is_not_blamed_for_how_it_takes_uci(tmp_path, answer):
    (tmp_path / "frail.py").write_text(
        "import os, sys\n"
        "print('tellics say hello', flush=True)\n"
        f"if os.read(0, 7).startswith(b'uci'): {answer}\n"
        f"os.execv({peer('fairymax')!r}, ['fairymax'])\n"
    )
    frail = f"cmd={sys.executable} {tmp_path / 'frail.py'},depth=1"
    match(tmp_path, frail, "random", "--games", 2, "--timeout", 3600)
    assert {game.headers["Termination"] for game in games_in(tmp_path)} == {"normal"}


@pytest.mark.parametrize("variant", [("chess960",), ("pawnwars", "--no-en-passant")])
@pytest.mark.slow
def test_variants_and_pondering_in_xboards_protocol(tmp_path, variant):
    engine = f"cmd={EXECUTABLE},proto=xboard,ponder"
    match(tmp_path, engine, "pawnstorm", "--games", 2, "--nodes", 400, "--variant", *variant)
    assert {game.headers["Termination"] for game in games_in(tmp_path)} == {"normal"}


def test_a_suite(tmp_path):
    mate_in_2 = "kbK5/pp6/1P6/8/8/8/8/R7 w - -"
    lines = {
        f'{mate_in_2} bm Ra6!; id "a; b"': True,
        f"{mate_in_2} BM a1a6 Ra2": True,
        f"{mate_in_2} am Ra6;": False,
        f"{mate_in_2} am Rxa7+ Ra2;": True,
        f"{mate_in_2} 0 1 dm 2;": True,
        f"{mate_in_2} bm #3; 00:00;": True,
        f"{mate_in_2} bm #1;": False,
        f"{mate_in_2} bm Ra2; dm 2": False,
        "kbK5/pp6/RP6/8/8/8/8/8 b - - bm #-1;": True,
        "8/8/1p6/8/P7/8/7p/8 b - - bm h1": True,
    }
    path, bad = tmp_path / "suite.epd", [f"{mate_in_2} bm Qh5", mate_in_2, f"{mate_in_2} dm x"]
    path.write_text("\r\n".join(lines), encoding="utf-8-sig")
    found = json.loads(output("suite", path, "--nodes", 200_000, "--json"))
    assert [one["solved"] for one in found["positions"]] == list(lines.values())
    assert (found["solved"], found["total"], found["positions"][0]["id"]) == (7, 10, "a; b")
    path.write_text("\n".join(bad))
    assert "holds no problem: line 1:" in refusal("suite", path)


@pytest.mark.slow
def test_a_suite_survives_its_engine(tmp_path):
    (tmp_path / "suite.epd").write_text("kbK5/pp6/1P6/8/8/8/8/R7 w - - bm Ra6\n" * 3)
    said = output("suite", tmp_path / "suite.epd", "--engine", faulty("crash", tmp_path))
    assert said.count("it exited with status 3") == 3 and "solved 0 of 3" in said


@pytest.mark.parametrize(
    ("settings", "warning"),
    [
        ({"players": ["cmd=a", "name=A"]}, "'name=A' is a player of its own"),
        ({"players": ["a", "b", "option.Hash=32"]}, "is a player of its own"),
        ({"players": ["cmd=a name=A", "b"]}, "'a name=A' is one value"),
        ({"players": ["a,depth=1", "b,nodes=9"], "tc": "1"}, "those of the match do nothing"),
        ({"players": ["name=A", "name=B"]}, None),
        ({"players": ["a", "name=B"], "each": "cmd=b"}, None),
        ({"players": ["cmd=a --weights=x --name=y", "b,depth=1"], "tc": "1"}, None),
    ],
)
def test_a_likely_slip_gets_a_warning(settings, warning, tmp_path):
    notes = plan_match(settings | {"out": tmp_path}).notes
    assert [warning in note for note in notes] == [True] * bool(warning)


def test_settings_parted_by_spaces_are_refused():
    with pytest.raises(ValueError, match="by commas"):
        read_tournament({"players": ["a", "b"], "each": "tc=1+0.01 option.Hash=16"})


def test_a_config_finds_an_engine_beside_it(tmp_path):
    (tmp_path / "new").touch()
    (tmp_path / "match.toml").write_text('players = ["./new", {cmd = "./old"}, "easy"]')
    assert read_config(tmp_path / "match.toml", ["players"])["players"] == [
        {"base": str(tmp_path / "new")},
        {"cmd": "./old"},
        {"base": "easy"},
    ]


@pytest.mark.slow
def test_an_engine_that_ignores_its_movetime_is_named(tmp_path):
    (tmp_path / "start.fen").write_text("7k/8/8/8/8/8/8/R3K3 w - - 99 1")
    flags = ("--games", 2, "--openings", tmp_path / "start.fen", "--movetime", 20)
    said = output("match", faulty("slow", tmp_path), "random", *flags, "--out", tmp_path / "out")
    assert said.count("Warning: Faulty takes") == 2  # at once, and under the tables


@pytest.mark.slow
def test_an_xboard_engine_that_refuses_sd_is_limited_by_depth(tmp_path):
    engine = f"{peer('phalanx')},dir={tmp_path}"
    match(tmp_path, engine, "random", "--games", 2, "--depth", 2, "--timeout", 10, "--log")
    assert {game.headers["Termination"] for game in games_in(tmp_path)} == {"normal"}
    assert "> depth 2" in (tmp_path / "logs" / "phalanx.log").read_text()
