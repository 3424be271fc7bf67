"""`report.html`: one file, with no script and nothing to fetch."""

import math
from pathlib import Path
from typing import NamedTuple

from ..common.templates import render
from .standings import Row, Standings
from .tables import Table, all_tables

_WIDTH, _LEFT, _RIGHT, _ROW_HEIGHT = 800, 200, 770, 36


class _Bar(NamedTuple):
    name: str
    y: float
    low: float
    middle: float
    high: float


class _Plot(NamedTuple):
    """The ratings with their intervals, in the picture's coordinates."""

    ticks: list[tuple[int, float]]
    """Elo, and its x."""
    bars: list[_Bar]
    bottom: int
    left: int = _LEFT
    width: int = _WIDTH


def report(standings: Standings) -> str:
    tournament = standings.tournament
    state = "" if standings.is_finished else f" of {tournament.total_games:,}, unfinished"
    summary = f"{tournament.conditions.variant.describe()}: {standings.games:,} games{state}."
    limits = [[player.name, player.pace.describe()] for player in tournament.players]
    return render(
        Path(__file__).with_name("report.html.jinja"),
        paragraphs=[summary, standings.sprt_summary()],
        plot=_plot(standings.rows()),
        tables=[*all_tables(standings), Table("Limits", ["Player", "Limit"], limits)],
    )


def _plot(rows: list[Row]) -> _Plot:
    lowest = min(row.rating.elo - row.rating.error for row in rows)
    highest = max(row.rating.elo + row.rating.error for row in rows)
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if (highest - lowest) / step <= 8)
    ticks = range(math.floor(lowest / step) * step, math.ceil(highest / step) * step + 1, step)

    def x(elo: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (elo - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    bars = [
        _Bar(name, _ROW_HEIGHT * (index + 0.5), x(elo - error), x(elo), x(elo + error))
        for index, (_, name, _, (elo, error)) in enumerate(rows)
    ]
    return _Plot([(tick, x(tick)) for tick in ticks], bars, _ROW_HEIGHT * len(rows))
