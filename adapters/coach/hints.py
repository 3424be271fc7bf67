"""The best move, at full strength, with a reason."""

from typing import NamedTuple

import chess

from ...engine.records import Limits, Line, Result, result_name
from ...variants import Variant
from ..common.checks import Default, DefaultNumber, read_seconds, read_whole

HINT_SECONDS = DefaultNumber(1.0)


class Hint(NamedTuple):
    move: str
    san: str
    reason: str
    kind: str
    """Which sort of reason it is, for a program; docs/game.md lists them."""
    square: str | None
    """The square that the reason is about."""
    result: Result | None
    """For the side to move, where that is proven."""
    line: list[str]


def hint_limits(time: object, nodes: object) -> Limits:
    """Nodes take the place of the default time."""
    if nodes is None:
        return Limits(seconds=read_seconds("time", time))
    seconds = None if isinstance(time, Default) else read_seconds("time", time)
    return Limits(seconds=seconds, nodes=read_whole("nodes", nodes))


def hint_from(variant: Variant, board: chess.Board, line: Line) -> Hint:
    """The line must have a move."""
    kind, text, square = variant.explain(board, line)
    result = result_name(line.score.proven)
    san = board.san(board.parse_uci(line.moves[0]))
    return Hint(line.moves[0], san, text, kind, square, result, list(line.moves))
