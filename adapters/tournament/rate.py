"""Results from PGN files, whoever wrote them."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...variants.wording import counted
from ..common.errors import GameError
from ..common.text import printable
from ..formats.pgn import RESULTS, BadGame, games_in
from .reports.results import Results
from .reports.shelf import Game
from .settings import read_anchors
from .standings import Standings
from .statistics import Sprt
from .summaries import Summary, summary_of

_MOST_NAMED, _GAMES_AT_ONCE = 10, 256


class _Score(NamedTuple):
    white: int
    black: int
    result: str
    termination: str
    opening: int


def rate_files(
    paths: Sequence[Path], anchors: object, tell: Callable[[str], None], sprt: Sprt | None = None
) -> Results:
    """Raises ValueError if a file cannot be read, or no game counts. A bad game is skipped."""
    results, skipped = Results(Standings([])), Counter[str]()
    spellings: dict[str, int] = {}
    scores, variants = list[_Score](), dict[str, None]()
    files = (path / "games.pgn" if path.is_dir() else path for path in paths)
    for path in {path.resolve(): path for path in files}.values():
        summaries = _summaries(path, skipped, tell)
        earliest = sorted(itertools.islice(summaries, _GAMES_AT_ONCE), key=_place_in_schedule)
        for summary in itertools.chain(earliest, summaries):
            sides = summary.white, summary.black
            if summary.result not in RESULTS[:3]:
                skipped["without a result"] += 1
            elif not all(name.strip("? -") for name in sides):
                skipped["without both players' names"] += 1
            elif sides[0] == sides[1]:
                skipped["in which both players have the same name"] += 1
            else:
                white, black = (spellings.setdefault(name, len(spellings)) for name in sides)
                scores.append(
                    _Score(white, black, summary.result, summary.termination, summary.opening)
                )
                variants[summary.tags.get("Variant", "Chess")] = None
                number = summary.tags.get("GameNumber", "") if len(paths) == 1 else ""
                game = Game(int(number[:9]) if number.isdecimal() else len(scores), summary)
                results.shelf.add(game)
                results.note_effort(white, black, game)
    results.notes += (f"Left out: {counted(n, 'game')} {why}." for why, n in skipped.items())
    if not scores:
        raise ValueError(" ".join(["there is no game to rate.", *results.notes]))
    standings, places = results.standings, _merged(list(spellings), scores)
    firsts = {place: spelling for spelling, place in reversed(list(enumerate(places)))}
    names = list(spellings)
    standings.names = [_tidy(names[firsts[place]]) for place in range(len(firsts))]
    efforts = {place: results.efforts[spelling] for place, spelling in firsts.items()}
    results.efforts.clear()
    results.efforts.update(efforts)
    standings.anchors = read_anchors(anchors, standings.names)
    for white, black, result, termination, opening in scores:
        standings.add(places[white], places[black], result, termination, opening)
    if sprt and len(standings.names) != 2:
        raise ValueError(f"sprt compares exactly two players, not {len(standings.names):,}")
    standings.sprt = sprt
    standings.decide()
    results.title = printable(", ".join(list(variants)[:_MOST_NAMED]))
    return results


def _summaries(path: Path, skipped: Counter[str], tell: Callable[[str], None]) -> Iterator[Summary]:
    count = 0
    try:
        for source in games_in(path):
            count += 1
            try:
                yield summary_of(source)
            except BadGame as error:
                skipped["that cannot be read"] += 1
                if skipped["that cannot be read"] <= _MOST_NAMED:
                    tell(f"{path}: skipped {error}")
    except GameError as error:
        raise ValueError(f"{path}: {error}") from None
    if not count:
        tell(f"{path} holds no game")


def _place_in_schedule(summary: Summary) -> list[int]:
    """Games are written as they end. The first player is the one that began with White."""
    text = summary.tags.get("GameNumber") or summary.tags.get("Round", "")
    return list(map(int, re.findall("[0-9]{1,9}", text)))


def _tidy(name: str) -> str:
    return " ".join(printable(name).split())


def _merged(spellings: list[str], scores: list[_Score]) -> list[int]:
    """Each spelling's player. Letter case and spacing part two names only if those have met."""
    plain = [_tidy(name).casefold() for name in spellings]
    rivals = {plain[white] for white, black, *_ in scores if plain[white] == plain[black]}
    places: dict[str | int, int] = {}
    return [
        places.setdefault(spelling if name in rivals else name, len(places))
        for spelling, name in enumerate(plain)
    ]
