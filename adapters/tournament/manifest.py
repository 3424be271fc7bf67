"""The file that says what a folder holds: `tournament.json`, or a tuning's `tune.json`.

format     2. Format 1 had only `settings`
settings   `Tournament.identity`
given      what the user gave beyond that, or in other words, for a later run to inherit
home       the working folder, from which the players' relative paths count
engines    each one's fingerprint
changes    a sentence for each time that one was replaced

The openings of a file are beside it, in `openings.json`.
"""

import itertools
import json
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from ...variants import VARIANTS
from ..common.files import replace_file
from ..common.text import read_text
from .engines.fingerprints import Fingerprint
from .openings import Opening
from .players import Player, fields_of
from .settings import digest_of

FORMAT = 2
MATCH, TUNING = "tournament.json", "tune.json"
_OPENINGS = "openings.json"
_INHERITED = (
    "games",
    "gauntlet",
    "seed",
    "draw",
    "resign",
    "syzygy",
    "tablebase",
    "order",
    "plies",
)


class Manifest(NamedTuple):
    settings: dict[str, Any]
    given: dict[str, Any]
    home: str | None
    engines: dict[str, Fingerprint]
    changes: list[str]

    @property
    def players(self) -> list[Player]:
        return list(map(Player.from_identity, self.settings["players"]))

    def inherited(self) -> dict[str, Any]:
        """The settings that would begin this tournament, but for its openings."""
        stored = self.settings
        found = {key: stored[key] for key in _INHERITED if stored.get(key) is not None}
        if sprt := stored["sprt"]:
            keys = ("sprt_model", "sprt_alpha", "sprt_beta")
            found |= {"sprt": sprt[:2], **dict(zip(keys, sprt[2:], strict=False))}
        return found | _variant_settings(stored) | (self.given or self._given_in_format_1())

    def _given_in_format_1(self) -> dict[str, Any]:
        players = self.players
        ((usual, _),) = Counter(player.pace for player in reversed(players)).most_common(1)
        return {"players": [player.fields(usual) for player in players], **usual.fields()}


def read_manifest(folder: Path, name: str) -> Manifest | None:
    """None if there is none. Raises ValueError if it cannot be used."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is not a folder")
    if not (path := folder / name).exists():
        return None
    text, version = read_text(path), FORMAT
    try:
        stored = json.loads(text)
        if (version := int(stored["format"])) <= FORMAT:
            manifest = Manifest(
                dict(stored["settings"]),
                dict(stored.get("given", {})),
                stored.get("home") and str(stored["home"]),
                {name: dict(parts) for name, parts in stored.get("engines", {}).items()},
                list(map(str, stored.get("changes", []))),
            )
            for entry in manifest.inherited()["players"]:
                fields_of(entry)
            if manifest.players and manifest.settings.keys() >= {"openings", "games", "gauntlet"}:
                return manifest
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        pass
    if version > FORMAT:
        raise ValueError(f"{folder} has format {version}, which needs a later Pawnstorm")
    raise ValueError(f"{path} is damaged or not Pawnstorm's")


def write_manifest(
    folder: Path, name: str, manifest: Manifest, openings: tuple[Opening, ...]
) -> None:
    """Only what has changed."""
    if openings and not read_stored_openings(folder, manifest):
        replace_file(folder / _OPENINGS, json.dumps({"format": FORMAT, "openings": openings}))
    if read_manifest(folder, name) != manifest:
        content = {"format": FORMAT, **manifest._asdict()}
        replace_file(folder / name, json.dumps(content, indent=2, allow_nan=False) + "\n")


def read_stored_openings(folder: Path, manifest: Manifest) -> tuple[Opening, ...]:
    """Nothing unless they are there, and whole."""
    try:
        listed = json.loads((folder / _OPENINGS).read_bytes())["openings"]
    except (FileNotFoundError, ValueError, LookupError, TypeError, RecursionError):
        return ()
    if digest_of(listed) != manifest.settings["openings"]:
        return ()
    return tuple(Opening(fen, tuple(moves)) for fen, moves in listed)


def _variant_settings(stored: dict[str, Any]) -> dict[str, Any]:
    for kind in VARIANTS.values():
        for values in itertools.product(*(option.values for option in kind.options)):
            options = {one.name: value for one, value in zip(kind.options, values, strict=True)}
            variant = kind(**options)
            if (variant.id, variant.start_fen) == (stored["variant"], stored["start"]):
                return {"variant": kind.name, **options}
    raise ValueError("no such game")
