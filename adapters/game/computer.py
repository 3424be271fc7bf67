"""The computer as an opponent and as a coach."""

import threading

import chess

from ...engine.levels import LEVELS
from ...engine.records import DRAW, Limits, TimeLeft
from ...engine.search import Engine
from ...engine.timing import Timer
from ...variants import Variant
from ..coach.hints import Hint, find_hint

LEVEL_NAMES = tuple(name.lower() for name in LEVELS if name != "Full")
_OVERHEAD = 0.03
_DRAW_OFFER_SEARCH = Limits(nodes=200_000)
_WORSE, _LEVEL, _PLAYED_OUT_MOVES, _PLAYED_OUT_PIECES = -100, 20, 30, 10
"""It takes a draw when a pawn worse, or when level after so many moves or with so few pieces."""


class Computer:
    """Its hash table is made on first use. Calls from several threads take turns."""

    def __init__(self, variant: Variant, level: str, seed: int) -> None:
        self._variant, self._strength, self._seed = variant, LEVELS[level.title()], seed
        self._made_engine: Engine | None = None
        self._lock = threading.Lock()

    @property
    def _engine(self) -> Engine:
        self._made_engine = self._made_engine or Engine()
        return self._made_engine

    def choose(self, board: chess.Board, clock: TimeLeft | None, timer: Timer) -> chess.Move:
        limits = Limits(clock=clock, overhead=_OVERHEAD if clock else 0.0)
        position, kind = self._variant.position_of(board), self._variant.search
        with self._lock:
            report = self._engine.search(
                kind, position, limits, timer=timer, strength=self._strength, seed=self._seed
            )
        return board.parse_uci(str(report.move))

    def accepts_draw(self, board: chess.Board, color: chess.Color) -> bool:
        position = self._variant.position_of(board)
        with self._lock:
            self._engine.forget()  # so that the answer depends on the position alone
            score = self._engine.search(self._variant.search, position, _DRAW_OFFER_SEARCH).score
        lead = score.centipawns if board.turn == color else -score.centipawns
        pieces = len(board.piece_map())
        played_out = board.fullmove_number > _PLAYED_OUT_MOVES or pieces <= _PLAYED_OUT_PIECES
        return lead <= _WORSE or score.proven == DRAW or (lead <= _LEVEL and played_out)

    def hint(self, board: chess.Board, seconds: float) -> Hint:
        with self._lock:
            return find_hint(self._variant, board, self._engine, seconds)
