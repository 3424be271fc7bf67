"""Link codes: a game as a short text that is safe in a URL.

A code is its format version, "1" or "2", and then these bytes in unpadded URL-safe base64:

    settings  2   only in version 2: the computer's rating or 0, + 32768 without take-backs,
                  + 16384 with touch-move; big-endian
    game      1   index in _GAMES; or 128 + the length of the variant's id that follows
    players   1   index in _HUMANS x 8 + index in _LEVELS
    ending    1   index in _ENDINGS
    start     1   index in _STARTS; or 128 + the length of the FEN that follows in ASCII
    moves         each the index of its UCI text among the sorted legal ones; a byte 255 adds 255
    check     4   CRC-32 of the version and all bytes before, big-endian

The tables are part of the format: they may grow at their ends, and never change otherwise.
Version 1 has only the first seven endings. It is written wherever it can hold the game.
"""

import base64
import re
import zlib

import chess

from ...engine.levels import MAX_ELO, MIN_ELO
from ...variants import rule_sets
from ...variants.endings import Ending
from ..common.errors import GameError
from .record import Record

VERSION, SECOND_VERSION = "1", "2"
_NO_TAKE_BACKS, _TOUCH_MOVE = 1 << 15, 1 << 14
MAX_CODE_LENGTH = 20_000
_GAMES = (
    "Chess",
    "Chess960",
    "Pawn wars",
    "Pawn wars, no move loses",
    "Pawn wars, no en passant",
    "Pawn wars, no en passant, no move loses",
    "Pawn wars, no double step",
    "Pawn wars, no double step, no move loses",
)
"""Variants' ids."""
_HUMANS = ("white", "black", "both")
_LEVELS = ("beginner", "easy", "normal", "hard", "expert")
_FIRST_ENDINGS = (
    None,
    Ending(True, "resignation"),
    Ending(False, "resignation"),
    Ending(True, "time"),
    Ending(False, "time"),
    Ending(None, "time_against_insufficient_material"),
    Ending(None, "agreement"),
)
_ENDINGS = (
    *_FIRST_ENDINGS,
    *(
        Ending(winner, termination)
        for termination in ("abandoned", "adjudication", "rules_infraction")
        for winner in (True, False, None)
    ),
)
_STARTS = (
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 1",
    "8/1pppppp1/8/8/8/8/1PPPPPP1/8 w - - 0 1",
    "8/2pppp2/8/8/8/8/2PPPP2/8 w - - 0 1",
    "8/8/pppppppp/8/8/PPPPPPPP/8/8 w - - 0 1",
    "8/8/8/pppppppp/PPPPPPPP/8/8/8 w - - 0 1",
)
_TEXT_FOLLOWS = 128


def _packed(table: tuple[str, ...], text: str) -> bytes:
    if text in table:
        return bytes([table.index(text)])
    return bytes([_TEXT_FOLLOWS + len(text.encode())]) + text.encode()


def _taken(table: tuple[str, ...], data: bytes) -> tuple[str, bytes]:
    """What `_packed` wrote at the front, and the rest."""
    if data[0] < _TEXT_FOLLOWS:
        return table[data[0]], data[1:]
    end = 1 + data[0] - _TEXT_FOLLOWS
    return data[1:end].decode(), data[end:]


def _choices(board: chess.Board) -> list[chess.Move]:
    return sorted(board.legal_moves, key=chess.Move.uci)


def _sealed(version: str, body: bytes) -> str:
    check = zlib.crc32(version.encode() + body).to_bytes(4)
    return version + base64.urlsafe_b64encode(body + check).decode().rstrip("=")


def write_link(record: Record) -> str:
    board = record.board.root()
    players = _HUMANS.index(record.human) * 8 + _LEVELS.index(record.level)
    body = _packed(_GAMES, record.variant.id) + bytes([players, _ENDINGS.index(record.declared)])
    body += _packed(_STARTS, board.fen())
    for move in record.board.move_stack:
        full, rest = divmod(_choices(board).index(move), 255)
        body += bytes([255] * full + [rest])
        board.push(move)
    switches = _NO_TAKE_BACKS * (not record.take_backs) + _TOUCH_MOVE * record.touch_move
    if not (settings := (record.elo or 0) + switches) and record.declared in _FIRST_ENDINGS:
        return _sealed(VERSION, body)
    return _sealed(SECOND_VERSION, settings.to_bytes(2) + body)


def read_link(text: str) -> Record:
    """Takes a code, or a URL that ends in one. Raises GameError for any damage."""
    if len(text) > MAX_CODE_LENGTH:
        raise GameError("bad_link", f"a link has at most {MAX_CODE_LENGTH:,} characters")
    code = re.split("[#=]", "".join(text.split()).strip("\ufeff\"'<>"))[-1]
    if re.match("[3-9]", code):
        raise GameError("bad_link", "the link is altered, or needs a later Pawnstorm")
    try:
        body = base64.urlsafe_b64decode(code[1:] + "==")[:-4]
        if _sealed(VERSION, body) == code:
            return _unpacked(body)
        settings = int.from_bytes(body[:2])
        elo = settings % _TOUCH_MOVE or None
        if _sealed(SECOND_VERSION, body) == code and (not elo or MIN_ELO <= elo <= MAX_ELO):
            return _unpacked(body[2:])._replace(
                elo=elo,
                take_backs=not settings & _NO_TAKE_BACKS,
                touch_move=bool(settings & _TOUCH_MOVE),
            )
    except (ValueError, IndexError):
        pass
    raise GameError("bad_link", "the link is cut off or altered")


def _unpacked(body: bytes) -> Record:
    game, rest = _taken(_GAMES, body)
    players, ending = rest[:2]
    start, moves = _taken(_STARTS, rest[2:])
    variant, *_ = (variant for variant in rule_sets() if variant.id == game)
    board, index = variant.board(start), 0
    for byte in moves:
        index += byte
        if byte < 255:
            board.push(_choices(board)[index])
            index = 0
    return Record(variant, board, _ENDINGS[ending], _HUMANS[players // 8], _LEVELS[players % 8])
