"""What a tournament is. Flags and a TOML file give the same settings under the same names."""

import dataclasses
import hashlib
import itertools
import json
import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ...variants import OPTIONS, Variant, make_variant
from ...variants.options import choose
from ...variants.wording import quoted
from ..common.checks import read_flag, read_real, read_typed_whole
from ..common.records import without_nulls
from ..common.syzygy import folders_in, read_syzygy
from ..common.text import read_text
from .openings import Opening, read_first_release, read_opening_file
from .players import PACE_KEYS, Pace, Player, read_pace, read_players
from .statistics import Sprt

DEFAULT_PACE = Pace(seconds=5, increment=0.05)
MAX_PLAYERS, MAX_GAMES = 64, 1_000_000
_PATH_KEYS = ("openings", "out")
_KEYS = (
    *("players", "games", "gauntlet", "seed", "sprt", "sprt_model", "draw", "resign", "timeout"),
    *("variant", *OPTIONS, *PACE_KEYS, *_PATH_KEYS, "jobs", "cluster", "syzygy"),
)


class DrawRule(NamedTuple):
    """A draw once both sides' scores stay this near zero for `moves` moves after `from_move`."""

    from_move: int
    moves: int
    centipawns: int


class ResignRule(NamedTuple):
    """A win once both sides' scores agree on this lead for `moves` moves."""

    moves: int
    centipawns: int


@dataclasses.dataclass(frozen=True)
class Conditions:
    """What the referee needs to know besides the players."""

    variant: Variant = dataclasses.field(default_factory=make_variant)
    draw: DrawRule | None = None
    resign: ResignRule | None = None
    timeout: int = 60
    """Seconds to wait for an engine that has no clock."""
    syzygy: str | None = None
    """Folders of endgame tables, for every engine that takes them."""


@dataclasses.dataclass(frozen=True)
class Tournament:
    players: tuple[Player, ...]
    conditions: Conditions
    games: int
    """For each pairing."""
    gauntlet: bool
    seed: int
    sprt: Sprt | None
    openings: tuple[Opening, ...]
    """Empty for generated ones."""
    notes: tuple[str, ...] = ()
    """What the user should know about the file of openings."""

    @property
    def pairings(self) -> list[tuple[int, int]]:
        pairings = itertools.combinations(range(len(self.players)), 2)
        return [pairing for pairing in pairings if pairing[0] == 0 or not self.gauntlet]

    @property
    def total_games(self) -> int:
        return self.games * len(self.pairings)

    def identity(self) -> dict[str, Any]:
        """What must be the same for a run to go on in a folder. Part of the folder's format."""
        conditions = self.conditions
        openings = hashlib.sha256(json.dumps(self.openings).encode()).hexdigest()
        identity = {
            "players": [dataclasses.asdict(player) for player in self.players],
            "variant": conditions.variant.id,
            "start": conditions.variant.start_fen,
            "games": self.games,
            "gauntlet": self.gauntlet,
            "seed": self.seed,
            "sprt": self.sprt,
            "draw": conditions.draw,
            "resign": conditions.resign,
            "openings": openings if self.openings else None,
        }
        identity |= {"syzygy": conditions.syzygy} if conditions.syzygy else {}
        return dict(json.loads(json.dumps(identity)))


def read_config(path: Path) -> dict[str, Any]:
    """The settings in a TOML file. Its paths count from its own folder."""
    try:
        table = tomllib.loads(read_text(path))
        settings = {
            choose("a setting", {"player": "players"}.get(key.lower(), key), _KEYS): value
            for key, value in table.items()
        }
        if "syzygy" in settings:
            folders = folders_in(settings["syzygy"])
            settings["syzygy"] = [path.parent / os.path.expanduser(name) for name in folders]
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: {error}") from None
    return settings | {
        key: path.parent / str(settings[key]) for key in _PATH_KEYS if key in settings
    }


def combined(config: Mapping[str, Any], flags: Mapping[str, Any]) -> dict[str, Any]:
    """Flags that were given replace the file's settings, and any limit replaces all its limits."""
    given = without_nulls(flags)
    replaced = PACE_KEYS if given.keys() & PACE_KEYS else ()
    return {key: value for key, value in config.items() if key not in replaced} | given


def read_tournament(settings: Mapping[str, Any], *, as_first_release: bool = False) -> Tournament:
    """Raises ValueError, naming the setting that is wrong.

    `as_first_release` gives the tournament that these settings began under Pawnstorm 0.1.0.
    """
    entries = settings.get("players", [])
    if not isinstance(entries, list) or not 2 <= len(entries) <= MAX_PLAYERS:
        raise ValueError(f"a match needs 2 to {MAX_PLAYERS} players, as in: match easy normal")
    games = read_typed_whole("games", settings.get("games", 100), 2, MAX_GAMES)
    if games % 2:
        raise ValueError(f"games must be even, not {games}: each opening is played twice")
    gauntlet = read_flag("gauntlet", settings.get("gauntlet", False))
    if "sprt" in settings and len(entries) > 2:
        raise ValueError("sprt compares exactly two players")
    conditions = _read_conditions(settings)
    tournament = Tournament(
        players=read_players(entries, read_pace(settings) or DEFAULT_PACE),
        conditions=conditions,
        games=games,
        gauntlet=gauntlet,
        seed=read_typed_whole("seed", settings.get("seed", 1), 0),
        sprt=_read_sprt(settings),
        openings=(),
    )
    if not (file := settings.get("openings")):
        return tournament
    if as_first_release:
        return dataclasses.replace(
            tournament, openings=read_first_release(Path(file), conditions.variant)
        )
    variant, openings, notes = read_opening_file(
        Path(file), conditions.variant, "variant" in settings
    )
    conditions = dataclasses.replace(conditions, variant=variant)
    return dataclasses.replace(tournament, conditions=conditions, openings=openings, notes=notes)


def _parts(settings: Mapping[str, Any], key: str, form: str) -> list[object]:
    """A setting of several numbers, as a list or with commas. Empty if it is not given."""
    value = settings.get(key, [])
    parts: list[object] = list(value if isinstance(value, list) else str(value).split(","))
    if key in settings and len(parts) != form.count(",") + 1:
        raise ValueError(f"{key} takes {form}, not {quoted(value)}")
    return parts


def _read_conditions(settings: Mapping[str, Any]) -> Conditions:
    options = {name: settings[name] for name in OPTIONS if name in settings}
    draw = [read_typed_whole("draw", part, 0) for part in _parts(settings, "draw", "FROM,MOVES,CP")]
    resign = [read_typed_whole("resign", part) for part in _parts(settings, "resign", "MOVES,CP")]
    syzygy = read_syzygy(settings.get("syzygy"))
    return Conditions(
        make_variant(settings.get("variant"), **options),
        DrawRule(draw[0], read_typed_whole("draw's MOVES", draw[1]), draw[2]) if draw else None,
        ResignRule(*resign) if resign else None,
        read_typed_whole("timeout", settings.get("timeout", Conditions.timeout), 1, 1_000_000),
        syzygy.folders if syzygy else None,
    )


def _read_sprt(settings: Mapping[str, Any]) -> Sprt | None:
    bounds = [read_real("sprt", part) for part in _parts(settings, "sprt", "ELO0,ELO1")]
    model = choose("sprt_model", settings.get("sprt_model", "logistic"), ("logistic", "normalized"))
    if bounds and not -400 <= bounds[0] < bounds[1] <= 400:
        raise ValueError("sprt takes ELO0,ELO1 from -400 to 400, with ELO0 below ELO1")
    return Sprt(bounds[0], bounds[1], model) if bounds else None
