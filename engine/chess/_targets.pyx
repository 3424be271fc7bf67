# Where a side's pieces may go, read from the attacks that the search has already found. That spares
# it most of the move generator's work. Pawn moves and castling still come from there.
#
# Uses core/_bitboards: bit, pop_lowest
# Uses _attacks: KING_ATTACKS, THROUGH, PAWN
# Uses _movegen: Position, Listed, add_pawn_moves, check_answers, ...
# Uses _hazards: Attacks
# Uses _evaluate: non_pawn_pieces

cdef inline uint64_t officer_targets(
    const Attacks* attacks, const Position* position, int king, int origin
) noexcept nogil:
    """Of a piece that is neither a pawn nor the king, as far as pins go."""
    if position.pinned & bit(origin):
        return attacks.reach[origin] & THROUGH[king][origin]
    return attacks.reach[origin]


cdef inline uint64_t king_targets(
    const Attacks* attacks, const Position* position, int king
) noexcept nogil:
    """A slider's check goes on behind the king."""
    cdef uint64_t targets = KING_ATTACKS[king] & ~attacks.by[position.turn ^ 1].once
    cdef uint64_t sliders = position.checkers & ~position.pieces[PAWN]
    cdef int checker
    while sliders:
        checker = pop_lowest(&sliders)
        targets &= ~THROUGH[king][checker] | bit(checker)
    return targets


cdef inline int noisy_moves(
    const Attacks* attacks, const Position* position, Move* moves
) noexcept nogil:
    """As `legal_moves`."""
    cdef Listed found = Listed(moves, 0)
    cdef int origin, king = king_of(position, position.turn)
    cdef uint64_t allowed = check_answers(position, king), takers = 0
    cdef uint64_t movers = non_pawn_pieces(position, position.turn)
    cdef uint64_t victims = position.colors[position.turn ^ 1] & attacks.by[position.turn].once
    add_pawn_moves(&found, position, king, allowed, NOISY_MOVES)
    if not victims:
        return found.count
    allowed &= victims
    while movers:
        origin = pop_lowest(&movers)
        takers |= <uint64_t>(attacks.reach[origin] & allowed != 0) << origin
    while takers:
        origin = pop_lowest(&takers)
        add_piece_moves(&found, origin, allowed & officer_targets(attacks, position, king, origin))
    add_piece_moves(&found, king, victims & king_targets(attacks, position, king))
    return found.count
