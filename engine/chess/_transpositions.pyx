# The transposition table. An entry is one word, and half a bucket is searched for it.
#
# Uses core/_bitboards: load_shared, store_shared
# Uses core/_worker: Memory, bucket_of
# Uses _movegen: Move

cdef enum:
    MAX_PLY = 128
    MATE = 32000                # less one for each ply until the mate
    MATE_IN_SIGHT = MATE - 2 * MAX_PLY
    TB_WIN = MATE_IN_SIGHT - 1  # less one for each ply until a table says so
    DECISIVE = TB_WIN - 2 * MAX_PLY
    INFINITE = MATE + 1
    NO_SCORE = MATE + 2

cdef enum:
    UPPER_BOUND = 1
    LOWER_BOUND = 2
    EXACT = 3
    BOUND_MASK = 3
    TT_PV = 4                   # the position was a PV node of some search
    AGE_STEP = 8                # the age sits above both
    SLOTS = 4
    DEPTH_PER_AGE = 2           # an entry counts this much shallower for each AGE_STEP of age

cdef struct TTEntry:
    uint16_t check              # the low bits of the key
    Move move
    int16_t score
    uint8_t depth
    uint8_t flags               # the age, TT_PV and the bound; 0 in an empty entry

cdef union TTWord:
    TTEntry entry
    uint64_t word


cdef inline bint is_mate_score(int score) noexcept nogil:
    return abs(score) >= MATE_IN_SIGHT


cdef inline bint is_decisive(int score) noexcept nogil:
    """A mate, or a result from the tablebases."""
    return abs(score) >= DECISIVE


cdef inline int plies_to_result(int score) noexcept nogil:
    """Of a decisive score, from the root."""
    return (MATE if is_mate_score(score) else TB_WIN) - abs(score)


cdef inline uint64_t* slots_of(const Memory* memory, uint64_t key) noexcept nogil:
    return bucket_of(memory, key) + (key >> 16 & 1) * SLOTS


cdef inline int shifted_mate(int score, int plies) noexcept nogil:
    """The table counts a mate from its own position, and the search from the root."""
    if not is_decisive(score):
        return score
    return score + plies if score > 0 else score - plies


cdef inline TTEntry tt_probe(const Memory* memory, uint64_t key, int ply) noexcept nogil:
    cdef const uint64_t* slots = slots_of(memory, key)
    cdef TTWord found
    cdef int slot
    for slot in range(SLOTS):
        found.word = load_shared(slots + slot)
        if found.entry.check == <uint16_t>key and found.word:
            found.entry.score = shifted_mate(found.entry.score, -ply)
            return found.entry
    found.word = 0
    return found.entry


cdef inline bint settles(TTEntry entry, int beta) noexcept nogil:
    """Whether the entry's bound says on which side of beta the score lies."""
    return entry.flags & (LOWER_BOUND if entry.score >= beta else UPPER_BOUND) != 0


cdef inline void tt_store(
    const Memory* memory, uint64_t key, int age, Move move, int score, int depth, int flags
) noexcept nogil:
    cdef uint64_t* slots = slots_of(memory, key)
    cdef TTWord old, fresh
    cdef int slot, worth, staleness, chosen = 0, least = INFINITE
    for slot in range(SLOTS):
        old.word = load_shared(slots + slot)
        staleness = <uint8_t>(age - (old.entry.flags & -AGE_STEP)) // AGE_STEP
        if old.entry.check == <uint16_t>key or not old.word:
            if flags & BOUND_MASK != EXACT and not staleness and depth + 3 < old.entry.depth:
                return
            chosen, move = slot, move or old.entry.move
            break
        worth = old.entry.depth - DEPTH_PER_AGE * staleness
        if worth < least:
            chosen, least = slot, worth
    fresh.entry = TTEntry(<uint16_t>key, move, score, depth, age | flags)
    store_shared(slots + chosen, fresh.word)
