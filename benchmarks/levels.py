"""Calibrates the levels and UCI_Elo by matches. Results are kept, so it resumes.

    python benchmarks/levels.py [chess] [pawnwars] [steps] [anchors]

After a change to the search or to a ladder of levels, delete build/levels and run it again.
GAMES=60 plays shorter matches, and JOBS sets how many games run at once.
"""

import itertools
import os
import re
from pathlib import Path

from common import described, match, run_chosen

GAMES = int(os.environ.get("GAMES", 200))
JOBS = os.environ.get("JOBS")
ADJUDICATED = ("--movetime", 5000, "--resign", "3,900")
HURRIED_EXPERT = ("--movetime", 100, "--resign", "3,900")
"""A tenth of its second, which saves hours and can only count against it."""
FOLDER = Path(__file__).parents[1] / "build" / "levels"
ELO_STEPS = (400, 600, 800, 1100, 1350, 1700, 2000, 2300, 2600)
ANCHORS = (1400, 1800, 2200)


def stockfish(elo: int) -> str:
    return rated(elo).replace("pawnstorm,name=Elo", "cmd=stockfish,movetime=50,name=Stockfish")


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


def ladder(variant: str, top_target: str) -> None:
    play(variant, "beginner", "random", "70-90%")
    play(variant, "beginner", "greedy", "at most 50%")
    for upper, lower in (("easy", "beginner"), ("normal", "easy"), ("hard", "normal")):
        play(variant, upper, lower, "at least 75%")
    play(variant, "expert", "hard", top_target, *HURRIED_EXPERT, games=GAMES // 4 * 2)


def chess() -> None:
    ladder("chess", "at least 75%")
    play("chess", "easy", stockfish(1350), "at most 20%")
    play("chess", "normal", stockfish(1350), "35-65%")
    play("chess", "hard", stockfish(2000), "35-65%")


def pawnwars() -> None:
    ladder("pawnwars", "at least 65%")


def steps() -> None:
    for lower, upper in itertools.pairwise(ELO_STEPS):
        play("chess", rated(upper), rated(lower), "above 50%", *ADJUDICATED, games=GAMES // 10 * 2)


def anchors() -> None:
    for elo in ANCHORS:
        play("chess", rated(elo), stockfish(elo), "within 150 Elo", *ADJUDICATED)


if __name__ == "__main__":
    run_chosen({"chess": chess, "pawnwars": pawnwars, "steps": steps, "anchors": anchors})
