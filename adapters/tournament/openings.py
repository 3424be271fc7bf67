"""Openings from an EPD, FEN or PGN file. A bad or finished one spoils only itself."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chess

from ...variants import Variant, suggested_variant
from ..common.errors import GameError
from ..common.text import read_blocks
from ..formats.epd import read_positions
from ..formats.pgn import BadGame, GameText, read_game, split_games

_LOOKS_LIKE_PGN = re.compile(r"(?m)^[ \t]*(\[|1\s*\.\s*[A-Za-z\u2654-\u265f])")


class Opening(NamedTuple):
    fen: str
    moves: tuple[str, ...] = ()

    @classmethod
    def of(cls, board: chess.Board) -> "Opening":
        return cls(board.root().fen(), tuple(move.uci() for move in board.move_stack))

    def board(self, variant: Variant) -> chess.Board:
        board = variant.board(self.fen)
        for move in self.moves:
            board.push_uci(move)
        return board


class OpeningFile(NamedTuple):
    variant: Variant
    """That of the match."""
    openings: tuple[Opening, ...]
    notes: tuple[str, ...]
    """What is skipped, and why."""


class _Entry(NamedTuple):
    place: str
    variant: Variant
    opening: Opening | None = None
    objection: str = ""

    @classmethod
    def of(cls, place: str, variant: Variant, board: chess.Board) -> "_Entry":
        if variant.ending(board):
            return cls(place, variant, None, "the game is already over, so it is no opening")
        return cls(place, variant, Opening.of(board))


def read_opening_file(
    path: Path, variant: Variant, is_chosen: bool = True, plies: int | None = None
) -> OpeningFile:
    """Raises ValueError if it has no opening, or mostly those of another game.

    Unless the variant `is_chosen` by the user, a Chess960 opening makes it a Chess960 match.
    Games that are the same when cut after so many `plies` count once.
    """
    entries, notes = list(_entries(path, variant, plies)), []
    shuffled = next((entry for entry in entries if entry.variant.chess960_of == variant.name), None)
    if shuffled and not is_chosen:
        variant = shuffled.variant
        notes.append(f"{path}: {shuffled.place} is {variant.title}, and so the match is too")
        entries = [
            entry._replace(variant=variant) if entry.variant.name == variant.chess960_of else entry
            for entry in entries
        ]
    openings, objections, strangers = [], [], []
    for place, found, opening, objection in entries:
        if found.id != variant.id:
            both = f"the game is {found.describe()}, but the match is {variant.describe()}"
            strangers.append(f"{place}: {both}; give --variant {found.name}")
            objections.append(f"{place}: {both}")
        elif opening:
            openings.append(opening)
        else:
            objections.append(f"{place}: {objection}")
    if len(strangers) > len(openings):
        raise ValueError(f"{path}: {strangers[0]}")
    if not openings:
        raise ValueError(f"{path} holds no opening{f': {objections[0]}' if objections else ''}")
    notes += (f"{path}: skipped {objection}" for objection in objections)
    distinct = openings if plies is None else dict.fromkeys(openings)
    return OpeningFile(variant, tuple(distinct), tuple(notes))


def read_openings(path: Path, variant: Variant) -> tuple[Opening, ...]:
    """For a file that must be sound: raises ValueError where one would be skipped."""
    _, openings, notes = read_opening_file(path, variant)
    if notes:
        raise ValueError(notes[0])
    return openings


def read_first_release(path: Path, variant: Variant) -> tuple[Opening, ...]:
    """As 0.1.0 read positions: all as of the match's variant, and without `hmvc` and `fmvn`."""
    if not isinstance(text := _content(path), str):
        return read_openings(path, variant)
    return tuple(Opening(variant.board(found.fields).fen()) for found in read_positions(text))


def _content(path: Path) -> str | Iterator[GameText]:
    """The games of a PGN, or the text of a file of positions."""
    blocks = read_blocks(path)
    first = next(blocks)
    is_pgn = _LOOKS_LIKE_PGN.search(first) or path.suffix.lower() == ".pgn"
    return split_games(itertools.chain([first], blocks)) if is_pgn else first + "".join(blocks)


def _entries(path: Path, variant: Variant, plies: int | None) -> Iterator[_Entry]:
    content = _content(path)
    try:
        yield from (
            _positions(content, variant)
            if isinstance(content, str)
            else _games(content, variant, plies)
        )
    except GameError as error:
        raise ValueError(f"{path}: {error}") from None


def _games(sources: Iterator[GameText], variant: Variant, plies: int | None) -> Iterator[_Entry]:
    for source in sources:
        try:
            game = read_game(source, variant)
        except BadGame as error:
            yield _Entry(f"game {error.number}, line {error.line}", variant, None, error.cause)
        else:
            while plies is not None and len(game.board.move_stack) > plies:
                game.board.pop()
            yield _Entry.of(f"game {source.number}, line {source.line}", game.variant, game.board)


def _positions(text: str, variant: Variant) -> Iterator[_Entry]:
    for position in read_positions(text):
        line, fen = position.line, position.fen
        try:
            found = suggested_variant(fen, variant)
            yield _Entry.of(f"line {line}", found, found.board(fen))
        except ValueError as error:
            yield _Entry(f"line {line}", variant, None, str(error))
