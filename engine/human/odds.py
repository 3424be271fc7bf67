"""Probabilities in whole numbers, so that a seed gives the same game on every machine."""

import bisect
import itertools
import random
from collections.abc import Mapping

from ..core import LOGIT_ONE
from ..records import Score

CERTAIN = 1 << 48

_STEP = 4_278_222_805
"""2 ** 32 times e ** (-1 / LOGIT_ONE)."""
_DECAY = tuple(
    itertools.accumulate(range(24 * LOGIT_ONE), lambda left, _: left * _STEP >> 32, initial=CERTAIN)
)
_LOGITS_PER_100_000_CENTIPAWNS = 368


def decayed(logit: int) -> int:
    """CERTAIN times e ** -logit, but never 0. A logit below 0 counts as 0."""
    return _DECAY[min(max(logit, 0), len(_DECAY) - 1)]


def weights_of(logits: Mapping[str, int]) -> dict[str, int]:
    """In proportion to the probabilities. The likeliest move has CERTAIN."""
    highest = max(logits.values(), default=0)
    return {move: decayed(highest - logit) for move, logit in logits.items()}


def expected_result(score: Score) -> int:
    """Between people, in thousandths of a point: the formula by which lichess judges mistakes."""
    logit = abs(score.centipawns) * LOGIT_ONE * _LOGITS_PER_100_000_CENTIPAWNS // 100_000
    leader = 1000 * CERTAIN // (CERTAIN + decayed(logit))
    return leader if score.centipawns >= 0 else 1000 - leader


def below(limit: int, rng: random.Random) -> int:
    return int(rng.random() * 2**53) * limit >> 53


def draw(weights: Mapping[str, int], rng: random.Random) -> str:
    ends = list(itertools.accumulate(weights.values()))
    return list(weights)[bisect.bisect_right(ends, below(ends[-1], rng))]
