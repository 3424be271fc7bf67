import asyncio
import gc
import json
import signal
import subprocess
import sys
import threading

import chess
import chess.pgn
import chess.variant
import pytest
from support import PATIENCE, data, eventually, output, refusal

import pawnstorm
from pawnstorm import Game, PawnWarsBoard, Session, analyse, analyse_async, analysis

MIDDLEGAME = "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9"
HARD_PAWNS = "8/pppppppp/8/8/8/P7/1PPPPPPP/8 b - - 0 1"
BOARDS = {
    "chess": chess.Board(MIDDLEGAME),
    "chess960": chess.Board.from_chess960_pos(77),
    "pawnwars": PawnWarsBoard(HARD_PAWNS, double_step=False),
}
each_game = pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
WON_BY_TABLES = "8/8/8/3k4/8/8/8/KBN5 w - - 0 1"


def played(moves, board=None):
    board = board or chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board


def searching_threads():
    return [thread for thread in threading.enumerate() if thread.name.endswith("(_run)")]


@each_game
def test_lines_are_legal_and_nodes_repeat_them(board):
    before = board.copy()
    found = analyse(board, nodes=20_000, lines=3)
    assert len({line.moves[0] for line in found.lines}) == 3 and board == before
    for line in found.lines:
        assert played(" ".join(line.san), board.copy()).move_stack == line.moves
        assert (line.cp is None) != (line.mate is None) and sum(line.wdl) == 1000
    analyse(board, time=0.05)
    Game().hint(0.05)
    with analysis(board, nodes=20_000, lines=3) as reports:
        *_, last = reports
    assert found == last == asyncio.run(analyse_async(board, nodes=20_000, lines=3))
    state = {"variant": Game.from_pgn(str(chess.pgn.Game.from_board(board))).variant.name}
    state |= {"fen": board.fen(), "double_step": False, "nodes": 20_000, "lines": 3}
    sent = Session().handle({"op": "analyse", **state})["analysis"]
    assert sent == json.loads(json.dumps(found.as_json())) | {"seconds": sent["seconds"]}


def test_a_mate_has_no_centipawns_and_the_bar_is_whites():
    found = analyse(played("f3 e5 g4"), depth=3)
    (line,) = found.lines
    assert (line.san, line.cp, line.mate, line.result) == (["Qh4#"], None, 1, "win")
    assert (found.move, found.white_expectation) == (chess.Move.from_uci("d8h4"), 0)


@pytest.mark.parametrize(
    ("board", "termination", "result"),
    [
        (played("f3 e5 g4 Qh4"), "checkmate", "loss"),
        (played("Nf3 Nf6 Ng1 Ng8 " * 2), "threefold_repetition", "draw"),
        ("7k/8/8/8/8/8/8/KN6 w", "insufficient_material", "draw"),
        (played("a8", PawnWarsBoard("8/P6p/8/8/8/8/8/8 w")), "promotion", "loss"),
    ],
)
def test_a_finished_game(board, termination, result):
    found = analyse(board)
    assert (found.termination, found.lines[0].result, found.move) == (termination, result, None)
    assert list(analysis(board)) == [found]


def test_the_history_counts_unless_the_board_was_edited():
    board = chess.Board("7k/8/8/8/8/8/1R6/KR6 w - - 0 1")
    board = played("Ra2 Kg7 Rab2 Kh8 Ra2 Kg7 Rab2", board)
    found = analyse(board, nodes=20_000)
    assert found.lines[0].san[0] == "Kh8" and abs(found.lines[0].cp) < 10
    assert analyse(board.fen(), nodes=20_000).white_expectation > 0.9
    board = played("Nf3")
    board.turn = chess.WHITE
    assert analyse(board, nodes=500) == analyse(board.fen(), nodes=500)


def test_root_moves_and_castling_in_chess960():
    board = chess.Board("4k3/8/8/8/8/8/8/RK6 w A - 0 1", chess960=True)
    found = analyse(board, depth=2, lines=5, root_moves=["O-O-O", chess.Move.from_uci("a1a2")])
    assert {line.moves[0].uci() for line in found.lines} == {"b1a1", "a1a2"}


@pytest.mark.parametrize(
    ("board", "settings", "cause"),
    [
        *(
            (kind(), {}, f"not '{kind.uci_variant}'")
            for kind in chess.variant.VARIANTS
            if kind.__module__ == "chess.variant"
        ),
        (chess.Board(None), {}, "king"),
        (chess.Board("k7/8/8/8/8/8/8/RK6 w - - 0 1"), {}, "check"),
        (chess.Board(HARD_PAWNS), {}, "use a PawnWarsBoard"),
        (None, {}, "Board or a FEN"),
        (MIDDLEGAME, {"nodes": 0}, "nodes must"),
        (MIDDLEGAME, {"time": float("nan")}, "time must"),
        (MIDDLEGAME, {"lines": True}, "lines must"),
        (MIDDLEGAME, {"root_moves": []}, "root_moves must"),
        (MIDDLEGAME, {"root_moves": ["Ka1"]}, "cannot move"),
        (MIDDLEGAME, {"syzygy": "nowhere"}, "nowhere is missing"),
        (MIDDLEGAME, {"syzygy": 7}, "syzygy must"),
    ],
)
def test_bad_input_is_named_at_the_call(board, settings, cause):
    for call in (analyse, analysis):
        with pytest.raises(ValueError, match=cause):
            call(board, **settings)


def test_a_subclass_is_chess_and_a_misspelt_setting_is_refused():
    class Mine(chess.Board):
        pass

    assert analyse(Mine(), nodes=500) == analyse(chess.Board(), nodes=500)
    with pytest.raises(TypeError, match="multipv"):
        analyse(Mine(), multipv=2)


@each_game
def test_an_endless_analysis_ends_with_its_block(board):
    with analysis(board) as reports:
        first = next(reports)
        assert first.move in board.legal_moves and reports.latest.nodes >= first.nodes
    assert not searching_threads()
    assert list(reports)[-1] == reports.latest


def test_a_dropped_analysis_stops():
    for _ in analysis(MIDDLEGAME):
        break
    gc.collect()
    assert eventually(lambda: not searching_threads())


def test_under_asyncio_a_timeout_goes_on_and_a_cancel_stops():
    async def watch(seen):
        async with analysis(MIDDLEGAME) as reports:
            with pytest.raises(TimeoutError):
                while True:
                    await asyncio.wait_for(anext(reports), 0.01)
            async for report in reports:
                seen.put_nowait(report)

    async def main():
        seen = asyncio.Queue()
        work = watch(seen), analyse_async(MIDDLEGAME, time=3600)
        tasks = list(map(asyncio.create_task, work))
        assert (await seen.get()).depth > 1
        for task in tasks:
            assert task.cancel()
        await asyncio.wait(tasks)

    asyncio.run(main())
    assert eventually(lambda: not searching_threads())


@pytest.mark.parametrize(
    "call", ["analyse(b, time=3600)", "list(analysis(b))", "Game().hint(3600)"]
)
def test_ctrl_c_ends_a_search(call):
    script = (
        "import chess, threading; from pawnstorm import *; b = chess.Board()\n"
        f"threading.Timer(0.1, print, [], dict(flush=True)).start(); {call}"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in process.communicate(timeout=PATIENCE)[1]
        finally:
            process.kill()


@pytest.mark.parametrize("fields", [{"fen": MIDDLEGAME}, {"fen": HARD_PAWNS, "double_step": False}])
def test_slices_go_deeper_without_threads(fields, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    session, replies = Session(), []
    message = {"op": "analyse", "nodes": 150_000, "slice": 0.005, **fields}
    while not replies or not replies[-1]["done"]:
        replies.append(session.handle(message))
        assert session.handle({"op": "analyse", "game": "other", "nodes": 50, **fields})["done"]
    depths, nodes = ([reply["analysis"][key] for reply in replies] for key in ("depth", "nodes"))
    assert len(replies) > 2 and depths == sorted(depths) and nodes == sorted(nodes)
    assert 140_000 < nodes[-1] < 170_000


def test_the_op_takes_the_games_position_and_moves_from_it():
    session = Session()
    assert session.handle({"op": "analyse"})["error"]["code"] == "no_game"
    session.handle({"op": "open", "pgn": "1. f3 e5 2. e4"})
    reply = session.handle({"op": "analyse", "ply": 2, "moves": ["g4"], "depth": 2})
    assert reply["analysis"]["move"] == "d8h4" and len(reply["state"]["moves"]) == 3
    assert session.game.analyse(ply=1, nodes=500) == analyse(played("f3"), nodes=500)
    assert "no field" in session.handle({"op": "analyse", "syzygy": "."})["error"]["message"]


def test_the_command():
    text = output("analyse", "--moves", "f3 e5 g4", "--depth", 3, "--lines", 2)
    assert "#1  2... Qh4#" in text and len(text.splitlines()) == 3
    found = json.loads(output("analyse", "8/ppp5/8/PPP5/8/8/8/8", "w", "--nodes", 9999, "--json"))
    assert (found["move"], found["lines"][0]["result"]) == ("b5b6", "win")
    assert "game is over" in output("analyse", "7k/5Q2/8/8/8/8/8/K7 b")
    assert "lines must" in refusal("analyse", "--lines", 0)


def test_a_missing_folder_beside_a_good_one_is_named(tmp_path):
    folders = [data("syzygy-4"), tmp_path / "gone"]
    (problem,) = analyse(WON_BY_TABLES, nodes=100, syzygy=folders).problems
    assert "gone is missing" in problem and Game(syzygy=folders).problems == [problem]


def test_tables_reach_analyses_games_and_sessions():
    folder = data("syzygy-4")
    found = analyse(WON_BY_TABLES, nodes=2000, syzygy=folder)
    assert found.tbhits and found.lines[0].result == "win"
    assert analyse(WON_BY_TABLES, nodes=2000).lines[0].result is None
    assert Game(fen=WON_BY_TABLES, syzygy=folder).hint(nodes=2000).result == "win"
    lines = [{"op": "new", "fen": WON_BY_TABLES}, {"op": "analyse", "nodes": 2000}]
    replies = output("session", "--syzygy", folder, stdin="\n".join(map(json.dumps, lines)))
    assert json.loads(replies.splitlines()[-1])["analysis"]["lines"][0]["result"] == "win"


def test_result_types_are_public():
    game = Game.from_pgn("1. f3 e5 2. g4")
    review = game.review(0.2)
    results = [game.hint(nodes=99), game.threats(), review, review.mistakes[0], game.record()]
    assert all(type(each) is getattr(pawnstorm, type(each).__name__) for each in results)
    assert all(hasattr(pawnstorm, name) for name in pawnstorm.__all__)


@pytest.mark.parametrize(
    "fields",
    [
        {"variant": "chess960", "lines": 3, "depth": 13},
        {"variant": "pawnwars", "en_passant": False, "depth": 9},
    ],
)
def test_short_slices_reach_a_depth_with_little_extra_work(fields):
    session, message = pawnstorm.Session(), {"op": "analyse", **fields}
    whole = session.handle(message)["analysis"]["nodes"]
    while not (reply := session.handle(message | {"slice": 0.01}))["done"]:
        assert reply["analysis"]["nodes"] < 8 * whole


@pytest.mark.parametrize(
    ("fen", "is_chess960"),
    [
        ("1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb", True),
        ("1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq", True),
        ("4k3/8/8/8/8/8/8/1R2K1R1 w G", True),
        ("r3k2r/8/8/8/8/8/8/R3K2R w HAha", False),
        ("r3k2r/8/8/8/8/8/8/R2K3R w KQkq", False),
        ("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq", False),
    ],
)
def test_a_fen_that_can_only_be_chess960_is_read_so(fen, is_chess960):
    assert (pawnstorm.Game(fen=fen).variant.name == "chess960") == is_chess960
    found = pawnstorm.analyse(fen, depth=1, lines=50)
    assert pawnstorm.analyse(found.fen, depth=1, lines=50) == found
    assert not is_chess960 or any(line.san[0].startswith("O-O") for line in found.lines)
