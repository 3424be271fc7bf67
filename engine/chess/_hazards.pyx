# Pieces that stand badly, by the attacks on them. A network would need many neurons to work that
# out from the squares, so it is told. Pins, and attacks through a piece, are overlooked.
#
# Uses core/_bitboards: pop_lowest, west, east
# Uses _attacks: PAWN, KING_ATTACKS, forward, piece_attacks, ...
# Uses _movegen: Position, pieces_of, occupancy, king_of

cdef enum:                      # an attacked piece, if no king, has the first that fits, or none
    UNDEFENDED = 0
    ATTACKED_BY_LESSER = 1      # knights and bishops count alike
    OUTNUMBERED = 2             # it has one defender, and more attackers
    HAZARDS = 3

cdef struct Cover:              # the squares that one side attacks or defends
    uint64_t once
    uint64_t twice
    uint64_t[KINDS] by_lesser   # with a piece that is worth less than this kind

cdef struct Attacks:
    Cover[2] by
    uint64_t[HAZARDS] hazards   # both sides' pieces with each
    uint64_t hanging            # and with any
    uint64_t[64] reach          # of the piece on a square, unless it is a pawn or a king


cdef inline void add_cover(Cover* cover, uint64_t reach) noexcept nogil:
    cover.twice |= cover.once & reach
    cover.once |= reach


cdef inline void add_cover_by(
    Attacks* attacks, Cover* cover, const Position* position, int color, int kind
) noexcept nogil:
    cdef uint64_t reach, movers = pieces_of(position, color, kind)
    cdef int square
    while movers:
        square = pop_lowest(&movers)
        attacks.reach[square] = reach = piece_attacks(kind, square, occupancy(position))
        add_cover(cover, reach)


cdef inline void find_cover(Attacks* attacks, const Position* position, int color) noexcept nogil:
    cdef uint64_t ahead = forward(pieces_of(position, color, PAWN), color)
    cdef Cover* cover = &attacks.by[color]
    cover.once, cover.twice = west(ahead) | east(ahead), west(ahead) & east(ahead)
    cover.by_lesser[KNIGHT] = cover.by_lesser[BISHOP] = cover.once
    add_cover_by(attacks, cover, position, color, KNIGHT)
    add_cover_by(attacks, cover, position, color, BISHOP)
    cover.by_lesser[ROOK] = cover.once
    add_cover_by(attacks, cover, position, color, ROOK)
    cover.by_lesser[QUEEN] = cover.once
    add_cover_by(attacks, cover, position, color, QUEEN)
    add_cover(cover, KING_ATTACKS[king_of(position, color)])


cdef inline uint64_t outranked_by(const Cover* cover, const Position* position) noexcept nogil:
    return (
        cover.by_lesser[KNIGHT] & (position.pieces[KNIGHT] | position.pieces[BISHOP])
        | cover.by_lesser[ROOK] & position.pieces[ROOK]
        | cover.by_lesser[QUEEN] & position.pieces[QUEEN]
    )


cdef inline void find_attacks(Attacks* attacks, const Position* position) noexcept nogil:
    cdef Cover* white = &attacks.by[WHITE]
    cdef Cover* black = &attacks.by[BLACK]
    find_cover(attacks, position, WHITE)
    find_cover(attacks, position, BLACK)
    cdef uint64_t whites = position.colors[WHITE] & black.once & ~position.pieces[KING]
    cdef uint64_t blacks = position.colors[BLACK] & white.once & ~position.pieces[KING]
    cdef uint64_t held = whites & white.once | blacks & black.once
    cdef uint64_t outranked = (
        whites & outranked_by(black, position) | blacks & outranked_by(white, position)
    )
    cdef uint64_t pressed = (
        whites & black.twice & ~white.twice | blacks & white.twice & ~black.twice
    )
    attacks.hazards[UNDEFENDED] = (whites | blacks) & ~held
    attacks.hazards[ATTACKED_BY_LESSER] = held & outranked
    attacks.hazards[OUTNUMBERED] = held & ~outranked & pressed
    attacks.hanging = attacks.hazards[UNDEFENDED] | outranked | pressed


cdef inline int hazard_on(const Attacks* attacks, int square) noexcept nogil:
    """For a square that has one."""
    return (
        (attacks.hazards[ATTACKED_BY_LESSER] >> square & 1)
        + 2 * (attacks.hazards[OUTNUMBERED] >> square & 1)
    )
