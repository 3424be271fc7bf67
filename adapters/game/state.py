"""A game as a front end is told of it."""

from typing import Annotated, TypedDict

import chess

from ..common.clock import Clock
from ..common.diagram import Castles
from ..common.records import Color, color_name


class ClockState(TypedDict):
    control: str
    white: float
    black: float
    running: Color | None


class State(TypedDict):
    variant: Annotated[str, "the game's name"]
    rules: Annotated[dict[str, str | bool] | None, "its options that are rules; null in chess"]
    level: Annotated[str, "the computer's, or the one nearest to `elo`"]
    elo: Annotated[int | None, "the computer's rating, or null if it plays by `level`"]
    human: Annotated[str, "the colour of the person, or `both`"]
    white: Annotated[str | None, "the player's name, or null"]
    black: Annotated[str | None, "the player's name, or null"]
    start_fen: Annotated[str, "the position before the first move"]
    fen: Annotated[str, "the position now"]
    turn: Annotated[Color, "the side to move"]
    check: Annotated[bool, "whether it is in check"]
    moves: Annotated[list[str], "the moves played"]
    san: Annotated[list[str], "the same in standard notation"]
    legal: Annotated[list[str], "the moves allowed now"]
    castles: Castles
    result: Annotated[str, "as in PGN; `*` until the game ends"]
    termination: Annotated[str | None, "[how it ended](game.md#rules), or null"]
    winner: Annotated[Color | None, "a colour, or null"]
    message: Annotated[str | None, "the ending in words, or null"]
    computer_to_move: Annotated[bool, "whether `reply` would work"]
    draw_offer: Annotated[Color | None, "the colour whose offer stands, or null"]
    can_take_back: Annotated[bool, "whether `take_back` would work"]
    touch_move: Annotated[bool, "the setting"]
    touched: Annotated[str | None, "the square of the piece that has to move, or null"]
    clock: Annotated[ClockState | None, "each side's seconds, or null"]


def side_or_none(color: chess.Color | None) -> Color | None:
    return None if color is None else color_name(color)


def clock_state(clock: Clock) -> ClockState:
    white, black = (round(seconds, 3) for seconds in clock.times)
    running = side_or_none(clock.running)
    return {"control": str(clock.control), "white": white, "black": black, "running": running}
