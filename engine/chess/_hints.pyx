# What the attacks on the board say of a quiet move, on the scale of its history. The histories
# know how a move did elsewhere; these know whether it hangs, saves or threatens a piece here.
#
# Uses core/_bitboards: pop_lowest, rank_of
# Uses _attacks: KINDS, PAWN, QUEEN, pawn_attacks, ...
# Uses _movegen: Position, occupancy
# Uses _hazards: Attacks, Cover
# Uses _checks: Checks, checking_targets

cdef enum:                      # tunable
    LOSES_PIECE = -28000        # it goes where a lesser piece attacks, or where it is not defended
    LOSES_PAWN = -8000
    SAVES_PIECE = 11000         # it had a hazard
    SAVES_PAWN = 9000
    QUEEN_AT_STAKE = 5000       # more, for losing or saving it
    AIMS = 10000                # it attacks a greater or a loose piece, or guards one with a hazard
    GIVES_CHECK = 16000
    ADVANCES = 1000             # for each rank, up to two
    WHILE_PIECE_HANGS = -11000  # for every move, as most leave it hanging
    WHILE_PAWN_HANGS = -4000

cdef struct Hints:
    uint64_t[KINDS] losing      # for each kind, the targets where it could be won
    uint64_t[KINDS] aiming
    uint64_t hanging            # the mover's pieces with a hazard
    int base

cdef struct PieceHints:         # what they come to for one piece
    int base
    int loss
    uint64_t losing
    uint64_t aiming
    uint64_t checking
    const int8_t* advances      # by the target's rank

cdef int8_t[2][15] RANKS_ADVANCED = [        # by side, and from seven ranks down to seven up
    [-2, -2, -2, -2, -2, -2, -1, 0, 1, 2, 2, 2, 2, 2, 2],
    [2, 2, 2, 2, 2, 2, 1, 0, -1, -2, -2, -2, -2, -2, -2],
]


cdef inline uint64_t attacking(const Position* position, int kind, uint64_t squares) noexcept nogil:
    """From where the mover's piece of this kind would reach one of the squares."""
    cdef uint64_t origins = 0
    if kind == PAWN:
        return pawn_attacks(squares, position.turn ^ 1)
    while squares:
        origins |= piece_attacks(kind, pop_lowest(&squares), occupancy(position))
    return origins


cdef inline void find_hints(
    Hints* hints, const Position* position, const Attacks* attacks
) noexcept nogil:
    cdef int kind, us = position.turn
    cdef const Cover* ours = &attacks.by[us]
    cdef const Cover* theirs = &attacks.by[us ^ 1]
    hints.hanging = attacks.hanging & position.colors[us]
    hints.base = (
        WHILE_PIECE_HANGS * (hints.hanging & ~position.pieces[PAWN] != 0)
        + WHILE_PAWN_HANGS * (hints.hanging & position.pieces[PAWN] != 0)
    )

    # A piece covers its own target, so it needs a second defender there. A pawn does not.
    hints.losing[PAWN], hints.losing[KING] = theirs.once & ~ours.once, 0
    for kind in range(KNIGHT, KING):
        hints.losing[kind] = theirs.by_lesser[kind] | theirs.once & ~ours.twice

    cdef uint64_t prey = position.colors[us ^ 1] & ~position.pieces[KING]
    cdef uint64_t marks = hints.hanging | prey & ~(theirs.once | ours.once)
    hints.aiming[KING] = attacking(position, KING, marks)
    hints.aiming[QUEEN] = attacking(position, QUEEN, marks)
    marks |= prey & position.pieces[QUEEN]
    hints.aiming[ROOK] = attacking(position, ROOK, marks)
    marks |= prey & position.pieces[ROOK]
    hints.aiming[BISHOP] = attacking(position, BISHOP, marks)
    hints.aiming[KNIGHT] = attacking(position, KNIGHT, marks)
    hints.aiming[PAWN] = attacking(position, PAWN, marks | prey & ~position.pieces[PAWN])


cdef inline PieceHints hints_for(
    const Hints* hints, const Checks* checks, const Position* position, int origin
) noexcept nogil:
    cdef int kind = position.kinds[origin]
    cdef int stake = QUEEN_AT_STAKE * (kind == QUEEN), saves = hints.hanging >> origin & 1
    return PieceHints(
        base=hints.base + saves * (SAVES_PAWN if kind == PAWN else SAVES_PIECE + stake),
        loss=LOSES_PAWN if kind == PAWN else LOSES_PIECE - stake,
        losing=hints.losing[kind],
        aiming=hints.aiming[kind] & ~hints.losing[kind],
        checking=checking_targets(checks, position, origin),
        advances=&RANKS_ADVANCED[position.turn][7 - rank_of(origin)],
    )


cdef inline int hinted(const PieceHints* hints, int target) noexcept nogil:
    return (
        hints.base
        + hints.loss * <int>(hints.losing >> target & 1)
        + AIMS * <int>(hints.aiming >> target & 1)
        + GIVES_CHECK * <int>(hints.checking >> target & 1)
        + ADVANCES * hints.advances[rank_of(target)]
    )
