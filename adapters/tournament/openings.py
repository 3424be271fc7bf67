"""Where games begin: at positions from a file, or from a seeded generator."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import chess

from ...variants import Variant
from ..common.text import read_text
from ..formats.pgn import read_games

_TRIES_FOR_A_NEW_ONE = 20


class Opening(NamedTuple):
    fen: str
    moves: tuple[str, ...] = ()

    @classmethod
    def of(cls, board: chess.Board) -> "Opening":
        return cls(board.root().fen(), tuple(move.uci() for move in board.move_stack))

    def board(self, variant: Variant) -> chess.Board:
        board = variant.board(self.fen)
        for move in self.moves:
            board.push_uci(move)
        return board


def read_openings(path: Path, variant: Variant) -> tuple[Opening, ...]:
    """An EPD, FEN or PGN file, told apart by its content. Raises ValueError with the bad line."""
    text = read_text(path)
    is_pgn = re.search(r"(?m)^\s*(\[|1\s*\.\s*[a-hNO])", text) or path.suffix.lower() == ".pgn"
    try:
        openings = tuple((_from_games if is_pgn else _from_positions)(text, variant))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    if not openings:
        raise ValueError(f"{path} holds no opening")
    return openings


def _from_games(text: str, variant: Variant) -> Iterator[Opening]:
    for game in read_games(text, variant):
        if game.variant.id != variant.id:
            wanted, found = variant.describe(), game.variant.describe()
            raise ValueError(f"line {game.line}: the game is {found}, but the match is {wanted}")
        if variant.ending(game.board):
            raise ValueError(f"line {game.line}: the game is already over, so it is no opening")
        yield Opening.of(game.board)


def _from_positions(text: str, variant: Variant) -> Iterator[Opening]:
    for number, line in enumerate(text.split("\n"), 1):
        fields = re.split("[;#]", line)[0].replace(",", " ").replace('"', " ").split()
        if not fields or fields[0].startswith(("%", "//")):
            continue
        # EPD has operations where FEN has its two counters.
        counters = fields[4:6] if all(map(str.isdecimal, fields[4:6])) else []
        try:
            board = variant.board(" ".join(fields[:4] + counters))
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
        if variant.ending(board):
            raise ValueError(f"line {number}: the game is already over, so it is no opening")
        yield Opening(board.fen())


class OpeningSupply:
    """One opening for each round. A file's are shuffled, and repeat only once all are used."""

    def __init__(self, variant: Variant, listed: Sequence[Opening], seed: int) -> None:
        self._variant, self._seed = variant, seed
        self._listed = random.Random(seed).sample(listed, len(listed))
        self._used: set[int] = set()

    def note_used(self, opening: Opening) -> bool:
        """Whether it leads to a position that no earlier opening did."""
        count = len(self._used)
        self._used.add(self._variant.position_of(opening.board(self._variant)).key)
        return len(self._used) > count

    def for_round(self, number: int) -> Opening:
        if self._listed:
            return self._listed[number % len(self._listed)]
        rng = random.Random(f"{self._seed} {number}")
        for _ in range(_TRIES_FOR_A_NEW_ONE):
            opening = Opening.of(self._variant.random_opening(rng))
            if self.note_used(opening) or not opening.moves:
                break
        return opening
