"""`pawnstorm web`."""

import webbrowser
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from .flags import option

DEFAULT_PORT = 8640
"""A browser keeps the game in progress by address, so the port should stay the same."""


def built_page() -> Path:
    """The page's folder. The first call after an install from source builds it, with progress."""
    from ..web.build import page_folder

    console = Console(stderr=True, highlight=False, markup=False)
    return page_folder(lambda step: console.print(f"Building the page, once: {step}"))


def web(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="0 takes any free one.")
    ] = DEFAULT_PORT,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="Open a browser.")] = True,
    export: Annotated[Path | None, option("DIR", "Write the page as static files instead.")] = None,
) -> None:
    """Play in the browser. The engine runs in the page, and nothing is sent anywhere."""
    from ..web.static import export_page, local_server

    folder = built_page()
    if export:
        export_page(folder, export)
        print(f"Wrote the page to {export}. Any web host can serve it, under any path.")
        return
    with local_server(folder, port) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Pawnstorm is at {address} (Ctrl-C stops it)", flush=True)
        if open_browser:
            webbrowser.open(address)
        server.serve_forever()
