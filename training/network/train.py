"""Trains the network, and goes on from its checkpoint after a stop."""

import io
from collections.abc import Iterator
from pathlib import Path
from pickle import UnpicklingError
from typing import NamedTuple

import numpy as np
import torch

from pawnstorm.adapters.common.files import replace_file

from . import model
from .gradient import BETAS, Rows
from .samples import Samples
from .stream import BATCH, Stream

_STEPS_PER_CHECKPOINT = 1000
_WARM_UP_STEPS = 100
_RATE_TIMES_ROOT_MEMORY = 0.2
"""Weights end up about this large, however long their memory. Larger ones saturate the neurons."""
_LEAST_MEMORY_IN_STEPS = 1000
_RATE_OF_LAYERS, _DECAY_OF_LAYERS = 0.5, 0.3
"""Times those of the rows."""
_RATE_OF_TRAINED = 0.5
"""Times the full one, so that a network keeps what it learnt from samples that are gone."""
_UNREADABLE = (EOFError, LookupError, OSError, RuntimeError, TypeError, ValueError, UnpicklingError)


class Progress(NamedTuple):
    step: int
    loss: float
    held_out_loss: float
    activity: float


class Trainer:
    def __init__(self, shape: model.Shape, threads: int = 1) -> None:
        torch.manual_seed(0)
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        self.rows, self.layers = Rows(shape, threads), model.Layers(shape.width)
        self._optimiser = torch.optim.AdamW(self.layers.parameters(), betas=BETAS, fused=True)
        self.step, self._share = 0, 1.0
        """Of the full rate. It falls in a straight line to zero at the last step."""

    @classmethod
    def of_checkpoint(cls, checkpoint: Path, threads: int = 1) -> "Trainer":
        """Raises ValueError if it is missing or damaged."""
        try:
            saved = torch.load(checkpoint, weights_only=True)
            trainer = cls(model.Shape(*saved["shape"]), threads)
            trainer.rows.state[:] = saved["rows"].numpy()
            trainer.layers.load_state_dict(saved["layers"])
            trainer._optimiser.load_state_dict(saved["optimiser"])
            trainer.step, trainer._share = saved["step"], saved["share"]
        except FileNotFoundError:
            raise ValueError(f"there is no {checkpoint}: train first") from None
        except _UNREADABLE:
            raise ValueError(f"{checkpoint} is damaged: delete it to start anew") from None
        trainer.rows.round()
        return trainer

    @property
    def is_spent(self) -> bool:
        return not self._share

    @torch.no_grad()
    def take(self, weights: model.Weights) -> None:
        """Begin with a network that is already trained."""
        self.rows.take(weights.rows.numpy().astype(np.int16))
        self._share, layers = _RATE_OF_TRAINED, self.layers
        for common, own, given in (
            (layers.common_first, layers.bucket_first, weights.first_weights),
            (layers.common_head, layers.bucket_heads, weights.heads),
        ):
            common.copy_(given.mean(0))
            own.copy_(given - common)

    @torch.no_grad()
    def weights(self) -> model.Weights:
        rows = torch.from_numpy(self.rows.rounded).float()
        return model.Weights(self.rows.shape, rows, *self.layers())

    def train(self, stream: Stream, steps: int, checkpoint: Path) -> Iterator[Progress]:
        """Weights decay so that they forget in about one pass over the samples."""
        memory, seen = max(stream.size / BATCH, _LEAST_MEMORY_IN_STEPS), []
        full_rate = _RATE_TIMES_ROOT_MEMORY / memory**0.5
        decay, (group,) = 1 / (full_rate * memory), self._optimiser.param_groups
        while self.step < steps:
            self.step += 1
            rate = full_rate * self._share * min(self.step / _WARM_UP_STEPS, 1)
            self._share *= 1 - 1 / (steps - self.step + 1)
            group.update(lr=_RATE_OF_LAYERS * rate, weight_decay=_DECAY_OF_LAYERS * decay)
            self._optimiser.zero_grad()
            seen.append(self.rows.backward(self.layers(), stream.batch(self.step)))
            self.rows.step(self.step, rate, decay)
            self._optimiser.step()
            self.layers.keep_in_range()
            if self.step % _STEPS_PER_CHECKPOINT == 0 or self.step == steps:
                self._save(checkpoint)
                loss, activity = np.mean(seen, 0)
                yield Progress(self.step, loss, loss_on(self.weights(), stream.held_out), activity)
                seen.clear()

    def _save(self, checkpoint: Path) -> None:
        content = io.BytesIO()
        place = {"shape": tuple(self.rows.shape), "step": self.step, "share": self._share}
        states = {"layers": self.layers.state_dict(), "optimiser": self._optimiser.state_dict()}
        torch.save({**place, **states, "rows": torch.from_numpy(self.rows.state)}, content)
        replace_file(checkpoint, content.getvalue())


@torch.no_grad()
def loss_on(weights: model.Weights, samples: Samples) -> float:
    parts = np.array_split(samples, len(samples) // 1000 + 1)
    return float(torch.cat([model.losses(weights, some) for some in parts]).mean())
