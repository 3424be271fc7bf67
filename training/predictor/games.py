"""The games, and which of their players are kept out of training."""

import csv
import gzip
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import chess

from pawnstorm.engine.core import ChessPosition
from pawnstorm.variants.chess.fen import START_FEN, read_fen

Part = Literal["training", "validation", "test"]

TARGET = "2022-rapid"
"""The file whose players the predictor imitates, and whose ratings are the levels' scale."""
SETTINGS = 8
_PARTS: dict[int, Part] = {0: "test", 1: "validation"}
_ONE_PLAYER_IN = 32
_GAMES_PER_PLAYER = 50
_RAPID_SECONDS, _USUAL_MOVES = 480, 40


class Game(NamedTuple):
    parts: tuple[Part, Part]
    """White's, and Black's."""
    players: tuple[int, int]
    ratings: tuple[int, int]
    setting: int
    """Its file and its pace, since a rating means something else in each. 0 is the target's."""
    moves: str


class Turn(NamedTuple):
    board: chess.Board
    """It is the same object for a whole game, and moves on."""
    position: ChessPosition
    move: chess.Move
    rating: int
    part: Part


def read_games(folder: Path) -> list[Game]:
    """Raises ValueError, naming the file and the line, or OSError."""
    paths = sorted(folder.glob("*.tsv.gz"), key=lambda path: (_name(path) != TARGET, path))
    if not paths or _name(paths[0]) != TARGET:
        raise ValueError(f"there is no {TARGET}.tsv.gz in {folder}")
    if len(paths) > SETTINGS // 2:
        raise ValueError(f"{folder} has more than {SETTINGS // 2} files of games")
    held_out: dict[int, Part] = {}
    return [game for number, path in enumerate(paths) for game in _games_in(path, number, held_out)]


def _name(path: Path) -> str:
    return path.name.removesuffix(".tsv.gz")


def _games_in(path: Path, number: int, held_out: dict[int, Part]) -> Iterator[Game]:
    """The first file adds to the held-out players, some of whom have games in the others too."""
    with gzip.open(path, "rt", encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", restval="")
        try:
            for row in rows:
                white, black = int(row["white"]), int(row["black"])
                for player in (white, black):
                    if number == 0 and player % _ONE_PLAYER_IN in _PARTS:
                        held_out[player] = _PARTS[player % _ONE_PLAYER_IN]
                yield Game(
                    (held_out.get(white, "training"), held_out.get(black, "training")),
                    (white, black),
                    (int(row["white_rating"]), int(row["black_rating"])),
                    2 * number + _is_blitz(row["clock"]),
                    row["moves"],
                )
        except KeyError as error:
            raise ValueError(f"{path} has no column {error}") from None
        except (ValueError, EOFError, csv.Error, gzip.BadGzipFile, zlib.error) as error:
            raise ValueError(f"cannot read {path} at line {rows.line_num}: {error}") from None


def _is_blitz(clock: str) -> bool:
    if clock == "-":
        return False
    seconds, increment = map(int, clock.split("+"))
    return seconds + _USUAL_MOVES * increment < _RAPID_SECONDS


def games_for(part: Part, games: list[Game]) -> list[Game]:
    """Training never sees a game of a held-out player, not even the opponent's moves."""
    if part == "training":
        return list(_of_many_players(game for game in games if game.parts == (part, part)))
    return [game for game in games if game.setting == 0 and part in game.parts]


def _of_many_players(games: Iterable[Game]) -> Iterator[Game]:
    """A few people have played hundreds of the games, and would set the style."""
    played: Counter[int] = Counter()
    for game in games:
        if min(played[player] for player in game.players) < _GAMES_PER_PLAYER:
            played.update(game.players)
            yield game


def turns_of(game: Game) -> Iterator[Turn]:
    """Up to its first illegal move."""
    board, position = chess.Board(), read_fen(START_FEN)
    for ply, text in enumerate(game.moves.split()):
        try:
            move = board.parse_san(text)
            after = position.after(move.uci())
        except ValueError:
            return
        yield Turn(board, position, move, game.ratings[ply % 2], game.parts[ply % 2])
        board.push(move)
        position = after
