"""The move predictor, as `pawnstorm.human_moves` and the session give it."""

import math
import os
import random

import chess
import pytest
from support import ROOT, data

import pawnstorm
from pawnstorm.engine.core import LOGIT_ONE
from pawnstorm.engine.human import PREDICTOR, odds
from pawnstorm.engine.records import Score


def after(moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board


def chance(board, move, elo):
    return pawnstorm.human_moves(board, elo)[board.parse_san(move)]


def test_the_answer_does_not_depend_on_earlier_work():
    rng, boards = random.Random(2), []
    for _ in range(12):
        board = chess.Board.from_chess960_pos(rng.randrange(960))
        while board.ply() < 25 and not board.is_game_over():
            boards.append(board.copy())
            board.push(rng.choice(list(board.legal_moves)))
    first = [pawnstorm.human_moves(board, 900) for board in boards]
    assert [pawnstorm.human_moves(board, 900) for board in boards[::-1]][::-1] == first


@pytest.mark.parametrize("chess960", [False, True])
def test_every_legal_move_has_a_probability(chess960):
    rng = random.Random(5)
    for _ in range(4):
        board = chess.Board.from_chess960_pos(rng.randrange(960)) if chess960 else chess.Board()
        while not board.is_game_over():
            found = pawnstorm.human_moves(board, rng.randint(400, 2600))
            assert set(found) == set(board.legal_moves) and min(found.values()) > 0
            assert list(found.values()) == sorted(found.values(), reverse=True)
            assert sum(found.values()) == pytest.approx(1)
            board.push(rng.choice(list(found)))


@pytest.mark.parametrize(
    "fen",
    [
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
        "knqqqqqq/ppqqqqqq/8/8/8/8/PPQQQQQQ/KNQQQQQQ w - - 0 1",
        "1k6/8/8/8/8/8/8/R5KR w HA - 5000 999999",
        "7k/8/8/8/8/8/8/K7 b - - 99 0",
        "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1",
    ],
)
def test_odd_positions(fen):
    board = chess.Board(fen, chess960="HA" in fen)
    assert set(pawnstorm.human_moves(board, 1500)) == set(board.legal_moves)


def test_it_knows_what_people_of_each_rating_do():
    trap = after("e4 e5 Bc4 Nc6 Qh5")
    assert chance(trap, "Nf6", 700) > 3 * chance(trap, "Nf6", 1900)
    assert chance(after("e4"), "e5", 800) > 0.45 > chance(after("e4"), "e5", 2100)
    assert chance(after("e4"), "c5", 2100) > 0.2 > chance(after("e4"), "c5", 800)


@pytest.mark.parametrize("moves", ["f3 e5 g4 Qh4#", "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#"])
def test_people_play_the_mates_that_everybody_knows(moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    mate = board.pop()
    assert pawnstorm.human_moves(board, 800)[mate] > 0.5
    assert pawnstorm.human_moves(board.fen(), 1400)[mate] > 0.7


def test_a_rating_may_come_from_a_data_frame():
    numpy, board = pytest.importorskip("numpy"), chess.Board()
    assert pawnstorm.human_moves(board, numpy.int64(900)) == pawnstorm.human_moves(board, 900)


def test_the_last_moves_count_but_older_ones_need_not_be_given():
    game = after("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O b5 Bb3 d6")
    found = pawnstorm.human_moves(game, 1200)
    assert found == pawnstorm.human_moves(game.copy(stack=4), 1200)
    assert found != pawnstorm.human_moves(game.copy(stack=1), 1200)
    assert pawnstorm.human_moves(game.fen(), 1200) == pawnstorm.human_moves(
        game.copy(stack=0), 1200
    )
    game.push(chess.Move.null())
    game.push_san("Be7")
    assert set(pawnstorm.human_moves(game, 1200)) == set(game.legal_moves)


@pytest.mark.parametrize(
    ("board", "elo", "cause"),
    [
        (chess.Board(), 399, "elo must be a whole number from 400 to 2600"),
        (chess.Board(), "1200", "elo must be"),
        (chess.Board(), None, "elo must be"),
        (chess.Board(None), 1200, "no king"),
        (None, 1200, "must be a python-chess Board"),
        (pawnstorm.PawnWarsBoard(), 1200, "no move predictor for pawn wars"),
    ],
)
def test_refusals(board, elo, cause):
    with pytest.raises(ValueError, match=cause):
        pawnstorm.human_moves(board, elo)


def test_the_op():
    session = pawnstorm.Session()

    def ask(**fields):
        return session.handle({"op": "human_moves", **fields})

    expected = {m.uci(): p for m, p in pawnstorm.human_moves(after("e4 d5"), 900).items()}
    assert ask(elo=900)["error"]["code"] == "no_game"
    assert ask(elo=900, fen=chess.STARTING_FEN, moves=["e4", "d5"])["moves"] == expected
    session.handle({"op": "new", "human": "both"})
    for move in ("e4", "d5", "exd5"):
        session.handle({"op": "move", "move": move})
    assert ask(elo=900, ply=2)["moves"] == expected
    assert next(iter(ask(elo=900)["moves"])) == "d8d5"
    assert "elo" in ask(elo=9000)["error"]["message"]
    assert ask(elo=900, variant="pawnwars")["error"]["code"] == "bad_message"


def test_whole_numbers_follow_the_real_functions():
    for logit in range(0, 16 * LOGIT_ONE, 37):
        assert odds.decayed(logit) / odds.CERTAIN == pytest.approx(
            math.exp(-logit / LOGIT_ONE), rel=1e-4
        )
    for lead in (-30_000, -900, -100, 0, 55, 300, 30_000):
        result = 1000 / (1 + math.exp(-0.00368 * lead))
        assert odds.expected_result(Score(lead)) == pytest.approx(result, abs=2)
    rng = random.Random(1)
    drawn = [odds.draw({"a": 3, "never": 0, "b": 1}, rng) for _ in range(4000)]
    assert set(drawn) == {"a", "b"} and 2900 < drawn.count("a") < 3100


def test_the_file_is_small():
    assert os.path.getsize(PREDICTOR) <= 1_500_000


@pytest.mark.slow
def test_it_predicts_people_that_it_has_not_seen(monkeypatch):
    """This fails once the facts or the chess network have drifted from what it was trained on."""
    monkeypatch.syspath_prepend(ROOT)
    from training.predictor.games import games_for, read_games, turns_of

    games = read_games(data("human-games"))
    held_out = {
        player
        for game in games_for("test", games)
        for player in game.players[:1]
        if game.parts[0] == "test"
    }
    assert held_out and not any(held_out & {*game.players} for game in games_for("training", games))
    hits = [
        next(iter(pawnstorm.human_moves(turn.board, turn.rating))) == turn.move
        for game in games_for("validation", games)[::12]
        for turn in turns_of(game)
        if turn.part == "validation" and turn.board.ply() >= 10 and turn.rating <= 2600
    ]
    assert len(hits) > 5000 and sum(hits) / len(hits) > 0.51
