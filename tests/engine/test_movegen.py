import json
import os
import random

import chess
import pytest
from support import data

from pawnstorm import PawnWarsBoard
from pawnstorm.engine.chess.network import small_network
from pawnstorm.engine.core import ChessWorker, Table
from pawnstorm.engine.pawnwars.rules import RULE_SETS
from pawnstorm.variants import make_variant, variant_of

LARGEST_COUNT = int(os.environ.get("PERFT_UP_TO", 1_000_000))
"""PERFT_UP_TO=100000000000 checks every count, in about half an hour."""


def listed_counts(name):
    for line in data(f"perft/{name}").read_text().splitlines():
        fen_and_counts = line.split(";")
        if line.startswith("epd "):
            fen = line[4:]
        elif line.startswith("perft "):
            yield fen, *map(int, line.split()[1:])
        elif len(fen_and_counts) > 1:
            for count in fen_and_counts[1:]:
                yield fen_and_counts[0], *map(int, count[1:].split())


@pytest.mark.parametrize("name", ["perft.epd", "tricky.perft", "chess960.perft"])
def test_perft(name):
    variant = make_variant("chess" if name == "perft.epd" else "chess960")
    counts = [entry for entry in listed_counts(name) if entry[2] <= LARGEST_COUNT]
    assert len(counts) > 50
    for fen, depth, count in counts:
        assert variant.position(fen).perft(depth) == count, (fen, depth)


def test_pawn_wars_perft():
    for case in json.loads(data("pawn-wars/perft.json").read_text()):
        switches = {name: case[name] for name in ("double_step", "en_passant")}
        position = make_variant("pawnwars", **switches).position(case["position"])
        assert [position.perft(depth + 1) for depth in range(len(case["counts"]))] == case["counts"]


@pytest.mark.parametrize("name", ["perft.epd", "tricky.perft", "chess960.perft"])
def test_the_search_tries_each_legal_move_once(name):
    """It reads its moves from the attacks on the board, and not from the generator."""
    variant = make_variant("chess" if name == "perft.epd" else "chess960")
    worker, rng, checks = ChessWorker(Table(1), small_network()), random.Random(1), 0
    for fen in sorted({fen for fen, *_ in listed_counts(name)})[:100]:
        position = variant.position(fen)
        for _ in range(12):
            if not (moves := position.legal_moves()):
                break
            worker.set_root(position, None)
            worker.deepen(1, 1)
            tried = [line[0] for _, line in worker.best_lines(len(moves) + 1)]
            assert sorted(tried) == sorted(moves), variant.fen(position)
            checks += bool(position.checkers)
            children = [position.after(move) for move in moves]
            (position,) = rng.choices(children, [9 if one.checkers else 1 for one in children])
    assert checks > 20


def follow_random_game(board, rng):
    variant = variant_of(board)
    position = variant.position(board.fen())
    while True:
        moves = sorted(move.uci() for move in board.legal_moves)
        assert sorted(position.legal_moves()) == moves, board.fen()
        assert variant.fen(position).split()[:4] == board.fen(shredder=board.chess960).split()[:4]
        assert position.key == variant.position(board.fen()).key, "the incremental hash is off"
        if not moves or board.ply() > 160:
            return position
        castling = [move for move in moves if board.is_castling(board.parse_uci(move))]
        move = rng.choice(moves + castling * 20)
        board.push_uci(move)
        position = position.after(move)


@pytest.mark.parametrize("chess960", [False, True])
@pytest.mark.slow
def test_same_moves_as_python_chess(chess960):
    rng = random.Random(1)
    for _ in range(60):
        board = chess.Board.from_chess960_pos(rng.randrange(960)) if chess960 else chess.Board()
        assert follow_random_game(board, rng).halfmoves == board.halfmove_clock


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_same_pawn_moves_and_endings_as_python_chess(rules):
    rng = random.Random(2)
    for start in ("classic", "six", "four", "close", "face") * 20:
        board = PawnWarsBoard(start=start, **rules._asdict())
        outcome = follow_random_game(board, rng).outcome()
        assert outcome == {None: 0, board.turn: 1, not board.turn: -1}[board.outcome().winner]
