# Signs that a mate is in the air, which the network does not always feel.
#
# Uses core/_bitboards: bit, pop_lowest, popcount, several
# Uses _attacks: KING_ATTACKS, PAWN, piece_attacks, KING, ...
# Uses _movegen: Position, king_of, occupancy, Move, ...
# Uses _evaluate: non_pawn_pieces

cdef enum:
    SIEGE_STRENGTH = 2          # attackers of the squares around a king, less its flight squares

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


cdef inline bint gives_check(
    const Checks* checks, const Position* position, Move move
) noexcept nogil:
    """For a quiet move. A check by castling goes unseen."""
    cdef int origin = origin_of(move), target = target_of(move)
    return checks.targets[position.kinds[origin]] >> target & 1 or (
        checks.screens >> origin & 1
        and not THROUGH[origin][target] & pieces_of(position, position.turn ^ 1, KING)
    )


cdef inline bint is_besieged(const Position* position, int color) noexcept nogil:
    """Heavy pieces are seen through, as they often stand in file. The pawns count as one piece."""
    cdef int square, enemy = color ^ 1, king = king_of(position, color)
    cdef uint64_t heavy = position.colors[enemy] & straight_sliders(position)
    if not heavy:
        return False
    cdef uint64_t reach, around = KING_ATTACKS[king]
    cdef uint64_t occupied = occupancy(position) ^ bit(king) ^ heavy
    cdef uint64_t pieces = non_pawn_pieces(position, enemy)
    cdef uint64_t covered = (
        pawn_attacks(pieces_of(position, enemy, PAWN), enemy)
        | KING_ATTACKS[king_of(position, enemy)]
    )
    cdef int attackers = covered & around != 0
    while pieces:
        square = pop_lowest(&pieces)
        reach = piece_attacks(position.kinds[square], square, occupied)
        covered |= reach
        attackers += reach & around != 0
    return attackers - popcount(around & ~covered & ~position.colors[color]) >= SIEGE_STRENGTH


cdef inline bint joins_siege(const Position* after, Move move) noexcept nogil:
    """For the move that was just made: it checks a besieged king, or aims a piece beside it."""
    cdef int square = target_of(move), kind = after.kinds[square]
    cdef bint aims = after.checkers != 0 or PAWN < kind < KING and (
        piece_attacks(kind, square, occupancy(after)) & KING_ATTACKS[king_of(after, after.turn)]
    ) != 0
    return aims and is_besieged(after, after.turn)
