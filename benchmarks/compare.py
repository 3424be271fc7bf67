"""This installation's speed beside another's, in turns. It takes about two minutes.

    PYTHONPATH=tests python benchmarks/compare.py OTHER_ENVIRONMENT [--page OTHER_EXPORT]

It measures only executables and exported pages, so the other may be any release. Run it on an idle
machine, with both installed in the same way: an editable install starts at another speed.
"""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from browsing import Visitor, chromium, static_host
from common import milliseconds_to_start
from page import seconds_to_engine, start_visit

ROUNDS = {"search": 21, "solver": 7, "start-up": 81, "page": 7}
SOLVE = ("solve", "--no-book", "--result-only", "--json", "--time", "600", "--no-move", "loss")
SEVEN_PAWNS_EACH = "8/ppppppp1/8/8/8/8/PPPPPPP1/8 w"

T = TypeVar("T")


class Reading(NamedTuple):
    value: float
    nodes: int | None = None


def executable_in(environment: Path) -> str:
    for folder in ("bin", "Scripts"):
        if found := shutil.which("pawnstorm", path=environment.absolute() / folder):
            return found
    raise SystemExit(f"{environment} is no environment with Pawnstorm installed")


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def search(executable: str) -> Reading:
    ((nodes, speed),) = re.findall(r"(\d+) nodes (\d+) nps", output(executable, "bench"))
    return Reading(int(speed) / 1e6, int(nodes))


def solver(executable: str) -> Reading:
    solution = json.loads(output(executable, *SOLVE, SEVEN_PAWNS_EACH))
    return Reading(solution["seconds"], solution["nodes"])


def start_up(executable: str) -> Reading:
    return Reading(milliseconds_to_start(executable))


def compare(
    name: str, unit: str, measure: Callable[[T], Reading], pair: list[T], rounds: int
) -> None:
    """Each goes first in every other round. A round's own ratio is free of the machine's drift."""
    readings: list[list[Reading]] = [[], []]
    for number in range(rounds):
        for side in (0, 1) if number % 2 else (1, 0):
            readings[side].append(measure(pair[side]))
    ratios = [ours.value / theirs.value for ours, theirs in zip(*readings, strict=True)]
    low, ratio, high = statistics.quantiles(ratios, method="inclusive")
    this, other = (statistics.median(reading.value for reading in side) for side in readings)
    print(
        f"{name}: {this:.3g} {unit}, the other {other:.3g} {unit}, ratio {ratio:.3f}"
        f" (the middle half of {rounds} rounds: {low:.3f} to {high:.3f})",
        flush=True,
    )
    if (nodes := [side[0].nodes for side in readings]) != [None, None]:
        print("  {:,} nodes, the other {:,}".format(*nodes), flush=True)


def compare_pages(ours: Path, theirs: Path, rounds: int) -> None:
    with (
        static_host(ours) as (_, our_address, _),
        static_host(theirs) as (_, their_address, _),
        chromium() as browser,
    ):

        def first_visit(address: str) -> Reading:
            with Visitor(browser) as visitor:
                start_visit(visitor, address)
                return Reading(seconds_to_engine(visitor))

        def later_visit(address: str) -> Reading:
            with Visitor(browser) as visitor:
                start_visit(visitor, address)
                visitor.page.wait_for_selector("body[data-offline=ready]")
                visitor.page.goto("about:blank")
                visitor.page.goto(address)
                return Reading(seconds_to_engine(visitor))

        for name, visit in (("first visit", first_visit), ("later visit", later_visit)):
            compare(name, "s", visit, [our_address, their_address], rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", type=Path, help="the other's, with bin/pawnstorm")
    parser.add_argument("--page", type=Path, help="the other's export; else no pages are measured")
    parser.add_argument("--own-page", type=Path, help="this one's export; else it is made")
    parser.add_argument("--rounds", type=int, help="for every part")
    arguments = parser.parse_args()
    if arguments.rounds is not None and arguments.rounds < 2:
        parser.error("--rounds must be at least 2")
    for folder in filter(None, (arguments.page, arguments.own_page)):
        if not (folder / "index.html").exists():
            parser.error(f"{folder} holds no exported page")
    rounds = {name: arguments.rounds or usual for name, usual in ROUNDS.items()}
    pair = [executable_in(Path(sys.prefix)), executable_in(arguments.environment)]
    compare("search", "M nodes/s", search, pair, rounds["search"])
    compare("solver", "s", solver, pair, rounds["solver"])
    compare("start-up", "ms", start_up, pair, rounds["start-up"])
    if arguments.page:
        with tempfile.TemporaryDirectory() as scratch:
            own_page = arguments.own_page or Path(scratch, "page")
            if not arguments.own_page:
                output(pair[0], "web", "--export", own_page)
            compare_pages(own_page, arguments.page, rounds["page"])


if __name__ == "__main__":
    main()
