"""The engine's standard input and output, whatever a client does to them."""

import contextlib
import os
import re
import select
import stat
import threading
from collections.abc import Iterator
from typing import NamedTuple

MAX_LINE_BYTES = 1 << 20
_KEPT_OF_LONG_LINE = 200
_write_lock = threading.Lock()


class InputLine(NamedTuple):
    text: str
    too_long: bool = False
    """Then `text` is only the line's beginning."""


def read_lines(descriptor: int = 0) -> Iterator[InputLine]:
    """Lines until the input ends, in bounded memory. Bytes that are not UTF-8 become surrogates."""
    pending, too_long = b"", False
    while True:
        chunk = _read(descriptor)
        # Without its NULs, the UTF-16 of a Windows pipe reads as ASCII.
        pieces = re.split(rb"[\r\n]", chunk.replace(b"\0", b"") if chunk else b"\n")
        for index, piece in enumerate(pieces):
            if not too_long:
                pending += piece
            if len(pending) > MAX_LINE_BYTES:
                pending, too_long = pending[:_KEPT_OF_LONG_LINE], True
            if index < len(pieces) - 1 and pending:
                yield InputLine(pending.decode("utf-8", "surrogateescape"), too_long)
                pending, too_long = b"", False
        if not chunk:
            return


def _read(descriptor: int) -> bytes:
    while True:
        try:
            return os.read(descriptor, 1 << 16)
        except BlockingIOError:
            select.select([descriptor], [], [])
        except OSError:
            return b""


def write_line(text: str) -> None:
    """Write whole lines from any thread. If nobody is reading any more, end the process."""
    data = (text + "\n").encode("utf-8", "backslashreplace")
    with _write_lock:
        while data:
            try:
                data = data[os.write(1, data) :]
            except BlockingIOError:
                select.select([], [1], [])
            except OSError:
                os._exit(0)


def exit_when_output_closes() -> None:
    """Notice a vanished client even while there is nothing to write, where the system can."""

    def watch() -> None:
        poller = select.poll()
        poller.register(1, 0)
        if any(events & (select.POLLERR | select.POLLHUP) for _, events in poller.poll()):
            os._exit(0)

    with contextlib.suppress(OSError):
        mode = os.fstat(1).st_mode
        if hasattr(select, "poll") and (stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)):
            threading.Thread(target=watch, daemon=True).start()
