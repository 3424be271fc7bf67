"""Writes the page's types and the manual's tables from the declared messages.

python packaging/write_messages.py            # after a change to a message, and installing it
python packaging/write_messages.py --check    # only name the files that are out of date
"""

import collections.abc
import json
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import NoneType
from typing import Any, Literal, get_args, get_origin, is_typeddict

import chess

from pawnstorm.adapters.common.checks import Choice
from pawnstorm.adapters.common.records import Field, VariantOptions, fields_of, is_record
from pawnstorm.adapters.game.state import State
from pawnstorm.adapters.server.messages import ROUTES, SOCKET_OPS, STATUSES, Route, Table
from pawnstorm.adapters.session.envelope import Cause
from pawnstorm.adapters.session.messages import ERRORS, OPS, Op
from pawnstorm.adapters.web.games import GameFacts

ROOT = Path(__file__).parents[1]
TYPES = ROOT / "adapters" / "web" / "page" / "src" / "library" / "declared.ts"
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
_PLAIN[chess.Move] = "string"


class TypeScript:
    """Collects an interface for each record that it is asked to name."""

    def __init__(self) -> None:
        self._records: dict[str, type] = {}
        self.interfaces: list[str] = []

    def name(self, kind: Any) -> str:
        origin, parts = get_origin(kind), get_args(kind)
        if kind in _PLAIN:
            return _PLAIN[kind]
        if kind is VariantOptions:
            return "Record<string, unknown>"
        if is_record(kind):
            return self._interface(kind)
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        names = [self.name(part) for part in parts]
        if origin is list:
            return f"({names[0]})[]" if " | " in names[0] else f"{names[0]}[]"
        if origin is tuple:
            return f"[{', '.join(names)}]"
        if origin in (dict, collections.abc.Mapping):
            return f"Record<{', '.join(names)}>"
        return " | ".join(dict.fromkeys(names))

    def _interface(self, record: type) -> str:
        name = record.__name__
        if name not in self._records:
            self._records[name] = record
            lines = [
                f"  {key}{'?' * self._may_lack(record, field)}: {self.name(field.type)};"
                for key, field in fields_of(record).items()
            ]
            self.interfaces.append("\n".join([f"export interface {name} {{", *lines, "}"]))
        assert self._records[name] is record, f"two records are called {name}"
        return name

    @staticmethod
    def _may_lack(record: type, field: Field) -> bool:
        """A tuple that is sent has all its fields, and one that is taken need not."""
        is_taken = any(record in op.takes for op in OPS.values())
        return not field.is_required and (is_taken or is_typeddict(record))

    def table(self, name: str, ops: Mapping[str, Op | Route]) -> str:
        def joined(records: Iterable[type | None]) -> str:
            return " & ".join(self.name(record) for record in records if record) or "object"

        lines = [
            f"  {key}: {{ takes: {joined(op.takes)}; gives: {joined([op.gives])} }};"
            for key, op in ops.items()
        ]
        return "\n".join([f"export interface {name} {{", *lines, "}"])


def types() -> str:
    script = TypeScript()
    for record in (State, Cause, Table, GameFacts):
        script.name(record)
    tables = [
        script.table("SessionOps", OPS),
        script.table("SocketOps", SOCKET_OPS),
        script.table("Routes", ROUTES),
    ]
    paths = [f'  {key}: ["{route.method}", "{route.name}"],' for key, route in ROUTES.items()]
    routes = "\n".join(["export const ROUTES = {", *paths, "} as const;"])
    heading = "// Written by packaging/write_messages.py from the Python records. Do not edit."
    return "\n\n".join([heading, *script.interfaces, *tables, routes]) + "\n"


def _code(words: Iterable[object]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def _inner(kind: Any) -> type | None:
    """The record that a field holds, alone or in a collection."""
    if is_record(kind):
        return kind if isinstance(kind, type) else None
    return next(filter(None, map(_inner, get_args(kind))), None)


def _listed(*records: type | None) -> str:
    def shown(name: str, field: Field) -> str:
        values = _code(field.check.values) if isinstance(field.check, Choice) else ""
        note = field.meaning or values or _listed(_inner(field.type))
        return f"`{name}` ({note})" if note else f"`{name}`"

    return ", ".join(
        "the variant's options"
        if record is VariantOptions
        else ", ".join(shown(*item) for item in fields_of(record).items())
        for record in records
        if record
    )


def _table(*rows: Iterable[str]) -> str:
    lines = [f"| {' | '.join(row)} |".replace("|  |", "| |").replace("|  |", "| |") for row in rows]
    return "\n".join([lines[0], "|---" * (lines[0].count("|") - 1) + "|", *lines[1:]])


def _ops(heading: Iterable[str], ops: Iterable[tuple[str, Op | Route]]) -> str:
    rows = ((f"`{name}`", _listed(*op.takes), _listed(op.gives), op.note) for name, op in ops)
    return _table(heading, *rows)


def tables() -> dict[str, str]:
    routes = ((f"{route.method} /api/{route.name}", route) for route in ROUTES.values())
    state = (
        (f"`{name}`", ": ".join(filter(None, [field.meaning, _listed(_inner(field.type))])))
        for name, field in fields_of(State).items()
    )
    codes: dict[int, list[str]] = {}
    for code, status in STATUSES.items():
        codes.setdefault(status, []).append(code)
    return {
        "ops": _ops(("Op", "Fields", "The reply adds", "Note"), OPS.items()),
        "state": _table(("Field", "Meaning"), *state),
        "errors": _table(("Code", "Cause"), *((_code(ERRORS[cause]), cause) for cause in ERRORS)),
        "routes": _ops(("Route", "Fields", "Answer", "Note"), routes),
        "statuses": _table(("Code", "Status"), *((_code(codes[key]), str(key)) for key in codes)),
        "table": f"A `table` has {_listed(Table)}.",
        "socket": _ops(("Op", "Fields", "The reply adds", "Who"), SOCKET_OPS.items()),
    }


def wanted_files() -> dict[Path, str]:
    files, made = {TYPES: types()}, tables()
    for page in (ROOT / "docs").glob("*.md"):
        files[page] = re.sub(
            r"(?s)(<!-- declared: (\w+) -->).*?(<!-- end -->)",
            lambda match: f"{match[1]}\n\n{made.pop(match[2])}\n\n{match[3]}",
            page.read_text(encoding="utf-8"),
        )
    assert not made, f"no page has a place for {list(made)}"
    return files


def main() -> None:
    stale = {
        path: text
        for path, text in wanted_files().items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    }
    if "--check" in sys.argv and stale:
        sys.exit(f"run {Path(__file__).name} for {', '.join(path.name for path in stale)}")
    for path, text in stale.items():
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"Wrote {path}")


if __name__ == "__main__":
    main()
