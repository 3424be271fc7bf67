# What the chess search may skip or cut short, with every margin that decides it.

cdef enum:
    ASPIRATION_DEPTH = 5
    ASPIRATION_WINDOW = 16
    TRUSTED_HALFMOVES = 90      # nearer to the fifty-move draw, table scores may be wrong
    UNGUIDED_DEPTH = 4          # from here, a node without a hash move is searched less deeply
    REVERSE_FUTILITY_DEPTH = 8
    REVERSE_FUTILITY_MARGIN = 75
    RAZOR_DEPTH = 3
    RAZOR_MARGIN = 260
    NULL_MOVE_DEPTH = 3
    NULL_MOVE_REDUCTION = 4
    NULL_MOVE_LEAD_PER_PLY = 190
    FUTILITY_DEPTH = 7
    FUTILITY_BASE = 95
    FUTILITY_MARGIN = 85
    POOR_HISTORY_DEPTH = 4
    POOR_HISTORY_MARGIN = -4200
    EXCHANGE_DEPTH = 8
    QUIET_EXCHANGE_MARGIN = -26
    NOISY_EXCHANGE_MARGIN = -95
    SINGULAR_DEPTH = 7
    SINGULAR_MARGIN = 2
    HISTORY_PER_PLY = 9000      # this much history reduces a move one ply less
    QUIESCENCE_MARGIN = 160

cdef uint8_t[64][64] REDUCTIONS     # by depth and move number


cdef void fill_reductions() noexcept:
    cdef int depth, number
    for depth in range(1, 64):
        for number in range(1, 64):
            REDUCTIONS[depth][number] = <int>(0.8 + log(depth) * log(number) / 2.3)


fill_reductions()


cdef inline int usual_reduction(int depth, int number) noexcept nogil:
    return REDUCTIONS[min(depth, 63)][min(number, 63)]


cdef inline bint is_safely_ahead(
    const Node* node, int estimate, int depth, int beta
) noexcept nogil:
    """Reverse futility: so far above beta that a shallow search will not bring us back."""
    return (
        depth <= REVERSE_FUTILITY_DEPTH
        and estimate - REVERSE_FUTILITY_MARGIN * (depth - node.improving) >= beta
    )


cdef inline bint is_far_behind(int estimate, int depth, int alpha) noexcept nogil:
    """Razoring: only a capture could bring us up to alpha."""
    return depth <= RAZOR_DEPTH and estimate + RAZOR_MARGIN * depth < alpha


cdef inline bint may_pass(const Node* node, int estimate, int depth, int beta) noexcept nogil:
    """With few pieces, having to move is often the whole problem, and passing would hide it."""
    return (
        depth >= NULL_MOVE_DEPTH
        and estimate >= beta
        and (node - 1).move != NO_MOVE
        and has_officers(&node.position, node.position.turn)
        and not is_bare(&node.position, node.position.turn ^ 1)
    )


cdef inline int null_move_depth(int estimate, int depth, int beta) noexcept nogil:
    cdef int lead = min((estimate - beta) // NULL_MOVE_LEAD_PER_PLY, 3)
    return depth - NULL_MOVE_REDUCTION - depth // 4 - lead


cdef inline bint quiet_moves_are_futile(
    const Node* node, int depth, int number, int alpha
) noexcept nogil:
    """Enough moves have failed, or we are too far below alpha for a quiet move to help."""
    cdef int reduced = max(depth - usual_reduction(depth, number), 0)
    if node.position.checkers:
        return False
    return number > (4 + depth * depth) // (2 - node.improving) or (
        reduced <= FUTILITY_DEPTH
        and node.static_score + FUTILITY_BASE + FUTILITY_MARGIN * reduced <= alpha
    )


cdef inline bint is_poor_move(
    const Node* node, Move move, bint quiet, int history, int depth, int number
) noexcept nogil:
    """It has kept failing elsewhere, or loses more than a search this shallow could regain."""
    cdef int reduced = max(depth - usual_reduction(depth, number), 1)
    if depth > EXCHANGE_DEPTH:
        return False
    if not quiet:
        return node.picker.stage == BAD_NOISY and not gains_at_least(
            &node.position, move, NOISY_EXCHANGE_MARGIN * depth
        )
    if depth <= POOR_HISTORY_DEPTH and history < POOR_HISTORY_MARGIN * depth:
        return True
    return not gains_at_least(&node.position, move, QUIET_EXCHANGE_MARGIN * reduced * reduced)


cdef inline bint may_be_singular(Transposition known, int depth) noexcept nogil:
    return (
        depth >= SINGULAR_DEPTH
        and known.depth + 3 >= depth
        and known.age_and_bound & LOWER_BOUND != 0
        and not is_mate_score(known.score)
    )


cdef inline int late_move_reduction(
    const Node* node, bint quiet, int history, int depth, int number, bint on_line, bint expect_cut
) noexcept nogil:
    """For the move that was just made: the later it comes, the less likely it is to matter."""
    if depth < 3 or number <= 1 + on_line or not (quiet or node.picker.stage == BAD_NOISY):
        return 0
    cdef int reduction = (
        usual_reduction(depth, number)
        + expect_cut
        + (not node.improving)
        - on_line
        - (not quiet or node.move == node.picker.killer)
        - ((node + 1).position.checkers != 0)
        - history // HISTORY_PER_PLY
    )
    return min(max(reduction, 0), depth - 2)
