"""Positions as the network takes them: lists of rows for the board and for each move."""

import io
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pawnstorm.adapters.common.files import replace_file
from pawnstorm.engine.chess.network import small_network
from pawnstorm.engine.core import RECALLED_PLIES, Observer

from .games import Game, Part, turns_of

_RECALLED_SHARES = (5, 1, 1, 1, 92)
"""The percentages of positions that are shown with 0 to 4 last moves, as after a FEN."""
_POSITIONS_AT_ONCE = 256

Indices = NDArray[np.int64]


class Samples(NamedTuple):
    rows: NDArray[np.uint16]
    """Lists that end in 0: a board's, the played move's, the other moves', the next board's."""
    sizes: NDArray[np.int16]
    """The moves of each position."""
    log_weights: NDArray[np.float16]
    """For each move, the logarithm of how many it stands for."""
    settings: NDArray[np.uint8]


class Batch(NamedTuple):
    rows: NDArray[np.uint16]
    boards: Indices
    """Where each position's list starts in `rows`."""
    moves: Indices
    owners: Indices
    """Each move's position in the batch."""
    places: Indices
    """Each move's number among its position's."""
    log_weights: NDArray[np.float32]
    settings: Indices


class Shard:
    """Samples with an index, to cut batches from."""

    def __init__(self, samples: Samples) -> None:
        self.samples = samples
        self._starts = np.concatenate([[0], np.flatnonzero(samples.rows == 0) + 1])
        self._first_moves = np.cumsum(samples.sizes, dtype=np.int64) - samples.sizes

    def __len__(self) -> int:
        return len(self.samples.sizes)

    def batch(self, positions: Indices) -> Batch:
        samples, sizes = self.samples, self.samples.sizes[positions]
        owners = np.repeat(np.arange(len(positions)), sizes)
        places = np.arange(len(owners)) - (np.cumsum(sizes) - sizes)[owners]
        first_moves = self._first_moves[positions]
        board_lists = first_moves + positions
        return Batch(
            samples.rows,
            self._starts[board_lists],
            self._starts[board_lists[owners] + 1 + places],
            owners,
            places,
            samples.log_weights[first_moves[owners] + places].astype(np.float32),
            samples.settings[positions].astype(np.int64),
        )

    def batches(self) -> Iterator[Batch]:
        """Of all positions, in order."""
        for start in range(0, len(self), _POSITIONS_AT_ONCE):
            yield self.batch(np.arange(start, min(start + _POSITIONS_AT_ONCE, len(self))))

    def with_moves(self, kept: NDArray[np.bool_], log_weights: NDArray[np.float32]) -> Samples:
        """The same positions with fewer moves. Both arrays have an entry for each move."""
        kept_lists = np.insert(kept, self._first_moves, True)
        return self.samples._replace(
            rows=self.samples.rows[np.repeat(kept_lists, np.diff(self._starts))],
            sizes=np.add.reduceat(kept, self._first_moves, dtype=np.int16),
            log_weights=log_weights[kept].astype(np.float16),
        )


def describe(games: Iterable[Game], part: Part, seed: int) -> Samples:
    """Every position in which a player of this part had a choice."""
    observer, rng = Observer(small_network()), random.Random(seed)
    rows, sizes, settings = bytearray(), [], []
    for game in games:
        for turn in turns_of(game):
            if turn.part != part or len(moves := turn.position.legal_moves()) < 2:
                continue
            (recalled,) = rng.choices(range(len(_RECALLED_SHARES)), _RECALLED_SHARES)
            recalled = recalled if part == "training" else RECALLED_PLIES
            lists = observer.inputs(turn.position, turn.rating, recalled)
            lists.insert(1, lists.pop(1 + moves.index(turn.move.uci())))
            rows += b"".join(lists)
            sizes.append(len(moves))
            settings.append(game.setting)
    return Samples(
        np.frombuffer(rows, np.uint16),
        np.array(sizes, np.int16),
        np.zeros(sum(sizes), np.float16),
        np.array(settings, np.uint8),
    )


def save(path: Path, samples: Samples) -> None:
    content = io.BytesIO()
    np.savez(content, **samples._asdict())
    replace_file(path, content.getvalue())


def load(path: Path) -> Shard:
    with np.load(path) as arrays:
        return Shard(Samples(**arrays))


def positions_in(path: Path, target_only: bool) -> Indices:
    with np.load(path) as arrays:
        return np.flatnonzero((arrays["settings"] == 0) | (not target_only))
