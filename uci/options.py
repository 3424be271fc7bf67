"""The UCI options: how each is declared, and which values it takes."""

from collections.abc import Iterator
from typing import NamedTuple

from .. import variants
from ..engine.levels import FULL_SKILL, LEVELS, MAX_ELO, MIN_ELO
from ..engine.memory import MAX_HASH_MB
from ..engine.records import Syzygy
from ..engine.search import DEFAULT_HASH_MB
from ..engine.threads import MAX_THREADS
from ..variants.options import choose
from ..variants.wording import quoted
from .commands import parse_number

_SYZYGY = Syzygy("")

Value = bool | int | str | None


class Option(NamedTuple):
    """The default's type says the option's: check, spin, string or combo, or None for a button."""

    name: str
    default: Value
    span: tuple[int, int] | None = None
    choices: tuple[str, ...] = ()

    def declaration(self) -> str:
        if self.default is None:
            kind = "button"
        elif isinstance(self.default, bool):
            kind = f"check default {str(self.default).lower()}"
        elif self.span:
            kind = f"spin default {self.default} min {self.span[0]} max {self.span[1]}"
        elif self.choices:
            kind = " var ".join([f"combo default {self.default}", *self.choices])
        else:
            kind = f"string default {self.default or '<empty>'}"
        return f"option name {self.name} type {kind}"

    def parse(self, text: str) -> Value:
        """Raises ValueError, naming the values allowed."""
        if self.default is None:
            return None
        if isinstance(self.default, bool):
            spelled = {"1": "true", "0": "false"}.get(text, text)  # as Polyglot sends them
            return choose(self.name, spelled, ("true", "false")) == "true"
        if self.span:
            low, high = self.span
            if (number := parse_number(text)) is None or not low <= number <= high:
                raise ValueError(
                    f"{self.name} must be a number from {low} to {high}, not {quoted(text)}"
                )
            return number
        if self.choices:
            return choose(self.name, text, self.choices)
        return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text


def _variant_options() -> Iterator[Option]:
    names = tuple(name for name, kind in variants.VARIANTS.items() if not kind.chess960_of)
    yield Option("UCI_Variant", names[0], choices=names)
    for option in variants.OPTIONS.values():
        yield Option(option.uci_name, option.default, choices=tuple(option.choices or ()))


OPTIONS: tuple[Option, ...] = (
    Option("Hash", DEFAULT_HASH_MB, (1, MAX_HASH_MB)),
    Option("Clear Hash", None),
    Option("Threads", 1, (1, MAX_THREADS)),
    Option("MultiPV", 1, (1, 500)),
    Option("Ponder", False),
    Option("Move Overhead", 10, (0, 10_000)),
    Option("Level", "Full", choices=tuple(LEVELS)),
    Option("Skill Level", FULL_SKILL, (0, FULL_SKILL)),
    Option("Minimum Thinking Time", 0, (0, 60_000)),
    Option("Seed", 0, (0, 2**31 - 1)),
    Option("UCI_LimitStrength", False),
    Option("UCI_Elo", 1350, (MIN_ELO, MAX_ELO)),
    Option("UCI_AnalyseMode", False),
    Option("UCI_Chess960", False),
    Option("UCI_ShowWDL", False),
    *_variant_options(),
    Option("OwnBook", False),
    Option("Book File", ""),
    Option("SyzygyPath", ""),
    Option("SyzygyProbeDepth", _SYZYGY.probe_depth, (1, 100)),
    Option("SyzygyProbeLimit", _SYZYGY.probe_limit, (0, _SYZYGY.probe_limit)),
    Option("Syzygy50MoveRule", _SYZYGY.fifty_move_rule),
    Option("EvalFile", ""),
)


def find_option(name: str) -> Option:
    """Raises ValueError for an unknown name. Letter case does not matter."""
    for option in OPTIONS:
        if option.name.lower() == name.lower():
            return option
    raise ValueError(f"there is no option {quoted(name)}")
