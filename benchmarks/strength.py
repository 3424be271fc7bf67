"""Chess strength, at 5 s + 0.05 s. Run it on an idle machine. The matches resume.

    python benchmarks/strength.py [toga] [glaurung] [ethereal] [threads] [tactics] [endings]

After a change to the engine, delete build/strength. JOBS sets how many games run at once.
"""

import functools
import os
import random
from collections import Counter
from pathlib import Path

import chess
import chess.engine
from common import DATA, described, match, run_chosen

from pawnstorm.adapters.tournament.conditions import Conditions
from pawnstorm.adapters.tournament.openings import Opening
from pawnstorm.adapters.tournament.players import read_players
from pawnstorm.adapters.tournament.processes import command_line
from pawnstorm.adapters.tournament.referee import Fixture, play_game
from pawnstorm.adapters.tournament.settings import DEFAULT_PACE
from pawnstorm.adapters.tournament.workers import default_jobs, local_workers

GAMES = int(os.environ.get("GAMES", 200))
JOBS = int(os.environ.get("JOBS", default_jobs()))
FOLDER = Path(__file__).parents[1] / "build" / "strength"
HASH = 64
OURS = f"pawnstorm,option.Hash={HASH}"
PEERS = {
    "toga": ("cmd=toga2,name=Toga II,option.OwnBook=false", "at least 75%"),
    "glaurung": (
        "cmd=glaurung,name=Glaurung,option.OwnBook=false,option.Threads=1",
        "at least 75%",
    ),
    "ethereal": ("cmd=ethereal-chess,name=Ethereal", "at least 25%"),
}
CONDITIONS = (
    *("--tc", "5+0.05", "--openings", DATA / "suites" / "openings.epd"),
    *("--resign", "3,400", "--draw", "34,6,10"),
)
ENDINGS = ("Q", "R", "BB", "BN")
POSITIONS_FOR_EACH_ENDING = 10


def play(name: str, first: str, second: str, target: str, jobs: int) -> None:
    out = FOLDER / f"{name}-{GAMES}"
    results = match(out, first, second, "--games", GAMES, "--jobs", jobs, *CONDITIONS)
    print(f"{described(results)}; target {target}\n  {results['terminations']}", flush=True)


def peer(name: str) -> None:
    player, target = PEERS[name]
    play(name, OURS, f"{player},option.Hash={HASH}", target, JOBS)


def threads() -> None:
    two = f"{OURS},name=Two threads,option.Threads=2"
    play("threads", two, f"{OURS},name=One thread", "at least +50", max(JOBS // 2, 1))


def tactics() -> None:
    lines = (DATA / "suites" / "win-at-chess.epd").read_text().strip().splitlines()
    missed = []
    with chess.engine.SimpleEngine.popen_uci(command_line(None)) as engine:
        engine.configure({"Hash": HASH})
        for number, line in enumerate(lines, 1):
            board, operations = chess.Board.from_epd(line)
            best = operations["bm"]
            assert isinstance(best, list)
            if engine.play(board, chess.engine.Limit(time=1), game=number).move not in best:
                missed.append(number)
    print(f"Win at Chess: {len(lines) - len(missed)} of {len(lines)}; missed {missed}; target 290")


def won_ending(material: str, rng: random.Random) -> Opening:
    """White is to move, no piece of its can be taken, and its bishops are on both colours."""
    while True:
        board, pieces = chess.Board(None), map(chess.Piece.from_symbol, f"kK{material}")
        squares = rng.sample(chess.SQUARES, 2 + len(material))
        board.set_piece_map(dict(zip(squares, pieces, strict=True)))
        is_calm = not board.attacks_mask(squares[0]) & board.occupied
        if board.is_valid() and is_calm and not board.is_game_over():
            return Opening(board.fen())


def endings() -> None:
    ours, theirs = read_players([OURS, f"cmd=stockfish,option.Hash={HASH}"], DEFAULT_PACE)
    with local_workers(JOBS) as workers:
        for material in ENDINGS:
            rng = random.Random(material)
            fixtures = [
                Fixture(number, number, ours, theirs, won_ending(material, rng), Conditions(), 1)
                for number in range(POSITIONS_FOR_EACH_ENDING)
            ]
            games = [played.record for played in workers.run(play_game, fixtures)]
            outcomes = Counter(f"{game.result} by {game.termination}" for game in games)
            longest = max(game.pgn.count("[%clk") + 1 for game in games) // 2
            print(
                f"K{material} against K: {dict(outcomes)}; the longest took {longest} moves",
                flush=True,
            )


if __name__ == "__main__":
    matches = {name: functools.partial(peer, name) for name in PEERS}
    run_chosen(matches | {"threads": threads, "tactics": tactics, "endings": endings})
