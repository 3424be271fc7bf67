# Correction history. Where searches kept disagreeing with the evaluation, positions with the same
# pawns, or the same pieces of one side, are likely to be misjudged in the same way.

cdef enum:
    CORRECTION_BITS = 14
    CORRECTION_PARTS = 3        # the pawns, White's other men, and Black's
    CORRECTION_PER_POINT = 280  # of all parts together
    MAX_CORRECTION_BONUS = 4000

cdef struct Corrections:
    int16_t[CORRECTION_PARTS][1 << CORRECTION_BITS][2] by_men     # and by the side to move


cdef inline int16_t* correction_entry(
    Corrections* corrections, const Position* position, int part
) noexcept nogil:
    cdef uint64_t pawns = position.pieces[PAWN], key
    if part == CORRECTION_PARTS - 1:
        key = pawns ^ flip_ranks(position.colors[WHITE] & pawns) * TURN_KEY
    else:
        key = position.colors[part] & ~pawns
    key = (key ^ key >> 29) * TURN_KEY
    return &corrections.by_men[part][key >> (64 - CORRECTION_BITS)][position.turn]


cdef inline void fetch_corrections(
    Corrections* corrections, const Position* position
) noexcept nogil:
    cdef int part
    for part in range(CORRECTION_PARTS):
        prefetch(correction_entry(corrections, position, part))


cdef inline int correction(Corrections* corrections, const Position* position) noexcept nogil:
    cdef int part, total = 0
    for part in range(CORRECTION_PARTS):
        total += correction_entry(corrections, position, part)[0]
    return total // CORRECTION_PER_POINT


cdef inline void note_misjudgement(
    Corrections* corrections, const Position* position, int error, int depth
) noexcept nogil:
    cdef int part, bonus = min(max(2 * error * depth, -MAX_CORRECTION_BONUS), MAX_CORRECTION_BONUS)
    for part in range(CORRECTION_PARTS):
        nudge(correction_entry(corrections, position, part), bonus)
