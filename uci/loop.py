"""The UCI loop.

One thread reads, one searches, and the main thread alone takes the decisions, so nothing needs a
lock. Commands run in the order sent. During a search `isready`, `stop`, `ponderhit` and `quit`
act at once, and the others wait for its end.
"""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from .. import __version__
from ..engine.timing import Timer
from . import measure, replies
from .commands import Command, parse_command, parse_go, parse_position, parse_setoption
from .options import OPTIONS, find_option
from .state import State
from .streams import MAX_LINE_BYTES, InputLine, write_line
from .thinking import think

_END_OF_INPUT = "end of input"
_READ_AHEAD = 64


class _Done(NamedTuple):
    reply: str | None


class _Task:
    """The work of one `go` or `bench`, from its start until its reply is written."""

    def __init__(self, infinite: bool = False, pondering: bool = False, search: bool = False):
        self.timer = Timer(pondering)
        self.infinite, self.pondering, self.is_search = infinite, pondering, search
        self.done: _Done | None = None

    @property
    def awaits_client(self) -> bool:
        return self.infinite or self.pondering

    def stop(self) -> None:
        self.infinite = self.pondering = False
        self.timer.stop()


class Loop:
    def __init__(self) -> None:
        self._state = State(_tell)
        self._events: queue.Queue[Command | _Done] = queue.Queue(_READ_AHEAD)
        self._work: queue.SimpleQueue[Callable[[], str | None]] = queue.SimpleQueue()
        self._waiting: deque[Command] = deque()
        self._go_is_waiting = False
        self._task: _Task | None = None

    def run(self, lines: Iterable[InputLine]) -> None:
        """Serve the client until `quit` or the end of its input."""
        for job in (lambda: self._read(lines), self._serve_work):
            threading.Thread(target=job, daemon=True).start()
        backlog: deque[Command] = deque()
        while True:
            event = backlog.popleft() if backlog else self._events.get()
            if self._task is None:
                assert isinstance(event, Command)
                if event.name in ("quit", _END_OF_INPUT):
                    return
                self._execute(event)
                continue
            if isinstance(event, _Done):
                self._task.done = event
            else:
                self._interrupt(self._task, event)
            if self._task.done and not self._task.awaits_client:
                if self._task.done.reply:
                    write_line(self._task.done.reply)
                self._waiting.extend(backlog)
                backlog, self._waiting = self._waiting, deque()
                self._task, self._go_is_waiting = None, False

    def _read(self, lines: Iterable[InputLine]) -> None:
        for line in lines:
            command = parse_command(line.text)
            if line.too_long:
                self._events.put(Command(command.name if command else "", too_long=True))
            elif command:
                self._events.put(command)
        self._events.put(Command(_END_OF_INPUT))

    def _serve_work(self) -> None:
        while True:
            self._events.put(_Done(self._work.get()()))

    def _interrupt(self, task: _Task, command: Command) -> None:
        """Act on a command that arrives during a task, and keep it if more is left to do."""
        name = command.name
        if name == "isready":
            write_line("readyok")
            return
        # Perft and bench run to their end before `quit`: scripts pipe both in one go.
        if (
            name == "stop"
            or (name == "quit" and task.is_search)
            or (name == _END_OF_INPUT and task.awaits_client)
        ):
            task.stop()
        elif name == "ponderhit" and not self._go_is_waiting:
            task.pondering = False
            task.timer.ponderhit()
        self._go_is_waiting |= name == "go"
        self._waiting.append(command)

    def _execute(self, command: Command) -> None:
        try:
            if command.too_long:
                raise ValueError(f"a line of more than {MAX_LINE_BYTES >> 20} MB is refused")
            self._dispatch(command)
        except ValueError as error:
            _tell(error)
            if command.name == "position":
                self._state.refuse_position(str(error))
            elif command.name == "go":
                write_line(replies.bestmove(None))
            elif command.name == "eval":
                write_line("Final evaluation: none (no position)")

    def _dispatch(self, command: Command) -> None:
        state = self._state
        match command.name:
            case "uci":
                identity = (f"id name Pawnstorm {__version__}", "id author the Pawnstorm project")
                declarations = (option.declaration() for option in OPTIONS)
                write_line("\n".join([*identity, *declarations, "uciok"]))
            case "isready":
                state.get_ready()
                write_line("readyok")
            case "setoption":
                self._set_option(*parse_setoption(command.arguments))
            case "ucinewgame":
                state.engine.new_game()
            case "position":
                state.set_position(parse_position(command.words))
            case "go":
                self._go(command)
            case "d":
                variant, position = state.position()
                write_line(replies.diagram(position, variant.fen(position)))
            case "eval":
                variant, position = state.position()
                score = state.engine.evaluate(variant.search, position)
                write_line(replies.evaluation(score, position))
            case "flip":
                state.flip()
            case "bench":
                self._start(_Task(), _bench)

    def _set_option(self, name: str, value: str) -> None:
        state, start = self._state, self._state.variant.start_fen
        state.set_option(name, value)
        is_news = find_option(name).name == "UCI_Variant" or state.variant.start_fen != start
        if is_news and state.options["UCI_Variant"] != find_option("UCI_Variant").default:
            write_line(replies.announcement(state.variant))

    def _go(self, command: Command) -> None:
        go = parse_go(command.words)
        for complaint in go.complaints:
            _tell(complaint)
        if (depth := go.numbers.get("perft")) is not None:
            task = _Task()
            self._start(task, lambda: self._perft(depth, task.timer))
        else:
            task = _Task(go.infinite, go.ponder, search=True)
            self._start(
                task, lambda: replies.bestmove(think(self._state, go, task.timer, write_line))
            )

    def _perft(self, depth: int, timer: Timer) -> None:
        if not 0 <= depth <= measure.MAX_PERFT_DEPTH:
            raise ValueError(f"perft takes a depth from 0 to {measure.MAX_PERFT_DEPTH}")
        measure.perft(self._state.position()[1], depth, timer, write_line)

    def _start(self, task: _Task, work: Callable[[], str | None]) -> None:
        def guarded() -> str | None:
            try:
                return work()
            except Exception as error:  # whatever happens, the client is waiting for an answer
                _tell(error if isinstance(error, ValueError) else f"internal error: {error!r}")
                return replies.bestmove(None) if task.is_search else None

        self._task = task
        self._work.put(guarded)


def _bench() -> None:
    measure.bench(write_line)


def _tell(remark: object) -> None:
    write_line(replies.note(remark))
