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
from .samples import THEIRS, Boards, codes

_CHESS960_SHARE = 0.12
_RANDOM_OPENING_PLIES = (1, 8)
_DEPTHS = (2, 3, 3, 4)
_GAME_PLIES, _WALK_PLIES = (6, 50), (20, 140)
_NOISES, _TOLERATED_LEADS = (15, 30, 60), (150, 200, 250, 350, 700)
"""In the search's points."""
_TRADED_SHARE = 0.2
"""Of the walks: these begin with pairs of like pieces taken off the board."""
_PAWN, _PAWN_TRADES, _PAWN_DOWN_SHARE = 1, (0.0, 0.45), 0.6
_PIECE_TRADES = ((2, 3), 0.68), ((4,), 0.42), ((5,), 0.85)
"""For minor pieces, rooks and queens: the chance that a pair of them is gone."""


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
            board, castling = codes(position.squares()), position.castling
            plies = rng.randint(*_WALK_PLIES)
            if rng.random() < _TRADED_SHARE:
                board, castling, plies = _after_trades(board, rng), 0, plies // 2
            manner = plies, rng.choice(_NOISES), rng.choice(_TOLERATED_LEADS)
            start = board, position.white_to_move, castling, rng.getrandbits(64)
            filled = walk(*start, *manner, missteps, boards, whites, filled)
    return boards[::one_in].copy(), whites[::one_in].copy()


def _after_trades(board: Boards, rng: random.Random) -> Boards:
    """Left alone, walks reach mostly lopsided endings, and games mostly level ones."""
    traded, pawn_share = board.copy(), rng.uniform(*_PAWN_TRADES)
    for kinds, share in (((_PAWN,), pawn_share), *_PIECE_TRADES):
        ours, theirs = (
            [square for square, code in enumerate(board.tolist()) if code - side in kinds]
            for side in (0, THEIRS)
        )
        rng.shuffle(ours)
        rng.shuffle(theirs)
        for pair in zip(ours, theirs, strict=False):
            if rng.random() < share:
                traded[list(pair)] = 0
    if rng.random() < _PAWN_DOWN_SHARE and len(pawns := np.flatnonzero(traded % THEIRS == _PAWN)):
        traded[rng.choice(pawns.tolist())] = 0
    return traded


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
