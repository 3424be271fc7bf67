"""How pieces attack and guard each other, and what to call them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import chess

from ...tactics import WORTH, name_at
from ...wording import listed

SLIDERS = (chess.BISHOP, chess.ROOK, chess.QUEEN)
_KING_RANK = 100


class Idea(NamedTuple):
    """Something that a step of a line does."""

    name: str
    clause: str
    """It goes on from the move's name: "forks the king and the rook on a8"."""
    ply: int = 0
    square: chess.Square | None = None
    arrows: tuple[tuple[chess.Square, chess.Square], ...] = ()
    works: bool = True
    """False for a motif that is on the board, but that the line makes no use of."""
    is_typical: bool = True
    """False for a borderline case, which is described but not listed as a motif."""


def rank_at(board: chess.Board, square: chess.Square) -> int:
    """The piece's worth, with the king above all."""
    kind = board.piece_type_at(square)
    return _KING_RANK if kind == chess.KING else WORTH[kind] if kind else 0


def the(board: chess.Board, *squares: chess.Square) -> str:
    """Such as "the king and the rook on a8"."""
    return listed(
        ["the king" if board.kings >> at & 1 else f"the {name_at(board, at)}" for at in squares]
    )


def by_rank(board: chess.Board, squares: Iterable[chess.Square]) -> list[chess.Square]:
    return sorted(squares, key=lambda square: -rank_at(board, square))


def squares(mask: chess.Bitboard) -> Iterator[chess.Square]:
    return iter(chess.SquareSet(mask))


def sliders(board: chess.Board) -> chess.Bitboard:
    return board.bishops | board.rooks | board.queens


def is_loose(board: chess.Board, square: chess.Square) -> bool:
    """Nothing guards the piece, not even from behind an attacker."""
    color = bool(board.color_at(square))
    in_front = board.attackers_mask(not color, square) & sliders(board)
    return not board.attackers_mask(color, square, board.occupied & ~in_front)


def is_exposed(board: chess.Board, square: chess.Square) -> bool:
    """The piece is attacked, and either loose or worth more than an attacker."""
    attackers, rank = board.attackers(not board.color_at(square), square), rank_at(board, square)
    return bool(attackers) and (
        any(rank_at(board, attacker) < rank for attacker in attackers) or is_loose(board, square)
    )


def behind(board: chess.Board, slider: chess.Square, front: chess.Square) -> chess.Square | None:
    """The next piece that the slider would attack if the one in front were gone."""
    color, gone = bool(board.color_at(slider)), board.occupied & ~chess.BB_SQUARES[front]
    for square in squares(chess.ray(slider, front) & gone):
        is_beyond = chess.between(slider, square) >> front & 1
        if is_beyond and board.attackers_mask(color, square, gone) >> slider & 1:
            return square
    return None


class Pin(NamedTuple):
    pinner: chess.Square
    pinned: chess.Square
    shielded: chess.Square


def pins(board: chess.Board, color: chess.Color) -> Iterator[Pin]:
    """That side's pins against the king, or against a piece worth more than the other two."""
    theirs = board.occupied_co[not color]
    for pinner in squares(sliders(board) & board.occupied_co[color]):
        for pinned in squares(board.attacks_mask(pinner) & theirs & ~board.kings):
            shielded = behind(board, pinner, pinned)
            if shielded is None or not theirs >> shielded & 1:
                continue
            if rank_at(board, shielded) > max(rank_at(board, pinner), rank_at(board, pinned)):
                yield Pin(pinner, pinned, shielded)
