"""Saved games: ordinary PGN, with a few tags of our own so that a game can go on."""

import datetime
import itertools
import re
from collections.abc import Mapping

from ...variants.endings import Ending, flag_fall
from ..common.clock import TimeControl
from ..common.errors import GameError
from .pgn import ReadGame, read_games, termination_tag, write_game
from .record import Record

FORMAT = "1"
_NUMBER = r"([0-9]{1,7}(?:\.[0-9]+)?)"


def write_pgn(
    record: Record, ending: Ending | None, own_tags: Mapping[str, str] | None = None
) -> str:
    def name(color: str) -> str:
        return "Player" if record.human in (color, "both") else f"Pawnstorm {record.level.title()}"

    tags = {
        "Event": "Casual game",
        "Date": datetime.date.today().strftime("%Y.%m.%d"),
        "White": name("white"),
        "Black": name("black"),
        "Result": ending.result if ending else "*",
        "Termination": termination_tag(ending.termination) if ending else "unterminated",
        "PawnstormFormat": FORMAT,
        "PawnstormHuman": record.human,
        "PawnstormLevel": record.level,
    }
    if ending:
        tags["TerminationDetails"] = ending.describe(record.board.turn)
    if record.control and record.times:
        tags["TimeControl"] = f"{record.control.seconds:g}+{record.control.increment:g}"
        tags["PawnstormClocks"] = "{:.3f} {:.3f}".format(*record.times)
    return write_game(record.board, {**tags, **(own_tags or {})})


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
    if tags.get("PawnstormFormat", FORMAT) != FORMAT:
        raise GameError("bad_pgn", "the game was saved by a later Pawnstorm")
    record = Record(game.variant, game.board, _declared(game))
    record = record._replace(
        human=tags.get("PawnstormHuman", record.human),
        level=tags.get("PawnstormLevel", record.level),
    )
    control = re.fullmatch(rf"{_NUMBER}\+{_NUMBER}", tags.get("TimeControl", ""))
    times = re.fullmatch(rf"{_NUMBER} {_NUMBER}", tags.get("PawnstormClocks", ""))
    if control and times:
        return record._replace(
            control=TimeControl(float(control[1]), float(control[2])),
            times=(float(times[1]), float(times[2])),
        )
    return record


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
