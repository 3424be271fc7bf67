"""Pawn wars as a python-chess board.

python-chess knows a variant by its board's class: copies, PGN and engines all go by it. So each
rule set has a subclass, and `PawnWarsBoard(...)` gives an instance of the right one.
"""

import re
from collections.abc import Iterator
from typing import Any, ClassVar, Self, cast

import chess
import chess.variant

from ...engine.pawnwars.rules import RULE_SETS, PawnRules
from . import PawnWars
from .text import STARTS, departures, read_position, write_fen


class PawnWarsBoard(chess.Board):
    """A pawn-wars game. `fen` is a typed position; without one, `start` names the opening."""

    aliases: ClassVar[list[str]] = ["Pawn Wars", "Pawnwars"]
    uci_variant: ClassVar[str | None] = "pawnwars"
    xboard_variant: ClassVar[str | None] = "pawnwars"
    starting_fen: ClassVar[str] = STARTS["classic"]
    packed_variants: ClassVar[list[int]] = []
    tbw_suffix = tbz_suffix = None
    tbw_magic = tbz_magic = None
    rules: ClassVar[PawnRules] = PawnRules()

    def __new__(cls, fen: str | None = None, *, chess960: bool = False, **switches: Any) -> Self:
        rules = PawnWars(**cls.rules._asdict() | switches).rules
        return cast(Self, super().__new__(cls if rules == cls.rules else board_class(rules)))

    def __init__(
        self,
        fen: str | None = starting_fen,
        *,
        chess960: bool = False,
        start: str = "classic",
        double_step: bool = True,
        en_passant: bool = True,
        no_move: str = "draw",
    ) -> None:
        super().__init__(None)
        if fen is not None:
            self.set_fen(PawnWars(start=start).start_fen if fen == self.starting_fen else fen)

    def uci_options(self) -> dict[str, str | bool]:
        """The switches, for `SimpleEngine.configure` or the `options` of `play`."""
        return PawnWars(**self.rules._asdict()).uci_options()

    def set_fen(self, fen: str) -> None:
        super().set_fen(write_fen(*read_position(fen, self.rules)))

    def reset(self) -> None:
        self.set_fen(self.starting_fen)

    def reset_board(self) -> None:
        self.set_board_fen(self.starting_fen.split()[0])

    def status(self) -> chess.Status:
        return super().status() & ~(chess.STATUS_MISSING_KING | chess.STATUS_TOO_MUCH_MATERIAL)

    # Moves

    def generate_pseudo_legal_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        for move in super().generate_pseudo_legal_moves(from_mask & self.pawns, to_mask):
            leaps = abs(move.to_square - move.from_square) == 16
            if move.promotion in (None, chess.QUEEN) and (self.rules.double_step or not leaps):
                yield move

    def generate_legal_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        if not (self._has_won(chess.WHITE) or self._has_won(chess.BLACK)):
            yield from self.generate_pseudo_legal_moves(from_mask, to_mask)

    def is_pseudo_legal(self, move: chess.Move) -> bool:
        origin = chess.BB_SQUARES[move.from_square]
        return self._crowned(move) in self.generate_pseudo_legal_moves(origin)

    def push(self, move: chess.Move) -> None:
        super().push(self._crowned(move))
        if not self.rules.en_passant:
            self.ep_square = None

    def _crowned(self, move: chess.Move) -> chess.Move:
        """A pawn that arrives becomes a queen, whether or not the move says so."""
        if move and not move.promotion and chess.BB_SQUARES[move.to_square] & chess.BB_BACKRANKS:
            return chess.Move(move.from_square, move.to_square, chess.QUEEN)
        return move

    def parse_uci(self, uci: str) -> chess.Move:
        return self._crowned(super().parse_uci(uci))

    def parse_san(self, san: str) -> chess.Move:
        return super().parse_san(re.sub(r"([a-h][18])[+#]?$", r"\1=Q", san))

    def _algebraic_and_push(self, move: chess.Move, *, long: bool = False) -> str:
        """There is no king, so a win is not marked as a mate."""
        return super()._algebraic_and_push(self._crowned(move), long=long).rstrip("#")

    # Endings

    def _has_won(self, color: chess.Color) -> bool:
        last_rank = chess.BB_RANK_8 if color == chess.WHITE else chess.BB_RANK_1
        return bool(self.occupied_co[color] & last_rank) or not self.occupied_co[not color]

    def _is_stuck(self) -> bool:
        won = self._has_won(chess.WHITE) or self._has_won(chess.BLACK)
        return not won and not any(self.generate_pseudo_legal_moves())

    def is_variant_end(self) -> bool:
        return not any(self.generate_legal_moves())

    def is_variant_win(self) -> bool:
        return self._has_won(self.turn)

    def is_variant_loss(self) -> bool:
        return self._has_won(not self.turn) or (self.rules.no_move == "loss" and self._is_stuck())

    def is_stalemate(self) -> bool:
        return self.rules.no_move == "draw" and self._is_stuck()

    def has_insufficient_material(self, color: chess.Color) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and getattr(other, "rules", None) == self.rules

    def __repr__(self) -> str:
        rules = self.rules._asdict().items()
        changed = [f"{key}={value!r}" for key, value in rules if value != getattr(PawnRules(), key)]
        return f"PawnWarsBoard({', '.join([repr(self.fen()), *changed])})"


def _subclass(rules: PawnRules) -> type[PawnWarsBoard]:
    words = departures(rules)
    name = "PawnWarsBoard" + "".join(words).title().replace(" ", "")
    fields = {
        "rules": rules,
        "aliases": [f"Pawn Wars ({', '.join(words)})"],
        "__module__": __name__,
    }
    globals()[name] = subclass = type(name, (PawnWarsBoard,), fields)  # pickle finds it by name
    return subclass


_CLASSES = {rules: _subclass(rules) if departures(rules) else PawnWarsBoard for rules in RULE_SETS}
_CLASSES[PawnRules(no_move="loss")].aliases.append("Pawnsonly")
chess.variant.VARIANTS.extend(_CLASSES.values())


def board_class(rules: PawnRules) -> type[PawnWarsBoard]:
    return _CLASSES[rules]
