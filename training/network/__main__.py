"""The steps that make the chess network, as commands: python -m training.network --help"""

from pathlib import Path
from typing import Annotated

import typer

from pawnstorm.adapters.common.checks import choose
from pawnstorm.adapters.common.files import replace_file
from pawnstorm.adapters.tournament.processes import command_line
from pawnstorm.adapters.tournament.workers import cluster_workers, default_jobs, local_workers

from ..commands import run_app
from .generate import Shard, claim_seed, generate
from .samples import Samples
from .scale import describe_fit, scores_and_results
from .stream import Stream
from .teacher import MOST_QUEUE
from .teacher_network import SUFFIX

_WORK = Path(__file__).parents[1] / "work" / "chess"
_SHARD_SIZE = 100_000
_CHECKED_SAMPLES = 10_000

Work = Annotated[Path, typer.Option(metavar="DIR", help="The folder for all the steps' files.")]
app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.command("generate")
def generate_samples(
    positions: Annotated[int, typer.Option(min=2, help="How many to label.")] = 1_000_000,
    teacher: Annotated[
        str, typer.Option(help="A UCI engine, pawnstorm, or a .nnue file.")
    ] = "stockfish",
    depth: Annotated[int, typer.Option(min=1, max=60, help="Of the teacher's searches.")] = 1,
    queue: Annotated[
        int,
        typer.Option(min=1, max=MOST_QUEUE, help="Searches sent at once; 1 suits any engine."),
    ] = MOST_QUEUE,
    seed: Annotated[int, typer.Option(min=0, help="Another seed adds other games.")] = 1,
    jobs: Annotated[int, typer.Option(min=1, max=1024, help="Local workers.")] = default_jobs(),
    cluster: Annotated[str, typer.Option(metavar="ADDRESS", help="A Dask scheduler.")] = "",
    work: Work = _WORK,
) -> None:
    """Play games, and have a teacher label their positions. The same command resumes."""
    command = None if teacher.lower() == "pawnstorm" else teacher
    size, folder = min(_SHARD_SIZE, positions // 2), work / "shards"
    count = -(-positions // size)
    shards = (Shard(f"{seed}-{n}", size, command, depth, queue) for n in range(count))
    if not cluster and not teacher.endswith(SUFFIX):
        command_line(command)
    claim_seed(folder, seed, f"shards of {size:,} labelled by {teacher} at depth {depth}")
    with cluster_workers(cluster) if cluster else local_workers(jobs) as workers:
        for path in generate(shards, folder, workers):
            print(f"wrote {path}", flush=True)
    print(f"all {count:,} shards are in {folder}; train next")


@app.command("train")
def train_network(
    steps: Annotated[int, typer.Option(min=1, help="Batches of 32,768 positions, in all.")] = 1000,
    size: Annotated[
        str, typer.Option(help="large, or small for the page. By default large, or --start's.")
    ] = "",
    start: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A network to begin with.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, max=64, help="Threads.")] = min(default_jobs(), 8),
    work: Work = _WORK,
) -> None:
    """Train on the shards. The same command resumes, also with other --steps."""
    from .model import SHAPES
    from .narrowing import narrowed
    from .quantise import weights_in
    from .train import Trainer

    stream, checkpoint = Stream(work / "shards"), work / "checkpoint.pt"
    shape = SHAPES[choose("size", size or "large", SHAPES)]
    if checkpoint.exists():
        trainer = Trainer.of_checkpoint(checkpoint, jobs)
    elif start:
        weights = weights_in(start)
        if size:
            weights = narrowed(weights, shape, _some_of(stream.held_out))
        trainer = Trainer(weights.shape, jobs)
        trainer.take(weights)
    else:
        trainer = Trainer(shape, jobs)
    if steps > trainer.step > 0 and trainer.is_spent:
        raise ValueError(f"{checkpoint} is complete: quantise it, delete it, and give --start")
    print(f"positions to train on: {stream.size:,}; held out: {len(stream.held_out):,}")
    for step, loss, held_out_loss, activity in trainer.train(stream, steps, checkpoint):
        print(
            f"step {step:,}: {activity:.0%} of the products are active;"
            f" loss {loss:.5f}, held out {held_out_loss:.5f}",
            flush=True,
        )
    print("the training is complete; quantise next")


@app.command("quantise")
def quantise_network(
    points: Annotated[int, typer.Option(min=1, max=9999, help="For an output of 1.")] = 300,
    work: Work = _WORK,
) -> None:
    """Write the network's file, and compare the engine's scores with the trainer's."""
    from .quantise import clustered, disagreements, network_file
    from .train import Trainer

    weights, path = Trainer.of_checkpoint(work / "checkpoint.pt").weights(), work / "network.bin"
    some = _some_of(Stream(work / "shards").held_out)
    replace_file(path, network_file(clustered(weights, some), points))
    gaps = abs(disagreements(path, weights, some, points))
    print(f"wrote {path}")
    print(f"rounding moves a score by {gaps.mean():.1f} points, and at most {gaps.max():.0f}")


@app.command("fit-scale")
def fit_scale(games: Annotated[list[Path], typer.Argument(help="PGN files of matches.")]) -> None:
    """Fit the centipawn and the chances of UCI_ShowWDL to games of Pawnstorm against itself."""
    print(describe_fit(*scores_and_results(games)))


def _some_of(samples: Samples) -> Samples:
    return samples[:: len(samples) // _CHECKED_SAMPLES + 1]


if __name__ == "__main__":
    run_app(app, "python -m training.network")
