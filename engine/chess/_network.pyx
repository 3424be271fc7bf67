# The chess network. Each side sums one row of weights for each man, as it sees him. The sums are
# clipped and squared, and a head, chosen by the number of men, weighs them into a score.
#
# A move changes few men, so a position's sums come from an earlier one's. docs/training.md says
# how the weights are made.

cdef extern from "_vectors.h" nogil:
    void add_row "ps_add_row"(int16_t* to, const int16_t* sums, const int16_t* row, int count)
    void remove_row "ps_remove_row"(int16_t* to, const int16_t* sums, const int16_t* row, int count)
    void swap_row "ps_swap_row"(
        int16_t* to, const int16_t* sums, const int16_t* added, const int16_t* removed, int count
    )
    int32_t weigh "ps_weigh"(const int16_t* sums, const int16_t* weights, int16_t top, int count)

cdef enum:
    WIDTH = 512
    ZONES = 4
    VIEWS = 2 * ZONES           # each zone, and its mirror image on the king's side
    INPUTS_PER_ZONE = 2 * 6 * 64
    HEADS = 8
    NEURON_ONE = 255            # the fixed-point 1 of rows, sums and neurons
    HEAD_ONE = 64               # and of the heads
    POINTS_PER_UNIT = 300       # the search's points for an output of 1

cdef struct Network:
    int16_t[ZONES * INPUTS_PER_ZONE][WIDTH] rows
    int16_t[HEADS][2][WIDTH] heads      # for the side to move, and for the other
    int32_t[HEADS] biases               # in NEURON_ONE * HEAD_ONE

cdef struct NetworkRoom:
    Network network
    char[2 * LARGE_PAGE] spare  # to start on a large page, and to fill the last one

cdef struct Sums:
    int16_t[2][WIDTH] seen_by

cdef struct Snapshot:           # the last sums of one view, for when the king comes back to it
    int16_t[WIDTH] sums
    Position position

# By the rank of a side's king, and by its file from the edge inwards.
cdef uint8_t[32] KING_ZONES = [0, 0, 1, 1] + [2] * 4 + [3] * 24

cdef NetworkRoom network_room
cdef Network* network = <Network*>on_large_pages(&network_room, sizeof(Network) + LARGE_PAGE)

NETWORK_SHAPE = {
    "inputs": ZONES * INPUTS_PER_ZONE, "zones": ZONES, "width": WIDTH, "heads": HEADS,
    "neuron_one": NEURON_ONE, "head_one": HEAD_ONE, "points_per_unit": POINTS_PER_UNIT,
}


def load_chess_net(bytes weights not None):
    if len(weights) != <Py_ssize_t>sizeof(Network):
        raise ValueError(f"expected {sizeof(Network)} bytes of weights, not {len(weights)}")
    memcpy(network, <const char*>weights, sizeof(Network))


def network_input(int side, int king, int color, int kind, int square):
    return input_of(side & 1, view_from(side & 1, king & 63), color & 1, kind, square & 63)


def network_head(int men):
    return head_for(men)


cdef inline int view_from(int side, int king) noexcept nogil:
    """Each side sees itself playing upwards, with its king on the queen's side."""
    king = square_seen_by(side, king)
    return 2 * KING_ZONES[4 * rank_of(king) + inwardness(file_of(king))] + (file_of(king) >= 4)


cdef inline int input_of(int side, int view, int color, int kind, int square) noexcept nogil:
    cdef int man = 6 * (color ^ side) + kind - PAWN
    square = square_seen_by(side, square) ^ 7 * (view & 1)
    return (view >> 1) * INPUTS_PER_ZONE + 64 * man + square


cdef inline int head_for(int men) noexcept nogil:
    return (men - 1) * HEADS // (2 * MAX_MEN)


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


cdef inline void carry_sums(
    int side, int view, const Position* old, const int16_t* known, const Position* new,
    int16_t* sums,
) noexcept nogil:
    """From the known sums of one position to those of any other."""
    cdef uint64_t changed = changed_squares(old, new)
    cdef uint64_t come = changed & occupancy(new), gone = changed & occupancy(old)
    cdef const int16_t* row
    while come and gone:
        row = row_for(side, view, new, pop_lowest(&come))
        swap_row(sums, known, row, row_for(side, view, old, pop_lowest(&gone)), WIDTH)
        known = sums
    while gone:
        remove_row(sums, known, row_for(side, view, old, pop_lowest(&gone)), WIDTH)
        known = sums
    while come:
        add_row(sums, known, row_for(side, view, new, pop_lowest(&come)), WIDTH)
        known = sums
    if known != sums:
        memcpy(sums, known, WIDTH * sizeof(int16_t))


cdef void renew_sums(
    Snapshot* snapshots, int side, const Position* position, Sums* sums
) noexcept nogil:
    """A snapshot of all zeros is a true one, of the empty board."""
    cdef int view = view_from(side, king_of(position, side))
    cdef Snapshot* last = snapshots + side * VIEWS + view
    carry_sums(side, view, &last.position, last.sums, position, last.sums)
    last.position = position[0]
    memcpy(sums.seen_by[side], last.sums, sizeof(last.sums))


cdef inline void follow_move(
    Snapshot* snapshots, const Position* parent, const Sums* known, const Position* child,
    Sums* sums,
) noexcept nogil:
    cdef int side, view
    for side in range(2):
        view = view_from(side, king_of(child, side))
        if view == view_from(side, king_of(parent, side)):
            carry_sums(side, view, parent, known.seen_by[side], child, sums.seen_by[side])
        else:
            renew_sums(snapshots, side, child, sums)


cdef inline int network_score(const Position* position, const Sums* sums) noexcept nogil:
    cdef int us = position.turn, head = head_for(popcount(occupancy(position)))
    cdef int64_t total = weigh(sums.seen_by[us], network.heads[head][0], NEURON_ONE, WIDTH)
    total += weigh(sums.seen_by[us ^ 1], network.heads[head][1], NEURON_ONE, WIDTH)
    total += <int64_t>network.biases[head] * NEURON_ONE
    return <int>(total * POINTS_PER_UNIT // (NEURON_ONE * NEURON_ONE * HEAD_ONE))
