"""Which chess networks this process uses.

The small one goes wherever every installation has to give the same result: below full strength, in
the move predictor, and in short looks. The page has no other.
"""

import functools
import os
import sys

from ..core import ChessNetwork
from ..networks import load_network

SMALL_NETWORK = os.path.join(os.path.dirname(__file__), "chess_net.bin")
LARGE_NETWORK = os.path.join(os.path.dirname(__file__), "large_net.bin")
_SHIPPED = {
    "": SMALL_NETWORK if sys.platform == "emscripten" else LARGE_NETWORK,
    "large": LARGE_NETWORK,
    "small": SMALL_NETWORK,
}

_chosen: ChessNetwork | None = None


def read_chess_network(path: str) -> ChessNetwork:
    """Raises ValueError, naming the file and the cause."""
    readers = (functools.partial(ChessNetwork, format=number) for number in (1, 2, 3))
    return load_network(path, path in _SHIPPED.values(), "chess", *readers)


_shipped = functools.cache(read_chess_network)


def use_chess_network(name: str) -> None:
    """For full strength, in searches begun afresh: a file, `large`, `small`, or empty.

    A ValueError leaves the old one in use.
    """
    global _chosen
    is_shipped = name.lower() in _SHIPPED and not os.path.isfile(name)
    _chosen = _shipped(_SHIPPED[name.lower()]) if is_shipped else read_chess_network(name)


def small_network() -> ChessNetwork:
    """Raises ValueError if it is damaged."""
    return _shipped(SMALL_NETWORK)


def strong_network() -> ChessNetwork:
    """The one for full strength. Raises ValueError if it is damaged."""
    return _chosen or _shipped(_SHIPPED[""])
