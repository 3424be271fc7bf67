# Correction history. Where searches kept disagreeing with the evaluation, positions with the same
# pawns, the same pieces of one side, the same kings and minor pieces, the same last moves, or
# the same squares under attack are likely to be misjudged alike.
#
# Uses core/_bitboards: flip_ranks, prefetch
# Uses _attacks: WHITE, BLACK, PAWN, KNIGHT, ...
# Uses _movegen: TURN_KEY, Position
# Uses _hazards: Attacks
# Uses _ordering: update_history

cdef enum:
    CORRECTION_BITS = 14
    CORRECTION_PARTS = 7

cdef enum:                      # tunable
    CORRECTION_PER_POINT = 413  # of all parts together
    CORRECTION_RATE = 42        # in sixteenths of the error, for each ply
    MAX_CORRECTION_BONUS = 4100

cdef struct Corrections:
    int16_t[CORRECTION_PARTS][1 << CORRECTION_BITS][2] by_key     # and by the side to move

cdef struct CorrectionSlots:    # where one position's corrections are
    int16_t* entries[CORRECTION_PARTS]
    uint64_t pawn_hash


cdef inline uint64_t stirred(uint64_t key) noexcept nogil:
    """Its high bits are the well-mixed ones."""
    return (key ^ key >> 29) * TURN_KEY


cdef inline void find_corrections(
    CorrectionSlots* slots, Corrections* corrections, const Position* position,
    const Attacks* attacks, uint64_t last_moves,
) noexcept nogil:
    """The last move counts twice: with the one before it, and with the third before it."""
    cdef uint64_t key, pawns = position.pieces[PAWN]
    cdef uint64_t[CORRECTION_PARTS] keys
    cdef int part
    keys[0], keys[1] = position.colors[WHITE] & ~pawns, position.colors[BLACK] & ~pawns
    slots.pawn_hash = stirred(pawns ^ flip_ranks(position.colors[WHITE] & pawns) * TURN_KEY)
    keys[2] = slots.pawn_hash
    keys[3] = position.pieces[KNIGHT] | position.pieces[BISHOP] | position.pieces[KING]
    keys[4], keys[5] = <uint32_t>last_moves, <uint16_t>last_moves | last_moves >> 48 << 16
    keys[6] = (
        position.colors[WHITE] & attacks.by[BLACK].once
        | position.colors[BLACK] & attacks.by[WHITE].once
    )
    for part in range(CORRECTION_PARTS):
        key = stirred(keys[part]) >> (64 - CORRECTION_BITS)
        slots.entries[part] = &corrections.by_key[part][key][position.turn]
        prefetch(slots.entries[part])


cdef inline int correction(const CorrectionSlots* slots) noexcept nogil:
    cdef int part, total = 0
    for part in range(CORRECTION_PARTS):
        total += slots.entries[part][0]
    return total // CORRECTION_PER_POINT


cdef inline void update_corrections(CorrectionSlots* slots, int error, int depth) noexcept nogil:
    cdef int part, bonus = CORRECTION_RATE * error * depth // 16
    bonus = min(max(bonus, -MAX_CORRECTION_BONUS), MAX_CORRECTION_BONUS)
    for part in range(CORRECTION_PARTS):
        update_history(slots.entries[part], bonus)
