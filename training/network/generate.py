"""Turns self-play into samples: a teacher scores moves, and the quiet positions after them stay."""

import itertools
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pawnstorm.adapters.common.files import replace_file
from pawnstorm.adapters.common.text import read_text
from pawnstorm.adapters.tournament.workers import Workers
from pawnstorm.engine.core import SQUARE_NAMES, ChessPosition

from . import samples
from .self_play import stops
from .teacher import Question, Verdict, hired

_MOST_CENTIPAWNS = 2000
_MOST_FRUITLESS_QUESTIONS = 1000
_SQUARES = {name: square for square, name in enumerate(SQUARE_NAMES)}
_GAPS = [("." * length, str(length)) for length in range(8, 0, -1)]
_CASTLING = ((7, "K"), (0, "Q"), (63, "k"), (56, "q"))

Found = tuple[str, bool, int]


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
    played, asked = stops(random.Random(shard.name)), 0
    found: list[Found] = []
    with hired(shard.teacher) as teacher:
        while len(found) < shard.size:
            some = list(itertools.islice(played, shard.queue))
            questions = [Question(_fen(position), moves) for position, moves in some]
            for (position, _), verdicts in zip(
                some, teacher.evaluate(questions, shard.depth), strict=True
            ):
                found += _quiet_children(position, verdicts)
            asked += len(some)
            if asked >= _MOST_FRUITLESS_QUESTIONS and not found:
                raise ValueError("the teacher reports no line with a score")
    return shard.name, samples.pack(*zip(*found[: shard.size], strict=True))


def _fen(position: ChessPosition) -> str:
    """Faster than `write_fen`, and without the counters, which would fade a teacher's score."""
    squares, rooks, crossed = position.squares(), position.castling, position.en_passant
    ranks = "/".join([squares[start : start + 8] for start in range(56, -1, -8)])
    for gap, digit in _GAPS:
        ranks = ranks.replace(gap, digit)
    rights = "".join([name for at, name in _CASTLING if rooks >> at & 1]) if rooks else "-"
    target = "-" if crossed is None else SQUARE_NAMES[crossed]
    return f"{ranks} {'w' if position.white_to_move else 'b'} {rights} {target} 0 1"


def _quiet_children(position: ChessPosition, verdicts: dict[str, Verdict]) -> Iterator[Found]:
    """Elsewhere the score belongs not to the position, but to what an exchange leaves."""
    for move, (score, reply) in verdicts.items():
        if score is not None and abs(score) <= _MOST_CENTIPAWNS:
            child = position.after(move)
            squares = child.squares()
            if not child.checkers and not (reply and _is_noisy(child, squares, reply)):
                yield squares, child.white_to_move, -score


def _is_noisy(position: ChessPosition, squares: str, move: str) -> bool:
    target = _SQUARES.get(move[2:4], 0)
    return squares[target] != "." or len(move) > 4 or target == position.en_passant
