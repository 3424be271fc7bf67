# What a person sees on the board without calculating: which pieces are attacked, and which would
# be lost in a trade on their square. Pins are overlooked, as they so often are.
#
# Uses core/_bitboards: bit, pop_lowest, below, lowest, ...
# Uses chess/_attacks: PAWN, KING, pawn_attacks, seen_by, ...
# Uses _movegen: Position, pieces_of, occupancy, attackers_of
# Uses chess/_evaluate: non_pawn_material

cdef enum:
    WORTHS = 10                 # 0 to 9 pawns

cdef int[KINDS] WORTH = [0, 1, 3, 3, 5, 9, 0]

cdef struct Threats:            # of one side against the other
    uint64_t reach              # every square that it attacks
    uint64_t loose              # the pieces that it would win something for
    int most                    # the most that it would win, in pawns
    int square                  # where


cdef inline uint64_t attacks_from(const Position* position, int square) noexcept nogil:
    if position.kinds[square] == PAWN:
        return pawn_attacks(bit(square), position.colors[BLACK] >> square & 1)
    return piece_attacks(position.kinds[square], square, occupancy(position))


cdef inline int cheapest(const Position* position, uint64_t squares) noexcept nogil:
    """The square of the least of these pieces. There must be one."""
    cdef int kind = PAWN
    while not squares & position.pieces[kind]:
        kind += 1
    return lowest(squares & position.pieces[kind])


cdef int trade_gain(
    const Position* position, int square, int victim, int color, uint64_t occupied
) noexcept nogil:
    """The pawns that this side wins by taking there, if that is worth its while."""
    cdef uint64_t attackers = attackers_of(position, square, occupied) & occupied
    if not attackers & position.colors[color]:
        return 0
    cdef int origin = cheapest(position, attackers & position.colors[color])
    cdef int kind = position.kinds[origin]
    if kind == KING:
        return 0 if attackers & position.colors[color ^ 1] else WORTH[victim]
    occupied ^= bit(origin)
    return max(WORTH[victim] - trade_gain(position, square, kind, color ^ 1, occupied), 0)


cdef inline int at_stake(const Position* position, int square) noexcept nogil:
    """What the owner of this piece would lose on its square."""
    cdef int enemy = position.colors[WHITE] >> square & 1
    return trade_gain(position, square, position.kinds[square], enemy, occupancy(position))


cdef void find_threats(Threats* threats, const Position* position, int color) noexcept nogil:
    cdef uint64_t rest = position.colors[color] & ~position.pieces[PAWN]
    cdef int square, gain
    threats[0] = Threats(pawn_attacks(pieces_of(position, color, PAWN), color), 0, 0, 0)
    while rest:
        threats.reach |= attacks_from(position, pop_lowest(&rest))
    rest = threats.reach & position.colors[color ^ 1] & ~position.pieces[KING]
    while rest:
        square = pop_lowest(&rest)
        gain = at_stake(position, square)
        if gain:
            threats.loose |= bit(square)
        if gain > threats.most:
            threats.most, threats.square = gain, square


cdef inline int worth_of(const Position* position, int color) noexcept nogil:
    return non_pawn_material(position, color) + popcount(pieces_of(position, color, PAWN))


cdef inline uint64_t passed_pawns(const Position* position, int color) noexcept nogil:
    cdef uint64_t guarded = below(widened(seen_by(color, pieces_of(position, color ^ 1, PAWN))))
    return pieces_of(position, color, PAWN) & ~seen_by(color, guarded)
