"""Labelled positions as they lie on disk, each seen by the side to move, which plays upwards."""

import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pawnstorm.adapters.common.files import replace_file
from pawnstorm.engine.core import ChessPosition

SAMPLE = np.dtype([("squares", "u1", 32), ("score", "<i2")])
"""Half a byte for each square from a1 to h8, and the teacher's centipawns."""
PLAIN = np.dtype(("V", SAMPLE.itemsize))
"""The same without its fields, which NumPy copies many times faster."""
THEIRS = 8
"""Added to a piece's kind, from 1 for a pawn to 6 for a king, if it is not the mover's."""

Samples = NDArray[np.void]
Boards = NDArray[np.uint8]

_LETTERS = ".PNBRQK..pnbrqk"
_CODES = np.array([max(_LETTERS.find(chr(letter)), 0) for letter in range(128)], np.uint8)
_FLIPPED = np.arange(64) ^ 56
_MIXERS = np.random.default_rng(0).integers(2**63, size=4, dtype=np.uint64) | np.uint64(1)


def codes(squares: str) -> Boards:
    """From the letters of `ChessPosition.squares`, with White's pieces as the mover's."""
    return _CODES[np.frombuffer(squares.encode(), np.uint8)]


def letters(board: Boards) -> str:
    return "".join([_LETTERS[code] for code in board.tolist()])


def pack(boards: Boards, whites: Boards, scores: ArrayLike) -> Samples:
    """From boards as White sees them."""
    boards = np.where(whites[:, None], boards, _for_other_side(boards))
    samples = np.zeros(len(boards), SAMPLE)
    samples["squares"] = boards[:, 0::2] | boards[:, 1::2] << 4
    samples["score"] = scores
    return samples


def boards_of(samples: Samples) -> Boards:
    """A row of 64 codes for each sample."""
    pairs: NDArray[np.uint16] = samples["squares"].astype("<u2")
    return ((pairs | pairs << 4) & 0x0F0F).view(np.uint8)


def keys(samples: Samples) -> NDArray[np.uint64]:
    """Equal for equal positions."""
    words = np.ascontiguousarray(samples["squares"]).view(np.uint64)
    words = (words ^ words >> np.uint64(32)) * _MIXERS
    return np.asarray((words ^ words >> np.uint64(29)).sum(1))


def positions(samples: Samples) -> Iterator[ChessPosition]:
    for board in boards_of(samples).tolist():
        pieces = {square: _LETTERS[code] for square, code in enumerate(board) if code}
        yield ChessPosition(pieces, True, 0, None, 0, 1, False)


def _for_other_side(boards: Boards) -> Boards:
    flipped = boards[:, _FLIPPED]
    return np.where(flipped > 0, flipped ^ THEIRS, flipped)


def save(path: Path, samples: Samples) -> None:
    content = io.BytesIO()
    np.save(content, samples)
    replace_file(path, content.getvalue())


def load(path: Path) -> Samples:
    """Raises ValueError if the file holds something else."""
    try:
        samples: Samples = np.load(path, mmap_mode="r")
    except (ValueError, EOFError):
        samples = np.zeros(0, "V1")
    if samples.dtype != SAMPLE:
        raise ValueError(f"{path} is damaged, or holds no samples: delete it and make it again")
    return samples
