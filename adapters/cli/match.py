"""`pawnstorm match`."""

import hashlib
import json
import re
import signal
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich import box
from rich.console import Console, Group
from rich.live import Live
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table
from rich.text import Text

from ..common.checks import read_typed_whole
from . import flags
from .flags import option

if TYPE_CHECKING:
    from ..tournament import tables
    from ..tournament.settings import Tournament
    from ..tournament.standings import Standings

_SECONDS_BETWEEN_FRAMES, _SECONDS_BETWEEN_LOG_LINES = 0.25, 10.0
_MAX_JOBS = 1024
_PLAYERS_HELP = (
    "A level (beginner ... expert), pawnstorm, random, greedy, or"
    ' "cmd=PATH,name=NAME,option.NAME=VALUE". Any may add its own tc=, movetime=, nodes= or depth=.'
)


@flags.with_variant_options(defaults=False)
def match(
    players: Annotated[list[str] | None, typer.Argument(help=_PLAYERS_HELP)] = None,
    games: Annotated[
        int | None, option("N", "Games for each pairing, even; 100 by default.")
    ] = None,
    out: Annotated[Path | None, option("DIR", "The folder for games and results.")] = None,
    tc: Annotated[str | None, option("S+S", "Clock in seconds; 5+0.05 by default.")] = None,
    movetime: Annotated[int | None, option("MS", "Milliseconds a move.")] = None,
    nodes: Annotated[int | None, option("N", "Nodes a move.")] = None,
    depth: Annotated[int | None, option("N", "Depth of each search.")] = None,
    gauntlet: Annotated[
        bool | None, typer.Option(help="The first player meets each other.")
    ] = None,
    openings: Annotated[Path | None, option("FILE", "EPD, FEN or PGN; else generated.")] = None,
    sprt: Annotated[str | None, option("ELO0,ELO1", "Stop once either is accepted.")] = None,
    sprt_model: Annotated[str | None, option("MODEL", "logistic (default) or normalized.")] = None,
    draw: Annotated[str | None, option("FROM,MOVES,CP", "Adjudicate level games.")] = None,
    resign: Annotated[str | None, option("MOVES,CP", "Adjudicate lost games.")] = None,
    timeout: Annotated[int | None, option("S", "Wait for an engine with no clock; 60.")] = None,
    syzygy: flags.Syzygy = None,
    jobs: Annotated[int | None, option("N", "Games at once; one for each processor.")] = None,
    cluster: Annotated[str | None, option("ADDRESS", "Play on this Dask scheduler.")] = None,
    seed: Annotated[int | None, option("N", "Chooses openings and seeds levels; 1.")] = None,
    config: Annotated[Path | None, option("FILE", "The same settings in TOML.")] = None,
    variant: Annotated[str | None, flags.VARIANT] = None,
    **options: Any,
) -> None:
    """Play a tournament between levels and engines. The same command resumes it."""
    given = locals() | {"players": players or None, "config": None, "options": None} | options
    from ..tournament.settings import combined, read_config

    _run(combined(read_config(config) if config else {}, given))


def _run(settings: dict[str, Any]) -> None:
    from ..tournament import tables, workers
    from ..tournament.runner import run_tournament
    from ..tournament.settings import read_tournament

    tournament = _begun_earlier(settings) or read_tournament(settings)
    flags.tell_problems(list(tournament.notes))
    out = _folder(settings, tournament)
    jobs = read_typed_whole("jobs", settings.get("jobs", workers.default_jobs()), 1, _MAX_JOBS)
    cluster = settings.get("cluster")
    pool = workers.cluster_workers(str(cluster)) if cluster else workers.local_workers(jobs)
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 200
    display = _Display(console, tournament.total_games)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with display.live:
            standings = run_tournament(tournament, out, pool, display.update)
    except KeyboardInterrupt:
        console.print(f"Stopped. Finished games are in {out}; the same command goes on from there.")
        raise
    console.print(f"{tournament.conditions.variant.describe()}: {standings.games:,} games\n")
    for table in tables.all_tables(standings):
        console.print(_drawn(table), "")
    if summary := standings.sprt_summary():
        console.print(summary)
    console.print(f"Wrote games.pgn, results.json and report.html in {out}")


def _begun_earlier(settings: dict[str, Any]) -> "Tournament | None":
    """A tournament goes on with the openings as they were read when it began."""
    from ..tournament.folder import holds
    from ..tournament.settings import read_tournament

    folders = [Path(settings["out"])] if settings.get("out") else Path().glob("match-*")
    if not (Path(settings.get("openings", "")).is_file() and any(map(Path.is_dir, folders))):
        return None
    try:
        tournament = read_tournament(settings, as_first_release=True)
    except ValueError:
        return None
    return tournament if holds(_folder(settings, tournament), tournament.identity()) else None


def _folder(settings: dict[str, Any], tournament: "Tournament") -> Path:
    return Path(settings.get("out") or _default_folder(tournament))


def _default_folder(tournament: "Tournament") -> str:
    """A name that follows from the settings, so that the same command finds it again."""
    names = "-".join(
        re.sub(r"\W+", "", player.name.lower())[:12] for player in tournament.players[:3]
    )
    digest = hashlib.sha256(json.dumps(tournament.identity()).encode()).hexdigest()
    return f"match-{names}-{digest[:6]}"


def _drawn(table: "tables.Table") -> Table:
    first, *others = table.header
    columns = [Column(first, overflow="fold"), *(Column(name, justify="right") for name in others)]
    drawn = Table(
        *columns, title=table.title, title_justify="left", box=box.SIMPLE_HEAD, show_edge=False
    )
    for row in table.rows:
        drawn.add_row(*map(Text, row))
    return drawn


class _Display:
    """A progress bar over live standings on a terminal, and elsewhere a line now and then."""

    def __init__(self, console: Console, total: int) -> None:
        self._console, self._shown_at = console, -_SECONDS_BETWEEN_LOG_LINES
        self._bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console)
        self._task = self._bar.add_task("Playing", total=total)
        self.live = Live(
            self._bar, console=console, transient=True, auto_refresh=console.is_terminal
        )

    def update(self, standings: "Standings") -> None:
        from ..tournament import tables

        self._bar.update(self._task, completed=standings.games)
        live = self._console.is_terminal
        pause = _SECONDS_BETWEEN_FRAMES if live else _SECONDS_BETWEEN_LOG_LINES
        if time.monotonic() - self._shown_at < pause:
            return
        self._shown_at = time.monotonic()
        if live:
            table = tables.pairings if len(standings.names) == 2 else tables.ratings
            sprt = Text(standings.sprt_summary() or "")
            self.live.update(Group(self._bar, _drawn(table(standings)), sprt))
        else:
            scores = ", ".join(f"{row.name} {row.tally.percent()}" for row in standings.rows())
            self._console.print(
                f"{standings.games}/{standings.tournament.total_games} games: {scores}"
            )
