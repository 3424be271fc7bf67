"""A game between a person and the computer, or between two people."""

from ..common.errors import GameError
from .game import Game

__all__ = ["Game", "GameError"]
