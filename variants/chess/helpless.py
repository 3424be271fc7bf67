"""Whether a side cannot mate by any series of legal moves, however badly the other plays."""

from collections.abc import Iterator

import chess

_BUDGET = 6_000
_COST_OF_AN_OPEN_POSITION = 40
"""Where pieces or pawns run free, only a short forced line can rule out a mate."""


def cannot_mate(board: chess.Board, color: chess.Color) -> bool:
    """True only if it is proven, by a bounded search through all that can follow."""
    waiting, seen, spent = [board.copy(stack=False)], set(), 0
    while waiting:
        board = waiting.pop()
        moves = list(board.generate_legal_moves())
        if not moves and board.is_check() and board.turn != color:
            return False
        if not moves or board.has_insufficient_material(color) or _is_walled_out(board, color):
            continue
        spent += 1 if _is_closed(board) else _COST_OF_AN_OPEN_POSITION
        if spent > _BUDGET:
            return False
        for move in sorted(moves, key=board.is_zeroing):  # what opens the position comes first
            board.push(move)
            if (key := _key(board)) not in seen:
                seen.add(key)
                waiting.append(board.copy(stack=False))
            board.pop()
    return True


def _key(board: chess.Board) -> tuple[int | None, ...]:
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    return *pieces, board.occupied_co[True], board.turn, board.castling_rights, board.ep_square


def _ahead(squares: chess.Bitboard, color: chess.Color) -> chess.Bitboard:
    return chess.shift_up(squares) if color else chess.shift_down(squares)


def _pawn_attacks(pawns: chess.Bitboard, color: chess.Color) -> chess.Bitboard:
    ahead = _ahead(pawns, color)
    return chess.shift_left(ahead) | chess.shift_right(ahead)


def _pawn_paths(board: chess.Board, color: chess.Color) -> chess.Bitboard:
    """Where that side's pawns can come to stand while no pawn takes or is taken."""
    paths = step = board.pieces_mask(chess.PAWN, color)
    while step := _ahead(step, color) & ~board.pieces_mask(chess.PAWN, not color):
        paths |= step
    return paths


def _is_closed(board: chess.Board) -> bool:
    """Whether there are pawns, each with an enemy pawn in its way, and no pieces but bishops."""
    paths = _pawn_paths(board, chess.WHITE) | _pawn_paths(board, chess.BLACK)
    free = paths & chess.BB_BACKRANKS | board.knights | board.rooks | board.queens
    return bool(paths) and not free


def _fixed_pawns(board: chess.Board, color: chess.Color) -> chess.Bitboard:
    """Those that stand right before an enemy pawn, or queue behind one that does."""
    fixed, step = 0, board.pieces_mask(chess.PAWN, not color)
    while step := _ahead(step, not color) & board.pieces_mask(chess.PAWN, color):
        fixed |= step
    return fixed


def _steps(squares: chess.Bitboard, piece: chess.PieceType) -> Iterator[chess.Bitboard]:
    """One square in each of the piece's directions."""
    if piece == chess.KNIGHT:
        yield from (chess.BB_KNIGHT_ATTACKS[square] for square in chess.scan_forward(squares))
        return
    sideways = chess.shift_left(squares) | chess.shift_right(squares)
    if piece != chess.ROOK:
        yield chess.shift_up(sideways) | chess.shift_down(sideways)
    if piece != chess.BISHOP:
        yield sideways | chess.shift_up(squares) | chess.shift_down(squares)


def _region(
    board: chess.Board, piece: chess.PieceType, color: chess.Color, barred: chess.Bitboard
) -> chess.Bitboard:
    """All that such pieces could ever reach or attack, with nothing else in their way."""
    region = new = board.pieces_mask(piece, color)
    while new:
        before = region
        for squares in _steps(new, piece):
            region |= squares & ~barred
        new = region & ~before
    return region


def _is_walled_out(board: chess.Board, color: chess.Color) -> bool:
    """Whether no pawn can ever take, be taken or promote, and this side can never give check."""
    paths = {side: _pawn_paths(board, side) for side in chess.COLORS}
    if (paths[True] | paths[False]) & chess.BB_BACKRANKS or board.has_legal_en_passant():
        return False
    fixed = {side: _fixed_pawns(board, side) for side in chess.COLORS}
    kings, pieces = {}, dict.fromkeys(chess.COLORS, 0)
    for side in chess.COLORS:
        guarded = _pawn_attacks(fixed[not side], not side)
        kings[side] = _region(board, chess.KING, side, fixed[side] | guarded)
        for piece in (chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN):
            pieces[side] |= _region(board, piece, side, fixed[side])
        if (kings[side] | pieces[side]) & paths[not side]:
            return False
        if (paths[side] | pieces[side]) & _pawn_attacks(paths[not side], not side):
            return False
    checks = pieces[color] | _pawn_attacks(paths[color] & ~fixed[color], color)
    return not checks & kings[not color]
