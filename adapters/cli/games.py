"""The games of a PGN file, for every command that takes one."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from ..common.errors import GameError
from ..formats.pgn import BadGame, GameText, ReadGame, find_game, games_in, read_each, read_game
from . import flags

_MOST_IN_ONE_LINE = 3


@contextlib.contextmanager
def naming(path: Path) -> Iterator[None]:
    """What is wrong inside a file is told with the file's name."""
    try:
        yield
    except GameError as error:
        raise ValueError(f"{path}: {error}") from None


def one_game(path: Path, number: int) -> GameText:
    return find_game(games_in(path), number)


class GamesOfFile:
    """All games that can be read, or the one with this number. Raises ValueError if there is none.

    Each skipped game, and each problem of another, is named on standard error.
    """

    def __init__(self, path: Path, number: int | None = None) -> None:
        self._path, self._number = path, number
        self.skipped: list[dict[str, object]] = []
        """Ready for JSON."""
        self._untold: list[BadGame] = []
        self._is_telling = False

    def __iter__(self) -> Iterator[ReadGame]:
        has_one = False
        with naming(self._path):
            for game in self._games():
                has_one = True
                self._tell_of_skipped()
                flags.tell_problems([f"{self._path}: {problem}" for problem in game.problems])
                yield game
            if not has_one:
                causes = "; ".join(map(str, self._untold))
                none = "none of its games can be read" if self.skipped else "it holds no game"
                raise GameError("bad_pgn", causes or none)

    def _games(self) -> Iterator[ReadGame]:
        if self._number:
            yield read_game(one_game(self._path, self._number))
        else:
            yield from read_each(games_in(self._path), self._skip)

    def _skip(self, error: BadGame) -> None:
        """The first few wait: if they are all that the file has, they make up its refusal."""
        self.skipped.append({"number": error.number, "line": error.line, "cause": error.cause})
        self._untold.append(error)
        if self._is_telling or len(self._untold) > _MOST_IN_ONE_LINE:
            self._tell_of_skipped()

    def _tell_of_skipped(self) -> None:
        flags.tell_problems([f"{self._path}: skipped {error}" for error in self._untold])
        self._untold, self._is_telling = [], True
