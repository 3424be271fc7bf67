"""What was said to an engine and by it: always the last lines, and on request all of them."""

import datetime
import time
from collections import deque
from collections.abc import Iterable

from ...common.text import printable

SENT, HEARD, STDERR = ">", "<", "!"
_LAST_LINES, _LAST_LINE_LENGTH = 20, 1000
_MOST_BYTES = 32 << 20
"""Of one game's whole transcript."""

_Entry = tuple[float, str, bytes]
"""The reading of `perf_counter`, the direction, and one or more lines."""


class Transcript:
    def __init__(self, keeps_all: bool) -> None:
        # Apart, so that a torrent of `info` does not wash away the command or the complaint.
        self._last = {mark: deque[_Entry](maxlen=_LAST_LINES) for mark in (SENT, HEARD, STDERR)}
        self._all: list[_Entry] = []
        self._keeps_all, self._size = keeps_all, 0
        self._epoch = time.time() - time.perf_counter()

    def add(self, moment: float, mark: str, lines: bytes) -> None:
        entry = moment, mark, lines
        self._last[mark].append(entry)
        if self._keeps_all and self._size <= _MOST_BYTES:
            self._size += len(lines)
            self._all.append(entry)

    def take_all(self) -> str:
        """What has come since the last call."""
        entries, is_cut = self._all, self._size > _MOST_BYTES
        self._all, self._size = [], 0
        cut = f"(the rest is left out: it is more than {_MOST_BYTES >> 20} MB)\n" if is_cut else ""
        return self._text(_single_lines(entries)) + cut

    def last_lines(self) -> str:
        last = (_single_lines(entries.copy())[-_LAST_LINES:] for entries in self._last.values())
        lines = sorted((line for lines in last for line in lines), key=lambda line: line[0])
        return self._text((moment, mark, _shortened(line)) for moment, mark, line in lines)

    def last_words(self) -> str:
        """The last line on stderr, or else on stdout."""
        for mark in (STDERR, HEARD):
            if lines := _single_lines(self._last[mark].copy()):
                return printable(lines[-1][2][:200].decode(errors="replace")).strip()
        return ""

    def _text(self, lines: Iterable[_Entry]) -> str:
        written = []
        for moment, mark, line in lines:
            clock = datetime.datetime.fromtimestamp(self._epoch + moment).time()
            text = printable(line.decode(errors="replace"))
            written.append(f"{clock.isoformat('milliseconds')} {mark} {text}\n")
        return "".join(written)


def _single_lines(entries: Iterable[_Entry]) -> list[_Entry]:
    return [
        (moment, mark, line)
        for moment, mark, lines in entries
        for line in lines.splitlines()
        if line.strip()
    ]


def _shortened(line: bytes) -> bytes:
    """A `position` command's end matters as much as its start."""
    half = _LAST_LINE_LENGTH // 2
    return line if len(line) <= 3 * half else line[:half] + b" ... " + line[-half:]
