"""A sheet's number and a past date give the exercises that the release gave."""

import datetime
import hashlib
import json

import pytest
from release.pinned import check, sample

from pawnstorm import Session

PUZZLES = sample("puzzles.json")
LAST_DAY, CYCLE = datetime.date(2026, 12, 25), 1100
WRONG_THEMES = {
    **dict.fromkeys(
        (
            "2026-08-01",
            "2026-03-17",
            "2026-03-08",
            "2025-06-23",
            "2025-06-02",
            "2024-11-01",
            "2024-09-10",
            "2024-03-10",
            "2024-01-22",
            "2023-12-27",
        ),
        "discovered attack",
    ),
    "2025-02-02": "skewer",
}
"""What the release called the puzzles of these dates, although they have no such motif."""


def puzzle_of(date):
    return Session().handle({"op": "puzzle", "date": str(date)})["puzzle"]


@pytest.mark.parametrize(
    "stored", sample("sheets.json"), ids=lambda each: "-".join(map(str, each["settings"].values()))
)
def test_sheet(stored):
    exercises = Session().handle({"op": "sheet", **stored["settings"]})["sheet"]["exercises"]
    assert [f"{each['fen']}; {' '.join(each['line'])}" for each in exercises] == stored["exercises"]
    assert all(each["move"] == each["line"][0] for each in exercises)


@pytest.mark.parametrize("stored", PUZZLES["days"], ids=lambda stored: stored["date"])
def test_puzzle(stored):
    check(stored, puzzle_of(stored["date"]))


def test_a_whole_cycle_of_past_dates():
    puzzles = (puzzle_of(LAST_DAY - datetime.timedelta(days)) for days in range(CYCLE))
    puzzles = (one | {"theme": WRONG_THEMES.get(one["date"], one["theme"])} for one in puzzles)
    facts = [[puzzle[field] for field in PUZZLES["days"][0]] for puzzle in puzzles]
    assert hashlib.sha256(json.dumps(facts).encode()).hexdigest() == PUZZLES["cycle_sha256"]
