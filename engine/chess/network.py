"""Which chess network this process uses."""

import os

from ..core import load_chess_net
from ..networks import load_network

CHESS_NETWORK = os.path.join(os.path.dirname(__file__), "chess_net.bin")

_is_loaded = False


def use_chess_network(path: str | os.PathLike[str]) -> None:
    """For the whole process, while nothing searches. A ValueError leaves the old one in use."""
    global _is_loaded
    load_network(os.fspath(path), CHESS_NETWORK, "chess", load_chess_net)
    _is_loaded = True


def require_chess_network() -> None:
    """Load the shipped one, unless one is in use. Raises ValueError if it is damaged."""
    if not _is_loaded:
        use_chess_network(CHESS_NETWORK)
