"""The small network that orders the solver's moves and makes guesses."""

import functools
import os

from ..core import load_pawn_net
from ..networks import load_network

PAWN_NETWORK = os.path.join(os.path.dirname(__file__), "pawn_net.bin")


@functools.cache
def require_pawn_network() -> None:
    """Raises ValueError if it is damaged."""
    load_network(PAWN_NETWORK, True, "pawn-wars", load_pawn_net)
