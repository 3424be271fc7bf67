# Which moves the chess search looks at less deeply, and by how much.
#
# Uses _movegen: Move, NO_MOVE, is_noisy
# Uses _transpositions: NO_SCORE, TTEntry, settles
# Uses _node: Node, Searcher, corrected_eval, probe_node, ...
# Uses _hunt: fears_mate, reduction_in_hunt, seeks_mate

cdef enum:
    PLY = 64
    MAX_DEFICIT = 128

cdef enum:                      # tunable
    IIR_DEPTH = 4               # from here, a node without a hash move is searched less deeply
    HINDSIGHT_REDUCTION = 4
    HINDSIGHT_MARGIN = 76
    DEEPER_MARGIN = 22          # a reduced move that beats the best by this is searched deeper
    SHALLOWER_MARGIN = 7
    SETTLING_DEPTH = 14

cdef enum:                      # tunable reductions, in parts of a PLY
    REDUCTION_BASE = 42
    REDUCTION_DIVISOR = 231     # in hundredths
    AT_CUT_NODE = 56
    WHEN_NOT_IMPROVING = 74
    BESIDE_NOISY_HASH_MOVE = 32
    WHEN_OFTEN_REFUTED = 57
    AT_PV_NODE = -50
    AT_TT_PV = -80
    AT_FAILED_TT_PV = 78
    FOR_NOISY = -87
    FOR_CHECK = -20
    PROMISE_PER_PLY = 15770     # this much promise reduces a move one ply less
    DOUBT_PER_PLY = 120
    DEFICIT_PER_PLY = 326       # and a static eval this far below alpha, one more
    FOR_HANGING = 39            # the move leaves one of our pieces with a hazard
    FOR_REFUTED = 52            # by the table, though not deeply enough
    FOR_UNREFUTED = -51
    SHORTFALL_PER_PLY = 166     # of the static eval after the move, from alpha
    USUAL_SHORTFALL = 63
    MOST_SHORTFALL = 103

cdef int16_t[64] DOUBLINGS          # a number's logarithm to base 2, in sixteenths
cdef int16_t[64][64] REDUCTIONS     # by depth and move number


cdef void fill_reductions() noexcept:
    cdef int depth, number
    cdef double lateness
    for depth in range(1, 64):
        DOUBLINGS[depth] = <int>(16 * log(depth) / log(2) + 0.5)
        for number in range(1, 64):
            lateness = log(depth) * log(number) * 100 / REDUCTION_DIVISOR
            REDUCTIONS[depth][number] = REDUCTION_BASE + <int>(PLY * lateness)


fill_reductions()


cdef inline int usual_reduction(int promise, int depth, int number) noexcept nogil:
    return REDUCTIONS[min(depth, 63)][min(number, 63)] - promise * PLY // PROMISE_PER_PLY


cdef inline int depth_in_hindsight(const Node* node, int depth) noexcept nogil:
    """The last move was reduced. Make up for that if it did well, and go further if it did not."""
    cdef int our_gain = node.static_eval + (node - 1).static_eval
    if not node.reduction or NO_SCORE in (node.static_eval, (node - 1).static_eval):
        return depth
    if node.reduction >= HINDSIGHT_REDUCTION and our_gain < 0:
        return depth + 1
    return depth - (depth >= 2 and our_gain > HINDSIGHT_MARGIN)


cdef inline int reduction_on_sight(Searcher* searcher, Node* child, int alpha) noexcept nogil:
    """The position after a move says more than the move, and is about to be looked at anyway."""
    prepare_to_evaluate(searcher, child)
    cdef TTEntry entry = probe_node(searcher, child)
    cdef int reduction = FOR_HANGING * has_hanging_piece(child, child.position.turn ^ 1)
    if settles(entry, -alpha):
        reduction += FOR_REFUTED if entry.score >= -alpha else FOR_UNREFUTED
    if child.position.checkers:
        return reduction + FOR_CHECK
    cdef int shortfall = alpha + corrected_eval(searcher, child) - USUAL_SHORTFALL
    shortfall = min(max(shortfall, -MOST_SHORTFALL), MOST_SHORTFALL)
    return reduction + shortfall * PLY // SHORTFALL_PER_PLY


cdef inline int late_move_reduction(
    Searcher* searcher, Node* node, int promise, int depth, int number, int alpha, bint pv_node,
    bint cut_node,
) noexcept nogil:
    """For the move that was just made: the later it comes, the less likely it is to matter."""
    if depth <= 2 or number <= 1:
        return 0
    cdef Move hash_move = node.picker.hash_move
    cdef bint noisy_hash_move = hash_move != NO_MOVE and is_noisy(&node.position, hash_move)
    cdef int deficit, reduction = (
        usual_reduction(promise, depth, number)
        + AT_CUT_NODE * cut_node
        + WHEN_NOT_IMPROVING * (not node.improving)
        + WHEN_OFTEN_REFUTED * ((node + 1).cutoffs > 3)
        + AT_PV_NODE * pv_node
        + AT_TT_PV * node.tt_pv
        + AT_FAILED_TT_PV * node.has_failed
        + reduction_on_sight(searcher, node + 1, alpha)
    )
    if seeks_mate(alpha) or fears_mate(alpha):
        reduction += reduction_in_hunt(node + 1, alpha)
    if is_noisy(&node.position, node.move):
        reduction += FOR_NOISY
    elif noisy_hash_move:
        reduction += BESIDE_NOISY_HASH_MOVE
    if not node.position.checkers:
        deficit = min(max(alpha - node.static_eval, -MAX_DEFICIT // 2), MAX_DEFICIT)
        reduction += deficit * PLY // DEFICIT_PER_PLY - node.doubt * PLY // DOUBT_PER_PLY
    return min(max(reduction // PLY, 0), depth - 2)
