"""The compiled gradient of the loss."""

from pathlib import Path

import numpy as np
import torch

from ..compiling import compiled
from . import model
from .samples import THEIRS, Samples, boards_of

_SOURCE = Path(__file__).with_name("_gradient.pyx")
_SAMPLES_AT_ONCE = 2048
_KINGS = np.array([model.KING, model.KING + THEIRS], np.uint8)


def _tiled(matrix: torch.Tensor) -> torch.Tensor:
    return (
        torch.unflatten(matrix, 1, (-1, compiled(_SOURCE).TILE_WIDTH)).transpose(0, 1).contiguous()
    )


def backward(weights: model.Weights, samples: Samples) -> float:
    """Like `model.losses(weights, samples).sum().backward()`, but faster. Returns the mean loss."""
    inputs = np.zeros((2, len(samples), 32), np.int16)
    pieces = np.zeros(len(samples), np.uint8)
    compiled(_SOURCE).find_inputs(boards_of(samples), model.input_table(), _KINGS, inputs, pieces)
    # Positions with the same king buckets share rows, and equal counts make loops predictable.
    king_buckets = inputs[:, :, 0] // (model.SHAPE["inputs"] // model.SHAPE["king_buckets"])
    order, targets = np.lexsort((pieces, *king_buckets)), model.targets(samples)
    tiled = [_tiled(weights.rows), _tiled(weights.outputs), weights.biases]
    slopes = [torch.zeros_like(tensor) for tensor in tiled]
    neurons = torch.empty(len(tiled[1]), _SAMPLES_AT_ONCE, compiled(_SOURCE).TILE_WIDTH)
    room = neurons, torch.empty(_SAMPLES_AT_ONCE)
    arrays = [tensor.detach().numpy() for tensor in (*tiled, *slopes, *room)]
    loss = 0.0
    for some in np.array_split(order, -(-len(order) // _SAMPLES_AT_ONCE)):
        buckets = model.OUTPUT_BUCKET_OF[pieces[some]]
        positions = inputs.take(some, 1), pieces[some], buckets, targets[some]
        loss += compiled(_SOURCE).add_gradient(*positions, *arrays, model.TAIL_WEIGHT)
    torch.autograd.backward(tiled, slopes)
    return loss / len(samples)
