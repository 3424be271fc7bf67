"""`pawnstorm sheet` and `pawnstorm puzzle`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from ..common.files import replace_file
from ..exercises.daily import Attempt, daily_json, puzzle_for, read_date
from ..exercises.layout import Layout
from ..exercises.sheets import DEFAULT_VARIANT, make_sheet
from . import flags
from .flags import option
from .screen import Screen


@flags.with_variant_options(defaults=True)
def sheet(
    number: Annotated[int, typer.Option(help="The same number always gives the same sheet.")] = 1,
    count: Annotated[int, typer.Option(help="4, 6, 8 or 12 exercises.")] = 6,
    difficulty: Annotated[str, typer.Option(metavar="easy|medium|hard")] = "easy",
    paper: Annotated[str, typer.Option(metavar="a4|letter")] = "a4",
    per_page: Annotated[int, typer.Option(help="2, 4 or 6 exercises on a page.")] = 6,
    key: Annotated[bool, typer.Option(help="Add the answer key, on a page of its own.")] = True,
    key_only: Annotated[bool, typer.Option("--key-only", help="Only the answer key.")] = False,
    title: Annotated[str | None, option("TEXT", "The heading of each page.")] = None,
    font: Annotated[Path | None, option("FILE", "A TrueType font for the title.")] = None,
    out: Annotated[Path | None, option("FILE.pdf", "By default named after the sheet.")] = None,
    variant: flags.VariantName = DEFAULT_VARIANT,
    as_json: flags.Json = False,
    **options: Any,
) -> None:
    """Make a printable sheet of exercises with proven answers."""
    layout = Layout(
        paper, per_page, "only" if key_only else "with" if key else "none", title
    ).checked()
    made = make_sheet(number, count, difficulty, variant, **options)
    if out or not as_json:
        from ..exercises.pdf import sheet_pdf

        out = out or Path(f"{made.variant.name}-{made.difficulty}-{number}{'-key' * key_only}.pdf")
        replace_file(out, sheet_pdf(made, layout, font))
    print(json.dumps(made.as_json()) if as_json else f"Wrote {out}")


def puzzle(
    date: Annotated[str | None, option("YYYY-MM-DD", "Today by default.")] = None,
    as_json: flags.Json = False,
) -> None:
    """Play the day's chess puzzle."""
    day = read_date(date)
    attempt = Attempt(puzzle_for(day))
    facts = daily_json(day)
    if as_json:
        print(json.dumps(facts))
        return
    screen, from_white = Screen(), attempt.board.turn
    screen.say("Puzzle of {date} ({difficulty}): {task}.".format(**facts))
    screen.say("Type a move, or hint, solution or quit.")
    screen.show(attempt.board, from_white)
    while not attempt.is_solved and (text := screen.ask("Your move")) is not None:
        if text.lower() == "solution":
            screen.say("{solution} ({theme})".format(**facts))
            return
        if text.lower() in ("", "hint", "help"):
            screen.say(
                attempt.hint()["text"] if text else "Type a move, or hint, solution or quit."
            )
            continue
        try:
            attempt.play(text)
        except ValueError as error:
            screen.say(f"Sorry: {error}.")
            continue
        if attempt.was_right:
            screen.show(attempt.board, from_white)
            screen.say(f"Right! {attempt.as_json()['text']}")
        else:
            screen.say("That is not it. Try again.")
    if attempt.is_solved:
        screen.say(f"Solved. The theme was: {attempt.puzzle.theme}.")
