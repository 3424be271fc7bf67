"""The random numbers behind a sheet. They are ours, so that no library's update can change one."""

from collections.abc import Sequence
from typing import TypeVar

_WORD = (1 << 64) - 1

T = TypeVar("T")


class Dice:
    """The SplitMix64 generator."""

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
