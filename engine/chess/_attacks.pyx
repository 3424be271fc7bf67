# The squares that each chess piece attacks.
#
# A slider's line holds at most one square of each file, so one multiplication gathers its six
# inner squares into an index. The four tables take 128 KB, which stays in the cache.
#
# Uses core/_bitboards: bit, file_of, rank_of, beside, ...

cdef enum:
    WHITE = 0
    BLACK = 1

cdef enum:
    NO_PIECE = 0
    PAWN = 1
    KNIGHT = 2
    BISHOP = 3
    ROOK = 4
    QUEEN = 5
    KING = 6
    KINDS = 7

cdef enum:
    ALONG_RANK = 0
    ALONG_FILE = 1
    RISING = 2
    FALLING = 3

cdef extern from * nogil:
    const uint64_t GATHER_FILES "0x0202020202020202ULL"
    const uint64_t GATHER_RANKS "0x0080402010080400ULL"

cdef uint64_t[64] KNIGHT_ATTACKS
cdef uint64_t[64] KING_ATTACKS
cdef uint64_t[64] BISHOP_RAYS
cdef uint64_t[64] ROOK_RAYS
cdef uint64_t[64][4] LINE_MASKS
cdef uint64_t[64][4][64] LINE_ATTACKS
cdef uint64_t[64][64] BETWEEN           # strictly between two squares of one line
cdef uint64_t[64][64] THROUGH           # the whole line through two squares


cdef inline int line_index(int square, int line, uint64_t occupied) noexcept nogil:
    if line == ALONG_RANK:
        return occupied >> ((square & 56) + 1) & 63
    if line == ALONG_FILE:
        return (occupied >> file_of(square) & FILE_A) * GATHER_RANKS >> 58
    return (occupied & LINE_MASKS[square][line]) * GATHER_FILES >> 58


cdef inline uint64_t line_attacks(int square, int line, uint64_t occupied) noexcept nogil:
    return LINE_ATTACKS[square][line][line_index(square, line, occupied)]


cdef inline uint64_t bishop_attacks(int square, uint64_t occupied) noexcept nogil:
    return line_attacks(square, RISING, occupied) | line_attacks(square, FALLING, occupied)


cdef inline uint64_t rook_attacks(int square, uint64_t occupied) noexcept nogil:
    return line_attacks(square, ALONG_RANK, occupied) | line_attacks(square, ALONG_FILE, occupied)


cdef inline uint64_t piece_attacks(int kind, int square, uint64_t occupied) noexcept nogil:
    """For any piece but a pawn."""
    if kind == KNIGHT:
        return KNIGHT_ATTACKS[square]
    if kind == BISHOP:
        return bishop_attacks(square, occupied)
    if kind == ROOK:
        return rook_attacks(square, occupied)
    if kind == QUEEN:
        return bishop_attacks(square, occupied) | rook_attacks(square, occupied)
    return KING_ATTACKS[square]


cdef inline uint64_t seen_by(int color, uint64_t squares) noexcept nogil:
    """The squares on a board that is turned so that this side plays upwards."""
    return squares if color == WHITE else flip_ranks(squares)


cdef inline int square_seen_by(int color, int square) noexcept nogil:
    return square ^ 56 * color


cdef inline uint64_t forward(uint64_t squares, int color) noexcept nogil:
    return squares << 8 if color == WHITE else squares >> 8


cdef inline uint64_t pawn_attacks(uint64_t pawns, int color) noexcept nogil:
    return forward(beside(pawns), color)


cdef inline int distance(int first, int second) noexcept nogil:
    """In king moves."""
    return max(abs(file_of(first) - file_of(second)), abs(rank_of(first) - rank_of(second)))


cdef uint64_t walk_line(int square, int line, uint64_t occupied) noexcept:
    cdef uint64_t reached = 0
    cdef int sign, file, rank
    cdef int file_step = line != ALONG_FILE
    cdef int rank_step = 0 if line == ALONG_RANK else -1 if line == FALLING else 1
    for sign in range(-1, 2, 2):
        file, rank = file_of(square) + sign * file_step, rank_of(square) + sign * rank_step
        while 0 <= file < 8 and 0 <= rank < 8:
            reached |= bit(8 * rank + file)
            if occupied & bit(8 * rank + file):
                break
            file, rank = file + sign * file_step, rank + sign * rank_step
    return reached


cdef void fill_line_tables(int square, int line) noexcept:
    cdef uint64_t mask = walk_line(square, line, 0), whole = mask | bit(square), subset = 0
    cdef int other
    LINE_MASKS[square][line] = mask
    while True:
        LINE_ATTACKS[square][line][line_index(square, line, subset)] = walk_line(
            square, line, subset
        )
        subset = (subset - whole) & whole
        if not subset:
            break
    while mask:
        other = pop_lowest(&mask)
        THROUGH[square][other] = whole
        BETWEEN[square][other] = (
            walk_line(square, line, bit(other)) & walk_line(other, line, bit(square))
        )


cdef void fill_attack_tables() noexcept:
    cdef int square, line
    cdef uint64_t here, near, far
    for square in range(64):
        here = bit(square)
        near, far = beside(here), west(west(here)) | east(east(here))
        KING_ATTACKS[square] = near | (near | here) << 8 | (near | here) >> 8
        KNIGHT_ATTACKS[square] = near << 16 | near >> 16 | far << 8 | far >> 8
        for line in range(4):
            fill_line_tables(square, line)
        BISHOP_RAYS[square] = bishop_attacks(square, 0)
        ROOK_RAYS[square] = rook_attacks(square, 0)


fill_attack_tables()
