"""What each of XBoard's commands does, and which search is due after it."""

import time
from collections.abc import Callable
from typing import NamedTuple

import chess

from ...engine.records import Limits, Report
from ...engine.timing import Timer
from ...uci.replies import harmless
from ...uci.state import State
from ...uci.streams import write_line
from ...uci.thinking import search
from ..game.computer import takes_draw
from . import features
from .table import LOOKS_LIKE_A_MOVE, Table, thinking
from .timing import Timing, read_number

_IGNORED = (
    *("xboard", "accepted", "rejected", "random", "computer", "name", "rating", "ics", "otim"),
    *("?", "lift", "put", "hover"),
)
PASSIVE = (*_IGNORED, "ping", "time", "post", "nopost", ".", "bk")
"""These leave an analysis or pondering alone."""
_GLANCE = Limits(seconds=0.5)
_AS_OPTIONS = {"memory": "Hash", "cores": "Threads"}


class Job(NamedTuple):
    run: Callable[[Timer], Report]
    is_for_a_move: bool


class Player:
    def __init__(self) -> None:
        self._state = State(lambda remark: write_line(f"# {harmless(remark)}"))
        self._table, self._timing = Table(self._state), Timing()
        self._color: chess.Color | None = chess.BLACK
        self._is_analysing = self._ponders = self._posts = False
        self._expected: str | None = None
        self._latest: Report | None = None
        self._began = 0.0

    def obey(self, name: str, argument: str) -> None:
        try:
            if not (self._play(name, argument) or self._set(name, argument)):
                self._answer(name, argument)
        except ValueError as error:
            write_line(f"Error ({harmless(error)}): {harmless(f'{name} {argument}'.strip())}")

    def _play(self, name: str, argument: str) -> bool:
        table = self._table
        match name:
            case "new":
                self._state.engine.new_game()
                self._timing.new_game()
                self._choose_game(features.USUAL)
                self._color = chess.BLACK
            case "variant":
                self._choose_game(argument)
            case "setboard":
                self._reporting("Illegal position", lambda: table.set_up(argument))
                self._color = None if self._color == table.board.turn else self._color
            case "force" | "result":
                self._color = None
            case "go" | "playother":
                if not table.is_valid:
                    raise ValueError("there is no position")
                self._color = table.board.turn == (name == "go")
                self._declare_end()
            case "analyze" | "exit":
                self._is_analysing, self._color = name == "analyze", None
            case "undo" | "remove":
                table.take_back(1 if name == "undo" else 2)
            case "include" | "exclude":
                given = table.board.legal_moves if argument == "all" else [table.read(argument)]
                change = (
                    table.excluded.update if name == "exclude" else table.excluded.difference_update
                )
                change([move.uci() for move in given])
            case _ if name == "usermove" or LOOKS_LIKE_A_MOVE.fullmatch(name):
                self._take_move(argument or name)
            case _:
                return False
        self._expected = self._latest = None
        return True

    def _set(self, name: str, argument: str) -> bool:
        timing = self._timing
        match name:
            case "level":
                timing.set_level(" ".join(argument.split()))
            case "st":
                timing.per_move = max(read_number(argument), 0)
            case "sd":
                timing.depth = max(int(read_number(argument)), 1)
            case "nps":
                timing.nodes_per_second = max(read_number(argument), 0)
            case "time":
                timing.left = read_number(argument) / 100
            case "hard" | "easy":
                self._ponders = name == "hard"
            case "post" | "nopost":
                self._posts = name == "post"
            case "memory" | "cores":
                self._set_option(_AS_OPTIONS[name], argument)
            case "egtpath":
                kind, _, folders = argument.partition(" ")
                if kind == "syzygy":
                    self._set_option("SyzygyPath", folders.strip())
            case "option":
                option, _, value = argument.partition("=")
                self._set_option(option.strip(), value.strip())
            case _:
                return name in _IGNORED
        return True

    def _answer(self, name: str, argument: str) -> None:
        table, latest = self._table, self._latest
        match name:
            case "protover":
                write_line(features.features())
            case "ping":
                write_line(f"pong {harmless(argument)}")
            case "hint":
                if move := self._glance().move:
                    write_line(f"Hint: {table.write(table.board.parse_uci(move))}")
            case "draw":
                if self._color is not None and takes_draw(
                    table.board, self._color, self._glance().score
                ):
                    write_line("offer draw")
            case "bk":
                write_line(" Pawnstorm does not list book moves.\n")
            case ".":
                if latest and self._is_analysing:
                    spent = round(100 * (time.perf_counter() - self._began))
                    write_line(f"stat01: {spent} {latest.nodes} {latest.depth} 0 0")
            case _:
                write_line(f"Error (unknown command): {harmless(name)}")

    def _reporting(self, heading: str, deed: Callable[[], None]) -> None:
        try:
            deed()
        except ValueError as error:
            write_line(f"tellusererror {heading}: {harmless(error)}")

    def _set_option(self, name: str, value: str) -> None:
        def change() -> None:
            rules = self._state.variant
            self._state.set_option(name, value)
            if self._table.is_valid and (
                rules != self._state.variant or self._table.variant != rules
            ):
                self._table.follow_options()

        self._reporting("Pawnstorm", change)

    def _choose_game(self, name: str) -> None:
        if (kind := features.GAMES.get(name.lower())) is None:
            raise ValueError("unsupported variant")
        self._state.set_option("UCI_Variant", kind.chess960_of or kind.name)
        self._state.set_option("UCI_Chess960", str(bool(kind.chess960_of)))
        self._table.set_up(None)
        if name.lower() not in (features.USUAL, features.SHUFFLED):
            write_line(features.setup(self._table.variant))

    def _take_move(self, text: str) -> None:
        try:
            move = self._table.read(text)
        except ValueError:
            write_line(f"Illegal move: {harmless(text)}")
            return
        self._table.play(move)
        self._declare_end()

    def _declare_end(self) -> None:
        """Only in play. A GUI that replays a game, or analyses it, wants no verdict."""
        if self._color is not None and not self._is_analysing and (result := self._table.result()):
            write_line(result)

    def _glance(self) -> Report:
        if self._is_analysing and self._latest:
            return self._latest
        if not self._table.is_valid:
            raise ValueError("there is no position")
        self._table.look_ahead()
        return search(self._state, _GLANCE, True, Timer(), lambda report: None)

    def next_job(self) -> Job | None:
        table = self._table
        board = table.board.copy(stack=False)
        allowed = tuple(sorted({move.uci() for move in board.legal_moves} - table.excluded))
        result = table.result()
        if table.is_valid and result and self._is_analysing:
            write_line(f"0 0 0 0 ({result.partition('{')[2][:-1]})")
        if not table.is_valid or not allowed or result:
            return None

        def show(report: Report) -> None:
            self._latest = report
            if report.move and (self._posts or self._is_analysing):
                write_line(thinking(board, report))

        self._began, state, moves = time.perf_counter(), self._state, allowed * bool(table.excluded)
        table.look_ahead()
        if self._is_analysing:
            return Job(lambda timer: search(state, Limits(moves=moves), True, timer, show), False)
        if self._color == board.turn:
            limits = self._timing.limits(len(table.board.move_stack) // 2)._replace(moves=moves)
            return Job(lambda timer: search(state, limits, False, timer, show), True)
        if (
            self._ponders
            and self._expected
            and self._color is not None
            and state.strength.elo is None
        ):
            table.look_ahead(self._expected)  # what it finds stays in the table, for its own move
            return Job(lambda timer: search(state, Limits(), True, timer, lambda _: None), False)
        return None

    def move(self, report: Report) -> None:
        table, (first, *rest) = self._table, report.lines[0].moves
        text, could_claim = (
            table.write(move := table.board.parse_uci(first)),
            table.can_claim_draw(),
        )
        table.play(move)
        self._timing.charge(
            time.perf_counter() - self._began, (len(table.board.move_stack) + 1) // 2
        )
        self._expected = rest[0] if rest else None
        if could_claim or table.can_claim_draw():
            write_line("offer draw")  # which is a claim, where the rules allow one
        write_line(f"move {text}")
        self._declare_end()
