"""How deep, how fast and for how long each player thought."""

import dataclasses
from typing import Any

from ..comments import Thought

MOST_GAMES = 1000
"""A player's later games would cost time to read, and hardly move an average."""


@dataclasses.dataclass
class _Ratio:
    above: float = 0.0
    below: float = 0.0

    def add(self, above: float | None, below: float | None = 1.0) -> None:
        if above is not None and below is not None:
            self.above += above
            self.below += below

    @property
    def value(self) -> float | None:
        return self.above / self.below if self.below else None


class Effort:
    def __init__(self) -> None:
        self.games = 0
        self.depth, self.seconds, self.nodes, self.speed = (_Ratio() for _ in range(4))

    def add_game(self, thoughts: list[Thought]) -> None:
        self.games += 1
        for score, depth, seconds, nodes, pondered in thoughts:
            # With a mate in sight, engines count to absurd depths.
            self.depth.add(None if "#" in score else depth)
            self.seconds.add(seconds)
            self.nodes.add(nodes)
            self.speed.add(nodes, None if pondered else seconds)

    def as_json(self) -> dict[str, Any]:
        return {
            "depth": self.depth.value,
            "seconds_a_move": self.seconds.value,
            "nodes_a_move": self.nodes.value,
            "nodes_a_second": self.speed.value,
        }
