"""The scores of a tournament, or of any games."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

from .ratings import Pairing, Rating, fit_ratings
from .statistics import Estimate, Sprt, estimate

_HALF_POINTS_FOR_WHITE = {"0-1": 0, "1/2-1/2": 1, "1-0": 2}
_FORFEITS = {"time", "crash", "hang", "flood", "illegal_move", "rules_infraction"}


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
    """In a pairing the lower number comes first, and its counts are that player's."""

    def __init__(
        self, names: list[str], pairings: Iterable[Pairing] = (), sprt: Sprt | None = None
    ) -> None:
        self.names, self.sprt, self.games = names, sprt, 0
        self.anchors: Mapping[int, float] = {}
        self.pairs = defaultdict(lambda: [0] * 5, {pairing: [0] * 5 for pairing in pairings})
        self.terminations: Counter[str] = Counter()
        self.forfeits: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self.verdict: str | None = None
        """The hypothesis that the SPRT has accepted."""
        self._singles: defaultdict[Pairing, list[int]] = defaultdict(lambda: [0] * 3)
        self._counts: defaultdict[Pairing, list[int]] = defaultdict(lambda: [0] * 3)
        """Of all games, by half points."""
        self._unmatched: dict[tuple[int, int, Hashable], list[int]] = {}
        self._rows: list[Row] = []

    def add(self, white: int, black: int, result: str, termination: str, opening: Hashable) -> None:
        """Two games of one opening, with the colours changed, make a pair."""
        halves, pairing = _HALF_POINTS_FOR_WHITE[result], (white, black)
        if termination in _FORFEITS and halves != 1:
            self.forfeits[black if halves else white][termination] += 1
        if black < white:
            halves, pairing = 2 - halves, (black, white)
        self.games, self._rows = self.games + 1, []
        self.terminations[termination] += 1
        self._counts[pairing][halves] += 1
        pairs = self.pairs[pairing]
        if waiting := self._unmatched.get((black, white, opening)):
            other = waiting.pop()
            pairs[halves + other] += 1
            self._singles[pairing][other] -= 1
            if not waiting:
                del self._unmatched[black, white, opening]
        else:
            self._unmatched.setdefault((white, black, opening), []).append(halves)
            self._singles[pairing][halves] += 1

    def decide(self) -> None:
        if self.sprt and self.verdict is None:
            self.verdict = self.sprt.verdict(self.pairs[0, 1])

    def tally(self, player: int, opponent: int) -> Tally:
        if player < opponent:
            return Tally(*self._counts.get((player, opponent), ())[::-1])
        return Tally(*self._counts.get((opponent, player), ()))

    def estimate(self, pairing: Pairing) -> Estimate | None:
        return estimate(self.pairs[pairing], self._singles.get(pairing, ()))

    def rows(self) -> list[Row]:
        """The players by group, best rating first."""
        if not self._rows:
            everyone, totals = range(len(self.names)), [Tally()] * len(self.names)
            for first, second in self.pairs:
                totals[first] += self.tally(first, second)
                totals[second] += self.tally(second, first)
            ratings = fit_ratings(len(self.names), self.pairs, self._singles, self.anchors)
            rows = map(Row, everyone, self.names, totals, ratings)
            self._rows = sorted(rows, key=lambda row: (row.rating.group, -round(row.rating.elo, 6)))
        return self._rows

    def sprt_summary(self) -> str | None:
        if (sprt := self.sprt) is None:
            return None
        ratio, (low, high) = sprt.log_likelihood_ratio(self.pairs[0, 1]), sprt.bounds
        state = f"{self.verdict} accepted" if self.verdict else "no decision"
        bounds = f"+/-{high:.2f}" if sprt.alpha == sprt.beta else f"{low:.2f} and {high:.2f}"
        return (
            f"SPRT of {sprt.elo0:g} (H0) against {sprt.elo1:g} (H1) {sprt.model} Elo:"
            f" LLR {ratio:.2f}, bounds {bounds}, {state}"
        )

    def as_json(self) -> dict[str, Any]:
        sprt = self.sprt
        return {
            "games": self.games,
            "players": [
                {"name": name, **tally.as_json(), "elo": elo, "error_95": error, "group": group}
                for _, name, tally, (elo, error, group) in self.rows()
            ],
            "pairings": [self._pairing_as_json(pairing) for pairing in sorted(self.pairs)],
            "terminations": dict(self.terminations.most_common()),
            "sprt": sprt
            and {
                **sprt._asdict(),
                "log_likelihood_ratio": sprt.log_likelihood_ratio(self.pairs[0, 1]),
                "bounds": list(sprt.bounds),
                "accepted": self.verdict,
            },
        }

    def _pairing_as_json(self, pairing: Pairing) -> dict[str, Any]:
        found = self.estimate(pairing)
        return {
            "first": self.names[pairing[0]],
            "second": self.names[pairing[1]],
            **self.tally(*pairing).as_json(),
            "pairs": self.pairs[pairing],
            **(found._asdict() if found else dict.fromkeys(Estimate._fields)),
            "error_95": found and found.error,
        }
