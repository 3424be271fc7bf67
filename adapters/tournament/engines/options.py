"""The options that an engine declares, and the values that it holds."""

import contextlib
import difflib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ....uci.options import Option
from ....variants.wording import quoted

_REFEREES = {
    "ponder": "; give the player ponder=true",
    "uci_chess960": "; give --variant chess960",
    "uci_variant": "; give --variant",
    "multipv": "",
}
_WIDEST = 2**63


class Declared(NamedTuple):
    """Engines contradict themselves, so the default may be anything."""

    name: str
    kind: str
    """spin, check, combo, button or string."""
    default: str = ""
    low: int | None = None
    high: int | None = None
    choices: tuple[str, ...] = ()

    @property
    def span(self) -> tuple[int, int]:
        low = -_WIDEST if self.low is None else self.low
        high = _WIDEST if self.high is None else self.high
        return min(low, high), max(low, high)

    def parse(self, text: str) -> str:
        """In the engine's own spelling. Raises ValueError, naming the values allowed."""
        if "\n" in text or "\r" in text:  # it would start another command
            raise ValueError(f"{self.name} must not hold a line-break")
        if self.kind == "button" or text == self.default:
            return self.default
        span = self.span if self.kind == "spin" else None
        value = Option(self.name, False if self.kind == "check" else "", span, self.choices)
        return _spelled(value.parse(text))


class EngineOptions:
    """Names match in any letter case. Only a value that the engine does not hold yet is sent."""

    def __init__(self, send: Callable[[Declared, str], None]) -> None:
        self._send = send
        self._declared: dict[str, Declared] = {}
        self._values: dict[str, str] = {}
        self._buttons: list[Declared] = []

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._declared

    def __iter__(self) -> Iterator[Declared]:
        return iter(self._declared.values())

    def get(self, name: str) -> Declared | None:
        return self._declared.get(name.lower())

    def value(self, name: str) -> str:
        return self._values.get(name.lower(), "")

    def declare(self, option: Declared) -> None:
        self._declared[option.name.lower()] = option
        self._values[option.name.lower()] = option.default

    def require(self, name: str, value: object) -> None:
        """Raises ValueError if there is no such option, or it does not take the value."""
        if (option := self.get(name)) is None:
            near = difflib.get_close_matches(name.lower(), self._declared, 1)
            guess = f"; did you mean {self._declared[near[0]].name}?" if near else ""
            raise ValueError(f"it has no option {quoted(name)}{guess}")
        text = option.parse(_spelled(value))
        if option.kind == "button" or text != self.value(name):
            self._values[name.lower()] = text
            self._send(option, text)

    def offer(self, name: str, value: object) -> None:
        """A value of the referee's own, which the engine can do without."""
        if (option := self.get(name)) and option.kind != "button":
            with contextlib.suppress(ValueError):
                self.require(name, value)

    def offer_seed(self, seed: int) -> None:
        """Folded into the option's range, without 0, which often asks for no seed at all."""
        if option := self.get("Seed"):
            low, high = option.span
            low = 1 if low <= 0 < high else low
            self.offer("Seed", seed if low <= seed <= high else low + seed % (high - low + 1))

    def set_for_user(self, name: str, text: str) -> None:
        """Raises ValueError, saying what is wrong with the setting."""
        option = self.get(name)
        if option and name.lower() in _REFEREES:
            way = _REFEREES[name.lower()]
            raise ValueError(f"the option {option.name} is the referee's to set{way}")
        self.require(name, text)
        if option and option.kind == "button" and option not in self._buttons:
            self._buttons.append(option)

    def press_buttons(self) -> None:
        """Those among the user's settings, such as Clear Hash."""
        for option in self._buttons:
            self._send(option, "")


def _spelled(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
