# Static exchange evaluation (SEE): what a move wins once both sides have traded on its square.
#
# Uses core/_bitboards: bit, lowest
# Uses _attacks: PAWN, KINDS, KING, bishop_attacks, ...
# Uses _movegen: promotion_of, Move, Position, flag_of, ...

cdef int[KINDS] SEE_VALUE = [0, 100, 325, 325, 500, 975, 0]


cdef inline int immediate_gain(const Position* position, Move move) noexcept nogil:
    cdef int gain = SEE_VALUE[captured_by(position, move)]
    if promotion_of(move):
        gain += SEE_VALUE[promotion_of(move)] - SEE_VALUE[PAWN]
    return gain


cdef bint see_ge(const Position* position, Move move, int threshold) noexcept nogil:
    """Whether the exchange gains at least the threshold."""
    cdef int square = target_of(move), kind = promotion_of(move) or position.kinds[origin_of(move)]
    # What the side that captured last is ahead of its target, should it lose the capturer.
    cdef int surplus = immediate_gain(position, move) - threshold
    if surplus < 0 or flag_of(move) == CASTLING:
        return surplus >= 0
    surplus -= SEE_VALUE[kind]
    if surplus >= 0:
        return True

    cdef uint64_t occupied = occupancy(position) ^ bit(origin_of(move)), ready
    if flag_of(move) == EN_PASSANT:
        occupied ^= bit(square ^ 8)
    cdef uint64_t attackers = attackers_of(position, square, occupied) & occupied
    cdef int last_capturer = position.turn
    while surplus < 0:
        ready = attackers & position.colors[last_capturer ^ 1]
        if not ready:
            break
        kind = PAWN
        while not ready & position.pieces[kind]:
            kind += 1
        if kind == KING and attackers & position.colors[last_capturer]:
            break
        occupied ^= bit(lowest(ready & position.pieces[kind]))
        attackers |= bishop_attacks(square, occupied) & diagonal_sliders(position)
        attackers |= rook_attacks(square, occupied) & straight_sliders(position)
        attackers &= occupied
        last_capturer ^= 1
        surplus = -surplus - 1 - SEE_VALUE[kind]
    return last_capturer == position.turn
