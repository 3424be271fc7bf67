"""`pawnstorm sheet`."""

import contextlib
import json
from pathlib import Path
from typing import Annotated, Any

import typer

from ...variants import make_variant
from ..coach.review import REVIEW_SECONDS
from ..common.files import replace_file, require_place_for
from ..common.records import read_fields, without_nulls
from ..common.text import printable
from ..exercises.layout import Layout
from ..exercises.sheets import Sheet, SheetChoice, make_sheet, theme_key
from . import flags
from .flags import option

_LONGEST_NAME = 50


@flags.with_variant_options(defaults=True)
def sheet(
    number: Annotated[int, typer.Option(help="The same number always gives the same sheet.")] = 1,
    count: Annotated[int, typer.Option(help="4, 6, 8 or 12 exercises.")] = 6,
    difficulty: Annotated[str, typer.Option(metavar="easy|medium|hard")] = "easy",
    theme: Annotated[
        str | None, option("MOTIF", "Chess puzzles on one motif: fork, pin...")
    ] = None,
    games: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE.pgn", help="From mistakes in these games."),
    ] = None,
    player: flags.Player = None,
    puzzles: Annotated[Path | None, option("FILE.csv", "From lichess's file of puzzles.")] = None,
    paper: Annotated[str, typer.Option(metavar="a4|letter")] = "a4",
    per_page: Annotated[int, typer.Option(help="2, 4 or 6 exercises on a page.")] = 6,
    key: Annotated[bool, typer.Option(help="Add the answer key, on a page of its own.")] = True,
    key_only: Annotated[bool, typer.Option("--key-only", help="Only the answer key.")] = False,
    title: Annotated[str | None, option("TEXT", "The heading of each page.")] = None,
    font: Annotated[Path | None, option("FILE", "A TrueType font for the title.")] = None,
    out: Annotated[Path | None, option("FILE.pdf", "By default named after the sheet.")] = None,
    variant: Annotated[str | None, flags.VARIANT] = None,
    as_json: flags.Json = False,
    **options: Any,
) -> None:
    """Make a printable sheet of exercises: pawn races, chess puzzles, or a player's mistakes."""
    keys = "only" if key_only else "with" if key else "none"
    layout = Layout(paper, per_page, keys, title).checked()
    if out:
        require_place_for(out)
    if player is not None and not games:
        raise ValueError("--player needs --from, with the file of the games")
    if games:
        if theme is not None or puzzles:
            raise ValueError("--from goes with neither --theme nor --puzzles")
        made = _from_games(games, player, number, count, variant)
    elif puzzles:
        from ..exercises.lichess import lichess_sheet

        made = lichess_sheet(puzzles, number, count, difficulty, theme)
        if variant and make_variant(variant).name != made.variant.name:
            raise ValueError(f"--puzzles has chess puzzles, and none for {variant}")
    else:
        made = make_sheet(number, count, difficulty, variant, theme, **options)
    if out or not as_json:
        from ..exercises.pdf import sheet_pdf

        name = (made.variant.name, theme_key(made.subject), made.difficulty, str(number))
        out = out or Path(f"{'-'.join(filter(None, name))}{'-key' * key_only}.pdf")
        replace_file(out, sheet_pdf(made, layout, font))
    print(json.dumps(made.as_json()) if as_json else f"Wrote {out}")


def _from_games(
    path: Path, player: str | None, number: int, count: int, variant: str | None
) -> Sheet:
    from ..exercises.own_mistakes import Gathering, exercises_from
    from .games import GamesOfFile
    from .reviewing import reviewed

    count = read_fields([SheetChoice], without_nulls(locals()))["count"]
    gathering, name = Gathering(number, count, variant), ""
    with contextlib.closing(reviewed(GamesOfFile(path), player, REVIEW_SECONDS)) as reviews:
        for one in reviews:
            if gathering.wants(one.game):
                gathering.add(one.game, exercises_from(one.game, one.review, one.whites))
                name = name or printable(one.name(one.whites[0])).strip()[:_LONGEST_NAME]
            if gathering.is_full:
                break
    total = f"{path} has {gathering.total}" + (f" by {printable(player)}" if player else "")
    if not (made := gathering.sheet(name if player else "")):
        raise ValueError(total + f", too few for sheet {number}" * (number > 1))
    if len(made.exercises) < count:
        flags.tell_problems([f"{total}, so this sheet has {len(made.exercises)}"])
    return made
