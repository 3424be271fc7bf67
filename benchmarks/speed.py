"""Speed beside Stockfish in one run, and memory. Run it on an idle machine.

python benchmarks/speed.py [perft] [search] [latency] [memory]
"""

import statistics
import time

from common import Pipe, megabytes, milliseconds_to_start, run_chosen

from pawnstorm.engine.core import BUILD
from pawnstorm.uci.measure import BENCH_POSITIONS

MOVETIME = 500
HASH = 64


def perft() -> None:
    totals = {"Pawnstorm": 0.0, "Stockfish": 0.0}
    nodes = 0
    with Pipe() as ours, Pipe("stockfish") as theirs:
        for fen, depth in zip(BENCH_POSITIONS[:4], (6, 5, 5, 5), strict=True):
            counts = set()
            for name, engine in zip(totals, (ours, theirs), strict=True):
                lines, seconds = engine.timed(f"position fen {fen}\ngo perft {depth}", "Nodes")
                totals[name] += seconds
                counts.add(int(lines[-1].split()[-1]))
            (count,) = counts
            nodes += count
    speeds = ", ".join(
        f"{name} {nodes / seconds / 1e6:.0f} M/s" for name, seconds in totals.items()
    )
    print(f"perft: {speeds}, ratio {totals['Stockfish'] / totals['Pawnstorm']:.2f}")


def search() -> None:
    with (
        Pipe(Hash=HASH) as one,
        Pipe(Hash=HASH, Threads=2) as two,
        Pipe("stockfish", Hash=HASH) as peer,
    ):
        rows = [
            [engine.nodes_per_second(fen, MOVETIME) for engine in (one, two, peer)]
            for fen in BENCH_POSITIONS
        ]
        peer_lacks_avx2 = peer.lacks_avx2()
    single, double, theirs = (statistics.mean(column) / 1e6 for column in zip(*rows, strict=True))
    print(f"search: {single:.2f} M/s, Stockfish {theirs:.2f} M/s, ratio {single / theirs:.2f}")
    if peer_lacks_avx2:
        print(f"  this Stockfish was built without AVX2; Pawnstorm ran its {BUILD} build")
    print(f"two threads: {double:.2f} M/s, ratio to one {double / single:.2f}")


def latency() -> None:
    rows = [(milliseconds_to_start(None), milliseconds_to_start("stockfish")) for _ in range(11)]
    ours, theirs = map(statistics.median, zip(*rows, strict=True))
    print(f"start to readyok: {ours:.0f} ms, Stockfish {theirs:.0f} ms, ratio {ours / theirs:.2f}")

    delays = []
    for threads in (1, 2):
        with Pipe(Threads=threads) as engine:
            for fen in [*BENCH_POSITIONS, *["8/pppp4/4pppp/8/8/4PPPP/PPPP4/8 w"] * 4] * 2:
                engine.send(f"ucinewgame\nposition fen {fen}\ngo infinite")
                time.sleep(0.1)
                delays.append(1000 * engine.timed("stop", "bestmove")[1])
    print(f"stop: median {statistics.median(delays):.2f} ms, worst {max(delays):.2f} ms")


def memory() -> None:
    """A thousand games against itself, every fourth of pawn wars."""
    with Pipe(Hash=HASH) as engine:
        for game in range(1, 1001):
            start = BENCH_POSITIONS[game % 12] if game % 4 else "8/pppppppp/8/8/8/8/PPPPPPPP/8 w"
            engine.send("ucinewgame")
            moves: list[str] = []
            while len(moves) < 120:
                position = f"position fen {start} moves {' '.join(moves)}"
                move = engine.ask(f"{position}\ngo nodes {200 + game % 97}", "bestmove")[
                    -1
                ].split()[1]
                if move == "(none)":
                    break
                moves.append(move)
            if game in (100, 500, 1000):
                print(f"after {game} games: Hash + {megabytes(engine.process.pid) - HASH:.1f} MB")
        print(f"peak: Hash + {megabytes(engine.process.pid, 'VmHWM') - HASH:.1f} MB")


if __name__ == "__main__":
    run_chosen({"perft": perft, "search": search, "latency": latency, "memory": memory})
