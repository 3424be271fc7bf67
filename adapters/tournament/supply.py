"""Which opening each round gets: from a list, or from a seeded generator."""

import random
from collections.abc import Sequence

from ...variants import Variant
from .openings import Opening

_TRIES_FOR_A_NEW_ONE = 20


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
