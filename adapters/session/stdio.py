"""`pawnstorm session`: JSON lines over standard input and output.

Messages are answered in the order sent. A `take_back` that comes right after a `reply` cuts the
computer's thinking short, so that both are answered at once.
"""

import json
import queue
import threading

from ...engine.timing import Timer
from ...uci.streams import MAX_LINE_BYTES, exit_when_output_closes, read_lines, write_line
from ..common.errors import GameError
from ..common.records import Message
from ..common.text import decoded
from .envelope import parse_message, refusal
from .session import Session

_READ_AHEAD = 16


class _Request:
    def __init__(self, message: Message | GameError) -> None:
        self.message, self.timer = message, Timer()
        self.is_followed_by_take_back = False


def serve() -> None:
    """Answer until the input ends."""
    session, lock = Session(), threading.Lock()
    requests: queue.Queue[_Request | None] = queue.Queue(_READ_AHEAD)
    current: _Request | None = None

    def hurry_if_pointless() -> None:
        with lock:
            game = session.game
            if current and current.is_followed_by_take_back and game and game.can_take_back:
                current.timer.stop()

    def read() -> None:
        previous = None
        for line in read_lines():
            if not (text := _as_text(line.text)):
                continue
            request = _Request(_parsed(text, line.too_long))
            if (
                previous
                and isinstance(request.message, dict)
                and request.message.get("op") == "take_back"
            ):
                previous.is_followed_by_take_back = True
                hurry_if_pointless()
            requests.put(previous := request)
        requests.put(None)

    exit_when_output_closes()
    threading.Thread(target=read, daemon=True).start()
    while current := requests.get():
        if isinstance(current.message, GameError):
            reply = refusal(None, current.message.code, current.message)
        else:
            hurry_if_pointless()
            reply = session.handle(current.message, current.timer)
        write_line(json.dumps(reply))


def _as_text(line: str) -> str:
    """Without byte order marks, and with bytes that are not UTF-8 read as Latin-1."""
    data = line.encode("utf-8", "surrogateescape").lstrip(b"\xff\xfe")
    return decoded(data).strip()


def _parsed(text: str, too_long: bool) -> Message | GameError:
    if too_long:
        return GameError("bad_message", f"a message has at most {MAX_LINE_BYTES >> 20} MB")
    try:
        return parse_message(text)
    except GameError as error:
        return error
