import copy
import io
import pickle
import random

import chess
import chess.pgn
import chess.svg
import pytest

from pawnstorm import PawnWarsBoard
from pawnstorm.engine.pawnwars.rules import RULE_SETS
from pawnstorm.variants import make_variant
from pawnstorm.variants.pawnwars.race import passed_pawns

PAWNS = make_variant("pawnwars")


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_rules_survive_pgn_copies_and_pickling(rules):
    board, rng = PawnWarsBoard(start="six", **rules._asdict()), random.Random(1)
    assert board.is_valid()
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    game = chess.pgn.read_game(io.StringIO(str(chess.pgn.Game.from_board(board))))
    assert not game.errors and game.headers["Result"] == board.result()
    for twin in (game.end().board(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert twin == board and twin.rules == rules and twin.move_stack == board.move_stack
    assert board.root().rules == board.mirror().rules == rules
    assert eval(repr(board)) == board
    assert chess.svg.board(board).startswith("<svg")


def test_reaching_the_last_rank_wins_at_once():
    board = PawnWarsBoard("8/P7/8/8/8/8/7p/8 w")
    moves = {board.parse_uci("a7a8"), board.parse_uci("a7a8q"), board.parse_san("a8")}
    assert moves == set(board.legal_moves) == {chess.Move.from_uci("a7a8q")}
    assert not board.is_legal(chess.Move.from_uci("a7a8r"))
    assert board.san_and_push(chess.Move.from_uci("a7a8")) == "a8=Q"
    assert PAWNS.ending(board) == (True, "promotion") and not board.legal_moves


@pytest.mark.parametrize(
    ("text", "no_move", "ending"),
    [
        ("8/8/8/8/3p4/8/8/8 w", "draw", (False, "all_captured")),
        ("8/8/8/3p4/3P4/8/8/8 w", "draw", (None, "stalemate")),
        ("8/8/8/3p4/3P4/8/8/8 w", "loss", (False, "no_move")),
        ("8/8/8/4p3/3P4/8/8/8 w", "loss", None),
    ],
)
def test_other_endings(text, no_move, ending):
    assert PAWNS.ending(PawnWarsBoard(text, no_move=no_move)) == ending


def test_switches():
    assert PawnWarsBoard(double_step=False).uci_options() == {
        "PawnWars Double Step": False,
        "PawnWars En Passant": False,
        "PawnWars No Move": "draw",
    }
    assert PawnWarsBoard(no_move="LOSS") != PawnWarsBoard()
    with pytest.raises(ValueError, match="draw, loss"):
        PawnWarsBoard(no_move="win")
    with pytest.raises(ValueError, match="classic, six"):
        PawnWarsBoard(start="five")


def test_race_count():
    board = PawnWarsBoard("8/8/8/8/1p6/7P/P6P/8 w")
    assert passed_pawns(board, chess.WHITE) == [("h3", 5)]
    board.push_san("a4")
    assert passed_pawns(board, chess.WHITE) == [("h3", 5)], "a4 can still be taken en passant"
    assert passed_pawns(PawnWarsBoard("8/7p/8/8/8/8/P7/8 w"), chess.BLACK) == [("h7", 5)]
    slow = PawnWarsBoard("8/7p/8/8/8/8/P7/8 w", double_step=False)
    assert passed_pawns(slow, chess.WHITE) == [("a2", 6)]


@pytest.mark.parametrize("start", ["classic", "six", "four", "close"])
def test_generated_openings_are_even(start):
    variant, rng = make_variant("pawnwars", start=start), random.Random(2)
    boards = [variant.random_opening(rng) for _ in range(30)]
    assert len({board.fen() for board in boards}) > 10
    for board in boards:
        assert board.board_fen().count("P") == board.board_fen().count("p")
        assert not any(board.generate_legal_captures())
        assert not passed_pawns(board, chess.WHITE) and not passed_pawns(board, chess.BLACK)
