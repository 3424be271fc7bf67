"""Between the trainer's weights and the engine's file, and a check of the one against the other."""

import struct
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from pawnstorm.engine import core, networks
from pawnstorm.engine.chess.network import read_chess_network

from . import model, samples

_FORMAT, _FORMAT_WITH_HAZARDS, _SHAPE = 2, 3, struct.Struct("<HH32s")
_BLOCK, _ESCAPE, _HEAD_PADDING = 4, -128, 15
_SUM_ONE = model.PRODUCT_ONE * model.FIRST_ONE
_HEAD_ONES = np.concatenate([
    np.full(model.SECOND, _SUM_ONE),
    np.repeat([2**25 / _SUM_ONE, 2**39 / _SUM_ONE**2], model.SECOND * model.THIRD),
    np.full(model.THIRD, 2**21),
    np.full(model.THIRD, 2**10),
    np.full(model.SECOND, 2**24 / _SUM_ONE),
    [2**20],
])  # fmt: skip
"""The fixed-point 1 of each number of a head, as engine/core/_layers.h takes it."""


def network_file(weights: model.Weights, points: int) -> bytes:
    shape, rows = weights.shape, weights.rows.numpy().astype("<i2").ravel()
    heads = np.pad(np.rint(weights.heads.numpy() * _HEAD_ONES), ((0, 0), (0, _HEAD_PADDING)))
    first = np.rint(weights.first_weights.numpy() * model.FIRST_ONE)
    blocks = first.reshape(model.OUTPUT_BUCKETS, -1, _BLOCK, model.SECOND).swapaxes(2, 3)
    is_wide = abs(rows) >= -_ESCAPE
    parts = heads.astype("<i4"), blocks.astype("i1"), np.where(is_wide, _ESCAPE, rows).astype("i1")
    heading = _SHAPE.pack(shape.width, points, bytes(shape.king_buckets))
    content = b"".join([heading, *(part.tobytes() for part in (*parts, rows[is_wide]))])
    return networks.as_file(content, _FORMAT_WITH_HAZARDS if shape.hazards else _FORMAT)


def weights_in(path: Path) -> model.Weights:
    """Raises ValueError unless it is a network of format 2 or 3."""
    read_chess_network(str(path))
    version, content = networks.read_file(path)
    if version < _FORMAT:
        raise ValueError(f"{path} has format {version}, which cannot be trained further")
    width, _, king_buckets = _SHAPE.unpack_from(content)
    hazards = core.NETWORK_HAZARDS if version == _FORMAT_WITH_HAZARDS else 0
    shape, buckets = model.Shape(width, tuple(king_buckets), hazards), model.OUTPUT_BUCKETS
    sizes = 4 * buckets * (len(_HEAD_ONES) + _HEAD_PADDING), buckets * width * model.SECOND
    ends = np.cumsum([*sizes, shape.inputs * width])
    heads, blocks, narrow, wide = np.split(np.frombuffer(content, "i1", offset=_SHAPE.size), ends)
    rows = narrow.astype(np.int16)
    rows[narrow == _ESCAPE] = wide.view("<i2")
    first = blocks.reshape(buckets, -1, model.SECOND, _BLOCK).swapaxes(2, 3)
    parts = (
        rows.reshape(-1, width),
        first.reshape(buckets, width, model.SECOND) / model.FIRST_ONE,
        heads.view("<i4").reshape(buckets, -1)[:, :-_HEAD_PADDING] / _HEAD_ONES,
    )
    return model.Weights(shape, *(torch.from_numpy(part).float() for part in parts))


def clustered(weights: model.Weights, some: samples.Samples) -> model.Weights:
    """The same network, reordered so that more blocks of products are all zero."""
    pairs = weights.shape.width // 2
    is_active = model.products(weights, some).reshape(-1, pairs).numpy().T > 0
    active, left, order = np.packbits(is_active, 1), list(is_active.sum(1).argsort()[::-1]), []
    while left:
        order.append(left.pop(0))
        union = active[order[-1]]
        for _ in range(_BLOCK - 1):
            # The partner that overlaps the block most, and adds the least to it.
            shared, added = (
                np.bitwise_count(active[left] & bits).sum(1) for bits in (union, ~union)
            )
            order.append(left.pop(int(np.argmax(shared.astype(int) - added.astype(int)))))
            union = union | active[order[-1]]
    both = torch.tensor([*order, *(pairs + place for place in order)])
    return weights._replace(
        rows=weights.rows[:, both], first_weights=weights.first_weights[:, both]
    )


def disagreements(
    path: Path, weights: model.Weights, some: samples.Samples, points: int
) -> NDArray[np.float64]:
    """The engine's points less the trainer's, wherever the engine asks its network."""
    boards = samples.boards_of(some)
    mover_has, other_has = (boards > 0) & (boards < samples.THEIRS), boards > samples.THEIRS
    some = some[(mover_has.sum(1) > 1) & (other_has.sum(1) > 1)]
    worker = core.ChessWorker(core.Table(1), read_chess_network(str(path)))
    engine = np.array([worker.evaluate(position) for position in samples.positions(some)])
    trainer = model.evaluate(weights, some)[0].numpy() * points
    return np.asarray(engine - trainer.clip(-core.MOST_POINTS, core.MOST_POINTS))
