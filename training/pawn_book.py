"""Builds and checks the book of proven pawn-wars positions.

    python training/pawn_book.py build      # resumes where it was stopped
    python training/pawn_book.py verify     # proves a sample again, from an empty table

For Classic with the two-square step and en passant, the book holds every position of the first
four plies. Beyond them, and for the smaller starts, it holds the hard positions that the engine
can meet when it follows the book.
"""

import argparse
import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn, track

from pawnstorm.engine.core import Alarm, PawnPosition
from pawnstorm.engine.memory import new_table
from pawnstorm.engine.pawnwars import book as pawn_book
from pawnstorm.engine.pawnwars.book import Book, locate
from pawnstorm.engine.pawnwars.rules import RULE_SETS, PawnRules
from pawnstorm.engine.pawnwars.solver import Solver
from pawnstorm.engine.pawnwars.traps import by_trickiness
from pawnstorm.engine.proofs import Verdict
from pawnstorm.engine.records import DRAW, LOSS
from pawnstorm.variants.pawnwars.text import STARTS, departures, read_position

WORK = Path(__file__).parent / "work"
BOOK = Path(__file__).parents[1] / "engine" / "pawnwars" / "pawn_book.bin"
FULL_PLIES = 4
HARD_ON_OWN_LINES = 40_000
HARD_ELSEWHERE = 400_000
"""Proof sizes. A search from an empty table needs about as many nodes, at times far more."""
TRAP_NODES = 300_000

Positions = dict[bytes, PawnPosition]


def successors(positions: list[PawnPosition]) -> Positions:
    children = (child for position in positions for child in position.children().values())
    return {locate(child)[0]: child for child in children if child.outcome() is None}


class Builder:
    """The book of one rule set. Each proof goes into a journal at once, and shares one table."""

    def __init__(self, rules: PawnRules, progress: Progress, alarm: Alarm) -> None:
        self.rules, self.progress, self.alarm = rules, progress, alarm
        self.name = ", ".join(departures(rules)) or "default rules"
        self.entries: dict[bytes, tuple[int, float]] = {}
        self.path = WORK / f"pawn-book-{RULE_SETS.index(rules)}.journal"
        for line in self.path.read_text().splitlines() if self.path.exists() else ():
            if line.endswith(";"):  # else torn
                key, verdict, size, _ = line.split()
                self.entries[bytes.fromhex(key)] = int(verdict), float(size)

    def probe(self, position: PawnPosition) -> Verdict | None:
        key, turn = locate(position) if position.outcome() is None else (b"", 0)
        if key not in self.entries:
            return None
        return pawn_book.unpack_verdict(self.entries[key][0], position, turn)

    def build(self, hash_mb: int, threads: int) -> dict[bytes, int]:
        is_main = self.rules.en_passant
        self.solver = Solver(new_table(hash_mb if is_main else min(hash_mb, 512)), threads, self)
        starts = {name: read_position(fen, self.rules)[0] for name, fen in STARTS.items()}
        plies = [{locate(starts["classic"])[0]: starts["classic"]}]
        with self.path.open("a", buffering=1) as self.journal:
            self.journal.write("\n")
            if is_main:
                for _ in range(FULL_PLIES):
                    plies.append(successors(list(plies[-1].values())))
                opening = {key: position for ply in plies[::-1] for key, position in ply.items()}
                for position in self.tracked(opening, "first plies"):
                    self.settle(position, 0)
            own = [start for name, start in starts.items() if is_main or name != "classic"]
            own_lines = {locate(start)[0]: start for start in own} | successors(own)
            self.follow(own_lines, HARD_ON_OWN_LINES, "own lines", sets_traps=True)
            if is_main:
                self.follow(opening, HARD_ELSEWHERE, "other lines", sets_traps=False)
        return {key: verdict for key, (verdict, _) in self.entries.items()}

    def tracked(self, positions: Positions, stage: str) -> Iterator[PawnPosition]:
        task = self.progress.add_task(f"{self.name}: {stage}", total=len(positions))
        for position in positions.values():
            yield position
            self.progress.advance(task)
        self.progress.remove_task(task)

    def follow(self, positions: Positions, hard: float, stage: str, sets_traps: bool) -> None:
        """Store each hard position, play its move, and go on with every reply."""
        while positions:
            played = []
            for position in self.tracked(positions, stage):
                verdict, size = self.settle(position, hard)
                if size >= hard and sets_traps and verdict.move is None:
                    verdict = self.choose_trap(position, size)
                if size >= hard and verdict.move:
                    played.append(position.after(verdict.move))
            positions = successors(played)

    def settle(self, position: PawnPosition, hard: float) -> tuple[Verdict, float]:
        if known := self.probe(position):
            return known, self.entries[locate(position)[0]][1]
        solver = self.solver
        solver.allow(self.alarm)
        verdict, size = self.from_children(position) or self.from_scratch(position)
        if size >= hard:
            self.store(position, verdict, size)
        return verdict, size

    def from_children(self, position: PawnPosition) -> tuple[Verdict, float] | None:
        """The verdict of a position whose moves all lead into the book: the easiest best one."""
        options = []
        for move, child in position.children().items():
            if (known := self.probe(child)) is None:
                return None
            options.append((known.result, self.entries[locate(child)[0]][1], move))
        result, size, move = min(options)
        if -result == LOSS:
            return Verdict(LOSS, None), sum(option[1] for option in options)
        return Verdict(-result, move), size

    def from_scratch(self, position: PawnPosition) -> tuple[Verdict, float]:
        result = self.solver.result(position)
        size = abs(self.solver.proof(position, max(result, DRAW)))
        move = None if result == LOSS else self.solver.move_reaching(position, result)
        return Verdict(result, move), size

    def choose_trap(self, position: PawnPosition, size: float) -> Verdict:
        moves = position.legal_moves()
        best = by_trickiness(self.solver, position, LOSS, moves, self.alarm, TRAP_NODES)[0]
        self.store(position, Verdict(LOSS, best), size)
        return Verdict(LOSS, best)

    def store(self, position: PawnPosition, verdict: Verdict, size: float) -> None:
        key, turn = locate(position)
        self.entries[key] = pawn_book.pack_verdict(verdict, turn), size
        self.journal.write(f"{key.hex()} {self.entries[key][0]} {size:.0f} ;\n")


def build(hash_mb: int, jobs: int, threads: int) -> None:
    WORK.mkdir(exist_ok=True)
    alarm, verdicts = Alarm(), {}
    columns = (*Progress.get_default_columns(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns) as progress, ThreadPoolExecutor(jobs) as pool:
        try:
            for part in pool.map(
                lambda rules: Builder(rules, progress, alarm).build(hash_mb, threads), RULE_SETS
            ):
                verdicts.update(part)
        finally:
            alarm.ring_in(0)
    BOOK.write_bytes(pawn_book.pack_book(verdicts))
    print(f"{len(verdicts):,} positions, {BOOK.stat().st_size:,} bytes")


def verify(count: int, seed: int, hash_mb: int, threads: int) -> None:
    book, table = Book(BOOK), new_table(hash_mb)
    indexes = random.Random(seed).sample(range(len(book)), min(count, len(book)))
    positions = [pawn_book.position_at(book.key(index)) for index in indexes]
    solver, rules = Solver(table, threads), None
    for position in track(sorted(positions, key=lambda position: position.rules), "Proving"):
        if position.rules != rules:
            table.clear()
            rules = position.rules
        verdict = book.probe(position)
        assert verdict is not None
        if solver.result(position) != verdict.result or (
            verdict.move and not solver.keeps(position.after(verdict.move), verdict.result)
        ):
            raise SystemExit(f"wrong entry {locate(position)[0].hex()}: {verdict}")
    print(f"{len(positions)} of {len(book):,} positions proven again; all agree")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["build", "verify"])
    parser.add_argument("--hash", type=int, default=2048, help="MB for each job")
    parser.add_argument("--jobs", type=int, default=2, help="rule sets to build at once")
    parser.add_argument("--threads", type=int, default=1, help="for each job")
    parser.add_argument("--count", type=int, default=200, help="positions to verify")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    try:
        if arguments.step == "build":
            build(arguments.hash, arguments.jobs, arguments.threads)
        else:
            verify(arguments.count, arguments.seed, arguments.hash, arguments.threads)
    except KeyboardInterrupt:
        raise SystemExit("Stopped. A build goes on from here when it is run again.") from None


if __name__ == "__main__":
    main()
