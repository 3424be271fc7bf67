"""`report.html`: one file, with no script and nothing to fetch."""

import math
from html import escape

from .standings import Row, Standings
from .tables import Table, all_tables

_STYLE = """
:root { color-scheme: light dark; --line: #8884; --mark: #2b7bd6 }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 50rem; margin: 2rem auto; padding: 0 1rem }
h2 { font-size: 1.15rem; margin: 2rem 0 .5rem }
section { overflow-x: auto }
table { border-collapse: collapse; min-width: 50%; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .7rem; border-bottom: 1px solid var(--line); text-align: right }
tr > :first-child { text-align: left; padding-left: 0 }
svg { width: 100%; font-size: 14px; fill: currentColor }
.grid { stroke: var(--line) }
.bar { stroke: var(--mark); stroke-width: 2; fill: var(--mark) }
"""
_WIDTH, _LEFT, _RIGHT, _ROW_HEIGHT, _LABEL_LENGTH = 800, 200, 770, 36, 22


def report(standings: Standings) -> str:
    tournament = standings.tournament
    state = "" if standings.is_finished else f" of {tournament.total_games:,}, unfinished"
    summary = f"{tournament.conditions.variant.describe()}: {standings.games:,} games{state}."
    limits = [[player.name, player.pace.describe()] for player in tournament.players]
    tables = [*all_tables(standings), Table("Limits", ["Player", "Limit"], limits)]
    paragraphs = filter(None, (summary, standings.sprt_summary()))
    return "\n".join([
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Pawnstorm match</title>\n<style>{_STYLE}</style>\n<h1>Pawnstorm match</h1>",
        *(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs),
        "<h2>Elo above the average, with 95% intervals</h2>",
        _plot(standings.rows()),
        *map(_table, tables),
        "<p>LOS is the likelihood that the first player is the stronger. A pair is the two games"
        " of one opening, and is counted by the first player's points: 0, 0.5, 1, 1.5 or 2.</p>",
        "</html>\n",
    ])  # fmt: skip


def _table(table: Table) -> str:
    def row(tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>\n"

    body = row("th", table.header) + "".join(row("td", cells) for cells in table.rows)
    return f"<h2>{table.title}</h2>\n<section><table>\n{body}</table></section>"


def _plot(rows: list[Row]) -> str:
    lowest = min(row.rating.elo - row.rating.error for row in rows)
    highest = max(row.rating.elo + row.rating.error for row in rows)
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if (highest - lowest) / step <= 8)
    ticks = range(math.floor(lowest / step) * step, math.ceil(highest / step) * step + 1, step)
    bottom = _ROW_HEIGHT * len(rows)

    def x(elo: float) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * (elo - ticks[0]) / (ticks[-1] - ticks[0]):.1f}"

    parts = [
        f'<path class="grid" d="M{x(tick)} 0V{bottom}"/>'
        f'<text x="{x(tick)}" y="{bottom + 18}" text-anchor="middle">{tick}</text>'
        for tick in ticks
    ]
    for index, (_, name, _, (elo, error)) in enumerate(rows):
        y, low, high = _ROW_HEIGHT * (index + 0.5), x(elo - error), x(elo + error)
        label = name if len(name) <= _LABEL_LENGTH else name[: _LABEL_LENGTH - 1] + "\u2026"
        parts.append(
            f'<text x="{_LEFT - 14}" y="{y + 5}" text-anchor="end">{escape(label)}</text>'
            f'<path class="bar" d="M{low} {y}H{high}M{low} {y - 6}v12M{high} {y - 6}v12"/>'
            f'<circle class="bar" cx="{x(elo)}" cy="{y}" r="4"/>'
        )
    frame = f'viewBox="0 0 {_WIDTH} {bottom + 26}" role="img" aria-label="Ratings with error bars"'
    return f"<svg {frame}>\n" + "\n".join(parts) + "\n</svg>"
