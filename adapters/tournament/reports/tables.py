"""The results as tables of text, for the terminal and the report alike."""

from typing import TYPE_CHECKING, NamedTuple

from ..standings import Standings

if TYPE_CHECKING:
    from .results import Results

_MOST_COLUMNS, _MOST_PAIRINGS = 64, 2016


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    """The first cell of a row names it; the others are figures."""


def ratings(standings: Standings) -> Table:
    order, anchors, rows = standings.rows(), standings.anchors, []
    is_split = order[-1].rating.group > 0
    for rank, (player, name, tally, (elo, error, group)) in enumerate(order, 1):
        rows.append([
            f"{rank}. {name}",
            str(round(elo)) if anchors else f"{round(elo):+}",
            "anchor" if player in anchors else f"{error:.0f}" if tally.games else "-",
            str(tally),
            tally.percent(),
            *[str(group + 1)] * is_split,
        ])  # fmt: skip
    header = ["Player", "Elo", "+/- (95%)", "Won, drawn, lost", "Score", *["Group"] * is_split]
    return Table("Ratings", header, rows)


def cross_table(standings: Standings) -> Table:
    order, rows = standings.rows(), []
    for rank, row in enumerate(order if len(order) <= _MOST_COLUMNS else [], 1):
        tallies = [standings.tally(row.player, other.player) for other in order]
        cells = [
            f"{tally.points:.1f}".removesuffix(".0") + f"/{tally.games}" if tally.games else ""
            for tally in tallies
        ]
        rows.append([f"{rank}. {row.name}", *cells])
    return Table("Cross table", ["Player", *(str(rank + 1) for rank in range(len(order)))], rows)


def pairings(standings: Standings) -> Table:
    rows = []
    for pairing in sorted(standings.pairs) if len(standings.pairs) <= _MOST_PAIRINGS else ():
        if found := standings.estimate(pairing):
            rows.append([
                " - ".join(standings.names[player] for player in pairing),
                standings.tally(*pairing).percent(),
                str(found),
                f"{found.likelihood_of_superiority:.1%}",
                " ".join(map(str, standings.pairs[pairing])),
            ])  # fmt: skip
    return Table("Pairings", ["First - second", "Score", "Elo (95%)", "LOS", "Pairs, 0 to 2"], rows)


def endings(standings: Standings) -> Table:
    counts = sorted(standings.terminations.items(), key=lambda item: (-item[1], item[0]))
    rows = [[name.replace("_", " "), str(count)] for name, count in counts]
    return Table("Endings", ["Ending", "Games"], rows)


def speeds(results: "Results") -> Table:
    rows = []
    for row in results.standings.rows():
        effort = results.efforts[row.player]
        milliseconds = effort.seconds.value and 1000 * effort.seconds.value
        figures = [
            (effort.speed.value, ",.0f"),
            (effort.depth.value, ".1f"),
            (milliseconds, ",.1f"),
            (effort.nodes.value, ",.0f"),
        ]
        if any(value is not None for value, _ in figures):
            cells = ["-" if value is None else format(value, form) for value, form in figures]
            rows.append([row.name, *cells])
    header = ["Player", "Nodes a second", "Depth", "Time a move, ms", "Nodes a move"]
    return Table("Speed, depth and time", header, rows)


def all_tables(results: "Results") -> list[Table]:
    """Those that have anything to say."""
    tables = [make(results.standings) for make in (ratings, cross_table, pairings, endings)]
    return [table for table in (*tables, speeds(results)) if table.rows]
