"""Simultaneous perturbation stochastic approximation, after Spall.

Each pair of games sets every knob a step up on one side and a step down on the other, by the toss
of a coin, and then moves all of them a little towards the side that won.
"""

import random
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from .knobs import Knob

_STEP_DECAY, _GAIN_DECAY, _CALM_START = 0.101, 0.602, 0.1
"""Spall's exponents, and the share of the run by which the gain's decay is delayed."""
_AVERAGED_SHARE = 0.2
_POINTS_ON_A_PATH = 400


class Trial(NamedTuple):
    """One pair of games."""

    number: int
    signs: tuple[int, ...]
    plus: dict[str, str]
    minus: dict[str, str]


class Spsa:
    def __init__(self, knobs: Sequence[Knob], pairs: int, rate: float, lag: int, seed: int) -> None:
        """A trial sees the results of all but the last `lag` before it, so that many run at once.

        At the run's end, a game won moves a knob by `rate` steps over the root of `pairs`.
        """
        self.knobs, self.pairs, self.done = knobs, pairs, 0
        self._rate, self._lag, self._seed = rate / pairs**0.5, lag, seed
        self._recent = deque([[knob.start for knob in knobs]], maxlen=lag + 1)
        self.path = [(0, self._recent[0])]
        """The values after some of the pairs."""

    @property
    def values(self) -> list[float]:
        return self._recent[-1]

    def settled(self) -> list[float]:
        """The average of the path's last part, which is less noisy than its end."""
        late = [values for done, values in self.path if done >= (1 - _AVERAGED_SHARE) * self.done]
        return [sum(column) / len(column) for column in zip(*late or [self.values], strict=True)]

    def trial(self, number: int) -> Trial | None:
        """None while it has to wait for earlier results."""
        if (seen := max(number - self._lag, 0)) > self.done:
            return None
        rng = random.Random(f"{self._seed} {number}")
        signs = tuple(rng.choice((1, -1)) for _ in self.knobs)
        places = list(zip(self.knobs, self._recent[seen - self.done - 1], signs, strict=True))
        plus, minus = (
            {
                knob.name: knob.setting(value + side * sign * knob.step * self._spread(number), rng)
                for knob, value, sign in places
            }
            for side in (1, -1)
        )
        return Trial(number, signs, plus, minus)

    def gain(self, number: int) -> float:
        """In steps, for each game that one side wins more than the other."""
        calm = _CALM_START * self.pairs
        decay = ((calm + self.pairs) / (calm + number + 1)) ** _GAIN_DECAY
        return float(self._rate * decay / self._spread(number))

    def advance(self, signs: Sequence[int], steps: float) -> None:
        """Take in the next pair: its gain times the lead of its plus side."""
        places = zip(self.knobs, self.values, signs, strict=True)
        self._recent.append(
            [knob.clamped(at + steps * sign * knob.step) for knob, at, sign in places]
        )
        self.done += 1
        if self.done % max(self.pairs // _POINTS_ON_A_PATH, 1) == 0 or self.done == self.pairs:
            self.path.append((self.done, self.values))

    def _spread(self, number: int) -> float:
        return float((self.pairs / (number + 1)) ** _STEP_DECAY)
