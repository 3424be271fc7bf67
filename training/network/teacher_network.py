"""Labels positions with a teacher's network file, many times faster than a search can be asked for.

The shape is that of Stockfish 16.1 and 17: 22,528 inputs by the king's square, a wide accumulator
whose halves are multiplied in pairs, and for each of eight buckets layers of 16, 32 and 1.
"""

import functools
import io
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..compiling import compiled
from .samples import Boards

SUFFIX = ".nnue"
_SOURCE = Path(__file__).with_name("_teacher_network.pyx")
_VERSION, _PACKED = 0x7AF32F20, b"COMPRESSED_LEB128"
_INPUTS, _BUCKETS, _WIDTHS = 22_528, 8, range(32, 4097, 32)
_UNITS_PER_PAWN = 380


class TeacherNetwork:
    def __init__(self, path: Path) -> None:
        """Raises ValueError if the file has another shape, or OSError."""
        try:
            biases, *self._weights = _read(io.BytesIO(path.read_bytes()))
        except ValueError:
            raise ValueError(f"{path} is damaged, or no network of Stockfish 16.1 or 17") from None
        self._known = (
            np.zeros((2, 64, 64), np.uint8),
            np.tile(biases, (2, 64, 1)),
            np.zeros((2, 64, _BUCKETS), np.int32),
        )

    def centipawns(self, boards: Boards, whites: Boards) -> NDArray[np.float64]:
        """For the side to move. It is fastest if each board is like the one before."""
        scores = np.zeros(len(boards), np.int32)
        compiled(_SOURCE).evaluate(boards, whites, *self._weights, *self._known, scores)
        return scores.astype(np.float64) * (100 / _UNITS_PER_PAWN)


teacher_network = functools.cache(TeacherNetwork)


def _read(file: io.BytesIO) -> list[NDArray[Any]]:
    def plain(kind: str, *shape: int) -> NDArray[Any]:
        size = np.dtype(kind).itemsize * int(np.prod(shape))
        return np.frombuffer(file.read(size), kind).reshape(shape)

    def packed() -> NDArray[np.int32]:
        if file.read(len(_PACKED)) != _PACKED:
            raise ValueError
        content = np.frombuffer(file.read(int(plain("<u4"))), np.uint8)
        numbers = np.zeros(np.count_nonzero(content < 128), np.int32)
        if not compiled(_SOURCE).unpack_numbers(content, numbers):
            raise ValueError
        return numbers

    version, _, description = plain("<u4", 3)
    file.read(description + 4)  # and a checksum of the shape, as before each bucket
    biases = packed().astype(np.int16)
    if version != _VERSION or len(biases) not in _WIDTHS:
        raise ValueError
    rows = packed().astype(np.int16).reshape(_INPUTS, len(biases))
    material_rows, buckets = packed().reshape(_INPUTS, _BUCKETS), []
    for _ in range(_BUCKETS):
        file.read(4)
        buckets.append([
            part
            for size in ((16, len(biases)), (32, 32), (1, 32))
            for part in (plain("<i4", size[0]), plain("i1", *size))
        ])  # fmt: skip
    if file.read(1):
        raise ValueError
    return [biases, rows, material_rows, *map(np.stack, zip(*buckets, strict=True))]
