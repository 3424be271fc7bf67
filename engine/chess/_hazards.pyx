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


cdef inline void add_cover(Cover* cover, uint64_t reach) noexcept nogil:
    cover.twice |= cover.once & reach
    cover.once |= reach


cdef inline void add_cover_by(
    Cover* cover, const Position* position, int color, int kind
) noexcept nogil:
    cdef uint64_t movers = pieces_of(position, color, kind)
    while movers:
        add_cover(cover, piece_attacks(kind, pop_lowest(&movers), occupancy(position)))


cdef inline void find_cover(Cover* cover, const Position* position, int color) noexcept nogil:
    cdef uint64_t ahead = forward(pieces_of(position, color, PAWN), color)
    cover.once, cover.twice = west(ahead) | east(ahead), west(ahead) & east(ahead)
    cover.by_lesser[KNIGHT] = cover.by_lesser[BISHOP] = cover.once
    add_cover_by(cover, position, color, KNIGHT)
    add_cover_by(cover, position, color, BISHOP)
    cover.by_lesser[ROOK] = cover.once
    add_cover_by(cover, position, color, ROOK)
    cover.by_lesser[QUEEN] = cover.once
    add_cover_by(cover, position, color, QUEEN)
    add_cover(cover, KING_ATTACKS[king_of(position, color)])


cdef inline uint64_t outranked_by(const Cover* cover, const Position* position) noexcept nogil:
    return (
        cover.by_lesser[KNIGHT] & (position.pieces[KNIGHT] | position.pieces[BISHOP])
        | cover.by_lesser[ROOK] & position.pieces[ROOK]
        | cover.by_lesser[QUEEN] & position.pieces[QUEEN]
    )


cdef inline uint64_t hazards_between(
    const Position* position, int color, const Cover* own, const Cover* other, uint64_t* hazards
) noexcept nogil:
    """The squares of both sides' pieces with each hazard. Returns them all."""
    cdef uint64_t ours = position.colors[color] & other.once & ~position.pieces[KING]
    cdef uint64_t theirs = position.colors[color ^ 1] & own.once & ~position.pieces[KING]
    cdef uint64_t held = ours & own.once | theirs & other.once
    cdef uint64_t outranked = (
        ours & outranked_by(other, position) | theirs & outranked_by(own, position)
    )
    cdef uint64_t pressed = (ours & other.twice | theirs & own.twice) & (own.twice ^ other.twice)
    hazards[UNDEFENDED] = (ours | theirs) & ~held
    hazards[ATTACKED_BY_LESSER] = held & outranked
    hazards[OUTNUMBERED] = held & ~outranked & pressed
    return hazards[UNDEFENDED] | outranked | pressed


cdef inline uint64_t find_hazards(const Position* position, uint64_t* hazards) noexcept nogil:
    cdef Cover white, black
    find_cover(&white, position, WHITE)
    find_cover(&black, position, BLACK)
    return hazards_between(position, WHITE, &white, &black, hazards)


cdef inline int hazard_on(const uint64_t* hazards, int square) noexcept nogil:
    """For a square that has one."""
    return (hazards[ATTACKED_BY_LESSER] >> square & 1) + 2 * (hazards[OUTNUMBERED] >> square & 1)
