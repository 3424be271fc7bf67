"""`pawnstorm suite`."""

import dataclasses
import json
from pathlib import Path
from typing import Annotated, Any

import typer

from ...variants.wording import counted
from ..common.records import without_nulls
from . import arena, flags
from .flags import option

_MOVETIME = 1000


@flags.with_variant_options(defaults=False)
def suite(
    file: Annotated[Path, typer.Argument(help="EPD, with bm, am, dm or bm #N.")],
    engine: Annotated[str, option("PLAYER", "As in a match; pawnstorm by default.")] = "pawnstorm",
    movetime: Annotated[int | None, option("MS", f"For each; {_MOVETIME} by default.")] = None,
    nodes: flags.Nodes = None,
    depth: arena.Depth = None,
    timeout: arena.Timeout = None,
    syzygy: flags.Syzygy = None,
    jobs: arena.Jobs = None,
    cluster: arena.Cluster = None,
    as_json: flags.Json = False,
    variant: Annotated[str | None, flags.VARIANT] = None,
    **options: Any,
) -> None:
    """Give a player a file of test positions, and count those that it solves."""
    settings = without_nulls(locals() | options)
    from ..tournament.conditions import read_conditions
    from ..tournament.players import Pace, read_pace, read_players
    from ..tournament.reports.tables import Table
    from ..tournament.seat import check_players
    from ..tournament.suite import Attempt, attempt, read_problems

    conditions, skipped = read_conditions(settings), list[str]()
    (player,) = read_players([engine], read_pace(settings) or Pace(movetime=_MOVETIME))
    if player.pace.seconds is not None:
        raise ValueError("a suite has no clock; give movetime, nodes or depth")
    player = dataclasses.replace(player, ponder=False)
    problems = read_problems(file, conditions.variant, skipped.append)
    flags.tell_problems(skipped)
    rules = {
        variant: dataclasses.replace(conditions, variant=variant)
        for variant in dict.fromkeys(problem.variant for problem in problems)
    }
    attempts, solved, console = list[Attempt](), 0, arena.make_console()
    console.quiet = as_json
    with (
        arena.workers_for(settings, [player]) as workers,
        arena.Display(console, len(problems), "positions") as display,
    ):
        list(workers.run(check_players, [([player], one) for one in rules.values()]))
        for done in workers.run(attempt, ((one, player, rules[one.variant]) for one in problems)):
            attempts.append(done)
            solved += done.is_solved
            display.update(len(attempts), lambda: None, f"{solved} solved".__str__)
    attempts.sort(key=lambda done: done.problem.line)
    seconds = sum(done.reply.seconds for done in attempts)
    searched = sum(done.reply.nodes or 0 for done in attempts)
    if as_json:
        totals = {"solved": solved, "total": len(attempts), "skipped": len(skipped)}
        effort = {"player": player.name, "nodes": searched, "seconds": seconds}
        print(json.dumps(totals | effort | {"positions": [done.as_json() for done in attempts]}))
        return
    if missed := [done for done in attempts if not done.is_solved]:
        rows = [
            [done.problem.name, done.problem.wanted(), done.played(), str(done.reply.depth or "-")]
            for done in missed
        ]
        console.print(
            arena.drawn(Table("Not solved", ["Position", "Wanted", "Played", "Depth"], rows)), ""
        )
    console.print(
        f"{player.name} solved {solved} of {len(attempts)} ({solved / len(attempts):.1%}) at"
        f" {player.pace.describe()}, with {searched:,} nodes in {seconds:.1f} s"
        + (f"; {counted(len(skipped), 'line')} skipped" if skipped else "")
    )
