"""Varied chess openings that leave the game near level."""

import random
from typing import TYPE_CHECKING

import chess

from ...engine.records import Limits
from ...engine.search import Engine

if TYPE_CHECKING:
    from . import Chess

_PLIES = 8
_CANDIDATES = Limits(depth=2, lines=8)
_TOLERANCE = 45
"""A move of the opening is within this many centipawns of the best."""
_FINAL_CHECK = Limits(depth=7)
_LEVEL = 60


def level_opening(variant: "Chess", rng: random.Random) -> chess.Board:
    engine = Engine(hash_mb=1, light=True)
    while True:
        board = variant.fresh_board(rng)
        position = variant.position(board.fen())
        for _ in range(_PLIES):
            report = engine.search(variant.search, position, _CANDIDATES)
            if report.move is None:
                break
            bar = report.score.centipawns - _TOLERANCE
            move = rng.choice(
                [moves[0] for score, moves in report.lines if score.centipawns >= bar]
            )
            position = position.after(move)
            board.push_uci(move)
        if abs(engine.search(variant.search, position, _FINAL_CHECK).score.centipawns) <= _LEVEL:
            return board
