"""A network file of format 1 still judges positions as its weights say.

The sample values one thing, at about three pawns: a side's own pawn on its third rank, on the file
(king bucket + output bucket) % 8, counted from the edge on its king's half of the board. So each
position has one good move, which shows that the right rows and the right output were read.
"""

import re

import pytest
from release.pinned import SAMPLES
from support import Client

GOOD_MOVES = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1": "h2h3",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b - - 0 1": "h7h6",
    "k7/pppppppp/8/8/8/8/PPPPPPPP/K7 w - - 0 1": "e2e3",
    "k7/pppppppp/8/8/8/8/PPPPPPPP/7K w - - 0 1": "d2d3",
    "2k5/pppppppp/8/8/8/8/PPPPPPPP/K7 b - - 0 1": "f7f6",
    "k7/1ppp4/8/8/8/8/KPPPPP2/8 w - - 0 1": "e2e3",
    "7k/6pp/8/8/K7/8/1PPPPP2/8 w - - 0 1": "f2f3",
    "7k/6pp/8/8/8/8/PPP5/K7 w - - 0 1": "b2b3",
}


@pytest.fixture(scope="module")
def engine():
    with Client() as client:
        assert client.sync(f"setoption name EvalFile value {SAMPLES / 'network.bin'}") == []
        yield client


@pytest.mark.parametrize(("fen", "move"), GOOD_MOVES.items())
def test_the_one_good_move_is_found(engine, fen, move):
    *_, info, best = engine.go("ucinewgame", f"position fen {fen}", "go depth 1")
    assert best.split()[1] == move
    assert int(re.search(r"score cp (-?\d+)", info)[1]) > 50
