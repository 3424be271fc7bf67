# Which moves the chess search looks at more deeply.
#
# Uses _movegen: Move, count_moves, is_noisy
# Uses _evaluate: MAX_EVAL
# Uses _transpositions: EXACT, LOWER_BOUND, TTEntry
# Uses _node: Node, Searcher
# Uses _hunt: seeks_mate

cdef enum:                      # tunable
    SINGULAR_DEPTH = 6
    SINGULAR_MARGIN = 11        # in sixteenths, for each ply
    SINGULAR_AT_TT_PV = 14      # more, at a node that was on a PV once
    DOUBLE_EXTENSION_MARGIN = 10
    TRIPLE_EXTENSION_MARGIN = 61
    MAX_DOUBLE_EXTENSIONS = 6
    SURPRISE_MARGIN = 18
    SACRIFICE_MARGIN = 100
    FEW_EVASIONS = 1


cdef inline bint may_be_singular(TTEntry entry, int depth) noexcept nogil:
    return (
        depth >= SINGULAR_DEPTH
        and entry.depth + 3 >= depth
        and entry.flags & LOWER_BOUND != 0
        and abs(entry.score) < MAX_EVAL       # a bare king's every move would be singular
    )


cdef inline int singular_margin(const Node* node, int depth, bint pv_node) noexcept nogil:
    return (SINGULAR_MARGIN + SINGULAR_AT_TT_PV * (node.tt_pv and not pv_node)) * depth // 16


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


cdef inline bint forces_the_reply(const Searcher* searcher, const Node* node) noexcept nogil:
    """For the move that was just made."""
    return searcher.is_lopsided and count_moves(&(node + 1).position) <= 1
