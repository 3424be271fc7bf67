"""The pawn-wars solver's speed, and how well the engine plays with it.

python benchmarks/pawn_wars.py [classic] [perfect] [hints] [fairy]
"""

import random
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import chess.pgn
from common import DATA, Pipe, match, run_chosen

import pawnstorm
from pawnstorm.engine.core import PawnPosition, Table
from pawnstorm.engine.levels import LEVELS
from pawnstorm.engine.pawnwars.book import shipped_book
from pawnstorm.engine.pawnwars.rules import RULE_SETS, PawnRules
from pawnstorm.engine.pawnwars.search import PawnSearch
from pawnstorm.engine.pawnwars.solver import Solver
from pawnstorm.engine.records import LOSS, WIN, Limits
from pawnstorm.engine.search import Engine
from pawnstorm.uci.measure import BENCH_POSITIONS
from pawnstorm.variants.pawnwars.text import STARTS, read_position, write_fen

PLAIN_SOLVER_IN_STOCKFISH_NODES = 110e6
PERFECT_PLAY = Limits(nodes=3_000_000)
OPPONENTS = ("random", "Easy", "Normal", "Hard", "careful", "perfect")


def classic() -> None:
    with Pipe("stockfish") as peer:
        speed = statistics.mean(peer.nodes_per_second(fen, 500) for fen in BENCH_POSITIONS[:8])
    plain = PLAIN_SOLVER_IN_STOCKFISH_NODES / speed
    board = pawnstorm.PawnWarsBoard(no_move="loss")
    for threads in (1, 2):
        started = time.perf_counter()
        found = pawnstorm.solve(
            board, time=600, threads=threads, hash_mb=1024, book=False, result_only=True
        )
        seconds = time.perf_counter() - started
        print(
            f"Classic, {threads} thread(s): {found.result}, {found.nodes:,} nodes, {seconds:.1f} s;"
            f" Stockfish needs {plain:.0f} s for 110 million, ratio {seconds / plain:.3f}"
        )


def opponent_move(kind: str, position: PawnPosition, solver: Solver, rng: random.Random) -> str:
    """A level, or a player who keeps the result always (perfect) or mostly (careful)."""
    if kind in LEVELS:
        seed = rng.randrange(1, 1 << 31)
        report = Engine(1).search(PawnSearch, position, Limits(), strength=LEVELS[kind], seed=seed)
        return str(report.move)
    moves = rng.sample(position.legal_moves(), len(position.legal_moves()))
    if kind == "random":
        return moves[0]
    plausible = [move for move, _ in solver.guesses(position, moves, 2, len(moves))[:4]]
    result = solver.result(position)
    if result == LOSS or (kind == "careful" and rng.random() < 0.2):
        return rng.choice(plausible)
    return next(move for move in moves if solver.keeps(position.after(move), result))


def perfect() -> None:
    """Each move of the engine is checked by a solver that has a table of its own and no limit."""
    settings = [("classic", rules, 520) for rules in RULE_SETS[:2]]
    settings += [(start, rules, 40) for start in list(STARTS)[1:] for rules in RULE_SETS]
    rng, engine, counts = random.Random(1), Engine(), Counter[str]()
    for start, rules, games in settings:
        solver = Solver(Table(1024 if start == "classic" else 64), book=shipped_book())
        for game in range(games):
            engine.new_game()
            position, is_white = read_position(STARTS[start], rules)[0], game % 2 == 0
            opponent = OPPONENTS[game // 2 % len(OPPONENTS)]
            while (outcome := position.outcome()) is None:
                if position.white_to_move != is_white:
                    position = position.after(opponent_move(opponent, position, solver, rng))
                    continue
                report = engine.search(PawnSearch, position, PERFECT_PLAY)
                child = position.after(str(report.move))
                counts["moves"] += 1
                counts["moves without proof"] += report.score.proven is None
                if not solver.keeps(child, solver.result(position)):
                    counts["given away"] += 1
                    print(f"given away by {report.move}: {write_fen(position)}, {rules}")
                position = child
            counts["games"] += 1
            if start == "classic":
                won = (outcome if position.white_to_move == is_white else -outcome) == WIN
                counts[
                    f"Classic as {'White' if is_white else 'Black'}, {'won' if won else 'not won'}"
                ] += 1
    print(f"perfect play: given away {counts.pop('given away', 0)}; {dict(counts)}")


def hints() -> None:
    """Every position of games between weak players, each from an empty table."""
    rng, engine, times, proven = random.Random(2), Engine(), [], 0
    solver = Solver(Table(1))
    for game in range(60):
        position = read_position(STARTS["classic"], PawnRules(no_move=RULE_SETS[game % 2].no_move))[
            0
        ]
        players = rng.choices(OPPONENTS[:4], k=2)
        while position.outcome() is None:
            engine.new_game()
            report = engine.search(PawnSearch, position, Limits(seconds=1))
            proven += report.score.proven is not None
            times.append(report.seconds)
            position = position.after(
                opponent_move(players[position.white_to_move], position, solver, rng)
            )
    print(f"hints: {proven} of {len(times)} proven within 1 s ({proven / len(times):.1%})")


def fairy() -> None:
    peer = f"cmd=fairy-stockfish,name=Fairy,option.VariantPath={DATA / 'pawn-wars' / 'fairy.ini'}"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "start.fen").write_text(STARTS["classic"])
        rules = ("--variant", "pawnsonly", "--openings", folder / "start.fen")
        match(folder, "pawnstorm", peer, *rules, "--games", 100, "--tc", "5+0.05", "--jobs", 1)
        with (folder / "games.pgn").open() as file:
            games = iter(lambda: chess.pgn.read_headers(file), None)
            print(Counter(f"{tags['White']} - {tags['Black']} {tags['Result']}" for tags in games))


if __name__ == "__main__":
    run_chosen({"classic": classic, "perfect": perfect, "hints": hints, "fairy": fairy})
