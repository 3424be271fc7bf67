# What must always hold in the chess search. Only a checked build asserts it: see setup.py.
#
# Uses core/_bitboards: pop_lowest
# Uses _attacks: BLACK
# Uses _movegen: Position, occupancy, Move, TURN_KEY, ...
# Uses _network: Network
# Uses _accumulator: Accumulator, row_for, add_row, changed_squares, ...
# Uses _transpositions: INFINITE, MATE, is_decisive

cdef extern from "_platform.h" nogil:
    const bint CHECKED "PS_CHECKED"
    void insist "ps_insist"(bint holds, const char* invariant)

IS_CHECKED = bool(CHECKED)


cdef inline void check_window(int alpha, int beta) noexcept nogil:
    insist(-INFINITE <= alpha < beta <= INFINITE, "the window is open and within the scores")


cdef inline void check_score(int score, int ply) noexcept nogil:
    insist(ply - MATE <= score < MATE - ply, "no mate is nearer than the node itself")


cdef inline void check_static_eval(int score) noexcept nogil:
    insist(not is_decisive(score), "an evaluation is never a mate")


cdef inline void check_move(const Position* position, Move move) noexcept nogil:
    """Hash moves skip the generator, and only `is_legal` has seen them."""
    if CHECKED and move:
        insist(is_listed(position, move), "every move that is made is legal")


cdef inline void check_position(const Position* position) noexcept nogil:
    cdef Position fresh
    cdef int square
    if not CHECKED:
        return
    memset(&fresh, 0, sizeof(Position))
    for square in range(64):
        if position.kinds[square]:
            put(&fresh, position.colors[BLACK] >> square & 1, position.kinds[square], square)
    insist(
        not changed_squares(&fresh, position) and occupancy(&fresh) == occupancy(position),
        "the bitboards and the squares show the same pieces",
    )
    fresh.turn = position.turn
    set_castling(&fresh, position.castling)
    if position.en_passant:
        offer_en_passant(&fresh, position.en_passant)
    insist(fresh.key ^ TURN_KEY * fresh.turn == position.key, "the key equals a fresh one")


cdef inline void check_accumulator(
    const Network* network, const Position* position, const Accumulator* accumulator
) noexcept nogil:
    """Against sums from nothing, which use neither the refresh cache nor an earlier position."""
    cdef Accumulator fresh
    cdef uint64_t rest
    cdef int16_t* half
    cdef int side, view, width = network.shape.width
    if not CHECKED:
        return
    memset(&fresh, 0, sizeof(Accumulator))
    for side in range(2):
        half, rest = fresh.halves[side], occupancy(position)
        view = view_from(network, side, king_of(position, side))
        while rest:
            add_row(half, half, row_for(network, side, view, position, pop_lowest(&rest)), width)
        insist(
            not memcmp(half, accumulator.halves[side], width * sizeof(int16_t)),
            "the accumulator equals a fresh one",
        )
