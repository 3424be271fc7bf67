"""Whether the scores of an analysis are true: mates, and tablebases. No part but `speed` is timed.

    python benchmarks/scores.py [cuts] [mates] [endings] [speed]

The search is developed on the odd-numbered lines of mates.epd alone. HALF=odd runs only those, and
PEER=no leaves Stockfish out.
"""

import csv
import functools
import gzip
import os
import random
import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import chess
import chess.syzygy
from common import DATA, Pipe, run_chosen

from pawnstorm.adapters.tournament.conditions import Conditions
from pawnstorm.adapters.tournament.openings import Opening
from pawnstorm.adapters.tournament.players import Pace, read_players
from pawnstorm.adapters.tournament.referee import Fixture, play_game
from pawnstorm.adapters.tournament.workers import default_jobs, local_workers

JOBS = int(os.environ.get("JOBS", default_jobs()))
TABLES = DATA / "syzygy-4"
NODE_COUNTS = [round(10 * 2000 ** (step / 39)) for step in range(40)]
FIVE_AND_SIX = ("KRPKR", "KPPKP", "KQPKQ", "KBPKN", "KRPKRP", "KPPKPP", "KBPPKN", "KRPPKR")

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Mate(NamedTuple):
    moves: int
    line: list[str]

    def is_whole(self, fen: str) -> bool:
        board = chess.Board(fen)
        try:
            for move in self.line:
                board.push_uci(move)
        except ValueError:
            return False
        return board.is_checkmate() and len(self.line) == 2 * abs(self.moves) - (self.moves > 0)


def exact_mates(engine: Pipe, fen: str, limit: str) -> list[Mate]:
    lines = engine.ask(f"ucinewgame\nposition fen {fen}\ngo {limit}", "bestmove")
    found = (re.search(r" mate (-?\d+) nodes .* pv (.*)", line) for line in lines)
    return [Mate(int(match[1]), match[2].split()) for match in found if match]


def in_parallel(
    work: Callable[[Sequence[Item]], Iterable[Outcome]], items: Sequence[Item]
) -> list[Outcome]:
    with ThreadPoolExecutor(JOBS) as pool:
        shares = pool.map(lambda job: list(work(items[job::JOBS])), range(JOBS))
        return [outcome for share in shares for outcome in share]


def puzzle_positions() -> list[str]:
    """Half are of mates. In turn: before the mistake, after it, and after the first answer."""
    with gzip.open(DATA / "lichess-puzzles.csv.gz", "rt") as file:
        rows = [row for row in csv.DictReader(file) if "mateIn1" not in row["Themes"]]
    rng, fens = random.Random(1), list[str]()
    for are_mates in (True, False):
        for row in rng.sample(
            [row for row in rows if ("mateIn" in row["Themes"]) == are_mates], 150
        ):
            board = chess.Board(row["FEN"])
            for move in row["Moves"].split()[: len(fens) % 3]:
                board.push_uci(move)
            fens.append(board.fen())
    return fens


def cuts() -> None:
    """A mate is confirmed if Stockfish finds one as short, and else is listed."""

    def judge(fens: Sequence[str]) -> Iterable[tuple[int, str]]:
        with Pipe(Hash=1) as one, Pipe(Hash=1, Threads=2) as two, Pipe("stockfish") as peer:
            for fen in fens:
                peers = functools.cache(functools.partial(exact_mates, peer, fen))
                for threads, engine in enumerate((one, two), 1):
                    for nodes in NODE_COUNTS:
                        for mate in exact_mates(engine, fen, f"nodes {nodes}"):
                            is_true = mate.is_whole(fen) and any(
                                0 < other.moves / mate.moves <= 1
                                for limit in ("depth 14", "nodes 3000000")
                                for other in peers(limit)
                            )
                            yield threads, "confirmed" if is_true else f"{mate.moves} in {fen}"

    for (threads, verdict), count in sorted(
        Counter(in_parallel(judge, puzzle_positions())).items()
    ):
        print(f"{threads} thread(s), {count} info lines with an exact mate: {verdict}")


def mates() -> None:
    def solve(command: str | None, problems: Sequence[tuple[int, str]]) -> Iterable[str]:
        with Pipe(command) as engine:
            for number, text in problems:
                fen, best = (
                    " ".join(text.split()[:4]) + " 0 1",
                    int(re.findall(r"#(-?\d+)", text)[0]),
                )
                found = exact_mates(engine, fen, "nodes 1000000")
                if found:
                    yield from ("found", f"found in the {'odd' if number % 2 else 'even'} half")
                if not all(mate.is_whole(fen) for mate in found):
                    yield "with a broken line"
                if any(mate.moves / best < 1 for mate in found):
                    yield f"too short on line {number}"

    problems = list(enumerate((DATA / "suites" / "mates.epd").read_text().splitlines(), 1))
    problems = problems[::2] if os.environ.get("HALF") == "odd" else problems
    for command in (None,) if os.environ.get("PEER") == "no" else (None, "stockfish"):
        counts = Counter(in_parallel(functools.partial(solve, command), problems))
        print(f"{command or 'Pawnstorm'}, of {len(problems)}: {dict(counts)}", flush=True)


def random_ending(material: str, rng: random.Random) -> chess.Board:
    """White, whose pieces are named first, is to move. Nothing can be taken at once."""
    second = material.rindex("K")
    while True:
        board, letters = chess.Board(None), material[:second] + material[second:].lower()
        squares = rng.sample(chess.SQUARES, len(material))
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, letters), strict=True)))
        if (
            board.is_valid()
            and not board.is_game_over()
            and not any(board.generate_legal_captures())
        ):
            return board


def endings() -> None:
    """Both sides have the tables. Each material that can be won comes about equally often."""
    names = [path.stem.replace("v", "") for path in sorted(TABLES.glob("*.rtbw"))]
    names += [name[name.rindex("K") :] + name[: name.rindex("K")] for name in names]
    rng, openings = random.Random(1), list[Opening]()
    with chess.syzygy.open_tablebase(str(TABLES)) as tables:
        while len(openings) < 200:
            material = rng.choice([name for name in names if len(name) == 4])
            boards = (random_ending(material, rng) for _ in range(20))
            if won := next((board for board in boards if tables.probe_wdl(board) == 2), None):
                openings.append(Opening(won.fen()))
    specs = [f"{player},option.SyzygyPath={TABLES}" for player in ("pawnstorm", "cmd=stockfish")]
    ours, theirs = read_players(specs, Pace(nodes=20_000))
    fixtures = [
        Fixture(number, number, ours, theirs, opening, Conditions(), 1)
        for number, opening in enumerate(openings)
    ]
    with local_workers(JOBS) as workers:
        games = [played.record for played in workers.run(play_game, fixtures)]
    print(dict(Counter(f"{game.result} by {game.termination}" for game in games)))
    print(*(game.pgn for game in games if game.result != "1-0"), sep="\n", end="")


def speed() -> None:
    rng, ratios = random.Random(1), []
    with Pipe() as without, Pipe(SyzygyPath=TABLES) as with_tables:
        for material in FIVE_AND_SIX * 4:
            fen = random_ending(material, rng).fen()
            speeds = [engine.nodes_per_second(fen, 300) for engine in (with_tables, without)]
            ratios.append(speeds[0] / speeds[1])
    print(
        f"Nodes per second with tables, in {len(ratios)} endings of five and six pieces:"
        f" {statistics.geometric_mean(ratios):.2f} x those without, at worst {min(ratios):.2f} x"
    )


if __name__ == "__main__":
    run_chosen({"cuts": cuts, "mates": mates, "endings": endings, "speed": speed})
