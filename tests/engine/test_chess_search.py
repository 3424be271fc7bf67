import chess
import pytest
from support import data, search

from pawnstorm.engine.records import Limits
from pawnstorm.engine.search import Engine
from pawnstorm.uci.measure import BENCH_POSITIONS
from pawnstorm.variants import make_variant

CHESS = make_variant()


def test_finds_every_mate_in_two_at_its_exact_distance():
    for fen in data("suites/mate-in-2.fen").read_text().splitlines():
        report, board = search(fen, mate=2), chess.Board(fen)
        for move in report.lines[0].moves:
            board.push_uci(move)
        assert board.is_checkmate() and len(board.move_stack) == 2 * report.score.mate - 1, fen


def test_mate_distances_from_both_sides():
    assert search("7k/8/8/8/8/8/R7/1R4K1 w - - 0 1", depth=12).score.mate == 2
    assert search("7k/R7/8/8/8/8/8/1R4K1 b - - 0 1", depth=12).score.mate == -1
    assert search(CHESS.start_fen, mate=2).score.mate is None


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("6rk/2p2p1p/p2q1p1Q/2p1pP2/1nP1R3/1P5P/P5P1/2B3K1 w - - 0 1", "h6h7"),  # a discovered mate
        ("1rb1kb1r/5pp1/p4q1p/3Q4/5P2/8/PPP3PP/2KR1B1R w k - 0 1", "f1b5"),  # quiet checks
        ("1r2r2k/1q1n1p1p/p1b1pp2/3pP3/1b5R/2N1BBQ1/1PP3PP/3R3K w - - 0 1", "h4h7"),  # two rooks
        ("r1r3k1/1bq2pbR/p5p1/1pnpp1B1/3NP3/3B1P2/PPPQ4/1K5R w - - 0 1", "g5f6"),  # no check at all
    ],
)
def test_sees_a_mate_behind_a_sacrifice(fen, move):
    """The order of equal moves alone can change the nodes that it takes many times over."""
    report = search(fen, nodes=1_000_000)
    assert report.move == move and report.score.mate > 0


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("8/p3q1kp/1p2Pnp1/3pQ3/2pP4/1nP3N1/1B4PP/6K1 w - - 0 1", "b2a3"),
        ("3r2k1/pb3p1p/1q4p1/2b1P3/1Pp5/2P1p1P1/P3Q1BP/R1B4K b - - 0 1", "b6c6"),
        ("r3rk2/p2q1b1p/1pnP1Qp1/5pN1/2p2P2/P1P5/7P/4RRK1 w - - 0 1", "e1e7"),
    ],
)
def test_finds_a_quiet_sacrifice_though_another_move_looks_good(fen, move):
    assert search(fen, nodes=300_000).move == move


def test_far_ahead_it_sees_a_mate_in_one_beyond_its_depth():
    report = search("k7/8/2K2p2/8/8/8/8/2R4R w - - 0 1", depth=2)
    assert report.score.mate == 2 and len(report.lines[0].moves) == 3


def test_a_perpetual_check_saves_a_lost_game():
    report = search("6k1/6p1/8/7Q/8/8/qr4PP/r4N1K w - - 0 1", depth=10)
    assert (report.move, report.score.centipawns) == ("h5e8", 0)


def test_mate_takes_precedence_over_fifty_moves():
    assert search("7k/R7/8/8/8/8/8/1R4K1 w - - 99 80", depth=6).score.mate == 1
    assert search("7k/8/8/8/8/8/R7/1R4K1 w - - 99 80", depth=6).score.centipawns == 0


def test_repetition_counts_the_moves_of_the_game():
    fen, shuffle = "6k1/8/8/8/8/8/q7/6NK w - - 0 1", "g1f3 g8h8 f3g1 h8g8 "
    thrice = search(fen, shuffle * 2, depth=4)
    assert (thrice.move, thrice.score.centipawns) == ("g1f3", 0)
    assert search(fen, depth=4).score.centipawns < -300


@pytest.mark.parametrize("pieces", ["2B1K3", "1N2K3", "B1B1K3", "4K3"])
def test_insufficient_material_is_a_draw(pieces):
    assert search(f"4k3/8/8/8/8/8/8/{pieces} w - - 0 1", depth=5).score.centipawns == 0


def test_underpromotes_to_avoid_stalemate():
    assert search("8/k1P5/2K5/8/8/8/8/8 w - - 0 1", depth=10).move == "c7c8r"


@pytest.mark.parametrize("king", ["8/8/8/3k4/8/8/8", "8/8/6k1/8/8/8/8", "8/1k6/8/8/8/8/8"])
@pytest.mark.parametrize(
    ("pieces", "most_moves"),
    [("Q3K3", 14), ("R3K3", 22), ("2B1KB2", 26), ("1N2KB2", 50), ("1NB1K3", 50)],
)
@pytest.mark.slow
def test_mates_a_bare_king(king, pieces, most_moves):
    board, engine = chess.Board(f"{king}/{pieces} w - - 0 1"), Engine()
    while not CHESS.ending(board):
        report = engine.search(CHESS.search, CHESS.position_of(board), Limits(nodes=60_000))
        board.push_uci(report.move)
    assert board.is_checkmate() and board.fullmove_number <= most_moves


def test_a_new_game_searches_identically():
    engine = Engine()
    first = search(BENCH_POSITIONS[1], engine=engine, depth=9)
    search(BENCH_POSITIONS[2], engine=engine, depth=9)
    engine.new_game()
    second = search(BENCH_POSITIONS[1], engine=engine, depth=9)
    assert (first.nodes, first.lines) == (second.nodes, second.lines)


@pytest.mark.parametrize("threads", [1, 3])
def test_node_limit_holds(threads):
    report = search(BENCH_POSITIONS[1], engine=Engine(1, threads), nodes=30_000)
    assert 30_000 // threads <= report.nodes <= 30_000
