"""Calibrates the levels and UCI_Elo by matches. Results are kept, so it resumes.

    python benchmarks/levels.py [chess] [steps] [anchors] [pawnwars]

After a change to the search or to a ladder of levels, delete build/levels and run it again.
GAMES=60 plays shorter matches, and JOBS sets how many games run at once.
"""

import itertools
import os
import re
from pathlib import Path

from common import described, match, run_chosen

from pawnstorm.engine.levels import MAX_ELO, MIN_ELO

GAMES = int(os.environ.get("GAMES", 200))
JOBS = os.environ.get("JOBS")
HURRIED_EXPERT = ("--movetime", 100, "--resign", "3,900")
"""A tenth of its second, which saves hours and can only count against it."""
FOLDER = Path(__file__).parents[1] / "build" / "levels"
ANCHORS = ((1400, 1350), (1800, 1600), (2200, 2000))
"""A rating of ours, and one of Stockfish's that is near it in strength."""


def stockfish(elo: int) -> str:
    return rated(elo).replace("pawnstorm,name=Elo", "cmd=stockfish,movetime=20,name=Stockfish")


def rated(elo: int) -> str:
    return f"pawnstorm,name=Elo {elo},option.UCI_LimitStrength=true,option.UCI_Elo={elo}"


def play(
    variant: str, first: str, second: str, target: str, *flags: object, games: int = GAMES
) -> None:
    """The levels keep their own limits, unless the flags set one."""
    out = FOLDER / re.sub(r"\W+", "-", f"{variant} {first} {second} {games}")
    flags = ("--variant", variant, "--games", games, *(flags or ("--movetime", 5000)))
    results = match(out, first, second, *flags, *(("--jobs", JOBS) if JOBS else ()))
    print(f"{variant}: {described(results)}; target {target}", flush=True)


def chess() -> None:
    play("chess", "beginner", "random", "at least 85%")
    play("chess", "beginner", "easy", "at most 25%")


def steps() -> None:
    for lower, upper in itertools.pairwise(range(MIN_ELO, MAX_ELO + 1, 200)):
        play("chess", rated(upper), rated(lower), "60-90%")


def anchors() -> None:
    for ours, theirs in ANCHORS:
        play("chess", rated(ours), stockfish(theirs), "none", games=GAMES // 4 * 2)


def pawnwars() -> None:
    play("pawnwars", "beginner", "random", "70-90%")
    play("pawnwars", "beginner", "greedy", "at most 50%")
    for upper, lower in (("easy", "beginner"), ("normal", "easy"), ("hard", "normal")):
        play("pawnwars", upper, lower, "at least 75%")
    play("pawnwars", "expert", "hard", "at least 65%", *HURRIED_EXPERT, games=GAMES // 4 * 2)


if __name__ == "__main__":
    run_chosen({"chess": chess, "steps": steps, "anchors": anchors, "pawnwars": pawnwars})
