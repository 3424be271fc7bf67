"""Boards for the terminal."""

import chess
from rich.text import Text

_SQUARES = {(True, False): "#f0d9b5", (False, False): "#b58863"}
_SQUARES |= {(True, True): "#cdd26a", (False, True): "#aaa23a"}
"""By whether the square is light, and whether the last move touched it."""
_CHECK = "#e8604c"
_TEXT_STYLE = "\ufe0e"
"""Keeps a terminal from drawing the black pawn as an emoji."""


def _order(from_white: bool) -> tuple[list[int], list[int]]:
    """The ranks from the top, and the files from the left."""
    return sorted(range(8), reverse=from_white), sorted(range(8), reverse=not from_white)


def plain_diagram(board: chess.Board, from_white: bool = True) -> str:
    """Capitals are White's."""
    ranks, files = _order(from_white)
    rows = [
        f"{rank + 1}  " + " ".join(str(board.piece_at(8 * rank + file) or ".") for file in files)
        for rank in ranks
    ]
    return "\n".join([*rows, "   " + " ".join(chess.FILE_NAMES[file] for file in files)])


def coloured_diagram(board: chess.Board, from_white: bool = True) -> Text:
    """With the last move and a check marked. Outlined figures are White's."""
    ranks, files = _order(from_white)
    last = (board.peek().from_square, board.peek().to_square) if board.move_stack else ()
    checked = board.king(board.turn) if board.is_check() else None
    text = Text()
    for rank in ranks:
        text.append(f"{rank + 1} ")
        for file in files:
            square = chess.square(file, rank)
            piece = board.piece_at(square)
            ground = (
                _CHECK if square == checked else _SQUARES[(file + rank) % 2 == 1, square in last]
            )
            figure = piece.unicode_symbol() + _TEXT_STYLE if piece else " "
            text.append(f" {figure} ", f"#000000 on {ground}")
        text.append("\n")
    return text.append("  " + "".join(f" {chess.FILE_NAMES[file]} " for file in files))
