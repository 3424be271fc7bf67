"""Network files: a header that names the format and holds a checksum, and then the weights.

Their even bytes come before their odd ones, which zlib then packs to about half.
"""

import os
import struct
import zlib
from collections.abc import Callable

_HEADER = struct.Struct("<14sHI")
_MAGIC, _VERSION = b"Pawnstorm net\n", 1
_MOST_BYTES = 64 << 20


def as_file(weights: bytes) -> bytes:
    packed = zlib.compress(weights[0::2] + weights[1::2], 9)
    return _HEADER.pack(_MAGIC, _VERSION, zlib.crc32(packed)) + packed


def load_network(path: str, shipped: str, game: str, install: Callable[[bytes], None]) -> None:
    """Raises ValueError, naming the file and the cause."""
    try:
        install(read_weights(path))
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        cure = "; install Pawnstorm again" if path == shipped else ""
        raise ValueError(f"cannot load the {game} network {path}: {reason}{cure}") from None


def read_weights(path: str | os.PathLike[str]) -> bytes:
    """Raises ValueError or OSError."""
    if not os.path.isfile(path):
        raise ValueError("it is not a file" if os.path.exists(path) else "there is no such file")
    with open(path, "rb") as file:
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
