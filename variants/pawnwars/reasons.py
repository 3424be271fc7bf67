"""Says why a pawn-wars move is good: what is proven of it, and the race count after it."""

import chess

from ...engine.records import DRAW, LOSS, WIN, Line
from .. import tactics
from ..base import Reason
from ..wording import counted, side_name
from .race import passed_pawns


def explain(board: chess.Board, line: Line) -> Reason:
    move, score = chess.Move.from_uci(line.moves[0]), line.score
    if tactics.wins_at_once(board, move):
        return Reason("wins_at_once", "It wins the game at once.")
    length = f" in {counted(abs(score.mate), 'move')}" if score.mate else ""
    kind, verdict = {
        WIN: ("win", f"It is proven to win{length}."),
        DRAW: ("draw", "It is proven to hold the draw, and no move wins."),
        LOSS: ("loss", f"Against perfect play every move is proven to lose{length}; try this one."),
        None: ("guess", "It is the engine's best guess: the result is not proven."),
    }[score.proven]
    return Reason(kind, f"{verdict} {_race_count(tactics.after(board, move))}")


def _race_count(board: chess.Board) -> str:
    if not any(passed_pawns(board, color) for color in chess.COLORS):
        return "There is no race yet: no pawn is passed."
    counts = []
    for color in (not board.turn, board.turn):
        runners = passed_pawns(board, color)
        counts.append(
            f"{side_name(color)}'s passed pawn on {runners[0].square}"
            f" needs {counted(runners[0].moves_to_go, 'move')}"
            if runners
            else f"{side_name(color)} has no passed pawn"
        )
    return f"After it, {' and '.join(counts)}."
