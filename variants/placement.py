"""The parts of a FEN that both games share."""

import re
from collections.abc import Mapping, Sequence

from ..engine.core import SQUARE_NAMES
from .wording import quoted

MAX_POSITION_LENGTH = 2000
_SIDES = {"w": True, "white": True, "b": False, "black": False}


def cleaned(text: str) -> str:
    """Typed or pasted text without its BOM and the quotes around it."""
    if len(text) > MAX_POSITION_LENGTH:
        raise ValueError(f"a position has at most {MAX_POSITION_LENGTH} characters")
    return text.replace("\ufeff", "").strip().strip("\"'\u201c\u201d")


def read_placement(ranks: Sequence[str]) -> dict[int, str]:
    """The letter on each occupied square, from the ranks as written, the eighth first."""
    if len(ranks) == 1:
        raise ValueError(
            "a position has 8 ranks, not 1: give it as a FEN, such as 4k3/8/8/8/8/8/4P3/4K3 w"
        )
    pieces: dict[int, str] = {}
    for rank, text in zip(range(7, -1, -1), ranks, strict=False):
        squares = re.sub("[1-9]", lambda digit: "." * int(digit[0]), text.replace("~", ""))
        if stray := re.search("[^.pnbrqkPNBRQK]", squares):
            raise ValueError(f"rank {rank + 1} has {quoted(stray[0])}, which is not a piece")
        if len(squares) != 8:
            raise ValueError(f"rank {rank + 1} has {len(squares)} squares, not 8: {quoted(text)}")
        pieces |= {8 * rank + file: letter for file, letter in enumerate(squares) if letter != "."}
    if len(ranks) != 8:
        raise ValueError(f"a position has 8 ranks, not {len(ranks)}")
    return pieces


def write_placement(pieces: Mapping[int, str]) -> str:
    ranks = ("".join(pieces.get(8 * rank + file, ".") for file in range(8)) for rank in range(8))
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(reversed(list(ranks))))


def flipped_fen(fen: str) -> str:
    """The same position with the colours swapped, and so the board upside down."""
    placement, side, castling, en_passant, *counters = fen.split()
    ranks = "/".join(reversed(placement.split("/"))).swapcase()
    en_passant = en_passant.translate(str.maketrans("36", "63"))
    return " ".join([ranks, "wb"[side == "w"], castling.swapcase(), en_passant, *counters])


def is_side(field: str) -> bool:
    return field.lower() in _SIDES


def read_side(field: str) -> bool:
    """Whether White is to move."""
    if not is_side(field):
        raise ValueError(f"the side to move must be w or b, not {quoted(field)}")
    return _SIDES[field.lower()]


def read_en_passant(field: str) -> int | None:
    if field == "-":
        return None
    if field.lower() not in SQUARE_NAMES:
        raise ValueError(f"the en passant field must be a square or -, not {quoted(field)}")
    return SQUARE_NAMES.index(field.lower())


def read_counters(fields: Sequence[str]) -> tuple[int, int]:
    """The halfmove clock and the move number. Either may be missing."""
    if len(fields) > 2:
        raise ValueError(f"unexpected {quoted(fields[2])} after the position")
    for field in fields:
        if not re.fullmatch("-|-?[0-9]{1,9}", field):
            raise ValueError(f"a move counter must be a number, not {quoted(field)}")
    halfmoves, fullmove = [0 if field == "-" else int(field) for field in [*fields, "-", "-"][:2]]
    return max(halfmoves, 0), max(fullmove, 1)


def squares_of(mask: int) -> list[int]:
    squares = []
    while mask:
        squares.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return squares
