"""`pawnstorm hint` and `pawnstorm review`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from ..coach.hints import HINT_SECONDS
from ..coach.review import REVIEW_SECONDS, review_game
from ..common.checks import read_seconds
from ..common.syzygy import problems_with, read_syzygy
from ..common.text import printable
from ..game import Game
from . import flags
from .games import GamesOfFile


@flags.with_variant_options(defaults=True)
def hint(
    fen: flags.Position = None,
    time: Annotated[
        float | None, typer.Option(help=f"Seconds to think at most.  [default: {HINT_SECONDS}]")
    ] = None,
    nodes: flags.Nodes = None,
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
        print(f"{found.san}: {found.reason}\n{threats.text}")


def review(
    file: Annotated[Path, typer.Argument(help="A PGN file.")],
    game: Annotated[int | None, typer.Option(min=1, help="Only the game with this number.")] = None,
    time: Annotated[float, typer.Option(help="Seconds for each game at most.")] = REVIEW_SECONDS,
    syzygy: flags.Syzygy = None,
    as_json: flags.Json = False,
) -> None:
    """Mark the mistakes in each game of a PGN file, with the better moves."""
    seconds, tables = read_seconds("time", time), read_syzygy(syzygy)
    flags.tell_problems(problems_with(tables))
    games, opening = GamesOfFile(file, game), '{"games": ['
    for read in games:
        number, board = read.source.number, read.board
        found = review_game(read.variant, board, seconds, syzygy=tables)
        facts = {name.lower(): read.tags.get(name, "?") for name in ("White", "Black", "Result")}
        if as_json:  # a game at a time, so that a long file needs no more memory
            moves = [move.uci() for move in board.move_stack]
            start = {"variant": read.variant.name, "start_fen": board.root().fen(), "moves": moves}
            print(
                opening,
                json.dumps({"number": number, **facts, **start, **found.as_json()}),
                sep="",
                end="",
            )
            opening = ", "
        else:
            title = printable("{white} - {black}, {result}".format(**facts))
            lines = found.lines() if board.move_stack else ["No move was played."]
            print(f"Game {number}: {title}", *lines, sep="\n  ", flush=True)
    if as_json:
        print(f'], "skipped": {json.dumps(games.skipped)}}}')
