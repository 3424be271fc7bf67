"""Pawnstorm plays itself, and walks away from its games, for positions to learn from.

The games bring sensible openings. A walk costs far less than a search for each position, and
strays as the lines in a search's tree do. Walks are long, since a network learns by heart what many
positions with the same pawns have in common.
"""

import functools
import random
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

import numpy as np

from pawnstorm.engine.chess.network import SMALL_NETWORK, small_network
from pawnstorm.engine.core import ChessPosition, ChessWorker, Table
from pawnstorm.engine.networks import read_file
from pawnstorm.variants import make_variant
from pawnstorm.variants.chess.fen import START_FEN, read_fen

from ..compiling import compiled
from .samples import Boards, codes

_CHESS960_SHARE = 0.12
_RANDOM_OPENING_PLIES = (1, 8)
_DEPTHS = (2, 3, 3, 4)
_GAME_PLIES, _WALK_PLIES = (6, 50), (20, 140)
_NOISES, _TOLERATED_LEADS = (15, 30, 60), (150, 200, 250, 350, 700)
"""In the search's points."""


@functools.cache
def _walker() -> ModuleType:
    module = compiled(Path(__file__).with_name("_walks.pyx"))
    version, weights = read_file(SMALL_NETWORK)
    module.take_network(weights, version)
    return module


def walked_positions(
    count: int, rng: random.Random, one_in: int, missteps: int
) -> tuple[Boards, Boards]:
    """The boards as White sees them, and whether White is to move.

    Neighbours are alike, so only `one_in` so many is kept. All are quiet, but for about
    `missteps` percent, in which the mover has a winning capture.
    """
    boards, whites = np.zeros((count * one_in, 64), np.uint8), np.zeros(count * one_in, np.uint8)
    player, walk, filled = ChessWorker(Table(1), small_network()), _walker().walk, 0
    while filled < len(boards):
        for position in _game(player, rng):
            start = codes(position.squares()), position.white_to_move, position.castling
            manner = rng.randint(*_WALK_PLIES), rng.choice(_NOISES), rng.choice(_TOLERATED_LEADS)
            filled = walk(*start, rng.getrandbits(64), *manner, missteps, boards, whites, filled)
    return boards[::one_in].copy(), whites[::one_in].copy()


def _opening(rng: random.Random) -> ChessPosition:
    position = read_fen(START_FEN)
    if rng.random() < _CHESS960_SHARE:
        position = read_fen(make_variant("chess960").fresh_board(rng).fen(), chess960=True)
    for _ in range(rng.randint(*_RANDOM_OPENING_PLIES)):
        if moves := position.legal_moves():
            position = position.after(rng.choice(moves))
    return position


def _game(player: ChessWorker, rng: random.Random) -> Iterator[ChessPosition]:
    position, depth = _opening(rng), rng.choice(_DEPTHS)
    for _ in range(rng.randint(*_GAME_PLIES)):
        if position.is_dead() or not position.legal_moves():
            return
        if position.fullmove > 2 or position.chess960:  # earlier ones come again and again
            yield position
        player.set_root(position, None)
        player.deepen(depth, 1)
        ((_, line),) = player.best_lines(1)
        position = position.after(line[0])
