"""Batches from shards on disk, in little memory."""

import functools
from pathlib import Path

import numpy as np

from . import samples
from .samples import Samples

BATCH = 32_768
_HELD_OUT_ONE_IN, _MOST_HELD_OUT = 200, 200_000
_SLICES, _SLICES_AT_ONCE = 16, 512


class Stream:
    """A shard is shuffled in itself, so it is enough to mix slices of many.

    Whole shards are held out, as a game's positions are alike.
    """

    def __init__(self, folder: Path) -> None:
        """Raises ValueError if there are too few shards, or one is damaged."""
        paths = sorted(folder.glob("*.npy"))
        held = [path for path in paths if _number(path) % _HELD_OUT_ONE_IN == 0]
        self._paths = [path for path in paths if path not in held]
        if not (held and self._paths):
            raise ValueError("training needs at least two shards: generate them first")
        self.held_out = np.concatenate(
            [samples.load(path)[: _MOST_HELD_OUT // len(held)] for path in held]
        )
        self.size = sum(len(samples.load(path)) for path in self._paths)
        slices = len(self._paths) * _SLICES
        self._windows_a_pass = max(slices // _SLICES_AT_ONCE, 1)
        self._batches_a_window = max(self.size // self._windows_a_pass // BATCH, 1)
        self._window = functools.lru_cache(1)(self._read_window)

    def batch(self, number: int) -> Samples:
        """Each pass takes every sample once. It follows from the number and the shards alone."""
        window, place = divmod(number, self._batches_a_window)
        return self._window(window)[place :: self._batches_a_window].copy().view(samples.SAMPLE)

    def _read_window(self, number: int) -> Samples:
        epoch, place = divmod(number, self._windows_a_pass)
        order = np.random.default_rng(epoch).permutation(len(self._paths) * _SLICES)
        parts = []
        for chosen in np.sort(order[place :: self._windows_a_pass]):
            shard, part = (
                samples.load(self._paths[chosen // _SLICES]).view(samples.PLAIN),
                chosen % _SLICES,
            )
            parts.append(
                shard[part * len(shard) // _SLICES : (part + 1) * len(shard) // _SLICES].tobytes()
            )
        return np.frombuffer(b"".join(parts), samples.PLAIN)


def _number(path: Path) -> int:
    digits = path.stem.rpartition("-")[2]
    return int(digits) if digits.isdecimal() else 1
