"""Pawn wars: pawns only, and the first to reach the last rank or take every pawn wins."""

from typing import TYPE_CHECKING, NamedTuple, cast

from ...engine.core import PawnPosition
from ...engine.pawnwars.rules import NoMove, PawnRules
from ...engine.pawnwars.search import PawnSearch
from ...engine.records import Line
from ..base import Reason, Variant
from ..endings import Ending
from ..options import choose
from ..wording import quoted, side_name
from .text import STARTS, departures, holds_only_pawns, read_position, rule_options, write_fen

if TYPE_CHECKING:
    import random

    import chess


class Switches(NamedTuple):
    """The start and the rules of pawn wars, as a user gives them."""

    start: str = "classic"
    double_step: bool = True
    en_passant: bool = True
    no_move: str = "draw"

    def checked(self) -> "Switches":
        """The same in standard spelling. Raises ValueError for a value that is not allowed."""
        for name in ("double_step", "en_passant"):
            if not isinstance(value := getattr(self, name), bool):
                raise ValueError(f"{name} must be true or false, not {quoted(value)}")
        return Switches(
            choose("start", self.start, STARTS),
            self.double_step,
            self.double_step and self.en_passant,
            choose("no_move", self.no_move, ("draw", "loss")),
        )

    @property
    def rules(self) -> PawnRules:
        _, double_step, en_passant, no_move = self.checked()
        return PawnRules(double_step, en_passant, cast(NoMove, no_move))


class PawnWars(Variant):
    name = "pawnwars"
    search = PawnSearch
    solvable = True

    def __init__(self, switches: Switches) -> None:
        self.switches = switches
        self.rules = switches.rules

    @property
    def start_fen(self) -> str:
        return STARTS[self.switches.start]

    def describe(self) -> str:
        return ", ".join(["Pawn wars", *departures(self.rules)])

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

        count = int(choose("odds", "1" if odds == "pawn" else str(odds), ("1", "2", "3")))
        pawns = sorted(board.pieces(chess.PAWN, giver), key=chess.square_file)
        if len(pawns) <= count:
            raise ValueError(f"{side_name(giver)} has too few pawns to give {count} as odds")
        for square in (pawns[-1], pawns[0], pawns[-2])[:count]:
            board.remove_piece_at(square)

    def explain(self, board: "chess.Board", line: Line) -> Reason:
        from .reasons import explain

        return explain(board, line)

    @staticmethod
    def recognizes(fen: str) -> bool:
        return holds_only_pawns(fen)

    def uci_options(self) -> dict[str, str | bool]:
        return rule_options(self.rules)

    def uci_alias(self) -> str | None:
        aliases = {PawnRules(): PawnWars.name, PawnRules(no_move="loss"): PawnsOnly.name}
        return aliases.get(self.rules)


class PawnsOnly(PawnWars):
    """Fairy-Stockfish's name for pawn wars in which a side with no move loses."""

    name = "pawnsonly"

    def __init__(self, switches: Switches) -> None:
        super().__init__(switches._replace(no_move="loss"))
