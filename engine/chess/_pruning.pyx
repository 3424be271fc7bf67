# What the chess search may skip or cut short, with every margin that decides it.
#
# Uses core/_bitboards: popcount
# Uses _movegen: Move, NO_MOVE, occupancy
# Uses _evaluate: MAX_EVAL, KNOWN_WIN, is_bare, ...
# Uses _transpositions: LOWER_BOUND, TTEntry, EXACT
# Uses _see: see_ge, immediate_gain
# Uses _ordering: GOOD_NOISY, gains
# Uses _node: Node, has_hanging_piece
# Uses _hunt: seeks_mate
# Uses _reductions: DOUBLINGS, PLY, usual_reduction

cdef enum:
    MAX_HASTE = 3               # plies that a search may skip after it has beaten its window

cdef enum:                      # tunable
    ASPIRATION_DEPTH = 4
    ASPIRATION_WINDOW = 9
    ASPIRATION_DIVISOR = 21     # the window is wider by the score over this
    REVERSE_FUTILITY_DEPTH = 12
    REVERSE_FUTILITY_BASE = 15
    REVERSE_FUTILITY_MARGIN = 40
    REVERSE_FUTILITY_GROWTH = 26  # in sixteenths, for the square of the depth
    IMPROVING_MARGIN = 31       # off that margin, when things are looking up
    WORSENING_MARGIN = 10       # and once the opponent's move has done it harm
    HANGING_MARGIN = 52         # on top of it, while one of our pieces has a hazard
    LEAD_KEPT = 30              # in 64ths, in the score of a node that is left for its lead
    RAZOR_DEPTH = 3
    RAZOR_BASE = 100
    RAZOR_MARGIN = 316
    NULL_MOVE_DEPTH = 4
    NULL_MOVE_LEAD_PER_PLY = 128
    NULL_MOVE_MARGIN = 102      # by which the static eval must beat beta
    NULL_MOVE_HANGING = 142     # more, while one of our pieces has a hazard
    NULL_MOVE_SLACK = 6         # off that, for each ply
    NULL_MOVE_REDUCTION = 224   # in parts of a PLY
    NULL_MOVE_GROWTH = 26       # for each ply
    PROBCUT_DEPTH = 6
    PROBCUT_REDUCTION = 4
    PROBCUT_MARGIN = 124
    PROBCUT_IMPROVING = 36
    TABLE_PROBCUT_MARGIN = 210
    CAPTURE_FUTILITY_DEPTH = 10
    CAPTURE_FUTILITY_BASE = 135
    CAPTURE_FUTILITY_MARGIN = 76
    POOR_PROMISE_DEPTH = 4
    POOR_PROMISE_MARGIN = -5001
    SEE_DEPTH = 10
    QUIET_SEE_MARGIN = -16
    FORCING_SEE_MARGIN = -107
    TT_PV_DEPTH = 3             # deeper, a node that fails low takes over its parent's `tt_pv`
    QUIESCENCE_MARGIN = 106
    QUIESCENCE_MOVES = 3

cdef enum:                      # tunable prospects of a quiet move. Below 0, it is not tried
    PROSPECTS = 56
    PROSPECTS_PER_PLY = 65
    PROSPECTS_GROWTH = 29       # in sixteenths, for the square of the depth
    PROSPECTS_PER_PIECE = 36    # in sixteenths, for each on the board
    PROSPECTS_IF_IMPROVING = 26
    PROSPECTS_WITH_HASH_MOVE = -71
    PROSPECTS_IF_FAILED = -24   # in an earlier search
    PROSPECTS_AFTER_LATE_MOVE = 15  # for each doubling of the last move's number
    PROSPECTS_IF_LATE = -104    # and of its own
    PROSPECTS_IF_BEHIND = -37   # in sixteenths, for each point below alpha
    MOST_BEHIND = 273
    MOST_AHEAD = 103
    PROMISE_PER_PROSPECT = 242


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
    cdef bint hangs = has_hanging_piece(node, node.position.turn)
    cdef int margin = NULL_MOVE_MARGIN + NULL_MOVE_HANGING * hangs - NULL_MOVE_SLACK * depth
    return (
        depth >= NULL_MOVE_DEPTH
        and node.static_eval >= beta + margin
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


cdef inline int prospects_at(const Node* node, TTEntry entry) noexcept nogil:
    return (
        PROSPECTS
        + PROSPECTS_PER_PIECE * popcount(occupancy(&node.position)) // 16
        + PROSPECTS_IF_IMPROVING * node.improving
        + PROSPECTS_WITH_HASH_MOVE * (entry.move != NO_MOVE)
        + PROSPECTS_IF_FAILED * (entry.flags & EXACT == UPPER_BOUND)
        + PROSPECTS_AFTER_LATE_MOVE * DOUBLINGS[min((node - 1).number, 63)] // 16
    )


cdef inline bint quiet_moves_are_futile(
    const Node* node, int promise, int depth, int number, int alpha
) noexcept nogil:
    """Late move and futility pruning in one: a move that is somewhat late, at a node that is
    somewhat behind, is as hopeless as one that is very much either."""
    cdef int behind = min(max(alpha - node.estimate, -MOST_AHEAD), MOST_BEHIND)
    cdef int prospects = (
        node.prospects
        + PROSPECTS_PER_PLY * depth
        + PROSPECTS_GROWTH * depth * depth // 16
        + promise // PROMISE_PER_PROSPECT
        + PROSPECTS_IF_LATE * DOUBLINGS[min(number, 63)] // 16
        + PROSPECTS_IF_BEHIND * (0 if seeks_mate(alpha) else behind) // 16
    )
    return prospects < 0 and not node.position.checkers


cdef inline bint capture_is_futile(
    const Node* node, int depth, int number, int alpha
) noexcept nogil:
    """For the move that was just made: even its whole gain leaves us far below alpha."""
    cdef int reduced = max(depth - usual_reduction(0, depth, number) // PLY, 0)
    cdef int hope = CAPTURE_FUTILITY_BASE + 3 * immediate_gain(&node.position, node.move) // 2
    return (
        reduced <= CAPTURE_FUTILITY_DEPTH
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
