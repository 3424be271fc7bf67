# A small network that looks at the position after a move, from the mover's side, and says how
# promising the move is. It orders moves and makes guesses; no proof depends on it.
#
# A glance uses a quarter of the first layer and nothing more. Study uses every layer, at twenty
# times the cost, and so pays only where the proof below is large.
#
# Uses core/_bitboards: pop_lowest, lowest
# Uses _moves: Pawns, PawnMove, PawnRules, WIN, ...

cdef enum:
    NET_SQUARES = 48            # ranks 2 to 7
    NET_SETTINGS = 9            # three ways to step x (no move loses, must win, must draw)
    NET_WIDTH = 256
    GLANCE_WIDTH = 64
    DEEP_WIDTH = 32
    NET_ONE = 256               # the fixed-point 1 of weights, neurons and outputs

cdef enum:
    EASE_HEAD = 0               # high for a move that succeeds with a small proof
    SIZE_HEAD = 1               # of a glance: the natural logarithm of the proof's size
    VALUE_HEAD = 1              # of study: the log odds that the move reaches the goal

cdef struct PawnNet:
    int16_t[NET_SQUARES][NET_WIDTH] ours
    int16_t[NET_SQUARES][NET_WIDTH] theirs
    int16_t[NET_SETTINGS][NET_WIDTH] settings
    int16_t[NET_WIDTH] en_passant
    int16_t[2][GLANCE_WIDTH] glance
    int16_t[DEEP_WIDTH][NET_WIDTH] second
    int16_t[DEEP_WIDTH] second_bias
    int16_t[DEEP_WIDTH][DEEP_WIDTH] third
    int16_t[DEEP_WIDTH] third_bias
    int16_t[2][DEEP_WIDTH] heads
    int16_t[2] head_bias

cdef struct PawnAccumulator:
    int16_t[NET_WIDTH] values

cdef PawnNet pawn_net
cdef PawnAccumulator NO_WEIGHTS


def load_pawn_net(bytes weights not None):
    if len(weights) != <Py_ssize_t>sizeof(PawnNet):
        raise ValueError(f"expected {sizeof(PawnNet)} bytes of weights, not {len(weights)}")
    memcpy(&pawn_net, <const char*>weights, sizeof(PawnNet))


cdef inline int net_setting(const PawnRules* rules, int goal) noexcept nogil:
    cdef int stepping = (rules.double_step != 0) + rules.en_passant
    return 3 * stepping + (0 if rules.no_move_loses else 1 if goal == WIN else 2)


cdef inline void add_weights(
    PawnAccumulator* accumulator, const int16_t* weights, int width
) noexcept nogil:
    cdef int index
    for index in range(width):
        accumulator.values[index] += weights[index]


cdef inline void accumulate(
    PawnAccumulator* accumulator, const Pawns* pawns, const PawnRules* rules, int goal, int width
) noexcept nogil:
    """Sum the first `width` neurons for the position before any move."""
    cdef uint64_t us = pawns.us >> 8, them = pawns.them >> 8
    memcpy(accumulator.values, pawn_net.settings[net_setting(rules, goal)], width * sizeof(int16_t))
    while us:
        add_weights(accumulator, pawn_net.ours[pop_lowest(&us)], width)
    while them:
        add_weights(accumulator, pawn_net.theirs[pop_lowest(&them)], width)


cdef inline void activate(
    int16_t* active, const PawnAccumulator* accumulator, const Pawns* pawns, PawnMove move,
    const Pawns* child, int width,
) noexcept nogil:
    """The first layer after a move that does not reach the last rank."""
    cdef uint64_t victim = victim_of(pawns, move)
    cdef const int16_t* before = &accumulator.values[0]
    cdef const int16_t* left = pawn_net.ours[move.origin - 8]
    cdef const int16_t* entered = pawn_net.ours[move.target - 8]
    cdef const int16_t* removed = NO_WEIGHTS.values
    cdef const int16_t* exposed = NO_WEIGHTS.values
    cdef int16_t total, silent = 0
    cdef int index
    if victim:
        removed = pawn_net.theirs[lowest(victim) - 8]
    if child.en_passant:
        exposed = pawn_net.en_passant
    for index in range(width):
        total = before[index] - left[index] + entered[index] - removed[index] + exposed[index]
        active[index] = max(total, silent)


cdef inline int weighted(const int16_t* inputs, const int16_t* weights, int width) noexcept nogil:
    cdef int32_t total = 0
    cdef int index
    for index in range(width):
        total += inputs[index] * weights[index]
    return total // NET_ONE


cdef inline int glance(
    const PawnAccumulator* accumulator, const Pawns* pawns, PawnMove move, const Pawns* child,
    int head,
) noexcept nogil:
    cdef int16_t[GLANCE_WIDTH] first
    activate(first, accumulator, pawns, move, child, GLANCE_WIDTH)
    return weighted(first, pawn_net.glance[head], GLANCE_WIDTH)


cdef inline int16_t rectified(int value) noexcept nogil:
    return min(max(value, 0), 32767)


cdef int study(
    const PawnAccumulator* accumulator, const Pawns* pawns, PawnMove move, const Pawns* child,
    int head,
) noexcept nogil:
    cdef int16_t[NET_WIDTH] first
    cdef int16_t[DEEP_WIDTH] second, third
    cdef int index
    activate(first, accumulator, pawns, move, child, NET_WIDTH)
    for index in range(DEEP_WIDTH):
        second[index] = rectified(
            pawn_net.second_bias[index] + weighted(first, pawn_net.second[index], NET_WIDTH)
        )
    for index in range(DEEP_WIDTH):
        third[index] = rectified(
            pawn_net.third_bias[index] + weighted(second, pawn_net.third[index], DEEP_WIDTH)
        )
    return pawn_net.head_bias[head] + weighted(third, pawn_net.heads[head], DEEP_WIDTH)
