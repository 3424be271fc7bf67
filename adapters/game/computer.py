"""The computer as an opponent and as a coach."""

import dataclasses
from typing import NamedTuple

import chess

from ...engine.levels import LEVELS, MAX_ELO, Strength, hurried
from ...engine.records import DRAW, Limits, Score, Syzygy, TimeLeft
from ...engine.search import Engine
from ...engine.timing import Timer
from ...variants import Variant
from ..coach.hints import Hint, find_hint
from ..common.query import Query
from ..common.stopping import SMALLEST_HASH_MB

LEVEL_NAMES = tuple(name.lower() for name in LEVELS if name != "Full")
_OVERHEAD = 0.03
_DRAW_OFFER_SEARCH = Limits(nodes=200_000)
_WORSE, _LEVEL, _PLAYED_OUT_MOVES, _PLAYED_OUT_PIECES = -100, 20, 30, 10
"""It takes a draw when a pawn worse, or when level after so many moves or with so few pieces."""


def takes_draw(board: chess.Board, color: chess.Color, score: Score) -> bool:
    """Whether that side accepts an offer, where the side to move has this score."""
    lead = score.centipawns if board.turn == color else -score.centipawns
    pieces = len(board.piece_map())
    played_out = board.fullmove_number > _PLAYED_OUT_MOVES or pieces <= _PLAYED_OUT_PIECES
    return lead <= _WORSE or score.proven == DRAW or (lead <= _LEVEL and played_out)


class Skill(NamedTuple):
    """A level, or a rating with the level that is nearest to it."""

    level: str
    elo: int | None = None

    @classmethod
    def rated(cls, elo: int) -> "Skill":
        def distance(level: str) -> int:
            return abs((cls(level).strength.elo or MAX_ELO) - elo)

        return cls(min(LEVEL_NAMES, key=distance), elo)

    @property
    def strength(self) -> Strength:
        return LEVELS[self.level.title()] if self.elo is None else Strength(self.elo)


@dataclasses.dataclass(frozen=True)
class Computer:
    """It owns no hash table: each search borrows an engine."""

    variant: Variant
    syzygy: Syzygy | None
    _user: object = dataclasses.field(default_factory=object)
    """By which the pool knows it, without keeping it alive."""

    def _query(self, board: chess.Board, limits: Limits) -> Query:
        return Query(self.variant, self.variant.position_of(board), limits, self.syzygy)

    def choose(
        self, board: chess.Board, skill: Skill, seed: int, clock: TimeLeft | None, timer: Timer
    ) -> chess.Move:
        limits, strength = Limits(clock=clock, overhead=_OVERHEAD if clock else 0.0), skill.strength
        query = self._query(board, hurried(limits, strength))
        if strength.elo is None:
            report = query.run(timer, self._user)
        else:  # which leaves the engine's table alone
            report = Engine(SMALLEST_HASH_MB).search(
                self.variant.search,
                query.position,
                limits,
                timer=timer,
                strength=strength,
                seed=seed,
            )
        return board.parse_uci(str(report.move))

    def accepts_draw(self, board: chess.Board, color: chess.Color, timer: Timer) -> bool:
        score = self._query(board, _DRAW_OFFER_SEARCH).run(timer).score
        return takes_draw(board, color, score)

    def hint(self, board: chess.Board, limits: Limits, skill: Skill, timer: Timer) -> Hint:
        """The learner is taken to be as strong as the opponent that they chose."""
        elo = skill.strength.elo or MAX_ELO
        return find_hint(board, self._query(board, limits), elo, timer, self._user)
