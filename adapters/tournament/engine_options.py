"""The options that a UCI engine declares, and the values that it holds."""

import re
from collections.abc import Callable

import chess.engine

from ...uci.options import Option, Value
from ...variants.wording import quoted

_DECLARATION = re.compile(r"option\s+name\s(.*?)\stype\s+(\S+)(.*)")
_SPIN_FIELD = re.compile(r"\b(default|min|max)\s+([-+]?[0-9]{1,30})(?!\S)")
_VAR = re.compile(r"(?<!\S)var(?!\S)")
_OPPONENT = "UCI_Opponent"
"""Engines forget it at `ucinewgame`, so it is sent after each."""


class EngineOptions:
    """Names match in any letter case. Only a value that the engine does not hold yet is sent."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._declared: dict[str, chess.engine.Option] = {}
        self._values: dict[str, Value] = {}
        self._buttons: list[str] = []

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._declared

    def declare(self, line: str) -> None:
        """Take in an `option` line. Raises EngineError if the option refuses its own default."""
        if option := _declared_option(line):
            self._declared[option.name.lower()] = option
            self._values[option.name.lower()] = option.parse(option.default)

    def variants(self) -> list[str]:
        option = self._declared.get("uci_variant")
        return option.var or [] if option else ["chess"]

    def set(self, name: str, value: Value) -> None:
        """Does nothing if there is no such option. Raises EngineError if it refuses the value."""
        if option := self._declared.get(name.lower()):
            value = option.parse(value)  # refuses line breaks, which would start another command
            if value is None or value != self._values[name.lower()]:
                self._values[name.lower()] = value
                if name != _OPPONENT:
                    self._send(_setoption(name, value))

    def set_from_text(self, name: str, text: str) -> None:
        """A user's setting. Raises ValueError, saying what is wrong with it."""
        option = self._declared.get(name.lower())
        if option is None:
            raise ValueError(f"it has no option {quoted(name)}")
        if option.is_managed():
            raise ValueError(f"the option {option.name} is the referee's to set")
        span = (option.min or 0, option.max or 0) if option.type == "spin" else None
        default = False if option.type == "check" else ""
        value = Option(option.name, default, span, tuple(option.var or ())).parse(text)
        try:
            self.set(option.name, value)
        except chess.engine.EngineError as error:
            raise ValueError(str(error)) from None
        if option.type == "button" and option.name not in self._buttons:
            self._buttons.append(option.name)

    def press_buttons(self) -> None:
        """Those among the user's settings, such as Clear Hash."""
        for name in self._buttons:
            self.set(name, None)

    def send_opponent(self) -> None:
        if opponent := self._values.get(_OPPONENT.lower()):
            self._send(_setoption(_OPPONENT, opponent))


def _declared_option(line: str) -> chess.engine.Option | None:
    """Its default is still text."""
    if not (found := _DECLARATION.match(line)):
        return None
    name, kind, rest = map(str.strip, found.groups())
    if kind == "spin":
        fields = dict(_SPIN_FIELD.findall(rest))
        low, high = (int(fields[end]) if end in fields else None for end in ("min", "max"))
        return chess.engine.Option(name, kind, fields.get("default", ""), low, high, [])
    rest = rest.removeprefix("default")
    default, *choices = map(str.strip, _VAR.split(rest) if kind == "combo" else [rest])
    return chess.engine.Option(name, kind, default, None, None, choices)


def _setoption(name: str, value: Value) -> str:
    if value is None:
        return f"setoption name {name}"
    return f"setoption name {name} value {str(value).lower() if isinstance(value, bool) else value}"
