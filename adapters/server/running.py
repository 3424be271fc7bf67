"""Starts the server, and does the operator's chores."""

import contextlib
import secrets
import socket
import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path

import uvicorn

from ...variants.wording import quoted
from ..common.files import locked_folder, make_folder
from . import accounts, limits
from .app import make_app
from .database import FILE_NAME, Database, connect
from .guard import Guard, is_loopback, origin_of

_WANTED_FILES = 16_384
_SECONDS_TO_SHUT_DOWN = 3


def serve(
    folder: Path,
    page: Path,
    host: str,
    port: int,
    public_url: str | None,
    announce: Callable[[str], None],
) -> None:
    """Run until Ctrl-C. Raises ValueError if the server cannot start."""
    origin = origin_of(public_url) if public_url else None
    if public_url and not origin:
        example = "https://chess.example.org"
        raise ValueError(f"--public-url must look like {example}, not {quoted(public_url)}")
    make_folder(folder, 0o700)
    _allow_many_connections()
    with (
        locked_folder(folder),
        contextlib.closing(Database(folder)) as database,
        _listen(host, port) as listener,
    ):
        app = make_app(database, page, str(origin).startswith("https:"))
        config = uvicorn.Config(
            Guard(app, is_loopback(host), origin),
            log_level="error",
            proxy_headers=bool(origin),
            ws="websockets-sansio",
            ws_max_size=16 * limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=_SECONDS_TO_SHUT_DOWN,
        )
        shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        announce(f"http://{shown}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise ValueError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(_WANTED_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def reset_pin(folder: Path, name: str) -> str:
    """Give a player a fresh PIN, and sign them out everywhere. The server may be running."""
    if not (folder / FILE_NAME).exists():
        raise ValueError(f"there is no database in {folder}; give the server's --data")
    pin = f"{secrets.randbelow(10**6):06}"
    with contextlib.closing(connect(folder)) as connection:
        query = "SELECT id FROM players WHERE folded_name = ?"
        if (row := connection.execute(query, (accounts.folded(name),)).fetchone()) is None:
            raise ValueError(f"there is no player {quoted(name)}")
        try:
            for statement in [
                ("BEGIN", ()),
                *accounts.replacing_secret(row["id"], pin),
                ("COMMIT", ()),
            ]:
                connection.execute(*statement)
        except sqlite3.Error as error:
            raise ValueError(f"the new PIN could not be saved: {error}") from None
    return pin
