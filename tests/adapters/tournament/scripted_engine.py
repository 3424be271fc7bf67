"""A real, if shallow, UCI engine with quirks: scripted_engine.py [QUIRK...].

Three of its options have a best value. The further off they are, the more moves are random.
"""

import random
import sys

from pawnstorm.engine.chess.network import small_network
from pawnstorm.engine.core import ChessWorker, Table
from pawnstorm.variants.chess.fen import START_FEN, read_fen

BEST = {"Alpha": 70, "Beta": 300, "Gamma": 0.25}
WIDTHS = {"Alpha": 100, "Beta": 1000, "Gamma": 1}
GREETING = """id name Scripted
option name Alpha type spin default 70 min 0 max 100
option name Beta type spin default 300 min 0 max 1000
option name Gamma type string default 0.25
option name Level type spin default 99 min 1 max 9
option name Seed type spin default 0 min 0 max 99
option name Ponder type spin default 0 min 0 max 1
option name UCI_AnalyseMode type check default maybe
option name Net type string default <empty>
uciok"""

if "needs_file" in sys.argv:
    try:
        open("own.txt").close()
    except OSError:
        sys.exit("cannot open own.txt")
values, words = dict(BEST), []
for line in sys.stdin:
    command, *rest = line.split()
    if command == "uci":
        print(GREETING, flush=True)
    elif command == "isready":
        print("readyok", flush=True)
    elif command == "ucinewgame":
        worker, words = ChessWorker(Table(1), small_network()), []
        print("a new game", file=sys.stderr, flush=True)
    elif command == "setoption":
        assert rest[1] != "Seed" or 0 <= int(rest[3]) <= 99
        assert rest[1] != "Ponder"
        if rest[1] in BEST:
            values[rest[1]] = float(rest[3])
    elif command == "position":
        if not words:
            words = rest[: 1 if rest[0] == "startpos" else 7]
            position = read_fen(" ".join(words[1:]) or START_FEN)
        for move in rest[len(words) :]:
            position = position if move == "moves" else position.after(move)
        words = rest
    elif command == "go":
        worker.set_root(position, None)
        worker.deepen(1, 1)
        ((score, (move, *_)),) = worker.best_lines(1)
        rng = random.Random(f"{position.key} {values}")
        if (
            rng.random()
            < sum(((values[name] - BEST[name]) / WIDTHS[name]) ** 2 for name in BEST) / 2
        ):
            move = rng.choice(position.legal_moves())
        print(f"info depth 1 score cp {score} nodes 50\nbestmove {move}", flush=True)
    elif command == "quit":
        break
