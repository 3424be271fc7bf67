"""A variant's options, and the reading of what a user gives for them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .wording import quoted

Value = bool | str


class Option(NamedTuple):
    """One setting of a variant. UCI options, flags, messages and forms are all made from it."""

    name: str
    """A keyword argument and a message's field. It is stored, so it never changes."""
    default: Value
    label: str
    """For a form."""
    help: str
    """For the command line."""
    uci_name: str
    choices: Mapping[str, str] | None = None
    """Each value with its label. An option without choices is a flag."""
    needs: str | None = None
    """An earlier flag without which this flag is off."""
    is_rule: bool = True
    """False if it only chooses the start, which a FEN can tell as well."""

    @property
    def values(self) -> tuple[Value, ...]:
        return tuple(self.choices) if self.choices else (True, False)

    def describe(self, value: Value) -> str:
        """Such as "no en passant"."""
        words = self.name.replace("_", " ")
        if self.choices:
            return f"{words} {self.choices[str(value)].lower()}"
        return words if value else f"no {words}"

    def read(self, given: object) -> Value:
        """The value in standard spelling. Raises ValueError, naming those allowed."""
        if self.choices:
            return choose(self.name, given, self.choices)
        return read_flag(self.name, given)


def read_options(options: Iterable[Option], given: Mapping[str, object]) -> dict[str, Value]:
    """A value for each of these options. Raises ValueError for one that is not allowed."""
    values: dict[str, Value] = {}
    for option in options:
        value = option.read(given.get(option.name, option.default))
        values[option.name] = value if option.needs is None or values[option.needs] else False
    return values


def read_flag(name: str, given: object) -> bool:
    if not isinstance(given, bool):
        raise ValueError(f"{name} must be true or false, not {quoted(given)}")
    return given


def choose(what: str, given: object, names: Iterable[str]) -> str:
    """The name that was meant, whatever its letter case and spacing. Else raises ValueError."""

    def plain(name: str) -> str:
        return "".join(name.lower().replace("-", " ").replace("_", " ").split())

    names = list(names)
    for name in names:
        if isinstance(given, str) and plain(name) == plain(given):
            return name
    raise ValueError(f"{what} must be one of {', '.join(names)}, not {quoted(given)}")
