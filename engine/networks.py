"""Network files: a header that names the format and holds a checksum, and then the weights.

Their even bytes come before their odd ones, which zlib then packs to about half.
"""

import functools
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

from . import core

CHESS_NETWORK = Path(__file__).with_name("chess_net.bin")
PAWN_NETWORK = Path(__file__).with_name("pawn_net.bin")

_HEADER = struct.Struct("<14sHI")
_MAGIC, _VERSION = b"Pawnstorm net\n", 1
_MOST_BYTES = 64 << 20

_has_chess_network = False


def as_file(weights: bytes) -> bytes:
    packed = zlib.compress(weights[0::2] + weights[1::2], 9)
    return _HEADER.pack(_MAGIC, _VERSION, zlib.crc32(packed)) + packed


def use_chess_network(path: Path | str) -> None:
    """For the whole process, while nothing searches. A ValueError leaves the old one in use."""
    global _has_chess_network
    _load(Path(path), "chess", core.load_chess_net)
    _has_chess_network = True


def require_chess_network() -> None:
    """Load the shipped one, unless one is in use. Raises ValueError if it is damaged."""
    if not _has_chess_network:
        use_chess_network(CHESS_NETWORK)


@functools.cache
def require_pawn_network() -> None:
    """Raises ValueError if it is damaged."""
    _load(PAWN_NETWORK, "pawn-wars", core.load_pawn_net)


def _load(path: Path, game: str, install: Callable[[bytes], None]) -> None:
    try:
        install(read_weights(path))
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        cure = "; install Pawnstorm again" if path in (CHESS_NETWORK, PAWN_NETWORK) else ""
        raise ValueError(f"cannot load the {game} network {path}: {reason}{cure}") from None


def read_weights(path: Path) -> bytes:
    """Raises ValueError or OSError."""
    if not path.is_file():
        raise ValueError("it is not a file" if path.exists() else "there is no such file")
    with path.open("rb") as file:
        header, packed = file.read(_HEADER.size), file.read(_MOST_BYTES)
    if len(header) < _HEADER.size or not header.startswith(_MAGIC):
        raise ValueError("it is damaged, or is no Pawnstorm network")
    _, version, checksum = _HEADER.unpack(header)
    if version != _VERSION:
        raise ValueError(f"it has format {version}, and this Pawnstorm reads format {_VERSION}")
    if zlib.crc32(packed) != checksum:
        raise ValueError("it is damaged (its checksum is wrong)")
    try:
        halves = zlib.decompressobj().decompress(packed, _MOST_BYTES)
    except zlib.error:
        raise ValueError("it is damaged (its weights cannot be unpacked)") from None
    weights, middle = bytearray(len(halves)), (len(halves) + 1) // 2
    weights[0::2], weights[1::2] = halves[:middle], halves[middle:]
    return bytes(weights)
