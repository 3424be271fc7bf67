"""Link codes: a game as a short text that is safe in a URL.

A code is its format version, "1", and then these bytes in unpadded URL-safe base64:

    game      1   index in _GAMES
    players   1   index in _HUMANS x 8 + index in _LEVELS
    ending    1   index in _ENDINGS
    start     1   index in _STARTS; or 128 + the length of the FEN that follows in ASCII
    moves         each the index of its UCI text among the sorted legal ones; a byte 255 adds 255
    check     4   CRC-32 of the version and all bytes before, big-endian

The tables are part of the format: they may grow at their ends, and never change otherwise.
"""

import base64
import re
import zlib

import chess

from ...variants import Switches, Variant, make_variant
from ...variants.chess.fen import START_FEN
from ...variants.endings import Ending
from ...variants.pawnwars.text import STARTS
from ..common.errors import GameError
from .record import Record

VERSION = "1"
MAX_CODE_LENGTH = 20_000
_GAMES = (
    ("chess", True, True, "draw"),
    ("chess960", True, True, "draw"),
    ("pawnwars", True, True, "draw"),
    ("pawnwars", True, True, "loss"),
    ("pawnwars", True, False, "draw"),
    ("pawnwars", True, False, "loss"),
    ("pawnwars", False, False, "draw"),
    ("pawnwars", False, False, "loss"),
)
_HUMANS = ("white", "black", "both")
_LEVELS = ("beginner", "easy", "normal", "hard", "expert")
_ENDINGS = (
    None,
    Ending(True, "resignation"),
    Ending(False, "resignation"),
    Ending(True, "time"),
    Ending(False, "time"),
    Ending(None, "time_against_insufficient_material"),
    Ending(None, "agreement"),
)
_STARTS = (START_FEN, *(STARTS[name] for name in ("classic", "six", "four", "close", "face")))
_FEN_FOLLOWS = 128


def _variant(index: int) -> Variant:
    name, double_step, en_passant, no_move = _GAMES[index]
    return make_variant(name, Switches("classic", double_step, en_passant, no_move))


def _choices(board: chess.Board) -> list[chess.Move]:
    return sorted(board.legal_moves, key=chess.Move.uci)


def _sealed(body: bytes) -> str:
    check = zlib.crc32(VERSION.encode() + body).to_bytes(4)
    return VERSION + base64.urlsafe_b64encode(body + check).decode().rstrip("=")


def write_link(record: Record) -> str:
    games = [_variant(index).describe() for index in range(len(_GAMES))]
    board = record.board.root()
    fen = board.fen()
    body = bytearray([
        games.index(record.variant.describe()),
        _HUMANS.index(record.human) * 8 + _LEVELS.index(record.level),
        _ENDINGS.index(record.declared),
    ])  # fmt: skip
    body += (
        bytes([_STARTS.index(fen)])
        if fen in _STARTS
        else bytes([_FEN_FOLLOWS + len(fen)]) + fen.encode()
    )
    for move in record.board.move_stack:
        full, rest = divmod(_choices(board).index(move), 255)
        body += bytes([255] * full + [rest])
        board.push(move)
    return _sealed(bytes(body))


def read_link(text: str) -> Record:
    """Takes a code, or a URL that ends in one. Raises GameError for any damage."""
    if len(text) > MAX_CODE_LENGTH:
        raise GameError("bad_link", f"a link has at most {MAX_CODE_LENGTH:,} characters")
    code = re.split("[#=]", "".join(text.split()).strip("\ufeff\"'<>"))[-1]
    if re.match("[2-9]", code):
        raise GameError("bad_link", "the link is altered, or needs a later Pawnstorm")
    try:
        body = base64.urlsafe_b64decode(code[1:] + "==")[:-4]
        if _sealed(body) == code:
            return _unpacked(body)
    except (ValueError, IndexError):
        pass
    raise GameError("bad_link", "the link is cut off or altered")


def _unpacked(body: bytes) -> Record:
    (game, players, ending, start), rest = body[:4], body[4:]
    variant = _variant(game)
    length = max(start - _FEN_FOLLOWS, 0)
    board = variant.board(rest[:length].decode() if length else _STARTS[start])
    index = 0
    for byte in rest[length:]:
        index += byte
        if byte < 255:
            board.push(_choices(board)[index])
            index = 0
    return Record(variant, board, _ENDINGS[ending], _HUMANS[players // 8], _LEVELS[players % 8])
