"""The games of a file with their reviews, made on all processors."""

import contextlib
import difflib
import itertools
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from ...engine.records import Syzygy
from ...variants.wording import listed, quoted
from ..coach.records import Review
from ..coach.review import review_game
from ..coach.summary import player_key
from ..common.records import color_name
from ..formats.pgn import GameText, ReadGame, games_in, read_game
from .games import GamesOfFile, naming

_MOST_NAMES = 12


class Reviewed(NamedTuple):
    game: ReadGame
    whites: list[bool]
    """The sides that were asked for."""
    review: Review

    def name(self, white: bool) -> str:
        return _name(self.game, white)


def _name(game: ReadGame, white: bool) -> str:
    return game.tags.get(color_name(white).title(), "?")


class _Job(NamedTuple):
    source: GameText
    seconds: float
    syzygy: Syzygy | None


def _review(job: _Job) -> tuple[int, Review]:
    game = read_game(job.source)
    return job.source.number, review_game(game.variant, game.board, job.seconds, None, job.syzygy)


def _of_player(games: GamesOfFile, player: str | None) -> Iterator[tuple[ReadGame, list[bool]]]:
    """Raises ValueError, with the names that there are, if the player has no game."""
    names, is_found = Counter[str](), False
    for game in games:
        sides = {white: _name(game, white) for white in (True, False)}
        wanted = [
            white
            for white in sides
            if player is None or player_key(sides[white]) == player_key(player)
        ]
        if wanted:
            is_found = True
            yield game, wanted
        elif len(names) < 100 * _MOST_NAMES:
            names.update(sides.values())
    if not is_found:
        near = difflib.get_close_matches(str(player), names, _MOST_NAMES, 0)
        others = listed(list(map(quoted, near)))
        raise ValueError(f"no game is of the player {quoted(player)}; there are {others}")


def reviewed(
    games: GamesOfFile,
    player: str | None,
    seconds: float,
    syzygy: Syzygy | None = None,
    jobs: int | None = None,
) -> Generator[Reviewed]:
    """In the order of the file."""
    from ..tournament.workers import default_jobs, local_workers

    chosen, waiting = _of_player(games, player), dict[int, tuple[ReadGame, list[bool]]]()
    first, jobs = list(itertools.islice(chosen, 2)), jobs or default_jobs()

    def work() -> Iterator[_Job]:
        for game, whites in itertools.chain(first, chosen):
            waiting[game.source.number] = game, whites
            yield _Job(game.source, seconds, syzygy)

    with contextlib.ExitStack() as stack:
        outcomes: Iterable[tuple[int, Review]] = map(_review, work())
        if jobs > 1 and len(first) > 1:
            outcomes = stack.enter_context(local_workers(jobs)).run(_review, work())
        done = {}
        for number, review in outcomes:
            done[number] = review
            while (number := next(iter(waiting), 0)) in done:
                yield Reviewed(*waiting.pop(number), done.pop(number))


@contextlib.contextmanager
def progress(path: Path, is_shown: bool) -> Iterator[Callable[[int], None]]:
    """It is told each finished game's number. A terminal gets a bar, and a log a line a game."""
    if not is_shown:
        yield lambda number: None
        return
    console = Console(stderr=True)
    with naming(path):
        total = sum(1 for _ in games_in(path)) if path.is_file() else None
    if not console.is_terminal:
        yield lambda number: print(f"Reviewed game {number} of {total or '?'}", file=sys.stderr)
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task("Reviewing", total=total)
        yield lambda number: bar.update(task, completed=number)
