"""A UCI engine that knows three plies, and logs what it is sent: logging_engine.py LOG_FILE."""

import sys

GREETING = """id name Logging
option name Hash type spin default 16 min 1 max 64
option name Clear Hash type button
option name Book min type string default var.bin
option name Style type combo default Solid var Solid var All in var default
option name Ponder type check default true
option name MultiPV type spin default 1 min 1 max 9
option name UCI_AnalyseMode type check default true
option name UCI_Chess960 type check default false
option name UCI_Opponent type string default
option name SyzygyPath type string default <empty>
uciok"""

with open(sys.argv[1], "a", buffering=1) as log:
    for line in sys.stdin:
        log.write(line)
        words = line.split()
        if words == ["uci"]:
            print(GREETING, flush=True)
        elif words == ["isready"]:
            print("readyok", flush=True)
        elif words[0] == "position":
            plies = len(line.partition(" moves ")[2].split())
        elif words[0] == "go":
            print("info depth 7 multipv 1 score cp 25\ninfo depth 7 multipv 2 score cp -90")
            print("bestmove", {0: "g1f3", 1: "G8F6", 2: "b1c3"}.get(plies, "resign"), flush=True)
        elif words == ["quit"]:
            break
