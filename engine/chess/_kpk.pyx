# King and pawn against king, solved backwards when the core is loaded.
#
# White has the pawn. For each of its squares and each of its king's, a set holds the squares of
# Black's king where White wins, so that one step settles 64 positions.
#
# Uses core/_bitboards: bit, widened, beside, lowest, ...
# Uses _attacks: BLACK, WHITE, KING_ATTACKS, PAWN, ...
# Uses _movegen: Position, king_of, occupancy

cdef uint64_t[2][64][64] KPK_WINS       # by the side to move, the pawn and White's king


cdef inline uint64_t king_steps(uint64_t squares) noexcept nogil:
    return beside(squares) | widened(squares) << 8 | widened(squares) >> 8


cdef inline uint64_t losing_squares(
    int king, int piece, uint64_t attacked, uint64_t won_for_white
) noexcept:
    """For Black to move: every step is to a won square, and it is not stalemate."""
    cdef uint64_t near = KING_ATTACKS[king] | bit(king), safe = ~(near | attacked)
    cdef uint64_t plays_on = king_steps(safe) | attacked
    return plays_on & ~king_steps(safe & ~won_for_white) & ~near & ~bit(piece)


cdef uint64_t wins_by_promoting(int king, int square) noexcept:
    """A queen or a rook wins unless it is taken at once, or stalemates."""
    cdef uint64_t won = ~bit(square), straight = rook_attacks(square, bit(king))
    return losing_squares(king, square, straight, won) | losing_squares(
        king, square, straight | bishop_attacks(square, bit(king)), won
    )


cdef uint64_t white_wins(int pawn, int king) noexcept:
    cdef uint64_t won = 0, steps = KING_ATTACKS[king] & ~bit(pawn)
    while steps:
        won |= KPK_WINS[BLACK][pawn][pop_lowest(&steps)]
    if king != pawn + 8:
        won |= KPK_WINS[BLACK][pawn + 8][king]
        if rank_of(pawn) == 1 and king != pawn + 16:
            won |= KPK_WINS[BLACK][pawn + 16][king] & ~bit(pawn + 8)
    return won & ~(KING_ATTACKS[king] | bit(king) | bit(pawn) | pawn_attacks(bit(pawn), WHITE))


cdef void solve_kpk() noexcept:
    cdef int pawn, king
    cdef uint64_t won
    cdef bint has_changed
    for pawn in range(56, 64):
        for king in range(64):
            KPK_WINS[BLACK][pawn][king] = wins_by_promoting(king, pawn)
    for pawn in range(55, 7, -1):
        has_changed = True
        while has_changed:
            has_changed = False
            for king in range(63, -1, -1):
                won = white_wins(pawn, king)
                if king != pawn and won != KPK_WINS[WHITE][pawn][king]:
                    KPK_WINS[WHITE][pawn][king], has_changed = won, True
                    KPK_WINS[BLACK][pawn][king] = losing_squares(
                        king, pawn, pawn_attacks(bit(pawn), WHITE), won
                    )


solve_kpk()


cdef inline bint is_kpk(const Position* position) noexcept nogil:
    return position.pieces[PAWN] != 0 and popcount(occupancy(position)) == 3


cdef inline bint pawn_wins(const Position* position) noexcept nogil:
    cdef int strong = position.colors[BLACK] & position.pieces[PAWN] != 0
    cdef int pawn = square_seen_by(strong, lowest(position.pieces[PAWN]))
    cdef int king = square_seen_by(strong, king_of(position, strong))
    cdef uint64_t defender = seen_by(strong, position.colors[strong ^ 1])
    return KPK_WINS[position.turn ^ strong][pawn][king] & defender != 0
