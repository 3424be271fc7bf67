"""A line of moves in either game, played out so that each position can be looked at."""

import functools
from collections.abc import Iterable

import chess

from . import tactics


class Step:
    """A move with the boards before and after it. Neither may be changed."""

    def __init__(self, before: chess.Board, move: chess.Move) -> None:
        self.before, self.move, self.after = before, move, tactics.after(before, move)
        self.mover, self.origin = before.turn, move.from_square
        self.piece = before.piece_type_at(self.origin) or chess.PAWN
        self.is_castling = self.piece == chess.KING and before.is_castling(move)
        king = self.after.king(self.mover) if self.is_castling else None
        self.target = move.to_square if king is None else king
        self.victim_square = tactics.victim_square(before, move)
        self.victim = None if self.is_castling else before.piece_type_at(self.victim_square)
        self.is_check = self.after.is_check()

    @classmethod
    def last_on(cls, board: chess.Board) -> "Step | None":
        if not board.move_stack or not board.peek():
            return None
        earlier = board.copy(stack=1)
        return cls(earlier, earlier.pop())

    @functools.cached_property
    def san(self) -> str:
        return self.before.san(self.move)

    @property
    def gain(self) -> int:
        return tactics.immediate_gain(self.before, self.move)

    @functools.cached_property
    def exchange_gain(self) -> int:
        return tactics.exchange_gain(self.before, self.move)

    def takes(self, other: "Step | None") -> bool:
        """Whether this captures the piece that the other has just moved."""
        return bool(other and self.victim and self.victim_square == other.target)


class Variation:
    """`us` makes the steps with even numbers."""

    def __init__(self, board: chess.Board, moves: Iterable[str]) -> None:
        self.board, self.us, self.previous = board, board.turn, Step.last_on(board)
        self.steps: list[Step] = []
        for move in moves:
            before = self.steps[-1].after if self.steps else board.copy(stack=False)
            self.steps.append(Step(before, chess.Move.from_uci(move)))

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, ply: int) -> Step:
        return self.steps[ply]

    def at(self, ply: int) -> Step | None:
        """-1 is the move before the line."""
        return self.previous if ply == -1 else self.steps[ply] if 0 <= ply < len(self) else None

    def lead(self, plies: int) -> int:
        """The material that `us` has gained with so many of the steps."""
        return sum(step.gain * (-1) ** ply for ply, step in enumerate(self.steps[:plies]))

    def follow(self, square: chess.Square, first: int, last: int) -> chess.Square | None:
        """Where the piece that is there before step `first` is before step `last`, if anywhere."""
        for step in self.steps[first:last]:
            if step.victim and step.victim_square == square:
                return None
            square = step.target if step.origin == square else square
        return square

    def taking(self, square: chess.Square, first: int, last: int) -> int | None:
        """Which step up to `last` captures the piece that is there before step `first`."""
        plies = range(first, min(last + 1, len(self)))
        return next((ply for ply in plies if self.follow(square, first, ply + 1) is None), None)

    def text(self, first: int, last: int) -> str:
        """Such as "Kd7 Nxa8"."""
        return " ".join(step.san for step in self.steps[first:last])
