"""`pawnstorm review`."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from ..coach.annotated import annotated_pgn
from ..coach.review import REVIEW_SECONDS
from ..coach.summary import ClassSummary
from ..common.checks import read_seconds
from ..common.files import replace_file, require_place_for
from ..common.records import as_json as json_of
from ..common.syzygy import problems_with, read_syzygy
from . import flags
from .flags import option
from .games import GamesOfFile
from .reviewing import Reviewed, progress, reviewed

_PGN, _HTML = (".pgn",), (".html", ".htm")


def review(
    file: Annotated[Path, typer.Argument(help="A PGN file.")],
    game: Annotated[int | None, typer.Option(min=1, help="Only the game with this number.")] = None,
    with_summary: Annotated[
        bool, typer.Option("--all", help="Add a summary of each player.")
    ] = False,
    player: flags.Player = None,
    out: Annotated[Path | None, option("FILE", "Write it as FILE.pgn or FILE.html.")] = None,
    time: Annotated[float, typer.Option(help="Seconds for each game at most.")] = REVIEW_SECONDS,
    jobs: flags.ReviewJobs = None,
    syzygy: flags.Syzygy = None,
    as_json: flags.Json = False,
) -> None:
    """Explain the mistakes and the good finds in each game of a PGN file."""
    seconds, tables = read_seconds("time", time), read_syzygy(syzygy)
    if out:
        _check_out(out, file)
    flags.tell_problems(problems_with(tables))
    games, summary = GamesOfFile(file, game), ClassSummary()

    def noted() -> Iterator[Reviewed]:
        with progress(file, not game and bool(with_summary or out)) as tell:
            for one in reviewed(games, player, seconds, tables, jobs):
                for white in one.whites if with_summary else ():
                    summary.add(one.name(white), white, one.game.variant, one.review)
                tell(one.game.source.number)
                yield one

    found = _printed_as_json(noted()) if as_json else noted() if out else _printed(noted())
    if out:
        replace_file(out, _document(out, found, summary))
    for _ in found:
        pass
    if as_json:
        players = {"players": json_of(summary.players())} if with_summary else {}
        print("],", json.dumps({"skipped": games.skipped} | players)[1:])
        return
    if with_summary:
        lines = [line for one in summary.players() for line in one.lines()]
        print("The players", *(lines or ["No game names its players."]), sep="\n  ")
    if out:
        print(f"Wrote {out}")


def _check_out(out: Path, file: Path) -> None:
    require_place_for(out)
    if out.suffix.lower() not in _PGN + _HTML:
        raise ValueError(f"--out must end in .pgn or .html, unlike {out}")
    if out.exists() and file.exists() and out.samefile(file):
        raise ValueError(f"--out would replace the games in {file}; give another name")


def _document(out: Path, found: Iterable[Reviewed], summary: ClassSummary) -> str:
    if out.suffix.lower() in _PGN:
        return "\n".join(annotated_pgn(game, review, whites) for game, whites, review in found)
    from ..coach.page import chapter, review_page

    chapters = [chapter(game, review, whites) for game, whites, review in found]
    return review_page(chapters, summary.players())


def _printed(found: Iterable[Reviewed]) -> Iterator[Reviewed]:
    for one in found:
        lines = (
            one.review.report(*one.whites) if one.game.board.move_stack else ["No move was played."]
        )
        print(f"Game {one.game.source.number}: {one.game.title}", *lines, sep="\n  ", flush=True)
        yield one


def _printed_as_json(found: Iterable[Reviewed]) -> Iterator[Reviewed]:
    """A game at a time, so that a long file needs no more memory."""
    opening = '{"games": ['
    for one in found:
        game, board = one.game, one.game.board
        facts = {
            "number": game.source.number,
            **{name.lower(): game.tags.get(name, "?") for name in ("White", "Black", "Result")},
            "variant": game.variant.name,
            "start_fen": board.root().fen(),
            "moves": [move.uci() for move in board.move_stack],
        }
        print(opening, json.dumps(facts | one.review.as_json()), sep="", end="")
        opening = ", "
        yield one
