"""Sheets from lichess's file of puzzles, which is read a line at a time."""

import contextlib
import csv
import functools
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from xopen import xopen

from ...variants import make_variant
from ...variants.exercises import Exercise
from ...variants.wording import counted, listed, quoted, side_name
from ..common.records import read_fields, without_nulls
from ..formats.notation import play_typed
from .sheets import OWNED, Sheet, SheetChoice, find_theme, theme_key

_RATINGS = {"easy": range(1000), "medium": range(1000, 1400), "hard": range(1400, 10_000)}
_COLUMNS = ("FEN", "Moves", "Rating", "Themes")
_LONGEST_LINE = 10_000
_CHESS = make_variant()


class _Row(NamedTuple):
    rating: int
    line: int
    fen: str
    moves: str
    themes: str
    name: str


class _BadFile(ValueError):
    pass


@contextlib.contextmanager
def _lines_of(path: Path) -> Iterator[Iterator[str]]:
    try:
        with xopen(path, "rt", threads=0, encoding="utf-8-sig", errors="replace") as file:
            yield map(_whole, iter(functools.partial(file.readline, _LONGEST_LINE), ""))
    except _BadFile as error:
        raise ValueError(f"{path}: {error}") from None
    except Exception as error:  # each kind of compression has errors of its own
        cause = getattr(error, "strerror", None) or f"it is damaged ({error})"
        raise ValueError(f"cannot read {path}: {cause}") from None


def _whole(line: str) -> str:
    if len(line) >= _LONGEST_LINE or "\0" in line:
        raise _BadFile(f"it is not CSV in UTF-8, with at most {_LONGEST_LINE:,} characters a line")
    return line


def _rows(path: Path) -> Iterator[_Row]:
    with _lines_of(path) as lines:
        numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip(",;\t \n"))
        before, heading = next(numbered, (0, ""))
        separator = max(",;\t", key=heading.count)
        names = [name.strip(' "\n').lower() for name in heading.split(separator)]
        if missing := [name for name in _COLUMNS if name.lower() not in names]:
            raise _BadFile(f"its first line must name the columns, and lacks {listed(missing)}")
        rows = csv.DictReader(lines, names, restval="", delimiter=separator, skipinitialspace=True)
        for row in rows:
            fen, moves, rating, themes = (row[name.lower()].strip() for name in _COLUMNS)
            line = before + rows.line_num
            if rating.isdecimal() and len(rating) < 5:
                yield _Row(int(rating), line, fen, moves, themes, row.get("puzzleid", ""))
            elif fen or moves or rating:
                raise _BadFile(f"line {line}: the rating {quoted(rating)} is not a whole number")


def _exercise(path: Path, row: _Row, theme: str | None) -> Exercise:
    """The first move is the opponent's."""
    try:
        board = _CHESS.board(row.fen)
        play_typed(board, row.moves.split())
        if len(board.move_stack) < 2:
            raise ValueError("a puzzle has the opponent's move, and then the answer")
    except ValueError as error:
        raise ValueError(f"{path}: line {row.line}: {error}") from None
    mates = board.is_checkmate() and len(board.move_stack) % 2 == 0
    line = [board.pop() for _ in board.move_stack[1:]][::-1]
    side, motifs = side_name(board.turn), row.themes.split()
    aim = f"mate in {(len(line) + 1) // 2}" if mates else "find the best move"
    ideas = [name for motif, name in _CHESS.themes.items() if motif in motifs]
    idea = theme if theme in ideas else listed(ideas) or (aim if mates else "combination")
    name = f" {row.name}" * (row.name.isascii() and row.name.isalnum() and len(row.name) < 20)
    source = f"Lichess puzzle{name}, rated {row.rating}."
    task = f"{side} to move{' and' if mates else ':'} {aim}"
    return Exercise(board, line, task, str(idea), "The answer is {}", motifs, row.rating, source)


def lichess_sheet(path: Path, number: int, count: int, difficulty: str, theme: str | None) -> Sheet:
    """Each number owns the next puzzles of the file that fit. Raises ValueError."""
    given = read_fields([SheetChoice], without_nulls(locals()))
    count, difficulty = given["count"], given["difficulty"]
    motif = theme and (find_theme(_CHESS, theme) or theme)
    key, subject = theme_key(motif or ""), _CHESS.themes.get(motif or "", motif)
    fitting = (
        row
        for row in _rows(path)
        if row.rating in _RATINGS[difficulty] and (not key or key in row.themes.lower().split())
    )
    seen, rows = 0, list[_Row]()
    for seen, row in enumerate(itertools.islice(fitting, number * OWNED), 1):
        rows += [row] * (seen > (number - 1) * OWNED)
    if len(rows) < count:
        which = counted(seen, f"{difficulty} puzzle") + f" of the theme {quoted(theme)}" * bool(key)
        sheets = (seen - count) // OWNED + 1
        enough = f"enough for {counted(sheets, 'sheet')}" if sheets > 0 else "too few for a sheet"
        raise ValueError(f"{path} has {which}, which is {enough}")
    exercises = [_exercise(path, row, subject) for row in sorted(rows)[:count]]
    return Sheet(number, difficulty, _CHESS, exercises, subject or "", "from lichess.org")
