"""Trains the network, and goes on from its checkpoint after a stop."""

import io
from collections.abc import Iterator
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, NamedTuple

import numpy as np
import torch

from pawnstorm.adapters.common.files import replace_file

from . import gradient, model
from .samples import Samples

BATCH = 16_384
_STEPS_PER_CHECKPOINT = 1000
_WARM_UP_STEPS = 50
_RATE_TIMES_ROOT_MEMORY = 0.2
"""Weights end up about this large, however long their memory. Larger ones saturate the neurons."""
_MEMORY_IN_PASSES = 1.0
"""Weights decay so that they forget in about this many passes over the samples."""
_LEAST_MEMORY_IN_STEPS = 1000
_KING_BUCKET_DECAY = 3
"""Times that of the other weights, as a king bucket has fewer samples to go by."""
_VALIDATION_SAMPLES = 200_000
_UNREADABLE = (EOFError, LookupError, OSError, RuntimeError, TypeError, ValueError, UnpicklingError)


class Progress(NamedTuple):
    step: int
    loss: float
    held_out_loss: float


def train(data: Samples, held_out: Samples, steps: int, checkpoint: Path) -> Iterator[Progress]:
    """Raises ValueError if the checkpoint is damaged, or of another run."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    network = model.Network()
    others = [tensor for tensor in network.parameters() if tensor is not network.bucket_rows]
    memory = max(_MEMORY_IN_PASSES * len(data) / BATCH, _LEAST_MEMORY_IN_STEPS)
    rate = _RATE_TIMES_ROOT_MEMORY / memory**0.5
    decay = 1 / (rate * memory)
    groups = [
        {"params": others, "weight_decay": decay},
        {"params": [network.bucket_rows], "weight_decay": _KING_BUCKET_DECAY * decay},
    ]
    optimiser = torch.optim.AdamW(groups, rate, (0.9, 0.99), fused=True)
    run, done = [len(data), steps], 0
    if checkpoint.exists():
        saved = _read(checkpoint, network)
        if saved["run"] != run:
            earlier = "{:,} positions and {:,} steps".format(*saved["run"])
            raise ValueError(f"{checkpoint} is of a run with {earlier}: delete it to start anew")
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]

    losses = []
    for step in range(done + 1, steps + 1):
        for group in optimiser.param_groups:
            group["lr"] = rate * min(step / _WARM_UP_STEPS, 1 - (step - 1) / steps)
        optimiser.zero_grad()
        losses.append(gradient.backward(network.weights(), _batch(data, step)))
        optimiser.step()
        network.keep_in_range()
        if step % _STEPS_PER_CHECKPOINT == 0 or step == steps:
            content = io.BytesIO()
            states = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save({"run": run, "step": step, **states}, content)
            replace_file(checkpoint, content.getvalue())
            yield Progress(step, float(np.mean(losses)), _loss(network, held_out))
            losses.clear()


def trained_weights(checkpoint: Path) -> model.Weights:
    network = model.Network()
    _read(checkpoint, network)
    return model.Weights(*(tensor.detach() for tensor in network.weights()))


def _batch(data: Samples, step: int) -> Samples:
    """Each pass takes every sample once, and cuts its batches at other places."""
    size = min(BATCH, len(data))
    epoch, number = divmod(step, len(data) // size)
    rng = np.random.default_rng(epoch)
    start = rng.integers(size) + size * rng.permutation(len(data) // size)[number]
    return data.take(np.arange(start, start + size), mode="wrap")


@torch.no_grad()
def _loss(network: model.Network, samples: Samples) -> float:
    samples, weights = samples[:_VALIDATION_SAMPLES], network.weights()
    starts = range(0, len(samples), BATCH)
    return float(
        torch.cat([model.losses(weights, samples[at : at + BATCH]) for at in starts]).mean()
    )


def _read(checkpoint: Path, network: model.Network) -> dict[str, Any]:
    try:
        saved: dict[str, Any] = torch.load(checkpoint, weights_only=True)
        # By place, like the optimiser's state, so that a checkpoint outlives a change of names.
        tensors = zip(network.state_dict(), dict(saved["network"]).values(), strict=True)
        network.load_state_dict(dict(tensors))
    except FileNotFoundError:
        raise ValueError(f"there is no {checkpoint}: train first") from None
    except _UNREADABLE:
        raise ValueError(f"{checkpoint} is damaged, or of a network of another shape") from None
    return saved
