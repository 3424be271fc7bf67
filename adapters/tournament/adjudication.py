"""Ends a game whose result is clear: by the tablebases, or by both engines' scores."""

import chess
import chess.engine

from ...variants.endings import Ending
from .conditions import Conditions

_MATE = 100_000


class Adjudicator:
    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self._scores: list[int | None] = []
        """From White's side."""

    def note(self, score: chess.engine.Score | None, mover: chess.Color) -> None:
        if self._conditions.draw or self._conditions.resign:
            sign = 1 if mover == chess.WHITE else -1
            self._scores.append(None if score is None else sign * score.score(mate_score=_MATE))

    def verdict(self, board: chess.Board) -> tuple[Ending, str] | None:
        """With its reason."""
        tables, variant = self._conditions.tablebase, self._conditions.variant
        if tables and (ending := variant.table_ending(board, tables)):
            return ending, f"{ending.describe(board.turn)}: the tablebases say so"
        ending = self._by_scores(board) if self._scores else None
        return (ending, ending.describe(board.turn)) if ending else None

    def _by_scores(self, board: chess.Board) -> Ending | None:
        draw, resign = self._conditions.draw, self._conditions.resign
        scores = self._last_scores(resign.moves) if resign else []
        if resign and scores and max(min(scores), -max(scores)) >= resign.centipawns:
            return Ending(scores[0] > 0, "adjudication")
        is_late = draw and board.fullmove_number > draw.from_move
        scores = self._last_scores(draw.moves) if draw and is_late else []
        if draw and scores and max(map(abs, scores)) <= draw.centipawns:
            return Ending(None, "adjudication")
        return None

    def _last_scores(self, moves: int) -> list[int]:
        """Both sides' scores over their last moves, or nothing unless all are there."""
        scores = [score for score in self._scores[-2 * moves :] if score is not None]
        return scores if len(scores) == 2 * moves else []
