"""An engine's process and the lines to and from it, whatever its protocol."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterator
from typing import cast

from . import processes

_FLOOD_BYTES, _FLOOD_BYTES_PER_SECOND = 8 << 20, 100_000
_MAX_LINE_BYTES = 1 << 20
_SECONDS_TO_QUIT = 0.5
_STDIN, _STDOUT = 0, 1


class Fault(Exception):
    """What an engine did wrong. `kind` is crash, hang, flood or illegal_move."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind = kind


class Pipe(asyncio.SubprocessProtocol):
    """Times each answer as it arrives, and bounds the output. The first fault is final."""

    _transport: asyncio.SubprocessTransport
    _stdin: asyncio.WriteTransport

    def __init__(self, listener: Callable[[bytes], None]) -> None:
        """The listener gets each line, stripped, that is not an awaited answer."""
        self.fault: Fault | None = None
        self._listener, self._loop = listener, asyncio.get_running_loop()
        self._exited: asyncio.Future[None] = self._loop.create_future()
        self._closed: asyncio.Future[None] = self._loop.create_future()
        self._answer: asyncio.Future[tuple[bytes, float]] | None = None
        self._awaited = self._partial = b""
        self._asked_at, self._received = time.perf_counter(), 0

    async def open(self, command: list[str]) -> None:
        """Raises ValueError if the command cannot be run."""
        try:
            await self._loop.subprocess_exec(lambda: self, *command, **processes.isolation())
        except OSError as error:
            raise ValueError(f"cannot run {command[0]}: {error.strerror}") from None

    def send(self, line: str) -> None:
        if self.fault is None:
            self._stdin.write(f"{line}\n".encode())

    async def ask(self, line: str, awaited: bytes) -> tuple[bytes, float]:
        """The next line that starts with `awaited`, and the seconds that it took. Raises Fault."""
        if self.fault is not None:
            raise self.fault
        self._awaited, self._answer = awaited, self._loop.create_future()
        self._asked_at, self._received = time.perf_counter(), 0
        self.send(line)
        return await self._answer

    @contextlib.contextmanager
    def deadline(self, seconds: float) -> Iterator[None]:
        """The engine hangs unless it answers all that the block asks within this time."""
        detail = f"did not answer within {seconds:.3g} s"
        timer = self._loop.call_later(seconds, self.fail, "hang", detail)
        try:
            yield
        finally:
            timer.cancel()

    def fail(self, kind: str, detail: str) -> Fault:
        """Ends any wait for an answer. Returns the engine's first fault."""
        if self.fault is None:
            self.fault = Fault(kind, detail)
            if self._answer and not self._answer.done():
                self._answer.set_exception(self.fault)
        return self.fault

    async def close(self, farewell: str) -> None:
        """A sound engine gets the farewell and a moment to leave. Then it is killed."""
        if self.fault is None:
            self.send(farewell)
            await asyncio.wait([self._exited], timeout=_SECONDS_TO_QUIT)
        processes.kill(self._transport.get_pid())
        await asyncio.wait([self._closed], timeout=_SECONDS_TO_QUIT)
        with contextlib.suppress(OSError):
            self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)
        self._stdin = cast(asyncio.WriteTransport, self._transport.get_pipe_transport(_STDIN))
        processes.adopt(self._transport.get_pid())

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        assert not isinstance(data, str)  # on Windows it is a bytearray
        seconds = time.perf_counter() - self._asked_at
        self._received += len(data)
        allowed = _FLOOD_BYTES + _FLOOD_BYTES_PER_SECOND * seconds
        if self._received > allowed or len(self._partial) > _MAX_LINE_BYTES:
            self.fail("flood", "flooded its output")
            processes.kill(self._transport.get_pid())
        elif fd == _STDOUT:
            *lines, self._partial = (self._partial + data).split(b"\n")
            for line in map(bytes.strip, lines):
                if line.startswith(self._awaited) and self._answer and not self._answer.done():
                    self._answer.set_result((line, seconds))
                else:
                    self._listener(line)

    def process_exited(self) -> None:
        self.fail("crash", f"exited with status {self._transport.get_returncode()}")
        processes.kill(self._transport.get_pid())
        self._exited.set_result(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._closed.set_result(None)
