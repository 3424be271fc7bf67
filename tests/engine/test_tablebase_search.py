"""The search with tablebases."""

import shutil

import chess
import chess.syzygy
import pytest
from support import data, search

from pawnstorm.engine.records import DRAW, WIN, Syzygy
from pawnstorm.engine.search import Engine

CAPTURE_WINS = "8/8/6k1/3r4/8/8/3RP3/4K3 w - - 0 1"
"""Five pieces, and four once the rook is taken."""


@pytest.fixture
def tables():
    return Syzygy(str(data("syzygy-4")))


@pytest.fixture
def without_dtz(tmp_path):
    for path in data("syzygy-4").glob("*.rtbw"):
        shutil.copy(path, tmp_path)
    return Syzygy(str(tmp_path))


def played_out(fen, moves, ours, theirs):
    board, engine = chess.Board(fen), Engine(1)
    for move in moves.split():
        board.push_uci(move)
    attacker = board.turn
    while not board.is_game_over() and not board.is_repetition(3) and not board.is_fifty_moves():
        played = " ".join(move.uci() for move in board.move_stack)
        options = (
            {"syzygy": ours, "engine": engine} if board.turn == attacker else {"syzygy": theirs}
        )
        board.push_uci(search(fen, played, nodes=5000, **options).move)
    return board


def test_the_search_chooses_among_the_winning_moves(tables):
    board = played_out("8/8/8/3k4/8/8/1Q6/R3K3 w - - 0 1", "b2b5 d5d6 a1a7 d6e6", tables, tables)
    assert board.is_checkmate() and len(board.piece_map()) == 4


def test_it_walks_into_no_repetition(tables):
    moves = "e3f4 d8b8 f4e3 b8d8 e3f4 d8b8 f4e3"
    assert played_out("3R4/8/6K1/8/8/4k3/8/8 b - - 1 1", moves, tables, tables).is_checkmate()


@pytest.mark.parametrize(
    "fen", ["8/8/8/4k3/8/8/8/KBN5 w - - 30 1", "8/8/2r5/4k3/8/8/8/KQ6 w - - 20 1"]
)
def test_a_hard_ending_is_won_with_the_count_running(tables, fen):
    assert played_out(fen, "", tables, tables).is_checkmate()


def test_tables_without_dtz_are_used(without_dtz, tables):
    fen = "8/8/8/8/5k2/8/1P5p/K6R w - - 0 1"
    report = search(fen, syzygy=without_dtz, depth=4)
    assert report.score.proven == WIN and report.tbhits and not report.remarks
    assert played_out(fen, "", without_dtz, tables).is_checkmate()


def test_every_line_has_its_result(tables):
    board = chess.Board("8/8/8/8/2k5/1p6/8/K2R4 w - - 0 1")
    lines = search(board.fen(), syzygy=tables, depth=6, lines=50).lines
    with chess.syzygy.open_tablebase(tables.folders) as oracle:
        for score, moves in lines:
            board.push_uci(moves[0])
            assert score.proven == -oracle.probe_wdl(board) // 2
            board.pop()
    results = [line.score.proven for line in lines]
    assert len(lines) == board.legal_moves.count() and results == sorted(results, reverse=True)
    assert set(results) == {WIN, DRAW}


def test_the_fifty_move_rule_can_be_ignored(tables):
    fen = "8/8/8/4k3/8/8/8/KBN5 w - - 80 1"
    assert search(fen, syzygy=tables, depth=3).score.proven == DRAW
    assert search(fen, syzygy=tables._replace(fifty_move_rule=False), depth=3).score.proven == WIN


@pytest.mark.parametrize("threads", [1, 2])
def test_it_probes_inside_the_search_within_its_limits(tables, threads):
    def report(**settings):
        syzygy = tables._replace(**settings)
        return search(CAPTURE_WINS, engine=Engine(1, threads), syzygy=syzygy, depth=9)

    assert report().score.proven == WIN and report().tbhits
    for settings in ({"probe_limit": 2}, {"probe_depth": 100, "probe_limit": 3}):
        assert report(**settings).tbhits == 0


def test_a_mate_is_not_hidden_behind_a_capture(tables):
    report = search("k7/2K5/8/8/8/8/r7/R3B3 w - - 0 1", syzygy=tables, depth=6)
    assert (report.move, report.score.mate) == ("a1a2", 1)


@pytest.mark.parametrize("fen", ["6R1/1k6/8/K7/8/1n6/8/8 w", "8/8/8/8/4RK1n/8/8/1k6 b"])
def test_no_move_of_a_line_changes_its_result(tables, fen):
    board, (line,) = chess.Board(fen), search(fen, syzygy=tables, nodes=10_000).lines
    with chess.syzygy.open_tablebase(tables.folders) as oracle:
        for ply, move in enumerate(line.moves, 1):
            board.push_uci(move)
            assert oracle.probe_wdl(board) == 2 * line.score.proven * (-1) ** ply
