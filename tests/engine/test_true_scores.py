"""What a report claims is so: mates, bounds and draws."""

import itertools
import random

import chess
import chess.syzygy
import pytest
from support import data, search

from pawnstorm.engine.records import DRAW
from pawnstorm.engine.scores import chances
from pawnstorm.engine.search import Engine
from pawnstorm.engine.tablebases import open_tablebases
from pawnstorm.variants import make_variant, tactics

CHESS = make_variant()
THREATENED = "1n2kb1r/Qpq1pp2/p1p5/8/2P5/P1N2B2/1PP5/R4RK1 w - - 1 2"
MATE_IN_FOUR = "2Q5/6bk/6p1/2p2p1p/2q1PP2/6P1/7P/6K1 b - - 0 47"


def reports(fen, **limits):
    seen = []
    last = search(fen, listener=seen.append, **limits)
    return [*seen, last]


def assert_mates_are_whole(fen, found):
    for score, moves in (line for report in found for line in report.lines):
        if score.mate and not score.bound:
            board = chess.Board(fen)
            for move in moves:
                board.push_uci(move)
            assert board.is_checkmate() and len(moves) == 2 * abs(score.mate) - (score.mate > 0)


@pytest.mark.parametrize("lines", [1, 3])
def test_a_cut_off_search_neither_claims_a_mate_nor_plays_into_one(lines):
    for nodes in range(1, 400, 4):
        report, board = search(THREATENED, nodes=nodes, lines=lines), chess.Board(THREATENED)
        board.push_uci(report.move)
        assert not report.score.mate and not tactics.winning_moves(board), nodes


def test_only_a_finished_iteration_is_exact():
    fen, bounds = "r2q1rk1/pp2bppp/2n1bn2/3p4/3P4/2NBBN2/PP3PPP/R2Q1RK1 w - - 8 12", set()
    finished = {report.depth: report.lines for report in reports(fen, depth=12)}
    for nodes in range(50, 4000, 50):
        report = search(fen, nodes=nodes)
        bounds.add(report.score.bound)
        if report.score.bound:
            assert report.move != finished[report.depth - 1][0].moves[0]
        else:
            assert report.lines == finished[report.depth]
    assert bounds == {None, "lower"}


def test_a_move_that_has_just_been_seen_to_allow_mate_is_given_up():
    fen = "1R1Q4/6k1/2p1p1pp/5p2/3Pn3/4n2P/5r2/3K4 w - - 6 43"
    cut_off = [search(fen, nodes=nodes) for nodes in range(100, 1500, 20)]
    assert {report.move for report in cut_off if report.score.bound == "upper"} == {"d1e1"}


@pytest.mark.parametrize("lines", [1, 2])
def test_a_mate_once_found_is_kept(lines):
    mates = [report.score.mate for report in reports(MATE_IN_FOUR, depth=12, lines=lines)]
    assert set(itertools.dropwhile(lambda mate: not mate, mates)) == {4}


@pytest.mark.slow
def test_every_exact_mate_has_its_whole_line():
    rook = "8/8/1k6/3R4/3K4/8/8/8 w - - 12 7"
    for fen in (rook, rook.replace(" w ", " b "), "8/8/8/8/8/2k5/7q/K7 w - - 0 1", MATE_IN_FOUR):
        for lines in (1, 3):
            assert_mates_are_whole(fen, reports(fen, nodes=150_000, lines=lines))
    score = search(rook, nodes=150_000).score
    assert score.mate and not score.bound


@pytest.mark.slow
def test_a_mate_that_comes_too_late_is_a_draw_whatever_was_searched_before():
    engine, rook = Engine(), "8/6k1/3R4/8/8/1K6/8/8 w - -"
    assert search(f"{rook} 0 1", engine=engine, nodes=1_000_000).score.centipawns > 1000
    late = search(f"{rook} 84 100", engine=engine, nodes=1_500_000).score
    assert (late.centipawns, chances(late)) == (0, (0, 1000, 0))
    assert search("8/7k/5R2/6K1/8/8/8/8 w - - 90 100", engine=engine, depth=12).score.mate


@pytest.mark.parametrize(
    ("fen", "is_proven"),
    [
        ("7k/8/8/8/8/8/3NN3/6K1 w", True),
        ("8/8/8/4k3/8/4P3/4K3/8 w", True),
        ("8/8/3k4/p1p1p1p1/P1P1P1P1/8/3K4/8 w", True),
        ("8/8/3kb3/8/8/8/3K4/8 w", True),
        ("7k/8/8/7P/8/8/4B3/6K1 w", False),
        ("k7/8/P7/P7/P7/8/3B4/6K1 b", False),
        ("7K/8/8/8/3Q4/8/p7/1k6 w", False),
        ("7k/8/6KP/7P/8/3B4/8/8 w", False),
        ("k7/B7/1P6/1K6/8/8/8/8 w", False),
        ("8/8/3k1r2/8/8/2R5/3K4/8 w", False),
        ("4k3/R7/1r6/3KP3/8/8/8/8 w", False),
    ],
)
def test_textbook_draws(fen, is_proven):
    for board in (chess.Board(fen), chess.Board(fen).mirror()):
        score = search(board.fen(), nodes=60_000).score
        assert abs(score.centipawns) <= 30 and (score.proven == DRAW) == is_proven
        assert chances(score)[1] >= (1000 if is_proven or not score.centipawns else 750)


@pytest.mark.parametrize(
    "fen", ["R7/6k1/P4r2/8/8/8/8/3K4 w", "R7/P5k1/8/8/8/8/6K1/r7 w", "R7/P5k1/8/8/8/6P1/6K1/r7 w"]
)
def test_a_rook_in_front_of_its_pawn_has_slight_chances(fen):
    board = chess.Board(fen)
    for seen in (board, board.mirror(), board.transform(chess.flip_horizontal)):
        assert 0 <= search(seen.fen(), nodes=60_000).score.centipawns <= 60


@pytest.mark.parametrize(
    "fen",
    [
        "7k/8/8/7P/8/8/3B4/6K1 w",
        "7k/4N3/6K1/4N3/8/8/8/8 w",
        "8/8/8/3Q4/8/1K6/p7/k7 w",
        "1K1k4/1P6/8/8/8/8/r7/2R5 w",
        "R7/P5k1/8/8/8/5P2/6K1/r7 w",
        "R7/P4k2/8/8/8/8/6K1/r7 w",
        "R7/6k1/P7/1K6/8/8/8/r7 w",
    ],
)
def test_their_won_neighbours_are_no_draws(fen):
    score = search(fen, nodes=200_000).score
    assert score.centipawns > 150


@pytest.mark.parametrize("fen", ["8/8/7n/8/8/7K/7R/3k4 w", "3k4/4r3/3K4/3B4/8/8/8/5R2 w"])
def test_a_hard_win_is_not_called_dead(fen):
    assert chances(search(fen, nodes=40_000).score)[0] > 100


def test_a_wall_with_a_way_round_is_not_locked():
    assert not CHESS.position("8/8/3k4/p1p1p3/P1P1P3/8/6K1/8 w").is_certain_draw()


@pytest.mark.slow
def test_king_and_pawn_against_king_is_exact():
    """Every placement, mostly with White's pawn, against the tablebases."""
    prober, rng = open_tablebases(str(data("syzygy"))).prober, random.Random(1)
    position_type, count = type(CHESS.position(CHESS.start_fen)), 0
    for *squares, turn in itertools.product(range(8, 56), range(64), range(64), (True, False)):
        letters = "PKk" if rng.random() < 0.8 else "pkK"
        if len(set(squares)) == 3 and chess.square_distance(*squares[1:]) > 1:
            try:
                position = position_type(
                    dict(zip(squares, letters, strict=True)), turn, 0, None, 0, 1, False
                )
            except ValueError:
                continue
            assert position.is_certain_draw() == (prober.wdl(position) == 0), (squares, turn)
            count += 1
    assert count > 330_000
