"""What the match runner costs. Linux only; run it on an idle machine.

python benchmarks/tournament.py [overhead] [scale] [memory]
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import match, match_command, megabytes, run_chosen

GAMES, NODES = 60, 500
BARE_LOOP = f"""
import sys, chess, chess.engine, chess.pgn
engines = [chess.engine.SimpleEngine.popen_uci([sys.executable, "-m", "pawnstorm"]) for _ in "wb"]
with open(sys.argv[1]) as file:
    while game := chess.pgn.read_game(file):
        board = chess.Board()
        for move in list(game.mainline_moves())[:8]:
            board.push(move)
        while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
            limit = chess.engine.Limit(nodes={NODES})
            board.push(engines[board.turn].play(board, limit, game=game).move)
for engine in engines:
    engine.quit()
"""
"""It plays the very same games, and keeps nothing."""


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def overhead() -> None:
    with tempfile.TemporaryDirectory() as name:
        match(Path(name), "pawnstorm", "pawnstorm", "--games", GAMES, "--nodes", NODES, "--jobs", 1)
        ours = children_seconds()
        subprocess.run([sys.executable, "-c", BARE_LOOP, f"{name}/games.pgn"], check=True)
        bare = children_seconds() - ours
    print(f"processor time: match {ours:.1f} s, bare loop {bare:.1f} s, ratio {ours / bare:.2f}")


def scale() -> None:
    seconds = []
    for jobs in (1, 2):
        with tempfile.TemporaryDirectory() as name:
            started = time.perf_counter()
            match(
                Path(name), "pawnstorm", "pawnstorm", "--games", 40, "--nodes", 5000, "--jobs", jobs
            )
            seconds.append(time.perf_counter() - started)
    print(
        f"one job {seconds[0]:.1f} s, two {seconds[1]:.1f} s, ratio {seconds[0] / seconds[1]:.2f}"
    )


def memory() -> None:
    def family(pid: int) -> list[int]:
        files = Path(f"/proc/{pid}/task").glob("*/children")
        children = [int(child) for file in files for child in file.read_text().split()]
        return [pid, *(member for child in children for member in family(child))]

    with tempfile.TemporaryDirectory() as name:
        flags = ("--variant", "pawnwars", "--games", 10_200, "--jobs", 1)
        command, journal = (
            match_command(Path(name), "easy", "random", *flags),
            Path(name, "games.jsonl"),
        )
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            for games in (1000, 5000, 10_000):
                while not journal.exists() or journal.read_bytes().count(b"\n") < games:
                    time.sleep(0.3)
                print(
                    f"after {games} games: {sum(map(megabytes, family(process.pid))):.1f} MB in all"
                )


if __name__ == "__main__":
    run_chosen({"overhead": overhead, "scale": scale, "memory": memory})
