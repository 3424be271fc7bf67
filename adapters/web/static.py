"""Hands out the built page: as a copy, or from a server on loopback."""

import http.server
import shutil
import urllib.parse
from http import HTTPStatus
from pathlib import Path

_TYPES = {
    ".bin": "application/octet-stream",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".ts": "text/plain; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
}
HEADERS = {
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def page_files(folder: Path) -> dict[str, tuple[Path, str]]:
    """Each URL path that exists, with its file and media type. Nothing else is ever served."""
    files = {f"/{path.name}": (path, _TYPES[path.suffix]) for path in folder.iterdir()}
    return files | {"/": files["/index.html"]}


def export_page(folder: Path, target: Path) -> None:
    """Replaces an earlier export, but never another site's files."""
    clashes = [path.name for path in folder.iterdir() if (target / path.name).exists()]
    if clashes and not any((target / name).exists() for name in ("engine.bin", "engine.zip")):
        raise ValueError(f"{target} already has a {clashes[0]} of its own; choose another folder")
    target.mkdir(parents=True, exist_ok=True)
    for path in sorted(folder.iterdir(), key=lambda path: path.suffix != ".bin"):
        shutil.copyfile(path, target / path.name)


def local_server(folder: Path, port: int) -> http.server.ThreadingHTTPServer:
    files = page_files(folder)

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self) -> Path | None:
            found = files.get(urllib.parse.unquote(self.path.partition("?")[0]))
            if found is None:
                self.send_error(HTTPStatus.NOT_FOUND)
                return None
            self.send_response(HTTPStatus.OK)
            sizes = {"Content-Type": found[1], "Content-Length": str(found[0].stat().st_size)}
            for name, value in (HEADERS | sizes).items():
                self.send_header(name, value)
            self.end_headers()
            return found[0]

        def do_GET(self) -> None:
            if path := self.do_HEAD():
                self.wfile.write(path.read_bytes())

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
