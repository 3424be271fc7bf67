"""A game as a front end is told of it."""

from typing import Annotated, TypedDict

from ..common.records import Color


class ClockState(TypedDict):
    control: str
    white: float
    black: float
    running: Color | None


class State(TypedDict):
    variant: Annotated[str, "the game's name"]
    rules: Annotated[dict[str, str | bool] | None, "its options that are rules; null in chess"]
    level: Annotated[str, "the computer's"]
    human: Annotated[str, "the colour of the person, or `both`"]
    start_fen: Annotated[str, "the position before the first move"]
    fen: Annotated[str, "the position now"]
    turn: Annotated[Color, "the side to move"]
    check: Annotated[bool, "whether it is in check"]
    moves: Annotated[list[str], "the moves played"]
    san: Annotated[list[str], "the same in standard notation"]
    legal: Annotated[list[str], "the moves allowed now"]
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
