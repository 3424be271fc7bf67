"""The network as the trainer holds it. docs/training.md describes its shape."""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from pawnstorm.engine import core

from ..compiling import compiled
from .samples import THEIRS, Samples, boards_of

GRADIENT_SOURCE = Path(__file__).with_name("_gradient.pyx")
CENTIPAWNS_PER_UNIT = 170
"""The teacher's centipawns for an output of 1."""
TAIL_WEIGHT = 2e-4
"""Of the plain error in the loss, so that a large lead still differs from a huge one."""
ACTIVITY_WEIGHT = 3e-5
"""Of the products' sum in the loss. The engine skips those that are zero."""
KING, INPUTS_PER_BUCKET, OUTPUT_BUCKETS, SECOND, THIRD = 6, 768, 8, 16, 32
ONE, PRODUCT_ONE, FIRST_ONE = 255, 127, 128
"""The fixed-point 1 of an accumulator, of a product, and of the first layer's weights."""
MOST_ROW = 1000
"""Times 32 pieces, it fits an accumulator."""
MOST_HEAD = 7.9
OUTPUT_BUCKET_OF = np.array([core.network_output_bucket(max(n, 1)) for n in range(33)], np.uint8)
"""By the number of pieces."""
HEAD_PARTS = (SECOND, 2 * SECOND * THIRD, THIRD, THIRD, SECOND, 1)
"""First biases, second weights and biases, last weights, shortcuts, and the last bias."""


class Shape(NamedTuple):
    width: int
    king_buckets: tuple[int, ...]
    """By the rank of a side's king, and by its file from the edge inwards."""
    hazards: int = 0
    """Buckets of rows after the kings', for pieces that stand badly."""

    @property
    def buckets(self) -> int:
        return max(self.king_buckets) + 1

    @property
    def all_buckets(self) -> int:
        return self.buckets + self.hazards

    @property
    def inputs(self) -> int:
        return self.all_buckets * INPUTS_PER_BUCKET

    @property
    def first_hazard(self) -> int:
        """Its input, or 0 if there is none."""
        return self.buckets * INPUTS_PER_BUCKET if self.hazards else 0


SHAPES = {
    "large": Shape(768, (0, 1, 2, 3, 4, 4, 5, 5, *[6] * 8, *[7] * 16), core.NETWORK_HAZARDS),
    "small": Shape(512, (0, 0, 1, 1, *[2] * 4, *[3] * 24)),
}


@functools.cache
def input_table(shape: Shape) -> NDArray[np.int16]:
    """The input for a side, its king's square, and a piece's code and square."""
    table = np.zeros((2, 64, 2 * THEIRS, 64), np.int16)
    for side, king, color, kind, square in np.ndindex(2, 64, 2, KING, 64):
        rank, file = divmod(king ^ 56 * side, 8)
        bucket = shape.king_buckets[4 * rank + min(file, 7 - file)]
        place = core.network_input(side, king, color, kind + 1, square)
        table[side, king, color * THEIRS + kind + 1, square] = bucket * INPUTS_PER_BUCKET + place
    return table


class Weights(NamedTuple):
    """Rounded as in the engine, but for the heads."""

    shape: Shape
    rows: torch.Tensor
    """In parts of ONE."""
    first_weights: torch.Tensor
    heads: torch.Tensor


class Layers(torch.nn.Module):
    """All after the accumulator. Output buckets learn their differences from a common part."""

    def __init__(self, width: int) -> None:
        super().__init__()
        head = torch.zeros(sum(HEAD_PARTS))
        parts = head.split_with_sizes(HEAD_PARTS)
        first_biases, second_weights, second_biases, last_weights, shortcuts, _ = parts
        first_biases.fill_(0.3)
        second_biases.fill_(0.3)
        for weights in (second_weights, last_weights, shortcuts):
            weights.normal_(std=0.2)
        self.common_first = torch.nn.Parameter(0.1 * torch.randn(width, SECOND))
        self.bucket_first = torch.nn.Parameter(torch.zeros(OUTPUT_BUCKETS, width, SECOND))
        self.common_head = torch.nn.Parameter(head)
        self.bucket_heads = torch.nn.Parameter(torch.zeros(OUTPUT_BUCKETS, len(head)))

    def forward(self) -> tuple[torch.Tensor, torch.Tensor]:
        first = _as_if_exact(self.common_first + self.bucket_first, FIRST_ONE)
        return first, self.common_head + self.bucket_heads

    @torch.no_grad()
    def keep_in_range(self) -> None:
        for common, own, most in (
            (self.common_first, self.bucket_first, 127 / FIRST_ONE),
            (self.common_head, self.bucket_heads, MOST_HEAD),
        ):
            own.copy_((common + own).clamp(-most, most) - common)


def _as_if_exact(values: torch.Tensor, one: float) -> torch.Tensor:
    """Rounded, with the gradient of what is not."""
    return values + ((values * one).round() / one - values).detach()


def targets(samples: Samples) -> NDArray[np.float32]:
    return samples["score"].astype(np.float32) / np.float32(CENTIPAWNS_PER_UNIT)


def products(weights: Weights, samples: Samples) -> torch.Tensor:
    """Those of the side to move, and then the other's."""
    shape, boards, found = weights.shape, np.ascontiguousarray(samples["squares"]), []
    for side in compiled(GRADIENT_SOURCE).list_inputs(
        boards, input_table(shape), shape.first_hazard
    ):
        chosen = torch.tensor([row for rows in side for row in rows])
        starts = torch.tensor([0, *map(len, side[:-1])]).cumsum(0)
        half = torch.nn.functional.embedding_bag(chosen, weights.rows, starts, mode="sum")
        first, second = torch.nn.functional.hardtanh(half, 0, ONE).chunk(2, 1)
        whole = first * second
        exact = whole / ONE**2
        found.append(exact + ((whole + 256) // 512 / PRODUCT_ONE - exact).detach())
    return torch.cat(found, 1)


def evaluate(weights: Weights, samples: Samples) -> tuple[torch.Tensor, torch.Tensor]:
    """What the network says, put plainly, and the sum of its products.

    The compiled gradient and the engine must agree.
    """
    neurons, pieces = products(weights, samples), np.count_nonzero(boards_of(samples), 1)
    buckets = torch.from_numpy(OUTPUT_BUCKET_OF[pieces]).long()
    heads = weights.heads[buckets].split_with_sizes(HEAD_PARTS, 1)
    first_biases, second_weights, second_biases, last_weights, shortcuts, last_bias = heads
    sums = (neurons @ weights.first_weights)[buckets, torch.arange(len(buckets))] + first_biases
    second = torch.cat([sums, sums.square()], 1).clamp(0, 1)
    third = (second[:, None] @ second_weights.view(-1, 2 * SECOND, THIRD))[:, 0] + second_biases
    score = (third.clamp(0, 1) * last_weights).sum(1) + (sums * shortcuts).sum(1) + last_bias[:, 0]
    return score, neurons.sum(1)


def losses(weights: Weights, samples: Samples, activity_weight: float = 0.0) -> torch.Tensor:
    (said, activity), wanted = evaluate(weights, samples), torch.from_numpy(targets(samples))
    errors = (said.sigmoid() - wanted.sigmoid()).square() + TAIL_WEIGHT * (said - wanted).square()
    return errors + activity_weight * activity
