"""Runs a tuning, or the rest of one. It is stored as a match of the player against itself."""

import contextlib
import os
from collections.abc import Callable, Iterator, Mapping
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

from ...common.checks import read_real, read_typed_whole
from ..folder import claimed, require_room
from ..journal import Journal
from ..manifest import TUNING
from ..plan import Plan, plan_in
from ..players import fields_of
from ..referee import Fixture, Played, play_game
from ..runner import Reporter, Run, Watch, enter_players, settle
from ..settings import GAME_KEYS
from ..supply import OpeningSupply
from .knobs import Knob, read_knobs
from .report import Tuned
from .spsa import Spsa, Trial

KEYS = (*GAME_KEYS, "options", "rate", "lag")
GAMES, RATE, LAG = 2000, 1.0, 16
_LEADS = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}


class _Pair(NamedTuple):
    """A line of `pairs.jsonl`."""

    number: int
    signs: list[int]
    lead: int
    """Games won less games lost, by the side that got these signs."""
    gain: float


def plan_tuning(settings: Mapping[str, Any]) -> Plan:
    """Raises ValueError, naming the setting that is wrong or that the folder contradicts."""
    if not settings.get("out"):
        raise ValueError("tune needs a folder: give --out DIR")
    out, match = Path(settings["out"]), dict(settings)
    if "players" in settings:
        if len(settings["players"]) != 1:
            raise ValueError("tune takes one player, which plays against itself")
        match["players"] = 2 * [fields_of(settings["players"][0])]
    if not (out / TUNING).exists():
        match.setdefault("games", GAMES)
    plan = plan_in(out, TUNING, match)
    if plan.tournament.players[0].simple:
        raise ValueError(f"{plan.tournament.players[0].name} has no options to tune")
    earlier = plan.stored.given if plan.stored else {}
    texts = settings.get("options", earlier.get("options", []))
    own: dict[str, Any] = {
        "options": list(map(str, texts if isinstance(texts, list) else [texts])),
        "rate": read_real("rate", settings.get("rate", earlier.get("rate", RATE))),
        "lag": read_typed_whole("lag", settings.get("lag", earlier.get("lag", LAG)), 0, 100_000),
    }
    if not 0 < own["rate"] <= 100:
        raise ValueError(f"rate must be above 0 and at most 100, not {own['rate']:g}")
    if earlier and own["options"] != earlier.get("options"):
        raise ValueError(
            f"{out} holds a different tuning (with other options); choose another --out"
        )
    book = os.path.abspath(file) if (file := settings.get("openings")) else earlier.get("book")
    return plan._replace(given=plan.given | own | {"knobs": earlier.get("knobs"), "book": book})


def _play_pair(job: tuple[Trial, Fixture]) -> tuple[Trial, list[Played]]:
    trial, fixture = job
    first = fixture._replace(settings=(trial.plus, trial.minus))
    # Each process keeps its colour, so it is the settings that change sides.
    second = first._replace(number=first.number + 1, is_return=True, settings=first.settings[::-1])
    return trial, [play_game(first), play_game(second)]


class _Progress:
    """Pairs end in any order, and count in the order of their numbers."""

    def __init__(self, plan: Plan) -> None:
        given, tournament = plan.given, plan.tournament
        try:
            knobs = [Knob(*knob) for knob in given["knobs"]]
        except TypeError:
            raise ValueError(f"{plan.out / TUNING} is damaged or not Pawnstorm's") from None
        self.spsa = Spsa(knobs, tournament.games // 2, given["rate"], given["lag"], tournament.seed)
        self.journal = Journal(plan.out / "pairs.jsonl")
        self._early: dict[int, _Pair] = {}
        self._tournament = tournament
        for entry in self.journal:
            try:
                pair = _Pair(
                    int(entry["number"]),
                    list(map(int, entry["signs"])),
                    int(entry["lead"]),
                    float(entry["gain"]),
                )
            except (LookupError, TypeError, ValueError, OverflowError):
                continue
            if pair.number >= self.spsa.pairs:
                raise ValueError(
                    f"more games than that were played in {plan.out}; give more --games"
                )
            if len(pair.signs) == len(knobs):
                self.add(pair)

    def add(self, pair: _Pair) -> None:
        if pair.number >= self.spsa.done:
            self._early[pair.number] = pair
        while due := self._early.pop(self.spsa.done, None):
            self.spsa.advance(due.signs, due.gain * due.lead)

    def jobs(self) -> Iterator[tuple[Trial, Fixture] | None]:
        tournament, supply = self._tournament, OpeningSupply(self._tournament)
        for number in range(self.spsa.done, self.spsa.pairs):
            if number >= self.spsa.done and number not in self._early:
                while (trial := self.spsa.trial(number)) is None:
                    yield None
                rest = supply.independent(number), tournament.conditions, tournament.seed
                white, black = tournament.players
                yield trial, Fixture(2 * number, number, white, black, *rest)


def run_tuning(plan: Plan, run: Run, on_progress: Callable[[Tuned], None]) -> Tuned:
    """Raises ValueError, before the first game, for a player or an option that cannot be used."""
    player = plan.tournament.players[0]
    with contextlib.ExitStack() as stack:
        require_room(plan)
        workers = stack.enter_context(run.workers)
        entrants = enter_players(plan, workers)
        if not plan.stored:
            knobs = read_knobs(
                plan.given["options"], entrants[player.name].options, dict(player.options)
            )
            plan.given["knobs"] = list(map(list, knobs))
        stack.enter_context(claimed(plan, TUNING))
        progress = _Progress(plan)
        manifest = settle(plan, TUNING, entrants, 2 * progress.spsa.done, run)
        tuned = Tuned(progress.spsa, plan.given["players"][0], player, manifest.changes)
        reporter = stack.enter_context(Reporter(lambda live: tuned.write(plan.out, live)))
        watch = Watch(plan.out, manifest, run, workers)
        on_progress(tuned)
        for trial, games in workers.run(_play_pair, progress.jobs(), reporter.tick):
            for played, (white, black) in zip(games, permutations(trial[2:]), strict=True):
                watch.check(played, f"game {played.record.number + 1}", f": {white} - {black}")
            lead = _LEADS[games[0].record.result] - _LEADS[games[1].record.result]
            pair = _Pair(trial.number, list(trial.signs), lead, progress.spsa.gain(trial.number))
            progress.journal.add(pair._asdict())
            progress.add(pair)
            reporter.has_news = True
            on_progress(tuned)
    return tuned
