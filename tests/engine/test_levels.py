import collections
import itertools
import random

import chess
import pytest
from support import random_pawn_board

from pawnstorm import PawnWarsBoard
from pawnstorm.engine import levels
from pawnstorm.engine.human import levels as chess_levels
from pawnstorm.engine.levels import LEVELS, Strength
from pawnstorm.engine.pawnwars import levels as pawn_levels
from pawnstorm.engine.pawnwars.rules import RULE_SETS
from pawnstorm.engine.records import Limits
from pawnstorm.engine.search import Engine
from pawnstorm.engine.timing import Timer
from pawnstorm.variants import make_variant, tactics, variant_of

CHESS = make_variant()
WEAKENED = ["Beginner", "Easy", "Normal", "Hard"]
ENGINE = Engine(1)


def report(board, level, seed, timer=None, **limits):
    variant, strength = variant_of(board), LEVELS.get(level) or Strength(level)
    position, limits = variant.position_of(board), Limits(**{"nodes": 40_000, **limits})
    return ENGINE.search(
        variant.search, position, limits, strength=strength, seed=seed, timer=timer
    )


def choice(board, level, seed):
    return board.parse_uci(report(board, level, seed).move)


def shares(board, level, tries=60):
    counts = collections.Counter(board.san(choice(board, level, seed + 1)) for seed in range(tries))
    return collections.defaultdict(float, {move: count / tries for move, count in counts.items()})


def after(moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board


@pytest.mark.parametrize("level", WEAKENED)
def test_it_opens_as_people_do(level):
    first = shares(chess.Board(), level, 100)
    assert 0.35 < first["e4"] < 0.8 and first["e4"] + first["d4"] > 0.6 and len(first) >= 4


@pytest.mark.parametrize("level", WEAKENED)
@pytest.mark.parametrize(
    ("board", "move"),
    [
        (after("e4 e5 Nf3 Qh4"), "Nxh4"),
        (after("e4 e5 d4 d6 dxe5 dxe5 Qxd8+"), "Kxd8"),
        (after("d4 d5 Qd3 Qd6 Qg3 Qxg3"), "hxg3 fxg3"),
        (after("e4 e5 Qh5 Nc6 Bc4 Nf6"), "Qxf7#"),
        (chess.Board("8/P5k1/6p1/8/8/8/5PK1/8 w - - 0 50"), "a8=Q"),
    ],
    ids=["free queen", "recapture", "either recapture", "mate", "promotion"],
)
def test_it_takes_what_is_plainly_offered(level, board, move):
    played = shares(board, level, 40)
    assert sum(played[one] for one in move.split()) >= (0.6 if level == "Beginner" else 0.8)


def test_the_lower_the_rating_the_oftener_it_overlooks_a_threat():
    board = after("e4 e5 Bc4 Nc6 Qh5")

    def mated(level):
        later = (tactics.after(board, choice(board, level, seed)) for seed in range(1, 101))
        return sum(bool(tactics.winning_moves(one)) for one in later)

    assert mated("Beginner") > mated("Normal") >= mated("Hard") == 0


@pytest.mark.parametrize(
    ("level", "piece", "least"),
    [("Beginner", "Q", 10), ("Normal", "Q", 19), ("Normal", "R", 18), ("Hard", "R", 19)],
)
@pytest.mark.slow
def test_it_mates_a_bare_king(level, piece, least):
    rng, mates = random.Random(8), 0
    for seed in range(1, 21):
        board = chess.Board(None)
        while not board.is_valid():
            pieces = map(chess.Piece.from_symbol, f"Kk{piece}")
            board.set_piece_map(dict(zip(rng.sample(range(64), 3), pieces, strict=True)))
        while not CHESS.ending(board):
            board.push(choice(board, level if board.turn else 2000, seed))
        mates += board.is_checkmate()
    assert mates >= least


@pytest.mark.parametrize("name", ["chess", "chess960", "pawnwars"])
@pytest.mark.parametrize("level", WEAKENED)
def test_a_seed_repeats_a_game_and_other_seeds_vary_it(name, level):
    variant = make_variant(name)

    def game(seed):
        board = variant.fresh_board(random.Random(1))
        while board.ply() < 12 and not variant.ending(board):
            board.push(choice(board, level, seed))
        return tuple(board.move_stack)

    assert game(1) == game(1)
    assert len({game(seed) for seed in range(1, 7)}) >= 4


def test_a_level_keeps_to_the_limits_and_reports_its_own_move_truly():
    board = after("e4 e5 Bc4 Nc6 Qh5")
    assert report(board, "Hard", 1, depth=2).depth == 2
    only = report(board, "Hard", 1, moves=("g8f6",))
    assert (only.lines[0].moves, only.score.mate) == (("g8f6", "h5f7"), -1)
    assert {report(board, "Easy", n, moves=("a7a6", "b7b6")).move for n in range(1, 30)} == {
        "a7a6",
        "b7b6",
    }
    for seed in range(1, 10):
        several = report(board, "Easy", seed, lines=3)
        assert len({line.moves[0] for line in several.lines}) == 3
        assert several.move == report(board, "Easy", seed).move


def test_a_stopped_level_still_moves():
    timer = Timer()
    timer.stop()
    stopped = report(chess.Board(), 2600, 1, timer)
    assert stopped.move and stopped.depth == 1


@pytest.mark.parametrize("level", WEAKENED)
def test_in_pawn_wars_a_win_in_one_is_taken(level):
    assert set(shares(PawnWarsBoard("8/pp5P/8/8/8/8/PPP5/8 w"), level, 30)) == {"h8=Q"}
    rng, found = random.Random(3), 0
    while found < 60:
        board = random_pawn_board(rng.choice(RULE_SETS), rng, 5)
        if not board.is_game_over() and (wins := tactics.winning_moves(board)):
            found += 1
            assert choice(board, level, found) in wins, board.fen()


@pytest.mark.parametrize("level", WEAKENED[1:])
@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("8/pp6/8/P7/8/6p1/1P5P/8 w", {"hxg3"}),
        ("8/1p4pp/P7/8/3p4/8/5PPP/8 b", {"bxa6"}),
        ("8/7p/P7/8/8/1p4p1/7P/8 w", {"a7"}),
    ],
)
def test_in_pawn_wars_a_pawn_is_stopped_on_its_last_step(level, fen, moves):
    assert set(shares(PawnWarsBoard(fen), level, 30)) == moves


def test_each_rating_is_at_least_as_careful_as_the_one_below():
    ratings = range(levels.MIN_ELO, levels.MAX_ELO + 1, 50)
    for low, high in itertools.pairwise(levels.rung_at(pawn_levels.LADDER, n) for n in ratings):
        assert high.nodes > low.nodes and high.depth >= low.depth and high.notices >= low.notices
        assert high.misjudgement <= low.misjudgement
    for low, high in itertools.pairwise(levels.rung_at(chess_levels.LADDER, n) for n in ratings):
        assert high.care >= low.care and high.nodes >= low.nodes


def test_hard_and_expert_have_a_time_cap():
    assert levels.hurried(Limits(seconds=60), LEVELS["Hard"]).seconds <= 0.5
    assert levels.hurried(Limits(), LEVELS["Expert"]).seconds <= 1
    assert levels.hurried(Limits(seconds=0.1), LEVELS["Expert"]).seconds == 0.1
