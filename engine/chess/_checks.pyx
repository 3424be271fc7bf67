# Which moves give check, known before they are made.
#
# Uses core/_bitboards: bit, pop_lowest, several
# Uses _attacks: PAWN, piece_attacks, KING, ...
# Uses _movegen: Position, king_of, occupancy, Move, ...

cdef struct Checks:             # how the side to move can give check
    uint64_t[KINDS] targets     # for each kind, from where it attacks the enemy king
    uint64_t screens            # pieces that stand alone between that king and one of our sliders


cdef inline void find_checks(Checks* checks, const Position* position) noexcept nogil:
    cdef int kind, them = position.turn ^ 1, king = king_of(position, them)
    cdef uint64_t between, snipers = position.colors[position.turn] & snipers_of(position, king)
    checks.targets[PAWN] = pawn_attacks(bit(king), them)
    for kind in range(KNIGHT, QUEEN):
        checks.targets[kind] = piece_attacks(kind, king, occupancy(position))
    checks.targets[QUEEN] = checks.targets[BISHOP] | checks.targets[ROOK]
    checks.targets[KING] = checks.screens = 0
    while snipers:
        between = BETWEEN[king][pop_lowest(&snipers)] & occupancy(position)
        if not several(between):
            checks.screens |= between


cdef inline uint64_t checking_targets(
    const Checks* checks, const Position* position, int origin
) noexcept nogil:
    """A check by castling, en passant or a promoted piece may go unseen."""
    cdef uint64_t targets = checks.targets[position.kinds[origin]]
    if checks.screens & bit(origin):
        targets |= ~THROUGH[origin][king_of(position, position.turn ^ 1)]
    return targets


cdef inline bint gives_check(
    const Checks* checks, const Position* position, Move move
) noexcept nogil:
    return checking_targets(checks, position, origin_of(move)) >> target_of(move) & 1
