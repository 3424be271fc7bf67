"""What the referee needs to know besides the players."""

import dataclasses
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...variants import OPTIONS, Variant, make_variant
from ...variants.wording import quoted
from ..common.checks import read_flag, read_typed_whole
from ..common.syzygy import read_syzygy

KEYS = ("variant", *OPTIONS, "draw", "resign", "tablebase", "timeout", "syzygy", "log")


class DrawRule(NamedTuple):
    """A draw once both sides' scores stay this near zero for `moves` moves after `from_move`."""

    from_move: int
    moves: int
    centipawns: int


class ResignRule(NamedTuple):
    """A win once both sides' scores agree on this lead for `moves` moves."""

    moves: int
    centipawns: int


@dataclasses.dataclass(frozen=True)
class Conditions:
    variant: Variant = dataclasses.field(default_factory=make_variant)
    draw: DrawRule | None = None
    resign: ResignRule | None = None
    timeout: int = 60
    """Seconds to wait for an engine that has no clock."""
    syzygy: str | None = None
    """Folders of endgame tables, for every engine that takes them."""
    tablebase: str | None = None
    """The same for the referee, who ends a game once they know its result."""
    log: bool = False


def parts_of(settings: Mapping[str, Any], key: str, form: str) -> list[object]:
    """A setting of several numbers, as a list or with commas. Empty if it is not given."""
    value = settings.get(key, [])
    parts: list[object] = list(value if isinstance(value, list) else str(value).split(","))
    if key in settings and (len(parts) != form.count(",") + 1 or isinstance(value, dict)):
        raise ValueError(f"{key} takes {form}, not {quoted(value)}")
    return parts


def read_conditions(settings: Mapping[str, Any]) -> Conditions:
    """Raises ValueError, naming the setting that is wrong."""
    options = {name: settings[name] for name in OPTIONS if name in settings}
    variant = make_variant(settings.get("variant"), **options)
    draw = [read_typed_whole("draw", one, 0) for one in parts_of(settings, "draw", "FROM,MOVES,CP")]
    resign = [read_typed_whole("resign", one) for one in parts_of(settings, "resign", "MOVES,CP")]
    syzygy, tablebase = (read_syzygy(settings.get(key)) for key in ("syzygy", "tablebase"))
    if tablebase and type(variant).table_ending is Variant.table_ending:
        raise ValueError(f"there is no tablebase for {variant.title.lower()}")
    return Conditions(
        variant,
        DrawRule(draw[0], read_typed_whole("draw's MOVES", draw[1]), draw[2]) if draw else None,
        ResignRule(*resign) if resign else None,
        read_typed_whole("timeout", settings.get("timeout", Conditions.timeout), 1, 1_000_000),
        syzygy.folders if syzygy else None,
        tablebase.folders if tablebase else None,
        read_flag("log", settings.get("log", False)),
    )
