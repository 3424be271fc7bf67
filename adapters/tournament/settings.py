"""What a tournament is."""

import dataclasses
import functools
import hashlib
import itertools
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ...variants.options import choose
from ...variants.wording import quoted
from ..common.checks import read_flag, read_real, read_typed_whole
from . import conditions
from .conditions import Conditions, parts_of, read_conditions
from .openings import Opening, read_first_release, read_opening_file
from .players import PACE_KEYS, Pace, Player, read_each, read_pace, read_players
from .statistics import ERROR_RATE, Sprt

DEFAULT_PACE = Pace(seconds=5, increment=0.05)
MAX_PLAYERS, MAX_GAMES = 64, 1_000_000
GAME_KEYS = (
    *("players", "games", "seed", "openings", "order", "plies", "ponder", "margin", *PACE_KEYS),
    *(*conditions.KEYS, "out", "jobs", "cluster", "force"),
)
"""The settings of any command that plays games."""
KEYS = (*GAME_KEYS, "each", "gauntlet", "anchor", "sprt", "sprt_model", "sprt_alpha", "sprt_beta")
_MOST_ELO = 100_000


@dataclasses.dataclass(frozen=True)
class Tournament:
    players: tuple[Player, ...]
    conditions: Conditions
    games: int
    """For each pairing."""
    gauntlet: bool
    seed: int
    sprt: Sprt | None
    openings: tuple[Opening, ...] = ()
    """Empty for generated ones."""
    in_order: bool = False
    plies: int | None = None
    """Where each opening is cut."""
    anchors: tuple[tuple[int, float], ...] = ()
    """Players whose ratings are fixed."""
    notes: tuple[str, ...] = ()
    """What the user should know about the file of openings."""

    @property
    def pairings(self) -> list[tuple[int, int]]:
        pairings = itertools.combinations(range(len(self.players)), 2)
        return [pairing for pairing in pairings if pairing[0] == 0 or not self.gauntlet]

    @functools.cached_property
    def total_games(self) -> int:
        return self.games * len(self.pairings)

    def identity(self) -> dict[str, Any]:
        """What makes it this tournament. Part of the folder's format, and of its default name.

        So a setting that format 1 lacked is there only if it is used.
        """
        conditions, sprt = self.conditions, self.sprt
        has_usual_rates = sprt is not None and sprt.alpha == sprt.beta == ERROR_RATE
        identity = {
            "players": [player.identity() for player in self.players],
            "variant": conditions.variant.id,
            "start": conditions.variant.start_fen,
            "games": self.games,
            "gauntlet": self.gauntlet,
            "seed": self.seed,
            "sprt": sprt[:3] if sprt and has_usual_rates else sprt,
            "draw": conditions.draw,
            "resign": conditions.resign,
            "openings": digest_of(self.openings) if self.openings else None,
        }
        later = {
            "syzygy": conditions.syzygy,
            "tablebase": conditions.tablebase,
            "order": "sequential" if self.in_order else None,
            "plies": self.plies,
        }
        identity |= {key: value for key, value in later.items() if value is not None}
        return dict(json.loads(json.dumps(identity)))


def digest_of(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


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
    players = read_players(entries, read_pace(settings) or DEFAULT_PACE, read_each(settings))
    if (sprt := read_sprt(settings)) and len(entries) > 2:
        raise ValueError("sprt compares exactly two players")
    order = choose("order", settings.get("order", "random"), ("random", "sequential"))
    tournament = Tournament(
        players=players,
        conditions=read_conditions(settings),
        games=games,
        gauntlet=read_flag("gauntlet", settings.get("gauntlet", False)),
        seed=read_typed_whole("seed", settings.get("seed", 1), 0),
        sprt=sprt,
        in_order=order == "sequential",
        plies=read_typed_whole("plies", settings["plies"], 0) if "plies" in settings else None,
        anchors=tuple(read_anchors(settings.get("anchor", []), [p.name for p in players]).items()),
    )
    if not (file := settings.get("openings")):
        return tournament
    variant = tournament.conditions.variant
    if as_first_release:
        return dataclasses.replace(tournament, openings=read_first_release(Path(file), variant))
    variant, openings, notes = read_opening_file(
        Path(file), variant, "variant" in settings, tournament.plies
    )
    found = dataclasses.replace(tournament.conditions, variant=variant)
    return dataclasses.replace(tournament, conditions=found, openings=openings, notes=notes)


def read_anchors(given: object, names: list[str]) -> dict[int, float]:
    """From texts NAME=ELO, or a table. A name matches in any letter case, but exactly if it can."""
    if isinstance(given, dict):
        given = [f"{name}={elo}" for name, elo in given.items()]
    texts: Iterable[object] = given if isinstance(given, list) else [given]
    anchors: dict[int, float] = {}
    for text in texts:
        name, equals, number = map(str.strip, str(text).rpartition("="))
        if not (name and equals):
            raise ValueError(f"anchor takes NAME=ELO, not {quoted(text)}")
        if abs(elo := read_real("an anchor's Elo", number)) > _MOST_ELO:
            raise ValueError(f"an anchor's Elo must be within {_MOST_ELO:,} of zero")
        alike = [other for other in names if other.casefold() == name.casefold()]
        if name not in alike and len(alike) != 1:
            some = ", ".join(map(quoted, (alike or names)[:12])) + ", ..." * (len(names) > 12)
            raise ValueError(f"the anchor {quoted(name)} must be one of the players: {some}")
        if anchors.setdefault(names.index(name if name in alike else alike[0]), elo) != elo:
            raise ValueError(f"the anchor {quoted(name)} is given two ratings")
    return anchors


def read_sprt(settings: Mapping[str, Any]) -> Sprt | None:
    if str(settings.get("sprt")).lower() == "off":
        return None
    bounds = [read_real("sprt", part) for part in parts_of(settings, "sprt", "ELO0,ELO1")]
    model = choose("sprt_model", settings.get("sprt_model", "logistic"), ("logistic", "normalized"))
    if bounds and not -400 <= bounds[0] < bounds[1] <= 400:
        raise ValueError("sprt takes ELO0,ELO1 from -400 to 400, with ELO0 below ELO1")
    rates = []
    for key in ("sprt_alpha", "sprt_beta"):
        rates.append(rate := read_real(key, settings.get(key, ERROR_RATE)))
        if not 1e-9 <= rate < 0.5:
            raise ValueError(f"{key} must be above 0 and below 0.5, such as 0.05, not {rate:g}")
        if key in settings and not bounds:
            raise ValueError(f"{key} needs sprt, with its bounds")
    return Sprt(bounds[0], bounds[1], model, *rates) if bounds else None
