"""What every request must pass first: its host, its origin and its rate."""

import ipaddress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..common.errors import GameError
from ..session.envelope import error_code, refusal
from . import limits
from .messages import STATUSES

_POLICY_VIOLATION = 1008
_USUAL_PORTS = {"http": 80, "https": 443}


def error_response(error: Exception) -> JSONResponse:
    code = error_code(error)
    return JSONResponse(
        refusal(None, code, str(error).encode(errors="replace").decode()), STATUSES.get(code, 400)
    )


def address_of(connection: HTTPConnection) -> str:
    """One IPv6 customer has a whole /64, so that counts as one address."""
    host = connection.client.host if connection.client else ""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))


def origin_of(url: str) -> str | None:
    """As a browser writes it: in lower case and ASCII, and without the scheme's usual port."""
    try:
        parts = urlsplit(url.strip())
        usual, host = _USUAL_PORTS[parts.scheme], (parts.hostname or "").encode("idna").decode()
        port = "" if parts.port in (None, usual) else f":{parts.port}"
    except (KeyError, ValueError):
        return None
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}" if host else None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, local_only: bool, public_origin: str | None) -> None:
        self._app, self._local_only, self._public_origin = app, local_only, public_origin
        self._requests = limits.Window(limits.REQUESTS_PER_ADDRESS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if scope["type"] != "lifespan":
                self._check(HTTPConnection(scope))
        except ValueError as error:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
            else:
                await error_response(error)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _check(self, connection: HTTPConnection) -> None:
        self._requests.admit("requests from this address", address_of(connection))
        host, origin = connection.headers.get("host", "").lower(), connection.headers.get("origin")
        # Another site could point a name of its own at loopback, and so become our origin.
        named = {origin_of(f"{scheme}://{host}") for scheme in _USUAL_PORTS} - {None}
        is_public = self._public_origin in named
        if (
            self._local_only
            and not is_public
            and not is_loopback(urlsplit(f"//{host}").hostname or "")
        ):
            raise GameError(
                "not_allowed", "this server is not known by that name; see --public-url"
            )
        # Browsers always name the origin of a write or a WebSocket. Other programs need not.
        is_read = connection.scope.get("method") in ("GET", "HEAD")
        ours = (named | {self._public_origin}) - {None}
        if not is_read and origin is not None and origin_of(origin) not in ours:
            raise GameError("not_allowed", "the request comes from another site")
