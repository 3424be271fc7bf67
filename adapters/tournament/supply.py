"""Which opening each round gets: from a list, or from a seeded generator."""

import random

from .openings import Opening
from .settings import Tournament

_TRIES_FOR_A_NEW_ONE = 20


class OpeningSupply:
    """Ask for the rounds in order. A file's openings repeat only once all are used."""

    def __init__(self, tournament: Tournament) -> None:
        self._variant, self._seed = tournament.conditions.variant, tournament.seed
        self._plies, self._listed = tournament.plies, list(tournament.openings)
        if not tournament.in_order:
            self._listed = random.Random(self._seed).sample(self._listed, len(self._listed))
        self._used: set[int] = set()

    def for_round(self, number: int, begun_with: Opening | None = None) -> Opening:
        if self._listed:
            return begun_with or self._listed[number % len(self._listed)]
        if begun_with:
            self._is_new(begun_with)
            return begun_with
        rng = random.Random(f"{self._seed} {number}")
        for _ in range(_TRIES_FOR_A_NEW_ONE):
            fen, moves = Opening.of(self._variant.random_opening(rng))
            opening = Opening(fen, moves[: self._plies])
            if self._is_new(opening) or not opening.moves:
                break
        return opening

    def independent(self, number: int) -> Opening:
        """The same whichever rounds were asked for before. So it may repeat one."""
        self._used.clear()
        return self.for_round(number)

    def _is_new(self, opening: Opening) -> bool:
        """Whether it leads to a position that no earlier opening did."""
        position, count = self._variant.position(opening.fen), len(self._used)
        for move in opening.moves:
            position = position.after(move)
        self._used.add(position.key)
        return len(self._used) > count
