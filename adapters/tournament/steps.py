"""Moves for a viewer that knows no rules.

A step is the move's two squares, as in `e2e4`. Where more happens than that a piece goes from one
to the other, each square that changes follows with its new content, as in `e5d6:d5.e5.d6P`.
"""

import chess


def step_of(board: chess.Board, move: chess.Move) -> str:
    squares = chess.SQUARE_NAMES[move.from_square] + chess.SQUARE_NAMES[move.to_square]
    if not (move.promotion or move.to_square == board.ep_square or board.is_castling(move)):
        return squares
    before = letters_of(board)
    board.push(move)
    after = letters_of(board)
    board.pop()
    changes = (
        name + after[at] for at, name in enumerate(chess.SQUARE_NAMES) if after[at] != before[at]
    )
    return f"{squares}:{''.join(changes)}"


def letters_of(board: chess.Board) -> str:
    """A FEN letter or a dot for each square from a1 to h8."""
    letters = ["."] * 64
    for square, piece in board.piece_map().items():
        letters[square] = piece.symbol()
    return "".join(letters)
