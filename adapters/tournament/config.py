"""Settings come from flags, from a TOML file and from a folder, under the same names."""

import os
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from ...variants.options import choose
from ..common.records import without_nulls
from ..common.syzygy import folders_in
from ..common.text import read_text
from .players import PACE_KEYS, fields_of

_OTHER_SPELLINGS = {"player": "players", "anchors": "anchor", "option": "options"}


def read_config(path: Path, keys: Collection[str]) -> dict[str, Any]:
    """The settings in a TOML file. Its paths count from its own folder."""

    def beside(name: object) -> Path:
        return path.parent / os.path.expanduser(str(name))

    def placed(entry: object) -> dict[str, str]:
        fields = fields_of(entry)
        if "dir" in fields:
            return fields | {"dir": str(beside(fields["dir"]))}
        for key in fields.keys() & {"cmd", "base"}:
            is_path = os.path.dirname(fields[key]) and not os.path.exists(fields[key])
            if is_path and os.path.isfile(beside(fields[key])):
                fields[key] = os.path.abspath(beside(fields[key]))
        return fields

    try:
        settings = {
            choose("a setting", _OTHER_SPELLINGS.get(key.lower(), key), keys): value
            for key, value in tomllib.loads(read_text(path)).items()
        }
        for key, value in settings.items():
            if key in ("syzygy", "tablebase"):
                settings[key] = list(map(beside, folders_in(value)))
            elif key in ("openings", "out"):
                settings[key] = beside(value)
            elif key in ("players", "each"):
                settings[key] = list(map(placed, value if isinstance(value, list) else [value]))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: {error}") from None
    return settings


def combined(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """The later settings that are given win, and any limit among them replaces all limits."""
    given = without_nulls(later)
    replaced = PACE_KEYS if given.keys() & PACE_KEYS else ()
    return {key: value for key, value in earlier.items() if key not in replaced} | given
