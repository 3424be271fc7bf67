"""Who plays, and under which limits."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from ...engine.levels import LEVELS
from ...variants.wording import quoted
from ..common.checks import read_name, read_typed_whole
from .simple_players import SIMPLE_PLAYERS

PACE_KEYS = ("tc", "movetime", "nodes", "depth")
_NUMBER = r"([0-9]{1,9}\.?[0-9]*|\.[0-9]+)"


@dataclasses.dataclass(frozen=True)
class Pace:
    """A player's limits. `seconds` is its clock, refilled every `moves` moves if that is set."""

    seconds: float | None = None
    increment: float = 0.0
    moves: int | None = None
    movetime: int | None = None
    nodes: int | None = None
    depth: int | None = None

    def time_control(self) -> str:
        """As PGN writes it."""
        if self.seconds is None:
            return "-"
        period = f"{self.moves}/" if self.moves else ""
        return f"{period}{self.seconds:g}" + (f"+{self.increment:g}" if self.increment else "")

    def describe(self) -> str:
        parts = {
            f"{self.time_control()} s": self.seconds,
            f"{self.movetime} ms a move": self.movetime,
            f"{self.nodes} nodes": self.nodes,
            f"depth {self.depth}": self.depth,
        }
        return ", ".join(text for text, value in parts.items() if value is not None)


@dataclasses.dataclass(frozen=True)
class Player:
    name: str
    pace: Pace
    command: str | None = None
    """None for Pawnstorm itself."""
    simple: str | None = None
    """One of SIMPLE_PLAYERS, which need no process."""
    options: tuple[tuple[str, str], ...] = ()


def read_pace(settings: Mapping[str, object]) -> Pace | None:
    """The limits among the settings, or None if there is none."""
    fields: dict[str, Any] = {
        key: read_typed_whole(key, settings[key]) for key in PACE_KEYS[1:] if key in settings
    }
    if "tc" in settings:
        text = str(settings["tc"]).replace(" ", "")
        match = re.fullmatch(rf"(?:([1-9][0-9]{{0,3}})/)?{_NUMBER}(?:\+{_NUMBER})?", text)
        if not match or not float(match[2]):
            raise ValueError(f"tc must be seconds, such as 5+0.05 or 40/60, not {quoted(text)}")
        fields |= {"seconds": float(match[2]), "increment": float(match[3] or 0)}
        fields["moves"] = int(match[1]) if match[1] else None
    return Pace(**fields) if fields else None


def read_players(entries: Sequence[object], usual: Pace) -> tuple[Player, ...]:
    """Players from specs or TOML tables. A repeated name gets a number."""
    players: list[Player] = []
    for entry in entries:
        player = _read_player(_fields(entry), usual)
        name, copy = player.name, 1
        while any(other.name == name for other in players):
            copy += 1
            name = f"{player.name} {copy}"
        players.append(dataclasses.replace(player, name=name))
    return tuple(players)


def _fields(entry: object) -> dict[str, str]:
    """A player as flat settings: `base`, `cmd`, `name`, limits, and `option.NAME`."""
    pairs: list[tuple[str, object]] = []
    if isinstance(entry, str):
        # A comma parts two settings only where a key follows, so that a name may hold one.
        for part in re.split(r",(?=\s*[A-Za-z][^,=]*=)", entry):
            key, equals, value = part.partition("=")
            pairs.append((key, value) if equals else ("base", key))
    elif isinstance(entry, dict):
        for key, value in entry.items():
            if key.lower() in ("option", "options") and isinstance(value, dict):
                pairs += [(f"option.{name}", setting) for name, setting in value.items()]
            else:
                pairs.append((key, value))
    else:
        raise ValueError(f"a player must be a text or a table, not {quoted(entry)}")
    fields = {}
    for key, setting in pairs:
        kind, dot, option = key.strip().partition(".")
        kind = {"level": "base"}.get(kind.lower(), kind.lower())
        if kind not in (("option",) if dot else ("base", "cmd", "name", *PACE_KEYS)):
            known = ", ".join(("cmd", "name", "level", *PACE_KEYS, "option.NAME"))
            raise ValueError(f"a player has no setting {quoted(key)}; use {known}")
        fields[kind + dot + option] = str(setting).strip()
    return fields


def _read_player(fields: dict[str, str], usual: Pace) -> Player:
    options = {key[7:]: value for key, value in fields.items() if key.startswith("option.")}
    base, command, simple = fields.get("base", "pawnstorm"), fields.get("cmd"), None
    name = base.capitalize()
    if name in LEVELS:
        options.setdefault("Level", name)
    elif base.lower() in SIMPLE_PLAYERS:
        simple = base.lower()
    elif base.lower() != "pawnstorm":
        if command is not None:
            raise ValueError(f"{quoted(base)} is not a level")
        command = base
    if command == "":
        raise ValueError("a player's command is empty")
    if simple and (options or command):
        raise ValueError(f"the {simple} player takes no command and no options")
    name = read_name("a name", fields.get("name", PurePath(command).stem if command else name))
    return Player(name, read_pace(fields) or usual, command, simple, tuple(options.items()))
