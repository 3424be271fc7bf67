"""The coach beside lichess's puzzles and learners' games. Run it with PYTHONPATH=.

    python benchmarks/coach.py [motifs] [mistakes] [generic] [ratings] [speed]

The rules were developed on the puzzles whose id has an even CRC, and on games whose White has an
even number. This measures on the others, unless HALF=0.
"""

import collections
import csv
import functools
import gzip
import os
import random
import statistics
import subprocess
import tempfile
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

import chess
from common import DATA, run_chosen

from pawnstorm import Game
from pawnstorm.adapters.tournament.processes import command_line
from pawnstorm.adapters.tournament.workers import default_jobs, local_workers
from pawnstorm.variants import make_variant
from pawnstorm.variants.chess.rating import rating_of
from training.predictor.games import read_games

HALF = int(os.environ.get("HALF", 1))
PUZZLES, PER_MOTIF = int(os.environ.get("PUZZLES", 6000)), int(os.environ.get("PER_MOTIF", 100))
HINT_SECONDS = 0.2
CHESS = make_variant()
GENERIC = ("best", "check", "capture")
"""The ideas of a hint for which no rule knows more."""

Row = dict[str, str]


@functools.cache
def puzzles() -> list[Row]:
    with gzip.open(DATA / "lichess-puzzles.csv.gz", "rt") as file:
        rows = [row for row in csv.DictReader(file) if crc(row["PuzzleId"]) % 2 == HALF]
    return random.Random(1).sample(rows, len(rows))


def crc(text: str) -> int:
    return zlib.crc32(text.encode())


def after_the_mistake(row: Row) -> Game:
    game = Game("chess", fen=row["FEN"], human="both")
    game.move(row["Moves"].split()[0])
    return game


def motifs_of(row: Row) -> tuple[str, list[str]]:
    return row["PuzzleId"], after_the_mistake(row).hint(HINT_SECONDS).motifs


def motifs() -> None:
    """On a random sample. For how often a rare motif is named, more puzzles with it are added."""
    sample = puzzles()[:PUZZLES]
    themed = {name: [r for r in puzzles() if name in r["Themes"].split()] for name in CHESS.themes}
    with local_workers(default_jobs()) as workers:
        named = dict(workers.run(motifs_of, sample))
        wanted = (row for rows in themed.values() for row in rows[:PER_MOTIF])
        extra = {row["PuzzleId"]: row for row in wanted if row["PuzzleId"] not in named}
        named |= workers.run(motifs_of, extra.values())
    in_sample = {row["PuzzleId"] for row in sample}
    for name, rows in themed.items():
        tried = [r for n, r in enumerate(rows) if n < PER_MOTIF or r["PuzzleId"] in in_sample]
        found = statistics.mean(name in named[row["PuzzleId"]] for row in tried)
        claims = [name in r["Themes"].split() for r in sample if name in named[r["PuzzleId"]]]
        agree = f"{statistics.mean(claims):.0%} of {len(claims)}" if claims else "no"
        print(f"{name}: named in {found:.0%} of {len(tried)}; {agree} claims agree", flush=True)


def mistakes() -> None:
    counts, sample = collections.Counter[str](), puzzles()[:1000]
    for row in sample:
        game = after_the_mistake(row)
        for mistake in game.review().mistakes:
            own = mistake.refutation[:1]
            sans = [game.board.san(chess.Move.from_uci(move)) for move in own]
            lichess = game.board.san(chess.Move.from_uci(row["Moves"].split()[1]))
            counts["marked"] += 1
            counts["with its refutation"] += any(san in mistake.text for san in sans)
            counts["with lichess's"] += lichess in mistake.text
    print(f"Of {len(sample)} first moves: {dict(counts)}")


@functools.cache
def learners_games() -> list[list[str]]:
    games = [
        game.moves.split()
        for game in read_games(DATA / "human-games")
        if game.setting == 0 and max(game.ratings) < 1400 and game.players[0] % 2 == HALF
    ]
    return [moves for moves in random.Random(1).sample(games, 2000) if len(moves) > 10]


def chess_positions(count: int) -> Iterator[Game]:
    rng = random.Random(2)
    for moves in learners_games()[:count]:
        board = chess.Board()
        for move in moves[: rng.randrange(1, len(moves))]:
            board.push_san(move)
        last = board.pop()
        game = Game("chess", fen=board.fen(), human="both")
        game.move(last)
        if game.result == "*":
            yield game


def pawn_positions(count: int) -> Iterator[Game]:
    """From games between Easy and random moves."""
    rng = random.Random(3 + HALF)
    for seed in range(1, count + 1):
        game = Game("pawnwars", level="easy", human=rng.choice(["white", "black"]), seed=seed)
        while game.result == "*":
            game.reply() if game.computer_to_move else game.move(rng.choice(game.state()["legal"]))
        board = game.board_at(rng.randrange(len(game.board.move_stack)))
        yield Game("pawnwars", fen=board.fen(), human="both")


def generic() -> None:
    for name, games in (("chess", chess_positions(1000)), ("pawn wars", pawn_positions(500))):
        ideas = collections.Counter(game.hint(HINT_SECONDS).idea for game in games)
        share = sum(ideas[idea] for idea in GENERIC) / ideas.total()
        print(f"{name}: {share:.1%} of {ideas.total()} are generic; {dict(ideas.most_common(12))}")


def ranks(values: list[int]) -> list[float]:
    """Equal values share the mean of their ranks."""
    places = collections.defaultdict(list)
    for place, value in enumerate(sorted(values)):
        places[value].append(place)
    return [statistics.fmean(places[value]) for value in values]


def ratings() -> None:
    ours, theirs = [], []
    for row in puzzles()[:5000]:
        board, (first, *line) = chess.Board(row["FEN"]), row["Moves"].split()
        board.push_uci(first)
        ours.append(rating_of(board, list(map(chess.Move.from_uci, line))))
        theirs.append(int(row["Rating"]))
    print(f"Rank correlation: {statistics.correlation(ranks(ours), ranks(theirs)):.3f}")


def speed() -> None:
    times = []
    for game in chess_positions(500):
        line, started = CHESS.glance(game.board, 50_000), time.perf_counter()
        CHESS.explain(game.board, CHESS.line_to_teach(game.board, line))
        times.append(1000 * (time.perf_counter() - started))
    cuts = statistics.quantiles(times, n=100)
    print(f"A reason: median {cuts[49]:.0f} ms, 99% in {cuts[98]:.0f}, at most {max(times):.0f}")
    with tempfile.TemporaryDirectory() as folder:
        games = ['[Event "?"]\n' + " ".join(moves) + " *\n\n" for moves in learners_games()[:30]]
        (path := Path(folder, "class.pgn")).write_text("".join(games))
        started = time.perf_counter()
        command = [*command_line(None), "review", str(path), "--all", "--out", f"{folder}/a.html"]
        subprocess.run(command, check=True, capture_output=True)
    plies = sum(map(len, learners_games()[:30]))
    print(f"30 games of {plies} plies: {time.perf_counter() - started:.0f} s")


if __name__ == "__main__":
    run_chosen({part.__name__: part for part in (motifs, mistakes, generic, ratings, speed)})
