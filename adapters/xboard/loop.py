"""Reads XBoard's commands while a search runs. The main thread alone takes the decisions."""

import queue
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from ...engine.records import Report
from ...engine.timing import Timer
from ...uci.commands import words_of
from ...uci.replies import harmless
from ...uci.streams import MAX_LINE_BYTES, InputLine, write_line
from .player import PASSIVE, Job, Player

_ONLY_UCI = ("uci", "isready", "setoption", "ucinewgame", "position")
_ENDING_A_TURN = ("force", "result", "new", "quit", "analyze", "undo", "remove", "setboard")
"""While the engine thinks about its move, all other commands wait for that."""
_END_OF_INPUT = "end of input"
_SECONDS_FOR_UCI = 0.03
"""Some GUIs send both greetings at once, and want only the answer to `uci`."""


class _Command(NamedTuple):
    name: str
    argument: str = ""
    line: InputLine | None = None


def _parse(line: InputLine) -> _Command | None:
    if not (words := words_of(line.text)):
        return None
    name, argument = words[0], line.text.partition(words[0])[2].strip()
    return _Command(name.lower() if name.isalpha() else name, argument, line)


class _Search:
    def __init__(self, job: Job, threads: ThreadPoolExecutor) -> None:
        self.is_for_a_move, self.timer = job.is_for_a_move, Timer()
        self.report = threads.submit(job.run, self.timer)

    def abandon(self) -> None:
        self.timer.stop()
        self.report.exception()


class _Loop:
    def __init__(self) -> None:
        self.events: queue.SimpleQueue[_Command | Future[Report]] = queue.SimpleQueue()
        self.has_heard_uci = threading.Event()
        self._player, self._threads = Player(), ThreadPoolExecutor(1)
        self._search: _Search | None = None
        self._waiting: deque[_Command] = deque()

    def read(self, first: InputLine, lines: Iterator[InputLine]) -> None:
        line: InputLine | None = first
        while line:
            if command := _parse(line):
                self.events.put(command)
                if command.name in _ONLY_UCI:
                    self.has_heard_uci.set()
                    return
            line = next(lines, None)
        self.events.put(_Command(_END_OF_INPUT))

    def run(self) -> InputLine | None:
        try:
            while True:
                is_busy = self._search and self._search.is_for_a_move
                event = (
                    self.events.get() if is_busy or not self._waiting else self._waiting.popleft()
                )
                if isinstance(event, Future):
                    self._finish(event)
                elif is_busy:
                    self._interrupt(event)
                elif event.name in ("quit", _END_OF_INPUT, *_ONLY_UCI):
                    return event.line if event.name in _ONLY_UCI else None
                else:
                    self._execute(event)
        finally:
            self._abandon()

    def _abandon(self) -> None:
        if self._search:
            self._search.abandon()
        self._search = None

    def _interrupt(self, command: _Command) -> None:
        if command.name == "?" and self._search:
            self._search.timer.stop()
        elif command.name in _ENDING_A_TURN:
            self._abandon()
        self._waiting.append(command)

    def _execute(self, command: _Command) -> None:
        if command.line and command.line.too_long:
            write_line(f"Error (a line has at most {MAX_LINE_BYTES >> 20} MB): {command.name[:20]}")
        elif command.name == "protover" and self.has_heard_uci.wait(_SECONDS_FOR_UCI):
            pass
        elif command.name in PASSIVE:
            self._player.obey(command.name, command.argument)
        else:
            self._abandon()
            self._player.obey(command.name, command.argument)
            self._go_on()

    def _go_on(self) -> None:
        job = self._player.next_job()
        is_ended = any(command.name in _ENDING_A_TURN for command in self._waiting)
        if job and not (job.is_for_a_move and is_ended):
            self._search = _Search(job, self._threads)
            self._search.report.add_done_callback(self.events.put)

    def _finish(self, report: Future[Report]) -> None:
        if not self._search or report is not self._search.report:
            return
        search, self._search = self._search, None
        if error := report.exception():
            write_line(f"tellusererror Pawnstorm cannot search: {harmless(error)}")
        elif search.is_for_a_move:
            self._player.move(report.result())
            self._go_on()


def serve(first: InputLine, lines: Iterator[InputLine]) -> InputLine | None:
    """Until `quit` or the end of the input, or else until a UCI command, which it gives back."""
    loop = _Loop()
    threading.Thread(target=loop.read, args=(first, lines), daemon=True).start()
    return loop.run()
