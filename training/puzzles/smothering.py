"""Small changes to a position that may allow a smothered mate, which games hardly ever have."""

import random
from collections.abc import Iterator

import chess

_TRIES = 4
_CORNERS = {chess.G1: chess.H1, chess.G8: chess.H8, chess.B1: chess.A1, chess.B8: chess.A8}


def changes(board: chess.Board, rng: random.Random) -> Iterator[chess.Board]:
    """The other king steps into its corner, a knight comes near it, and at times the queen."""
    us, start = board.turn, chess.Board(board.epd())
    knights, king = list(board.pieces(chess.KNIGHT, us)), board.king(not us)
    if king is None or not knights:
        return
    if king in _CORNERS and not start.piece_at(_CORNERS[king]):
        _put(start, king, king := _CORNERS[king])
    exits = chess.SquareSet(chess.BB_KING_ATTACKS[king] & ~start.occupied_co[not us])
    if len(exits) > 1:
        return
    near = [far for check in _jumps(king) for far in _jumps(check) if not start.piece_at(far)]
    for _ in range(_TRIES if near else 0):
        changed = start.copy()
        _put(changed, rng.choice(knights), rng.choice(near))
        free = list(chess.SquareSet(~changed.occupied & chess.BB_ALL))
        if rng.random() < 0.7:
            for queen in changed.pieces(chess.QUEEN, us):
                _put(changed, queen, free.pop(rng.randrange(len(free))))
        changed.castling_rights = changed.clean_castling_rights()
        if changed.is_valid() and not changed.is_check():
            yield changed


def _jumps(square: chess.Square) -> chess.SquareSet:
    return chess.SquareSet(chess.BB_KNIGHT_ATTACKS[square])


def _put(board: chess.Board, origin: chess.Square, target: chess.Square) -> None:
    board.set_piece_at(target, board.remove_piece_at(origin))
