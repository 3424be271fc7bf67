"""Runs a tournament, or the rest of one."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

from ..common.files import replace_file
from .folder import Folder
from .openings import Opening
from .referee import Fixture, check_players, play_game
from .report import report
from .settings import Tournament
from .standings import Standings
from .supply import OpeningSupply
from .workers import Workers


def run_tournament(
    tournament: Tournament,
    out: Path,
    workers: AbstractContextManager[Workers],
    on_progress: Callable[[Standings], None] = lambda standings: None,
) -> Standings:
    """Play the games that `out` does not hold yet. The results are written even after Ctrl-C.

    Raises ValueError, before the first game, for a player that cannot play or a foreign folder.
    """
    folder, standings = Folder(out, tournament.identity()), Standings(tournament)
    with ExitStack() as stack:
        pool = stack.enter_context(workers)
        pool.executor.submit(check_players, tournament.players, tournament.conditions).result()
        stack.enter_context(folder)
        schedule = _Schedule(tournament, standings)
        for record in folder.replay(tournament.total_games):
            standings.add(record)
            schedule.note_played(record.number, record.opening)
        stack.callback(_write_results, folder, standings)
        on_progress(standings)
        for record in () if standings.is_finished else pool.run(play_game, schedule.fixtures()):
            folder.add(record)
            standings.add(record)
            on_progress(standings)
            if standings.is_finished:
                break
    return standings


def _write_results(folder: Folder, standings: Standings) -> None:
    folder.write_json("results.json", standings.as_json())
    replace_file(folder.path / "report.html", report(standings))


class _Schedule:
    """The games still to play. A round that has begun keeps its opening, whatever made it."""

    def __init__(self, tournament: Tournament, standings: Standings) -> None:
        self._tournament, self._standings = tournament, standings
        self._supply = OpeningSupply(
            tournament.conditions.variant, tournament.openings, tournament.seed
        )
        self._begun: dict[int, Opening] = {}
        self._round_size = 2 * len(tournament.pairings)

    def _unplayed(self, round_number: int) -> list[int]:
        numbers = range(round_number * self._round_size, (round_number + 1) * self._round_size)
        return [number for number in numbers if not self._standings.has_played(number)]

    def note_played(self, number: int, opening: Opening) -> None:
        round_number = self._standings.slot(number).round
        if round_number not in self._begun:
            self._begun[round_number] = opening
            self._supply.note_used(opening)
        if not self._unplayed(round_number):
            del self._begun[round_number]

    def fixtures(self) -> Iterator[Fixture]:
        players, conditions = self._tournament.players, self._tournament.conditions
        for round_number in range(self._tournament.games // 2):
            if numbers := self._unplayed(round_number):
                opening = self._begun.get(round_number) or self._supply.for_round(round_number)
                for number in numbers:
                    _, _, white, black = self._standings.slot(number)
                    sides = players[white], players[black]
                    yield Fixture(
                        number, round_number, *sides, opening, conditions, self._tournament.seed
                    )
