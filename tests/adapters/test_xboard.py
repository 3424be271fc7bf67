"""The executable over pipes, speaking XBoard's protocol."""

import chess
import chess.engine
import pytest
from support import EXECUTABLE, Client, data, output

import pawnstorm


def talk(*commands):
    """What it says after its features."""
    said = output(stdin="\n".join(["xboard", "protover 2", *commands, ""]))
    return said.partition("feature done=1\n")[2].splitlines()


def test_the_greeting_chooses_the_protocol():
    assert 'option="Level -combo ' in output(stdin="\ufeffXBOARD\r\nprotover 2\r\n")
    with Client() as engine:
        engine.send("xboard", "protover 2")
        engine.until("feature done=1")
        engine.send("uci")
        engine.until("uciok")
        assert engine.go("position startpos", "go depth 1")


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (
            "new|force|e2e4|usermove e5|Nf3|e1e3|b2c4|ping 1",
            ["Illegal move: e1e3", "Illegal move: b2c4", "pong 1"],
        ),
        (
            "new|force|f3|e5|g4|sd 3|go|ping 2",
            ["move d8h4", "0-1 {Black wins by checkmate}", "pong 2"],
        ),
        ("new|force|f3|e5|g4|remove|e7e6|undo|undo|e2e4|ping 3", ["pong 3"]),
        ("new|force|f3|e5|g4|hint", ["Hint: d8h4"]),
        (
            "new|undo|sd x|dance",
            [
                "Error (there is no move to take back): undo",
                "Error (it needs a number): sd x",
                "Error (unknown command): dance",
            ],
        ),
        ("new|setboard 8/8/8/8/8/P7/P7/8 b|go", ["1-0 {White wins by taking the last pawn}"]),
        ("new|setboard 8/1P6/8/8/8/8/7p/8 w|b7b8n", ["1-0 {White wins by reaching the last rank}"]),
        ("new|setboard 8/8/8/p7/8/P7/8/8 w|a3a4", ["1/2-1/2 {Draw: Black has no legal move}"]),
        (
            "option PawnWars No Move=loss|new|setboard 8/8/8/p7/8/P7/8/8 w|a3a4",
            ["1-0 {White wins: Black has no legal move}"],
        ),
        (
            "option PawnWars Start=four|new|variant pawnwars|e2e4|force|a2a3",
            [
                "setup (PNBR.Qpnbr.q) 8x8+0_giveaway 8/2pppp2/8/8/8/8/2PPPP2/8 w - - 0 1",
                "Illegal move: a2a3",
            ],
        ),
        (
            "new|variant fischerandom|force|"
            "setboard 4rkr1/4p1p1/8/8/8/8/8/4K2R w H|exclude h1f1|sd 3|go",
            ["move O-O", "1-0 {White wins by checkmate}"],
        ),
        ("new|setboard 4k3/8/8/8/8/8/8/Q3K3 w|draw", ["offer draw"]),
        ("new|setboard q3k3/8/8/8/8/8/8/4K3 w|draw|ping 4", ["pong 4"]),
        (
            "egtpath syzygy /nowhere|memory 8|cores 2|ping 5",
            ["# the Syzygy folder /nowhere is missing", "pong 5"],
        ),
        ("new|setboard 4k3/8/8/8/8/8/8/R3K3 b|ping 7", ["pong 7"]),
        ("new|force|f3|e5|g4|Qh4|analyze", ["0 0 0 0 (Black wins by checkmate)"]),
        ("new|force|setboard 8/p7/8/8/8/8/P7/8 w|option PawnWars Start=four|a2a4", []),
        ("new|level 0 99 0|go|force|ping 6", ["pong 6"]),
    ],
)
def test_commands(commands, expected):
    assert talk(*commands.split("|")) == expected


def test_after_a_bad_position_or_option_it_says_why_and_plays_nothing():
    said = talk("option Level=Genius", "new", "setboard 8/8 w", "e2e4", "go")
    assert [line.split(":")[0] for line in said] == [
        "tellusererror Pawnstorm",
        "tellusererror Illegal position",
        "Illegal move",
        "Error (there is no position)",
    ]


def test_it_moves_when_told_to_and_ponders_until_the_reply():
    with Client() as engine:
        engine.send("xboard", "new", "hard", "post", "level 0 999 0", "e2e4")
        engine.until("16 ")
        engine.send("?")
        board = chess.Board()
        for move in ("e2e4", engine.until("move ")[-1].split()[1]):
            board.push_uci(move)
        engine.send("ping 1")
        assert engine.until("pong") == ["pong 1"]
        engine.send("time 100", f"usermove {next(iter(board.legal_moves))}")
        assert engine.until("move ")


@pytest.mark.parametrize(
    "board",
    [chess.Board(), chess.Board.from_chess960_pos(0), pawnstorm.PawnWarsBoard()],
    ids=["chess", "chess960", "pawn wars"],
)
def test_python_chess_plays_and_analyses(board):
    with chess.engine.SimpleEngine.popen_xboard(EXECUTABLE) as engine:
        found = engine.analyse(board, chess.engine.Limit(depth=5))
        assert found["pv"][0] in board.legal_moves and found["depth"] >= 5
        only = [next(iter(board.legal_moves))]
        assert engine.analyse(board, chess.engine.Limit(depth=3), root_moves=only)["pv"][:1] == only
        nodes = engine.play(board, chess.engine.Limit(nodes=3000), info=chess.engine.INFO_ALL)
        assert nodes.move in board.legal_moves and nodes.info["nodes"] < 30_000
        clock = chess.engine.Limit(white_clock=1, black_clock=1, white_inc=0.02, black_inc=0.02)
        while not board.is_game_over(claim_draw=True):
            engine.configure({"Level": "Full" if board.turn else "Beginner"})
            board.push(engine.play(board, clock, game="next").move)
    assert board.result(claim_draw=True) == "1-0"


def test_tablebases():
    said = talk(
        f"egtpath syzygy {data('syzygy')}",
        "new",
        "setboard 8/8/8/8/4k3/8/8/KR6 w",
        "post",
        "sd 1",
        "go",
    )
    assert abs(int(said[-2].split()[1])) >= 25_000


def test_no_remark_has_a_phrase_that_xboard_takes_for_a_failed_start(tmp_path):
    names = ("SyzygyPath", "EvalFile", "Book File", "Level", "not found")
    lines = (f"setoption name {name} value {tmp_path}/Permission denied\n" for name in names)
    said = output(stdin="".join(lines))
    assert said.count("info string") == len(names)
    assert not [
        phrase for phrase in ("No such file", "Permission denied", "not found") if phrase in said
    ]


def test_uci_announces_a_variant():
    said = output(stdin="setoption name UCI_Variant value pawnwars\nsetoption name Hash value 1\n")
    start = "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 1"
    board = "files 8 ranks 8 pocket 0 template fairy"
    assert said == f"info string variant pawnwars {board} startpos {start}\n"
