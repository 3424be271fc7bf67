"""Saved games: ordinary PGN, with a few tags of our own so that a game can go on."""

import datetime
import re
from collections.abc import Mapping, Sequence

from ...engine.levels import MAX_ELO, MIN_ELO
from ...variants.endings import Ending
from ..common.checks import MAX_NAME_LENGTH, choose, read_typed_whole
from ..common.clock import TimeControl
from ..common.text import printable
from .original import Original, annotated_moves
from .pgn import BadGame, GameText, read_game, termination_tag, write_game
from .pgn.results import declared_ending
from .pgn.writing import write_tags
from .record import Record

FORMAT, SECOND_FORMAT = "1", "2"
"""The second adds PawnstormElo and the switches, and is written only for a game that needs it."""
_SWITCHES = {"take_backs": "TakeBacks", "touch_move": "TouchMove"}
_OURS = "Pawnstorm"
_ABOUT_THE_END = ("Termination", "TerminationDetails")
_ABOUT_THE_MOVES = ("TotalPlyCount", "CurrentPosition", "HashCode")
_NUMBER = r"([0-9]{1,7}(?:\.[0-9]+)?)"

# Writing


def write_pgn(
    record: Record,
    ending: Ending | None,
    own_tags: Mapping[str, str] | None = None,
    san: Sequence[str] | None = None,
) -> str:
    board, original = record.board, record.original
    if original and original.start_fen != board.root().fen():
        original = None
    tags = _kept_tags(record, ending, original) if original else _new_tags(record, ending)
    tags |= own_tags or {}
    if original and original.annotated:
        moves = annotated_moves(original.annotated, tuple(board.move_stack), tags["Result"])
        return write_tags(tags, board.root()) + moves
    return write_game(board, tags, san=san)


def _new_tags(record: Record, ending: Ending | None) -> dict[str, str]:
    return {
        "Event": "Casual game",
        "Date": datetime.date.today().strftime("%Y.%m.%d"),
        "White": record.white or _stand_in(record, "white"),
        "Black": record.black or _stand_in(record, "black"),
        **_ending_tags(record, ending),
        **_setting_tags(record),
    }


def _kept_tags(record: Record, ending: Ending | None, original: Original) -> dict[str, str]:
    """Those that the game came with. Only what has changed since then is written anew."""
    tags = {name: value for name, value in original.tags.items() if not _is_ours(name)}
    opened = _with_settings(Record(record.variant, record.board, None), original.tags)
    for color in ("white", "black"):
        name, tag = getattr(record, color), color.title()
        is_computer = record.human not in (color, "both")
        stands_in = not name and (is_computer or tags.get(tag) == _stand_in(opened, color))
        if stands_in or name != getattr(opened, color):
            tags[tag] = name or _stand_in(record, color)

    has_moved = tuple(record.board.move_stack) != original.moves
    if has_moved:
        tags = {name: value for name, value in tags.items() if name not in _ABOUT_THE_MOVES}
        tags |= {"PlyCount": str(len(record.board.move_stack))} if "PlyCount" in tags else {}
    if has_moved or ending != original.ending:
        tags = {name: value for name, value in tags.items() if name not in _ABOUT_THE_END}
        tags |= _ending_tags(record, ending)
    tags.setdefault("Result", ending.result if ending else "*")

    settings = _setting_tags(record)
    are_usual = settings == _setting_tags(Record(record.variant, record.board, None))
    return tags if are_usual and not any(map(_is_ours, original.tags)) else tags | settings


def _ending_tags(record: Record, ending: Ending | None) -> dict[str, str]:
    if ending is None:
        return {"Result": "*", "Termination": "unterminated"}
    return {
        "Result": ending.result,
        "Termination": termination_tag(ending.termination),
        "TerminationDetails": ending.describe(record.board.turn),
    }


def _setting_tags(record: Record) -> dict[str, str]:
    later = {} if record.elo is None else {"Elo": str(record.elo)}
    for setting, tag in _SWITCHES.items():
        if (is_on := getattr(record, setting)) != getattr(Record, setting):
            later[tag] = "on" if is_on else "off"
    ours = {"Format": SECOND_FORMAT if later else FORMAT, "Human": record.human}
    tags = {_OURS + name: value for name, value in (ours | {"Level": record.level} | later).items()}
    if record.control and record.times:
        tags["TimeControl"] = f"{record.control.seconds:g}+{record.control.increment:g}"
        tags[f"{_OURS}Clocks"] = "{:.3f} {:.3f}".format(*record.times)
    return tags


def _is_ours(tag: str) -> bool:
    return tag.lower().startswith(_OURS.lower())


def _stand_in(record: Record, color: str) -> str:
    """For a player who has no name."""
    skill = record.elo or record.level.title()
    return "Player" if record.human in (color, "both") else f"Pawnstorm {skill}"


# Reading


def read_record(source: GameText) -> Record:
    """Raises BadGame."""
    game = read_game(source)
    declared = declared_ending(game.tags, game.variant, game.board)
    try:
        record = _with_settings(Record(game.variant, game.board, declared), game.tags)
    except ValueError as error:
        raise BadGame(source.number, source.line, str(error)) from None
    return record._replace(original=Original.of(game, declared))


def _with_settings(record: Record, tags: Mapping[str, str]) -> Record:
    ours = {name[len(_OURS) :].lower(): value for name, value in tags.items() if _is_ours(name)}
    if ours.get("format", FORMAT) not in (FORMAT, SECOND_FORMAT):
        raise ValueError("the game was saved by a later Pawnstorm")
    record = record._replace(
        human=ours.get("human", record.human), level=ours.get("level", record.level)
    )
    if "elo" in ours:
        record = record._replace(elo=read_typed_whole(f"{_OURS}Elo", ours["elo"], MIN_ELO, MAX_ELO))
    for setting, tag in _SWITCHES.items():
        if tag.lower() in ours:
            is_on = choose(_OURS + tag, ours[tag.lower()], ("on", "off")) == "on"
            record = record._replace(**{setting: is_on})
    record = record._replace(white=_name(record, "white", tags), black=_name(record, "black", tags))
    control = re.fullmatch(rf"{_NUMBER}\+{_NUMBER}", tags.get("TimeControl", ""))
    times = re.fullmatch(rf"{_NUMBER} {_NUMBER}", ours.get("clocks", ""))
    if control and times:
        return record._replace(
            control=TimeControl(float(control[1]), float(control[2])),
            times=(float(times[1]), float(times[2])),
        )
    return record


def _name(record: Record, color: str, tags: Mapping[str, str]) -> str | None:
    name = printable(tags.get(color.title(), "")[:MAX_NAME_LENGTH])
    return None if name.strip() in ("", "?", _stand_in(record, color)) else name
