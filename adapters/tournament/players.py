"""Who plays, and under which limits."""

import dataclasses
import os
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import PurePath
from typing import Any

import chess.engine

from ...engine.levels import LEVELS
from ...variants.wording import quoted
from ..common.checks import choose, read_name, read_typed_whole
from .simple_players import SIMPLE_PLAYERS

PACE_KEYS = ("tc", "movetime", "nodes", "depth")
_WORD_KEYS = ("proto", "ponder", "margin", *PACE_KEYS)
_KEYS = ("cmd", "name", "dir", *_WORD_KEYS)
_OTHER_SPELLINGS = {"level": "base", "protocol": "proto", "timemargin": "margin"}
_NUMBER = r"([0-9]{1,9}\.?[0-9]*|\.[0-9]+)"
_CLOCK = re.compile(rf"(?:([1-9][0-9]{{0,3}})/)?(?:([0-9]{{1,5}}):)?{_NUMBER}(?:\+{_NUMBER})?")
SETTING_AFTER_SPACE = re.compile(rf"(?i)\s(?:{'|'.join(_KEYS)}|option\.[^=]+)=")
_MOST_MARGIN = 3_600_000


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

    def fields(self) -> dict[str, str]:
        """What `read_pace` takes."""
        found = {key: str(value) for key in PACE_KEYS[1:] if (value := getattr(self, key))}
        if self.seconds is not None:
            period = f"{self.moves}/" if self.moves else ""
            seconds, increment = (f"{Decimal(repr(x)):f}" for x in (self.seconds, self.increment))
            found["tc"] = f"{period}{seconds.removesuffix('.0')}+{increment.removesuffix('.0')}"
        return found

    def limit(self) -> chess.engine.Limit:
        """Without the clock."""
        seconds = None if self.movetime is None else self.movetime / 1000
        return chess.engine.Limit(time=seconds, nodes=self.nodes, depth=self.depth)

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
    folder: str | None = None
    """Its working folder."""
    protocol: str | None = None
    """None is UCI, unless the engine says that it does not understand."""
    ponder: bool = False
    margin: int = 0
    """By how many milliseconds it may overstep its clock."""

    def identity(self) -> dict[str, Any]:
        """The settings after the first five are there only if they are used."""
        settings = dataclasses.asdict(self).items()
        return {key: value for place, (key, value) in enumerate(settings) if place < 5 or value}

    @classmethod
    def from_identity(cls, stored: Mapping[str, Any]) -> "Player":
        options = tuple((str(name), str(text)) for name, text in stored["options"])
        return cls(**{**stored, "pace": Pace(**stored["pace"]), "options": options})

    def fields(self, usual: Pace | None = None) -> dict[str, str]:
        """What `read_players` takes."""
        settings = {"base": self.simple, "cmd": self.command, "name": self.name, "dir": self.folder}
        rest = {"proto": self.protocol, "ponder": self.ponder, "margin": self.margin}
        return {
            **{key: str(value) for key, value in (settings | rest).items() if value},
            **({} if self.pace == usual else self.pace.fields()),
            **{f"option.{name}": text for name, text in self.options},
        }

    def describe(self) -> str:
        """Its limits."""
        margin = f", a margin of {self.margin} ms" if self.margin else ""
        return self.pace.describe() + margin + ", pondering" * self.ponder

    @property
    def threads(self) -> int:
        """As far as its settings tell."""
        text = next((text for name, text in self.options if name.lower() == "threads"), "")
        return max(int(text), 1) if re.fullmatch("[0-9]{1,9}", text) else 1


def read_pace(settings: Mapping[str, object]) -> Pace | None:
    """The limits among the settings, or None if there is none."""
    fields: dict[str, Any] = {
        key: read_typed_whole(key, settings[key]) for key in PACE_KEYS[1:] if key in settings
    }
    if "tc" in settings:
        text = str(settings["tc"]).replace(" ", "")
        match = _CLOCK.fullmatch(text)
        if not match or not (seconds := 60 * int(match[2] or 0) + float(match[3])):
            raise ValueError(
                f"tc must be seconds, such as 5+0.05, 1:30+1 or 40/60, not {quoted(text)}"
            )
        fields |= {"seconds": seconds, "increment": float(match[4] or 0)}
        fields["moves"] = int(match[1]) if match[1] else None
    return Pace(**fields) if fields else None


def read_each(settings: Mapping[str, Any]) -> dict[str, str]:
    """The fields that every player has, unless it has its own."""
    fields = {key: str(settings[key]) for key in ("ponder", "margin") if key in settings}
    entries = settings.get("each", [])
    for entry in entries if isinstance(entries, list) else [entries]:
        fields |= fields_of(entry)
    if "name" in fields or "base" in fields:
        raise ValueError("each takes settings such as option.Hash=64, but no name and no level")
    return fields


def read_players(
    entries: Sequence[object], usual: Pace, each: Mapping[str, str] = {}
) -> tuple[Player, ...]:
    """Players from specs or TOML tables. A repeated name gets a number."""
    players: list[Player] = []
    for entry in entries:
        player = _read_player(_with(each, fields_of(entry)), read_pace(each) or usual)
        name, copy = player.name, 1
        while any(other.name == name for other in players):
            copy += 1
            name = f"{player.name} {copy}"
        players.append(dataclasses.replace(player, name=name))
    return tuple(players)


def fields_of(entry: object) -> dict[str, str]:
    """A player as flat settings: `base`, `option.NAME`, and the others that a user can give."""
    pairs: list[tuple[str, object]] = []
    if isinstance(entry, str):
        # A comma parts two settings only where a key follows, so that a name may hold one.
        for part in re.split(r",(?=\s*(?:[A-Za-z][^,=]*=|(?i:ponder)\s*(?:,|$)))", entry):
            key, equals, value = part.partition("=")
            is_switch = key.strip().lower() == "ponder"
            pairs.append((key, value) if equals else (key, True) if is_switch else ("base", key))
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
        kind = _OTHER_SPELLINGS.get(kind.lower(), kind.lower())
        if kind not in (("option",) if dot else ("base", *_KEYS)):
            known = ", ".join((*_KEYS, "level", "option.NAME"))
            raise ValueError(f"a player has no setting {quoted(key)}; use {known}")
        if kind in _WORD_KEYS and SETTING_AFTER_SPACE.search(str(setting)):
            raise ValueError(f"part settings by commas, not by spaces: {quoted(setting)}")
        fields[kind + dot + option] = str(setting).strip()
    return fields


def _with(each: Mapping[str, str], own: dict[str, str]) -> dict[str, str]:
    if own.get("base", "").lower() in SIMPLE_PLAYERS:
        return own
    taken = {*map(str.lower, own), *PACE_KEYS, *(["cmd"] if "base" in own else [])}
    return {key: value for key, value in each.items() if key.lower() not in taken} | own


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
    return Player(
        read_name("a name", fields.get("name", PurePath(command).stem if command else name)),
        read_pace(fields) or usual,
        command,
        simple,
        tuple(options.items()),
        os.path.expanduser(fields.get("dir", "")) or None,
        choose("proto", fields["proto"], ("uci", "xboard")) if "proto" in fields else None,
        choose("ponder", fields.get("ponder", "false"), ("true", "false")) == "true",
        read_typed_whole("margin", fields.get("margin", 0), 0, _MOST_MARGIN),
    )
