"""What a command comes to, given what its folder already holds: to begin, go on, or extend."""

import contextlib
import dataclasses
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ...variants.wording import counted
from .config import combined
from .engines.fingerprints import OWN, Fingerprint, differences
from .manifest import MATCH, TUNING, Manifest, read_manifest, read_stored_openings
from .players import PACE_KEYS, Player, fields_of, read_each
from .settings import Tournament, digest_of, read_tournament
from .slips import slips

_KEPT_AS_GIVEN = (*PACE_KEYS, "ponder", "margin", "timeout", "log", "anchor")
_FIXED = ("variant", "start", "seed", "draw", "resign", "syzygy", "tablebase")
_FIXED_FOR_OPENINGS = ("order", "plies", "openings")


class Plan(NamedTuple):
    tournament: Tournament
    out: Path
    given: dict[str, Any]
    """As in a `Manifest`."""
    stored: Manifest | None = None
    home: str | None = None
    """Where the players' relative paths count from, if not from here."""
    notes: tuple[str, ...] = ()

    def manifest(self, engines: Mapping[str, Fingerprint], games: int, force: bool) -> Manifest:
        """With these engines from now on. Raises ValueError if one is not what it was."""
        known, changes = (self.stored.engines, self.stored.changes) if self.stored else ({}, [])
        kept = dict(known)
        for name, found in engines.items():
            changed = differences(known.get(name, {}), found) if games else []
            if (foreign := [part for part in changed if part != OWN]) and not force:
                raise ValueError(
                    f"{name} is not the engine that played the {counted(games, 'game')} in"
                    f" {self.out}: {foreign[0]} has changed. Put the old one back, choose another"
                    " --out, or mix their games with --force"
                )
            if changed:
                what = foreign[0] if foreign else f"Pawnstorm {known[name][OWN]}"
                how = "changed" if foreign else f"became {found[OWN]}"
                changes = [*changes, f"{name}: {what} {how} after {counted(games, 'game')}."]
            if changed or name not in known or not games:
                kept[name] = found
        return Manifest(self.tournament.identity(), self.given, os.getcwd(), kept, changes)


def plan_match(settings: Mapping[str, Any]) -> Plan:
    """Raises ValueError, naming the setting that is wrong or that the folder contradicts."""
    out = settings.get("out")
    plan = plan_in(Path(out), MATCH, settings) if out else _plan_in_default_folder(settings)
    typed = {**settings, "players": plan.given["players"], "each": plan.given["each"]}
    return plan._replace(notes=(*slips(typed), *plan.notes))


def _plan_in_default_folder(settings: Mapping[str, Any]) -> Plan:
    tournament = read_tournament(settings)
    out = _default_folder(tournament)
    others = sorted(Path().glob(f"{out.name[:-6]}??????/{MATCH}"))
    if others and not out.exists() and settings.get("openings"):
        with contextlib.suppress(ValueError):
            earlier = _default_folder(read_tournament(settings, as_first_release=True))
            out = earlier if earlier.exists() else out
    if read_manifest(out, MATCH):  # which may have been extended since
        same = {key: settings[key] for key in ("openings", "timeout", "log") if key in settings}
        is_anchored = {"anchor": settings["anchor"]} if "anchor" in settings else {}
        return plan_in(out, MATCH, same | is_anchored)._replace(home=None)
    hints = [
        f"Beginning {out}. To extend {path.parent} instead, give it as --out." for path in others
    ]
    return Plan(tournament, out, _given(settings), notes=tuple(hints[:1]))


def plan_in(out: Path, name: str, settings: Mapping[str, Any]) -> Plan:
    """Whatever the settings leave out is as the folder's manifest has it."""
    if (stored := read_manifest(out, name)) is None:
        for other, command in ((MATCH, "match"), (TUNING, "tune")):
            if (out / other).exists():
                raise ValueError(f"{out} belongs to `pawnstorm {command}`; choose another --out")
        if (out / "games.jsonl").exists():
            raise ValueError(
                f"{out} has games, but has lost the {MATCH} with their settings. Put it back, or"
                " choose another --out; `pawnstorm rate` takes both folders"
            )
        if "players" not in settings:
            raise ValueError(f"{out} has no {name} to go on from; name the players to begin")
        tournament = read_tournament(settings)
        return Plan(tournament, out, _given(settings))
    inherited, notes = stored.inherited(), []
    if read_each(settings).keys() & PACE_KEYS:
        inherited = {key: value for key, value in inherited.items() if key not in PACE_KEYS}
    merged = combined(inherited, settings)
    if "sprt" in merged and "sprt" not in settings and len(merged["players"]) > 2:
        notes.append("The SPRT ends here, as it compares exactly two players.")
        merged["sprt"] = "off"
    tournament = _with_its_openings(merged, stored, out)
    if difference := _difference(stored, tournament):
        raise ValueError(f"{out} holds a different tournament ({difference}); choose another --out")
    home = None if "players" in settings else stored.home
    return Plan(tournament, out, _given(merged), stored, home, tuple(notes))


def _given(settings: Mapping[str, Any]) -> dict[str, Any]:
    kept = {key: settings[key] for key in _KEPT_AS_GIVEN if key in settings}
    each = read_each({"each": settings.get("each", [])})
    return {"players": list(map(fields_of, settings["players"])), "each": each, **kept}


def _default_folder(tournament: Tournament) -> Path:
    """A name that follows from the settings, so that the same command finds it again."""
    names = (re.sub(r"\W+", "", player.name.lower())[:12] for player in tournament.players[:3])
    return Path(f"match-{'-'.join(names)}-{digest_of(tournament.identity())[:6]}")


def _with_its_openings(settings: Mapping[str, Any], stored: Manifest, out: Path) -> Tournament:
    """A tournament goes on with the openings as they were read when it began."""
    digest = stored.settings["openings"]
    if not settings.get("openings"):
        openings = read_stored_openings(out, stored) if digest else ()
        if digest and not openings:
            raise ValueError(f"{out} has no copy of its openings: give its --openings once more")
        return dataclasses.replace(read_tournament(settings), openings=openings)
    refusal = None
    try:
        if digest_of((tournament := read_tournament(settings)).openings) == digest:
            return tournament
    except ValueError as error:
        refusal = error
    with contextlib.suppress(ValueError):
        if (
            digest_of((first := read_tournament(settings, as_first_release=True)).openings)
            == digest
        ):
            return first
    if refusal:
        raise refusal
    return tournament


def _difference(stored: Manifest, tournament: Tournament) -> str:
    """Why the stored games could not be of this tournament, if they could not."""
    old, new = stored.settings, tournament.identity()
    if changed := [key for key in (*_FIXED, *_FIXED_FOR_OPENINGS) if old.get(key) != new.get(key)]:
        return f"with another {' and '.join(changed)} setting"
    players = {player.name: player for player in tournament.players}
    for player in stored.players:
        if player.name not in players:
            names = ", ".join(player.name for player in stored.players)
            return f"with other players: {names}. To add one, give the whole list"
        if (was := _described(player)) != (now := _described(players[player.name])):
            key = min(key for key in was.keys() | now.keys() if was.get(key) != now.get(key))
            had, has = (fields.get(key, "none") for fields in (was, now))
            return f"in which {player.name}'s {key} is {had}, not {has}"
    leader = stored.players[0].name
    meets_all = tournament.players[0].name == leader and old["gauntlet"]
    is_duel = len(stored.players) == 2 and tournament.players[0].name in _names(stored)
    if tournament.gauntlet and not (meets_all or is_duel):
        return "with games that this gauntlet would leave out"
    return ""


def _names(stored: Manifest) -> list[str]:
    return [player.name for player in stored.players]


def _described(player: Player) -> dict[str, str]:
    fields = {key.lower(): value for key, value in player.fields().items()}
    limits = {"limit": player.pace.describe(), "tc": player.pace.fields().get("tc", "")}
    return {key: value for key, value in fields.items() if key not in PACE_KEYS} | limits
