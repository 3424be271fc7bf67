"""`pawnstorm session`: JSON lines over standard input and output.

Messages are answered in the order sent. They are read ahead, so that a `stop` acts at once.
"""

import codecs
import json
import threading

from ...uci.streams import (
    MAX_LINE_BYTES,
    InputLine,
    exit_when_output_closes,
    read_lines,
    write_line,
)
from ..common.errors import GameError
from ..common.text import decoded
from .backlog import Backlog, Request
from .envelope import refusal
from .session import Session


def serve(session: Session) -> None:
    """Answer until the input ends."""
    backlog = Backlog(lambda name: bool((game := session.game_named(name)) and game.can_take_back))

    def read() -> None:
        try:
            for line in read_lines():
                if text := _as_text(line):
                    backlog.add(Request(text))
        finally:
            backlog.add(None)

    exit_when_output_closes()
    threading.Thread(target=read, daemon=True).start()
    while request := backlog.take():
        try:
            reply = session.handle(request.message(), request.timer)
        except GameError as error:
            reply = refusal(None, error.code, error)
        write_line(json.dumps(reply))


def _as_text(line: InputLine) -> str | GameError:
    """Without byte order marks, and with bytes that are not UTF-8 read as Latin-1."""
    if line.too_long:
        return GameError("bad_message", f"a message has at most {MAX_LINE_BYTES >> 20} MB")
    data = (
        line.text.encode("utf-8", "surrogateescape")
        .removeprefix(codecs.BOM_UTF16_LE)
        .removeprefix(codecs.BOM_UTF16_BE)
    )
    return decoded(data).strip()
