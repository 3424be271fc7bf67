"""Rounds the trained weights to the engine's integers, and checks the engine against them."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from pawnstorm.engine import core, networks
from pawnstorm.engine.chess.network import use_chess_network

from . import model, samples

_NEURON_ONE, _OUTPUT_ONE = model.SHAPE["neuron_one"], model.SHAPE["output_one"]


def network_file(weights: model.Weights) -> bytes:
    """Raises ValueError if an accumulator could overflow in the engine."""
    rows = np.rint(weights.rows.numpy() * _NEURON_ONE)
    outputs = np.rint(weights.outputs.numpy() * _OUTPUT_ONE)
    biases = np.rint(weights.biases.numpy() * _NEURON_ONE * _OUTPUT_ONE)
    if not np.sort(abs(rows), axis=0)[-32:].sum(0).max() < 2**15:
        raise ValueError("the weights are too large for the engine's 16-bit accumulator")
    parts = rows.astype("<i2"), outputs.astype("<i2"), biases.astype("<i4")
    return networks.as_file(b"".join(part.tobytes() for part in parts))


def disagreements(path: Path, weights: model.Weights, some: samples.Samples) -> NDArray[np.float64]:
    """The engine's points less the trainer's, wherever the engine asks its network."""
    boards = samples.boards_of(some)
    mover_has, other_has = (boards > 0) & (boards < samples.THEIRS), boards > samples.THEIRS
    some = some[(mover_has.sum(1) > 1) & (other_has.sum(1) > 1)]
    use_chess_network(path)
    worker = core.ChessWorker(core.Table(1))
    engine = np.array([worker.evaluate(position) for position in samples.positions(some)])
    with torch.no_grad():
        trainer = model.evaluate(weights, some).numpy() * model.SHAPE["points_per_unit"]
    return np.asarray(engine - trainer.clip(-core.MOST_POINTS, core.MOST_POINTS))
