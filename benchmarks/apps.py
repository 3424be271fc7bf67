"""The memory of 1,000 games at Easy, and the time from a stop to its answer. Linux only."""

import functools
import json
import os
import random
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from common import megabytes

from pawnstorm import Game

GAMES, MOVES, MOVES_PER_HINT = 1000, 10, 50
TRIES, HOUR = 8, 3600
LONG_GAME = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O"
STARTS = {
    "chess": Game.from_pgn(LONG_GAME).link(),
    "pawn wars": Game.from_pgn('[Variant "Pawn Wars (no double step)"] 1. a3 h6 2. h3 a6').link(),
}
SEARCHES: dict[str, dict[str, Any]] = {
    "reply": {},
    "offer_draw": {},
    "hint": {"time": HOUR},
    "analyse": {"time": HOUR},
    "review": {"time": HOUR},
    "solve": {"time": HOUR},
}


def memory(rng: random.Random) -> None:
    games = [Game(level="easy", seed=seed) for seed in range(1, GAMES + 1)]
    for game in games * MOVES:
        if game.result == "*":
            if rng.randrange(MOVES_PER_HINT) == 0:
                game.hint(0.01)
            game.move(rng.choice(game.state()["legal"]))
        if game.computer_to_move:
            game.reply()
    peak = megabytes(os.getpid(), "VmHWM")
    print(f"{GAMES:,} games at Easy, {MOVES} moves each: {peak:.0f} MB at the peak")


def players(op: str) -> dict[str, Any]:
    return {"level": "expert", "human": "black" if op == "reply" else "white"}


def pause(op: str, rng: random.Random) -> None:
    """The answer to a draw offer is a short search."""
    time.sleep(rng.uniform(0.005, 0.04 if op == "offer_draw" else 0.4))


def stop_in_process(link: str, op: str, rng: random.Random) -> float:
    game = Game.from_link(link, **players(op))
    with ThreadPoolExecutor(1) as threads:
        answered = threading.Event()
        search: Callable[[], object] = functools.partial(getattr(game, op), **SEARCHES[op])
        threads.submit(search).add_done_callback(lambda _: answered.set())
        pause(op, rng)
        started = time.perf_counter()
        game.stop()
        answered.wait()
        return time.perf_counter() - started


def stop_over_pipes(
    session: "subprocess.Popen[str]", link: str, op: str, rng: random.Random
) -> float:
    def send(**message: object) -> None:
        print(json.dumps(message), file=session.stdin, flush=True)

    def receive() -> None:
        assert session.stdout and json.loads(session.stdout.readline())["ok"]

    send(op="open", link=link, **players(op))
    receive()
    send(op=op, **SEARCHES[op])
    pause(op, rng)
    started = time.perf_counter()
    send(op="stop")
    receive()
    seconds = time.perf_counter() - started
    receive()
    return seconds


def stopping(rng: random.Random) -> None:
    print(f"From stop to answer, the worst of {TRIES} in ms: in the process, and over pipes")
    command, pipe = [sys.executable, "-m", "pawnstorm", "session"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as session:
        for name, link in STARTS.items():
            for op in SEARCHES:
                if op == "solve" and not Game.from_link(link).variant.solvable:
                    continue
                piped = max(stop_over_pipes(session, link, op, rng) for _ in range(TRIES))
                direct = "-"
                if hasattr(Game, op):
                    direct = (
                        f"{1000 * max(stop_in_process(link, op, rng) for _ in range(TRIES)):.1f}"
                    )
                print(f"{name:10} {op:11} {direct:>6} {1000 * piped:6.1f}", flush=True)


if __name__ == "__main__":
    memory(random.Random(1))
    stopping(random.Random(1))
