"""The letters that stand for the pieces, in the languages in which games are written down."""

import functools
import re
from typing import NamedTuple

_FILES = "abcdefgh"
_MOVE = re.compile(
    r"(?P<letter>[a-z](?![1-8](?:[=/(]*[a-z]\)?)?$))?"
    r"(?P<squares>[\u2654-\u265f]?[a-h]?[1-8]?[-\u2013x\xd7:]?[a-h][1-8])"
    r"(?:[=/(]*(?P<promotion>[a-z\u2654-\u265f])\)?)?:?",
    re.IGNORECASE,
)


class Language(NamedTuple):
    name: str
    letters: str
    """For the king, queen, rook, bishop and knight, and for the pawn if it has one."""


ENGLISH = Language("English", "KQRBN")
WITH_PAWN_LETTERS = Language("English with P for a pawn", "KQRBNP")
FOREIGN = (
    Language("French", "RDTFC"),
    Language("German", "KDTLS"),
    Language("Spanish or Italian", "RDTAC"),
    Language("Dutch", "KDTLP"),
)
_PIECE_LETTERS = {letter for language in FOREIGN for letter in language.letters}


def first_letter(word: str) -> str:
    """The piece's letter or the file that a move starts from; nothing for `e4` or `O-O`."""
    match = _MOVE.fullmatch(word)
    return (match and match["letter"]) or ""


@functools.lru_cache(maxsize=20_000)
def in_english(word: str, language: Language, is_lower_case: bool = False) -> tuple[str, ...]:
    """What a move may mean, in English letters. Nothing, if it is not of this language.

    Only in a game that `is_lower_case` throughout may `cf3` or `dxe5` be a piece's move.
    """
    if not (match := _MOVE.fullmatch(word)):
        return (word,)  # castling is the same in every language, and so is nonsense
    letter, squares, promotion = match.groups("")
    capital, is_english = letter.upper(), language not in FOREIGN
    has_origin = squares[0].isdigit()
    is_file = letter.lower() in _FILES and (
        not letter.isupper()
        or word.isupper()
        or capital not in {*_PIECE_LETTERS, *ENGLISH.letters}
        or (has_origin and capital not in language.letters)
    )
    is_piece = bool(letter) and capital in language.letters
    if letter.islower() and letter in _FILES:
        is_piece = is_piece and is_lower_case and not has_origin
    if is_english:
        is_known = promotion.upper() in language.letters or not promotion.isascii()
        return (word,) if (is_file or is_piece) and is_known else ()

    english = str.maketrans(language.letters, ENGLISH.letters)
    rest = squares + promotion.upper().translate(english)
    as_pawn = f"{'P' * (bool(letter) and not has_origin)}{letter.lower()}{rest}"
    return (as_pawn,) * is_file + (capital.translate(english) + rest,) * is_piece
