# The chess search: principal variation search with a quiescence search at its leaves.
#
# Each function returns the score for the side to move. One inside the window is exact; one at
# or outside it is a bound. Once the budget is spent, scores mean nothing and none is stored.

cdef enum:
    MAX_BLAMED = 32             # failed moves whose history is lowered after a cut-off


cdef inline int opening_checks(Searcher* searcher, Node* node) noexcept nogil:
    """Count the node. Return its score if it needs no search, and otherwise NO_SCORE."""
    node.line_length = 0
    searcher.deepest = max(searcher.deepest, node.ply)
    if not count_node(searcher.budget) or is_drawn(searcher, node):
        return 0
    get_ready_to_judge(searcher, node)
    return judge(searcher, node) if node.ply >= MAX_PLY - 1 else NO_SCORE


cdef inline void find_contexts(Searcher* searcher, Node* node) noexcept nogil:
    """Needed before any quiet move is ranked or credited."""
    cdef Picker* picker = &node.picker
    find_dangers(picker, &node.position)
    picker.contexts[0] = searcher.histories.among_pawns[
        node.likeness.pawn_hash >> (64 - PAWN_CONTEXT_BITS)
    ]
    picker.contexts[1] = (node - 1).continuation
    picker.contexts[2] = (node - 2).continuation
    picker.contexts[3] = (node - 4).continuation


cdef inline void prepare_moves(
    Searcher* searcher, Node* node, Move hash_move, bint good_noisy_only
) noexcept nogil:
    start_picking(&node.picker, hash_move, node.killer, good_noisy_only)
    if not good_noisy_only:
        find_contexts(searcher, node)
        find_checks(&node.picker.checks, &node.position)


cdef inline void store_result(
    Searcher* searcher, const Node* node, Move move, int score, int depth, int beta
) noexcept nogil:
    cdef int bound = LOWER_BOUND if score >= beta else EXACT if move else UPPER_BOUND
    remember(
        searcher.memory, table_key(searcher, node), searcher.age, move,
        shifted_mate(score, node.ply), depth, bound | WAS_ON_LINE * node.was_on_line,
    )


cdef inline int best_estimate(int static_score, Transposition known) noexcept nogil:
    """What an earlier search found is worth more than the evaluation."""
    if settles(known, static_score) and not is_mate_score(known.score):
        return known.score
    return static_score


cdef inline int tempered(int score, int beta, int depth) noexcept nogil:
    """A shallow search that beats beta by far has often been lucky."""
    if score <= beta or score > MOST_GUESS or beta < -MOST_GUESS:
        return score
    return beta + (score - beta) * depth // (depth + 1)


cdef int quiesce(Searcher* searcher, Node* node, int alpha, int beta) noexcept nogil:
    """Play out captures and promotions, so that no position is judged in mid-exchange."""
    cdef const Position* position = &node.position
    cdef bint in_check = position.checkers != 0, on_line = beta - alpha > 1
    cdef int score = opening_checks(searcher, node), best = node.ply - MATE, hope = INFINITE
    cdef int number = 0
    cdef Move move, best_move = NO_MOVE
    if score != NO_SCORE:
        return score

    cdef Transposition known = look_up(searcher.memory, table_key(searcher, node), node.ply)
    if not on_line and settles(known, beta):
        return known.score
    node.was_on_line = known.flags & WAS_ON_LINE != 0

    # Out of check, we may also leave things as they stand.
    if not in_check:
        best = judge(searcher, node)
        hope, best = best + QUIESCENCE_MARGIN, best_estimate(best, known)
        if best >= beta:
            return tempered(best, beta, 1)
        alpha = max(alpha, best)

    prepare_moves(searcher, node, known.move, not in_check)
    while True:
        move = next_move(&node.picker, &searcher.histories, position)
        if not move:
            break
        # Unless it takes back, a capture must win enough to matter.
        if target_of(move) != target_of((node - 1).move) and hope <= alpha:
            if hope + immediate_gain(position, move) <= alpha:
                best = max(best, hope + immediate_gain(position, move))
                continue
            if not gains_at_least(position, move, 1):
                best = max(best, hope)
                continue
        if not in_check and goes_unnoticed(searcher, node, move):
            continue
        number += 1
        if number > QUIESCENCE_MOVES and best > -MATE_IN_SIGHT:
            break
        enter_child(searcher, node, move)
        score = -quiesce(searcher, node + 1, -beta, -alpha)
        if searcher.budget.spent:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if on_line:
                extend_line(node, move)
            if score >= beta:
                break
        if best > -MATE_IN_SIGHT:       # one escape from check is enough
            node.picker.skip_quiet = True
    best = tempered(best, beta, 1)
    store_result(searcher, node, best_move, best, 0, beta)
    return best


cdef inline void learn_from_evaluation(Searcher* searcher, Node* node) noexcept nogil:
    """Credit the last move, if it was quiet, with what it did to the static score."""
    cdef Node* parent = node - 1
    if not parent.move or NO_SCORE in (node.static_score, parent.static_score):
        return
    if not is_noisy(&parent.position, parent.move):
        nudge(
            quiet_entry(&searcher.histories, &parent.picker, &parent.position, parent.move),
            gain_bonus(-node.static_score - parent.static_score),
        )


cdef inline void learn_from_table(
    Searcher* searcher, Node* node, Move move, int depth
) noexcept nogil:
    """A quiet move that refutes from the table has earned its credit again."""
    if move and not is_noisy(&node.position, move) and is_legal(&node.position, move):
        find_contexts(searcher, node)
        credit_move(
            &searcher.histories, &node.picker, &node.position, move, history_bonus(depth) // 2
        )


cdef inline bint is_improving(const Node* node) noexcept nogil:
    cdef int before = (node - 2).static_score
    if before == NO_SCORE:
        before = (node - 4).static_score
    return node.static_score != NO_SCORE and (before == NO_SCORE or node.static_score > before)


cdef int search(
    Searcher* searcher, Node* node, int alpha, int beta, int depth, bint expect_cut
) noexcept nogil:
    cdef bint on_line = beta - alpha > 1, in_check = node.position.checkers != 0
    if depth <= 0:
        return quiesce(searcher, node, alpha, beta)

    # 1. The budget, the draws, and the longest line that we have room for.
    cdef int score = opening_checks(searcher, node)
    if score != NO_SCORE:
        return score

    # 2. Nothing here can beat a mate that is nearer to the root, and a repetition is worth a draw.
    alpha, beta = max(alpha, node.ply - MATE), min(beta, MATE - node.ply - 1)
    if alpha >= beta:
        return alpha
    if beta <= 0 and not (on_line or node.excluded) and can_repeat(node):
        return 0

    # 3. The table. The main line is always searched, so that it comes out whole.
    cdef Transposition known = look_up(searcher.memory, table_key(searcher, node), node.ply)
    if not (on_line or node.excluded) and known.depth >= depth and settles(known, beta):
        if node.position.halfmoves < TRUSTED_HALFMOVES:
            if known.score >= beta:
                learn_from_table(searcher, node, known.move, depth)
            return known.score

    # 4. The static score, and whether things are looking up.
    if not node.excluded:
        node.static_score = NO_SCORE if in_check else judge(searcher, node)
        node.was_on_line = on_line or known.flags & WAS_ON_LINE != 0
        learn_from_evaluation(searcher, node)
    node.improving = is_improving(node)
    (node + 1).killer, (node + 1).cutoffs = NO_MOVE, 0

    if not (searcher.exhaustive or node.excluded):
        # 5. Leave without trying a move if the outcome is plain.
        if not (on_line or in_check or is_mate_score(beta) or must_play_on(searcher, node)):
            depth = depth_in_hindsight(node, depth)
            score = prune_node(searcher, node, known, beta, depth, expect_cut)
            if score != NO_SCORE:
                return score
            node.improving |= node.static_score >= beta + IMPROVING_LEAD

        # 6. A node that no earlier search left a move for is unlikely to be important.
        if depth >= UNGUIDED_DEPTH and not known.move and (on_line or expect_cut):
            depth -= 1

    # 7. The moves.
    return search_moves(searcher, node, known, alpha, beta, depth, on_line, expect_cut)


cdef inline int prune_node(
    Searcher* searcher, Node* node, Transposition known, int beta, int depth, bint expect_cut
) noexcept nogil:
    """A bound that makes the moves needless, or NO_SCORE."""
    cdef int score, estimate = best_estimate(node.static_score, known)
    cdef bint ahead = estimate >= beta and not fears_mate(node, beta)
    if ahead and is_safely_ahead(node, estimate, depth, beta):
        return (estimate + beta) // 2

    if is_far_behind(node, estimate, depth, beta - 1):
        score = quiesce(searcher, node, beta - 1, beta)
        if score < beta:
            return score

    # Null move: if even passing keeps us above beta, a move will.
    if ahead and expect_cut and may_pass(node, depth, beta):
        enter_child(searcher, node, NO_MOVE)
        score = -search(
            searcher, node + 1, -beta, 1 - beta, null_move_depth(estimate, depth, beta), False
        )
        if score >= beta:
            return beta if is_mate_score(score) else score

    if depth >= PROBCUT_DEPTH and abs(beta) < MOST_GUESS:
        return probable_cut(searcher, node, known, beta + PROBCUT_MARGIN, depth, expect_cut)
    return NO_SCORE


cdef inline int probable_cut(
    Searcher* searcher, Node* node, Transposition known, int bar, int depth, bint expect_cut
) noexcept nogil:
    """ProbCut: a capture that clears a higher bar in a shallow search will beat beta in full."""
    cdef int score
    cdef Move move
    depth -= PROBCUT_REDUCTION
    if known.flags and known.depth > depth and known.score < bar:
        return NO_SCORE
    prepare_moves(searcher, node, known.move, True)
    while True:
        move = next_move(&node.picker, &searcher.histories, &node.position)
        if not move:
            return NO_SCORE
        if not gains_at_least(&node.position, move, (bar - node.static_score) // 2):
            continue
        enter_child(searcher, node, move)
        score = -quiesce(searcher, node + 1, -bar, 1 - bar)
        if score >= bar:
            score = -search(searcher, node + 1, -bar, 1 - bar, depth, not expect_cut)
        if searcher.budget.spent:
            return 0
        if score >= bar:
            store_result(searcher, node, move, score, depth + 1, bar)
            return score if is_mate_score(score) else score - PROBCUT_MARGIN


cdef inline int score_without(
    Searcher* searcher, Node* node, Move move, int beta, int depth, bint expect_cut
) noexcept nogil:
    node.excluded = move
    cdef int score = search(searcher, node, beta - 1, beta, (depth - 1) // 2, expect_cut)
    node.excluded = NO_MOVE
    return score


cdef inline void learn_from_second_look(Node* node, bint held, int depth) noexcept nogil:
    """A late move has beaten alpha in a reduced search, and was searched again."""
    cdef int bonus = history_bonus(depth)
    if not is_noisy(&node.position, node.move):
        credit_in_contexts(&node.picker, &node.position, node.move, bonus if held else -bonus)


cdef inline int search_child(
    Searcher* searcher, Node* child, int alpha, int beta, int depth, int reduction, int best,
    bint expect_cut,
) noexcept nogil:
    """Only a first move gets the full window at once. The others must first beat alpha."""
    cdef int score, reduced = depth - reduction
    if best == -INFINITE:
        return -search(searcher, child, -beta, -alpha, depth, beta - alpha == 1 and not expect_cut)
    child.reduction = reduction
    score = -search(searcher, child, -alpha - 1, -alpha, reduced, reduction > 0 or not expect_cut)
    child.reduction = 0
    if score > alpha and reduction:
        depth += (score > best + DEEPER_MARGIN + 2 * depth) - (score < best + SHALLOWER_MARGIN)
        if depth > reduced:
            score = -search(searcher, child, -alpha - 1, -alpha, depth, not expect_cut)
            learn_from_second_look(child - 1, score > alpha, depth)
    if score > alpha and beta - alpha > 1:
        score = -search(searcher, child, -beta, -alpha, depth, False)
    return score


cdef inline void learn_from_cutoff(
    Searcher* searcher, Node* node, Move move, const Move* failed, int failures, int depth
) noexcept nogil:
    cdef int index, bonus = history_bonus(depth)
    cdef bint quiet = not is_noisy(&node.position, move)
    node.cutoffs += 1
    if quiet:
        node.killer = move
    credit_move(&searcher.histories, &node.picker, &node.position, move, bonus)
    for index in range(failures):
        if quiet or is_noisy(&node.position, failed[index]):
            credit_move(&searcher.histories, &node.picker, &node.position, failed[index], -bonus)


cdef inline void learn_from_result(
    Searcher* searcher, Node* node, Move move, int score, int depth, int beta, bint expect_cut
) noexcept nogil:
    """Credit a move that we unexpectedly found no answer to, and correct the evaluation."""
    cdef Node* parent = node - 1
    cdef int error = score - node.static_score
    if not move and expect_cut and parent.move:
        credit_move(
            &searcher.histories, &parent.picker, &parent.position, parent.move,
            history_bonus(depth) // 2,
        )
    if max(abs(score), abs(node.static_score)) > MOST_GUESS:
        return
    # A bound says nothing against an evaluation on its open side, and nor does a capture.
    if (score < beta if error < 0 else move != NO_MOVE) and not (
        move and is_noisy(&node.position, move)
    ):
        note_misjudgement(&node.likeness, error, depth)


cdef inline int search_moves(
    Searcher* searcher, Node* node, Transposition known, int alpha, int beta, int depth,
    bint on_line, bint expect_cut,
) noexcept nogil:
    cdef const Position* position = &node.position
    cdef Move[MAX_BLAMED] failed
    cdef Move move, best_move = NO_MOVE
    cdef int score, bar, history, extension, reduction = 0, hash_move_extension = 0
    cdef int best = -INFINITE, number = 0, failures = 0
    cdef bint quiet, selective = not searcher.exhaustive
    cdef bint may_extend = selective and not node.excluded and node.ply < 2 * searcher.root_depth

    # 7a. Singular extension: look deeper at the hash move if no other comes near it. If another
    # beats beta as well, one of the two will hold.
    if may_extend and known.move and may_be_singular(known, depth):
        bar = known.score - SINGULAR_MARGIN * depth
        score = score_without(searcher, node, known.move, bar, depth, expect_cut)
        if score < bar:
            hash_move_extension = 1 + (not on_line and is_far_ahead_of_others(node, bar - score))
        elif score >= beta and not on_line and not is_mate_score(score):
            return score
        elif known.score >= beta or expect_cut:
            hash_move_extension = -2 + on_line
    elif may_extend and known.move and is_surprising(node, known, depth, alpha):
        hash_move_extension = 1

    node.seeking_mate = seeks_mate(node, alpha)
    prepare_moves(searcher, node, known.move, False)
    while True:
        move = next_move(&node.picker, &searcher.histories, position)
        if not move:
            break
        if move == node.excluded:
            continue
        number += 1
        quiet = not is_noisy(position, move)
        if quiet:
            history = quiet_history(&searcher.histories, &node.picker, position, move)
        else:
            history = noisy_entry(&searcher.histories, position, move)[0]

        # 7b. Once some move avoids mate, skip those that cannot be expected to do better.
        if selective and best > -MATE_IN_SIGHT:
            if goes_unnoticed(searcher, node, move):
                continue
            if officers_of(position, position.turn) and not is_mate_score(alpha):
                if not quiet or gives_check(&node.picker.checks, position, move):
                    if is_too_costly(node, move, depth):
                        continue
                elif quiet_moves_are_futile(node, history, depth, number, alpha):
                    node.picker.checks_only = True
                    continue
                elif is_poor_move(node, move, history, depth, number):
                    continue

        # 7c. Search it: a singular move or a desperate check deeper, a late move shallower.
        enter_child(searcher, node, move)
        if selective and not quiet and best > -MATE_IN_SIGHT:
            if capture_is_futile(node, history, depth, number, alpha):
                continue
        extension = hash_move_extension if move == known.move else 0
        if may_extend and checks_after_sacrifice(node, alpha):
            extension = max(extension, 1)
        (node + 1).double_extensions += extension == 2
        if selective:
            reduction = late_move_reduction(
                node, quiet, history, depth, number, on_line, expect_cut
            )
        score = search_child(
            searcher, node + 1, alpha, beta, depth - 1 + extension, reduction, best, expect_cut
        )
        if searcher.budget.spent:
            return 0

        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if on_line:
                extend_line(node, move)
            if score >= beta:
                learn_from_cutoff(
                    searcher, node, move, failed, failures, depth + (score > beta + CLEAR_CUTOFF)
                )
                break
            # The moves after one that has raised alpha seldom raise it again.
            depth -= selective and 2 < depth < SETTLING_DEPTH and abs(score) < MOST_GUESS
        elif failures < MAX_BLAMED:
            failed[failures] = move
            failures += 1

    # 7d. Mate, stalemate, or a result to keep.
    if node.excluded:
        return best if number else alpha
    if not number:
        return node.ply - MATE if position.checkers else 0
    best = tempered(best, beta, depth)
    learn_from_result(searcher, node, best_move, best, depth, beta, expect_cut)
    store_result(searcher, node, best_move, best, depth, beta)
    return best
