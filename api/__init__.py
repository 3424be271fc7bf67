"""Pawnstorm: a chess and pawn-wars engine. Each public name is imported on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .adapters.analysis.analyse import analyse
    from .adapters.analysis.people import human_moves
    from .adapters.analysis.reports import Reports, analyse_async, analysis
    from .adapters.analysis.results import Analysis, Line
    from .adapters.analysis.solve import Solution, Solving, solve
    from .adapters.coach.hints import Hint
    from .adapters.coach.records import Judgement, Mistake, Review, Span
    from .adapters.coach.threats import Threats
    from .adapters.common.errors import GameError
    from .adapters.formats.record import Record
    from .adapters.game import Game
    from .adapters.game.state import State
    from .adapters.session import Session
    from .engine.timing import Timer
    from .variants.base import Runner
    from .variants.endings import Ending
    from .variants.pawnwars.board import PawnWarsBoard

__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "Ending",
    "Game",
    "GameError",
    "Hint",
    "Judgement",
    "Line",
    "Mistake",
    "PawnWarsBoard",
    "Record",
    "Reports",
    "Review",
    "Runner",
    "Session",
    "Solution",
    "Solving",
    "Span",
    "State",
    "Threats",
    "Timer",
    "__version__",
    "analyse",
    "analyse_async",
    "analysis",
    "human_moves",
    "solve",
]

_HOMES = {
    "analyse": ".adapters.analysis.analyse",
    "human_moves": ".adapters.analysis.people",
    "Reports": ".adapters.analysis.reports",
    "analyse_async": ".adapters.analysis.reports",
    "analysis": ".adapters.analysis.reports",
    "Analysis": ".adapters.analysis.results",
    "Line": ".adapters.analysis.results",
    "Solution": ".adapters.analysis.solve",
    "Solving": ".adapters.analysis.solve",
    "solve": ".adapters.analysis.solve",
    "Hint": ".adapters.coach.hints",
    "Judgement": ".adapters.coach.records",
    "Mistake": ".adapters.coach.records",
    "Review": ".adapters.coach.records",
    "Span": ".adapters.coach.records",
    "Threats": ".adapters.coach.threats",
    "GameError": ".adapters.common.errors",
    "Record": ".adapters.formats.record",
    "Game": ".adapters.game",
    "State": ".adapters.game.state",
    "Session": ".adapters.session",
    "Timer": ".engine.timing",
    "Runner": ".variants.base",
    "Ending": ".variants.endings",
    "PawnWarsBoard": ".variants.pawnwars.board",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
