"""The network in floating point. Its shape and inputs are those of engine/_network.pyx."""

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
MOST_HEAD_WEIGHT = (2**15 // SHAPE["neuron_one"] - 1) / SHAPE["output_one"]
"""The engine multiplies a weight and a neuron in 16 bits."""
KING = 6


@functools.cache
def input_table() -> NDArray[np.int16]:
    """The input for a side, its king's square, and a man's code and square."""
    table = np.zeros((2, 64, 2 * THEIRS, 64), np.int16)
    for side, king, color, kind, square in np.ndindex(2, 64, 2, KING, 64):
        row = core.network_input(side, king, color, kind + 1, square)
        table[side, king, color * THEIRS + kind + 1, square] = row
    return table


HEAD_FOR_MEN = np.array([core.network_output_bucket(max(men, 1)) for men in range(33)], np.uint8)


class Weights(NamedTuple):
    """As the engine has them, but for rounding."""

    rows: torch.Tensor
    heads: torch.Tensor
    biases: torch.Tensor


class Network(torch.nn.Module):
    """Zones and heads learn their differences from a common part, so rare ones need few samples."""

    def __init__(self) -> None:
        super().__init__()
        zones, width, heads = SHAPE["king_buckets"], SHAPE["width"], SHAPE["output_buckets"]
        rows = 0.04 * torch.randn(SHAPE["inputs"] // zones, width)
        # A side always sees its own king, so those rows serve as the first layer's biases.
        rows[input_table()[0, :, KING].diagonal() % len(rows)] += 0.2
        self.common_rows = torch.nn.Parameter(rows)
        self.zone_rows = torch.nn.Parameter(torch.zeros(zones, *rows.shape))
        self.common_head = torch.nn.Parameter(0.05 * torch.randn(1, 2 * width))
        self.own_heads = torch.nn.Parameter(torch.zeros(heads, 2 * width))
        self.biases = torch.nn.Parameter(torch.zeros(heads))

    def weights(self) -> Weights:
        rows = (self.common_rows + self.zone_rows).flatten(0, 1)
        return Weights(rows, self.common_head + self.own_heads, self.biases)

    @torch.no_grad()
    def keep_in_range(self) -> None:
        heads = (self.common_head + self.own_heads).clamp(-MOST_HEAD_WEIGHT, MOST_HEAD_WEIGHT)
        self.own_heads.copy_(heads - self.common_head)


def targets(samples: Samples) -> NDArray[np.float32]:
    return samples["score"].astype(np.float32) / CENTIPAWNS_PER_UNIT


def outputs(weights: Weights, samples: Samples) -> torch.Tensor:
    """What the network says, put plainly. The compiled gradient and the engine must agree."""
    boards = boards_of(samples)
    owners, squares = np.nonzero(boards)
    men = np.bincount(owners)
    starts, sums = torch.from_numpy(men.cumsum() - men), []
    for side in (0, 1):
        kings = (boards == KING + side * THEIRS).argmax(1)
        inputs = input_table()[side, kings[owners], boards[owners, squares], squares]
        chosen = torch.from_numpy(inputs).long()
        sums.append(torch.nn.functional.embedding_bag(chosen, weights.rows, starts, mode="sum"))
    neurons = torch.cat(sums, 1).clamp(0, 1).square()
    heads = torch.from_numpy(HEAD_FOR_MEN[men]).long()
    return (neurons * weights.heads[heads]).sum(1) + weights.biases[heads]


def losses(weights: Weights, samples: Samples) -> torch.Tensor:
    said, wanted = outputs(weights, samples), torch.from_numpy(targets(samples))
    return (said.sigmoid() - wanted.sigmoid()).square() + TAIL_WEIGHT * (said - wanted).square()
