# What the chess search may skip or cut short, with every margin that decides it.
#
# Uses core/_bitboards: bit
# Uses _attacks: BLACK, KING, WHITE
# Uses _movegen: Move, NO_MOVE, count_moves, Position, ...
# Uses _evaluate: MAX_EVAL, non_pawn_material, KNOWN_WIN, is_bare, ...
# Uses _transpositions: LOWER_BOUND, TTEntry, EXACT, INFINITE, ...
# Uses _see: see_ge, immediate_gain
# Uses _king_attack: is_besieged, joins_siege
# Uses _ordering: GOOD_NOISY
# Uses _node: Node, Searcher

cdef enum:
    PLY = 64
    MAX_HASTE = 3               # plies that a search may skip after it has beaten its window
    DECISIVE_LEAD = 700         # beyond it, the question is how soon the mate comes
    LOPSIDED_MATERIAL = 5       # in pawns, at the root
    FEW_MOVES = 8

cdef enum:                      # tunable
    ASPIRATION_DEPTH = 4
    ASPIRATION_WINDOW = 9
    IIR_DEPTH = 4               # from here, a node without a hash move is searched less deeply
    HINDSIGHT_REDUCTION = 3
    HINDSIGHT_MARGIN = 80
    REVERSE_FUTILITY_DEPTH = 9
    REVERSE_FUTILITY_MARGIN = 55
    WORSENING_MARGIN = 14       # off that margin, once the opponent's move has done it harm
    RAZOR_DEPTH = 3
    RAZOR_MARGIN = 260
    NULL_MOVE_DEPTH = 3
    NULL_MOVE_REDUCTION = 4
    NULL_MOVE_LEAD_PER_PLY = 140
    NULL_MOVE_BOLD_DEPTH = 12   # nearer to the horizon, the static eval must be well above beta
    NULL_MOVE_SLACK = 8
    PROBCUT_DEPTH = 5
    PROBCUT_REDUCTION = 4
    PROBCUT_MARGIN = 150
    TABLE_PROBCUT_MARGIN = 260
    LATE_MOVES = 4              # tried at least, with the square of the depth on top
    FUTILITY_DEPTH = 8
    FUTILITY_BASE = 90
    FUTILITY_MARGIN = 80
    CAPTURE_FUTILITY_BASE = 140
    POOR_HISTORY_DEPTH = 4
    POOR_HISTORY_MARGIN = -4200
    SEE_DEPTH = 6
    QUIET_SEE_MARGIN = -22
    FORCING_SEE_MARGIN = -100
    SINGULAR_DEPTH = 5
    SINGULAR_MARGIN = 16        # in sixteenths, for each ply
    DOUBLE_EXTENSION_MARGIN = 10
    TRIPLE_EXTENSION_MARGIN = 60
    MAX_DOUBLE_EXTENSIONS = 6
    EARLY_MOVES = 2             # these are blamed if the table refutes them
    UNANSWERED_DROP = 70        # a move that keeps us this far below our static eval earns history
    UNANSWERED_DEPTH = 5        # and so does one that a deeper search finds no answer to
    TT_PV_DEPTH = 3             # deeper, a node that fails low takes over its parent's `tt_pv`
    SURPRISE_MARGIN = 20
    SACRIFICE_MARGIN = 100
    FEW_EVASIONS = 1
    DEEPER_MARGIN = 40          # a reduced move that beats the best by this is searched deeper
    SHALLOWER_MARGIN = 7
    SETTLING_DEPTH = 14
    CLEAR_CUTOFF = 70           # a move that beats beta by this earns more history
    IMPROVING_LEAD = 40
    QUIESCENCE_MARGIN = 150
    QUIESCENCE_MOVES = 3

cdef enum:                      # tunable reductions, in parts of a PLY
    REDUCTION_BASE = 48
    REDUCTION_DIVISOR = 230     # in hundredths
    AT_CUT_NODE = 96
    WHEN_NOT_IMPROVING = 44
    BESIDE_NOISY_HASH_MOVE = 48
    WHEN_OFTEN_REFUTED = 44
    AT_PV_NODE = -40
    AT_TT_PV = -64
    AT_FAILED_TT_PV = 56
    FOR_NOISY = -72
    FOR_KILLER = -48
    FOR_CHECK = -72
    HISTORY_PER_PLY = 10000     # this much history reduces a move one ply less
    DOUBT_PER_PLY = 100

cdef int16_t[64][64] REDUCTIONS     # by depth and move number


cdef void fill_reductions() noexcept:
    cdef int depth, number
    cdef double lateness
    for depth in range(1, 64):
        for number in range(1, 64):
            lateness = log(depth) * log(number) * 100 / REDUCTION_DIVISOR
            REDUCTIONS[depth][number] = REDUCTION_BASE + <int>(PLY * lateness)


fill_reductions()


cdef inline int usual_reduction(int history, int depth, int number) noexcept nogil:
    return REDUCTIONS[min(depth, 63)][min(number, 63)] - history * PLY // HISTORY_PER_PLY


cdef inline int depth_in_hindsight(const Node* node, int depth) noexcept nogil:
    """The last move was reduced. Make up for that if it did well, and go further if it did not."""
    cdef int our_gain = node.static_eval + (node - 1).static_eval
    if not node.reduction or NO_SCORE in (node.static_eval, (node - 1).static_eval):
        return depth
    if node.reduction >= HINDSIGHT_REDUCTION and our_gain < 0:
        return depth + 1
    return depth - (depth >= 2 and our_gain > HINDSIGHT_MARGIN)


cdef inline bint fears_mate(const Node* node, int beta) noexcept nogil:
    """Then a lead proves nothing, as the other side may have given it up on purpose."""
    return beta < -DECISIVE_LEAD or is_besieged(&node.position, node.position.turn)


cdef inline bint is_lopsided(const Position* root, int score) noexcept nogil:
    cdef int lead = non_pawn_material(root, WHITE) - non_pawn_material(root, BLACK)
    return abs(lead) >= LOPSIDED_MATERIAL or DECISIVE_LEAD < abs(score) < INFINITE


cdef inline bint fears_zugzwang(const Searcher* searcher, const Node* node) noexcept nogil:
    """Counting moves takes time, which only the hunt for a mate repays."""
    return searcher.is_lopsided and count_moves(&node.position) <= FEW_MOVES


cdef inline bint forces_the_reply(const Searcher* searcher, const Node* node) noexcept nogil:
    """For the move that was just made."""
    return searcher.is_lopsided and count_moves(&(node + 1).position) <= 1


cdef inline bint seeks_mate(const Node* node, int alpha) noexcept nogil:
    """Then being far behind proves nothing."""
    return alpha > DECISIVE_LEAD or (
        node.static_eval < alpha and is_besieged(&node.position, node.position.turn ^ 1)
    )


cdef inline bint is_safely_ahead(
    const Node* node, int estimate, int depth, int beta
) noexcept nogil:
    """Reverse futility: so far above beta that a shallow search will not bring us back."""
    cdef int margin = REVERSE_FUTILITY_MARGIN * (depth - node.improving) + node.doubt // 2
    margin -= WORSENING_MARGIN * (0 < node.static_eval + (node - 1).static_eval < MAX_EVAL)
    return (
        depth <= REVERSE_FUTILITY_DEPTH
        and not node.tt_pv
        and estimate - margin >= beta
        and estimate < KNOWN_WIN
    )


cdef inline bint is_far_behind(const Node* node, int estimate, int depth, int alpha) noexcept nogil:
    """Razoring: only a capture could bring us up to alpha, unless a chase or a mate is on."""
    return (
        depth <= RAZOR_DEPTH
        and estimate + RAZOR_MARGIN * depth < alpha
        and not (node - 1).position.checkers
        and not seeks_mate(node, alpha)
    )


cdef inline bint may_try_null_move(const Node* node, int depth, int beta) noexcept nogil:
    """With few pieces, having to move is often the whole problem, and passing would hide it."""
    return (
        depth >= NULL_MOVE_DEPTH
        and node.static_eval + NULL_MOVE_SLACK * (depth - NULL_MOVE_BOLD_DEPTH) >= beta
        and (node - 1).move != NO_MOVE
        and non_pawn_pieces(&node.position, node.position.turn) != 0
        and not is_bare(&node.position, node.position.turn ^ 1)
    )


cdef inline int null_move_depth(int estimate, int depth, int beta) noexcept nogil:
    cdef int lead = min((estimate - beta) // NULL_MOVE_LEAD_PER_PLY, 3)
    return depth - NULL_MOVE_REDUCTION - depth // 3 - lead


cdef inline bint is_far_above_in_table(TTEntry entry, int depth, int beta) noexcept nogil:
    """ProbCut, by a search that has already been made."""
    return (
        entry.flags & LOWER_BOUND != 0
        and entry.depth + PROBCUT_REDUCTION >= depth
        and -MAX_EVAL < beta <= entry.score - TABLE_PROBCUT_MARGIN
        and entry.score < MAX_EVAL
    )


cdef inline bint quiet_moves_are_futile(
    const Node* node, int history, int depth, int number, int alpha
) noexcept nogil:
    """Late move and futility pruning: enough moves have failed, or we are far below alpha."""
    cdef int reduced = max(depth - usual_reduction(history, depth, number) // PLY, 0)
    if node.position.checkers:
        return False
    return number > (LATE_MOVES + depth * depth) // (2 - node.improving) or (
        reduced <= FUTILITY_DEPTH
        and not node.seeking_mate
        and node.static_eval + FUTILITY_BASE + FUTILITY_MARGIN * reduced <= alpha
    )


cdef inline bint capture_is_futile(
    const Node* node, int history, int depth, int number, int alpha
) noexcept nogil:
    """For the move that was just made: even its whole gain leaves us far below alpha."""
    cdef int reduced = max(depth - usual_reduction(history, depth, number) // PLY, 0)
    cdef int hope = CAPTURE_FUTILITY_BASE + 3 * immediate_gain(&node.position, node.move) // 2
    return (
        reduced <= FUTILITY_DEPTH
        and not node.seeking_mate
        and node.static_eval >= -MAX_EVAL
        and not node.position.checkers | (node + 1).position.checkers
        and node.static_eval + hope + FUTILITY_MARGIN * reduced <= alpha < MAX_EVAL
    )


cdef inline bint is_too_costly(const Node* node, Move move, int depth) noexcept nogil:
    """SEE pruning of captures and checks. They may be sacrifices, so the margin is wide."""
    return (
        depth <= SEE_DEPTH
        and not node.seeking_mate
        and node.picker.stage != GOOD_NOISY
        and not see_ge(&node.position, move, FORCING_SEE_MARGIN * depth)
    )


cdef inline bint is_poor_move(
    const Node* node, Move move, int history, int depth, int number
) noexcept nogil:
    """History and SEE pruning: it keeps failing elsewhere, or loses more than we could regain."""
    cdef int reduced = max(depth - usual_reduction(history, depth, number) // PLY, 1)
    if depth <= POOR_HISTORY_DEPTH and history < POOR_HISTORY_MARGIN * depth:
        return True
    # Only where the enemy reaches, or could through the square that is left, can it cost anything.
    return node.picker.unsafe[KING] & (bit(origin_of(move)) | bit(target_of(move))) != 0 and (
        not see_ge(&node.position, move, QUIET_SEE_MARGIN * reduced * reduced)
    )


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
        and (node.seeking_mate or count_moves(&(node + 1).position) <= FEW_EVASIONS)
    )


cdef inline int late_move_reduction(
    const Node* node, bint quiet, int history, int depth, int number, bint pv_node, bint cut_node
) noexcept nogil:
    """For the move that was just made: the later it comes, the less likely it is to matter."""
    cdef Move hash_move = node.picker.hash_move
    cdef bint noisy_hash_move = hash_move != NO_MOVE and is_noisy(&node.position, hash_move)
    if depth < 2 or number <= 1 + pv_node:
        return 0
    cdef int reduction = (
        usual_reduction(history, depth, number)
        + AT_CUT_NODE * cut_node
        + WHEN_NOT_IMPROVING * (not node.improving)
        + BESIDE_NOISY_HASH_MOVE * (quiet and noisy_hash_move)
        + WHEN_OFTEN_REFUTED * ((node + 1).cutoffs > 3)
        + AT_PV_NODE * pv_node
        + AT_TT_PV * node.tt_pv
        + AT_FAILED_TT_PV * node.has_failed
        + FOR_NOISY * (not quiet)
        + FOR_KILLER * (node.move == node.picker.killer)
        - node.doubt * PLY // DOUBT_PER_PLY * (not node.position.checkers)
        + FOR_CHECK * ((node + 1).position.checkers != 0)
    )
    if depth > 2 and reduction >= PLY and joins_siege(&(node + 1).position, node.move):
        reduction //= 2
    return min(max(reduction // PLY, 0), depth - 2)
