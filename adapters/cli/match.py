"""`pawnstorm match` and `pawnstorm rate`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..common.records import without_nulls
from . import arena, flags
from .flags import option

if TYPE_CHECKING:
    from ..tournament.reports.results import Results

_MOST_ROWS, _MOST_COLUMNS = 100, 21
"""In a terminal. The report has more."""
_Sprt = Annotated[str | None, option("ELO0,ELO1", "Test until either is accepted; or off.")]
_SprtModel = Annotated[str | None, option("MODEL", "logistic (default) or normalized.")]
_SprtAlpha = Annotated[float | None, option("P", "The chance of a false H1; 0.05.")]
_SprtBeta = Annotated[float | None, option("P", "The chance of a false H0; 0.05.")]


@flags.with_variant_options(defaults=False)
def match(
    players: Annotated[list[str] | None, typer.Argument(help=arena.PLAYER_HELP)] = None,
    games: Annotated[
        int | None, option("N", "Games for each pairing, even; 100 by default.")
    ] = None,
    out: arena.Out = None,
    each: Annotated[
        list[str] | None, option("SETTINGS", "For every player, such as option.Hash=64.")
    ] = None,
    tc: arena.Clock = None,
    movetime: arena.Movetime = None,
    nodes: arena.Nodes = None,
    depth: arena.Depth = None,
    margin: arena.Margin = None,
    ponder: arena.Ponder = None,
    gauntlet: Annotated[
        bool | None, typer.Option(help="The first player meets each other.")
    ] = None,
    openings: arena.Openings = None,
    order: arena.Order = None,
    plies: arena.Plies = None,
    sprt: _Sprt = None,
    sprt_model: _SprtModel = None,
    sprt_alpha: _SprtAlpha = None,
    sprt_beta: _SprtBeta = None,
    anchor: arena.Anchors = None,
    draw: arena.Draw = None,
    resign: arena.Resign = None,
    tablebase: arena.Tablebase = None,
    timeout: arena.Timeout = None,
    syzygy: flags.Syzygy = None,
    log: arena.Log = None,
    force: arena.Force = None,
    jobs: arena.Jobs = None,
    cluster: arena.Cluster = None,
    seed: arena.Seed = None,
    config: arena.Config = None,
    variant: Annotated[str | None, flags.VARIANT] = None,
    **options: Any,
) -> None:
    """Play a tournament between levels and engines. --out DIR resumes or extends one."""
    given = dict(locals())
    from ..tournament.plan import plan_match
    from ..tournament.reports import tables
    from ..tournament.runner import run_tournament
    from ..tournament.settings import KEYS

    settings = arena.settings_of(given, KEYS)
    plan, console = plan_match(settings), arena.make_console()

    def show(results: "Results") -> None:
        standings = results.standings
        table = tables.pairings if len(standings.names) == 2 else tables.ratings

        def line() -> str:
            scores = ", ".join(f"{row.name} {row.tally.percent()}" for row in standings.rows())
            parting = "\n" if console.is_terminal else "; "
            return parting.join(filter(None, [scores, standings.sprt_summary()]))

        display.update(standings.games, lambda: table(standings), line)

    with (
        arena.resumable(plan, settings) as (placed, run),
        arena.Display(console, plan.tournament.total_games, "games") as display,
    ):
        results = run_tournament(placed, run, show)
    _print(results)
    print(f"Wrote games.pgn, results.json and report.html in {plan.out}")


def rate(
    files: Annotated[list[Path], typer.Argument(help="PGN files, from any program, or folders.")],
    anchor: arena.Anchors = None,
    sprt: _Sprt = None,
    sprt_model: _SprtModel = None,
    sprt_alpha: _SprtAlpha = None,
    sprt_beta: _SprtBeta = None,
    out: Annotated[
        Path | None, option("FILE.html", "Write the report, with its plot and the games.")
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """Rate the players of any games, with the tables of a match."""
    settings = without_nulls(locals())
    from ..common.files import replace_file, require_place_for
    from ..tournament.rate import rate_files
    from ..tournament.reports.report import report
    from ..tournament.settings import read_sprt

    if out:
        if out.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"--out takes the name of a page, such as report.html, not {out}")
        require_place_for(out)
    results = rate_files(
        files, anchor or [], lambda problem: flags.tell_problems([problem]), read_sprt(settings)
    )
    if out:
        replace_file(out, report(results, is_live=False))
    if as_json:
        flags.tell_problems(results.remarks())
        names = enumerate(results.standings.names)
        speeds = {name: results.efforts[player].as_json() for player, name in names}
        print(json.dumps(results.as_json() | {"speeds": speeds}, allow_nan=False))
    else:
        _print(results)
        print(f"Wrote {out}" if out else "For a report with the games, add --out report.html")


def _print(results: "Results") -> None:
    from ..tournament.reports.tables import all_tables

    console = arena.make_console()
    console.print(f"{results.summary()}\n")
    for table in all_tables(results):
        if len(table.header) <= _MOST_COLUMNS:
            console.print(arena.drawn(table._replace(rows=table.rows[:_MOST_ROWS])))
            more = len(table.rows) - _MOST_ROWS
            console.print(f"and {more:,} more, in the report\n" if more > 0 else "")
    for remark in results.remarks():
        console.print(remark)
