"""Released tuples that have since gained fields."""

import copy
from typing import Any, ClassVar, Self


class Extended:
    """Goes before a NamedTuple among a class's bases. The class's own fields are attributes only,
    so the tuple unpacks as it did. Each has a default in `_extras`."""

    _extras: ClassVar[dict[str, Any]]

    def __new__(cls, *fields: Any, **named: Any) -> Self:
        extras = {name: named.pop(name, copy.copy(usual)) for name, usual in cls._extras.items()}
        made = super().__new__(cls, *fields, **named)
        vars(made).update(extras)
        return made

    def __init__(self, *fields: Any, **named: Any) -> None:
        """It tells type checkers that the extra fields may be given."""

    def _asdict(self) -> dict[str, Any]:
        fields: dict[str, Any] = super()._asdict()  # type: ignore[misc]
        return fields | {name: getattr(self, name, usual) for name, usual in self._extras.items()}

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**self._asdict() | changes)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"{type(self).__name__}({fields})"
