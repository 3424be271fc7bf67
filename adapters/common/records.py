"""Typed records: a message is declared as one, and is checked, sent and described by it.

A record is a TypedDict, a NamedTuple or a dataclass. `Annotated` gives a field its check from
`checks.py`, its meaning as a text, or both. A field without a check is checked by its type; one
of several types is left to whoever uses it.
"""

import dataclasses
import functools
import typing
from collections.abc import Callable, Iterable, Mapping
from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, get_args, get_origin

import chess

from ...variants import OPTIONS
from ...variants.wording import quoted
from .checks import read_flag, read_seconds, read_string

Message = dict[str, Any]
Color = Literal["white", "black"]
Seconds = Annotated[float, read_seconds]
Check = Callable[[str, object], object]


class VariantOptions:
    """Stands, among records, for the options of all variants."""


class Field(NamedTuple):
    type: Any
    is_required: bool = False
    check: Check | None = None
    meaning: str = ""


def color_name(white: bool) -> Color:
    return "white" if white else "black"


def is_record(kind: Any) -> bool:
    if kind is chess.Move:  # a dataclass, but sent as a text
        return False
    return typing.is_typeddict(kind) or hasattr(kind, "_fields") or dataclasses.is_dataclass(kind)


def fields_of(*records: type) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for record in records:
        if record is VariantOptions:  # `make_variant` checks their values
            fields |= dict.fromkeys(OPTIONS, Field(str | bool))
        else:
            fields |= _declared(record)
    return fields


@functools.cache
def _declared(record: type) -> dict[str, Field]:
    hints = typing.get_type_hints(record, include_extras=True)
    if dataclasses.is_dataclass(record):
        computed = {name: item for name, item in vars(record).items() if isinstance(item, property)}
        hints |= {name: item.fget.__annotations__["return"] for name, item in computed.items()}
    optional = getattr(record, "__optional_keys__", getattr(record, "_field_defaults", ()))
    public = (name for name in hints if not name.startswith("_"))
    return {name: _field(hints[name], name not in optional) for name in public}


def _field(hint: Any, is_required: bool) -> Field:
    hint = get_args(hint)[0] if get_origin(hint) is NotRequired else hint
    kind, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    kinds = {*get_args(kind)} - {NoneType} if NoneType in get_args(kind) else {kind}
    usual = _CHECKS.get(kinds.pop()) if len(kinds) == 1 else None
    check = next((note for note in notes if callable(note)), usual)
    return Field(kind, is_required, check, "".join(note for note in notes if isinstance(note, str)))


def _read_strings(name: str, given: object) -> list[str]:
    if not isinstance(given, list) or not all(isinstance(item, str) for item in given):
        raise ValueError(f"{name} must be a list of texts, not {quoted(given)}")
    return given


_CHECKS: dict[object, Check] = {bool: read_flag, str: read_string, list[str]: _read_strings}


def refuse_unknown(what: str, records: Iterable[type], given: Iterable[str]) -> None:
    fields = fields_of(*records)
    if unknown := [name for name in given if name not in fields]:
        known = ", ".join(fields) or "none"
        raise ValueError(f"{what} has no field {quoted(unknown[0])}; its fields are: {known}")


def read_fields(records: Iterable[type], given: Mapping[str, object]) -> Message:
    """Those of the given fields that the records have, checked. Raises ValueError."""
    values = {}
    for name, field in fields_of(*records).items():
        if name in given:
            value = given[name]
            is_left_open = value is None and NoneType in get_args(field.type)
            values[name] = field.check(name, value) if field.check and not is_left_open else value
        elif field.is_required:
            raise ValueError(f"the field {name} is missing")
    return values


def without_nulls(given: Mapping[str, object]) -> Message:
    """In a message, null means that a field is not given."""
    return {name: value for name, value in given.items() if value is not None}


def as_json(value: Any) -> Any:
    """With every record as a dict, and every move as its UCI text."""
    if isinstance(value, chess.Move):
        return value.uci()
    kind: type = type(value)
    if is_record(kind):
        return {name: as_json(getattr(value, name)) for name in _declared(kind)}
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    return [as_json(item) for item in value] if isinstance(value, list | tuple) else value
