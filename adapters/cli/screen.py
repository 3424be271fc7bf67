"""Talking with a person at a terminal, or with a pipe in their place."""

import sys

import chess
from rich.console import Console

from ..common.text import decoded
from .diagram import coloured_diagram, plain_diagram

_LONGEST_INPUT = 1000


class Screen:
    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
        self.say = self._console.print

    def show(self, board: chess.Board, from_white: bool) -> None:
        console = self._console
        has_colours = console.color_system and not (console.no_color or console.options.ascii_only)
        self.say()
        self.say((coloured_diagram if has_colours else plain_diagram)(board, from_white))

    def ask(self, prompt: str) -> str | None:
        """A typed line, or None when the person wants to leave."""
        self.say(f"{prompt}> ", end="")
        data = rest = sys.stdin.buffer.readline(_LONGEST_INPUT) if sys.stdin else b""
        while len(rest) == _LONGEST_INPUT and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(_LONGEST_INPUT)
        text = decoded(data.replace(b"\0", b"").lstrip(b"\xff\xfe")).strip()
        return None if not data or text.lower() in ("quit", "exit", "q") else text
