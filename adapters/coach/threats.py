"""What the opponent could do next, and which pieces hang."""

from typing import NamedTuple

import chess

from ...variants import Variant, tactics
from ...variants.tactics import name_at


class Threats(NamedTuple):
    moves: list[str]
    """What the opponent would win something with, were it their turn again."""
    hanging: dict[str, list[str]]
    """The squares of the pieces of "white" and "black" that can be taken with profit."""
    text: str


def _prey(board: chess.Board, waiting: chess.Board) -> dict[chess.Square, chess.Move]:
    """While a check stands no guard may take back, but the check will have been answered."""

    def pays(square: chess.Square, move: chess.Move) -> bool:
        taker = tactics.WORTH[board.piece_type_at(move.from_square) or chess.PAWN]
        is_guarded = board.is_attacked_by(board.turn, square)
        return not is_guarded or tactics.immediate_gain(waiting, move) > taker

    found = tactics.winning_captures(waiting)
    return {at: move for at, move in found.items() if not board.is_check() or pays(at, move)}


def find_threats(variant: Variant, board: chess.Board) -> Threats:
    waiting = tactics.passed(board)
    aims = {} if board.is_check() else dict.fromkeys(tactics.winning_moves(waiting), "win the game")
    for square, move in (prey := _prey(board, waiting)).items():
        aims.setdefault(move, f"take your {name_at(board, square)}")
    for move in list(waiting.generate_legal_moves(waiting.pawns, ~waiting.occupied & chess.BB_ALL)):
        if move.promotion == chess.QUEEN and tactics.exchange_gain(waiting, move) > 0:
            aims.setdefault(move, "make a queen")

    hanging = {
        side: [*prey] if side == board.turn else tactics.hanging(board, side)
        for side in chess.COLORS
    }
    sentences = ["You are in check."] * board.is_check()
    for move, aim in aims.items():
        san = waiting.san(move).rstrip("+#") if board.is_check() else waiting.san(move)
        sentences.append(f"Your opponent threatens to {aim} with {san}.")
    further = [threat for threat in variant.threats(board) if threat.move not in aims]
    sentences += [threat.text for threat in further]
    sentences = sentences or ["Your opponent has no direct threat."]
    sentences += [f"Their {name_at(board, square)} hangs." for square in hanging[not board.turn]]
    return Threats(
        [move.uci() for move in dict.fromkeys([*aims, *(threat.move for threat in further)])],
        {chess.COLOR_NAMES[side]: list(map(chess.square_name, hanging[side])) for side in hanging},
        " ".join(sentences),
    )
