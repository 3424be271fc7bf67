"""`report.html`: one file, with nothing to fetch."""

import base64
import functools
import math
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import chess
import chess.svg

from ...common.templates import render
from ..standings import Row
from .tables import Table, all_tables

if TYPE_CHECKING:
    from .results import Results

_WIDTH, _LEFT, _RIGHT, _ROW_HEIGHT = 800, 200, 770, 32
_MOST_BARS = 64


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


def report(results: "Results", is_live: bool) -> str:
    players = results.tournament.players if results.tournament else ()
    limits = [[player.name, player.describe()] for player in players]
    return render(
        Path(__file__).with_name("report.html.jinja"),
        title="Pawnstorm match" if results.tournament else "Pawnstorm ratings",
        is_live=is_live,
        paragraphs=[f"{results.summary()}.", *results.remarks()],
        is_anchored=bool(results.standings.anchors),
        plot=_plot(results.standings.rows()[:_MOST_BARS]),
        tables=all_tables(results) + [Table("Limits", ["Player", "Limit"], limits)] * bool(limits),
        games=results.shelf.written(),
        total=results.standings.games,
        pieces=_pieces(),
    )


@functools.cache
def _pieces() -> dict[str, str]:
    pictures = {
        letter: chess.svg.piece(chess.Piece.from_symbol(letter)) for letter in "PNBRQKpnbrqk"
    }
    return {letter: base64.b64encode(svg.encode()).decode() for letter, svg in pictures.items()}


def round_numbers(lowest: float, highest: float, most: int) -> range:
    """Marks for an axis that covers both."""
    steps = (digit * 10**power for power in range(30) for digit in (1, 2, 5))
    step = next(step for step in steps if (highest - lowest) / step <= most)
    first = math.floor(lowest / step) * step
    return range(first, max(math.ceil(highest / step) * step, first + step) + 1, step)


def _plot(rows: list[Row]) -> _Plot:
    lowest = min(row.rating.elo - row.rating.error for row in rows)
    ticks = round_numbers(lowest, max(row.rating.elo + row.rating.error for row in rows), 8)

    def x(elo: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (elo - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    bars = [
        _Bar(name, _ROW_HEIGHT * (index + 0.5), x(elo - error), x(elo), x(elo + error))
        for index, (_, name, _, (elo, error, _)) in enumerate(rows)
    ]
    return _Plot([(tick, x(tick)) for tick in ticks], bars, _ROW_HEIGHT * len(rows))
