"""The options to tune, each with its range, its start and its step."""

import contextlib
import fnmatch
import math
import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....variants.wording import quoted
from ...common.checks import read_real
from ..engines.options import Declared

_STEPS_IN_A_RANGE = 12
_NOT_BY_PATTERN = (
    *("hash", "threads", "multipv", "seed", "move overhead", "moveoverhead", "skill level"),
    *("minimum thinking time", "nodestime", "uci_", "syzygy"),
)
"""How the names begin of options that say how to run, and not how to play."""
_MOST_LISTED = 30


class Knob(NamedTuple):
    name: str
    start: float
    low: float
    high: float
    step: float
    """How far from its value it is tried, at the end of the run."""
    is_whole: bool

    def clamped(self, value: float) -> float:
        return min(max(value, self.low), self.high)

    def setting(self, value: float, rng: random.Random | None = None) -> str:
        """With `rng`, a whole number is rounded up as often as its fraction says."""
        if not self.is_whole:
            return f"{self.clamped(value):.6g}"
        return str(int(self.clamped(math.floor(value + (rng.random() if rng else 0.5)))))


def read_knobs(
    texts: Sequence[str], declared: Sequence[Declared], own: Mapping[str, str]
) -> list[Knob]:
    """Each text is NAME or NAME=MIN,MAX[,STEP], and a name may be a pattern such as `Lmr*`.

    A knob starts at the player's `own` value, or else at the engine's default.
    """
    numeric = {option.name.lower(): option for option in declared if _is_numeric(option)}
    free = [key for key in numeric if not key.startswith(_NOT_BY_PATTERN)]
    some = ", ".join(numeric[key].name for key in free[:_MOST_LISTED]) or "none"
    listed = f"its numeric options are: {some}{', ...' * (len(free) > _MOST_LISTED)}"
    if not texts:
        raise ValueError(f"name what to tune with --option; {listed}")
    starts = {name.lower(): text for name, text in own.items()}
    ranges: dict[str, str] = {}
    for text in texts:
        name, _, numbers = map(str.strip, text.partition("="))
        keys = [name.lower()] if name.lower() in numeric else fnmatch.filter(free, name.lower())
        if not keys:
            raise ValueError(f"the engine has no numeric option {quoted(name)}; {listed}")
        ranges |= dict.fromkeys(keys, numbers)
    return [
        _knob(numeric[key], numbers, starts.get(key, numeric[key].default))
        for key, numbers in ranges.items()
    ]


def _is_numeric(option: Declared) -> bool:
    """UCI has no type for fractions, so engines declare them as strings."""
    with contextlib.suppress(ValueError):
        read_real(option.name, option.default)
        return option.kind in ("spin", "string")
    return False


def _knob(option: Declared, numbers: str, start_text: str) -> Knob:
    name, is_whole = option.name, option.kind == "spin"
    given = [read_real(f"{name}'s range", part) for part in numbers.split(",")] if numbers else []
    if len(given) not in (0, 2, 3):
        raise ValueError(
            f"option takes NAME or NAME=MIN,MAX[,STEP]; to start elsewhere, give the player"
            f" option.{name}=VALUE"
        )
    if not given and (option.low is None or option.high is None):
        raise ValueError(f"{name} declares no range; give one, as in --option {name}=0,10")
    low, high = given[:2] or option.span
    if is_whole:
        low, high = math.ceil(low), math.floor(high)
    if not low < high:
        raise ValueError(f"{name}'s range needs MIN below MAX")
    if is_whole and not option.span[0] <= low < high <= option.span[1]:
        raise ValueError("{} takes only {} to {}".format(name, *option.span))
    start = read_real(name, start_text)
    if given and not low <= start <= high:
        raise ValueError(
            f"{name} starts at {start:g}, outside {low:g} to {high:g}; widen that, or give the"
            f" player option.{name}=VALUE"
        )
    step = given[2] if len(given) == 3 else max((high - low) / _STEPS_IN_A_RANGE, 0.5 * is_whole)
    if not 0 < step <= high - low:
        raise ValueError(f"{name}'s step must be above 0 and at most {high - low:g}")
    return Knob(name, min(max(start, low), high), low, high, step, is_whole)
