"""Saved games: ordinary PGN, with a few tags of our own so that a game can go on."""

import datetime
import itertools
import re
from collections.abc import Mapping, Sequence

from ...engine.levels import MAX_ELO, MIN_ELO
from ...variants.endings import Ending, flag_fall
from ..common.checks import MAX_NAME_LENGTH, read_typed_whole
from ..common.clock import TimeControl
from ..common.errors import GameError
from ..common.text import printable
from .pgn import ReadGame, read_games, termination_tag, write_game
from .record import Record

FORMAT, RATED_FORMAT = "1", "2"
"""The second adds PawnstormElo, and is written only for a game that needs it."""
_NUMBER = r"([0-9]{1,7}(?:\.[0-9]+)?)"


def _stand_in(record: Record, color: str) -> str:
    """For a player who has no name."""
    skill = record.elo or record.level.title()
    return "Player" if record.human in (color, "both") else f"Pawnstorm {skill}"


def write_pgn(
    record: Record,
    ending: Ending | None,
    own_tags: Mapping[str, str] | None = None,
    san: Sequence[str] | None = None,
) -> str:
    tags = {
        "Event": "Casual game",
        "Date": datetime.date.today().strftime("%Y.%m.%d"),
        "White": record.white or _stand_in(record, "white"),
        "Black": record.black or _stand_in(record, "black"),
        "Result": ending.result if ending else "*",
        "Termination": termination_tag(ending.termination) if ending else "unterminated",
        "PawnstormFormat": FORMAT,
        "PawnstormHuman": record.human,
        "PawnstormLevel": record.level,
    }
    if record.elo is not None:
        tags |= {"PawnstormFormat": RATED_FORMAT, "PawnstormElo": str(record.elo)}
    if ending:
        tags["TerminationDetails"] = ending.describe(record.board.turn)
    if record.control and record.times:
        tags["TimeControl"] = f"{record.control.seconds:g}+{record.control.increment:g}"
        tags["PawnstormClocks"] = "{:.3f} {:.3f}".format(*record.times)
    return write_game(record.board, {**tags, **(own_tags or {})}, san=san)


def read_pgn(text: str, number: int = 1) -> Record:
    """The game with this number in the text. Raises GameError."""
    try:
        games = list(itertools.islice(read_games(text), max(number, 0)))
    except ValueError as error:
        raise GameError("bad_pgn", str(error)) from None
    if not 1 <= number <= len(games):
        raise GameError("bad_pgn", f"the PGN has no game{f' number {number}' * (number != 1)}")
    return record_of(games[-1])


def record_of(game: ReadGame) -> Record:
    tags = game.tags
    if tags.get("PawnstormFormat", FORMAT) not in (FORMAT, RATED_FORMAT):
        raise GameError("bad_pgn", "the game was saved by a later Pawnstorm")
    record = Record(game.variant, game.board, _declared(game))
    record = record._replace(
        human=tags.get("PawnstormHuman", record.human),
        level=tags.get("PawnstormLevel", record.level),
        elo=_elo(tags),
    )
    record = record._replace(white=_name(record, "white", tags), black=_name(record, "black", tags))
    control = re.fullmatch(rf"{_NUMBER}\+{_NUMBER}", tags.get("TimeControl", ""))
    times = re.fullmatch(rf"{_NUMBER} {_NUMBER}", tags.get("PawnstormClocks", ""))
    if control and times:
        return record._replace(
            control=TimeControl(float(control[1]), float(control[2])),
            times=(float(times[1]), float(times[2])),
        )
    return record


def _elo(tags: Mapping[str, str]) -> int | None:
    if "PawnstormElo" not in tags:
        return None
    try:
        return read_typed_whole("PawnstormElo", tags["PawnstormElo"], MIN_ELO, MAX_ELO)
    except ValueError as error:
        raise GameError("bad_pgn", str(error)) from None


def _name(record: Record, color: str, tags: Mapping[str, str]) -> str | None:
    name = printable(tags.get(color.title(), ""))[:MAX_NAME_LENGTH]
    return None if name.strip() in ("", "?", _stand_in(record, color)) else name


def _declared(game: ReadGame) -> Ending | None:
    """The ending that the result stands for, unless the board shows it already."""
    winners = {"1-0": True, "0-1": False, "1/2-1/2": None}
    result, shown = game.tags.get("Result", "*"), game.variant.ending(game.board)
    if result not in winners or (shown and (shown.result == result or not game.board.legal_moves)):
        return None
    winner = winners[result]
    on_time = "time" in game.tags.get("Termination", "").lower()
    if winner is not None:
        return Ending(winner, "time" if on_time else "resignation")
    flag = flag_fall(game.board)
    return flag if on_time and flag.winner is None else Ending(None, "agreement")
