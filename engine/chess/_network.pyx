# The chess network (NNUE). Each side's half of the accumulator sums one row of weights for each
# piece, as that side sees it. Its values are clipped and squared, and an output bucket, chosen by
# the number of pieces, weighs them into a score.
#
# A move changes few pieces, so an accumulator is updated from an earlier one. docs/training.md
# says how the weights are made.
#
# Uses core/_bitboards: pop_lowest, file_of, inwardness, popcount, ...
# Uses core/_worker: LARGE_PAGE, on_large_pages
# Uses _attacks: PAWN, WHITE, square_seen_by, BLACK, ...
# Uses _movegen: Position, king_of, occupancy, MAX_PIECES

cdef extern from "_vectors.h" nogil:
    void add_row "ps_add_row"(int16_t* to, const int16_t* old, const int16_t* row, int count)
    void remove_row "ps_remove_row"(int16_t* to, const int16_t* old, const int16_t* row, int count)
    void swap_row "ps_swap_row"(
        int16_t* to, const int16_t* old, const int16_t* added, const int16_t* removed, int count
    )
    int32_t weigh "ps_weigh"(const int16_t* half, const int16_t* weights, int16_t top, int count)

cdef enum:
    WIDTH = 512
    KING_BUCKETS = 4
    VIEWS = 2 * KING_BUCKETS    # each king bucket, and its mirror image on the king's side
    INPUTS_PER_BUCKET = 2 * 6 * 64
    OUTPUT_BUCKETS = 8
    NEURON_ONE = 255            # the fixed-point 1 of rows, accumulators and neurons
    OUTPUT_ONE = 64             # and of the output weights
    POINTS_PER_UNIT = 300       # the search's points for an output of 1

cdef struct Network:
    int16_t[KING_BUCKETS * INPUTS_PER_BUCKET][WIDTH] rows   # the feature transformer
    int16_t[OUTPUT_BUCKETS][2][WIDTH] outputs       # for the side to move, and for the other
    int32_t[OUTPUT_BUCKETS] biases                  # in NEURON_ONE * OUTPUT_ONE

cdef struct NetworkRoom:
    Network network
    char[2 * LARGE_PAGE] spare  # to start on a large page, and to fill the last one

cdef struct Accumulator:
    int16_t[2][WIDTH] halves    # from White's perspective, and from Black's

cdef struct RefreshEntry:       # of the refresh cache: the last half that was made in one view
    int16_t[WIDTH] half
    Position position

# By the rank of a side's king, and by its file from the edge inwards.
cdef uint8_t[32] KING_BUCKET_OF = [0, 0, 1, 1] + [2] * 4 + [3] * 24

cdef NetworkRoom network_room
cdef Network* network = <Network*>on_large_pages(&network_room, sizeof(Network) + LARGE_PAGE)

NETWORK_SHAPE = {
    "inputs": KING_BUCKETS * INPUTS_PER_BUCKET, "king_buckets": KING_BUCKETS, "width": WIDTH,
    "output_buckets": OUTPUT_BUCKETS, "neuron_one": NEURON_ONE, "output_one": OUTPUT_ONE,
    "points_per_unit": POINTS_PER_UNIT,
}


def load_chess_net(bytes weights not None):
    if len(weights) != <Py_ssize_t>sizeof(Network):
        raise ValueError(f"expected {sizeof(Network)} bytes of weights, not {len(weights)}")
    memcpy(network, <const char*>weights, sizeof(Network))


def network_input(int side, int king, int color, int kind, int square):
    return input_of(side & 1, view_from(side & 1, king & 63), color & 1, kind, square & 63)


def network_output_bucket(int pieces):
    return output_bucket(pieces)


cdef inline int view_from(int side, int king) noexcept nogil:
    """Each side sees itself playing upwards, with its king on the queen's side."""
    king = square_seen_by(side, king)
    return 2 * KING_BUCKET_OF[4 * rank_of(king) + inwardness(file_of(king))] + (file_of(king) >= 4)


cdef inline int input_of(int side, int view, int color, int kind, int square) noexcept nogil:
    cdef int piece = 6 * (color ^ side) + kind - PAWN
    square = square_seen_by(side, square) ^ 7 * (view & 1)
    return (view >> 1) * INPUTS_PER_BUCKET + 64 * piece + square


cdef inline int output_bucket(int pieces) noexcept nogil:
    return (pieces - 1) * OUTPUT_BUCKETS // (2 * MAX_PIECES)


cdef inline const int16_t* row_for(
    int side, int view, const Position* position, int square
) noexcept nogil:
    cdef int color = position.colors[BLACK] >> square & 1
    return network.rows[input_of(side, view, color, position.kinds[square], square)]


cdef inline uint64_t changed_squares(const Position* old, const Position* new) noexcept nogil:
    cdef uint64_t changed = old.colors[WHITE] ^ new.colors[WHITE]
    cdef int kind
    for kind in range(PAWN, KINDS):
        changed |= old.pieces[kind] ^ new.pieces[kind]
    return changed


cdef inline void update_half(
    int side, int view, const Position* old, const int16_t* known, const Position* new,
    int16_t* half,
) noexcept nogil:
    """From the known half of one position to that of any other."""
    cdef uint64_t changed = changed_squares(old, new)
    cdef uint64_t come = changed & occupancy(new), gone = changed & occupancy(old)
    cdef const int16_t* row
    while come and gone:
        row = row_for(side, view, new, pop_lowest(&come))
        swap_row(half, known, row, row_for(side, view, old, pop_lowest(&gone)), WIDTH)
        known = half
    while gone:
        remove_row(half, known, row_for(side, view, old, pop_lowest(&gone)), WIDTH)
        known = half
    while come:
        add_row(half, known, row_for(side, view, new, pop_lowest(&come)), WIDTH)
        known = half
    if known != half:
        memcpy(half, known, WIDTH * sizeof(int16_t))


cdef void refresh_half(
    RefreshEntry* refresh_cache, int side, const Position* position, Accumulator* accumulator
) noexcept nogil:
    """An entry of all zeros is a true one, of the empty board."""
    cdef int view = view_from(side, king_of(position, side))
    cdef RefreshEntry* last = refresh_cache + side * VIEWS + view
    update_half(side, view, &last.position, last.half, position, last.half)
    last.position = position[0]
    memcpy(accumulator.halves[side], last.half, sizeof(last.half))


cdef inline void update_accumulator(
    RefreshEntry* refresh_cache, const Position* parent, const Accumulator* known,
    const Position* child, Accumulator* accumulator,
) noexcept nogil:
    cdef int side, view
    for side in range(2):
        view = view_from(side, king_of(child, side))
        if view == view_from(side, king_of(parent, side)):
            update_half(side, view, parent, known.halves[side], child, accumulator.halves[side])
        else:
            refresh_half(refresh_cache, side, child, accumulator)


cdef inline int network_score(
    const Position* position, const Accumulator* accumulator
) noexcept nogil:
    cdef int us = position.turn, bucket = output_bucket(popcount(occupancy(position)))
    cdef int64_t total = <int64_t>network.biases[bucket] * NEURON_ONE
    total += weigh(accumulator.halves[us], network.outputs[bucket][0], NEURON_ONE, WIDTH)
    total += weigh(accumulator.halves[us ^ 1], network.outputs[bucket][1], NEURON_ONE, WIDTH)
    return <int>(total * POINTS_PER_UNIT // (NEURON_ONE * NEURON_ONE * OUTPUT_ONE))
