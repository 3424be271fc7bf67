"""Long work that a caller may take in slices, by sending the same message again."""

import math
import time
from collections.abc import Callable, Iterator

import chess

from ..common.records import Message

Work = Callable[[Message, chess.Board], Iterator[Message]]
"""Gives its answer so far after each short step."""


class Slices:
    """Keeps the one piece of work that was last left unfinished."""

    def __init__(self) -> None:
        self._unfinished: tuple[object, Iterator[Message], Message] | None = None

    def run(self, fields: Message, board: chess.Board, work: Work) -> Message:
        seconds = fields.get("slice", math.inf)
        end, request = time.monotonic() + seconds, (work, fields, board, board.move_stack)
        if not self._unfinished or self._unfinished[0] != request:
            self._unfinished = request, work(fields, board), {}
        (_, steps, answer), self._unfinished = self._unfinished, None
        for answer in steps:
            if time.monotonic() >= end:
                self._unfinished = request, steps, answer
                break
        return answer | {"done": self._unfinished is None}
