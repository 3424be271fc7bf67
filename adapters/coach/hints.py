"""The best move, at full strength, with a reason."""

from typing import NamedTuple

import chess

from ...engine.records import Limits, Result, result_name
from ...engine.search import Engine
from ...variants import Variant

HINT_SECONDS = 1.0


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


def find_hint(variant: Variant, board: chess.Board, engine: Engine, seconds: float) -> Hint:
    """The game must have a legal move."""
    limits = Limits(seconds=seconds)
    line = engine.search(variant.search, variant.position_of(board), limits).lines[0]
    kind, text, square = variant.explain(board, line)
    result = result_name(line.score.proven)
    san = board.san(board.parse_uci(line.moves[0]))
    return Hint(line.moves[0], san, text, kind, square, result, list(line.moves))
