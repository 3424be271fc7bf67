# Every number of the hand-written evaluation, in centipawns, for the middlegame and the endgame.

ctypedef int32_t Pair           # both values in one integer, so that one addition serves both


cdef inline Pair pair(int middlegame, int endgame) noexcept nogil:
    return endgame * 65536 + middlegame


cdef inline int middlegame_of(Pair both) noexcept nogil:
    return <int16_t>both


cdef inline int endgame_of(Pair both) noexcept nogil:
    return <int16_t>(<uint32_t>(both + 32768) >> 16)


cdef enum:
    TEMPO = 14
    FULL_PHASE = 24
    KNOWN_WIN = 1500            # on top of the material, once only the mate is left to find
    DANGER_PER_WEAK_SQUARE = 14
    DANGER_WITHOUT_QUEEN = -55
    DANGER_DIVISOR = 52
    MAX_DANGER = 200

cdef int[KINDS] PHASE = [0, 0, 1, 1, 2, 4, 0]
cdef int[KINDS] DANGER_PER_ATTACKER = [0, 0, 15, 11, 11, 13, 0]
cdef int[KINDS] DANGER_PER_SAFE_CHECK = [0, 0, 48, 26, 46, 34, 0]

cdef Pair[KINDS] MATERIAL = [
    0, pair(80, 108), pair(335, 330), pair(350, 345), pair(465, 590), pair(1010, 1100), 0
]
cdef Pair BISHOP_PAIR = pair(26, 52)
cdef Pair BISHOP_PER_OWN_PAWN = pair(-2, -5)        # on squares of its colour
cdef Pair OUTPOST = pair(24, 12)
cdef Pair ROOK_ON_HALF_OPEN_FILE = pair(13, 8)
cdef Pair ROOK_ON_OPEN_FILE = pair(32, 8)

cdef Pair ISOLATED = pair(-7, -12)
cdef Pair DOUBLED = pair(-8, -20)
cdef Pair BACKWARD = pair(-6, -9)
cdef Pair[8] CONNECTED = [
    0, pair(3, 0), pair(8, 5), pair(9, 6), pair(16, 14), pair(32, 36), pair(60, 70), 0
]
cdef Pair[8] PASSED = [
    0, pair(0, 6), pair(0, 10), pair(4, 24), pair(20, 46), pair(44, 92), pair(85, 150), 0
]
cdef int[8] PASSER_URGENCY = [0, 0, 0, 2, 4, 7, 10, 0]     # multiplies the three below
cdef Pair PASSER_CAN_ADVANCE = pair(2, 6)
cdef Pair PASSER_PER_ENEMY_KING_STEP = pair(0, 3)
cdef Pair PASSER_PER_OWN_KING_STEP = pair(0, -2)
cdef Pair PASSER_OUTRUNS_KING = pair(0, 350)

# By the distance from the king to the nearest pawn ahead on a file next to it; 0 is for none.
cdef Pair[8] SHELTER = [pair(-26, 0), pair(8, 0), pair(-2, 0), pair(-14, 0), pair(-18, 0),
                        pair(-20, 0), pair(-20, 0), pair(-20, 0)]
cdef Pair[8] STORM = [pair(-6, 0), pair(0, 0), pair(-20, 0), pair(-9, 0), pair(-2, 0), 0, 0, 0]

cdef Pair THREAT_BY_PAWN = pair(52, 36)
cdef Pair THREAT_BY_LESSER_PIECE = pair(38, 26)
cdef Pair THREAT_TO_UNDEFENDED = pair(17, 17)
cdef Pair THREAT_BY_PAWN_STEP = pair(15, 13)

cdef Pair[KINDS][64] PLACEMENT      # from White's side, material included
cdef Pair[KINDS][28] MOBILITY       # by the number of useful squares attacked


cdef inline int inwardness(int file_or_rank) noexcept nogil:
    """0 at the edge and 3 in the centre."""
    return min(file_or_rank, 7 - file_or_rank)


cdef Pair placement(int kind, int square) noexcept:
    cdef int rank = rank_of(square), inward = inwardness(file_of(square))
    cdef int central = inward + inwardness(rank)
    if kind == PAWN:
        return pair((inward * inward - 2) * min(rank - 1, 2) + 4 * max(rank - 3, 0),
                    5 * max(rank - 3, 0) - inward)
    if kind == KNIGHT:
        return pair(7 * central + 4 * min(rank, 5) - 38, 8 * central - 26)
    if kind == BISHOP:
        return pair(3 * central - 6 - 10 * (rank == 0), 4 * central - 12)
    if kind == ROOK:
        return pair(4 * inward - 6 + 16 * (rank == 6), 2 * rank - 6 + 8 * (rank == 6))
    if kind == QUEEN:
        return pair(central - 2 * max(rank - 2, 0), 7 * central + 3 * rank - 30)
    return pair((18, 34, 2, -18)[inward] - 20 * min(rank, 4), 12 * central + 4 * min(rank, 5) - 48)


cdef void fill_weights() noexcept:
    cdef int kind, square, squares
    cdef double freedom
    for kind in range(PAWN, KINDS):
        for square in range(64):
            PLACEMENT[kind][square] = MATERIAL[kind] + placement(kind, square)
    # Each further square is worth less than the one before.
    for kind, usual, middlegame, endgame in (
        (KNIGHT, 4, 28, 36), (BISHOP, 5, 32, 44), (ROOK, 6, 18, 46), (QUEEN, 11, 20, 55)
    ):
        for squares in range(28):
            freedom = log((squares + 2.0) / (usual + 2.0))
            MOBILITY[kind][squares] = pair(round(middlegame * freedom), round(endgame * freedom))


fill_weights()

cdef Pair* FITTED[512]
cdef int fitted_count = 0


cdef void offer(Pair* first, int count) noexcept:
    global fitted_count
    cdef int index
    for index in range(count):
        FITTED[fitted_count] = first + index
        fitted_count += 1


cdef void list_fitted() noexcept:
    cdef int kind, rank, most
    for kind in range(PAWN, KINDS):
        for rank in range(8):
            offer(&PLACEMENT[kind][8 * rank], 4)
    for kind, most in ((KNIGHT, 8), (BISHOP, 13), (ROOK, 14), (QUEEN, 27)):
        offer(MOBILITY[kind], most + 1)
    offer(CONNECTED, 8)
    offer(PASSED, 8)
    offer(SHELTER, 8)
    offer(STORM, 8)
    offer(&BISHOP_PAIR, 1)
    offer(&BISHOP_PER_OWN_PAWN, 1)
    offer(&OUTPOST, 1)
    offer(&ROOK_ON_HALF_OPEN_FILE, 1)
    offer(&ROOK_ON_OPEN_FILE, 1)
    offer(&ISOLATED, 1)
    offer(&DOUBLED, 1)
    offer(&BACKWARD, 1)
    offer(&PASSER_CAN_ADVANCE, 1)
    offer(&PASSER_PER_ENEMY_KING_STEP, 1)
    offer(&PASSER_PER_OWN_KING_STEP, 1)
    offer(&PASSER_OUTRUNS_KING, 1)
    offer(&THREAT_BY_PAWN, 1)
    offer(&THREAT_BY_LESSER_PIECE, 1)
    offer(&THREAT_TO_UNDEFENDED, 1)
    offer(&THREAT_BY_PAWN_STEP, 1)


def weights():
    return [
        half
        for index in range(fitted_count)
        for half in (middlegame_of(FITTED[index][0]), endgame_of(FITTED[index][0]))
    ]


def set_weights(halves):
    for index in range(fitted_count):
        FITTED[index][0] = pair(halves[2 * index], halves[2 * index + 1])
    for kind in range(PAWN, KINDS):
        for square in range(64):
            PLACEMENT[kind][square] = PLACEMENT[kind][square & 56 | inwardness(file_of(square))]


list_fitted()
include "_fitted.pxi"
