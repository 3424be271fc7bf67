import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from matches import faulty, games_in, is_running, match, moves_in, started, stored
from support import EXECUTABLE, PATIENCE, data, eventually, peer, refusal

from pawnstorm.adapters.common.files import locked_folder
from pawnstorm.adapters.tournament.openings import read_openings
from pawnstorm.variants import make_variant

QUICK = ("--variant", "pawnwars", "--nodes", 300, "--jobs", 2)
FEN = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -"


def test_round_robin(tmp_path):
    name = '<script>"[red]x\\'
    results = match(tmp_path, "normal", f"easy,name={name}", "random", "--games", 4, "--tc", "60+1")
    games = games_in(tmp_path)
    assert len(games) == results["games"] == 12 and results["finished"]
    assert sum(player["points"] for player in results["players"]) == 12
    for first, second in zip(games[::2], games[1::2], strict=True):
        assert list(first.mainline_moves())[:8] == list(second.mainline_moves())[:8]
        assert first.headers["White"] == second.headers["Black"]
    for game in games:
        assert game.headers["Result"] == make_variant().ending(game.end().board()).result
    first_move = list(games[0].mainline())[8]
    assert first_move.eval() is not None and 1 < first_move.clock() <= 61
    assert games[0].headers["Black"] == name
    report = (tmp_path / "report.html").read_text()
    assert "<script>" not in report and "&lt;script&gt;" in report and report.count("<circle") == 3


@pytest.mark.parametrize(
    ("flags", "tag"),
    [
        (("--variant", "chess960"), "Chess960"),
        (
            ("--variant", "pawnwars", "--no-double-step", "--start", "six"),
            "Pawn Wars (no double step)",
        ),
        (
            ("--variant", "pawnwars", "--no-en-passant", "--no-move", "loss"),
            "Pawn Wars (no en passant, no move loses)",
        ),
    ],
)
@pytest.mark.slow
def test_variants(tmp_path, flags, tag):
    match(tmp_path, "pawnstorm", "greedy", "--games", 4, "--nodes", 500, *flags)
    assert {
        (game.headers["Variant"], game.headers["Termination"]) for game in games_in(tmp_path)
    } == {(tag, "normal")}


@pytest.mark.slow
def test_gauntlet_against_real_engines(tmp_path):
    rivals = [f"cmd={peer(name)},depth=2" for name in ("stockfish", "toga2", "glaurung")]
    results = match(tmp_path, "pawnstorm", *rivals, "--gauntlet", "--games", 2, "--nodes", 2000)
    assert [pairing["first"] for pairing in results["pairings"]] == ["Pawnstorm"] * 3
    assert {game.headers["Termination"] for game in games_in(tmp_path)} == {"normal"}
    check = subprocess.run([peer("pgn-extract"), "-s", tmp_path / "games.pgn"], capture_output=True)
    assert check.stderr == b"" and check.stdout.count(b"[Event ") == 6


@pytest.mark.slow
def test_fairy_stockfish_plays_pawn_wars(tmp_path):
    fairy = f"cmd={peer('fairy-stockfish')},option.VariantPath={data('pawn-wars/fairy.ini')}"
    results = match(tmp_path, "pawnstorm", fairy, "--games", 2, *QUICK, "--no-move", "loss")
    assert set(results["terminations"]) <= {"promotion", "no_move", "all_captured"}
    assert "does not play" in refusal("match", "easy", fairy, *QUICK, "--out", tmp_path / "other")


@pytest.mark.slow
def test_config_file_adjudication_and_time_odds(tmp_path):
    (tmp_path / "starts.epd").write_text(
        "4k3/8/8/8/8/8/8/QQ2K3 w - -\n4k3/p3r3/8/8/8/8/P2R4/3K4 w - -"
    )
    (tmp_path / "match.toml").write_text(
        'Games = 4\nopenings = "starts.epd"\nresign = [1, 500]\ndraw = "0,2,100"\ndepth = 3\n'
        '[[players]]\nname = "A"\ntc = "40/90"\ndepth = 3\n'
        "options = { hash = 1, OwnBook = false }\n"
        '[[players]]\nname = "B"\n',
        encoding="utf-8-sig",
    )
    results = match(tmp_path / "out", "--config", tmp_path / "match.toml")
    assert results["terminations"] == {"adjudication": 4}
    assert (
        results["pairings"][0]["pairs"] == [0, 0, 2, 0, 0] and results["pairings"][0]["draws"] == 2
    )
    tags = games_in(tmp_path / "out")[0].headers
    assert (tags["WhiteTimeControl"], tags["BlackTimeControl"]) == ("40/90", "-")


@pytest.mark.slow
def test_sprt_stops_early_and_stays_stopped(tmp_path):
    arguments = ("hard", "random", "--games", 1000, "--sprt", "0,100", *QUICK)
    results = match(tmp_path, *arguments)
    assert results["sprt"]["accepted"] == "H1" and results["games"] < 100
    assert match(tmp_path, *arguments) == results


@pytest.mark.parametrize(
    ("fault", "termination"),
    [
        ("crash", "crash"),
        ("hang", "hang"),
        *((fault, "flood") for fault in ("flood", "flood_line", "flood_errors")),
        *((fault, "illegal_move") for fault in ("illegal", "null", "none")),
    ],
)
@pytest.mark.slow
def test_a_faulty_engine_forfeits_and_is_restarted(tmp_path, fault, termination):
    flags = ("--games", 2, "--depth", 1, "--jobs", 1, "--timeout", 3 if fault == "hang" else 60)
    results = match(tmp_path, "random", faulty(fault, tmp_path), *flags)
    assert results["terminations"] == {termination: 2} and results["pairings"][0]["wins"] == 2
    assert all("forfeits" in game.headers["TerminationDetails"] for game in games_in(tmp_path))
    pids = (tmp_path / "pids").read_text().split()
    assert len(pids) == 2 and not any(map(is_running, pids))
    kept = (tmp_path / "forfeits.log").read_text()
    assert kept.count("Faulty forfeits: it ") == kept.count(" > go depth 1\n") == 2
    assert len(kept) < 200_000 and not (tmp_path / "logs").exists()


@pytest.mark.slow
def test_a_flag_fall_is_a_draw_against_a_bare_king(tmp_path):
    (tmp_path / "start.fen").write_text("7k/8/8/8/8/8/8/R3K3 w - - 0 1")
    late = faulty("slow", tmp_path) + ",tc=0.1"
    results = match(tmp_path, late, "random", "--games", 2, "--openings", tmp_path / "start.fen")
    assert results["terminations"] == {"time_against_insufficient_material": 1, "time": 1}
    assert (tmp_path / "forfeits.log").read_text().count(" ms late") == 2


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.slow
def test_no_engine_outlives_the_run(tmp_path, how):
    players = (faulty("hang", tmp_path), "random", "--depth", 1, "--timeout", 999, "--jobs", 2)
    with started(EXECUTABLE, "match", *players, "--out", tmp_path) as process:
        pids = tmp_path / "pids"
        eventually(lambda: pids.exists() and len(pids.read_text().split()) == 2)
        process.send_signal(how)
        process.wait(PATIENCE)
    eventually(lambda: not any(map(is_running, pids.read_text().split())))
    assert stored(tmp_path) == 0


@pytest.mark.slow
def test_resuming_loses_no_game_and_counts_none_twice(tmp_path):
    arguments, out = ("easy", "normal", "--games", 160, *QUICK), tmp_path / "broken"
    for how, goal in ((signal.SIGKILL, 20), (signal.SIGINT, 60)):
        with started(EXECUTABLE, "match", *arguments, "--out", out) as process:
            eventually(lambda goal=goal: stored(out) >= goal)
            process.send_signal(how)
            process.wait(PATIENCE)
    for name in ("games.jsonl", "games.pgn"):
        os.truncate(out / name, (out / name).stat().st_size - 40)
    assert match(out, *arguments) == match(tmp_path / "whole", *arguments)
    assert moves_in(out) == moves_in(tmp_path / "whole")


@pytest.mark.slow
def test_another_tournament_is_never_overwritten(tmp_path):
    match(tmp_path, "random", "greedy", "--games", 2)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "different tournament (with another seed setting)" in refusal(
        "match", "random", "greedy", "--games", 2, "--seed", 2, "--out", tmp_path
    )
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    (tmp_path / "tournament.json").unlink()
    assert "has lost the tournament.json" in refusal(
        "match", "random", "greedy", "--games", 2, "--out", tmp_path
    )


@pytest.mark.slow
def test_a_folder_is_one_runs_until_that_is_killed(tmp_path):
    players = (faulty("hang", tmp_path), "random", "--depth", 1, "--games", 2, "--jobs", 1)
    with started(EXECUTABLE, "match", *players, "--timeout", 999, "--out", tmp_path):
        eventually((tmp_path / "tournament.json").exists)
        assert f"another run is using {tmp_path}" in refusal("match", *players, "--out", tmp_path)
    with locked_folder(tmp_path):
        assert stored(tmp_path) == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["easy"], "2 to 64 players"),
        (["easy", "cmd=/no/such/engine"], "cannot find the executable '/no/such/engine'"),
        (["easy", f"cmd={__file__}"], "not an executable"),
        (["easy", "cmd=true"], "cannot play"),
        (["easy", "hard,option.Hsah=1"], "Hard cannot play: it has no option 'Hsah'"),
        (["easy", "hard,option.Hash=lots"], "Hash must be a number"),
        (["easy", "hard,option.EvalFile=no.bin"], "Hard cannot play: cannot load the chess"),
        (["easy", "hard,colour=red"], "no setting 'colour'"),
        (["easy", "hard,dir=/no/such"], "no folder '/no/such'"),
        (["easy", "hard", "--anchor", "nobody=9"], "must be one of the players: 'Easy', 'Hard'"),
        (["easy", "hard", "--sprt", "0,5", "--sprt-beta", "5"], "below 0.5"),
        ([], "no tournament.json to go on from"),
        (["easy", "hard", "--games", "7"], "even"),
        (["easy", "hard", "--tc", "fast"], "tc must be"),
        (["easy", "hard", "--sprt", "5,0"], "ELO0 below ELO1"),
        (["easy", "hard", "--openings", "missing.epd"], "cannot read missing.epd"),
        (["easy", "hard", "--variant", "atomic"], "variant must be"),
    ],
)
@pytest.mark.slow
def test_bad_input_is_reported_before_any_game(tmp_path, arguments, cause):
    assert cause in refusal("match", *arguments, "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_an_unsupported_variant_is_reported(tmp_path):
    assert "does not play" in refusal("match", "easy", peer("stockfish"), *QUICK, "--out", tmp_path)


def test_opening_files(tmp_path):
    def read(text, name="openings.txt"):
        (tmp_path / name).write_bytes(text.encode("utf-8-sig"))
        return [
            opening.board(make_variant()).epd()
            for opening in read_openings(tmp_path / name, make_variant())
        ]

    assert read(f'# mine\r\n\r\n{FEN} bm e5; id "x";\r\n{FEN} 0 1\r\n{FEN}') == [FEN] * 3
    assert read('[Event "a"]\n\n1. e4 *\n\n1. e4 *') == [FEN] * 2
    for text, cause in (
        (f"{FEN}\n\n{FEN[1:]}", "line 3: rank 8"),
        ("1. e4 *\n1. e5 *", "line 2"),
        ("", "no opening"),
    ):
        with pytest.raises(ValueError, match=cause):
            read(text)
    assert len(read_openings(data("suites/openings.epd"), make_variant())) == 1151


@pytest.mark.slow
def test_tables_go_to_each_engine_that_takes_them(tmp_path):
    tables, out = data("syzygy-4").resolve(), tmp_path / "out"
    (tmp_path / "tables").symlink_to(tables)
    (tmp_path / "match.toml").write_text('syzygy = "tables"')
    script = Path(__file__).with_name("logging_engine.py")
    command = f"cmd={sys.executable} {script} {tmp_path}"
    players = ("pawnstorm", f"{command}/plain", f"{command}/own,option.SyzygyPath=mine")
    arguments = (*players, "--games", 2, "--nodes", 50, "--jobs", 1, "--gauntlet")
    match(out, *arguments, "--config", tmp_path / "match.toml")
    for log, value in (("plain", tmp_path / "tables"), ("own", "mine")):
        sent = {line for line in (tmp_path / log).read_text().splitlines() if "Syzygy" in line}
        assert sent == {f"setoption name SyzygyPath value {value}"}
    assert "another syzygy setting" in refusal("match", "--out", out, "--syzygy", data("syzygy"))
    assert "is missing" in refusal("match", *arguments, "--syzygy", tmp_path / "gone")
