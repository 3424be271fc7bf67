"""Trains the network, and goes on from its checkpoint after a stop."""

import io
import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from pawnstorm.adapters.files import replace_file

from . import gradient, model
from .samples import Samples

BATCH = 8192
_STEPS_PER_CHECKPOINT = 2500
_WARM_UP_STEPS = 50
_RATE = 6e-3
_DECAY, _ZONE_DECAY = 0.01, 0.1
_JUDGED_SAMPLES = 200_000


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
    others = [tensor for tensor in network.parameters() if tensor is not network.zone_rows]
    groups = [{"params": others}, {"params": [network.zone_rows], "weight_decay": _ZONE_DECAY}]
    optimiser = torch.optim.AdamW(groups, _RATE, (0.9, 0.99), weight_decay=_DECAY, fused=True)
    run, done = [len(data), steps], 0
    if checkpoint.exists():
        saved = _read(checkpoint, network)
        if saved["run"] != run:
            raise ValueError(f"{checkpoint} is of other samples or steps: delete it to start anew")
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]

    losses = []
    for step in range(done + 1, steps + 1):
        for group in optimiser.param_groups:
            group["lr"] = _RATE * min(step / _WARM_UP_STEPS, 1 - (step - 1) / steps)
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
    dice = np.random.default_rng(epoch)
    start = dice.integers(size) + size * dice.permutation(len(data) // size)[number]
    return data.take(np.arange(start, start + size), mode="wrap")


@torch.no_grad()
def _loss(network: model.Network, samples: Samples) -> float:
    samples, weights = samples[:_JUDGED_SAMPLES], network.weights()
    starts = range(0, len(samples), BATCH)
    return float(
        torch.cat([model.losses(weights, samples[at : at + BATCH]) for at in starts]).mean()
    )


def _read(checkpoint: Path, network: model.Network) -> dict[str, Any]:
    try:
        saved: dict[str, Any] = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
    except FileNotFoundError:
        raise ValueError(f"there is no {checkpoint}: train first") from None
    except (EOFError, LookupError, OSError, RuntimeError, TypeError, pickle.UnpicklingError):
        raise ValueError(f"{checkpoint} is damaged, or of a network of another shape") from None
    return saved
