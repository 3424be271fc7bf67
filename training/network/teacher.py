"""Asks a UCI engine to score moves.

A shallow search takes a teacher less time than python-chess needs to ask for it.
"""

import contextlib
import os
import re
import select
import subprocess
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pawnstorm.adapters.tournament import processes

MOST_MOVES = 4
MOST_QUEUE = 200
"""The commands for this many searches fit into a pipe."""

_PATIENCE = 120
_BEST_MOVE = re.compile(r"^bestmove.*\n", re.MULTILINE)
_LINE = re.compile(r" score (cp|mate) ([-+]?\d+) (?!lower|upper).*\bpv (\S+)(?: (\S+))?")


class Question(NamedTuple):
    fen: str
    moves: Sequence[str]


class Verdict(NamedTuple):
    centipawns: int | None
    """For the side that makes the move. None for a mate."""
    reply: str
    """Empty if the teacher's line ends with the move."""


class Teacher:
    """Its methods raise ValueError if the engine ends or falls silent."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin.fileno(), process.stdout.fileno()
        self._ask("uci\n", b"uciok")
        settings = f"setoption name Hash value 1\nsetoption name MultiPV value {MOST_MOVES}\n"
        self._ask(f"{settings}ucinewgame\nisready\n", b"readyok")

    def evaluate(self, questions: Sequence[Question], depth: int) -> Iterator[dict[str, Verdict]]:
        """Sends all the searches at once. Not every engine takes more than one in order."""
        searches = [
            f"position fen {fen}\ngo depth {depth} searchmoves {' '.join(moves)}\n"
            for fen, moves in questions
        ]
        heard = self._ask("".join(searches), b"bestmove", len(searches))
        for answer in _BEST_MOVE.split(heard.decode(errors="replace"))[: len(searches)]:
            yield {
                move: Verdict(int(value) if unit == "cp" else None, reply)
                for unit, value, move, reply in _LINE.findall(answer)
            }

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
