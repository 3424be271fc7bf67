"""What the rest of the program may ask of a game."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from ..engine.records import Line, Position
from ..engine.search import Search
from .endings import Ending

if TYPE_CHECKING:
    import random

    import chess


class Reason(NamedTuple):
    kind: str
    text: str
    square: str | None = None
    """The square that the reason is about, if it is about one."""


class Variant(ABC):
    """A game with its rules. python-chess is imported only once a board is asked for."""

    name: ClassVar[str]
    search: ClassVar[type[Search]]
    solvable: ClassVar[bool] = False
    """Whether the solver can prove the result of its positions."""

    @property
    @abstractmethod
    def start_fen(self) -> str: ...

    @abstractmethod
    def describe(self) -> str:
        """The game and its rules, for a person to read."""

    @abstractmethod
    def rules_in_words(self) -> str:
        """What someone must know to read a diagram, in a few sentences."""

    @abstractmethod
    def position(self, fen: str) -> Position:
        """The compiled position. Raises ValueError, naming the cause, for a bad one."""

    @abstractmethod
    def fen(self, position: Any) -> str: ...

    @abstractmethod
    def empty_board(self) -> "chess.Board": ...

    @abstractmethod
    def ending(self, board: "chess.Board") -> Ending | None:
        """How the moves on the board have ended the game, if they have. No draw needs a claim."""

    @abstractmethod
    def random_opening(self, rng: "random.Random") -> "chess.Board":
        """A varied and fair start for a match, with the moves that lead to it."""

    @abstractmethod
    def give_odds(self, board: "chess.Board", odds: object, giver: bool) -> None:
        """Take the odds off the board. Raises ValueError if this game has no such odds."""

    @abstractmethod
    def explain(self, board: "chess.Board", line: Line) -> Reason:
        """Why the first move of the engine's best line is good. Every word must be true."""

    def fresh_board(self, rng: "random.Random") -> "chess.Board":
        """The start of a new game."""
        return self.board()

    @staticmethod
    def recognizes(fen: str) -> bool:
        """Whether a position is unmistakably of this game."""
        return False

    def uci_options(self) -> dict[str, str | bool]:
        """The options that tell an engine the rules, beyond the variant's name."""
        return {}

    def uci_alias(self) -> str | None:
        """A name under which other engines know exactly these rules, with no options."""
        return None

    def board(self, fen: str | None = None) -> "chess.Board":
        """A python-chess board. Takes and refuses the same text as `position`."""
        board = self.empty_board()
        board.set_fen(self.fen(self.position(self.start_fen if fen is None else fen)))
        return board

    def position_of(self, board: "chess.Board") -> Position:
        """The compiled position of a board, with the history that repetition depends on."""
        earlier = board.copy(stack=min(board.halfmove_clock, len(board.move_stack)))
        if not all(earlier.move_stack):  # a null move
            earlier.clear_stack()
        position = self.position(earlier.root().fen())
        for move in earlier.move_stack:
            position = position.after(move.uci())
        return position
