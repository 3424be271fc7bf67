"""What real GUIs and wrappers send, against the installed executable."""

import random
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EXECUTABLE, PATIENCE, Client, data, output

from pawnstorm import PawnWarsBoard
from pawnstorm.uci import commands
from pawnstorm.uci.measure import BENCH_POSITIONS

MATED = "8/8/kQ6/3P4/8/8/1K3B2/3R4 b - - 5 54"
MATE_IN_ONE = "7k/R7/8/8/8/8/8/1R4K1 w - - 0 1"
CLASSIC = "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 1"


@pytest.fixture
def engine():
    with Client() as client:
        yield client


def move_of(lines):
    return lines[-1].split()[1]


def notes(lines):
    return " ".join(line for line in lines if line.startswith("info string"))


def is_legal(lines, fen=chess.STARTING_FEN):
    return chess.Move.from_uci(move_of(lines)) in chess.Board(fen).legal_moves


def fen_shown(engine, *lines):
    engine.send(*lines, "d")
    return engine.until("Checkers")[-3].removeprefix("Fen: ")


def test_handshake_after_unknown_lines():
    lines = output(stdin="xboard\nprotover 2\nuci\n").splitlines()
    assert re.fullmatch(r"id name Pawnstorm \d+\.\d+\.\d+", lines[0])
    assert lines[-1] == "uciok" and all(lines)
    assert "var chess" in next(line for line in lines if "UCI_Variant" in line)


def test_bare_environment():
    assert "bestmove" in output(stdin="go depth 2\n", cwd="/", env={"PATH": "/nowhere"})


@pytest.mark.parametrize(
    "script",
    [
        b"\xef\xbb\xbfposition startpos moves e2e4\r\n\r\n\r\nd\r\n",
        b"\tposition \t startpos   moves\te2e4  \n\n d",
        b"\xff\xfe\x80\nposition\xa0startpos moves e2e4\xff\nd\n",
        b"POSITION StartPos MOVES E2E4\rD\r",
        "position startpos moves e2e4\r\nd\r\n".encode("utf-16"),
    ],
)
def test_untidy_input_reads_like_clean_input(script):
    assert output(stdin=script) == output(stdin="position startpos moves e2e4\nd\n")


def test_option_spelling_and_empty_values(engine, tmp_path):
    folder = shutil.copytree(data("syzygy"), tmp_path / "my  value tables")
    fen = "position fen 8/8/8/8/8/4k3/4P3/4K3 w - - 0 1"
    assert not engine.sync("setoption name hash value 32", "setoption name CLEAR HASH")
    for clear in ("", " value", " value <empty>"):
        assert not engine.sync(f"setoption name syzygypath value {folder}")
        assert " tbhits 0 " not in engine.go(fen, "go depth 1")[-2]
        assert not engine.sync(f"setoption name SyzygyPath{clear}")
        assert " tbhits 0 " in engine.go("ucinewgame", fen, "go depth 1")[-2]
    assert fen_shown(engine, "setoption name uci_variant value PawnWars") == CLASSIC


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("name Nonsense value 1", "no option 'Nonsense'"),
        ("name Hash value abc", "Hash must be a number"),
        ("name Hash value -1", "Hash must be a number"),
        ("name Hash value 131072", "too much for this machine"),
        ("name MultiPV value 0", "MultiPV must be a number"),
        ("name UCI_Variant value atomic", "chess, pawnwars, pawnsonly"),
        ("name Book File value /no/such.bin", "no file /no/such.bin"),
        ("Hash 3", "expected 'setoption name"),
    ],
)
def test_a_bad_option_is_named_and_changes_nothing(engine, option, cause):
    def search():
        return [
            re.sub(r"(nps|time) \d+", "", line) for line in engine.go("ucinewgame", "go depth 9")
        ]

    engine.sync("setoption name Hash value 1", "setoption name MultiPV value 2")
    before = search()
    assert cause in notes(engine.sync(f"setoption {option}"))
    assert search() == before


def test_lichess_bot_defaults(engine):
    options = {"Move Overhead": 100, "Threads": 4, "Hash": 512, "SyzygyPath": "./syzygy/"}
    options["UCI_ShowWDL"] = "true"
    (note,) = engine.sync(*(f"setoption name {name} value {options[name]}" for name in options))
    assert "./syzygy/" in note
    lines = engine.go("go wtime 2000 btime 2000")
    assert is_legal(lines)
    assert sum(map(int, re.search(r" wdl (\d+) (\d+) (\d+) ", lines[-2]).groups())) == 1000


def test_a_change_of_variant_resets_the_position(engine):
    engine.sync("position startpos moves e2e4", "ucinewgame")
    assert fen_shown(engine, "setoption name UCI_Variant value pawnwars") == CLASSIC
    assert fen_shown(engine, "setoption name PawnWars Start value four").startswith("8/2pppp2/")
    assert move_of(engine.go(f"position fen {CLASSIC}", "go depth 2")) in "b2b4 c2c4 f2f4 g2g4"
    assert fen_shown(engine, "setoption name UCI_Variant value chess") == chess.STARTING_FEN


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("startpos moves d2d4 a1f8", "'a1f8'"),
        ("startpos moves e2e4 f7f6 d1h5 0000", "'0000', passes the turn in check"),
        ("startpos e2e4", "expected 'startpos'"),
        ("", "expected 'startpos'"),
        ("fen", "empty"),
        ("fen 8/8/8/8/8/8/8/4K3 w - - 0 1", "Black has no king"),
        ("fen 4k3/8/8/8/8/8/8/K3K3 w - - 0 1", "White has 2 kings"),
        ("fen P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "pawn on a8"),
        ("fen 4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "Black is in check but is not to move"),
        ("fen k7/8/8/8/NNNNNNNN/NNNNNNNN/8/4K3 w - - 0 1", "more than 16"),
        (f"fen {chess.STARTING_FEN} e2e4", "unexpected 'e2e4'"),
        ("startpos moves" + " g1f3 g8f6 f3g1 f6g8" * 60_000, "more than 1 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_no_move_is_played_after_a_bad_position(engine, position, cause):
    lines = engine.go(f"position {position}", "go depth 1")
    assert cause in notes(lines) and lines[-1] == "bestmove (none)"
    assert is_legal(engine.go("position startpos", "go depth 1"))


def test_no_move_is_played_after_a_mistyped_position_command(engine):
    assert engine.go("positon startpos moves e2e4", "go depth 1")[-1] == "bestmove (none)"


def test_impossible_rights_are_dropped(engine):
    board = "2b1k1nB/1p3p1p/n4b2/1NPp4/P7/8/2r1PPPP/R3KBNR b"
    assert fen_shown(engine, f"position fen {board} KQk e3 0 14") == f"{board} KQ - 0 14"


@pytest.mark.parametrize(
    "fen",
    [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq -",
        "qqqqkqqq/qq6/8/8/8/8/6QQ/QQQQKQQQ w - - 0 1",
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
        "4k3/8/8/8/8/8/8/4K3 w - - 0 1",
        "4k3/8/8/8/8/8/8/R3K3 w - - 170 200",
    ],
)
def test_odd_but_playable_positions(engine, fen):
    assert is_legal(engine.go(f"position fen {fen}", "go nodes 20000"), fen)


def test_a_game_of_thousands_of_moves(engine):
    assert is_legal(
        engine.go("position startpos moves" + " g1f3 g8f6 f3g1 f6g8" * 3000, "go depth 5")
    )


@pytest.mark.parametrize(
    ("fen", "score"),
    [
        (MATED, "mate 0"),
        ("7k/5Q2/8/8/8/8/8/K7 b - - 0 1", "cp 0"),
        ("Q7/7p/8/8/8/8/1P6/8 b - - 0 9", "mate 0"),
        ("8/P6p/8/8/8/8/1P6/8 w - - 0 9 moves a7a8", "mate 0"),
    ],
)
def test_finished_games(engine, fen, score):
    lines = engine.go(f"position fen {fen}", "go depth 5")
    assert lines[-2:] == [f"info depth 0 score {score}", "bestmove (none)"]
    assert "the game is over" in notes(lines)


def test_pawnsonly_loses_with_no_move(engine):
    blocked = ("position fen 8/8/8/3p4/3P4/8/8/8 w", "go depth 1")
    assert engine.go(*blocked)[-2].endswith("cp 0")
    assert engine.go("setoption name UCI_Variant value pawnsonly", *blocked)[-2].endswith("mate 0")


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, CLASSIC])
@pytest.mark.parametrize(
    "limits",
    [
        "wtime 1656 btime -170671 winc 20 binc 20",
        "wtime 0 btime 0",
        "wtime -5",
        "btime 100 movestogo 0",
        "movetime 1",
        "movetime 0",
        "nodes 1",
        "nodes -3",
        "depth 0",
        "mate 0",
        "depth abc",
        "depth",
        f"depth 2 nodes {'9' * 5000}",
    ],
    ids=lambda value: value[:20],
)
def test_tight_or_broken_limits_get_a_move(engine, fen, limits):
    assert is_legal(engine.go(f"position fen {fen}", f"go {limits}"), fen)


@pytest.mark.parametrize("fen", [MATE_IN_ONE, MATED, "8/P7/8/8/8/8/7p/8 w", "broken"])
@pytest.mark.parametrize(
    ("go", "release"),
    [
        ("go", "stop"),
        ("go infinite", "stop"),
        ("go ponder movetime 1", "ponderhit"),
        ("go ponder", "stop"),
    ],
)
def test_no_bestmove_before_the_client_says(engine, fen, go, release):
    engine.sync(f"position fen {fen}", go)
    time.sleep(0.15)
    assert not any("bestmove" in line for line in engine.sync())
    engine.go(release)
    assert engine.sync("stop", "ponderhit") == []


def test_isready_during_a_search(engine):
    assert not any("bestmove" in line for line in engine.sync("go"))
    engine.until("info depth 10")
    assert is_legal(engine.go("stop"))


def test_commands_in_one_write_keep_their_order(engine):
    engine.send(
        *("go infinite", "setoption name MultiPV value 2", "stop", f"position fen {MATE_IN_ONE}"),
        *("go infinite", "position startpos moves e2e4"),
    )
    first = engine.until("bestmove")
    assert is_legal(first) and not any("multipv 2" in line for line in first)
    assert not any("bestmove" in line for line in engine.sync())
    second = engine.go("stop")
    assert move_of(second) == "b1b8" and "multipv 2" in second[-2]
    assert " b KQkq" in fen_shown(engine)


def test_a_pipe_finishes_its_search():
    lines = output(stdin="position startpos\ngo depth 8\n").splitlines()
    assert lines[-2].startswith("info depth 8") and is_legal(lines)
    assert output(stdin="go perft 3\nquit\n").endswith("Nodes searched: 8902\n\n")


@pytest.mark.parametrize(
    "script", ["go infinite\n", "go ponder wtime 9999999\n", "go depth 99\nquit\n"]
)
def test_the_end_of_input_or_quit_ends_an_endless_search(script):
    assert output(stdin=script).count("bestmove") == 1


def test_closed_output_ends_the_process():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([EXECUTABLE], **pipes) as process:
        process.stdin.write(f"position fen {MATED}\ngo infinite\n".encode())
        process.stdin.flush()
        while not process.stdout.readline().startswith(b"info depth"):
            assert process.poll() is None
        process.stdout.close()
        if sys.platform == "win32":  # only a write can tell there
            process.stdin.write(b"isready\n")
            process.stdin.flush()
        assert process.wait(PATIENCE) == 0 and process.stderr.read() == b""


@pytest.mark.parametrize(
    "options", [(), ("MultiPV value 3",), ("Threads value 2",), ("Level value easy",)]
)
@pytest.mark.slow
def test_info_lines_are_complete_and_legal(engine, options):
    engine.sync(*(f"setoption name {option}" for option in options))
    rng = random.Random(9)
    for board in [chess.Board() for _ in range(6)] + [PawnWarsBoard() for _ in range(6)]:
        while not board.is_game_over():
            if rng.random() < (0.05 if board.kings else 0.4):
                moves = " ".join(move.uci() for move in board.move_stack)
                position = f"position fen {board.root().fen()} moves {moves}"
                lines = engine.go(position, f"go nodes {rng.randrange(1, 9000)}")
                check_info_lines(board, lines)
            board.push(rng.choice(list(board.legal_moves)))


def check_info_lines(board, lines):
    for line in lines[:-1]:
        assert {"depth", "multipv", "score", "nodes", "time", "pv"} <= set(line.split())
        later = board.copy()
        for move in line.split(" pv ")[1].split():
            assert not later.is_game_over(), line
            later.push_uci(move)
    best = [line for line in lines if " multipv 1 " in line][-1]
    assert move_of(lines) == best.split(" pv ")[1].split()[0]


@pytest.mark.parametrize(
    ("fen", "count"), [(chess.STARTING_FEN, 20), ("8/2pp4/8/8/8/8/2PP4/8 w", 4)]
)
def test_more_lines_than_moves(engine, fen, count):
    lines = engine.go("setoption name MultiPV value 99", f"position fen {fen}", "go depth 3")
    final = lines[-count - 1 : -1]
    assert [int(line.split(" multipv ")[1].split()[0]) for line in final] == list(
        range(1, count + 1)
    )
    assert len({line.split(" pv ")[1].split()[0] for line in final}) == count


def test_searchmoves(engine):
    lines = engine.go("go searchmoves a2a3 e2e5 h2h3 depth 4")
    assert move_of(lines) in ("a2a3", "h2h3") and "'e2e5'" in notes(lines)
    assert move_of(engine.go("go depth 1 searchmoves e2e5")) == "(none)"


def test_diagram(engine):
    engine.send(f"position fen {MATED}", "d")
    *diagram, fen, key, checkers = engine.until("Checkers")
    assert len(diagram) == 18 and diagram[5] == " | k | Q |   |   |   |   |   |   | 6"
    assert (fen, checkers) == (f"Fen: {MATED}", "Checkers: b6")
    assert re.fullmatch("Key: [0-9A-F]{16}", key)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_an_endless_line_takes_no_memory(engine):
    def peak_kilobytes():
        status = Path(f"/proc/{engine.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1])

    engine.sync()
    before = peak_kilobytes()
    assert "more than 1 MB" in notes(engine.sync("x" * 80_000_000))
    assert peak_kilobytes() - before < 40_000


def test_castling_in_both_notations(engine):
    fen = "position fen r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
    assert fen_shown(engine, f"{fen} moves e1g1 e8a8") == "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2"
    assert move_of(engine.go(fen, "go depth 1 searchmoves e1h1")) == "e1g1"
    engine.send("setoption name UCI_Chess960 value true")
    assert move_of(engine.go("go depth 1 searchmoves e1g1")) == "e1h1"


def test_polyglot_book(engine):
    engine.sync(f"setoption name Book File value {data('polyglot/lasker-trap.bin')}")
    position = "position startpos moves d2d4 d7d5 c2c4"
    assert "book" not in notes(engine.go(position, "go depth 3"))
    assert move_of(engine.go("setoption name OwnBook value true", "go depth 3")) == "e7e5"
    assert "book" not in notes(engine.go("position startpos moves h2h4", "go depth 3"))


def test_syzygy_wins_at_depth_one_and_survives_a_damaged_table(engine, tmp_path):
    engine.sync(f"setoption name SyzygyPath value {data('syzygy')}")
    board = chess.Board("8/8/8/4k3/8/8/8/R3K3 w - - 0 1")
    while not board.is_game_over():
        board.push_uci(move_of(engine.go(f"position fen {board.fen()}", "go depth 1")))
    assert board.is_checkmate() and board.ply() <= 35
    for name in ("KRvK.rtbw", "KRvK.rtbz"):
        (tmp_path / name).write_bytes(data(f"syzygy/{name}").read_bytes()[:80])
    assert "KRvK.rtbw" in notes(engine.sync(f"setoption name SyzygyPath value {tmp_path}"))
    lines = engine.go(f"position fen {board.root().fen()}", "go depth 1")
    assert not notes(lines) and is_legal(lines, board.root().fen())


def test_levels_weaken_play_but_not_analysis(engine):
    def nodes(*lines):
        found = engine.go("ucinewgame", f"position fen {BENCH_POSITIONS[1]}", *lines, "go depth 10")
        return int(found[-2].split(" nodes ")[1].split()[0])

    full = nodes()
    easy = nodes("setoption name Seed value 5", "setoption name Level value Easy")
    assert easy < full / 20
    engine.send("go infinite")
    engine.until("info depth 10")
    engine.go("stop")
    limit = "setoption name UCI_LimitStrength value true"
    assert nodes("setoption name UCI_Elo value 2000", limit) > 3 * easy
    assert nodes("setoption name Level value Expert", "setoption name UCI_Elo value 800") == easy
    assert nodes("setoption name UCI_AnalyseMode value true") == full


WORDS = [
    *("uci", "isready", "ucinewgame", "position", "startpos", "fen", "moves", "e2e4", "e7e5", "go"),
    *("depth", "nodes", "movetime", "wtime", "btime", "movestogo", "mate", "infinite", "ponder"),
    *("searchmoves", "ponderhit", "setoption", "name", "value", "MultiPV", "UCI_Variant", "Level"),
    *("pawnwars", "Easy", "d", "0", "-1", "3", "1e9", "\u0663", MATED, MATE_IN_ONE, CLASSIC),
]
LINES = st.lists(
    st.sampled_from(WORDS) | st.text("ab1 \t\ufeff\xe9\x1b", max_size=4), max_size=7
).map(" ".join)


@settings(max_examples=500)
@given(LINES | st.text())
def test_parsers_take_any_line(line):
    command = commands.parse_command(line)
    assert command is None or command.name in commands.COMMANDS
    words = commands.Command("", line).words
    go = commands.parse_go(words)
    assert go.infinite or go.ponder or any(limit is not None for limit in go.limits(True)[:5])
    for parse, argument in ((commands.parse_position, words), (commands.parse_setoption, line)):
        try:
            parse(argument)
        except ValueError as error:
            assert str(error).startswith("expected")


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(["go", "position", "setoption name", ""]), LINES),
        min_size=30,
        max_size=60,
    )
)
@pytest.mark.slow
def test_any_script_gets_one_bestmove_for_each_go(script):
    lines = [f"{start} {rest}" for start, rest in script]
    searches = [line for line in lines if (commands.parse_command(line) or [""])[0] == "go"]
    text = output(stdin="\n".join([*lines, "quit"]))
    assert len(re.findall("(?m)^bestmove", text)) == len(searches)
    assert "internal error" not in text
