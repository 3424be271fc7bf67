"""`pawnstorm analyse`."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

import chess
import typer

from ...engine.search import DEFAULT_HASH_MB
from ...variants.wording import side_name
from ..analysis.analyse import Settings
from ..analysis.analyse import analyse as analysed
from ..analysis.results import Analysis, Line
from ..common.boards import starting_board
from ..formats.notation import play_typed
from . import flags
from .flags import option

_BOUNDS = {"lower": ">=", "upper": "<=", None: ""}


@flags.with_variant_options(defaults=True)
def analyse(
    fen: flags.Position = None,
    time: Annotated[float | None, option("S", "Seconds; 1 unless another limit is given.")] = None,
    nodes: flags.Nodes = None,
    depth: Annotated[int | None, option("N", "Search this deep.")] = None,
    lines: Annotated[int, typer.Option(help="How many of the best moves to give.")] = 1,
    moves: Annotated[str, option("MOVES", 'Play these first, such as "e4 e5".')] = "",
    threads: Annotated[int, typer.Option(help="Threads to use.")] = 1,
    hash_mb: Annotated[int, typer.Option("--hash", help="MB of memory.")] = DEFAULT_HASH_MB,
    syzygy: flags.Syzygy = None,
    variant: Annotated[str | None, flags.VARIANT] = None,
    as_json: flags.Json = False,
    **options: Any,
) -> None:
    """Score a position and give its best lines. Scores are for the side to move."""
    rules, board = starting_board(variant, options, flags.position_text(fen))
    play_typed(board, re.sub(r"\d+\.+", " ", moves).split())
    settings = Settings(time=time, nodes=nodes, depth=depth, lines=lines)
    settings.update({"threads": threads, "hash_mb": hash_mb, "syzygy": syzygy})
    found = analysed(board, **settings)
    flags.tell_problems(found.problems)
    if as_json:
        print(json.dumps(found.as_json()))
    elif ending := rules.ending(board):
        print(f"The game is over. {ending.describe(board.turn)}.")
    else:
        print(*_findings(board, found), sep="\n")


def _findings(board: chess.Board, found: Analysis) -> Iterator[str]:
    yield (
        f"{side_name(board.turn)} to move."
        f" Depth {found.depth}, {found.nodes:,} nodes in {found.seconds:.2f} s."
    )
    for line in found.lines:
        yield f"{_BOUNDS[line.bound] + _score(line):>8}  {board.variation_san(line.moves)}"


def _score(line: Line) -> str:
    if line.cp is None:
        return f"#{line.mate}"
    return line.result or f"{line.cp / 100:+.2f}"
