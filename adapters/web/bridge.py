"""What the page's worker calls. It runs under Pyodide, as a module of its own."""

import json
import sys

from pawnstorm import Session
from pawnstorm.adapters.common.errors import GameError
from pawnstorm.adapters.session.envelope import parse_message, refusal

_session = Session()


def answer(text: str) -> str:
    try:
        return json.dumps(_session.handle(parse_message(text)))
    except GameError as error:
        return json.dumps(refusal(None, error.code, error))


def notice_new_files() -> None:
    """Not `importlib.invalidate_caches`, which imports much that the page does not carry."""
    sys.path_importer_cache.clear()


def prepare_for_pdf() -> None:
    """fpdf2 imports these to fetch images, which a sheet has none of, and Pyodide has no ssl."""
    import http.client
    import urllib.request

    vars(http.client).setdefault("HTTPSConnection", http.client.HTTPConnection)
    vars(urllib.request).setdefault("HTTPSHandler", urllib.request.HTTPHandler)
