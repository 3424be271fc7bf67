"""Turns self-play into samples: a teacher scores its positions."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pawnstorm.adapters.common.files import replace_file
from pawnstorm.adapters.common.text import read_text
from pawnstorm.adapters.tournament.workers import Workers

from . import samples
from .self_play import walked_positions
from .teacher import hired
from .teacher_network import SUFFIX, teacher_network

_MOST_CENTIPAWNS = 2000
_FOR_A_NETWORK, _FOR_A_SEARCH = (1, 30), (8, 0)
"""Of how many positions one is kept, and the percentage of missteps. A search would score those as
if the capture had been made."""


class Shard(NamedTuple):
    """One job. Its name is its seed."""

    name: str
    size: int
    teacher: str | None
    depth: int
    queue: int


def claim_seed(folder: Path, seed: int, recipe: str) -> None:
    """Raises ValueError if this seed's shards were made otherwise, as they would pass for done."""
    note = folder / f"{seed}.txt"
    if note.exists() and any(folder.glob(f"{seed}-*.npy")):
        if (earlier := read_text(note).strip()) != recipe:
            raise ValueError(
                f"seed {seed} in {folder} has {earlier}, not {recipe}: use another --seed or --work"
            )
    else:
        folder.mkdir(parents=True, exist_ok=True)
        replace_file(note, f"{recipe}\n".encode())


def generate(shards: Iterable[Shard], folder: Path, workers: Workers) -> Iterator[Path]:
    """Make the shards that the folder does not hold yet, and yield each new file."""
    missing = (shard for shard in shards if not (folder / f"{shard.name}.npy").exists())
    for name, found in workers.run(make_shard, missing):
        samples.save(folder / f"{name}.npy", found)
        yield folder / f"{name}.npy"


def make_shard(shard: Shard) -> tuple[str, samples.Samples]:
    """The job of a worker, here or on a cluster. Raises ValueError if the teacher fails."""
    rng = random.Random(shard.name)
    if shard.teacher and shard.teacher.endswith(SUFFIX):
        teacher = teacher_network(Path(shard.teacher))
        boards, whites = walked_positions(shard.size, rng, *_FOR_A_NETWORK)
        scores = teacher.centipawns(boards, whites).round()
    else:
        with hired(shard.teacher) as engine:
            boards, whites = walked_positions(shard.size, rng, *_FOR_A_SEARCH)
            scores = np.fromiter(engine.centipawns(boards, whites, shard.depth, shard.queue), float)
    kept = abs(scores) <= _MOST_CENTIPAWNS
    if not kept.any():
        raise ValueError("the teacher reports no line with a score")
    found = samples.pack(boards[kept], whites[kept], scores[kept])
    # The order of the keys is as good as a shuffle.
    return shard.name, found[np.unique(samples.keys(found), return_index=True)[1]]
