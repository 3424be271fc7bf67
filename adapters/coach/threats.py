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


def find_threats(variant: Variant, board: chess.Board) -> Threats:
    waiting = tactics.passed(board)
    aims = {} if board.is_check() else dict.fromkeys(tactics.winning_moves(waiting), "win the game")
    for square, move in tactics.winning_captures(waiting).items():
        aims.setdefault(move, f"take your {name_at(board, square)}")
    for move in list(waiting.generate_legal_moves(waiting.pawns, ~waiting.occupied & chess.BB_ALL)):
        if move.promotion == chess.QUEEN and tactics.exchange_gain(waiting, move) > 0:
            aims.setdefault(move, "make a queen")

    hanging = {color: tactics.hanging(board, color) for color in chess.COLORS}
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
