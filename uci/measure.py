"""The customary self-checks: `go perft` and `bench`."""

import time
from collections.abc import Callable
from typing import NamedTuple

from ..engine.core import BUILD, HAS_AVX512
from ..engine.records import Limits, Position
from ..engine.search import Engine
from ..engine.timing import Timer
from ..variants import make_variant

MAX_PERFT_DEPTH = 15
_UNBROKEN_DEPTH = 4
"""A count this shallow is over within milliseconds, so `stop` is heard between them."""
BENCH_DEPTH = 13
BENCH_POSITIONS = (
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9",
    "rn1qk2r/1p2bppp/p2pbn2/4p3/4P3/1NN1BP2/PPPQ2PP/R3KB1R b KQkq - 2 9",
    "r1bq1rk1/pp1nbppp/2p2n2/3p2B1/3P4/2NBP3/PPQ1NPPP/R3K2R b KQ - 5 9",
    "r1bq1rk1/pppnn1bp/3p2p1/3Ppp2/2P1P3/2N1BP2/PP2B1PP/R2QNRK1 b - - 0 11",
    "2r2rk1/1b2qppp/pp2pn2/8/2BP4/P4N2/1P2QPPP/2RR2K1 w - - 0 19",
    "r4rk1/pp3p1p/2n3p1/q2p4/3P2Q1/2PB4/P4PPP/R3R1K1 w - - 2 18",
    "3r2k1/p4pp1/1p2b2p/2p5/2P1N3/1P4P1/P4P1P/4R1K1 w - - 0 27",
    "8/5pk1/6p1/R6p/P6P/r5P1/5PK1/8 w - - 3 41",
    "8/1p3k2/p2b2p1/3p1p1p/3P3P/1P1N1PP1/P4K2/8 b - - 1 36",
    "6k1/5p2/4q1p1/7p/3Q3P/1P4P1/5P1K/8 w - - 4 45",
    "8/5k2/1p4p1/p1p2p1p/P1P2P1P/1P2K1P1/8/8 w - - 0 40",
)

Write = Callable[[str], None]


def perft(position: Position, depth: int, timer: Timer, write: Write) -> None:
    """Write the count after each move, and then the total."""

    def count(position: Position, depth: int) -> int:
        if timer.alarm.has_rung():
            raise InterruptedError
        if depth <= _UNBROKEN_DEPTH:
            return position.perft(depth)
        return sum(count(position.after(move), depth - 1) for move in position.legal_moves())

    total = int(depth == 0)
    try:
        for move in position.legal_moves() if depth else ():
            lines = count(position.after(move), depth - 1)
            write(f"{move}: {lines}")
            total += lines
    except InterruptedError:
        write("info string perft was stopped")
    else:
        write(f"Nodes searched: {total}\n")  # wrappers wait for the empty line


class Bench(NamedTuple):
    nodes: int
    nodes_per_second: int


def bench(write: Write = lambda line: None) -> Bench:
    """A fixed search on one thread. Its node count changes only when the search does."""
    chess, engine = make_variant(), Engine()
    nodes, started = 0, time.perf_counter()
    for number, fen in enumerate(BENCH_POSITIONS, 1):
        report = engine.search(chess.search, chess.position(fen), Limits(depth=BENCH_DEPTH))
        nodes += report.nodes
        write(f"Position {number}/{len(BENCH_POSITIONS)}: {report.move} after {report.nodes}")
    result = Bench(nodes, round(nodes / (time.perf_counter() - started)))
    write(f"AVX-512: {'on' if HAS_AVX512 else 'off'}")
    write(f"Core: {BUILD}")
    write("{} nodes {} nps".format(*result))
    return result
