"""What the rest of the program may ask of a game."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from ..engine.core import RECALLED_PLIES
from ..engine.records import Limits, Line, Position
from ..engine.search import Engine, Search
from .endings import Ending
from .options import Option, Value, read_options
from .reasons import Fault, Reason, Threat

if TYPE_CHECKING:
    import random

    import chess

    from ..engine.proofs import NewProver
    from .course import Course
    from .exercises import Exercise, SheetRng


class Runner(NamedTuple):
    """A piece in a race to win."""

    square: str
    moves_to_go: int


class Variant(ABC):
    """A game with its options set. python-chess is imported only once a board is asked for."""

    name: ClassVar[str]
    """What programs and stored data call the game. It never changes."""
    title: ClassVar[str]
    search: ClassVar[type[Search]]
    options: ClassVar[tuple[Option, ...]] = ()
    """The server stores the rules in this order, so a new one goes last."""
    pieces: ClassVar[tuple[str, ...]] = ("pawn", "knight", "bishop", "rook", "queen", "king")
    """What a position may be set up with."""
    terminations: ClassVar[Mapping[str, str]] = {}
    """Its own ways to end, as in `endings.TERMINATIONS`."""
    menu_place: ClassVar[int | None] = 100
    """Forms list the games by this number. None is for a second name of a listed game."""
    chess960_of: ClassVar[str | None] = None
    """If protocols select this game by another's name and their Chess960 option: that name."""

    # What it can do besides being played

    prover: ClassVar["NewProver | None"] = None
    odds: ClassVar[Mapping[str, str]] = {}
    """What `give_odds` takes, each with its label."""
    sheet_title: ClassVar[str | None] = None
    """The heading for its `exercises`, if it makes any."""
    themes: ClassVar[Mapping[str, str]] = {}
    """What `themed_exercises` takes, each with its name."""

    def __init__(self, **given: object) -> None:
        """Takes its own options from those given. Raises ValueError for a bad value."""
        self.settings = read_options(self.options, given)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((self.name, *self.settings.values()))

    @classmethod
    def abilities(cls) -> list[str]:
        able = {
            "prove": cls.prover is not None,
            "explain": cls.explain is not Variant.explain,
            "predict": cls.human_moves is not Variant.human_moves,
            "give odds": bool(cls.odds),
            "make exercises": cls.sheet_title is not None,
        }
        return [ability for ability in able if able[ability]]

    @property
    def solvable(self) -> bool:
        return "prove" in self.abilities()

    # Its rules

    @classmethod
    def rule_options(cls) -> list[Option]:
        return [option for option in cls.options if option.is_rule]

    @classmethod
    def rule_sets(cls) -> Iterator[Self]:
        """The game under every choice of its rules. Two choices may come to the same."""
        options = cls.rule_options()
        for values in itertools.product(*(option.values for option in options)):
            yield cls(**{option.name: value for option, value in zip(options, values, strict=True)})

    @property
    def rule_settings(self) -> dict[str, Value]:
        return {option.name: self.settings[option.name] for option in self.rule_options()}

    def changes(self, *, of_rules: bool) -> list[tuple[Option, Value]]:
        """The rules, or the other options, that differ from their defaults without being forced."""
        return [
            (option, value)
            for option in self.options
            if option.is_rule == of_rules
            and (value := self.settings[option.name]) != option.default
            and (option.needs is None or self.settings[option.needs])
        ]

    @property
    def id(self) -> str:
        """The game and its rules in links, sheet numbers and tournaments. It never changes."""
        rules = (f"{option.name}={value}" for option, value in self.changes(of_rules=True))
        return ";".join([self.name, *rules])

    def describe(self) -> str:
        """The game and its rules, for a person to read. Nothing stored depends on it."""
        rules = (option.describe(value) for option, value in self.changes(of_rules=True))
        return ", ".join([self.title, *rules])

    def rules_in_words(self) -> str:
        """What someone must know to read a diagram, in a few sentences."""
        return f"{self.describe()}."

    def uci_options(self) -> dict[str, str | bool]:
        """The options that tell an engine the rules, beyond the variant's name."""
        return {option.uci_name: self.settings[option.name] for option in self.rule_options()}

    def uci_alias(self) -> str | None:
        """A name under which other engines know exactly these rules, with no options."""
        return None

    def is_named_by(self, tag: str) -> bool:
        """Whether a PGN's Variant tag means this game with these rules."""
        return tag.lower() in map(str.lower, self.empty_board().aliases)

    @staticmethod
    def recognizes(fen: str) -> bool:
        """Whether a position is unmistakably of this game."""
        return False

    @staticmethod
    def is_suggested_by(fen: str) -> bool:
        """Whether a position that comes without a game's name is to be taken for this game."""
        return False

    # Positions and boards

    @property
    @abstractmethod
    def start_fen(self) -> str: ...

    @abstractmethod
    def position(self, fen: str) -> Position:
        """The position for the search. Raises ValueError, naming the cause, for a bad one."""

    @abstractmethod
    def fen(self, position: Any) -> str: ...

    @abstractmethod
    def empty_board(self) -> "chess.Board":
        """python-chess knows rules by a board's class, so each rule set has its own."""

    @abstractmethod
    def ending(self, board: "chess.Board") -> Ending | None:
        """How the moves on the board have ended the game, if they have. No draw needs a claim."""

    def cannot_win(self, board: "chess.Board", color: bool) -> bool:
        """Whether it is certain that no series of legal moves lets that side win."""
        return board.has_insufficient_material(color)

    def flag_fall(self, board: "chess.Board") -> Ending:
        """The side to move has run out of time."""
        if self.cannot_win(board, not board.turn):
            return Ending(None, "time_against_insufficient_material")
        return Ending(not board.turn, "time")

    def table_ending(self, board: "chess.Board", folders: str) -> Ending | None:
        """The adjudication of a game that goes on, if endgame tables are sure of its result."""
        return None

    def board(self, fen: str | None = None) -> "chess.Board":
        """A python-chess board. Takes and refuses the same text as `position`."""
        board = self.empty_board()
        board.set_fen(self.fen(self.position(self.start_fen if fen is None else fen)))
        return board

    def fresh_board(self, rng: "random.Random") -> "chess.Board":
        """The start of a new game."""
        return self.board()

    def random_opening(self, rng: "random.Random") -> "chess.Board":
        """A varied and fair start for a match, with the moves that lead to it."""
        return self.fresh_board(rng)

    def position_of(self, board: "chess.Board") -> Position:
        """The position of a board, with the history that repetition and the levels depend on."""
        recent = board.move_stack[-max(board.halfmove_clock, RECALLED_PLIES) :]
        since_null_move = list(itertools.takewhile(bool, reversed(recent)))
        earlier = board.copy(stack=len(since_null_move))
        position = self.position(earlier.root().fen())
        for move in earlier.move_stack:
            position = position.after(move.uci())
        return position

    # Its abilities

    def give_odds(self, board: "chess.Board", odds: object, giver: bool) -> None:
        """Take the odds off the board. Raises ValueError if this game has no such odds."""
        raise ValueError(f"{self.title} has no odds")

    def glance(self, board: "chess.Board", nodes: int, moves: Sequence["chess.Move"] = ()) -> Line:
        """A short search among these moves, or all. It always gives the same line."""
        limits = Limits(nodes=nodes, moves=tuple(move.uci() for move in moves))
        return Engine(1, light=True).search(self.search, self.position_of(board), limits).lines[0]

    def line_to_teach(self, board: "chess.Board", line: Line) -> Line:
        """A line with the same first move that depends less on how long the search took."""
        return line

    def explain(self, board: "chess.Board", line: Line) -> Reason:
        """Why the line's first move is good. It says nothing of all other moves."""
        move = board.san(board.parse_uci(line.moves[0]))
        return Reason("guess", f"{move} is the strongest move that the engine finds here.")

    def criticise(self, board: "chess.Board", played: Line, best: Line) -> Fault:
        """What the first move of one line allows, or what it misses of a better one."""
        return Fault("worse", "is not the best move.", played.moves[1:2])

    def fault_name(self, idea: str) -> str:
        """What someone did who made a fault of this kind: "allowed a fork"."""
        return "made the position worse"

    def praise(self, board: "chess.Board", line: Line) -> Reason | None:
        """The reason for a best move, if finding it took some thought."""
        return None

    def threats(self, board: "chess.Board") -> list[Threat]:
        """Those of the side that has just moved, beyond what wins a piece or the game at once."""
        return []

    def human_moves(self, position: Any, elo: int) -> dict[str, float]:
        """How likely a person is to play each legal move. Raises ValueError if that is unknown."""
        raise ValueError(f"there is no move predictor for {self.title.lower()}")

    def runners(self, board: "chess.Board", color: bool) -> list[Runner]:
        """That side's pieces in a race, fastest first, to show beside a proof."""
        return []

    def exercises(self, difficulty: str, rng: "SheetRng") -> Iterator["Exercise"]:
        """Printed sheets depend on these, so they follow from `rng` and from proven facts alone."""
        return iter(())

    def themed_exercises(self, theme: str, places: range) -> list["Exercise"]:
        """Those at these places, the easiest being 0. After the last, the first comes again."""
        return []

    def theme_size(self, theme: str) -> int:
        return 0

    def practice_ratings(self, theme: str | None) -> Mapping[str, int]:
        """Of the exercises for a screen, by names that never change. None means every theme."""
        return {}

    def practice_exercise(self, name: str) -> "Exercise":
        """With its rating and its reason."""
        raise KeyError(name)

    @classmethod
    def course(cls) -> "Course":
        """What a beginner learns by moving the pieces."""
        from .course import Course

        return Course((), ())
