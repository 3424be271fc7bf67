"""What the commands that run engines share: flags, workers, tables and progress."""

import contextlib
import os
import signal
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..common.checks import read_flag, read_typed_whole
from ..common.text import printable
from . import flags
from .flags import option

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from ..tournament.plan import Plan
    from ..tournament.players import Player
    from ..tournament.reports.tables import Table
    from ..tournament.runner import Run
    from ..tournament.workers import Workers

_SECONDS_BETWEEN_FRAMES, _SECONDS_BETWEEN_LOG_LINES = 0.25, 10.0
_MAX_JOBS = 1024

PLAYER_HELP = (
    "A level (beginner ... expert), pawnstorm, random, greedy, or"
    ' "cmd=PATH,name=NAME,option.NAME=VALUE". It may add dir=, proto=xboard, ponder=true, margin=,'
    " and its own tc=, movetime=, nodes= or depth=."
)
Out = Annotated[Path | None, option("DIR", "The folder for games and results; alone, it resumes.")]
Clock = Annotated[str | None, option("S+S", "Such as 10+0.1, 1:30+1 or 40/60; 5+0.05 by default.")]
Movetime = Annotated[int | None, option("MS", "Milliseconds a move.")]
Nodes = Annotated[int | None, option("N", "Nodes a move.")]
Depth = Annotated[int | None, option("N", "Depth of each search.")]
Margin = Annotated[int | None, option("MS", "How far a clock may be overstepped; 0.")]
Ponder = Annotated[bool | None, typer.Option(help="Let engines think in the opponent's time.")]
Openings = Annotated[Path | None, option("FILE", "EPD, FEN or PGN; else generated.")]
Order = Annotated[str | None, option("HOW", "Of the openings: random (default) or sequential.")]
Plies = Annotated[int | None, option("N", "Cut each opening after so many plies.")]
Draw = Annotated[str | None, option("FROM,MOVES,CP", "Adjudicate level games.")]
Resign = Annotated[str | None, option("MOVES,CP", "Adjudicate lost games.")]
Tablebase = Annotated[str | None, option("DIR", "Adjudicate by these Syzygy tables.")]
Timeout = Annotated[int | None, option("S", "Wait for an engine with no clock; 60.")]
Log = Annotated[bool | None, typer.Option(help="Keep each engine's traffic in DIR/logs.")]
Force = Annotated[
    bool | None, typer.Option("--force", help="Go on although an engine has changed.")
]
Jobs = Annotated[int | None, option("N", "How many at once; as many as the processors allow.")]
Cluster = Annotated[str | None, option("ADDRESS", "Play on this Dask scheduler.")]
Seed = Annotated[int | None, option("N", "Chooses openings and seeds levels; 1.")]
Config = Annotated[Path | None, option("FILE", "The same settings in TOML.")]
Anchors = Annotated[list[str] | None, option("NAME=ELO", "Fix a rating; may be repeated.")]


def settings_of(given: dict[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    """From a command's `locals()`: its flags, over those of its config file."""
    from ..tournament.config import combined, read_config

    typed = given | given["options"]
    config = read_config(given["config"], keys) if given["config"] else {}
    return combined(config, {key: typed[key] for key in keys if typed.get(key, []) != []})


def workers_for(
    settings: Mapping[str, Any], players: Sequence["Player"]
) -> contextlib.AbstractContextManager["Workers"]:
    from ..tournament import workers

    if cluster := settings.get("cluster"):
        patience = read_typed_whole("timeout", settings.get("timeout", workers.CLUSTER_PATIENCE))
        return workers.cluster_workers(str(cluster), patience)
    most = max(player.threads for player in players)
    busy = most * (2 if any(player.ponder for player in players) else 1)
    jobs = settings.get("jobs", max(workers.default_jobs() // busy, 1))
    return workers.local_workers(read_typed_whole("jobs", jobs, 1, _MAX_JOBS))


@contextlib.contextmanager
def resumable(plan: "Plan", settings: Mapping[str, Any]) -> Iterator[tuple["Plan", "Run"]]:
    """A run in the plan's folder, from the working folder that its players need."""
    from ..tournament.runner import Run

    flags.tell_problems(list(plan.tournament.notes))
    for note in plan.notes:
        _tell(note)
    force = read_flag("force", settings.get("force", False))
    run, out = Run(workers_for(settings, plan.tournament.players), _tell, force), plan.out
    if plan.home and os.path.isdir(plan.home) and not os.path.samefile(plan.home, os.curdir):
        home, plan = plan.home, plan._replace(out=out.absolute())
        os.chdir(home)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield plan, run
    except KeyboardInterrupt:
        print(f"Stopped. Finished games are in {out}; the same command goes on from there.")
        raise


def _tell(news: str) -> None:
    print(printable(news), flush=True)


def make_console() -> "Console":
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    if not console.is_terminal:
        console.width = 2000
    return console


def drawn(table: "Table") -> "RenderableType":
    from rich import box
    from rich.table import Column, Table
    from rich.text import Text

    first, *others = table.header
    columns = [Column(first, overflow="fold"), *(Column(name, justify="right") for name in others)]
    result = Table(
        *columns, title=table.title, title_justify="left", box=box.SIMPLE_HEAD, show_edge=False
    )
    for row in table.rows:
        result.add_row(*map(Text, row))
    return result


class Display(contextlib.AbstractContextManager["Display"]):
    """A progress bar over a live view on a terminal, and elsewhere a line now and then."""

    def __init__(self, console: "Console", total: int, what: str) -> None:
        self._console, self._total, self._what = console, total, what
        self._shown_at = -_SECONDS_BETWEEN_LOG_LINES
        self._stack = contextlib.ExitStack()
        if console.is_terminal:
            from rich.live import Live
            from rich.progress import MofNCompleteColumn, Progress

            self._bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn())
            self._task = self._bar.add_task(what.capitalize(), total=total)
            self._live = self._stack.enter_context(Live(self._bar, console=console, transient=True))

    def update(
        self, done: int, view: Callable[[], "Table | None"], line: Callable[[], str]
    ) -> None:
        from rich.console import Group
        from rich.text import Text

        is_live = self._console.is_terminal
        if is_live:
            self._bar.update(self._task, completed=done)
        pause = _SECONDS_BETWEEN_FRAMES if is_live else _SECONDS_BETWEEN_LOG_LINES
        if time.monotonic() - self._shown_at >= pause:
            self._shown_at = time.monotonic()
            if is_live:
                tables = [drawn(table)] if (table := view()) else []
                self._live.update(
                    Group(self._bar, *tables, Text(line(), overflow="fold", no_wrap=False))
                )
            else:
                self._console.print(f"{done}/{self._total} {self._what}: {line()}")

    def __exit__(self, *_: object) -> None:
        self._stack.close()
