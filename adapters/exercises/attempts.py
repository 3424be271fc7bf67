"""A person's way through an exercise. A wrong move changes nothing, so they can try again."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

import chess

from ...engine.records import WIN
from ...variants import Variant
from ...variants.exercises import Exercise
from ...variants.tactics import after, name_at, wins_at_once
from ...variants.wording import side_name
from ..common.diagram import Diagram, diagram_of
from ..formats.notation import read_move

_PROOF_NODES, _ANSWER_NODES = 2_000_000, 20_000


class Clue(TypedDict):
    square: str
    text: str


class AttemptState(Diagram):
    moves: list[str]
    text: str
    right: bool
    refutation: Annotated[str | None, "of a wrong move, in words"]
    solved: bool
    hint: Clue | None
    move: Annotated[str | None, "a right one to play now"]


class Attempt:
    """In a game that can be proven, any move that keeps the win is right, to the game's end."""

    def __init__(self, variant: Variant, exercise: Exercise, moves: Sequence[str] = ()) -> None:
        """`moves` are the solver's own so far. `was_right` tells of the last."""
        self._variant, self._rest = variant, list(exercise.line)
        self.board, self.was_right = exercise.board.copy(stack=False), True
        self._tried = chess.Move.null()
        for move in moves:
            self.play(move)

    @property
    def is_solved(self) -> bool:
        return not self._rest

    def play(self, text: str) -> None:
        """A right move is made, and answered. Raises ValueError for one that is not legal."""
        if self.is_solved:
            raise ValueError("the puzzle is already solved")
        self._tried = read_move(self.board, text)
        line = self._line_after(self._tried)
        self.was_right = bool(line)
        for move in line[:2]:
            self.board.push(move)
        self._rest = line[2:] if line else self._rest
        if not self._rest and self._variant.solvable and not self._variant.ending(self.board):
            self._rest = self._winning_line(())

    def _line_after(self, move: chess.Move) -> list[chess.Move]:
        """Beginning with it. A wrong move has none."""
        if wins_at_once(self.board, move):
            return [move]
        if move == self._rest[0]:
            return self._rest
        return self._winning_line([move]) if self._variant.solvable else []

    def _winning_line(self, among: Sequence[chess.Move]) -> list[chess.Move]:
        found = self._variant.glance(self.board, _PROOF_NODES, among)
        line = list(map(chess.Move.from_uci, found.moves)) if found.score.proven == WIN else []
        if len(line) == 1 and not self._variant.ending(later := after(self.board, line[0])):
            line.append(later.parse_uci(self._variant.glance(later, _PROOF_NODES).moves[0]))
        return line

    def hint(self) -> Clue:
        """The square of the piece to move, and the same in words."""
        square = self._rest[0].from_square
        text = f"Look at your {name_at(self.board, square)}."
        return {"square": chess.square_name(square), "text": text}

    def _refutation(self) -> str:
        later, san = after(self.board, self._tried), self.board.san(self._tried)
        if ending := self._variant.ending(later):
            return f"{san} ends the game. {ending.describe(later.turn).rstrip('.')}."
        answer = later.parse_uci(self._variant.glance(later, _ANSWER_NODES).moves[0])
        return f"After {san}, {side_name(later.turn)} can answer {later.san(answer)}."

    def as_json(self) -> AttemptState:
        board, solved = self.board, self.is_solved
        return {
            **diagram_of(board, solved),
            "moves": [move.uci() for move in board.move_stack],
            "text": board.root().variation_san(board.move_stack),
            "right": self.was_right,
            "refutation": None if self.was_right else self._refutation(),
            "solved": solved,
            "hint": None if solved else self.hint(),
            "move": None if solved else self._rest[0].uci(),
        }
