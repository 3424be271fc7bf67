"""Runs a tournament, or the rest of one."""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..formats.pgn import GameText
from .engines.fingerprints import OWN, differences
from .folder import FORFEITS, Games, claimed, keep_logs, require_room
from .manifest import MATCH, Manifest, write_manifest
from .plan import Plan
from .referee import GameRecord, Played, play_game
from .reports.results import Results
from .schedule import Schedule
from .seat import Entrant, check_players
from .summaries import Summary, summary_of
from .workers import Workers

_SECONDS_BETWEEN_REPORTS, _MOST_TIME_FOR_REPORTS = 2.0, 0.01


class Run(NamedTuple):
    """How to run, whatever is played."""

    workers: contextlib.AbstractContextManager[Workers]
    tell: Callable[[str], None]
    """For news on the way."""
    force: bool = False
    """Whether to go on with an engine that has been replaced."""


def run_tournament(plan: Plan, run: Run, on_progress: Callable[[Results], None]) -> Results:
    """Play the games that the folder does not hold yet. The results are written even after Ctrl-C.

    Raises ValueError, before the first game, for a player that cannot play or a foreign folder.
    """
    tournament, schedule = plan.tournament, Schedule(plan.tournament)
    results, games = (
        Results.of(tournament),
        Games(plan.out, tournament.conditions.variant, run.tell),
    )

    def accept(record: GameRecord, summary: Summary) -> bool:
        if seating := schedule.note_stored(record, summary):
            results.add(*seating, summary, record)
        return bool(seating)

    with contextlib.ExitStack() as stack:
        require_room(plan)
        if plan.stored:
            stack.enter_context(claimed(plan, MATCH))
            games.replay(accept)
            results.standings.decide()
        workers = None if results.is_finished else stack.enter_context(run.workers)
        entrants = enter_players(plan, workers) if workers else {}
        if not plan.stored:
            stack.enter_context(claimed(plan, MATCH))
        manifest = settle(plan, MATCH, entrants, results.standings.games, run)
        results.notes += manifest.changes
        reporter = stack.enter_context(Reporter(lambda live: results.write(plan.out, live)))
        on_progress(results)
        if workers is None:
            return results
        watch = Watch(plan.out, manifest, run, workers)
        for played in workers.run(play_game, schedule.fixtures(), reporter.tick):
            summary = summary_of(GameText(0, 1, played.record.pgn))
            watch.check(
                played, f"game {played.record.number + 1}, {summary.white} - {summary.black}"
            )
            games.add(played.record)
            results.add(*schedule.seating(summary), summary, played.record)
            results.standings.decide()
            for name, warning in results.overruns().items():
                watch.tell_once(name, "overrun", warning)
            reporter.has_news = True
            on_progress(results)
            if results.is_finished:
                break
    return results


def enter_players(plan: Plan, workers: Workers) -> dict[str, Entrant]:
    """Start each engine once, where it is going to play."""
    tournament = plan.tournament
    (entrants,) = workers.run(check_players, [(tournament.players, tournament.conditions)])
    return entrants


def settle(plan: Plan, name: str, entrants: dict[str, Entrant], games: int, run: Run) -> Manifest:
    """Write the manifest for the games to come. Raises ValueError if an engine was replaced."""
    engines = {name: entrant.fingerprint for name, entrant in entrants.items()}
    manifest = plan.manifest(engines, games, run.force)
    for change in manifest.changes[len(plan.stored.changes) if plan.stored else 0 :]:
        run.tell(change)
    write_manifest(plan.out, name, manifest, plan.tournament.openings)
    return manifest


class Watch:
    """Looks at each game before it counts: keeps its logs, and speaks of what went wrong."""

    def __init__(self, folder: Path, manifest: Manifest, run: Run, workers: Workers) -> None:
        self._folder, self._tell = folder, run.tell
        # The machines of a cluster may each have a build of their own.
        self._engines = manifest.engines if workers.is_local and not run.force else {}
        self._named: set[tuple[str, str]] = set()

    def check(self, played: Played, title: str, details: str = "") -> None:
        """Raises ValueError if an engine was replaced during the run."""
        for name, found in played.fingerprints.items():
            if changed := set(differences(self._engines.get(name, {}), found)) - {OWN}:
                raise ValueError(
                    f"{name} was replaced during the run: {min(changed)} has changed. Put the old"
                    " one back, or mix their games with --force"
                )
        keep_logs(self._folder, title + details, played)
        if heading := played.record.last_lines.partition("\n")[0]:
            news = f"In {title}, {heading} Its last lines are in {self._folder / FORFEITS}"
            self.tell_once(heading.partition(" forfeits: ")[0], played.record.termination, news)

    def tell_once(self, name: str, kind: str, news: str) -> None:
        if (name, kind) not in self._named:
            self._named.add((name, kind))
            self._tell(news)


class Reporter(contextlib.AbstractContextManager["Reporter"]):
    """Rewrites a report while the run goes on, in a small share of the time, and at its end."""

    def __init__(self, write: Callable[[bool], None]) -> None:
        """`write` is told whether more is to come."""
        self.has_news, self._write, self._due = True, write, 0.0

    def tick(self) -> None:
        if self.has_news and time.monotonic() >= self._due:
            started, self.has_news = time.thread_time(), False
            with contextlib.suppress(PermissionError):  # Windows, while a browser reads it
                self._write(True)
            pause = (time.thread_time() - started) / _MOST_TIME_FOR_REPORTS
            self._due = time.monotonic() + min(max(pause, _SECONDS_BETWEEN_REPORTS), 30)

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with contextlib.suppress(*[OSError] if kind else []):  # the first failure is the cause
            self._write(False)
