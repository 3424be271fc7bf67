"""The schedule of a tournament, and its results so far.

Games are numbered round by round. A round has one opening, and in it each pairing plays two
games in a row: the earlier-named player has White in the even one.
"""

import dataclasses
from collections import Counter
from typing import Any, NamedTuple

from .ratings import Rating, fit_ratings
from .referee import GameRecord
from .settings import Tournament
from .statistics import Estimate, estimate

_HALF_POINTS_FOR_WHITE = {"0-1": 0, "1/2-1/2": 1, "1-0": 2}


class Slot(NamedTuple):
    round: int
    pairing: tuple[int, int]
    white: int
    black: int


@dataclasses.dataclass(frozen=True)
class Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)

    def __str__(self) -> str:
        return f"+{self.wins} ={self.draws} -{self.losses}"

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def score(self) -> float | None:
        return self.points / self.games if self.games else None

    def percent(self) -> str:
        return "-" if self.score is None else f"{self.score:.1%}"

    def as_json(self) -> dict[str, Any]:
        return {"games": self.games, **vars(self), "points": self.points, "score": self.score}


class Row(NamedTuple):
    player: int
    name: str
    tally: Tally
    rating: Rating


class Standings:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.names = [player.name for player in tournament.players]
        self.pairs = {pairing: [0] * 5 for pairing in tournament.pairings}
        self.terminations: Counter[str] = Counter()
        self.verdict: str | None = None
        """The hypothesis that the SPRT has accepted."""
        self._pairings = tournament.pairings
        self._tallies: dict[tuple[int, int], Tally] = {}
        self._played = bytearray(tournament.total_games)
        self._open_pairs: dict[int, int] = {}

    def slot(self, number: int) -> Slot:
        round_number, index = divmod(number // 2, len(self._pairings))
        first, second = pairing = self._pairings[index]
        return Slot(round_number, pairing, *((second, first) if number % 2 else pairing))

    def has_played(self, number: int) -> bool:
        return bool(self._played[number])

    @property
    def games(self) -> int:
        return self.terminations.total()

    @property
    def is_finished(self) -> bool:
        return self.verdict is not None or self.games == len(self._played)

    def add(self, record: GameRecord) -> None:
        slot, halves = self.slot(record.number), _HALF_POINTS_FOR_WHITE[record.result]
        self._played[record.number] = True
        self.terminations[record.termination] += 1
        for pair, got in (
            ((slot.white, slot.black), halves),
            ((slot.black, slot.white), 2 - halves),
        ):
            self._tallies[pair] = self.tally(*pair) + Tally(got == 2, got == 1, got == 0)

        halves = 2 - halves if record.number % 2 else halves
        if record.number // 2 not in self._open_pairs:
            self._open_pairs[record.number // 2] = halves
            return
        self.pairs[slot.pairing][halves + self._open_pairs.pop(record.number // 2)] += 1
        if self.tournament.sprt and self.verdict is None:
            self.verdict = self.tournament.sprt.verdict(self.pairs[slot.pairing])

    def tally(self, player: int, opponent: int) -> Tally:
        return self._tallies.get((player, opponent), Tally())

    def estimate(self, pairing: tuple[int, int]) -> Estimate | None:
        return estimate(self.pairs[pairing])

    def rows(self) -> list[Row]:
        """The players, best rating first."""
        everyone = range(len(self.names))
        ratings = fit_ratings(len(self.names), self.pairs)
        totals = [sum((self.tally(one, other) for other in everyone), Tally()) for one in everyone]
        rows = map(Row, everyone, self.names, totals, ratings)
        return sorted(rows, key=lambda row: -row.rating.elo)

    def sprt_summary(self) -> str | None:
        if (sprt := self.tournament.sprt) is None:
            return None
        ratio = sprt.log_likelihood_ratio(self.pairs[0, 1])
        state = f"{self.verdict} accepted" if self.verdict else "no decision"
        return (
            f"SPRT of {sprt.elo0:g} (H0) against {sprt.elo1:g} (H1) {sprt.model} Elo:"
            f" LLR {ratio:.2f}, bounds +/-{sprt.bound:.2f}, {state}"
        )

    def as_json(self) -> dict[str, Any]:
        sprt = self.tournament.sprt
        return {
            "variant": self.tournament.conditions.variant.id,
            "finished": self.is_finished,
            "games": self.games,
            "players": [
                {"name": name, **tally.as_json(), "elo": rating.elo, "error_95": rating.error}
                for _, name, tally, rating in self.rows()
            ],
            "pairings": [self._pairing_as_json(pairing) for pairing in self.pairs],
            "terminations": dict(self.terminations.most_common()),
            "sprt": sprt
            and {
                **sprt._asdict(),
                "log_likelihood_ratio": sprt.log_likelihood_ratio(self.pairs[0, 1]),
                "bounds": [-sprt.bound, sprt.bound],
                "accepted": self.verdict,
            },
        }

    def _pairing_as_json(self, pairing: tuple[int, int]) -> dict[str, Any]:
        found = self.estimate(pairing)
        return {
            "first": self.names[pairing[0]],
            "second": self.names[pairing[1]],
            **self.tally(*pairing).as_json(),
            "pairs": self.pairs[pairing],
            **(found._asdict() if found else dict.fromkeys(Estimate._fields)),
            "error_95": found and found.error,
        }
