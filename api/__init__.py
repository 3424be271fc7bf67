"""Pawnstorm: a chess and pawn-wars engine. Each public name is imported on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .adapters.analysis.solve import Solution, Solving, solve
    from .adapters.common.errors import GameError
    from .adapters.game import Game
    from .adapters.session import Session
    from .variants.pawnwars.board import PawnWarsBoard

__version__ = "0.1.0"
__all__ = [
    "Game",
    "GameError",
    "PawnWarsBoard",
    "Session",
    "Solution",
    "Solving",
    "__version__",
    "solve",
]

_HOMES = {
    "Game": ".adapters.game",
    "GameError": ".adapters.common.errors",
    "Session": ".adapters.session",
    "PawnWarsBoard": ".variants.pawnwars.board",
    "Solution": ".adapters.analysis.solve",
    "Solving": ".adapters.analysis.solve",
    "solve": ".adapters.analysis.solve",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
