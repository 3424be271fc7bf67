# A list of moves that gives them up best first. Most nodes take only a few, so it is never sorted.
#
# A key holds a move's score, whether it checks, and its index. The next best is then the highest
# key below the last one, which a loop finds without a branch or a write.
#
# Uses _movegen: Move, MAX_MOVES

cdef enum:
    CHECK_IN_KEY = 1 << 9       # above any index
    SCORE_IN_KEY = 10           # in bits
    ABOVE_ALL_KEYS = 1 << 30
    KEYS_AT_ONCE = 16           # the keys are padded to whole vectors

cdef struct Ranked:
    int count
    int left
    int last_key
    Move[MAX_MOVES] moves
    int[MAX_MOVES + KEYS_AT_ONCE] keys


cdef inline void rank_move(
    Ranked* ranked, int index, Move move, int score, bint checks
) noexcept nogil:
    ranked.moves[index] = move
    ranked.keys[index] = (
        score * (1 << SCORE_IN_KEY) + checks * CHECK_IN_KEY + CHECK_IN_KEY - 1 - index
    )


cdef inline void close_ranks(Ranked* ranked, int count) noexcept nogil:
    cdef int index
    ranked.count = ranked.left = count
    ranked.last_key = ABOVE_ALL_KEYS
    for index in range(KEYS_AT_ONCE):
        ranked.keys[count + index] = ABOVE_ALL_KEYS


cdef inline Move take_best(Ranked* ranked) noexcept nogil:
    """While any is left. The gap to a key that is too high wraps around, and so is the widest."""
    cdef uint32_t gap = ~<uint32_t>0, bar = ranked.last_key - 1
    cdef int index
    for index in range((ranked.count + KEYS_AT_ONCE - 1) & -KEYS_AT_ONCE):
        gap = min(gap, bar - <uint32_t>ranked.keys[index])
    ranked.last_key = <int>(bar - gap)
    ranked.left -= 1
    return ranked.moves[~ranked.last_key & (CHECK_IN_KEY - 1)]


cdef inline int last_score(const Ranked* ranked) noexcept nogil:
    return ranked.last_key >> SCORE_IN_KEY


cdef inline void keep_only_checks(Ranked* ranked) noexcept nogil:
    cdef int index, key, count = 0
    for index in range(ranked.count):
        key = ranked.keys[index]
        ranked.keys[count] = key
        count += (key & CHECK_IN_KEY != 0) & (key < ranked.last_key)
    close_ranks(ranked, count)
