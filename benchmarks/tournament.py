"""What the match runner costs. Linux only; run it on an idle machine.

python benchmarks/tournament.py [overhead] [rate] [scale] [memory]
"""

import contextlib
import json
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil  # type: ignore[import-untyped]
from common import match, match_command, megabytes, run_chosen

from pawnstorm.adapters.tournament.processes import command_line
from pawnstorm.adapters.tournament.statistics import score_of

GAMES = 200
RESULTS = ("1-0", "1/2-1/2", "0-1")
BARE_LOOP = """
import sys, chess, chess.engine, chess.pgn
limit, command = chess.engine.Limit(**{sys.argv[2]: int(sys.argv[3])}), sys.argv[4:]
engines = [chess.engine.SimpleEngine.popen_uci(command) for _ in "wb"]
with open(sys.argv[1]) as file:
    for number, opening in enumerate(file):
        board = chess.Board()
        for move in opening.split():
            board.push_uci(move)
        while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
            board.push(engines[board.turn].play(board, limit, game=number).move)
for engine in engines:
    engine.quit()
"""
"""It plays the very same games from ready openings, and keeps nothing."""


def processor_seconds(command: list[str], engine: list[str]) -> tuple[float, float]:
    """Of the command with all that it starts, and of the engines among that."""
    before, engines = resource.getrusage(resource.RUSAGE_CHILDREN), {}
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                for child in process.children(recursive=True):
                    if child.cmdline() == engine:
                        engines[child.pid] = sum(child.cpu_times()[:2])
            time.sleep(0.05)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2]), sum(engines.values())


def overhead() -> None:
    for name, key, limit in (("pawnstorm", "nodes", "500"), ("stockfish", "depth", "2")):
        engine = command_line(None if name == "pawnstorm" else name)
        with tempfile.TemporaryDirectory() as folder:
            flags = ("--games", GAMES, f"--{key}", limit, "--jobs", 1)
            ours = processor_seconds(match_command(Path(folder), name, name, *flags), engine)
            games = list(map(json.loads, Path(folder, "games.jsonl").read_text().splitlines()))
            openings = Path(folder, "openings.txt")
            openings.write_text("".join(" ".join(game["opening"][1]) + "\n" for game in games))
            loop = [sys.executable, "-c", BARE_LOOP, str(openings), key, limit, *engine]
            bare = processor_seconds(loop, engine)
        moves = sum(game["pgn"].count("%emt") for game in games)
        own, bare_own = (1000 * (whole - engines) / moves for whole, engines in (ours, bare))
        print(
            f"{name} at {key} {limit}, {moves:,} moves: the runner {own:.2f} ms a move, the bare"
            f" loop {bare_own:.2f} ms, ratio {own / bare_own:.2f}; with the engines'"
            f" {ours[1]:.1f} s and {bare[1]:.1f} s, ratio {ours[0] / bare[0]:.2f}"
        )


def rate() -> None:
    """100,000 simulated games, with the tags and the moves of real ones."""
    with tempfile.TemporaryDirectory() as name:
        match(Path(name), "pawnstorm", "pawnstorm", "--games", 40, "--nodes", 500)
        played = Path(name, "games.pgn").read_text().split("\n\n")[1::2]
        annotated = [moves.strip().rpartition(" ")[0] for moves in played]
        plain = [re.sub(r"\s*\{[^}]*\}(\s*\d+\.\.\.)?", "", moves) for moves in annotated]
        for kind, players, texts in (
            ("no", 20, [""]),
            ("plain", 20, plain),
            ("plain", 200, plain),
            ("annotated", 20, annotated),
        ):
            rng, path = random.Random(players), Path(name, "simulated.pgn")
            truth = {f"P{number}": rng.uniform(-400, 400) for number in range(players)}
            with path.open("w") as file:
                for number in range(100_000):
                    white, black = rng.sample(list(truth), 2)
                    score, roll = score_of(truth[white] - truth[black]), rng.random()
                    drawn = score * (1 - score)
                    result = RESULTS[(roll > score - drawn) + (roll > score + drawn)]
                    tags = {"Event": "?", "Site": "?", "Date": "2026.01.01", "Round": number}
                    tags |= {"White": white, "Black": black, "Result": result}
                    file.writelines(f'[{tag} "{value}"]\n' for tag, value in tags.items())
                    file.write(f"\n{rng.choice(texts)} {result}\n\n")
            started, command = (
                time.perf_counter(),
                [*command_line(None), "rate", str(path), "--json"],
            )
            found = json.loads(subprocess.check_output(command))["players"]
            seconds, middle = time.perf_counter() - started, statistics.mean(truth.values())
            inside = sum(abs(p["elo"] + middle - truth[p["name"]]) <= p["error_95"] for p in found)
            print(
                f"{players} players, {kind} moves, {path.stat().st_size >> 20} MB: {seconds:.1f} s;"
                f" {inside} true ratings are within their intervals"
            )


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
    run_chosen({"overhead": overhead, "rate": rate, "scale": scale, "memory": memory})
