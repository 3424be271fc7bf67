"""Network files: a header that names the format and holds a checksum, and then the weights.

In format 1 their even bytes come before their odd ones, which zlib then packs to about half. Later
formats have them as they are, so that a large network loads quickly.
"""

import os
import struct
import zlib
from collections.abc import Callable
from typing import TypeVar

_HEADER = struct.Struct("<14sHI")
_MAGIC, _LATEST = b"Pawnstorm net\n", 3
_MOST_BYTES = 64 << 20

Loaded = TypeVar("Loaded")


def as_file(weights: bytes, version: int = 1) -> bytes:
    packed = zlib.compress(weights[0::2] + weights[1::2], 9) if version == 1 else weights
    return _HEADER.pack(_MAGIC, version, zlib.crc32(packed)) + packed


def load_network(
    path: str, is_shipped: bool, game: str, *readers: Callable[[bytes], Loaded]
) -> Loaded:
    """By the reader for its format, from 1. Raises ValueError, naming the file and the cause."""
    try:
        version, weights = read_file(path, len(readers))
        return readers[version - 1](weights)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        cure = "; install Pawnstorm again" if is_shipped else ""
        raise ValueError(f"cannot load the {game} network {path}: {reason}{cure}") from None


def read_weights(path: str | os.PathLike[str]) -> bytes:
    return read_file(path)[1]


def read_file(path: str | os.PathLike[str], latest: int = _LATEST) -> tuple[int, bytes]:
    """Its format and its weights. Raises ValueError or OSError."""
    if not os.path.isfile(path):
        raise ValueError("it is not a file" if os.path.exists(path) else "there is no such file")
    with open(path, "rb") as file:
        header, packed = file.read(_HEADER.size), file.read(_MOST_BYTES)
    if len(header) < _HEADER.size or not header.startswith(_MAGIC):
        raise ValueError("it is damaged, or is no Pawnstorm network")
    _, version, checksum = _HEADER.unpack(header)
    if not 1 <= version <= latest:
        raise ValueError(f"it has format {version}, and this Pawnstorm reads up to {latest}")
    if zlib.crc32(packed) != checksum:
        raise ValueError("it is damaged (its checksum is wrong)")
    if version > 1:
        return version, packed
    try:
        halves = zlib.decompressobj().decompress(packed, _MOST_BYTES)
    except zlib.error:
        raise ValueError("it is damaged (its weights cannot be unpacked)") from None
    weights, middle = bytearray(len(halves)), (len(halves) + 1) // 2
    weights[0::2], weights[1::2] = halves[:middle], halves[middle:]
    return version, bytes(weights)
