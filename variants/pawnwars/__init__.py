"""Pawn wars: pawns only, and the first to reach the last rank or take every pawn wins."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from ...engine.core import PawnPosition
from ...engine.pawnwars.rules import PawnRules
from ...engine.pawnwars.search import PawnSearch
from ...engine.pawnwars.solver import new_solver
from ...engine.records import Line
from ..base import Runner, Variant
from ..endings import Ending
from ..options import choose
from ..reasons import Fault, Reason, Threat
from ..wording import side_name
from .options import RULES, START
from .text import STARTS, departures, holds_only_pawns, read_position, write_fen

if TYPE_CHECKING:
    import random

    import chess

    from ..course import Course
    from ..exercises import Exercise, SheetRng


class Switches(NamedTuple):
    start: str
    double_step: bool
    en_passant: bool
    no_move: str


class PawnWars(Variant):
    name = "pawnwars"
    title = "Pawn wars"
    search = PawnSearch
    options = (START, *RULES)
    pieces = ("pawn",)
    terminations: ClassVar = {
        "promotion": "{winner} wins by reaching the last rank",
        "all_captured": "{winner} wins by taking the last pawn",
        "no_move": "{winner} wins: {loser} has no legal move",
    }
    menu_place: ClassVar[int | None] = 2
    prover = staticmethod(new_solver)
    odds: ClassVar = {"1": "One pawn", "2": "Two pawns", "3": "Three pawns"}
    sheet_title = "Pawn races"

    def __init__(self, **given: object) -> None:
        super().__init__(**given)
        rules: dict[str, Any] = self.rule_settings
        self.rules = PawnRules(**rules)

    @property
    def id(self) -> str:
        if self.name not in (PawnWars.name, PawnsOnly.name):
            return super().id
        return ", ".join(["Pawn wars", *departures(self.rules)])

    @property
    def switches(self) -> Switches:
        return Switches(str(self.settings[START.name]), *self.rules)

    @property
    def start_fen(self) -> str:
        return STARTS[str(self.settings[START.name])]

    def rules_in_words(self) -> str:
        double_step, en_passant, no_move = self.rules
        return (
            "White plays up the board, and Black down. Reach the last rank first, or take every"
            f" enemy pawn, to win. Two-square step: {'yes' if double_step else 'no'}."
            f" En passant: {'yes' if en_passant else 'no'}. A player who cannot move"
            f" {'loses' if no_move == 'loss' else 'draws (stalemate)'}."
        )

    def position(self, fen: str) -> PawnPosition:
        return read_position(fen, self.rules)[0]

    def fen(self, position: PawnPosition) -> str:
        return write_fen(position)

    def empty_board(self) -> "chess.Board":
        from .board import board_class

        return board_class(self.rules)(None)

    def board(self, fen: str | None = None) -> "chess.Board":
        board = self.empty_board()
        board.set_fen(self.start_fen if fen is None else fen)
        return board

    def ending(self, board: "chess.Board") -> Ending | None:
        if (outcome := board.outcome()) is None:
            return None
        if outcome.winner is None:
            return Ending(None, "stalemate")
        if board.queens:
            return Ending(outcome.winner, "promotion")
        survivors = board.occupied_co[not outcome.winner]
        return Ending(outcome.winner, "no_move" if survivors else "all_captured")

    def random_opening(self, rng: "random.Random") -> "chess.Board":
        from .openings import even_opening

        return even_opening(self, rng)

    def give_odds(self, board: "chess.Board", odds: object, giver: bool) -> None:
        """One to three pawns, taken from the two edges in turn."""
        import chess

        count = int(choose("odds", "1" if odds == "pawn" else str(odds), self.odds))
        pawns = sorted(board.pieces(chess.PAWN, giver), key=chess.square_file)
        if len(pawns) <= count:
            raise ValueError(f"{side_name(giver)} has too few pawns to give {count} as odds")
        for square in (pawns[-1], pawns[0], pawns[-2])[:count]:
            board.remove_piece_at(square)

    def line_to_teach(self, board: "chess.Board", line: Line) -> Line:
        from .reasons import line_to_teach

        return line_to_teach(board, line, self.glance)

    def explain(self, board: "chess.Board", line: Line) -> Reason:
        from .reasons import explain

        return explain(board, line, self.glance)

    def criticise(self, board: "chess.Board", played: Line, best: Line) -> Fault:
        from .reasons import criticise

        return criticise(board, played, best, self.glance)

    def fault_name(self, idea: str) -> str:
        from .reasons import fault_name

        return fault_name(idea)

    def praise(self, board: "chess.Board", line: Line) -> Reason | None:
        from .reasons import praise

        return praise(board, line, self.glance)

    def threats(self, board: "chess.Board") -> list[Threat]:
        from .reasons import threats

        return list(threats(board))

    def runners(self, board: "chess.Board", color: bool) -> list[Runner]:
        from .race import passed_pawns

        return passed_pawns(board, color)

    def exercises(self, difficulty: str, rng: "SheetRng") -> Iterator["Exercise"]:
        from .exercises import find_races

        return find_races(self, difficulty, rng)

    def practice_ratings(self, theme: str | None) -> Mapping[str, int]:
        from .exercises import PRACTICE_RATINGS

        return PRACTICE_RATINGS

    def practice_exercise(self, name: str) -> "Exercise":
        from .exercises import practice_race

        return practice_race(self, name)

    @classmethod
    def course(cls) -> "Course":
        from .course import COURSE

        return COURSE if cls is PawnWars else super().course()

    @staticmethod
    def recognizes(fen: str) -> bool:
        return holds_only_pawns(fen)

    def uci_alias(self) -> str | None:
        aliases = {PawnRules(): PawnWars.name, PawnRules(no_move="loss"): PawnsOnly.name}
        return aliases.get(self.rules)


class PawnsOnly(PawnWars):
    """Fairy-Stockfish's name for pawn wars in which a side with no move loses."""

    name = "pawnsonly"
    menu_place = None

    def __init__(self, **given: object) -> None:
        super().__init__(**given | {"no_move": "loss"})
