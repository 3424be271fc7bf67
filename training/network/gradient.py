"""The rows of the network, and a step of training on several threads."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from ..compiling import compiled
from . import model
from .samples import PLAIN, SAMPLE, THEIRS, Samples, boards_of

BETAS = 0.9, 0.99
_TILE = 128
_KING_BUCKET_DECAY = 3
"""Times that of the other weights, as a king bucket has fewer samples to go by."""


def _zeros(*shape: int, kind: type = np.float32) -> NDArray[Any]:
    """Starting on a cache line. NumPy asks for large pages, and PyTorch does not."""
    size = np.dtype(kind).itemsize * int(np.prod(shape))
    block = np.zeros(size + 64, np.uint8)
    return block[-block.ctypes.data % 64 :][:size].view(kind).reshape(shape)


class Rows:
    """With their optimiser. King buckets learn their differences from a common part."""

    def __init__(self, shape: model.Shape, threads: int) -> None:
        tiles, inputs = shape.width // _TILE, model.INPUTS_PER_BUCKET
        self.shape, self._compiled = shape, compiled(model.GRADIENT_SOURCE)
        self.state = _zeros(tiles, inputs, shape.all_buckets + 1, 3, _TILE)
        """As `step_rows` describes it."""
        self.rounded = _zeros(shape.inputs, shape.width, kind=np.int16)
        self.slopes = _zeros(threads, tiles, shape.inputs, _TILE)
        self._scratch = _zeros(
            threads, self._compiled.SCRATCH_PER_NEURON * shape.width, kind=np.uint32
        )
        self._pool = ThreadPoolExecutor(
            threads, initializer=torch.set_flush_denormal, initargs=(True,)
        )
        self.state[:, :, -1, 0] = 0.05 * torch.randn(tiles, inputs, _TILE).numpy()
        self.round()

    def round(self) -> None:
        self._step(0.0, 1.0, 1.0, 0.0, 0.0)

    def take(self, rows: NDArray[np.int16]) -> None:
        """Begin with those of a network that is already trained."""
        inputs, kings = model.INPUTS_PER_BUCKET, self.shape.buckets
        buckets = self.shape.all_buckets
        tiled = rows.reshape(buckets, inputs, 2, -1, _TILE // 2).transpose(3, 1, 0, 2, 4)
        weights = tiled.reshape(-1, inputs, buckets, _TILE) / np.float32(model.ONE)
        self.state[:, :, -1, 0] = common = np.median(weights[:, :, :kings], 2)
        weights[:, :, :kings] -= common[:, :, None]
        self.state[:, :, :-1, 0] = weights
        self.round()

    def backward(self, layers: tuple[torch.Tensor, ...], samples: Samples) -> tuple[float, float]:
        """Like `model.losses(...).sum().backward()`, but the rows' slopes stay here.

        Returns the mean loss, and the share of the products that are above zero.
        """
        table, arrays = model.input_table(self.shape), [one.detach().numpy() for one in layers]

        def share(thread: int) -> tuple[float, float, list[torch.Tensor]]:
            some = _by_king_buckets(samples[thread :: len(self.slopes)], table)
            slopes = [torch.zeros_like(one) for one in layers]
            loss, activity = self._compiled.add_gradient(
                *(
                    np.ascontiguousarray(some["squares"]),
                    model.OUTPUT_BUCKET_OF,
                    model.targets(some),
                ),
                *(table, self.shape.first_hazard, self.rounded, *arrays),
                *(self.slopes[thread], *(one.numpy() for one in slopes)),
                *(self._scratch[thread], model.TAIL_WEIGHT, model.ACTIVITY_WEIGHT),
            )
            return loss, activity, slopes

        losses, activities, slopes = zip(
            *self._pool.map(share, range(len(self.slopes))), strict=True
        )
        torch.autograd.backward(
            layers, [torch.stack(parts).sum(0) for parts in zip(*slopes, strict=True)]
        )
        return sum(losses) / len(samples), sum(activities) / len(samples) / self.shape.width

    def step(self, number: int, rate: float, decay: float) -> None:
        """AdamW's step of this number, from 1."""
        shares = [(1 - beta) / (1 - beta**number) for beta in BETAS]
        self._step(rate, 1 - rate * decay, 1 - rate * decay * _KING_BUCKET_DECAY, *shares)

    def _step(self, *settings: float) -> None:
        def step_tile(tile: int) -> None:
            arrays = self.slopes, self.state, self.rounded, self.shape.buckets
            self._compiled.step_rows(tile, *arrays, *settings, model.MOST_ROW)

        list(self._pool.map(step_tile, range(len(self.state))))


def _by_king_buckets(samples: Samples, table: NDArray[np.int16]) -> Samples:
    """Neighbours then share rows, and equal counts of pieces make the loops predictable."""
    boards = boards_of(samples)
    key = np.count_nonzero(boards, 1).astype(np.uint16)
    for side in (0, 1):
        kings = (boards == model.KING + side * THEIRS).argmax(1)
        bucket = table[side, kings, 1, 0] // model.INPUTS_PER_BUCKET
        key |= bucket.astype(np.uint16) << 6 + 5 * side
    ordered: Samples = samples.view(PLAIN).take(key.argsort(kind="stable")).view(SAMPLE)
    return ordered
