"""A smaller network cut out of a trained one. It is a better start than random weights."""

import numpy as np
import torch

from . import model
from .samples import Samples, boards_of


def narrowed(weights: model.Weights, shape: model.Shape, some: Samples) -> model.Weights:
    """With the products that matter most in these samples. Raises ValueError for a wider shape."""
    old, pairs = weights.shape, weights.shape.width // 2
    if shape.width > old.width:
        raise ValueError(f"a network of width {old.width} cannot start one of {shape.width}")
    effects = model.products(weights, some).var(0) * weights.first_weights.square().sum((0, 2))
    kept = effects.view(2, pairs).sum(0).topk(shape.width // 2).indices.sort().values
    both = torch.cat([kept, kept + pairs])
    buckets = weights.rows[:, both].view(old.all_buckets, -1)
    rows = (_shares(old, shape, some) @ buckets).round().view(-1, shape.width)
    return model.Weights(shape, rows, weights.first_weights[:, both], weights.heads)


def _shares(old: model.Shape, new: model.Shape, some: Samples) -> torch.Tensor:
    """Of each old king bucket in each new one, by where the kings stand. Hazards are kept
    where both shapes have them."""
    kings = np.concatenate([np.arange(64), (boards_of(some) == model.KING).argmax(1)])
    places = (
        model.input_table(one)[0, kings, 1, 0] // model.INPUTS_PER_BUCKET for one in (new, old)
    )
    counts = np.zeros((new.all_buckets, old.all_buckets), np.float32)
    counts[new.buckets :, old.buckets :] = np.eye(new.hazards, old.hazards)
    np.add.at(counts, tuple(places), 1)
    return torch.from_numpy(counts / counts.sum(1, keepdims=True).clip(1))
