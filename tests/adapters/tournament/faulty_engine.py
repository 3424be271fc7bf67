"""A UCI engine that misbehaves when asked to move: faulty_engine.py FAULT PID_FILE."""

import os
import sys
import time

fault, pid_file = sys.argv[1:]
with open(pid_file, "a") as file:
    print(os.getpid(), file=file)

for line in sys.stdin:
    if line.strip() == "uci":
        print("id name Faulty\nuciok", flush=True)
    elif line.strip() == "isready":
        print("readyok", flush=True)
    elif line.startswith("position"):
        position = line
    elif line.startswith("go"):
        if fault == "crash":
            sys.exit(3)
        while fault == "hang":
            time.sleep(1)
        while fault.startswith("flood"):
            stream = sys.stderr if fault == "flood_errors" else sys.stdout
            print("info string spam" * 99, end="" if fault == "flood_line" else "\n", file=stream)
        if fault == "slow":
            time.sleep(0.3)
        moves = {
            "null": "0000",
            "none": "(none)",
            "slow": "h8g8" if "moves" in position else "a1a2",
        }
        print("bestmove", moves.get(fault, "a1h8"), flush=True)
