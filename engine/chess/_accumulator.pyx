# The network's accumulator. Each side's half sums one row of weights for each piece, as that side
# sees it. A move changes few pieces, so an accumulator is updated from an earlier one.
#
# Uses core/_bitboards: pop_lowest, file_of, inwardness, popcount, ...
# Uses _attacks: PAWN, WHITE, square_seen_by, BLACK, ...
# Uses _movegen: Position, king_of, occupancy
# Uses _hazards: Attacks, find_attacks, hazard_on
# Uses _network: Network, network_output, INPUTS_PER_BUCKET, MOST_KING_BUCKETS

cdef extern from "_vectors.h" nogil:
    void add_row "ps_add_row"(int16_t* to, const int16_t* old, const int16_t* row, int count)
    void remove_row "ps_remove_row"(int16_t* to, const int16_t* old, const int16_t* row, int count)
    void swap_row "ps_swap_row"(
        int16_t* to, const int16_t* old, const int16_t* added, const int16_t* removed, int count
    )
    void merge_rows "ps_merge_rows"(
        int16_t* to, const int16_t* old, const int16_t* added, const int16_t* removed,
        const int16_t* taken, int count,
    )

cdef enum:
    VIEWS = 2 * MOST_KING_BUCKETS   # each king bucket, and its mirror image on the king's side
    HALF_ROOM = 1024 + 32           # the widest half, and a gap that spreads halves over the cache

cdef struct Accumulator:
    int16_t[2][HALF_ROOM] halves    # from White's perspective, and from Black's

cdef struct RefreshCache:           # the last half that was made in each view
    int16_t[2][VIEWS][HALF_ROOM] halves
    int16_t[HALF_ROOM] with_hazards     # room for an evaluation
    Position[2][VIEWS] positions
    const Network* network


cdef inline bint is_mirrored(int king) noexcept nogil:
    return file_of(king) >= 4


def network_input(int side, int king, int color, int kind, int square):
    return input_of(side & 1, is_mirrored(king & 63), color & 1, kind, square & 63)


cdef inline int view_from(const Network* network, int side, int king) noexcept nogil:
    """Each side sees itself playing upwards, with its king on the queen's side."""
    king = square_seen_by(side, king)
    cdef int bucket = network.shape.king_buckets[4 * rank_of(king) + inwardness(file_of(king))]
    return 2 * bucket + is_mirrored(king)


cdef inline int input_of(int side, int view, int color, int kind, int square) noexcept nogil:
    cdef int piece = 6 * (color ^ side) + kind - PAWN
    square = square_seen_by(side, square) ^ 7 * (view & 1)
    return (view >> 1) * INPUTS_PER_BUCKET + 64 * piece + square


cdef inline int input_on(int side, int view, const Position* position, int square) noexcept nogil:
    cdef int color = position.colors[BLACK] >> square & 1
    return input_of(side, view, color, position.kinds[square], square)


cdef inline const int16_t* row_for(
    const Network* network, int side, int view, const Position* position, int square
) noexcept nogil:
    return network.rows + input_on(side, view, position, square) * network.shape.width


cdef inline uint64_t changed_squares(const Position* old, const Position* new) noexcept nogil:
    cdef uint64_t changed = old.colors[WHITE] ^ new.colors[WHITE]
    cdef int kind
    for kind in range(PAWN, KINDS):
        changed |= old.pieces[kind] ^ new.pieces[kind]
    return changed


cdef inline void update_half(
    const Network* network, int side, int view, const Position* old, const int16_t* known,
    const Position* new, int16_t* half,
) noexcept nogil:
    """From the known half of one position to that of any other."""
    cdef uint64_t changed = changed_squares(old, new)
    cdef uint64_t come = changed & occupancy(new), gone = changed & occupancy(old)
    cdef const int16_t* added
    cdef const int16_t* removed
    cdef int width = network.shape.width
    while come and gone:
        added = row_for(network, side, view, new, pop_lowest(&come))
        removed = row_for(network, side, view, old, pop_lowest(&gone))
        if gone and not come:
            merge_rows(
                half, known, added, removed, row_for(network, side, view, old, pop_lowest(&gone)),
                width,
            )
        else:
            swap_row(half, known, added, removed, width)
        known = half
    while gone:
        remove_row(half, known, row_for(network, side, view, old, pop_lowest(&gone)), width)
        known = half
    while come:
        add_row(half, known, row_for(network, side, view, new, pop_lowest(&come)), width)
        known = half
    if known != half:
        memcpy(half, known, width * sizeof(int16_t))


cdef void refresh_half(
    RefreshCache* cache, int side, const Position* position, Accumulator* accumulator
) noexcept nogil:
    """An entry of all zeros is a true one, of the empty board."""
    cdef int view = view_from(cache.network, side, king_of(position, side))
    cdef int16_t* last = cache.halves[side][view]
    update_half(cache.network, side, view, &cache.positions[side][view], last, position, last)
    cache.positions[side][view] = position[0]
    memcpy(accumulator.halves[side], last, cache.network.shape.width * sizeof(int16_t))


cdef inline void refresh_accumulator(
    RefreshCache* cache, const Position* position, Accumulator* accumulator
) noexcept nogil:
    refresh_half(cache, WHITE, position, accumulator)
    refresh_half(cache, BLACK, position, accumulator)


cdef inline void update_accumulator(
    RefreshCache* cache, const Position* parent, const Accumulator* known, const Position* child,
    Accumulator* accumulator,
) noexcept nogil:
    cdef const Network* network = cache.network
    cdef int side, view
    for side in range(2):
        view = view_from(network, side, king_of(child, side))
        if view == view_from(network, side, king_of(parent, side)):
            update_half(
                network, side, view, parent, known.halves[side], child, accumulator.halves[side]
            )
        else:
            refresh_half(cache, side, child, accumulator)


cdef inline int network_score(
    RefreshCache* cache, const Position* position, const Accumulator* accumulator,
    const Attacks* attacks,
) noexcept nogil:
    """Hazards are few, and change with most moves, so they go into a copy of the mover's half.
    `attacks` is NULL if they are yet to be found."""
    cdef const Network* network = cache.network
    cdef Attacks found
    if network.hazard_rows and attacks == NULL:
        find_attacks(&found, position)
        attacks = &found
    cdef uint64_t squares = attacks.hanging if network.hazard_rows else 0
    cdef int square, row, us = position.turn, width = network.shape.width
    cdef int mirrored = is_mirrored(king_of(position, us))
    cdef const int16_t* ours = accumulator.halves[us]
    while squares:
        square = pop_lowest(&squares)
        row = input_on(us, 2 * hazard_on(attacks, square) + mirrored, position, square)
        add_row(cache.with_hazards, ours, network.hazard_rows + row * width, width)
        ours = cache.with_hazards
    return network_output(network, ours, accumulator.halves[us ^ 1], popcount(occupancy(position)))
