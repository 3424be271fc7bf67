"""Chess positions as text: FEN, X-FEN and Shredder-FEN."""

from ...engine.core import SQUARE_NAMES, ChessPosition
from ..placement import (
    cleaned,
    read_counters,
    read_en_passant,
    read_placement,
    read_side,
    squares_of,
    write_placement,
)
from ..wording import quoted

START_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
_FILES = "abcdefgh"


def read_fen(fen: str, chess960: bool = False) -> ChessPosition:
    """Raises ValueError for a position that cannot be played.

    Fields after the side to move may be missing. A castling right or an en passant square that
    the position rules out is dropped.
    """
    fields = cleaned(fen).split()
    if not fields:
        raise ValueError("the position is empty")
    pieces = read_placement(fields[0].strip("/").split("/"))
    if len(fields) == 1:
        raise ValueError("the side to move is missing: add w or b")
    castling, en_passant = [*fields[2:4], "-", "-"][:2]
    return ChessPosition(
        pieces,
        read_side(fields[1]),
        _read_castling(castling, pieces, chess960),
        read_en_passant(en_passant),
        *read_counters(fields[4:]),
        chess960,
    )


def _read_castling(field: str, pieces: dict[int, str], chess960: bool) -> int:
    rooks = 0
    for letter in field.replace("-", ""):
        if letter not in "KQkqABCDEFGHabcdefgh":
            raise ValueError(f"{quoted(field)} is not a list of castling rights")
        corner, king, rook = (0, "K", "R") if letter.isupper() else (56, "k", "r")
        if letter.lower() in _FILES:
            rooks |= 1 << corner + _FILES.index(letter.lower())
            continue
        inwards = range(corner + 7, corner - 1, -1) if letter == king else range(corner, corner + 8)
        if chess960:  # the outermost rook on that side of the king
            first = next((square for square in inwards if pieces.get(square) in (king, rook)), None)
            rooks |= 0 if first is None else 1 << first
        elif pieces.get(corner + 4) == king:
            rooks |= 1 << inwards[0]
    return rooks


def castles_as_in_chess960(fen: str) -> bool:
    """Whether all its castling rights hold, and some only in Chess960.

    Editors write KQkq whatever stands there, so those letters count only if both sides' agree.
    """
    try:
        position, field = read_fen(fen, chess960=True), cleaned(fen).split()[2]
    except (ValueError, IndexError):
        return False
    rooks = squares_of(position.castling)
    kings = {letter: at % 8 for at, letter in position.pieces().items() if letter in "Kk"}
    is_usual = all(at % 8 in (0, 7) and kings["Kk"[at > 7]] == 4 for at in rooks)
    is_mirrored = kings["K"] == kings["k"] and position.castling & 0xFF == position.castling >> 56
    return (
        len(rooks) == len(field) and not is_usual and (is_mirrored or not set(field) & set("KQkq"))
    )


def write_fen(position: ChessPosition) -> str:
    pieces, rights = position.pieces(), []
    for square in reversed(squares_of(position.castling)):
        usual = square % 8 in (0, 7) and pieces.get(square - square % 8 + 4) in ("K", "k")
        letter = "qk"[square % 8 == 7] if usual and not position.chess960 else _FILES[square % 8]
        rights.append(letter.upper() if square < 8 else letter)
    fields = (
        write_placement(pieces),
        "w" if position.white_to_move else "b",
        "".join(sorted(rights, key=str.islower)) or "-",
        "-" if position.en_passant is None else SQUARE_NAMES[position.en_passant],
        position.halfmoves,
        position.fullmove,
    )
    return " ".join(map(str, fields))
