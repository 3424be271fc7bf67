"""python -m training.puzzles --help"""

import csv
import functools
import itertools
import json
import random
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import chess
import numpy as np
import typer
from xopen import xopen

from pawnstorm.adapters.common.files import replace_file
from pawnstorm.adapters.exercises.sheets import OWNED
from pawnstorm.adapters.tournament.workers import default_jobs, local_workers
from pawnstorm.variants.chess.puzzles import PUZZLE_FILE, THEME_FILE, Puzzle, all_puzzles
from pawnstorm.variants.chess.rating import traits

from ..commands import run_app
from . import mining
from .labels import labelled, relabelled
from .solving import CHESS, doubted

_JOURNAL = Path(__file__).parents[1] / "work" / "puzzles.jsonl"
_JOBS = default_jobs()
_RARE = ("smotheredMate", "doubleCheck", "attraction")
_SIZES = {theme: OWNED * (4 if theme in _RARE else 12) for theme in CHESS.themes}
_SPARE, _GAMES_PER_ORDER, _CHECKED_TOGETHER = 1.1, 50, 25
"""The spare puzzles stand in for those that `check` doubts."""

Jobs = Annotated[int, typer.Option(min=1, max=1024, help="Local workers.")]
Journal = Annotated[Path, typer.Option(metavar="FILE", help="What has been mined.")]
app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


def _mined(journal: Path) -> dict[int, list[Puzzle]]:
    lines = journal.read_text().splitlines() if journal.exists() else []
    found = (json.loads(line) for line in lines if line.endswith("]]"))  # else torn
    return {first: list(map(Puzzle.from_row, rows)) for first, rows in found}


def _by_theme(journal: Path) -> dict[str, list[Puzzle]]:
    """One of each line, so that an opening trap does not fill a sheet."""
    different = {(p.theme, _gist(p)): p for found in _mined(journal).values() for p in found}
    return {theme: [p for p in different.values() if p.theme == theme] for theme in _SIZES}


def _lacking() -> list[str]:
    shipped = {puzzle.theme for puzzle in all_puzzles(THEME_FILE)}
    return [theme for theme in _SIZES if theme not in shipped]


def _gist(puzzle: Puzzle) -> object:
    board = chess.Board(puzzle.fen)
    return puzzle.line, board.kings, board.queens


def _write(path: Path, puzzles: Iterable[Puzzle]) -> None:
    replace_file(path, "".join(f"{puzzle.as_row()}\n" for puzzle in puzzles))


@app.command()
def mine(jobs: Jobs = _JOBS, journal: Journal = _JOURNAL) -> None:
    """Let the levels play until each theme has enough puzzles. The same command resumes."""
    journal.parent.mkdir(parents=True, exist_ok=True)
    done, lacking = _mined(journal), _lacking()

    def orders() -> Iterator[mining.Order]:
        for first in itertools.count(1, _GAMES_PER_ORDER):
            if first not in done:
                counts = Counter({theme: len(found) for theme, found in _by_theme(journal).items()})
                wanted = {theme for theme in lacking if counts[theme] < _SPARE * _SIZES[theme]}
                print(f"game {first}: {dict(counts)}", flush=True)
                if not wanted:
                    return
                yield mining.Order(range(first, first + _GAMES_PER_ORDER), wanted)

    with local_workers(jobs) as workers, journal.open("a", buffering=1) as file:
        for found in workers.run(mining.mine, orders()):
            file.write(f"\n{json.dumps(found)}\n")


@app.command()
def ship(
    jobs: Jobs = _JOBS,
    journal: Journal = _JOURNAL,
    nodes: Annotated[int, typer.Option(min=1, help="Stockfish's, for each move.")] = 250_000,
    daily: Annotated[bool, typer.Option(help="Append to the daily puzzles instead.")] = False,
) -> None:
    """Check the mined puzzles more deeply, and add the themes that the package lacks."""
    themed = all_puzzles(THEME_FILE)
    known = {puzzle.fen for puzzle in (*all_puzzles(), *themed)}
    new = list({p.fen: p for found in _by_theme(journal).values() for p in found}.values())
    new = [puzzle for puzzle in new if puzzle.fen not in known]
    random.Random(0).shuffle(new)
    if daily:
        sound = _confirmed(new, nodes, jobs)
        return _write(PUZZLE_FILE, [*all_puzzles(), *(labelled(p.fen, p.line) for p in sound)])
    for theme in _lacking():
        size = _SIZES[theme]
        found = [puzzle for puzzle in new if puzzle.theme == theme][: round(_SPARE * size)]
        if len(found) < size or len(found := _confirmed(found, nodes, jobs)) < size:
            print(f"{theme} has only {len(found)} of {size}: mine more")
        else:
            themed += tuple(sorted(map(relabelled, found[:size]), key=lambda one: one.rating))
            _write(THEME_FILE, themed)
    return None


def _confirmed(puzzles: list[Puzzle], nodes: int, jobs: int) -> list[Puzzle]:
    bad = _doubted(puzzles, nodes, jobs)
    return [puzzle for puzzle in puzzles if puzzle not in bad]


def _doubted(puzzles: list[Puzzle], nodes: int, jobs: int) -> list[Puzzle]:
    starts = range(0, len(puzzles), _CHECKED_TOGETHER)
    batches = [puzzles[start : start + _CHECKED_TOGETHER] for start in starts]
    with local_workers(jobs) as workers:
        outcomes = workers.run(functools.partial(doubted, nodes=nodes), batches)
        bad = [puzzle for batch in outcomes for puzzle in batch]
    print(f"Stockfish confirms {len(puzzles) - len(bad)} of {len(puzzles)}")
    return bad


@app.command()
def check(
    jobs: Jobs = _JOBS,
    nodes: Annotated[int, typer.Option(min=1, help="Stockfish's, for each move.")] = 250_000,
) -> None:
    """Let Stockfish check all puzzles that ship, and list those that it doubts."""
    bad = _doubted([*all_puzzles(), *all_puzzles(THEME_FILE)], nodes, jobs)
    print(*(puzzle.as_row() for puzzle in bad), sep="\n")
    raise typer.Exit(bool(bad))


@app.command()
def label() -> None:
    """Find the motifs and ratings of the shipped puzzles again. Their order stays."""
    for path in (PUZZLE_FILE, THEME_FILE):
        _write(path, map(relabelled, all_puzzles(path)))


@app.command()
def fit(file: Annotated[Path, typer.Argument(help="Lichess's puzzles.")]) -> None:
    """Print the rating's weights. Puzzles whose id has an odd CRC are left for measuring."""
    known, ratings = [], []
    with xopen(file) as lines:
        rows = (
            row for row in csv.DictReader(lines) if not zlib.crc32(row["PuzzleId"].encode()) % 2
        )
        for row in itertools.islice(rows, 4000):
            board, (first, *line) = chess.Board(row["FEN"]), row["Moves"].split()
            board.push_uci(first)
            known.append((1, *traits(board, list(map(chess.Move.from_uci, line)))))
            ratings.append(int(row["Rating"]))
    base, *weights = map(round, np.linalg.lstsq(np.array(known), np.array(ratings))[0])
    print(f"BASE, WEIGHTS = {base}, {tuple(weights)}")


if __name__ == "__main__":
    run_app(app, "python -m training.puzzles")
