"""What can be seen on a board of either game without a search. Worth is counted in pawns."""

import chess

WORTH = {
    chess.PAWN: 1,
    chess.KNIGHT: 3,
    chess.BISHOP: 3,
    chess.ROOK: 5,
    chess.QUEEN: 9,
    chess.KING: 0,
}


def name_at(board: chess.Board, square: chess.Square) -> str:
    """Such as "knight on f3"."""
    kind = board.piece_type_at(square)
    return f"{chess.piece_name(kind) if kind else 'square'} on {chess.square_name(square)}"


def after(board: chess.Board, move: chess.Move) -> chess.Board:
    later = board.copy(stack=False)
    later.push(move)
    return later


def passed(board: chess.Board) -> chess.Board:
    """The position if the side to move did nothing."""
    return after(board, chess.Move.null())


def victim_square(board: chess.Board, move: chess.Move) -> chess.Square:
    return move.to_square ^ 8 if board.is_en_passant(move) else move.to_square


def balance(board: chess.Board, color: chess.Color) -> int:
    return sum(
        WORTH[piece.piece_type] * (1 if piece.color == color else -1)
        for piece in board.piece_map().values()
    )


def immediate_gain(board: chess.Board, move: chess.Move) -> int:
    victim = board.piece_type_at(victim_square(board, move)) if board.is_capture(move) else None
    return (WORTH[victim] if victim else 0) + (WORTH[move.promotion] - 1 if move.promotion else 0)


def exchange_gain(board: chess.Board, move: chess.Move) -> int:
    """What the move wins once both sides have taken on its square for as long as that pays."""
    later = after(board, move)
    replies = list(later.generate_legal_captures(to_mask=chess.BB_SQUARES[move.to_square]))
    if later.has_legal_en_passant():
        replies += later.generate_legal_ep()
    if not replies:
        return immediate_gain(board, move)
    # The least piece takes first, and the king last.
    reply = min(replies, key=lambda at: (later.piece_type_at(at.from_square), -(at.promotion or 0)))
    return immediate_gain(board, move) - max(exchange_gain(later, reply), 0)


def winning_captures(board: chess.Board) -> dict[chess.Square, chess.Move]:
    """For each piece that the side to move can take with profit, the best way to take it."""
    captures = board.generate_legal_captures(to_mask=chess.BB_ALL & ~board.kings)
    gains = {move: exchange_gain(board, move) for move in list(captures)}
    found: dict[chess.Square, chess.Move] = {}
    for move in sorted(gains, key=lambda move: -gains[move]):
        if gains[move] > 0:
            found.setdefault(victim_square(board, move), move)
    return found


def hanging(board: chess.Board, color: chess.Color) -> list[chess.Square]:
    """That side's pieces which the other could take with profit, the greatest loss first."""
    return list(winning_captures(passed(board) if board.turn == color else board))


def wins_at_once(board: chess.Board, move: chess.Move) -> bool:
    board.push(move)
    wins = board.is_checkmate() or board.is_variant_loss()
    board.pop()
    return wins


def winning_moves(board: chess.Board) -> list[chess.Move]:
    moves = list(board.generate_legal_moves(to_mask=chess.BB_ALL & ~board.kings))
    return [move for move in moves if wins_at_once(board, move)]
