"""Hands out the built page: as a copy, or from a server on loopback."""

import gzip
import hashlib
import http.server
import re
import urllib.parse
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from ..common.files import replace_file

_TYPES = {
    ".bin": "application/octet-stream",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".ts": "text/plain; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
}
_HEADERS = {
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_FRIENDS_MARK = b'<meta name="friends" content="%b">'
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes | Path


class PageFile:
    """A pack is compressed already, and stays on disk. A text is kept plain and gzipped."""

    def __init__(self, path: Path, has_friends: bool) -> None:
        content, self._type = path.read_bytes(), _TYPES[path.suffix]
        self._forms: dict[str, bytes | Path] = {"identity": path}
        if path.suffix != ".bin":
            if has_friends:
                content = content.replace(_FRIENDS_MARK % b"no", _FRIENDS_MARK % b"yes")
            self._forms = {"identity": content, "gzip": gzip.compress(content, mtime=0)}
        self._tag = f'"{hashlib.sha256(content).hexdigest()[:24]}"'

    def answer(self, header: Callable[[str], str | None]) -> Answer:
        """To a request with these headers."""
        headers = _HEADERS | {"ETag": f"W/{self._tag}", "Vary": "Accept-Encoding"}
        if self._tag in (known := header("If-None-Match") or "") or known == "*":
            return Answer(HTTPStatus.NOT_MODIFIED, headers, b"")
        headers["Content-Type"] = self._type
        if "gzip" in self._forms and _TAKES_GZIP.search(header("Accept-Encoding") or ""):
            return Answer(
                HTTPStatus.OK, headers | {"Content-Encoding": "gzip"}, self._forms["gzip"]
            )
        return Answer(HTTPStatus.OK, headers, self._forms["identity"])


def page_files(folder: Path, has_friends: bool = False) -> dict[str, PageFile]:
    """By URL path. Nothing else is ever served."""
    files = {f"/{path.name}": PageFile(path, has_friends) for path in folder.iterdir()}
    return files | {"/": files["/index.html"]}


def export_page(folder: Path, target: Path) -> None:
    """Replaces an earlier export, but never another site's files."""
    clashes = [path.name for path in folder.iterdir() if (target / path.name).exists()]
    if clashes and not any((target / name).exists() for name in ("engine.bin", "engine.zip")):
        raise ValueError(f"{target} already has a {clashes[0]} of its own; choose another folder")
    target.mkdir(parents=True, exist_ok=True)
    for path in sorted(folder.iterdir(), key=lambda path: path.suffix != ".bin"):
        replace_file(target / path.name, path.read_bytes())


def local_server(folder: Path, port: int) -> http.server.ThreadingHTTPServer:
    files = page_files(folder)

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self) -> bytes:
            file = files.get(urllib.parse.unquote(self.path.partition("?")[0]))
            if file is None:
                self.send_error(HTTPStatus.NOT_FOUND)
                return b""
            status, headers, body = file.answer(self.headers.get)
            content = body.read_bytes() if isinstance(body, Path) else body
            self.send_response(status)
            if content:
                self.send_header("Content-Length", str(len(content)))
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            return content

        def do_GET(self) -> None:
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_: object) -> None:
            """A browser that asks for an icon, or leaves mid-download, is nobody's news."""

    class Server(http.server.ThreadingHTTPServer):
        handle_error = Handler.log_message  # type: ignore[assignment]

    try:
        return Server(("127.0.0.1", port), Handler)
    except OSError as error:
        raise ValueError(
            f"cannot listen on port {port}: {error.strerror}; try another --port"
        ) from None
