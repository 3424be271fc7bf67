"""Chess strength, at 5 s + 0.05 s. Run it on an idle machine. The matches resume and extend.

    python benchmarks/strength.py [stockfish] [long] [lite] [full] [small] [threads]
                                  [tactics] [endings]

After a change to the engine, delete build/strength. JOBS sets how many games run at once, and GAMES
how many a match has. `lite` and `full` need node, and `npm install --prefix build stockfish@19`.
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

JOBS = int(os.environ.get("JOBS", default_jobs()))
FOLDER = Path(__file__).parents[1] / "build" / "strength"
HASH = 64
OURS = f"pawnstorm,option.Hash={HASH}"
NPM = FOLDER.parent / "node_modules" / "stockfish" / "bin" / "stockfish-19"
STOCKFISH = "cmd=stockfish,name=Stockfish 15.1"
MATCHES = {
    "stockfish": (OURS, f"{STOCKFISH},tc=7.5+0.075", 600, "at least 55%"),
    "long": (f"{OURS},tc=30+0.3", f"{STOCKFISH},tc=45+0.45", 100, "at least 50%"),
    "lite": (OURS, f'cmd=node "{NPM}-lite-single.js",name=Stockfish 19 lite', 200, "at least 55%"),
    "full": (OURS, f'cmd=node "{NPM}-single.js",name=Stockfish 19', 200, "none"),
    "small": (OURS, "pawnstorm,name=Small network,option.EvalFile=small", 200, "none"),
    "threads": (f"{OURS},name=Two threads,option.Threads=2", OURS, 400, "at least +70 Elo"),
}
"""The players, the games and the target. Debian's Stockfish lacks AVX2, and so gets more time."""
CONDITIONS = (
    *("--openings", DATA / "suites" / "unbalanced-openings.epd", "--each", f"option.Hash={HASH}"),
    *("--resign", "3,400", "--draw", "34,6,10"),
)
ENDINGS = ("Q", "R", "BB", "BN")
POSITIONS_FOR_EACH_ENDING = 10


def play(name: str) -> None:
    first, second, games, target = MATCHES[name]
    jobs = max(JOBS // 2, 1) if name == "threads" else JOBS
    sizes = "--games", os.environ.get("GAMES", games), "--jobs", jobs
    results = match(FOLDER / name, first, second, *sizes, *CONDITIONS)
    print(f"{described(results)}; target {target}\n  {results['terminations']}", flush=True)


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
    matches = {name: functools.partial(play, name) for name in MATCHES}
    run_chosen(matches | {"tactics": tactics, "endings": endings})
