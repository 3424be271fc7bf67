"""For the checked build alone, so only .ci/sanitize runs these."""

import random
import signal
import subprocess
import sys

import pytest

from pawnstorm.engine.core import IS_CHECKED
from pawnstorm.engine.levels import Strength
from pawnstorm.engine.records import Limits
from pawnstorm.engine.search import Engine
from pawnstorm.variants import make_variant

SWAP_THE_NETWORK = """
from pawnstorm.engine import core
from pawnstorm.engine.chess.network import small_network, strong_network
from pawnstorm.variants import make_variant

table, chess = core.Table(1), make_variant()
worker = core.ChessWorker(table, strong_network())
worker.set_root(chess.position(chess.start_fen), None)
worker.__init__(table, small_network())
worker.deepen(2, 1)
"""


def test_a_broken_invariant_stops_the_process():
    done = subprocess.run([sys.executable, "-c", SWAP_THE_NETWORK], capture_output=True, text=True)
    assert done.returncode == -signal.SIGABRT and "accumulator equals a fresh one" in done.stderr


@pytest.mark.parametrize("name", ["chess", "chess960"])
@pytest.mark.parametrize("threads", [1, 2])
def test_they_hold_through_whole_games(name, threads):
    """The table is tiny and kept, so that it often offers another position's move."""
    assert IS_CHECKED
    variant, engine, rng = make_variant(name), Engine(1, threads), random.Random(threads)
    board = variant.fresh_board(rng)
    while not variant.ending(board):
        limits = Limits(nodes=rng.choice([30, 500, 8000]), lines=rng.choice([1, 1, 3]))
        strength = Strength(rng.choice([None, None, None, 900]))
        report = engine.search(
            variant.search, variant.position_of(board), limits, strength=strength
        )
        board.push_uci(report.move)
    assert len(board.move_stack) > 10
