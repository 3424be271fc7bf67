"""An engine's process and the lines to and from it, whatever its protocol.

A thread reads each stream, so an engine that ponders or complains is never held up. The referee
wakes only for an answer.
"""

import contextlib
import os
import queue
import signal
import subprocess
import threading
from collections.abc import Callable
from time import perf_counter
from typing import IO, Any

from .. import processes
from .transcript import HEARD, SENT, STDERR, Transcript

_FLOOD_BYTES, _FLOOD_BYTES_PER_SECOND = 8 << 20, 100_000
_MAX_LINE_BYTES = 1 << 20
_SECONDS_TO_QUIT = 0.5
_BYTES_THAT_NEVER_BLOCK = 3000
"""A pipe on Windows holds 4,096."""


class Fault(Exception):
    """What an engine did wrong. `kind` is the game's termination, such as crash or hang."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind = kind


class Pipe:
    """Times each answer as it arrives, and bounds the output. The first fault is final."""

    def __init__(
        self, command: list[str], folder: str | None, listener: Callable[[bytes], Any], logs: bool
    ) -> None:
        """Raises ValueError if the command cannot be run.

        The listener gets each line, stripped and on another thread. It returns an answer or None.
        """
        self.fault: Fault | None = None
        self.transcript = Transcript(logs)
        self._listener, self._unsent = listener, list[str]()
        self._answers: queue.SimpleQueue[tuple[Any, float] | None] = queue.SimpleQueue()
        self._sent_at, self._received = perf_counter(), 0
        self._writer: threading.Thread | None = None
        streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        try:
            self._process = process = subprocess.Popen(
                command, bufsize=0, cwd=folder, **streams, **processes.isolation()
            )
        except OSError as error:
            raise ValueError(f"cannot run {command[0]}: {error.strerror}") from None
        processes.adopt(process.pid)
        assert process.stdin
        self._stdin: IO[bytes] = process.stdin
        self._readers = [
            _started(self._read, process.stdout, HEARD),
            _started(self._read, process.stderr, STDERR),
        ]
        self._watcher = _started(self._watch)

    def tell(self, line: str) -> None:
        """It goes out with the next `send`: each write wakes the engine."""
        self._unsent.append(line)

    def send(self, *lines: str) -> None:
        """Starts the clock of `wait`."""
        data = "\n".join([*self._unsent, *lines, ""]).encode(errors="replace")
        self._unsent.clear()
        if self.fault is None:
            self._sent_at, self._received = perf_counter(), 0
            self.transcript.add(self._sent_at, SENT, data)
            if len(data) > _BYTES_THAT_NEVER_BLOCK or (self._writer and self._writer.is_alive()):
                self._writer = _started(self._write, data, self._writer)
            else:
                self._write(data)

    def poll(self, seconds: float) -> tuple[Any, float] | None:
        """The next answer, and its seconds since the last `send`; None if it is late."""
        try:
            answer = self._answers.get(self.fault is None, seconds)
        except queue.Empty:
            answer = None
        if answer is None and self.fault:
            raise self.fault
        return answer and (answer[0], max(answer[1] - self._sent_at, 0.0))

    def wait(self, seconds: float) -> tuple[Any, float]:
        """The same, but lateness too raises Fault."""
        if answer := self.poll(seconds):
            return answer
        raise self.fail("hang", f"did not answer within {seconds:.3g} s")

    def fail(self, kind: str, detail: str) -> Fault:
        """Ends any wait for an answer. Returns the engine's first fault."""
        if self.fault is None:
            self.fault = Fault(kind, detail)
            self._answers.put(None)
        return self.fault

    def close(self) -> None:
        """A sound engine gets `quit` and a moment to leave. Then it is killed."""
        if self.fault is None:
            self.send("quit")
            self._watcher.join(_SECONDS_TO_QUIT)
        processes.kill(self._process.pid)
        self._watcher.join(4 * _SECONDS_TO_QUIT)
        self._stdin.close()

    def _write(self, data: bytes, earlier: threading.Thread | None = None) -> None:
        if earlier:
            earlier.join()
        with contextlib.suppress(OSError, ValueError):  # the watcher says how it ended
            while data:
                data = data[self._stdin.write(data) :]

    def _read(self, stream: IO[bytes], mark: str) -> None:
        partial, descriptor = b"", stream.fileno()
        with stream, contextlib.suppress(OSError):
            while data := os.read(descriptor, 1 << 16):
                now = perf_counter()
                self._received += len(data)
                allowed = _FLOOD_BYTES + _FLOOD_BYTES_PER_SECOND * (now - self._sent_at)
                if self._received > allowed or len(partial) > _MAX_LINE_BYTES:
                    self.fail("flood", "flooded its output")
                    processes.kill(self._process.pid)
                    break
                lines, _, partial = (partial + data).rpartition(b"\n")
                if lines:
                    self.transcript.add(now, mark, lines)
                    for line in lines.split(b"\n") if mark == HEARD else ():
                        if (answer := self._listener(line.strip())) is not None:
                            self._answers.put((answer, now))
        self.transcript.add(perf_counter(), mark, partial[: 1 << 12])

    def _watch(self) -> None:
        status = self._process.wait()
        processes.kill(self._process.pid)
        for reader in self._readers:  # its last words are still on their way
            reader.join(_SECONDS_TO_QUIT)
        cause = f" ({signal.strsignal(-status)})" if -status in signal.valid_signals() else ""
        self.fail("crash", f"exited with status {status}{cause}")


def _started(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
