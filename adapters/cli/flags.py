"""Flags that mean the same on every command."""

import inspect
import sys
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import typer

from ...variants import OPTIONS, VARIANTS, Variant, make_variant
from ...variants.options import Option
from ...variants.placement import MAX_POSITION_LENGTH
from ..common.text import decoded, printable

Command = TypeVar("Command", bound=Callable[..., None])

VARIANT = typer.Option("--variant", metavar="NAME", help=f"The game: {', '.join(VARIANTS)}.")

VariantName = Annotated[str, VARIANT]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Position = Annotated[
    list[str] | None,
    typer.Argument(help="A FEN, or ranks 8 to 1 and then w or b; - reads it from standard input."),
]


def option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


Nodes = Annotated[int | None, option("N", "Nodes, in place of the time: always the same result.")]
Syzygy = Annotated[str | None, option("DIR", "Endgame tables; several folders as in PATH.")]
Player = Annotated[str | None, option("NAME", "Only this player's games and moves.")]
ReviewJobs = Annotated[
    int | None,
    typer.Option(
        min=1, max=256, help="Games to review at once.  [default: one for each processor]"
    ),
]


def tell_problems(problems: list[str]) -> None:
    for problem in problems:
        print("pawnstorm:", printable(problem), file=sys.stderr)


def with_variant_options(*, defaults: bool) -> Callable[[Command], Command]:
    """Give a command the flags of all variants, after its --variant. They come as `**options`.

    Without `defaults`, one that is not typed is None, so that a file or a saved game can decide.
    """

    def extend(command: Command) -> Command:
        signature = inspect.signature(command)
        *parameters, _ = signature.parameters.values()
        after = list(signature.parameters).index("variant") + 1
        parameters[after:after] = (_parameter(option, defaults) for option in OPTIONS.values())
        vars(command)["__signature__"] = signature.replace(parameters=parameters)
        return command

    return extend


def _parameter(option: Option, has_default: bool) -> inspect.Parameter:
    owner = next(kind for kind in VARIANTS.values() if option in kind.options)
    values = list(option.choices or ())
    metavar = None if not values else "|".join(values) if len(values) <= 2 else "NAME"
    flag = typer.Option(metavar=metavar, help=f"{owner.title}: {option.help}.")
    return inspect.Parameter(
        option.name,
        inspect.Parameter.POSITIONAL_OR_KEYWORD,
        default=option.default if has_default else None,
        annotation=Annotated[str | None if values else bool | None, flag],
    )


def flags_for(variant: Variant) -> list[str]:
    """Those that choose it."""
    words = [] if variant == make_variant() else ["--variant", variant.name]
    for changed, value in (*variant.changes(of_rules=False), *variant.changes(of_rules=True)):
        name = changed.name.replace("_", "-")
        words += (
            [f"--{name}", str(value)] if changed.choices else [f"--{'no-' * (not value)}{name}"]
        )
    return words


def position_text(words: list[str] | None) -> str | None:
    """A position given with or without quotes, or on standard input."""
    if words == ["-"]:
        return decoded(sys.stdin.buffer.read(4 * MAX_POSITION_LENGTH + 4) if sys.stdin else b"")
    return " ".join(words) if words else None
