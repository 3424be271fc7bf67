"""Syzygy endgame tables, used at the root to choose among the moves."""

import os
from collections.abc import Sequence

import chess
import chess.syzygy

from ...engine.records import DRAW, LOSS, WIN

_FIFTY_MOVES = 100


class Tablebase:
    def __init__(self, paths: str) -> None:
        """Takes folders separated as in PATH. `problems` names those that could not be used."""
        self._tables = chess.syzygy.Tablebase()
        self.problems: list[str] = []
        for folder in filter(None, paths.split(os.pathsep)):
            try:
                if not self._tables.add_directory(folder):
                    self.problems.append(f"no Syzygy tables in {folder}")
            except (OSError, ValueError) as error:
                self.problems.append(f"cannot read the Syzygy folder {folder}: {_cause(error)}")

    def close(self) -> None:
        self._tables.close()

    def best_moves(self, board: chess.Board, moves: Sequence[str]) -> tuple[int, list[str]] | None:
        """The best result among the moves, and those that come nearest to it.

        None if the tables do not cover the position. Raises ValueError for a damaged table.
        """
        try:
            merits = {move: self._merit(board.copy(), move) for move in moves}
        except KeyError:
            return None
        except Exception as error:  # a damaged table can fail anywhere in its decoder
            raise ValueError(f"a Syzygy table is damaged: {_cause(error)}") from None
        best = max(merits.values())
        return best[0], [move for move, merit in merits.items() if merit == best]

    def _merit(self, board: chess.Board, move: str) -> tuple[int, int]:
        """The move's result, and a tie-break that hurries a win and draws out a loss."""
        board.push_uci(move)
        if board.is_checkmate():
            return WIN, 1
        to_zeroing = -self._tables.probe_dtz(board)
        if not to_zeroing:
            return DRAW, 0
        sign = WIN if to_zeroing > 0 else LOSS
        if abs(to_zeroing) + board.halfmove_clock > _FIFTY_MOVES:
            return DRAW, sign
        return sign, -to_zeroing if board.halfmove_clock else 0


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
