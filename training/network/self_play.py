"""Pawnstorm plays itself, and walks away from its games, for quiet positions to learn from.

The games bring sensible structures. A walk costs far less than a search for each position, and
strays as the lines in a search's tree do.
"""

import contextlib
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
_TOLERATED_LEADS = (300, 400, 500, 700, 1100, 2400)
_LOPSIDED_PLIES = 4
_STALE_HALFMOVES = 12
_WALKS, _WALK_PLIES, _WALK_NOISES = 2, (6, 30), (30, 60, 120)
_WORTH = {"p": 170, "n": 600, "b": 640, "r": 850, "q": 1300}
"""Roughly, in the search's points, as are the leads and the noises."""


@functools.cache
def _walker() -> ModuleType:
    module = compiled(Path(__file__).with_name("_walks.pyx"))
    version, weights = read_file(SMALL_NETWORK)
    module.take_network(weights, version)
    return module


def quiet_positions(count: int, rng: random.Random, one_in: int = 1) -> tuple[Boards, Boards]:
    """The boards as White sees them, and whether White is to move.

    Neighbours are alike, so a teacher that is slow should get only `one_in` so many.
    """
    boards, whites = np.zeros((count * one_in, 64), np.uint8), np.zeros(count * one_in, np.uint8)
    player, walk, filled = ChessWorker(Table(1), small_network()), _walker().walk, 0
    while filled < len(boards):
        tolerated = rng.choice(_TOLERATED_LEADS)
        for position in _game(player, tolerated, rng):
            start = codes(position.squares()), position.white_to_move, position.castling
            for _ in range(_WALKS):
                manner = rng.randint(*_WALK_PLIES), rng.choice(_WALK_NOISES), tolerated
                filled = walk(*start, rng.getrandbits(64), *manner, boards, whites, filled)
    return boards[::one_in].copy(), whites[::one_in].copy()


def _opening(rng: random.Random) -> ChessPosition:
    position = read_fen(START_FEN)
    if rng.random() < _CHESS960_SHARE:
        position = read_fen(make_variant("chess960").fresh_board(rng).fen(), chess960=True)
    for _ in range(rng.randint(*_RANDOM_OPENING_PLIES)):
        if moves := position.legal_moves():
            position = position.after(rng.choice(moves))
    return position


def _game(player: ChessWorker, tolerated: int, rng: random.Random) -> Iterator[ChessPosition]:
    position, lopsided_plies, depth = _opening(rng), 0, rng.choice(_DEPTHS)
    while position.halfmoves < _STALE_HALFMOVES and not position.is_dead():
        try:
            player.set_root(position, None)
        except ValueError:  # mate
            return
        player.deepen(depth, 1)
        ((lead, line),) = player.best_lines(1)
        lopsided_plies = lopsided_plies + 1 if abs(lead or 0) > tolerated else 0
        if position.fullmove > 3 or position.chess960:  # earlier ones come again and again
            yield position
        if lopsided_plies < _LOPSIDED_PLIES:
            position = position.after(line[0])
        elif evened := _evened(position, lead or 0, rng):
            position, lopsided_plies = evened, 0
        else:
            return


def _evened(position: ChessPosition, lead: int, rng: random.Random) -> ChessPosition | None:
    """The leader gives up a piece, as if it had been sacrificed. So close endings come up too."""
    pieces, white_leads = position.pieces(), position.white_to_move == (lead > 0)
    wanted = abs(lead) * rng.uniform(0.5, 1.3)
    misfits = {
        square: abs(_WORTH[piece.lower()] - wanted) + 100 * rng.random()
        for square, piece in pieces.items()
        if piece.isupper() == white_leads and piece not in "Kk"
    }
    if len(misfits) > 1:
        del pieces[min(misfits, key=misfits.__getitem__)]
        counters = 0, position.fullmove, position.chess960
        with contextlib.suppress(ValueError):  # the piece stood between a king and a check
            return ChessPosition(pieces, position.white_to_move, position.castling, None, *counters)
    return None
