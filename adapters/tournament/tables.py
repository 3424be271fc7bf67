"""The results as tables of text, for the terminal and the report alike."""

from typing import NamedTuple

from .standings import Standings


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    """The first cell of a row names it; the others are figures."""


def ratings(standings: Standings) -> Table:
    rows = [
        [f"{rank}. {name}", f"{round(elo):+}", f"{error:.0f}", str(tally), tally.percent()]
        for rank, (_, name, tally, (elo, error)) in enumerate(standings.rows(), 1)
    ]
    return Table("Ratings", ["Player", "Elo", "+/- (95%)", "Won, drawn, lost", "Score"], rows)


def cross_table(standings: Standings) -> Table:
    order, rows = standings.rows(), []
    for rank, row in enumerate(order, 1):
        tallies = [standings.tally(row.player, other.player) for other in order]
        cells = [f"{tally.points:g}/{tally.games}" if tally.games else "" for tally in tallies]
        rows.append([f"{rank}. {row.name}", *cells])
    return Table("Cross table", ["Player", *(str(rank + 1) for rank in range(len(order)))], rows)


def pairings(standings: Standings) -> Table:
    rows = []
    for pairing, pairs in standings.pairs.items():
        if found := standings.estimate(pairing):
            rows.append([
                " - ".join(standings.names[player] for player in pairing),
                standings.tally(*pairing).percent(),
                str(found),
                f"{found.likelihood_of_superiority:.1%}",
                " ".join(map(str, pairs)),
            ])  # fmt: skip
    return Table("Pairings", ["First - second", "Score", "Elo (95%)", "LOS", "Pairs, 0 to 2"], rows)


def endings(standings: Standings) -> Table:
    counts = standings.terminations.most_common()
    rows = [[name.replace("_", " "), str(count)] for name, count in counts]
    return Table("Endings", ["Ending", "Games"], rows)


def all_tables(standings: Standings) -> list[Table]:
    return [make(standings) for make in (ratings, cross_table, pairings, endings)]
