"""The tables in some folders: finding them, probing them, and saying what is wrong with them."""

import os
from collections.abc import Iterable
from typing import Final, NamedTuple

from ...core import ChessPosition, SyzygyProber
from .endings import ending_named, lacking_for, piece_count

WDL_LOSS: Final = -2
WDL_BLESSED_LOSS: Final = -1
WDL_DRAW: Final = 0
WDL_CURSED_WIN: Final = 1
WDL_WIN: Final = 2

_WDL_SUFFIX, _DTZ_SUFFIX = ".rtbw", ".rtbz"
_OPENED_AT_ONCE = 100
"""Enough for all files of up to four pieces. On a slow disk, thousands would take many seconds."""
_MOST_NAMED = 5


class RankedMove(NamedTuple):
    wdl: int
    """For the mover, from WDL_LOSS to WDL_WIN."""
    rank: int
    """Higher is better. A better result always has a higher rank."""


class Ranking(NamedTuple):
    moves: dict[str, RankedMove]
    by_dtz: bool
    """If not, a win or a loss may yet fall to the fifty-move rule, and progress is not assured."""

    @property
    def best(self) -> list[str]:
        """The moves among which a search may choose freely."""
        highest = max((ranked.rank for ranked in self.moves.values()), default=0)
        return [move for move, ranked in self.moves.items() if ranked.rank == highest]


class _File(NamedTuple):
    ending: str
    is_dtz: bool
    path: str
    size: int


class Tablebases:
    """Any number of threads may probe at once. The files are let go with the last reference."""

    def __init__(self, folders: str) -> None:
        """Takes folders separated as in PATH. Whatever cannot be used is skipped."""
        self._folder_problems: list[str] = []
        found = [file for folder in _distinct(folders) for file in self._files_in(folder)]
        self._files = sorted(found, key=lambda file: piece_count(file.ending))
        self.prober = SyzygyProber(
            [(file.ending, file.is_dtz, os.fsencode(file.path), file.size) for file in self._files],
            _OPENED_AT_ONCE,
        )
        self._gaps = _gaps_among(self._files)

    @property
    def largest(self) -> int:
        """The most pieces in any table, kings included. 0 if there is none."""
        return self.prober.largest

    @property
    def problems(self) -> list[str]:
        """A line for each. A later probe may come upon further damage, and so add to them."""
        damaged = [
            _skipping(self._files[index].path, cause)
            for index, cause in self.prober.damage().items()
        ]
        return [*self._folder_problems, *self._gaps, *damaged]

    def rank_moves(
        self,
        position: ChessPosition,
        moves: Iterable[str] | None = None,
        fifty_move_rule: bool = True,
    ) -> Ranking | None:
        """Judge these legal moves, or all, given the game's repetitions and its fifty-move count.

        With DTZ files, whoever always plays one of `best` wins a won game. Without the rule, no
        result is cursed or blessed. None if the tables do not cover the position and each move.
        """
        moves = position.legal_moves() if moves is None else list(moves)
        for by_dtz in (True, False):
            ranked = self.prober.rank(position, moves, fifty_move_rule, by_dtz)
            if ranked is not None:
                return Ranking({move: RankedMove(*ranked[move]) for move in moves}, by_dtz)
        return None

    def _files_in(self, folder: str) -> list[_File]:
        try:
            names = sorted(os.listdir(folder))
        except (OSError, ValueError) as error:
            # The system's own words would make XBoard give up on the engine.
            cause = "is missing" if isinstance(error, FileNotFoundError) else "cannot be read"
            self._folder_problems.append(f"the Syzygy folder {folder} {cause}")
            return []
        files = []
        for name in names:
            stem, suffix = os.path.splitext(name.lower())
            path = os.path.abspath(os.path.join(folder, name))
            if suffix not in (_WDL_SUFFIX, _DTZ_SUFFIX) or name.startswith("."):
                continue
            if not (ending := ending_named(stem)):
                self._skip(path, "no table has its name")
            elif (size := _size_of(path)) is None:
                self._skip(path, "it cannot be read")
            else:
                files.append(_File(ending, suffix == _DTZ_SUFFIX, path, size))
        if not files:
            self._folder_problems.append(f"no Syzygy tables in {folder}")
        return files

    def _skip(self, path: str, cause: str) -> None:
        self._folder_problems.append(_skipping(path, cause))


def _skipping(path: str, cause: str) -> str:
    return f"skipping the Syzygy file {path}: {cause}"


def _distinct(folders: str) -> list[str]:
    by_identity: dict[str, str] = {}
    for folder in filter(None, folders.split(os.pathsep)):
        try:
            by_identity.setdefault(os.path.normcase(os.path.realpath(folder)), folder)
        except (OSError, ValueError):
            by_identity.setdefault(folder, folder)
    return list(by_identity.values())


def _size_of(path: str) -> int | None:
    try:
        return os.path.getsize(path) if os.path.isfile(path) else None
    except OSError:
        return None


def _gaps_among(files: list[_File]) -> list[str]:
    """Having no DTZ files at all is a common choice, and so is having them for few pieces only."""
    wdl = dict.fromkeys(file.ending for file in files if not file.is_dtz)
    dtz = dict.fromkeys(file.ending for file in files if file.is_dtz)
    most_in_dtz = max(map(piece_count, dtz), default=0)
    gaps = {
        f"cannot be used without a {_WDL_SUFFIX} file": [
            ending + _DTZ_SUFFIX for ending in dtz if ending not in wdl
        ],
        "missing, and needed after a capture or a promotion": [
            ending + _WDL_SUFFIX for ending in lacking_for(wdl)
        ],
        "missing, so those endings are played without DTZ": [
            ending + _DTZ_SUFFIX
            for ending in wdl
            if ending not in dtz and piece_count(ending) <= most_in_dtz
        ],
    }
    return [f"Syzygy files {gap}: {_summary(names)}" for gap, names in gaps.items() if names]


def _summary(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
