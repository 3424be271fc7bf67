"""Fits the scale of scores, and the chances that go with a score, to how games ended."""

import io
import itertools
from collections.abc import Sequence
from pathlib import Path

import chess.pgn
import numpy as np
from numpy.typing import NDArray

from pawnstorm.adapters.common.text import read_text
from pawnstorm.engine import scores

_RESULTS = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}
_LEAST_GAMES = 100
_MOST_CENTIPAWNS = 400
_BANDS = (0, 25, 50, 75, 100, 150, 200, 300, _MOST_CENTIPAWNS + 1)

Integers = NDArray[np.int64]


class _QuietBuilder(chess.pgn.GameBuilder[chess.pgn.Game]):
    def handle_error(self, error: Exception) -> None:
        """A game counts up to its first unreadable move."""


def scores_and_results(paths: Sequence[Path]) -> tuple[Integers, Integers]:
    """Each score in the games' comments, and the game's result, both for the side ahead."""
    rows: list[tuple[int, int]] = []
    games = 0
    for path in paths:
        text = io.StringIO(read_text(path))
        while game := chess.pgn.read_game(text, Visitor=_QuietBuilder):
            rows_before = len(rows)
            if (result := _RESULTS.get(game.headers["Result"].strip())) is None:
                continue
            for node in game.mainline():
                lead = score.white().score() if (score := node.eval()) else None
                if lead is not None and abs(lead) <= _MOST_CENTIPAWNS:
                    rows.append((lead, result) if lead >= 0 else (-lead, -result))
            games += len(rows) > rows_before
    if games < _LEAST_GAMES:
        raise ValueError(
            f"a fit needs {_LEAST_GAMES} finished games with scores, as `pawnstorm match` writes"
            f" them, and the files hold {games}"
        )
    leads, results = np.array(rows).T
    return leads, results


def _chances(leads: Integers, even_odds: float, spread: float) -> NDArray[np.float64]:
    """Of a loss, a draw and a win: `scores.chances`, for any constants."""
    win, loss = (0.5 + 0.5 * np.tanh((lead - even_odds) / (2 * spread)) for lead in (leads, -leads))
    return np.stack([loss, 1 - win - loss, win])


def fit(leads: Integers, results: Integers) -> tuple[int, int]:
    """The likeliest even-odds lead and spread, in the games' own centipawns."""
    counts = np.zeros((3, _MOST_CENTIPAWNS + 1))
    np.add.at(counts, (results + 1, leads), 1)
    every_lead = np.arange(_MOST_CENTIPAWNS + 1)

    def likelihood(constants: tuple[int, int]) -> float:
        return float((counts * np.log(_chances(every_lead, *constants) + 1e-12)).sum())

    return max(
        ((lead, spread) for lead in range(20, 301) for spread in range(10, 151)), key=likelihood
    )


def describe_fit(leads: Integers, results: Integers) -> str:
    even_odds, spread = fit(leads, results)
    expected = _chances(leads, even_odds, spread)
    lines = [
        f"{len(leads):,} scores, and how their games ended, in percent",
        f"{'played':>30}{'fitted':>15}",
        f"{'lead':>15}" + "  win draw loss" * 2,
    ]
    for low, high in itertools.pairwise(_BANDS):
        if (band := (low <= leads) & (leads < high)).any():
            played = [np.mean(results[band] == result) for result in (1, 0, -1)]
            shares = [*played, *expected[::-1, band].mean(1)]
            lines.append(
                f"  {low:3} to {high - 1:3} cp" + "".join(f"{100 * s:5.0f}" for s in shares)
            )
    ratio = even_odds / scores.EVEN_ODDS_LEAD
    constants = f"{round(scores.POINTS_AT_EVEN_ODDS * ratio)}, {round(spread / ratio)}"
    return "\n".join([*lines, f"For engine/scores.py: POINTS_AT_EVEN_ODDS, SPREAD = {constants}"])
