"""The ops that may come in slices. Each makes its work from the game, if any, and the fields."""

from collections.abc import Iterator
from typing import cast

from ...engine.records import Syzygy
from ...engine.search import DEFAULT_HASH_MB
from ...engine.timing import Timer
from ..analysis import analyse, solve
from ..coach.lines import REVIEW_HASH_MB
from ..coach.review import REVIEW_SECONDS, review_steps
from ..common.boards import starting_board
from ..common.records import Message, VariantOptions, read_fields
from ..common.stopping import with_table
from ..game import Game
from .messages import Problem
from .own_sheet import gathering
from .slices import Work
from .subjects import board_meant


def _solving(name: str | None, game: Game | None, fields: Message, syzygy: Syzygy | None) -> Work:
    if game and not read_fields([Problem, VariantOptions], fields):
        board = game.board
    else:
        variant, text = fields.get("variant", solve.DEFAULT_VARIANT), fields.get("fen")
        options = read_fields([VariantOptions], fields)
        board = starting_board(variant, options, fields.get("position", text))[1]
    seconds = fields.get("time", solve.DEFAULT_SECONDS)
    hash_mb = fields.get("hash", solve.DEFAULT_HASH_MB)

    def begin(hash_mb: int) -> solve.Solving:
        return solve.Solving(
            board,
            threads=fields.get("threads", 1),
            hash_mb=hash_mb,
            book=not fields.get("no_book"),
            result_only=fields.get("result_only", False),
        )

    def steps(timer: Timer) -> Iterator[Message]:
        solving, finished = with_table(begin, hash_mb, timer), False
        while not finished and (left := seconds - solving.solution.seconds) > 0:
            finished = solving.advance(min(left, fields.get("slice", left)), timer)
            finished |= timer.is_stopped
            yield {"solution": solving.solution.as_json()}

    return Work(fields, board, hash_mb, steps)


def _reviewing(name: str | None, game: Game | None, fields: Message, syzygy: Syzygy | None) -> Work:
    assert game is not None
    variant, board, seconds = game.variant, game.board, fields.get("time", REVIEW_SECONDS)

    def steps(timer: Timer) -> Iterator[Message]:
        for review in review_steps(variant, board, seconds, timer, syzygy):
            yield {"review": review}

    return Work(fields, board, REVIEW_HASH_MB, steps)


def _analysing(name: str | None, game: Game | None, fields: Message, syzygy: Syzygy | None) -> Work:
    board, hash_mb = board_meant(name, game, fields), fields.get("hash", DEFAULT_HASH_MB)
    settings = cast(analyse.Settings, read_fields([analyse.Settings], fields))
    settings.update({"hash_mb": hash_mb, "syzygy": syzygy})

    def steps(timer: Timer) -> Iterator[Message]:
        analyser = analyse.Analyser(board, settings, analyse.DEFAULT_SECONDS)
        seconds = fields.get("slice")
        for report in analyser.slices(seconds, timer) if seconds else [analyser.run(timer)]:
            yield {"analysis": analyser.described(report)}

    return Work(fields, board, hash_mb, steps)


LONG_OPS = {"solve": _solving, "review": _reviewing, "analyse": _analysing, "own_sheet": gathering}
