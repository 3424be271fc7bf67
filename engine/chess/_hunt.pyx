# The hunt for a mate. Once a game is decided, more material says little about how soon it ends, so
# the search turns to the moves that leave the loser few replies.
#
# Uses core/_bitboards: popcount
# Uses _attacks: BLACK, WHITE
# Uses _movegen: Move, ALL_MOVES, MAX_MOVES, Position, ...
# Uses _evaluate: non_pawn_material
# Uses _transpositions: INFINITE
# Uses _checks: Checks, find_checks, gives_check
# Uses _targets: king_targets
# Uses _node: Node, Searcher

cdef enum:
    DECISIVE_LEAD = 700         # beyond it, the question is how soon the mate comes
    LOPSIDED_MATERIAL = 5       # in pawns, at the root
    FEW_MOVES = 8
    ENOUGH_FLIGHTS = 2          # squares to which the king can step
    ENOUGH_REPLIES = 10

cdef enum:                      # reductions, in parts of a PLY
    FOR_HUNTER = 250
    FOR_HUNTED = 100
    FOR_MISSING_FLIGHT = -150
    FOR_MISSING_REPLY = -24


cdef inline bint seeks_mate(int alpha) noexcept nogil:
    """Then being far behind proves nothing."""
    return alpha > DECISIVE_LEAD


cdef inline bint fears_mate(int beta) noexcept nogil:
    """Then a lead proves nothing, as the other side may have given it up on purpose."""
    return beta < -DECISIVE_LEAD


cdef inline bint is_lopsided(const Position* root, int score) noexcept nogil:
    cdef int lead = non_pawn_material(root, WHITE) - non_pawn_material(root, BLACK)
    return abs(lead) >= LOPSIDED_MATERIAL or DECISIVE_LEAD < abs(score) < INFINITE


cdef inline bint fears_zugzwang(const Searcher* searcher, const Node* node) noexcept nogil:
    """Counting moves takes time, which only the hunt for a mate repays."""
    return searcher.is_lopsided and count_moves(&node.position) <= FEW_MOVES


cdef int reduction_in_hunt(const Node* child, int alpha) noexcept nogil:
    """For the move that led to this prepared node."""
    cdef const Position* position = &child.position
    if not seeks_mate(alpha):
        return FOR_HUNTED
    cdef uint64_t flights = ~position.colors[position.turn] & king_targets(
        &child.picker.attacks, position, king_of(position, position.turn)
    )
    return (
        FOR_HUNTER
        + FOR_MISSING_FLIGHT * max(ENOUGH_FLIGHTS - popcount(flights), 0)
        + FOR_MISSING_REPLY * max(ENOUGH_REPLIES - count_moves(position), 0)
    )


cdef bint finds_mate_at_once(Node* node) noexcept nogil:
    """If it does, the mate is its PV."""
    cdef const Position* position = &node.position
    cdef Move[MAX_MOVES] moves
    cdef Position after
    cdef Checks checks
    cdef int index
    find_checks(&checks, position)
    for index in range(legal_moves(position, ALL_MOVES, moves)):
        if flag_of(moves[index]) != NORMAL or gives_check(&checks, position, moves[index]):
            make_move(position, moves[index], &after)
            if is_checkmate(&after):
                node.pv[0], node.pv_length = moves[index], 1
                return True
    return False
