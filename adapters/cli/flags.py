"""Flags that mean the same on every command."""

from typing import Annotated

import typer

from ...variants import VARIANTS
from ...variants.pawnwars.text import STARTS

VARIANT = typer.Option("--variant", metavar="NAME", help=f"The game: {', '.join(VARIANTS)}.")
START = typer.Option("--start", metavar="NAME", help=f"Pawn wars: {', '.join(STARTS)}.")
DOUBLE_STEP = typer.Option(help="Pawn wars: allow the two-square step.")
EN_PASSANT = typer.Option(help="Pawn wars: allow en passant.")
NO_MOVE = typer.Option(metavar="draw|loss", help="Pawn wars: the result for a side with no move.")

VariantName = Annotated[str, VARIANT]
Start = Annotated[str, START]
DoubleStep = Annotated[bool, DOUBLE_STEP]
EnPassant = Annotated[bool, EN_PASSANT]
NoMove = Annotated[str, NO_MOVE]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
