"""Drives one UCI engine through python-chess, and trusts nothing that it sends."""

import asyncio
import contextlib
import re
import time
from collections.abc import Awaitable
from typing import NamedTuple, TypeVar

import chess
import chess.engine

from ...uci.options import Option
from ...variants import Variant
from ...variants.wording import quoted
from . import processes
from .players import Player

_FLOOD_BYTES, _FLOOD_BYTES_PER_SECOND = 8 << 20, 100_000
_MAX_LINE_BYTES = 1 << 20
_MAX_DECLARATIONS = 5000
_SECONDS_TO_QUIT = 0.5
_REMARK = b"info string "
_SCORE = re.compile(rb" score (cp|mate) ([-+]?\d{1,9})\b")
_DEPTH = re.compile(rb" depth (\d{1,9})\b")

T = TypeVar("T")


class Fault(Exception):
    """What an engine did wrong. `kind` is crash, hang, flood or illegal_move."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind = kind


class Reply(NamedTuple):
    move: chess.Move
    seconds: float = 0.0
    score: chess.engine.Score | None = None
    """For the side that moved."""
    depth: int | None = None


class _Protocol(chess.engine.UciProtocol):
    """Times each move at the pipe, bounds the output, and parses only the last `info` of a move."""

    def __init__(self) -> None:
        super().__init__()
        self.variant_name: str | None = None
        self.fault: asyncio.Future[Fault] = self.loop.create_future()
        self.thinking: asyncio.Future[None] = self.loop.create_future()
        self.sent_at = self.answered_at = time.perf_counter()
        self.last_info = self.best_word = self.last_remark = b""
        self._received = self._declarations = 0
        self._partial = b""

    def fail(self, kind: str, detail: str) -> None:
        if not self.fault.done():
            self.fault.set_result(Fault(kind, detail))

    def send_line(self, line: str) -> None:
        if line.partition(" ")[0] == "go":
            self.thinking.set_result(None)
            self.last_info, self._received = b"", 0
            self.sent_at = time.perf_counter()
        super().send_line(line)

    def _setoption(self, name: str, value: chess.engine.ConfigValue) -> None:
        super()._setoption(name, (self.variant_name or value) if name == "UCI_Variant" else value)

    def process_exited(self) -> None:
        assert self.transport is not None
        self.fail("crash", f"exited with status {self.transport.get_returncode()}")
        processes.kill(self.transport.get_pid())

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        assert isinstance(data, bytes) and self.transport is not None
        now = time.perf_counter()
        self._received += len(data)
        allowed = _FLOOD_BYTES + _FLOOD_BYTES_PER_SECOND * (now - self.sent_at)
        if self._received > allowed or len(self._partial) > _MAX_LINE_BYTES:
            self.fail("flood", "flooded its output")
            processes.kill(self.transport.get_pid())
        elif fd == 1:
            *lines, self._partial = (self._partial + data).split(b"\n")
            for line in lines:
                self._take(line.strip(), now)

    def _take(self, line: bytes, now: float) -> None:
        if line.startswith(_REMARK):
            self.last_remark = line.removeprefix(_REMARK)
        elif line.startswith(b"info"):
            if b" score " in line and (b" multipv " not in line or b" multipv 1 " in line):
                self.last_info = line
        elif line.startswith(b"bestmove"):
            if self.thinking.done():
                self.answered_at, self.thinking = now, self.loop.create_future()
                self.best_word = b"".join(line.split()[1:2])
                # The move is judged by `Engine.play`; python-chess only has to end its command.
                self._line_received("bestmove (none)")
        elif not self.initialized and line.startswith((b"id", b"option", b"uciok")):
            self._declarations += 1
            if self._declarations <= _MAX_DECLARATIONS:
                self._line_received(line.decode(errors="replace"))
        elif line == b"readyok" and not self.thinking.done():
            self._line_received("readyok")


class Engine:
    """Every method but `close` raises `Fault` if the engine misbehaves."""

    def __init__(self, transport: asyncio.SubprocessTransport, protocol: _Protocol) -> None:
        self._transport, self._protocol = transport, protocol
        self._game: object = None

    @classmethod
    async def start(cls, player: Player, variant: Variant, patience: float) -> "Engine":
        """Raises ValueError if the player cannot be set up as it was asked for."""
        command = processes.command_line(player.command)
        try:
            transport, protocol = await _Protocol.popen(command, **processes.isolation())
        except OSError as error:
            raise ValueError(f"cannot run {command[0]}: {error.strerror}") from None
        processes.running.add(transport.get_pid())
        engine = cls(transport, protocol)
        try:
            await engine._guarded(engine._set_up(player, variant), patience)
        except BaseException:
            await engine.close()
            raise
        return engine

    @property
    def is_sound(self) -> bool:
        return not self._protocol.fault.done()

    async def _set_up(self, player: Player, variant: Variant) -> None:
        protocol = self._protocol
        await protocol.initialize()
        await self._configure(dict(player.options))
        wanted = variant.empty_board()
        if wanted.chess960 and "UCI_Chess960" not in protocol.options:
            raise ValueError("it does not play Chess960")
        name, alias, rules = str(wanted.uci_variant), variant.uci_alias(), variant.uci_options()
        if not {name, alias} & set(self._variants()):
            # Fairy-Stockfish lists a variant only once an option has loaded it.
            protocol.initialized = False
            await protocol.initialize()
            await self._configure(dict(player.options))
        if name in self._variants() and all(option in protocol.options for option in rules):
            await protocol.configure(rules)
        elif alias in self._variants():
            protocol.variant_name = alias
        else:
            raise ValueError(f"it does not play this variant: {variant.describe()}")
        await protocol.ping()
        # Other engines chat as they start, but Pawnstorm speaks only of what it cannot use.
        if protocol.last_remark and protocol.id.get("name", "").startswith("Pawnstorm"):
            raise ValueError(protocol.last_remark.decode(errors="replace"))

    def _variants(self) -> list[str]:
        option = self._protocol.options.get("UCI_Variant")
        return option.var or [] if option else ["chess"]

    async def _configure(self, options: dict[str, str]) -> None:
        for name, text in options.items():
            declared = self._protocol.options.get(name)
            if declared is None:
                raise ValueError(f"it has no option {quoted(name)}")
            if declared.is_managed():
                raise ValueError(f"the option {declared.name} is the referee's to set")
            span = (declared.min or 0, declared.max or 0) if declared.type == "spin" else None
            default = False if declared.type == "check" else ""
            value = Option(declared.name, default, span, tuple(declared.var or ())).parse(text)
            try:
                await self._protocol.configure({declared.name: value})
            except chess.engine.EngineTerminatedError:
                raise
            except chess.engine.EngineError as error:
                raise ValueError(str(error)) from None

    async def new_game(self, seed: int | None) -> None:
        self._game = object()
        if seed is not None and "Seed" in self._protocol.options:
            await self._guarded(self._protocol.configure({"Seed": seed}), _SECONDS_TO_QUIT)

    async def play(
        self, board: chess.Board, limit: chess.engine.Limit, seconds: float, patience: float
    ) -> Reply:
        """Waits `patience` seconds for the engine to be ready, and then `seconds` for its move."""
        protocol = self._protocol
        thinking = protocol.thinking
        playing = asyncio.ensure_future(protocol.play(board, limit, game=self._game))
        try:
            if protocol.game is not self._game:
                await self._guarded(asyncio.shield(thinking), patience)
            await self._guarded(playing, seconds)
        finally:
            _abandon(playing)
        word = protocol.best_word.decode(errors="replace")
        try:
            move = board.parse_uci(word.lower())
        except ValueError:
            move = chess.Move.null()
        if not move:
            protocol.fail("illegal_move", f"played the illegal move {quoted(word)}")
            raise protocol.fault.result()
        return Reply(move, protocol.answered_at - protocol.sent_at, *_opinion(protocol.last_info))

    async def _guarded(self, work: Awaitable[T], seconds: float) -> T:
        task, fault = asyncio.ensure_future(work), self._protocol.fault
        both: list[asyncio.Future[T] | asyncio.Future[Fault]] = [task, fault]
        await asyncio.wait(both, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        if task.done() and not isinstance(task.exception(), chess.engine.EngineError):
            return task.result()
        if task.done():
            self._protocol.fail("crash", f"broke off: {task.exception()}")
        self._protocol.fail("hang", f"did not answer within {seconds:.3g} s")
        _abandon(task)
        raise fault.result()

    async def close(self) -> None:
        if self.is_sound:
            self._protocol.send_line("quit")
            await asyncio.wait([self._protocol.fault], timeout=_SECONDS_TO_QUIT)
        processes.kill(self._transport.get_pid())
        await asyncio.wait([self._protocol.returncode], timeout=_SECONDS_TO_QUIT)
        with contextlib.suppress(OSError):
            self._transport.close()


def _abandon(task: "asyncio.Future[T]") -> None:
    """Nobody will read the outcome, so keep asyncio from reporting that."""
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    task.cancel()


def _opinion(info: bytes) -> tuple[chess.engine.Score | None, int | None]:
    score, depth = _SCORE.search(info), _DEPTH.search(info)
    if not score:
        return None, None
    kind = chess.engine.Cp if score[1] == b"cp" else chess.engine.Mate
    return kind(int(score[2])), int(depth[1]) if depth else None
