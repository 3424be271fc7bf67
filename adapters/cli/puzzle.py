"""`pawnstorm puzzle`."""

import json
from typing import Annotated

from ..exercises.daily import Attempt, daily_json, puzzle_for, read_date
from . import flags
from .flags import option
from .screen import Screen


def puzzle(
    date: Annotated[str | None, option("YYYY-MM-DD", "Today by default.")] = None,
    as_json: flags.Json = False,
) -> None:
    """Play the day's chess puzzle."""
    day = read_date(date)
    attempt = Attempt(puzzle_for(day))
    facts = daily_json(day)
    if as_json:
        print(json.dumps(facts))
        return
    screen, from_white = Screen(), attempt.board.turn
    screen.say("Puzzle of {date} ({difficulty}): {task}.".format(**facts))
    screen.say("Type a move, or hint, solution or quit.")
    screen.show(attempt.board, from_white)
    while not attempt.is_solved and (text := screen.ask("Your move")) is not None:
        if text.lower() == "solution":
            screen.say("{solution} ({theme})".format(**facts))
            return
        if text.lower() in ("", "hint", "help"):
            screen.say(
                attempt.hint()["text"] if text else "Type a move, or hint, solution or quit."
            )
            continue
        try:
            attempt.play(text)
        except ValueError as error:
            screen.say(f"Sorry: {error}.")
            continue
        if attempt.was_right:
            screen.show(attempt.board, from_white)
            screen.say(f"Right! {attempt.as_json()['text']}")
        else:
            screen.say("That is not it. Try again.")
    if attempt.is_solved:
        screen.say(f"Solved. The theme was: {attempt.puzzle.theme}.")
