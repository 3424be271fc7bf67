"""Says in plain words why a chess move is good, from facts that hold on the board."""

import chess

from ...engine.records import Line
from .. import tactics
from ..base import Reason
from ..tactics import name_at
from ..wording import counted

_CENTRE = chess.BB_D4 | chess.BB_E4 | chess.BB_D5 | chess.BB_E5
_COMBINATION_PLIES = (3, 5)
_PIECE_LEAD = 2
_OPENING_PIECES = 24


def explain(board: chess.Board, line: Line) -> Reason:
    """The weightiest reason that is true."""
    moves = [chess.Move.from_uci(move) for move in line.moves]
    return (
        _forced(board, moves[0], line.score.mate)
        or _gain(board, moves)
        or _defence(board, moves[0])
        or _position(board, moves[0])
    )


def _forced(board: chess.Board, move: chess.Move, mate: int | None) -> Reason | None:
    if tactics.wins_at_once(board, move):
        return Reason("mate", "It is checkmate.")
    if mate and mate > 0:
        return Reason("forces_mate", f"It forces mate within {counted(mate, 'move')}.")
    if board.legal_moves.count() == 1:
        return Reason("only_move", "It is the only legal move.")
    if mate:
        return Reason("holds_out", "Your opponent can force mate whatever you play; this resists.")
    return None


def _gain(board: chess.Board, moves: list[chess.Move]) -> Reason | None:
    move, leads = moves[0], _leads_after_replies(board, moves)
    if board.is_capture(move):
        square = tactics.victim_square(board, move)
        victim, where = name_at(board, square), chess.square_name(square)
        if _was_just_taken_on(board, square):
            return Reason("recaptures", f"It takes back: it captures the {victim}.", where)
        # The exchange must pay, and the engine's line must not give the profit straight back.
        if tactics.exchange_gain(board, move) > 0 and all(lead > 0 for lead in leads[:1]):
            return Reason("wins_material", f"It wins material by taking the {victim}.", where)
    if move.promotion:
        return Reason("promotes", f"It makes a {chess.piece_name(move.promotion)}.")
    for plies in _COMBINATION_PLIES:
        lasting = leads[plies // 2 : plies // 2 + 2]
        if len(lasting) == 2 and min(lasting) >= _PIECE_LEAD and leads[-1] >= _PIECE_LEAD:
            shown = board.variation_san(moves[:plies])
            return Reason("combination", f"It wins material in the best line: {shown}.")
    return None


def _leads_after_replies(board: chess.Board, moves: list[chess.Move]) -> list[int]:
    """The material that the mover has gained after each of the opponent's moves in the line."""
    later, leads = board.copy(stack=False), []
    for move in moves:
        later.push(move)
        if later.turn == board.turn:
            leads.append(tactics.balance(later, board.turn) - tactics.balance(board, board.turn))
    return leads


def _was_just_taken_on(board: chess.Board, square: chess.Square) -> bool:
    if not board.move_stack or board.peek().to_square != square:
        return False
    earlier = board.copy(stack=1)
    return earlier.is_capture(earlier.pop())


def _defence(board: chess.Board, move: chess.Move) -> Reason | None:
    if board.is_check():
        return Reason("escapes_check", "It gets your king out of check.")
    later = tactics.after(board, move)
    if later.is_check():  # a check only puts a threat off
        return None
    threats = tactics.winning_moves(waiting := tactics.passed(board))
    if threats and not tactics.winning_moves(later):
        return Reason("stops_mate", f"It stops the threat of mate by {waiting.san(threats[0])}.")
    still_hanging = tactics.hanging(later, board.turn)
    for square in tactics.hanging(board, board.turn):
        moved = square == move.from_square
        if (move.to_square if moved else square) in still_hanging or board.is_capture(move):
            continue
        name, where = name_at(board, square), chess.square_name(square)
        if moved:
            return Reason("saves", f"It moves your attacked {name} to safety.", where)
        return Reason("stops_threat", f"It stops the threat to your {name}.", where)
    return None


def _position(board: chess.Board, move: chess.Move) -> Reason:
    kind, later = board.piece_type_at(move.from_square), tactics.after(board, move)
    target, where = chess.BB_SQUARES[move.to_square], chess.square_name(move.to_square)
    home = chess.BB_RANK_1 if board.turn == chess.WHITE else chess.BB_RANK_8
    leaves_home = chess.BB_SQUARES[move.from_square] & home and not target & home
    in_opening = chess.popcount(board.occupied) >= _OPENING_PIECES
    if board.is_castling(move):
        return Reason(
            "castles", "It castles: your king leaves its square and a rook comes into play."
        )
    if board.is_capture(move):
        square = tactics.victim_square(board, move)
        return Reason(
            "captures", f"It takes the {name_at(board, square)}.", chess.square_name(square)
        )
    if later.is_check():
        return Reason("checks", "It gives check.")
    if in_opening and kind in (chess.KNIGHT, chess.BISHOP) and leaves_home:
        return Reason("develops", f"It develops your {name_at(board, move.from_square)}.", where)
    if in_opening and kind == chess.PAWN and target & _CENTRE:
        return Reason("centre", f"It takes the centre with a pawn on {where}.", where)
    already = tactics.hanging(board, not board.turn)
    for square in tactics.hanging(later, later.turn):
        if square not in already:
            text = f"It threatens to take the {name_at(later, square)}."
            return Reason("threatens", text, chess.square_name(square))
    if kind != chess.PAWN and len(later.attacks(move.to_square)) > len(
        board.attacks(move.from_square)
    ):
        name = name_at(board, move.from_square)
        return Reason("activates", f"It gives your {name} more squares to reach.", where)
    return Reason("quiet", "It is a quiet move, and the strongest that the engine finds here.")
