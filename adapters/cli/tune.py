"""`pawnstorm tune`."""

import shlex
from typing import TYPE_CHECKING, Annotated, Any

import typer

from . import arena, flags
from .flags import option

if TYPE_CHECKING:
    from ..tournament.tuning.report import Tuned

_OPTION_HELP = (
    "NAME or NAME=MIN,MAX[,STEP]; may be repeated, and NAME may be a pattern like 'Lmr*'."
)


@flags.with_variant_options(defaults=False)
def tune(
    player: Annotated[str | None, typer.Argument(help=arena.PLAYER_HELP)] = None,
    knobs: Annotated[
        list[str] | None, typer.Option("--option", metavar="NAME", help=_OPTION_HELP)
    ] = None,
    games: Annotated[int | None, option("N", "In all, even; 2000 by default.")] = None,
    out: arena.Out = None,
    rate: Annotated[float | None, option("X", "How fast the values move; 1.")] = None,
    lag: Annotated[int | None, option("N", "Pairs of games that may run ahead; 16.")] = None,
    tc: arena.Clock = None,
    movetime: arena.Movetime = None,
    nodes: arena.Nodes = None,
    depth: arena.Depth = None,
    margin: arena.Margin = None,
    ponder: arena.Ponder = None,
    openings: arena.Openings = None,
    order: arena.Order = None,
    plies: arena.Plies = None,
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
    """Tune an engine's numeric options by SPSA. --out DIR resumes or extends a tuning."""
    given = dict(locals(), options=options | {"options": knobs, "players": player and [player]})
    from ..tournament.players import PACE_KEYS
    from ..tournament.tuning.runner import KEYS, plan_tuning, run_tuning

    settings = arena.settings_of(given, KEYS)
    plan, console = plan_tuning(settings), arena.make_console()

    def show(tuned: "Tuned") -> None:
        def line() -> str:
            values = ", ".join(f"{name} {text}" for name, text in tuned.settings().items())
            return "" if console.is_terminal else values

        display.update(2 * tuned.spsa.done, tuned.table, line)

    with (
        arena.resumable(plan, settings) as (placed, run),
        arena.Display(console, plan.tournament.games, "games") as display,
    ):
        tuned = run_tuning(placed, run, show)
    console.print(f"{tuned.summary()}\n")
    console.print(arena.drawn(tuned.table()), "")
    kept = (
        plan.tournament.identity() | tuned.player.pace.fields() | {"openings": plan.given["book"]}
    )
    limits = flags.flags_for(plan.tournament.conditions.variant)
    for key in (*PACE_KEYS, "openings", "plies", "draw", "resign", "syzygy", "tablebase"):
        if (value := kept.get(key)) is not None:
            limits += f"--{key}", ",".join(map(str, value)) if type(value) is list else str(value)
    players = tuned.spec("Tuned", tuned.settings()), tuned.spec("Start", {})
    test = ["pawnstorm", "match", *players, *limits, "--sprt", "0,10", "--games", "20000"]
    print(f"To test the gain: {shlex.join([*test, '--seed', str(plan.tournament.seed + 1)])}")
    print(f"Wrote results.json and report.html in {plan.out}")
