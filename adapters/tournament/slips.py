"""Settings that are valid, but seldom mean what the user had in mind."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...variants.wording import quoted
from .players import SETTING_AFTER_SPACE, fields_of, read_each, read_pace


def slips(settings: Mapping[str, Any]) -> Iterator[str]:
    """A warning for each. The settings must have been read without an error."""
    players, each = list(map(fields_of, settings.get("players", []))), read_each(settings)
    has_engine = [bool((each | fields).keys() & {"cmd", "base"}) for fields in players]
    for place, fields in enumerate(players):
        if len(fields) == 1 and not has_engine[place] and any(has_engine[:place]):
            ((key, text),) = fields.items()
            yield (
                f"Warning: {quoted(f'{key}={text}')} is a player of its own, Pawnstorm at full"
                " strength. To make it a setting of another, join them by a comma."
            )
        for text in filter(SETTING_AFTER_SPACE.search, fields.values()):
            yield f"Warning: {quoted(text)} is one value. Settings are parted by commas."
    if players and read_pace(settings) and all(map(read_pace, players)):
        yield "Warning: every player has limits of its own, so those of the match do nothing."
