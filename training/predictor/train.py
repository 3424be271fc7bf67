"""Fits a predictor to shards of samples, and goes on from its checkpoint after a stop."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from pawnstorm.adapters.common.files import replace_file

from . import samples
from .model import Predictor, Widths
from .samples import Shard

RATE, _WEIGHT_DECAY = 0.003, 0.06
RATE_OF_TRAINED = 0.0006
_LARGEST_BATCH, _FEWEST_STEPS = 1024, 1000
"""A short run takes smaller batches, so that it still makes about this many steps."""
_WARM_UP_STEPS = 100
_KEEP_IN_RANGE_EVERY = 16
_SHARDS_PER_CHECKPOINT = 10


class Lesson(NamedTuple):
    """One pass over one shard."""

    path: Path
    target_only: bool = False


class Quality(NamedTuple):
    loss: float
    likeliest: float
    """The share of positions in which the likeliest move is the person's."""
    drawn: float
    """The share in which a move drawn by the probabilities is."""

    def __str__(self) -> str:
        return f"loss {self.loss:.4f}, likeliest {self.likeliest:.1%}, drawn {self.drawn:.1%}"


def new_predictor(widths: Widths) -> Predictor:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    return Predictor(widths)


def trained(widths: Widths, checkpoint: Path) -> Predictor:
    predictor = new_predictor(widths)
    predictor.load_state_dict(torch.load(checkpoint, weights_only=True)["predictor"])
    return predictor


def train(
    predictor: Predictor, lessons: Sequence[Lesson], checkpoint: Path, rate: float
) -> Iterator[int]:
    """Yields the number of lessons done at each checkpoint."""
    optimiser = torch.optim.AdamW(
        predictor.parameters(), rate, (0.9, 0.99), weight_decay=_WEIGHT_DECAY, fused=True
    )
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        predictor.load_state_dict(saved["predictor"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    chosen = [samples.positions_in(*lesson) for lesson in lessons]
    size = min(max(sum(map(len, chosen)) // _FEWEST_STEPS, 16), _LARGEST_BATCH)
    steps = [len(positions) // size for positions in chosen]
    for number in range(done, len(lessons)):
        shard = samples.load(lessons[number].path)
        order = np.random.default_rng(number).permutation(chosen[number])
        for index in range(steps[number]):
            step = sum(steps[:number]) + index
            share = min((step + 1) / _WARM_UP_STEPS, 1 - step / sum(steps))
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.zero_grad(set_to_none=False)
            batch = shard.batch(np.sort(order[index * size : (index + 1) * size]))
            (-predictor(batch)[:, 0].mean()).backward()
            optimiser.step()
            if step % _KEEP_IN_RANGE_EVERY == 0:
                predictor.keep_in_range()
        if (done := number + 1) % _SHARDS_PER_CHECKPOINT == 0 or done == len(lessons):
            content = io.BytesIO()
            states = {"predictor": predictor.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save({"done": done, **states}, content)
            replace_file(checkpoint, content.getvalue())
            yield done


@torch.no_grad()
def quality(predictor: Predictor, shard: Shard) -> Quality:
    tables = [predictor(batch) for batch in shard.batches()]
    played = torch.cat([table[:, 0] for table in tables])
    hits = torch.cat([table.argmax(1) == 0 for table in tables])
    return Quality(-float(played.mean()), float(hits.float().mean()), float(played.exp().mean()))
