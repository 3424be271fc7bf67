# What the chess search may skip or cut short, with every margin that decides it.
#
# Uses _attacks: BLACK, WHITE
# Uses _movegen: Move, NO_MOVE, count_moves, Position, ...
# Uses _evaluate: MAX_EVAL, non_pawn_material, KNOWN_WIN, is_bare, ...
# Uses _transpositions: LOWER_BOUND, TTEntry, EXACT, INFINITE, ...
# Uses _see: see_ge, immediate_gain
# Uses _ordering: GOOD_NOISY, gains
# Uses _node: Node, Searcher

cdef enum:
    PLY = 64
    MAX_HASTE = 3               # plies that a search may skip after it has beaten its window
    DECISIVE_LEAD = 700         # beyond it, the question is how soon the mate comes
    LOPSIDED_MATERIAL = 5       # in pawns, at the root
    FEW_MOVES = 8
    MAX_DEFICIT = 128

cdef enum:                      # tunable
    ASPIRATION_DEPTH = 4
    ASPIRATION_WINDOW = 9
    ASPIRATION_DIVISOR = 21     # the window is wider by the score over this
    IIR_DEPTH = 4               # from here, a node without a hash move is searched less deeply
    HINDSIGHT_REDUCTION = 4
    HINDSIGHT_MARGIN = 76
    REVERSE_FUTILITY_DEPTH = 12
    REVERSE_FUTILITY_BASE = 12
    REVERSE_FUTILITY_MARGIN = 44
    REVERSE_FUTILITY_GROWTH = 26    # in sixteenths, for the square of the depth
    IMPROVING_MARGIN = 34       # off that margin, when things are looking up
    WORSENING_MARGIN = 10       # and once the opponent's move has done it harm
    HANGING_MARGIN = 46         # on top of it, while one of our pieces has a hazard
    RAZOR_DEPTH = 3
    RAZOR_BASE = 100
    RAZOR_MARGIN = 255
    NULL_MOVE_DEPTH = 4
    NULL_MOVE_LEAD_PER_PLY = 128
    NULL_MOVE_MARGIN = 95       # by which the static eval must beat beta
    NULL_MOVE_SLACK = 6         # off that, for each ply
    PROBCUT_DEPTH = 6
    PROBCUT_REDUCTION = 4
    PROBCUT_MARGIN = 124
    PROBCUT_IMPROVING = 36
    TABLE_PROBCUT_MARGIN = 210
    FUTILITY_DEPTH = 10
    FUTILITY_BASE = 88
    FUTILITY_MARGIN = 51
    CAPTURE_FUTILITY_BASE = 135
    CAPTURE_FUTILITY_MARGIN = 76
    POOR_PROMISE_DEPTH = 4
    POOR_PROMISE_MARGIN = -6500
    SEE_DEPTH = 10
    QUIET_SEE_MARGIN = -19
    FORCING_SEE_MARGIN = -95
    SINGULAR_DEPTH = 6
    SINGULAR_MARGIN = 14        # in sixteenths, for each ply
    DOUBLE_EXTENSION_MARGIN = 9
    TRIPLE_EXTENSION_MARGIN = 61
    MAX_DOUBLE_EXTENSIONS = 6
    TT_PV_DEPTH = 3             # deeper, a node that fails low takes over its parent's `tt_pv`
    SURPRISE_MARGIN = 18
    SACRIFICE_MARGIN = 100
    FEW_EVASIONS = 1
    DEEPER_MARGIN = 22          # a reduced move that beats the best by this is searched deeper
    SHALLOWER_MARGIN = 7
    SETTLING_DEPTH = 14
    QUIESCENCE_MARGIN = 152
    QUIESCENCE_MOVES = 3

cdef enum:                      # tunable counts of moves that are tried, in sixteenths
    LATE_MOVES = 41
    LATE_MOVES_GROWTH = 7       # for the square of the depth
    IMPROVING_LATE_MOVES = 81
    IMPROVING_LATE_MOVES_GROWTH = 17
    PROMISE_PER_LATE_MOVE = 420

cdef enum:                      # tunable reductions, in parts of a PLY
    NULL_MOVE_REDUCTION = 236
    NULL_MOVE_GROWTH = 26       # for each ply
    REDUCTION_BASE = 53
    REDUCTION_DIVISOR = 223     # in hundredths
    AT_CUT_NODE = 100
    WHEN_NOT_IMPROVING = 50
    BESIDE_NOISY_HASH_MOVE = 32
    WHEN_OFTEN_REFUTED = 57
    AT_PV_NODE = -50
    AT_TT_PV = -64
    AT_FAILED_TT_PV = 78
    FOR_NOISY = -78
    FOR_CHECK = -20
    PROMISE_PER_PLY = 12000     # this much promise reduces a move one ply less
    DOUBT_PER_PLY = 120
    DEFICIT_PER_PLY = 380       # and a static eval this far below alpha, one more

cdef int16_t[64][64] REDUCTIONS     # by depth and move number


cdef void fill_reductions() noexcept:
    cdef int depth, number
    cdef double lateness
    for depth in range(1, 64):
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


cdef inline bint fears_mate(int beta) noexcept nogil:
    """Then a lead proves nothing, as the other side may have given it up on purpose."""
    return beta < -DECISIVE_LEAD


cdef inline bint is_lopsided(const Position* root, int score) noexcept nogil:
    cdef int lead = non_pawn_material(root, WHITE) - non_pawn_material(root, BLACK)
    return abs(lead) >= LOPSIDED_MATERIAL or DECISIVE_LEAD < abs(score) < INFINITE


cdef inline bint fears_zugzwang(const Searcher* searcher, const Node* node) noexcept nogil:
    """Counting moves takes time, which only the hunt for a mate repays."""
    return searcher.is_lopsided and count_moves(&node.position) <= FEW_MOVES


cdef inline bint forces_the_reply(const Searcher* searcher, const Node* node) noexcept nogil:
    """For the move that was just made."""
    return searcher.is_lopsided and count_moves(&(node + 1).position) <= 1


cdef inline bint seeks_mate(int alpha) noexcept nogil:
    """Then being far behind proves nothing."""
    return alpha > DECISIVE_LEAD


cdef inline bint has_hanging_piece(const Node* node, int color) noexcept nogil:
    return node.picker.attacks.hanging & non_pawn_pieces(&node.position, color) != 0


cdef inline bint is_safely_ahead(
    const Node* node, int estimate, int depth, int beta
) noexcept nogil:
    """Reverse futility: so far above beta that a shallow search will not bring us back."""
    cdef int spare = estimate - beta - (
        REVERSE_FUTILITY_BASE
        + REVERSE_FUTILITY_MARGIN * depth
        + REVERSE_FUTILITY_GROWTH * depth * depth // 16
        + node.doubt // 3
        - IMPROVING_MARGIN * node.improving
        - WORSENING_MARGIN * (0 < node.static_eval + (node - 1).static_eval < MAX_EVAL)
    )
    if spare < 0 or depth > REVERSE_FUTILITY_DEPTH or node.tt_pv or estimate >= KNOWN_WIN:
        return False
    return spare >= HANGING_MARGIN or not has_hanging_piece(node, node.position.turn)


cdef inline bint is_far_behind(const Node* node, int estimate, int depth, int alpha) noexcept nogil:
    """Razoring: only a capture could bring us up to alpha, unless a chase or a mate is on."""
    return (
        depth <= RAZOR_DEPTH
        and estimate + RAZOR_BASE + RAZOR_MARGIN * depth < alpha
        and not (node - 1).position.checkers
        and not seeks_mate(alpha)
    )


cdef inline bint may_try_null_move(const Node* node, int depth, int beta) noexcept nogil:
    """With few pieces, having to move is often the whole problem, and passing would hide it."""
    return (
        depth >= NULL_MOVE_DEPTH
        and node.static_eval + NULL_MOVE_SLACK * depth >= beta + NULL_MOVE_MARGIN
        and (node - 1).move != NO_MOVE
        and non_pawn_pieces(&node.position, node.position.turn) != 0
        and not is_bare(&node.position, node.position.turn ^ 1)
    )


cdef inline int null_move_depth(int estimate, int depth, int beta) noexcept nogil:
    cdef int lead = min((estimate - beta) * PLY // NULL_MOVE_LEAD_PER_PLY, 3 * PLY)
    return depth - (NULL_MOVE_REDUCTION + NULL_MOVE_GROWTH * depth + lead) // PLY


cdef inline int probcut_margin(const Node* node) noexcept nogil:
    return PROBCUT_MARGIN - PROBCUT_IMPROVING * node.improving


cdef inline bint is_far_above_in_table(TTEntry entry, int depth, int beta) noexcept nogil:
    """ProbCut, by a search that has already been made."""
    return (
        entry.flags & LOWER_BOUND != 0
        and entry.depth + PROBCUT_REDUCTION >= depth
        and -MAX_EVAL < beta <= entry.score - TABLE_PROBCUT_MARGIN
        and entry.score < MAX_EVAL
    )


cdef inline bint is_too_late(const Node* node, int promise, int depth, int number) noexcept nogil:
    cdef int tried = LATE_MOVES + LATE_MOVES_GROWTH * depth * depth
    if node.improving:
        tried = IMPROVING_LATE_MOVES + IMPROVING_LATE_MOVES_GROWTH * depth * depth
    return 16 * number > tried + promise // PROMISE_PER_LATE_MOVE


cdef inline bint quiet_moves_are_futile(
    const Node* node, int promise, int depth, int number, int alpha
) noexcept nogil:
    """Late move and futility pruning: enough moves have failed, or we are far below alpha."""
    cdef int reduced = max(depth * PLY + PLY // 2 - usual_reduction(promise, depth, number), 0)
    cdef int hope = FUTILITY_BASE + FUTILITY_MARGIN * reduced // PLY + node.doubt // 2
    if node.position.checkers:
        return False
    return is_too_late(node, promise, depth, number) or (
        reduced <= FUTILITY_DEPTH * PLY
        and not seeks_mate(alpha)
        and node.static_eval + hope <= alpha
    )


cdef inline bint capture_is_futile(
    const Node* node, int depth, int number, int alpha
) noexcept nogil:
    """For the move that was just made: even its whole gain leaves us far below alpha."""
    cdef int reduced = max(depth - usual_reduction(0, depth, number) // PLY, 0)
    cdef int hope = CAPTURE_FUTILITY_BASE + 3 * immediate_gain(&node.position, node.move) // 2
    return (
        reduced <= FUTILITY_DEPTH
        and not seeks_mate(alpha)
        and node.static_eval >= -MAX_EVAL
        and not node.position.checkers | (node + 1).position.checkers
        and node.static_eval + hope + CAPTURE_FUTILITY_MARGIN * reduced <= alpha < MAX_EVAL
    )


cdef inline bint is_too_costly(const Node* node, Move move, int depth, int alpha) noexcept nogil:
    """SEE pruning of captures and checks. They may be sacrifices, so the margin is wide."""
    return (
        depth <= SEE_DEPTH
        and not seeks_mate(alpha)
        and node.picker.stage != GOOD_NOISY
        and not see_ge(&node.position, move, FORCING_SEE_MARGIN * depth)
    )


cdef inline bint is_poor_move(
    const Node* node, Move move, int promise, int depth, int number
) noexcept nogil:
    """It promises too little, or loses more than we could regain."""
    cdef int reduced = max(depth - usual_reduction(promise, depth, number) // PLY, 1)
    if depth <= POOR_PROMISE_DEPTH and promise < POOR_PROMISE_MARGIN * depth:
        return True
    return not gains(&node.picker, &node.position, move, QUIET_SEE_MARGIN * reduced * reduced)


cdef inline bint may_be_singular(TTEntry entry, int depth) noexcept nogil:
    return (
        depth >= SINGULAR_DEPTH
        and entry.depth + 3 >= depth
        and entry.flags & LOWER_BOUND != 0
        and abs(entry.score) < MAX_EVAL       # a bare king's every move would be singular
    )


cdef inline bint is_surprising(
    const Node* node, TTEntry entry, int depth, int alpha
) noexcept nogil:
    """Too shallow for the singular test: the hash move refuted, where the evaluation said no."""
    return (
        depth < SINGULAR_DEPTH
        and entry.flags & EXACT == LOWER_BOUND
        and node.static_eval + SURPRISE_MARGIN <= alpha < MAX_EVAL
    )


cdef inline int further_extension(const Node* node, Move move, int lead) noexcept nogil:
    """For a singular move that is this far ahead of the others."""
    if lead <= DOUBLE_EXTENSION_MARGIN or node.double_extensions >= MAX_DOUBLE_EXTENSIONS:
        return 0
    return 1 + (lead > TRIPLE_EXTENSION_MARGIN and not is_noisy(&node.position, move))


cdef inline bint checks_after_sacrifice(const Node* node, int alpha) noexcept nogil:
    return (
        (node + 1).position.checkers != 0
        and node.static_eval + SACRIFICE_MARGIN < alpha
        and (seeks_mate(alpha) or count_moves(&(node + 1).position) <= FEW_EVASIONS)
    )


cdef inline int late_move_reduction(
    const Node* node, int promise, int depth, int number, int alpha, bint pv_node, bint cut_node
) noexcept nogil:
    """For the move that was just made: the later it comes, the less likely it is to matter."""
    if depth < 2 or number <= 1:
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
        + FOR_CHECK * ((node + 1).position.checkers != 0)
    )
    if is_noisy(&node.position, node.move):
        reduction += FOR_NOISY
    elif noisy_hash_move:
        reduction += BESIDE_NOISY_HASH_MOVE
    if not node.position.checkers:
        deficit = min(max(alpha - node.static_eval, -MAX_DEFICIT // 2), MAX_DEFICIT)
        reduction += deficit * PLY // DEFICIT_PER_PLY - node.doubt * PLY // DOUBT_PER_PLY
    return min(max(reduction // PLY, 0), depth - 2)
