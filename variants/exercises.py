"""What a variant makes for a printed sheet, and the random numbers that it makes them from."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import chess

_WORD = (1 << 64) - 1

T = TypeVar("T")


class Exercise(NamedTuple):
    board: chess.Board
    line: Sequence[chess.Move]
    task: str
    idea: str
    verdict: str = "Only {} wins"
    motifs: Sequence[str] = ()
    rating: int | None = None
    reason: str = ""
    """For the key: why the answer works, or where it comes from."""
    remark: str = ""
    """For the solver."""

    @property
    def note(self) -> str:
        """What the diagram cannot show: that en passant is possible, and any remark."""
        square, step = self.board.ep_square, 8 if self.board.turn else -8
        if square is None or not self.board.has_legal_en_passant():
            return self.remark
        origin, target = chess.square_name(square + step), chess.square_name(square - step)
        return f"The last move was {origin}-{target}. {self.remark}".strip()

    @property
    def answer(self) -> str:
        verdict = self.verdict.format(self.board.san(self.line[0]))
        return f"{verdict}: {self.board.variation_san(self.line)}"


class SheetRng:
    """SplitMix64. It is our own, so that no library's update can change a sheet."""

    def __init__(self, seed: str) -> None:
        self._state = 0
        for byte in seed.encode():
            self._state = self._next() ^ byte

    def _next(self) -> int:
        word = self._state = (self._state + 0x9E3779B97F4A7C15) & _WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
        return word ^ word >> 31

    def below(self, count: int) -> int:
        return self._next() * count >> 64

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        rest = list(items)
        return [rest.pop(self.below(len(rest))) for _ in range(count)]
