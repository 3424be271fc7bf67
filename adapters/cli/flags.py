"""Flags that mean the same on every command."""

import sys
from typing import Annotated, Any

import typer

from ...variants import VARIANTS
from ...variants.pawnwars.text import STARTS
from ...variants.placement import MAX_POSITION_LENGTH
from ..common.text import decoded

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
Position = Annotated[
    list[str] | None,
    typer.Argument(help="A FEN, or ranks 8 to 1 and then w or b; - reads it from standard input."),
]


def option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


def position_text(words: list[str] | None) -> str | None:
    """A position given with or without quotes, or on standard input."""
    if words == ["-"]:
        return decoded(sys.stdin.buffer.read(4 * MAX_POSITION_LENGTH + 4) if sys.stdin else b"")
    return " ".join(words) if words else None
