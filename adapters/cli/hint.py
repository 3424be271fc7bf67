"""`pawnstorm hint`."""

import json
from typing import Annotated, Any

import typer

from ...variants.wording import with_it
from ..coach.hints import HINT_SECONDS
from ..game import Game
from . import flags


@flags.with_variant_options(defaults=True)
def hint(
    fen: flags.Position = None,
    time: Annotated[
        float | None, typer.Option(help=f"Seconds to think at most.  [default: {HINT_SECONDS}]")
    ] = None,
    nodes: flags.Nodes = None,
    steps: Annotated[bool, typer.Option("--steps", help="From a nudge to the answer.")] = False,
    syzygy: flags.Syzygy = None,
    variant: Annotated[str | None, flags.VARIANT] = None,
    as_json: flags.Json = False,
    **options: Any,
) -> None:
    """Give the best move in a position and the reason, with any threats."""
    game = Game(variant, fen=flags.position_text(fen), syzygy=syzygy, **options)
    found, threats = game.hint(HINT_SECONDS if time is None else time, nodes=nodes), game.threats()
    flags.tell_problems(game.problems)
    if as_json:
        print(json.dumps(found._asdict() | {"threats": threats._asdict()}))
    else:
        answer = f"{found.san}: {with_it(found.reason)}"
        print(*(found.steps if steps else [answer]), threats.text, sep="\n")
