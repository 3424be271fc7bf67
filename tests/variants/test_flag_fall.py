import random

import chess
import pytest

from pawnstorm import Game
from pawnstorm.variants.chess import helpless

WALL = "8/8/3k4/p1p1p1p1/P1P1P1P1/8/3K4/8 w"
DRAW = "time_against_insufficient_material"


@pytest.mark.parametrize(
    ("fen", "termination"),
    [
        ("kR6/8/K7/8/8/8/8/8 b", DRAW),  # Black has to take the rook
        ("kR6/8/1K6/8/8/8/8/8 b", DRAW),
        ("kR6/8/8/K7/8/8/8/8 b", "time"),
        ("kR6/8/K7/8/8/8/7P/8 b", "time"),
        (WALL, DRAW),
        ("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w", DRAW),
        ("1b2k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w", "time"),  # a bishop can take a pawn
        ("4k3/p7/8/p1p1p1p1/P1P1P1P1/8/P1P5/4K3 w", DRAW),  # with spare moves
        ("8/8/3k4/p1p1p3/P1P1P3/8/3K4/8 w", "time"),  # the kings can walk around
        ("8/8/3k4/p1p1p1p1/P1P1P1P1/8/3K3P/8 w", "time"),
        ("8/8/3k4/p1p1p1p1/P1P1P1P1/8/3K4/7N w", "time"),  # the knight can give itself up
        ("7k/8/8/8/8/8/8/KR6 w", DRAW),
        ("7k/8/8/8/8/8/8/KR6 b", "time"),
        ("6nk/8/8/8/8/8/8/KN6 b", "time"),
        (chess.STARTING_FEN, "time"),
        ("8/8/8/p7/8/8/P7/8 w", "time"),  # pawn wars
    ],
)
def test_a_flag_falls(fen, termination):
    seconds = [0]
    game = Game(fen=fen, human="both", clock=1, now=lambda: seconds[0])
    seconds[0] = 61
    twins = [game, Game.from_pgn(game.pgn()), Game.from_link(game.link())]
    assert {twin.termination for twin in twins} == {termination}


@pytest.mark.slow
def test_no_play_breaks_through_a_wall_that_is_called_closed():
    rng, walls = random.Random(1), 0
    while walls < 150:
        board = chess.Board(WALL)
        for _ in range(rng.randint(1, 4)):
            square = rng.randrange(8, 56)
            if board.piece_type_at(square) != chess.KING:
                board.set_piece_at(square, chess.Piece.from_symbol(rng.choice("pPpPbBbBnNrR")))
        if board.is_valid() and helpless._is_walled_out(board, chess.BLACK):
            walls, pawns = walls + 1, chess.popcount(board.pawns)
            for _ in range(200):
                if moves := list(board.legal_moves):
                    board.push(rng.choice(moves))
                    assert chess.popcount(board.pawns) == pawns, board.root().fen()
                    assert not (board.turn and board.is_check()), board.root().fen()
