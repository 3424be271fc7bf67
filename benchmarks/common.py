"""What the benchmarks share: engines over pipes, and matches through the installed command."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pawnstorm.adapters.tournament.processes import command_line

DATA = Path(__file__).parents[2] / "shared" / "data"


class Pipe:
    """A UCI engine, ready to search. With no command it is Pawnstorm."""

    def __init__(self, command: str | None = None, **options: object) -> None:
        started = time.perf_counter()
        self.process = subprocess.Popen(
            command_line(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.ask("uci\nisready", "readyok")
        self.seconds_to_start = time.perf_counter() - started
        for name, value in options.items():
            self.send(f"setoption name {name} value {value}")
        self.ask("isready", "readyok")

    def __enter__(self) -> "Pipe":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate("quit\n")

    def send(self, text: str) -> None:
        print(text, file=self.process.stdin, flush=True)

    def ask(self, text: str, until: str) -> list[str]:
        self.send(text)
        lines = []
        for line in self.process.stdout or ():
            lines.append(line.strip())
            if line.startswith(until):
                return lines
        raise SystemExit(f"the engine ended before it said {until}")

    def timed(self, text: str, until: str) -> tuple[list[str], float]:
        started = time.perf_counter()
        return self.ask(text, until), time.perf_counter() - started

    def lacks_avx2(self) -> bool:
        """By Stockfish's `compiler` command. False for an engine that does not say."""
        lines = self.ask("compiler\nisready", "readyok")
        return any(line.startswith("Compilation settings") and "AVX2" not in line for line in lines)

    def nodes_per_second(self, fen: str, milliseconds: int) -> float:
        self.ask(f"ucinewgame\nposition fen {fen}\nisready", "readyok")
        lines, seconds = self.timed(f"go movetime {milliseconds}", "bestmove")
        words = [line for line in lines if " nodes " in line][-1].split()
        return int(words[words.index("nodes") + 1]) / seconds


def milliseconds_to_start(command: str | None) -> float:
    with Pipe(command) as engine:
        return 1000 * engine.seconds_to_start


def megabytes(pid: int, field: str = "VmRSS") -> float:
    """A process's resident memory, or with VmHWM its peak. Linux only."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def match_command(out: Path, *arguments: object) -> list[str]:
    return [sys.executable, "-m", "pawnstorm", "match", "--out", str(out), *map(str, arguments)]


def match(out: Path, *arguments: object) -> dict[str, Any]:
    """Play or resume a match, and return its results.json."""
    subprocess.run(match_command(out, *arguments), check=True, stdout=subprocess.DEVNULL)
    return dict(json.loads((out / "results.json").read_text()))


def described(results: dict[str, Any]) -> str:
    """The outcome of a match between two players."""
    (pairing,) = results["pairings"]
    text = "{first} - {second}: +{wins} ={draws} -{losses}, {score:.1%}".format(**pairing)
    if None in (pairing["elo"], pairing["error_95"]):
        return text
    return text + " ({elo:+.0f} +/- {error_95:.0f} Elo)".format(**pairing)


def run_chosen(parts: Mapping[str, Callable[[], None]]) -> None:
    """Run the parts named on the command line, or all."""
    if unknown := set(sys.argv[1:]) - set(parts):
        raise SystemExit(f"unknown part {unknown.pop()}; choose from {', '.join(parts)}")
    for name in sys.argv[1:] or parts:
        parts[name]()
