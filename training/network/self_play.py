"""Pawnstorm plays itself, quickly, for positions to learn from.

The positions of one game are so alike that a network soon knows them by heart, so there are many
games, and few positions are taken from each.
"""

import contextlib
import random
from collections.abc import Iterator

from pawnstorm.engine.chess.network import require_chess_network
from pawnstorm.engine.core import ChessPosition, ChessWorker, Table
from pawnstorm.variants.chess.fen import START_FEN, read_fen

_RANDOM_OPENING_PLIES = (3, 9)
_PLIES_BETWEEN_STOPS = (2, 4)
_GOOD_MOVES, _RANDOM_MOVES = 2, 2
_NEARLY_AS_GOOD = 50
"""Such a second move is played too. Games with the same opening would otherwise repeat."""
_TOLERATED_LEADS = (250, 400, 650, 1000, 2800)
_LOPSIDED_PLIES = 4
_STALE_HALFMOVES = 16
_WORTH = {"p": 170, "n": 600, "b": 640, "r": 850, "q": 1300}
"""Roughly, in the search's points, as are the leads."""


def stops(rng: random.Random) -> Iterator[tuple[ChessPosition, list[str]]]:
    """Without end: a position, and some moves that a search might try in it."""
    require_chess_network()
    player = ChessWorker(Table(1))
    while True:
        yield from _game(player, rng)


def _game(player: ChessWorker, rng: random.Random) -> Iterator[tuple[ChessPosition, list[str]]]:
    position = read_fen(START_FEN)
    for _ in range(rng.randint(*_RANDOM_OPENING_PLIES)):
        if moves := position.legal_moves():
            position = position.after(rng.choice(moves))
    tolerated, lopsided_plies, wait = rng.choice(_TOLERATED_LEADS), 0, 0
    while position.halfmoves < _STALE_HALFMOVES:
        try:
            player.set_root(position, None)
        except ValueError:  # mate or stalemate
            return
        count = 1 if wait else _GOOD_MOVES
        player.deepen(1, count)
        lines = player.best_lines(count)
        if not wait:
            others = rng.choices(position.legal_moves(), k=_RANDOM_MOVES)
            yield position, list(dict.fromkeys([line[0] for _, line in lines] + others))
            wait = rng.randint(*_PLIES_BETWEEN_STOPS)
        wait -= 1
        lead = lines[0][0] or 0
        good = [line[0] for score, line in lines if lead - (score or 0) <= _NEARLY_AS_GOOD]
        lopsided_plies = lopsided_plies + 1 if abs(lead) > tolerated else 0
        if lopsided_plies < _LOPSIDED_PLIES:
            position = position.after(rng.choice(good))
        elif evened := _evened(position, lead, rng):
            position, lopsided_plies = evened, 0
        else:
            return


def _evened(position: ChessPosition, lead: int, rng: random.Random) -> ChessPosition | None:
    """The leader gives up a piece. Quick games would otherwise seldom reach a close ending."""
    pieces, white_leads = position.pieces(), position.white_to_move == (lead > 0)
    wanted = abs(lead) * rng.uniform(0.5, 1.3)
    misfits = {
        square: abs(_WORTH[piece.lower()] - wanted) + 100 * rng.random()
        for square, piece in pieces.items()
        if piece.isupper() == white_leads and piece not in "Kk"
    }
    if len(misfits) > 1:
        del pieces[min(misfits, key=misfits.__getitem__)]
        with contextlib.suppress(ValueError):  # the piece stood between a king and a check
            return ChessPosition(
                pieces, position.white_to_move, position.castling, None, 0, 1, False
            )
    return None
