"""A sheet's number and a past date give the exercises that the release gave."""

import datetime
import hashlib
import json

import pytest
from release.pinned import check, sample

from pawnstorm import Session

PUZZLES = sample("puzzles.json")
LAST_DAY, CYCLE = datetime.date(2026, 12, 25), 1100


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
    facts = [[puzzle[field] for field in PUZZLES["days"][0]] for puzzle in puzzles]
    assert hashlib.sha256(json.dumps(facts).encode()).hexdigest() == PUZZLES["cycle_sha256"]
