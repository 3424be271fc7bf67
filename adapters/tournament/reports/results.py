"""All that is reported of some games."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from ...common.files import replace_file
from ..ratings import MOST_EXACT
from ..referee import GameRecord
from ..settings import Tournament
from ..standings import Standings
from ..statistics import normalized_elo
from ..summaries import Summary
from .efforts import MOST_GAMES, Effort
from .report import report
from .shelf import Game, Shelf

FORMAT = 1
"""Of `results.json`."""
_GAMES_SHOWN, _MOST_NAMED = 1000, 20
_TOLERATED_FACTOR, _TOLERATED_MS = 1.5, 50


class Results:
    def __init__(self, standings: Standings, tournament: Tournament | None = None) -> None:
        self.standings, self.tournament = standings, tournament
        variant = tournament.conditions.variant if tournament else None
        self.title = variant.describe() if variant else "Games"
        self.notes: list[str] = []
        self.efforts: defaultdict[int, Effort] = defaultdict(Effort)
        self.shelf = Shelf(_GAMES_SHOWN, variant)

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        names = [player.name for player in tournament.players]
        standings = Standings(names, tournament.pairings, tournament.sprt)
        standings.anchors = dict(tournament.anchors)
        return cls(standings, tournament)

    @property
    def is_finished(self) -> bool:
        total = self.tournament.total_games if self.tournament else 0
        return self.standings.verdict is not None or self.standings.games >= total

    def add(self, white: int, black: int, summary: Summary, record: GameRecord) -> None:
        standing = summary.result, record.termination, summary.opening
        self.standings.add(white, black, *standing)
        game = Game(record.number + 1, summary, record)
        self.shelf.add(game)
        self.note_effort(white, black, game)

    def note_effort(self, white: int, black: int, game: Game) -> None:
        for turn, player in enumerate((white, black) if game.white_begins else (black, white)):
            if (effort := self.efforts[player]).games < MOST_GAMES and "{" in game.summary.text:
                effort.add_game([thought for _, thought in game.moves[turn::2]])

    def summary(self) -> str:
        total = self.tournament.total_games if self.tournament else 0
        state = "" if self.is_finished else f" of {total:,}, unfinished"
        games = self.standings.games
        return f"{self.title}: {games:,} game{'s' * (games != 1)}{state}"

    def remarks(self) -> list[str]:
        """What one has to know to read the tables."""
        rows, sprt = self.standings.rows(), self.standings.sprt_summary() or ""
        remarks = [self._duel(), sprt, *self._forfeits(), *self.overruns().values(), *self.notes]
        if rows and (groups := rows[-1].rating.group + 1) > 1:
            remarks.append(
                f"The players form {groups:,} groups that never met. Ratings of different groups"
                " can be compared only if each has an anchor."
            )
        if sum(not row.rating.group for row in rows) > MOST_EXACT:
            remarks.append(
                f"With more than {MOST_EXACT} players, an interval takes the opponents' ratings"
                " as known."
            )
        return list(filter(None, remarks))

    def overruns(self) -> dict[str, str]:
        """By name. No flag falls under a movetime, so an engine that ignores it goes unpunished."""
        found = {}
        for place, player in enumerate(self.tournament.players if self.tournament else ()):
            taken, limit = 1000 * (self.efforts[place].seconds.value or 0), player.pace.movetime
            if limit and taken > _TOLERATED_FACTOR * limit + _TOLERATED_MS + player.margin:
                found[player.name] = (
                    f"Warning: {player.name} takes {taken:,.0f} ms a move on average, though its"
                    f" movetime is {limit:,}. A clock would hold it to its time."
                )
        return found

    def _duel(self) -> str:
        standings = self.standings
        if len(standings.names) != 2 or not (found := normalized_elo(standings.pairs[0, 1])):
            return ""
        return (
            f"{standings.names[0]}'s normalized Elo is {round(found[0]):+} +/- {found[1]:.0f},"
            f" and {standings.tally(0, 1).draws / standings.games:.0%} of the games are drawn."
        )

    def _forfeits(self) -> Iterator[str]:
        for player, counts in list(self.standings.forfeits.items())[:_MOST_NAMED]:
            kinds = ", ".join(f"{n:,} by {kind.replace('_', ' ')}" for kind, n in counts.items())
            yield f"{self.standings.names[player]} has forfeited games: {kinds}."

    def as_json(self) -> dict[str, Any]:
        """Without the speeds, so that the same games always give the same."""
        variant = self.tournament.conditions.variant.id if self.tournament else self.title
        heading = {"format": FORMAT, "variant": variant, "finished": self.is_finished}
        return heading | self.standings.as_json()

    def write(self, folder: Path, is_live: bool = False) -> None:
        text = json.dumps(self.as_json(), indent=2, allow_nan=False)
        replace_file(folder / "results.json", text + "\n")
        replace_file(folder / "report.html", report(self, is_live))
