import itertools
import random

import chess
import pytest

from pawnstorm.engine import levels
from pawnstorm.engine.chess.search import ChessSearch
from pawnstorm.engine.levels import LEVELS
from pawnstorm.engine.pawnwars.search import PawnSearch
from pawnstorm.engine.records import Limits
from pawnstorm.engine.search import Engine
from pawnstorm.variants import make_variant, tactics

CHESS = make_variant()
NATURAL = ["Normal", "Hard", "Expert"]
ENGINE = Engine(1)


def choice(board, level, seed, variant=CHESS):
    position, limits = variant.position_of(board), Limits(nodes=40_000)
    report = ENGINE.search(variant.search, position, limits, strength=LEVELS[level], seed=seed)
    return board.parse_uci(report.move)


@pytest.mark.parametrize("level", NATURAL)
@pytest.mark.slow
def test_always_takes_a_mate_in_one(level):
    rng, found = random.Random(7), 0
    while found < 60:
        board = chess.Board()
        while not CHESS.ending(board) and not tactics.winning_moves(board):
            board.push(rng.choice(list(board.legal_moves)))
        if not CHESS.ending(board):
            found += 1
            assert choice(board, level, found) in tactics.winning_moves(board), board.fen()


@pytest.mark.parametrize("level", NATURAL)
@pytest.mark.parametrize(
    "moves",
    [
        "e4 e5 d4 d6 dxe5 dxe5 Qxd8+",
        "e4 e5 Qh5 Nc6 Nf3 Qf6 Qf5 d6 Qxf6",
        "d4 d5 Qd3 Qd6 Qg3 Qxg3",
        "e4 d5 exd5 Qxd5 Qf3 Qxf3",
        "e4 e5 Qh5 Qh4 Qxh4 Be7 Qg3 Nf6 Qxg7 Rg8 Qxg8+",
    ],
)
def test_recaptures_a_queen(level, moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    for seed in range(1, 21):
        assert choice(board, level, seed).to_square == board.peek().to_square


@pytest.mark.parametrize("level", NATURAL)
@pytest.mark.parametrize(
    "moves", ["e4 d5 exd5 Qxd5 c4", "e4 e5 Qh5 Nc6 Bc4 g6", "d4 e6 Nc3 Qh4 g3", "e3 Nc6 Qg4 h5"]
)
def test_saves_a_queen_from_a_pawn(level, moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    for seed in range(1, 21):
        later = tactics.after(board, choice(board, level, seed))
        queens = later.pieces(chess.QUEEN, board.turn)
        assert not set(queens) & set(tactics.hanging(later, board.turn)), later.fen()


@pytest.mark.parametrize("level", NATURAL)
@pytest.mark.parametrize("piece", "QR")
@pytest.mark.slow
def test_mates_with_queen_or_rook_within_fifty_moves(level, piece):
    rng = random.Random(8)
    for seed in range(1, 6):
        board = chess.Board(None)
        while not board.is_valid():
            men = map(chess.Piece.from_symbol, f"Kk{piece}")
            board.set_piece_map(dict(zip(rng.sample(range(64), 3), men, strict=True)))
        while not CHESS.ending(board):
            board.push(choice(board, level if board.turn else "Full", seed))
        assert board.is_checkmate(), board.root().fen()


@pytest.mark.parametrize("variant", [CHESS, make_variant("pawnwars")], ids=lambda game: game.name)
@pytest.mark.parametrize("level", ["Beginner", "Easy", "Normal", "Hard"])
def test_a_seed_repeats_a_game_and_other_seeds_vary_it(variant, level):
    def game(seed):
        board = variant.board()
        while board.ply() < 12 and not variant.ending(board):
            board.push(choice(board, level, seed, variant))
        return tuple(board.move_stack)

    assert game(1) == game(1)
    assert len({game(seed) for seed in range(1, 7)}) >= 4


@pytest.mark.parametrize("ladder", [ChessSearch.ladder, PawnSearch.ladder])
def test_each_rating_is_at_least_as_careful_as_the_one_below(ladder):
    rungs = [levels.rung_at(ladder, elo) for elo in range(levels.MIN_ELO, levels.MAX_ELO + 1, 50)]
    for low, high in itertools.pairwise(rungs):
        assert high.nodes > low.nodes and high.depth >= low.depth and high.notices >= low.notices
        assert high.misjudgement <= low.misjudgement


def test_hard_and_expert_have_a_time_cap():
    assert levels.hurried(Limits(seconds=60), LEVELS["Hard"]).seconds <= 0.5
    assert levels.hurried(Limits(), LEVELS["Expert"]).seconds <= 1
    assert levels.hurried(Limits(seconds=0.1), LEVELS["Expert"]).seconds == 0.1
