"""Filters and shuffles the shards into one set to train on and one to validate on."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from . import samples

_HELD_OUT_SHARE = 0.01


def shuffled(paths: Sequence[Path]) -> tuple[samples.Samples, samples.Samples]:
    """No position comes twice. Whole shards are held out, as a game's positions are alike."""
    if len(paths) < 2:
        raise ValueError("shuffling needs at least two shards: generate them first")
    shards = [np.array(samples.load(path)) for path in sorted(paths)]
    step = round(1 / _HELD_OUT_SHARE)
    held_out = np.concatenate([np.full(len(s), n % step == 0) for n, s in enumerate(shards)])
    keys = np.concatenate([samples.keys(shard) for shard in shards])
    kept = np.random.default_rng(0).permutation(np.unique(keys, return_index=True)[1])
    everything = np.concatenate(shards)
    return everything.take(kept[~held_out[kept]]), everything.take(kept[held_out[kept]])
