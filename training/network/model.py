"""The network in floating point. Its shape and inputs are those of engine/chess/_network.pyx."""

import functools
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from pawnstorm.engine import core

from .samples import THEIRS, Samples, boards_of

SHAPE = core.NETWORK_SHAPE
CENTIPAWNS_PER_UNIT = 170
"""The teacher's centipawns for an output of 1."""
TAIL_WEIGHT = 2e-4
"""Of the plain error in the loss, so that a large lead still differs from a huge one."""
MOST_OUTPUT_WEIGHT = (2**15 // SHAPE["neuron_one"] - 1) / SHAPE["output_one"]
"""The engine multiplies a weight and a neuron in 16 bits."""
KING = 6


@functools.cache
def input_table() -> NDArray[np.int16]:
    """The input for a side, its king's square, and a piece's code and square."""
    table = np.zeros((2, 64, 2 * THEIRS, 64), np.int16)
    for side, king, color, kind, square in np.ndindex(2, 64, 2, KING, 64):
        row = core.network_input(side, king, color, kind + 1, square)
        table[side, king, color * THEIRS + kind + 1, square] = row
    return table


OUTPUT_BUCKET_OF = np.array([core.network_output_bucket(max(n, 1)) for n in range(33)], np.uint8)
"""By the number of pieces."""


class Weights(NamedTuple):
    """As the engine has them, but for rounding."""

    rows: torch.Tensor
    outputs: torch.Tensor
    biases: torch.Tensor


class Network(torch.nn.Module):
    """Buckets learn their differences from a common part, so rare ones need few samples."""

    def __init__(self) -> None:
        super().__init__()
        king_buckets, output_buckets = SHAPE["king_buckets"], SHAPE["output_buckets"]
        width = SHAPE["width"]
        rows = 0.04 * torch.randn(SHAPE["inputs"] // king_buckets, width)
        # A side always sees its own king, so those rows serve as the first layer's biases.
        rows[input_table()[0, :, KING].diagonal() % len(rows)] += 0.2
        self.common_rows = torch.nn.Parameter(rows)
        self.bucket_rows = torch.nn.Parameter(torch.zeros(king_buckets, *rows.shape))
        self.common_outputs = torch.nn.Parameter(0.05 * torch.randn(1, 2 * width))
        self.bucket_outputs = torch.nn.Parameter(torch.zeros(output_buckets, 2 * width))
        self.biases = torch.nn.Parameter(torch.zeros(output_buckets))

    def weights(self) -> Weights:
        rows = (self.common_rows + self.bucket_rows).flatten(0, 1)
        return Weights(rows, self.common_outputs + self.bucket_outputs, self.biases)

    @torch.no_grad()
    def keep_in_range(self) -> None:
        outputs = self.common_outputs + self.bucket_outputs
        outputs.clamp_(-MOST_OUTPUT_WEIGHT, MOST_OUTPUT_WEIGHT)
        self.bucket_outputs.copy_(outputs - self.common_outputs)


def targets(samples: Samples) -> NDArray[np.float32]:
    return samples["score"].astype(np.float32) / np.float32(CENTIPAWNS_PER_UNIT)


def evaluate(weights: Weights, samples: Samples) -> torch.Tensor:
    """What the network says, put plainly. The compiled gradient and the engine must agree."""
    boards = boards_of(samples)
    owners, squares = np.nonzero(boards)
    pieces = np.bincount(owners)
    starts, halves = torch.from_numpy(pieces.cumsum() - pieces), []
    for side in (0, 1):
        kings = (boards == KING + side * THEIRS).argmax(1)
        inputs = input_table()[side, kings[owners], boards[owners, squares], squares]
        chosen = torch.from_numpy(inputs).long()
        halves.append(torch.nn.functional.embedding_bag(chosen, weights.rows, starts, mode="sum"))
    accumulator = torch.cat(halves, 1)
    neurons = accumulator.clamp(0, 1).square()
    buckets = torch.from_numpy(OUTPUT_BUCKET_OF[pieces]).long()
    return (neurons * weights.outputs[buckets]).sum(1) + weights.biases[buckets]


def losses(weights: Weights, samples: Samples) -> torch.Tensor:
    said, wanted = evaluate(weights, samples), torch.from_numpy(targets(samples))
    return (said.sigmoid() - wanted.sigmoid()).square() + TAIL_WEIGHT * (said - wanted).square()
