"""Trains the move predictor in one command: python -m training.predictor --help"""

import random
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from pawnstorm.adapters.common.files import locked_folder, replace_file
from pawnstorm.adapters.tournament.workers import default_jobs, local_workers
from pawnstorm.engine.networks import as_file, load_network

from ..commands import run_app
from . import samples
from .games import Game, games_for, read_games
from .model import DRAFT, FULL, Predictor
from .shards import Order, make_shard
from .train import RATE, RATE_OF_TRAINED, Lesson, new_predictor, quality, train

_WORK = Path(__file__).parents[1] / "work" / "predictor"
_GAMES_PER_SHARD = 1200
_DRAFT_SHARDS = 2
_VALIDATION_GAMES = 1500

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.command()
def main(
    folder: Annotated[Path, typer.Argument(help="It holds the games, as *.tsv.gz.")],
    games: Annotated[int | None, typer.Option(min=10, help="Train on so many only.")] = None,
    passes: Annotated[int, typer.Option(min=1, max=20, help="Over all the games.")] = 2,
    start: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A predictor to begin with.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, max=1024, help="Local workers.")] = default_jobs(),
    work: Annotated[Path, typer.Option(metavar="DIR", help="For all its files.")] = _WORK,
) -> None:
    """Train the move predictor, and write predictor.bin. The same command resumes."""
    predictor = new_predictor(FULL)
    if start:
        load_network(str(start), False, "move predictor's", predictor.take)
    everything = read_games(folder)
    chosen = games_for("training", everything)
    random.Random(0).shuffle(chosen)
    chosen, held_out = chosen[:games], games_for("validation", everything)[:_VALIDATION_GAMES]
    if not chosen or not held_out:
        raise ValueError(f"{folder} has too few players to hold some out and train on the others")
    work.mkdir(parents=True, exist_ok=True)
    with locked_folder(work):
        _claim(work, chosen)
        validation = Order(work / "validation.npz", held_out[:games], 0, "validation")
        shards = _make_shards(chosen, validation, work, jobs)
        # The last pass is over the games that it is to imitate.
        lessons = [*map(Lesson, shards * passes), *(Lesson(path, True) for path in shards)]
        name = f"{passes}-passes" + (f"-from-{zlib.crc32(start.read_bytes()):08x}" if start else "")
        rate = RATE_OF_TRAINED if start else RATE
        _fit(predictor, lessons, work / f"{name}.pt", validation.path, rate)
        replace_file(work / "predictor.bin", as_file(predictor.as_bytes()))
    print(f"wrote {work / 'predictor.bin'}")


def _claim(work: Path, chosen: list[Game]) -> None:
    """The facts change with the core and with the chess network, and old samples are then wrong."""
    some = samples.describe(chosen[:3], "training", 0).rows.tobytes()
    stamp, path = f"{zlib.crc32(repr(chosen).encode() + some):08x}", work / "stamp.txt"
    if path.exists() and path.read_text() != stamp:
        raise ValueError(f"{work} is of other games or other facts: delete it to start anew")
    replace_file(path, stamp)


def _make_shards(chosen: list[Game], validation: Order, work: Path, jobs: int) -> list[Path]:
    count, draft = -(-len(chosen) // _GAMES_PER_SHARD), work / "draft.pt"
    orders = [Order(work / f"{n}.npz", chosen[n::count], n, draft=draft) for n in range(count)]
    whole = [
        Order(work / f"whole-{order.seed}.npz", order.games, order.seed)
        for order in orders[:_DRAFT_SHARDS]
    ]
    with local_workers(jobs) as workers:

        def make(wanted: list[Order]) -> None:
            for path in workers.run(make_shard, [one for one in wanted if not one.path.exists()]):
                print(f"wrote {path}", flush=True)

        make([*whole, validation])
        lessons = [Lesson(order.path) for order in whole]
        _fit(new_predictor(DRAFT), lessons, draft, validation.path, RATE)
        make(orders)
    return [order.path for order in orders]


def _fit(
    predictor: Predictor, lessons: Sequence[Lesson], checkpoint: Path, validation: Path, rate: float
) -> None:
    held_out = samples.load(validation)
    for done in train(predictor, lessons, checkpoint, rate):
        progress = f"{checkpoint.stem}: {done} of {len(lessons)} shards"
        print(f"{progress}; held out: {quality(predictor, held_out)}", flush=True)


if __name__ == "__main__":
    run_app(app, "python -m training.predictor")
