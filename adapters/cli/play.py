"""`pawnstorm play`."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from ...engine.levels import MAX_ELO, MIN_ELO
from ..common.clock import PRESETS
from ..common.records import without_nulls
from ..formats.saved import read_record
from ..game import Game
from ..game.computer import LEVEL_NAMES
from . import flags
from .flags import option
from .games import naming, one_game
from .terminal import TerminalGame


@flags.with_variant_options(defaults=False)
def play(
    level: Annotated[
        str | None, option("NAME", f"{', '.join(LEVEL_NAMES)}; normal by default.")
    ] = None,
    elo: Annotated[int | None, option("N", f"{MIN_ELO} to {MAX_ELO}, in place of a level.")] = None,
    human: Annotated[str | None, option("SIDE", "white (default), black, random or both.")] = None,
    white: Annotated[str | None, option("NAME", "White's name, for the saved game.")] = None,
    black: Annotated[str | None, option("NAME", "Black's name.")] = None,
    clock: Annotated[str | None, option("MIN+SEC", f"Such as {', '.join(PRESETS)}.")] = None,
    fen: Annotated[str | None, option("FEN", "Start from this position.")] = None,
    start_number: Annotated[int | None, option("N", "This Chess960 position, 0 to 959.")] = None,
    odds: Annotated[str | None, option("ODDS", "pawn, knight, rook, queen; or 1-3 pawns.")] = None,
    odds_by: Annotated[str | None, option("SIDE", "Who gives the odds; the computer.")] = None,
    take_backs: Annotated[bool | None, typer.Option(help="Allow take-backs (default).")] = None,
    touch_move: Annotated[bool | None, typer.Option(help="A touched piece has to move.")] = None,
    seed: Annotated[int | None, option("N", "Makes the computer's play repeatable.")] = None,
    syzygy: flags.Syzygy = None,
    variant: Annotated[str | None, flags.VARIANT] = None,
    source: Annotated[
        str | None, typer.Option("--open", metavar="FILE|LINK", help="Go on with a saved game.")
    ] = None,
    number: Annotated[
        int | None, typer.Option("--game", metavar="N", min=1, help="Its number in that file; 1.")
    ] = None,
    save: Annotated[
        Path | None, option("FILE", "A new PGN file; by default named by the time.")
    ] = None,
    **options: Any,
) -> None:
    """Play in the terminal, against the computer or another person. The game is saved as PGN."""
    given = locals() | dict.fromkeys(("source", "number", "save", "options")) | options
    if number and (source is None or _is_link(source)):
        raise ValueError("--game needs a file: give --open FILE too")
    settings = without_nulls(given)
    game = Game(**settings) if source is None else _opened(source, number or 1, settings)
    flags.tell_problems(game.problems)
    TerminalGame(game, save).run()


def _is_link(source: str) -> bool:
    """A link code has no dot and starts with its version; anything else is meant as a file."""
    looks_so = "#" in source or (source[:1].isdigit() and "." not in source)
    return looks_so and not os.path.exists(source)


def _opened(source: str, number: int, settings: dict[str, Any]) -> Game:
    if _is_link(source):
        return Game.from_link(source, **settings)
    with naming(Path(source)):
        record = read_record(one_game(Path(source), number))
    return Game.from_record(record, settings)
