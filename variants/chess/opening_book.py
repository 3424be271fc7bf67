"""Polyglot opening books."""

import os

import chess
import chess.polyglot


class OpeningBook:
    def __init__(self, path: str) -> None:
        """Raises ValueError if the file cannot serve as a book."""
        self._path = path
        if not os.path.isfile(path):
            raise ValueError(f"there is no file {path}")
        try:
            chess.polyglot.open_reader(path).close()
        except (OSError, ValueError) as error:
            raise ValueError(f"{path} cannot be read as a Polyglot book: {error}") from None

    def pick(self, board: chess.Board) -> str | None:
        """A book move, at random by weight. The file is open only meanwhile, so it may change."""
        try:
            with chess.polyglot.open_reader(self._path) as reader:
                return board.uci(reader.weighted_choice(board).move)
        except (IndexError, OSError, ValueError):
            return None
