"""Asks a UCI engine to score positions.

A shallow search takes a teacher less time than python-chess needs to ask for it.
"""

import contextlib
import math
import os
import re
import select
import subprocess
from collections.abc import Iterator

from pawnstorm.adapters.tournament import processes
from pawnstorm.engine.core import SQUARE_NAMES

from .samples import Boards, letters

MOST_QUEUE = 200
"""The commands for this many searches fit into a pipe."""

_PATIENCE = 120
_ANSWER = re.compile(r"(?s)(.*?)bestmove (\S+)")
_SCORE = re.compile(r" score (cp|mate) ([-+]?\d+)")
_GAPS = [("." * length, str(length)) for length in range(8, 0, -1)]


class Teacher:
    """Its methods raise ValueError if the engine ends or falls silent."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin.fileno(), process.stdout.fileno()
        self._ask("uci\n", b"uciok")
        self._ask("setoption name Hash value 1\nucinewgame\nisready\n", b"readyok")

    def centipawns(self, boards: Boards, whites: Boards, depth: int, queue: int) -> Iterator[float]:
        """Not a number for a mate, or where the score belongs to what a capture leaves.

        Sends `queue` searches at once. Not every engine takes more than one in order.
        """
        for start in range(0, len(boards), queue):
            some = list(map(letters, boards[start : start + queue]))
            searches = "".join(
                f"position fen {_fen(squares, white)}\ngo depth {depth}\n"
                for squares, white in zip(some, whites[start:], strict=False)
            )
            heard = self._ask(searches, b"bestmove", len(some)).decode(errors="replace")
            for squares, (lines, move) in zip(some, _ANSWER.findall(heard), strict=False):
                unit, value = ["", ""] if not (found := _SCORE.findall(lines)) else found[-1]
                is_quiet = move[2:] in SQUARE_NAMES and squares[SQUARE_NAMES.index(move[2:])] == "."
                yield int(value) if unit == "cp" and is_quiet else math.nan

    def _ask(self, commands: str, answer: bytes, times: int = 1) -> bytes:
        with contextlib.suppress(BrokenPipeError):
            os.write(self._input, commands.encode())
        lines, partial = [], b""
        while times > 0:
            if not select.select([self._output], [], [], _PATIENCE)[0]:
                raise ValueError(f"the teacher was silent for {_PATIENCE} s")
            if not (more := os.read(self._output, 1 << 16)):
                raise ValueError("the teacher has ended; is it a UCI engine?")
            whole, end, partial = (partial + more).rpartition(b"\n")
            lines.append(whole + end)
            times -= whole.count(answer)
        return b"".join(lines)


def _fen(squares: str, white_to_move: bool) -> str:
    """Without the rights, which our network does not see, or counters, which would fade a score."""
    ranks = "/".join([squares[start : start + 8] for start in range(56, -1, -8)])
    for gap, digit in _GAPS:
        ranks = ranks.replace(gap, digit)
    return f"{ranks} {'w' if white_to_move else 'b'} - - 0 1"


@contextlib.contextmanager
def hired(command: str | None) -> Iterator[Teacher]:
    """None is Pawnstorm itself."""
    with subprocess.Popen(
        processes.command_line(command),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        **processes.isolation(),
    ) as process:
        processes.adopt(process.pid)
        try:
            yield Teacher(process)
        finally:
            processes.kill(process.pid)
