"""The op that reviews games, step by step, for a sheet of a player's mistakes."""

from collections.abc import Generator, Iterator

import chess

from ...engine.records import Syzygy
from ...engine.timing import Timer
from ...variants.exercises import Exercise
from ..coach.lines import REVIEW_HASH_MB
from ..coach.review import REVIEW_SECONDS, review_steps
from ..common.checks import choose
from ..common.records import Message
from ..exercises.own_mistakes import Gathering, exercises_from
from ..formats.pgn import ReadGame, find_game, read_game, split_games
from ..game import Game
from .gameless_ops import printed
from .slices import Work

_SIDES = {"white": [True], "black": [False], "both": [True, False]}
_MOST_KEPT = 200
_found: dict[tuple[int, str, str], list[Exercise]] = {}
"""By a game's number, text and side. So the PDF has what the preview had, and comes at once."""


def gathering(name: str | None, game: Game | None, fields: Message, syzygy: Syzygy | None) -> Work:
    pgns, number = fields["pgns"], fields.get("number", 1)
    colors = [choose("colors", one, _SIDES) for one in fields.get("colors", ["both"] * len(pgns))]
    if len(colors) != len(pgns):
        raise ValueError("colors must have one entry for each of the pgns")
    found = Gathering(number, fields.get("count", 6), fields.get("variant"))

    def steps(timer: Timer) -> Iterator[Message]:
        count = 0
        while count < len(pgns) and not (found.is_full or timer.is_stopped):
            pgn, color, count = pgns[count], colors[count], count + 1
            read = read_game(find_game(split_games(pgn), 1)._replace(number=count))
            if found.wants(read):
                if (exercises := _found.get((count, pgn, color))) is None:
                    exercises = yield from _search(read, _SIDES[color], timer, syzygy)
                    if len(_found) > _MOST_KEPT:
                        _found.clear()
                    if not timer.is_stopped:
                        _found[count, pgn, color] = exercises
                found.add(read, exercises)
        if not (sheet := found.sheet("")):
            too_few = f", too few for sheet {number}" * (number > 1)
            raise ValueError(f"these games have {found.total}{too_few}")
        yield {"games": count, **printed(sheet, fields)}

    return Work(fields, chess.Board(), REVIEW_HASH_MB, steps)


def _search(
    game: ReadGame, whites: list[bool], timer: Timer, syzygy: Syzygy | None
) -> Generator[Message, None, list[Exercise]]:
    progress, exercises = {"games": game.source.number - 1}, []
    for review in review_steps(game.variant, game.board, REVIEW_SECONDS, timer, syzygy):  # noqa: B007
        yield progress
    for exercise in () if timer.is_stopped else exercises_from(game, review, whites):
        exercises.append(exercise)
        yield progress
    return exercises
