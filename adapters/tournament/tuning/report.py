"""A tuning's values: as a table, as JSON, and as a page with each one's path."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ...common.files import replace_file
from ...common.templates import render
from ..players import Player
from ..reports.report import round_numbers
from ..reports.tables import Table
from .spsa import Spsa

FORMAT = 1
"""Of `results.json`."""
_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 385, 10, 160


class _Plot(NamedTuple):
    """One value's path, in the picture's coordinates."""

    name: str
    path: str
    marks: list[tuple[str, float]]
    """Values, each with its y."""
    games: list[tuple[int, float]]


class Tuned(NamedTuple):
    spsa: Spsa
    fields: Mapping[str, str]
    """The player as it was given."""
    player: Player
    notes: list[str]

    def summary(self) -> str:
        done, total = 2 * self.spsa.done, 2 * self.spsa.pairs
        state = "" if done == total else f" of {total:,}, unfinished"
        return f"{self.player.name} at {self.player.pace.describe()}: {done:,} games{state}"

    def settings(self) -> dict[str, str]:
        values = zip(self.spsa.knobs, self.spsa.settled(), strict=True)
        return {knob.name: knob.setting(value) for knob, value in values}

    def spec(self, name: str, settings: Mapping[str, str]) -> str:
        """The player with these options, as a match takes it."""
        options = {f"option.{option}": text for option, text in settings.items()}
        replaced = {"base", "name", *map(str.lower, options)}
        kept = {key: text for key, text in self.fields.items() if key.lower() not in replaced}
        parts = [f"{key}={text}" for key, text in (kept | {"name": name} | options).items()]
        return ",".join([self.fields["base"], *parts] if "base" in self.fields else parts)

    def table(self) -> Table:
        rows = [
            [
                knob.name,
                knob.setting(knob.start),
                tuned,
                f"{knob.low:g} to {knob.high:g}",
                f"{knob.step:.3g}",
            ]
            for knob, tuned in zip(self.spsa.knobs, self.settings().values(), strict=True)
        ]
        return Table("Values", ["Option", "Start", "Tuned", "Range", "Step"], rows)

    def as_json(self) -> dict[str, Any]:
        spsa, settings = self.spsa, self.settings()
        return {
            "format": FORMAT,
            "finished": spsa.done == spsa.pairs,
            "games": 2 * spsa.done,
            "values": {name: json.loads(text) for name, text in settings.items()},
            "player": self.spec("Tuned", settings),
            "options": [
                {**knob._asdict(), "path": [[2 * done, at[place]] for done, at in spsa.path]}
                for place, knob in enumerate(spsa.knobs)
            ],
        }

    def write(self, folder: Path, is_live: bool) -> None:
        replace_file(folder / "results.json", json.dumps(self.as_json(), allow_nan=False) + "\n")
        page = render(
            Path(__file__).parents[1] / "reports" / "tuning.html.jinja",
            title="Pawnstorm tuning",
            is_live=is_live,
            paragraphs=[f"{self.summary()}.", *self.notes],
            plots=[self._plot(place) for place in range(len(self.spsa.knobs))],
            tables=[self.table()],
            spec=self.spec("Tuned", self.settings()),
            edges=(_LEFT, _RIGHT, _BOTTOM),
        )
        replace_file(folder / "report.html", page)

    def _plot(self, place: int) -> _Plot:
        spsa, knob = self.spsa, self.spsa.knobs[place]
        path = [(done, at[place]) for done, at in [*spsa.path, (spsa.done, spsa.values)]]
        # A step to either side keeps mere noise from filling the picture.
        lowest = knob.clamped(min(value for _, value in path) - knob.step)
        highest = knob.clamped(max(value for _, value in path) + knob.step)
        scale = 1 if knob.is_whole else 10**9
        marks = round_numbers(lowest * scale, highest * scale, 4)

        def x(games: int) -> float:
            return round(_LEFT + (_RIGHT - _LEFT) * games / (2 * spsa.pairs), 1)

        def y(value: float) -> float:
            share = (value - marks[0]) / (marks[-1] - marks[0])
            return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)

        games = [count for count in round_numbers(0, 2 * spsa.pairs, 4) if count <= 2 * spsa.pairs]
        return _Plot(
            knob.name,
            "L".join(f"{x(2 * done)} {y(value * scale)}" for done, value in path),
            [(f"{mark / scale:g}", y(mark)) for mark in marks],
            [(count, x(count)) for count in games],
        )
