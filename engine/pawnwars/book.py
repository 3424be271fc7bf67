"""The book of proven pawn-wars positions.

The file is a header and then sorted records of 15 bytes. A record holds the whole position, as
the side to move sees it, so no two can be confused. Of two mirror images only one is stored.

    header   b"PWBK", format version (1 byte), CRC-32 of the records (4 bytes, big-endian)
    record   our pawns (6), their pawns (6), rule set x 16 + en passant file (1), verdict (2)
    verdict  (result + 1) x 4096 + origin x 64 + target; origin and target are 0 without a move
"""

import bisect
import functools
import os
import zlib
from collections.abc import Mapping

from ..core import SQUARE_NAMES, PawnPosition
from ..proofs import Verdict
from .rules import RULE_SETS, PawnRules

SHIPPED_BOOK = os.path.join(os.path.dirname(__file__), "pawn_book.bin")
_MAGIC = b"PWBK\x01"
_HEADER_SIZE, _KEY_SIZE, _RECORD_SIZE = 9, 13, 15


def _key(position: PawnPosition, mirrored: bool) -> bytes:
    us, them, en_passant = position.mover_view(mirrored)
    details = RULE_SETS.index(position.rules) << 4 | (en_passant >> 40).bit_length()
    return (us >> 8 << 56 | them >> 8 << 8 | details).to_bytes(_KEY_SIZE)


def locate(position: PawnPosition) -> tuple[bytes, int]:
    """An unfinished position's key, and the XOR that turns its squares into the record's."""
    key, mirrored = min((_key(position, mirrored), mirrored) for mirrored in (False, True))
    return key, (0 if position.white_to_move else 56) ^ (7 if mirrored else 0)


def position_at(key: bytes) -> PawnPosition:
    """The position that a key stands for, with White to move."""
    us, them = int.from_bytes(key[:6]) << 8, int.from_bytes(key[6:12]) << 8
    rule_set, file = divmod(key[12], 16)
    rules: PawnRules = RULE_SETS[rule_set]
    return PawnPosition(us, them, True, rules, 39 + file if file else None)


def pack_verdict(verdict: Verdict, turn: int) -> int:
    packed = verdict.result + 1
    for name in (verdict.move[:2], verdict.move[2:4]) if verdict.move else (None, None):
        packed = packed << 6 | (SQUARE_NAMES.index(name) ^ turn if name else 0)
    return packed


def unpack_verdict(packed: int, position: PawnPosition, turn: int) -> Verdict:
    move = SQUARE_NAMES[packed >> 6 & 63 ^ turn] + SQUARE_NAMES[packed & 63 ^ turn]
    return Verdict((packed >> 12) - 1, position.normalized(move) if packed & 4095 else None)


def pack_book(verdicts: Mapping[bytes, int]) -> bytes:
    records = b"".join(key + verdicts[key].to_bytes(2) for key in sorted(verdicts))
    return _MAGIC + zlib.crc32(records).to_bytes(4) + records


class Book:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        """Raises ValueError if the file is missing or damaged."""
        try:
            with open(path, "rb") as file:
                data = file.read()
        except OSError as error:
            raise ValueError(f"cannot read the pawn-wars book {path}: {error.strerror}") from None
        self._records = data[_HEADER_SIZE:]
        if data[:_HEADER_SIZE] != _MAGIC + zlib.crc32(self._records).to_bytes(4):
            raise ValueError(f"the pawn-wars book {path} is damaged or of another format")

    def __len__(self) -> int:
        return len(self._records) // _RECORD_SIZE

    def key(self, index: int) -> bytes:
        return self._records[index * _RECORD_SIZE : index * _RECORD_SIZE + _KEY_SIZE]

    def probe(self, position: PawnPosition) -> Verdict | None:
        if position.outcome() is not None:
            return None
        key, turn = locate(position)
        index = bisect.bisect_left(range(len(self)), key, key=self.key)
        if self.key(index) != key:
            return None
        end = (index + 1) * _RECORD_SIZE
        return unpack_verdict(int.from_bytes(self._records[end - 2 : end]), position, turn)


@functools.cache
def shipped_book() -> Book:
    return Book(SHIPPED_BOOK)
