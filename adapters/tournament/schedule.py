"""Which games a tournament has, and which of them are still to play.

A round has one opening, and in it each pairing plays two games in a row, the earlier-named player
with White first. A game is known by its round and its players, so more of either can be added.
"""

import itertools
from collections.abc import Iterator

from .openings import Opening
from .referee import Fixture, GameRecord
from .settings import Tournament
from .summaries import Summary
from .supply import OpeningSupply


class Schedule:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        names = [player.name for player in tournament.players]
        self._seatings = [
            seats for one, other in tournament.pairings for seats in ((one, other), (other, one))
        ]
        self._places = {(names[w], names[b]): place for place, (w, b) in enumerate(self._seatings)}
        self._played = bytearray(tournament.total_games)
        self._numbers: set[int] = set()
        self._openings: dict[int, Opening] = {}
        """A round that has begun keeps its opening, whatever made it."""

    def note_stored(self, record: GameRecord, summary: Summary) -> tuple[int, int] | None:
        """White and Black, unless the game is known already or not in the schedule."""
        place = self._places.get((summary.white, summary.black))
        stage = summary.tags.get("Round", "").partition(".")[0]
        if place is None or not (stage.isdecimal() and len(stage) < 9 and int(stage)):
            return None
        if (index := (int(stage) - 1) * len(self._seatings) + place) >= len(self._played):
            raise ValueError(
                f"round {stage} has been played already, and no game is ever dropped;"
                " give at least as many --games as before, or leave the flag out"
            )
        if self._played[index]:
            return None
        self._played[index] = True
        self._numbers.add(record.number)
        self._openings.setdefault(int(stage) - 1, record.opening)
        return self._seatings[place]

    def seating(self, summary: Summary) -> tuple[int, int]:
        return self._seatings[self._places[summary.white, summary.black]]

    def fixtures(self) -> Iterator[Fixture]:
        """Each gets the lowest number that is free, so no game's number ever changes."""
        tournament, size = self._tournament, len(self._seatings)
        supply = OpeningSupply(tournament)
        numbers = (number for number in itertools.count() if number not in self._numbers)
        for stage in range(tournament.games // 2):
            opening = supply.for_round(stage, self._openings.pop(stage, None))
            for place, (white, black) in enumerate(self._seatings):
                if not self._played[stage * size + place]:
                    sides = tournament.players[white], tournament.players[black]
                    rest = tournament.conditions, tournament.seed, bool(place % 2)
                    yield Fixture(next(numbers), stage, sides[0], sides[1], opening, *rest)
