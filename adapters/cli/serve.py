"""`pawnstorm serve` and `pawnstorm reset-pin`."""

import importlib.util
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from .flags import option
from .web import built_page

DEFAULT_PORT = 8641
Data = Annotated[
    Path | None, option("DIR", "The database's folder; by default the user's data folder.")
]


def _data_folder(given: Path | None) -> Path:
    if not all(map(importlib.util.find_spec, ("argon2", "starlette", "uvicorn", "websockets"))):
        raise ValueError('the server needs its extra: pip install ".[server]"')
    return given or platformdirs.user_data_path("pawnstorm")


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="0 takes any free one.")
    ] = DEFAULT_PORT,
    data: Data = None,
    public_url: Annotated[str | None, option("URL", "Its address behind a reverse proxy.")] = None,
) -> None:
    """Host the page, together with games between people by link."""
    folder = _data_folder(data)
    from ..server import running

    def announce(address: str) -> None:
        print(f"Pawnstorm is at {address} with its data in {folder} (Ctrl-C stops it)", flush=True)

    running.serve(folder, built_page(), host, port, public_url, announce)


def reset_pin(name: Annotated[str, typer.Argument(help="The player.")], data: Data = None) -> None:
    """Give a player of the server a new PIN in place of a forgotten one."""
    folder = _data_folder(data)
    from ..server import running

    print(f"The new PIN is {running.reset_pin(folder, name)}")
