"""Turns games into files of samples.

Most legal moves are ones that nobody plays. A small draft of the predictor tells which, and only
a random few of those are kept, each weighted to stand for the rest. That trains three times as
fast, and as well.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from . import samples
from .games import Game, Part
from .model import DRAFT
from .samples import Samples, Shard
from .train import trained

_SURELY_KEPT = 1 / 30
"""A move that is less likely than this is kept in proportion to its probability."""
_LEAST_CHANCE = 0.02


class Order(NamedTuple):
    path: Path
    games: list[Game]
    seed: int
    part: Part = "training"
    draft: Path | None = None
    """Without one, all moves are kept."""


def make_shard(order: Order) -> Path:
    made = samples.describe(order.games, order.part, order.seed)
    samples.save(order.path, _thinned(made, order.draft, order.seed) if order.draft else made)
    return order.path


@torch.no_grad()
def _thinned(made: Samples, checkpoint: Path, seed: int) -> Samples:
    draft, shard = trained(DRAFT, checkpoint), Shard(made)
    found = [
        (draft(batch).exp().numpy()[batch.owners, batch.places], batch.places)
        for batch in shard.batches()
    ]
    probabilities, places = map(np.concatenate, zip(*found, strict=True))
    chances = np.clip(probabilities / _SURELY_KEPT, _LEAST_CHANCE, 1)
    kept = (np.random.default_rng(seed).random(len(chances)) < chances) | (places == 0)
    # The played move is weighted like any other, although it is always kept. Else the weights
    # would give it away.
    return shard.with_moves(kept, -np.log(chances))
