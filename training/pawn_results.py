"""Solves the five starts under the six rule sets, and prints the table in docs/pawn-wars.md.

Finished cells are kept, so the command can be stopped and run again.
"""

import argparse
import json
from pathlib import Path

import pawnstorm
from pawnstorm.engine.pawnwars.rules import RULE_SETS, PawnRules
from pawnstorm.variants.pawnwars.text import STARTS

CELLS = Path(__file__).parent / "work" / "pawn-results.json"
HEADINGS = {"win": "White wins", "draw": "Draw", "loss": "Black wins", None: "Open"}


def solve_cell(start: str, rules: PawnRules, seconds: float, hash_mb: int, threads: int) -> str:
    board = pawnstorm.PawnWarsBoard(start=start, **rules._asdict())
    solving = pawnstorm.Solving(board, hash_mb=hash_mb, threads=threads)
    found = solving.solution
    while found.seconds < seconds and None in found.moves.values():
        solving.advance(1)
        found = solving.solution
    best = [move for move, result in found.moves.items() if result == found.result]
    heading = f"**{HEADINGS[found.result]}**"
    if found.result in (None, "loss"):
        return heading
    if len(best) == len(found.moves):
        return f"{heading}: any move"
    rest = " (other moves open)" if None in found.moves.values() else ""
    return f"{heading}: {' '.join(board.san(board.parse_uci(move)) for move in best)}{rest}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3600, help="for each cell")
    parser.add_argument("--hash", type=int, default=2048)
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    CELLS.parent.mkdir(exist_ok=True)
    cells = json.loads(CELLS.read_text()) if CELLS.exists() else {}
    print("| Two-square step | En passant | No move |", *(f"{name.title()} |" for name in STARTS))
    print("|---" * (3 + len(STARTS)) + "|")
    for rules in RULE_SETS:
        row = [*("yes" if switch else "no" for switch in rules[:2]), rules.no_move]
        for start in STARTS:
            if (key := f"{start} {RULE_SETS.index(rules)}") not in cells:
                hash_mb = arguments.hash if start == "classic" else 256
                cells[key] = solve_cell(start, rules, arguments.seconds, hash_mb, arguments.threads)
                CELLS.write_text(json.dumps(cells, indent=1))
            row.append(cells[key])
        print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
