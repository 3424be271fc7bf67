"""Pawn-wars positions and rules as text."""

import re

from ...engine.core import SQUARE_NAMES, PawnPosition
from ...engine.pawnwars.rules import PawnRules
from ..placement import (
    MAX_POSITION_LENGTH,
    cleaned,
    is_side,
    read_counters,
    read_en_passant,
    read_placement,
    read_side,
    squares_of,
    write_placement,
)
from ..wording import quoted

STARTS = {
    "classic": "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 1",
    "six": "8/1pppppp1/8/8/8/8/1PPPPPP1/8 w - - 0 1",
    "four": "8/2pppp2/8/8/8/8/2PPPP2/8 w - - 0 1",
    "close": "8/8/pppppppp/8/8/PPPPPPPP/8/8 w - - 0 1",
    "face": "8/8/8/pppppppp/PPPPPPPP/8/8/8 w - - 0 1",
}
_PIECE_NAMES = {"n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}
_RANK_1, _RANK_8 = 0xFF, 0xFF << 56


def holds_only_pawns(fen: str) -> bool:
    """Also true once a pawn has become a queen on its last rank."""
    ranks = _ranks_and_fields(fen[:MAX_POSITION_LENGTH])[0][:8]
    return bool(re.fullmatch(r"[Q~pP0-9.]*/[pP0-9./]*/[q~pP0-9.]*", "/".join(ranks)))


def _ranks_and_fields(text: str) -> tuple[list[str], list[str]]:
    words = cleaned(text).replace("\u2026", "...").replace("/", " ").split()
    side_at = next((index for index, word in enumerate(words) if is_side(word)), len(words))
    ranks = words[:side_at]
    if len(ranks) == 64 and all(len(square) == 1 for square in ranks):  # a spaced diagram
        ranks = ["".join(ranks[start : start + 8]) for start in range(0, 64, 8)]
    return ranks, words[side_at:]


def read_position(text: str, rules: PawnRules) -> tuple[PawnPosition, int]:
    """A position as people type it, and its move number. Raises ValueError for a bad one.

    Ranks are parted by slashes, spaces or line breaks, and empty squares are digits or dots.
    The side to move follows, and then the other FEN fields if wanted.
    """
    ranks, fields = _ranks_and_fields(text)
    if not ranks:
        raise ValueError("the position is empty")
    if len(ranks) > 8 and not re.fullmatch("[pP1-8.]+", ranks[8]):
        read_side(ranks[8])
    white, black = _pawns(read_placement(ranks))
    if not fields:
        raise ValueError("the side to move is missing: add w or b")
    castling, en_passant = [*fields[1:3], "-", "-"][:2]
    if not re.fullmatch("-|[KQkq]{1,4}", castling):  # some GUIs always send KQkq
        raise ValueError(f"the castling field must be -, not {quoted(castling)}")
    position = PawnPosition(white, black, read_side(fields[0]), rules, read_en_passant(en_passant))
    return position, read_counters(fields[3:])[1]


def _pawns(pieces: dict[int, str]) -> tuple[int, int]:
    white = black = 0
    for square, letter in pieces.items():
        rank, is_white = square // 8 + 1, letter.isupper()
        color, first, last = ("white", 1, 8) if is_white else ("black", 8, 1)
        if letter not in "pP" and not (letter in "qQ" and rank == last):
            piece = _PIECE_NAMES[letter.lower()]
            raise ValueError(f"rank {rank} has a {color} {piece}, but pawn wars has only pawns")
        if rank == first:
            raise ValueError(f"rank {rank} has a {color} pawn, but that is its own first rank")
        white |= is_white << square
        black |= (not is_white) << square
    if not white | black:
        raise ValueError("the position has no pawns")
    if white & _RANK_8 and black & _RANK_1:
        raise ValueError("ranks 8 and 1 both have a pawn, but the first to arrive ends the game")
    return white, black


def write_fen(position: PawnPosition, fullmove: int = 1) -> str:
    pieces = {square: "Q" if square >= 56 else "P" for square in squares_of(position.white)}
    pieces |= {square: "q" if square < 8 else "p" for square in squares_of(position.black)}
    side = "w" if position.white_to_move else "b"
    en_passant = "-" if position.en_passant is None else SQUARE_NAMES[position.en_passant]
    return f"{write_placement(pieces)} {side} - {en_passant} 0 {fullmove}"


def departures(rules: PawnRules) -> list[str]:
    """How the rules differ from the usual. Ids and PGN tags hold these words: never change them."""
    steps = "no en passant" if rules.double_step else "no double step"
    return [steps] * (not rules.en_passant) + ["no move loses"] * (rules.no_move == "loss")
