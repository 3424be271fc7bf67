# What the chess search learns as it goes: which moves earn history, and how the evaluation errs.
#
# Uses _movegen: Move, NO_MOVE, is_noisy, is_legal
# Uses _evaluate: MAX_EVAL
# Uses _transpositions: NO_SCORE
# Uses _ordering: credit_move, history_bonus, history_blame, MovePicker, ...
# Uses _corrections: update_corrections
# Uses _node: Node, Searcher

cdef enum:                      # tunable
    CLEAR_CUTOFF = 55           # a move that beats beta by this earns more history
    EARLY_MOVES = 2             # these are blamed if the table refutes them
    UNANSWERED_DROP = 50        # below our static eval
    UNANSWERED_DEPTH = 5
    UNANSWERED_NUMBER = 8

cdef enum:                      # tunable shares of the usual bonus or blame, in 64ths
    TABLE_BONUS = 45
    TABLE_BLAME = 86
    UNANSWERED = 11             # for a move to which we found no answer
    UNANSWERED_AT_CUT_NODE = 24
    UNANSWERED_DEEPLY = 24
    UNANSWERED_BY_FAR = 26
    UNANSWERED_THOUGH_LATE = 42


cdef inline void find_contexts(Searcher* searcher, Node* node) noexcept nogil:
    """Needed before any quiet move is ranked or credited."""
    cdef MovePicker* picker = &node.picker
    picker.contexts[0] = searcher.histories.among_pawns[
        node.corrections.pawn_hash >> (64 - PAWN_CONTEXT_BITS)
    ]
    picker.contexts[1] = (node - 1).continuation
    picker.contexts[2] = (node - 2).continuation
    picker.contexts[3] = (node - 4).continuation


cdef inline void learn_from_evaluation(Searcher* searcher, Node* node) noexcept nogil:
    """Credit the last move, if it was quiet, with what it did to the static eval."""
    cdef Node* parent = node - 1
    if not parent.move or NO_SCORE in (node.static_eval, parent.static_eval):
        return
    cdef int bonus = gain_bonus(-node.static_eval - parent.static_eval)
    if not is_noisy(&parent.position, parent.move):
        update_history(
            quiet_entry(&searcher.histories, &parent.picker, &parent.position, parent.move), bonus
        )
        update_history(
            parent.picker.contexts[0] + piece_square(&parent.position, parent.move), bonus
        )


cdef inline void learn_from_table(
    Searcher* searcher, Node* node, Move move, int depth
) noexcept nogil:
    """A quiet move that refutes from the table has earned its credit again, and so has the move
    before it its blame."""
    cdef Node* parent = node - 1
    cdef int blame = history_blame(depth + 1) * TABLE_BLAME // 64
    cdef int bonus = history_bonus(depth) * TABLE_BONUS // 64
    if 0 < parent.number <= EARLY_MOVES and not is_noisy(&parent.position, parent.move):
        credit_in_contexts(&parent.picker, &parent.position, parent.move, blame)
    if move and not is_noisy(&node.position, move) and is_legal(&node.position, move):
        find_contexts(searcher, node)
        credit_move(&searcher.histories, &node.picker, &node.position, move, bonus)


cdef inline void learn_from_second_look(Node* node, int depth) noexcept nogil:
    """A late move has beaten alpha in a reduced search, and again in a deeper one."""
    if not is_noisy(&node.position, node.move):
        credit_in_contexts(&node.picker, &node.position, node.move, history_bonus(depth))


cdef inline void learn_from_cutoff(
    Searcher* searcher, Node* node, Move move, const Move* failed, int failures, int depth,
    int lead,
) noexcept nogil:
    depth += lead > CLEAR_CUTOFF
    cdef int index, bonus = history_bonus(depth), blame = history_blame(depth)
    cdef bint quiet = not is_noisy(&node.position, move)
    node.cutoffs += 1
    if quiet:
        node.killer = move
    credit_move(&searcher.histories, &node.picker, &node.position, move, bonus)
    for index in range(failures):
        if quiet or is_noisy(&node.position, failed[index]):
            credit_move(&searcher.histories, &node.picker, &node.position, failed[index], blame)


cdef inline void learn_from_result(
    Searcher* searcher, Node* node, Move move, int score, int depth, int beta, bint cut_node
) noexcept nogil:
    """Credit a move that we found no answer to, more if that is news. Correct the evaluation."""
    cdef Node* parent = node - 1
    cdef int error = score - node.static_eval
    cdef int share = (
        UNANSWERED
        + UNANSWERED_AT_CUT_NODE * cut_node
        + UNANSWERED_DEEPLY * (depth > UNANSWERED_DEPTH)
        + UNANSWERED_BY_FAR * (-MAX_EVAL < error < -UNANSWERED_DROP)
        + UNANSWERED_THOUGH_LATE * (parent.number > UNANSWERED_NUMBER)
    )
    if not move and parent.move:
        credit_move(
            &searcher.histories, &parent.picker, &parent.position, parent.move,
            history_bonus(depth) * share // 64,
        )
    if max(abs(score), abs(node.static_eval)) > MAX_EVAL:
        return
    # A bound says nothing against an evaluation on its open side, and nor does a capture.
    if (score < beta if error < 0 else move != NO_MOVE) and not (
        move and is_noisy(&node.position, move)
    ):
        update_corrections(&node.corrections, error, depth)
