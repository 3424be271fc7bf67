"""A learner's way through one stage of a lesson."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

import chess

from ...variants import VARIANTS
from ...variants.course import Arrangement, Question, Stage, Tour
from ...variants.tactics import name_at
from ..common.checks import choose, read_whole
from ..common.diagram import Diagram, diagram_of
from ..formats.notation import read_move

Outcome = Literal["open", "right", "wrong"]
_STUCK = "Now you cannot get there. Try again."
_STALEMATE = "That is stalemate, a draw: Black has no move, but is not in check."


class LessonChoice(TypedDict):
    lesson: Annotated[str, "such as `rook` or `castling`; a wrong one gets the whole list"]
    stage: NotRequired[Annotated[int, "from 0"]]
    moves: NotRequired[Annotated[list[str], "the learner's so far"]]


class Taught(Diagram):
    text: str
    stars: Annotated[list[str], "the squares still to reach"]
    move: Annotated[str | None, "the last"]
    outcome: Outcome
    remark: str


def teach(choice: LessonChoice) -> Taught:
    lessons = {one.id: (kind, one) for kind in VARIANTS.values() for one in kind.course().lessons}
    kind, lesson = lessons[choose("lesson", choice["lesson"], lessons)]
    stage = lesson.stages[read_whole("stage", choice.get("stage", 0), 0, len(lesson.stages) - 1)]
    board, played = kind().empty_board(), list[chess.Move]()
    board.set_fen(stage.fen)  # which takes a position without kings too
    for text in choice.get("moves", ()):
        if _outcome(stage, board, played) != "open":
            raise ValueError("this stage of the lesson is over")
        played.append(read_move(board, text))
        board.push(played[-1])
        if not isinstance(stage, Question):
            board.push(chess.Move.null())
    outcome, is_question = _outcome(stage, board, played), isinstance(stage, Question)
    remarks = {"open": "", "right": stage.praise, "wrong": getattr(stage, "wrong", _STUCK)}
    if is_question and board.is_stalemate():
        remarks["wrong"] = _STALEMATE
    elif isinstance(stage, Arrangement) and (misplaced := _misplaced(stage, board)) and played:
        remarks["open"] = f"The {name_at(board, misplaced[0])} is in another piece's place."
    return {
        **diagram_of(board, outcome != "open"),
        "text": stage.text,
        "stars": [] if is_question else _stars(stage, board, played),
        "move": played[-1].uci() if played else getattr(stage, "last_move", None),
        "outcome": outcome,
        "remark": remarks[outcome],
    }


def _misplaced(stage: Arrangement, board: chess.Board) -> list[chess.Square]:
    """The pieces that hide another's star."""
    wanted = chess.BaseBoard(stage.placement).piece_map()
    return [at for at in wanted if board.piece_at(at) not in (None, wanted[at])]


def _stars(stage: Stage, board: chess.Board, played: Sequence[chess.Move]) -> list[str]:
    if isinstance(stage, Arrangement):
        wanted = chess.BaseBoard(stage.placement).piece_map()
        return [chess.square_name(at) for at in wanted if board.piece_at(at) != wanted[at]]
    reached = {chess.square_name(move.to_square) for move in played}
    stars = stage.stars.split() if isinstance(stage, Tour) else []
    return [star for star in stars if star not in reached]


def _outcome(stage: Stage, board: chess.Board, played: Sequence[chess.Move]) -> Outcome:
    if not isinstance(stage, Question):
        if not (stars := _stars(stage, board, played)):
            return "right"
        own = board.occupied_co[board.turn]
        lowest = min(chess.square_rank(chess.parse_square(star)) for star in stars)
        is_past = not own & ~board.pawns and chess.square_rank(chess.lsb(own)) >= lowest
        return "wrong" if is_past or not board.legal_moves else "open"
    if not played:
        return "open"
    if callable(stage.right):
        return "right" if stage.right(board) else "wrong"
    return "right" if board.root().san(played[0]) in stage.right.split() else "wrong"
