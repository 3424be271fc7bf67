# The chess search: principal variation search with a quiescence search at its leaves.
#
# Each function returns the score for the side to move. One inside the window is exact; one at
# or outside it is a bound. Once the budget is spent, scores mean nothing and none is stored.
#
# Uses core/_bitboards: popcount
# Uses core/_worker: count_node
# Uses _movegen: Move, NO_MOVE, is_noisy, Position, ...
# Uses _evaluate: MAX_EVAL, non_pawn_pieces
# Uses _endings: FEW_PIECES
# Uses _transpositions: NO_SCORE, TTEntry, DECISIVE, INFINITE, ...
# Uses _invariants: check_score, check_window
# Uses _see: immediate_gain, see_ge
# Uses _checks: gives_check
# Uses _ordering: gains, noisy_entry
# Uses _picker: next_move, start_picking
# Uses syzygy/_probe: PROBE_FAILED, may_be_in_tables, probe_wdl
# Uses _node: Node, Searcher, enter_child, corrected_eval, ...
# Uses _hunt: fears_mate, fears_zugzwang, finds_mate_at_once, seeks_mate
# Uses _reductions: DEEPER_MARGIN, IIR_DEPTH, late_move_reduction, ...
# Uses _pruning: probcut_margin, prospects_at, is_safely_ahead, ...
# Uses _extensions: may_be_singular, singular_margin, further_extension, ...
# Uses _learning: find_contexts, learn_from_cutoff, learn_from_result, ...

cdef enum:
    TABLEBASE_DEPTH = 6         # a table's word is kept like a search this much deeper
    MAX_BLAMED = 32             # failed moves whose history is lowered after a cut-off


cdef inline int enter_node(Searcher* searcher, Node* node, int alpha, int beta) noexcept nogil:
    """Count the node. Return its score if it needs no search, and otherwise NO_SCORE."""
    check_window(alpha, beta)
    node.pv_length = 0
    searcher.seldepth = max(searcher.seldepth, node.ply)
    if not count_node(searcher.budget) or is_drawn(searcher, node):
        return 0
    prepare_to_evaluate(searcher, node)
    return corrected_eval(searcher, node) if node.ply >= MAX_PLY - 1 else NO_SCORE


cdef inline void prepare_moves(
    Searcher* searcher, Node* node, Move hash_move, bint good_noisy_only
) noexcept nogil:
    start_picking(&node.picker, hash_move, node.killer, good_noisy_only)
    if not good_noisy_only:
        find_contexts(searcher, node)


cdef inline void store_result(
    Searcher* searcher, const Node* node, Move move, int score, int depth, int beta
) noexcept nogil:
    cdef int bound = LOWER_BOUND if score >= beta else EXACT if move else UPPER_BOUND
    check_score(score, node.ply)
    tt_store(
        searcher.memory, table_key(searcher, node), searcher.age, move,
        shifted_mate(score, node.ply), depth, bound | TT_PV * node.tt_pv,
    )


cdef inline int best_estimate(int static_eval, TTEntry entry) noexcept nogil:
    """What an earlier search found is worth more than the evaluation."""
    if settles(entry, static_eval) and not is_decisive(entry.score):
        return entry.score
    return static_eval


cdef inline int tempered(int score, int beta, int depth) noexcept nogil:
    """A shallow search that beats beta by far has often been lucky."""
    if score <= beta or score > MAX_EVAL or beta < -MAX_EVAL:
        return score
    return beta + (score - beta) * depth // (depth + 1)


cdef int quiesce(Searcher* searcher, Node* node, int alpha, int beta) noexcept nogil:
    """Quiescence search: play out captures and promotions before evaluating."""
    cdef const Position* position = &node.position
    cdef bint in_check = position.checkers != 0, pv_node = beta - alpha > 1
    cdef int score = enter_node(searcher, node, alpha, beta)
    cdef int best = node.ply - MATE, hope = INFINITE, number = 0
    # With few pieces, one capture or one step of the king can turn a loss into a textbook draw.
    cdef bint is_delicate = popcount(occupancy(position)) <= FEW_PIECES
    cdef Move move, best_move = NO_MOVE
    if score != NO_SCORE:
        return score

    cdef TTEntry entry = probe_node(searcher, node)
    if not pv_node and settles(entry, beta):
        return entry.score
    node.tt_pv = entry.flags & TT_PV != 0

    # Stand pat: out of check, we need not capture.
    if not in_check:
        best = corrected_eval(searcher, node)
        if not is_delicate:
            hope = best + QUIESCENCE_MARGIN
        best = best_estimate(best, entry)
        if best >= beta:
            return tempered(best, beta, 1)
        alpha = max(alpha, best)
        if seeks_mate(alpha) and finds_mate_at_once(node):
            best = MATE - node.ply - 1
            store_result(searcher, node, node.pv[0], best, 0, beta)
            return best

    prepare_moves(searcher, node, entry.move, not in_check)
    while True:
        move = next_move(&node.picker, &searcher.histories, position)
        if not move:
            break
        # Unless it takes back, a capture must win enough to matter.
        if target_of(move) != target_of((node - 1).move) and hope <= alpha:
            if hope + immediate_gain(position, move) <= alpha:
                best = max(best, hope + immediate_gain(position, move))
                continue
            if not gains(&node.picker, position, move, 1):
                best = max(best, hope)
                continue
        number += 1
        if number > QUIESCENCE_MOVES and best > -DECISIVE and not is_delicate:
            break
        enter_child(searcher, node, move)
        score = -quiesce(searcher, node + 1, -beta, -alpha)
        if searcher.budget.spent:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if pv_node:
                update_pv(node, move)
            if score >= beta:
                break
        if best > -DECISIVE and not is_delicate:       # one escape from check is enough
            node.picker.skip_quiet = True
    best = tempered(best, beta, 1)
    store_result(searcher, node, best_move, best, 0, beta)
    return best


cdef inline bint is_improving(const Node* node) noexcept nogil:
    cdef int before = (node - 2).static_eval
    if before == NO_SCORE:
        before = (node - 4).static_eval
    return node.static_eval != NO_SCORE and (before == NO_SCORE or node.static_eval > before)


cdef inline bint mate_lies_ahead(const Searcher* searcher, const Node* node) noexcept nogil:
    """The PV follows a known mate past the horizon, where it would else be lost from sight."""
    cdef TTEntry entry = probe_node(searcher, node)
    return is_mate_score(entry.score) and settles(entry, 0)


cdef inline bint may_probe(const Searcher* searcher, const Node* node, int depth) noexcept nogil:
    """The tables answer as if the fifty-move count were 0."""
    cdef int pieces = popcount(occupancy(&node.position))
    return (
        searcher.tables != NULL
        and not node.position.halfmoves
        and pieces + (depth < searcher.probe_depth) <= searcher.probe_limit
        and may_be_in_tables(searcher.tables, &node.position)
    )


cdef int probe_tablebases(
    Searcher* searcher, Node* node, int alpha, int beta, int depth
) noexcept nogil:
    """The score, if they settle the node. Else NO_SCORE, and they may have set it a limit."""
    cdef int score = 0, bound = EXACT, wdl = probe_wdl(searcher.tables, &node.position)
    if wdl == PROBE_FAILED:
        return NO_SCORE
    searcher.tb_hits += 1
    if wdl > searcher.fifty_move_rule:
        score = node.floor = TB_WIN - node.ply
        bound = LOWER_BOUND
    elif wdl < -searcher.fifty_move_rule:
        score = node.ceiling = node.ply - TB_WIN
        bound = UPPER_BOUND
    if bound == LOWER_BOUND and score < beta or bound == UPPER_BOUND and score > alpha:
        return NO_SCORE
    tt_store(
        searcher.memory, table_key(searcher, node), searcher.age, NO_MOVE,
        shifted_mate(score, node.ply), min(depth + TABLEBASE_DEPTH, MAX_PLY), bound,
    )
    return score


cdef int search(
    Searcher* searcher, Node* node, int alpha, int beta, int depth, bint cut_node
) noexcept nogil:
    cdef bint pv_node = beta - alpha > 1, in_check = node.position.checkers != 0
    if depth <= 0:
        if not (pv_node and mate_lies_ahead(searcher, node)):
            return quiesce(searcher, node, alpha, beta)
        depth = 1

    # 1. The budget, the draws, and the longest line that we have room for.
    cdef int score = enter_node(searcher, node, alpha, beta)
    if score != NO_SCORE:
        return score

    # 2. Mate distance pruning: nothing here can beat a mate that is nearer to the root. And an
    # upcoming repetition is worth a draw.
    alpha, beta = max(alpha, node.ply - MATE), min(beta, MATE - node.ply - 1)
    if alpha >= beta:
        return alpha
    if beta <= 0 and not (pv_node or node.excluded) and can_repeat(node):
        return 0

    # 3. The table. A PV node is always searched, so that the PV comes out whole.
    cdef TTEntry entry = probe_node(searcher, node)
    if not (pv_node or node.excluded) and entry.depth >= depth and settles(entry, beta):
        if entry.score >= beta:
            learn_from_table(searcher, node, entry.move, depth)
        return entry.score

    # 4. The tablebases. Their win is a lower bound, as there may be a mate to find.
    if not node.excluded:
        node.floor, node.ceiling = -INFINITE, INFINITE
        if may_probe(searcher, node, depth):
            score = probe_tablebases(searcher, node, alpha, beta, depth)
            if score != NO_SCORE:
                return score
            alpha = max(alpha, node.floor)

    # 5. The static eval, and whether things are looking up.
    if not node.excluded:
        node.static_eval = NO_SCORE if in_check else corrected_eval(searcher, node)
        node.tt_pv = pv_node or entry.flags & TT_PV != 0
        learn_from_evaluation(searcher, node)
    node.improving = is_improving(node)
    (node + 1).killer, (node + 1).cutoffs = NO_MOVE, 0

    if not (searcher.exhaustive or node.excluded):
        # 6. Leave without trying a move if the outcome is plain.
        if not (pv_node or in_check or is_decisive(beta)):
            depth = depth_in_hindsight(node, depth)
            score = prune_node(searcher, node, entry, beta, depth, cut_node)
            if score != NO_SCORE:
                return score
            node.improving |= node.static_eval >= beta

        # 7. Internal iterative reduction: a node without a hash move is unlikely to be important.
        # And one that a shallower search has left far above beta needs no deeper one.
        if depth >= IIR_DEPTH and not entry.move and (pv_node or cut_node):
            depth -= 1
        if not pv_node and is_far_above_in_table(entry, depth, beta):
            return beta + TABLE_PROBCUT_MARGIN

    # 8. The moves.
    return search_moves(searcher, node, entry, alpha, beta, depth, pv_node, cut_node)


cdef inline int prune_node(
    Searcher* searcher, Node* node, TTEntry entry, int beta, int depth, bint cut_node
) noexcept nogil:
    """A bound that makes the moves needless, or NO_SCORE."""
    cdef int score, estimate = best_estimate(node.static_eval, entry)
    cdef bint ahead = estimate >= beta and not (fears_mate(beta) or fears_zugzwang(searcher, node))
    if ahead and is_safely_ahead(node, estimate, depth, beta):
        return beta + (estimate - beta) * LEAD_KEPT // 64

    if is_far_behind(node, estimate, depth, beta - 1):
        score = quiesce(searcher, node, beta - 1, beta)
        if score < beta:
            return score

    # Null move: if even passing keeps us above beta, a move will.
    if ahead and cut_node and may_try_null_move(node, depth, beta):
        enter_child(searcher, node, NO_MOVE)
        score = -search(
            searcher, node + 1, -beta, 1 - beta, null_move_depth(estimate, depth, beta), False
        )
        if score >= beta:
            return beta if is_decisive(score) else score

    if depth >= PROBCUT_DEPTH and abs(beta) < MAX_EVAL:
        return probcut(searcher, node, entry, beta + probcut_margin(node), depth, cut_node)
    return NO_SCORE


cdef inline int probcut(
    Searcher* searcher, Node* node, TTEntry entry, int bar, int depth, bint cut_node
) noexcept nogil:
    """ProbCut: a capture that clears a higher bar in a shallow search will beat beta in full."""
    cdef int score
    cdef Move move
    depth -= PROBCUT_REDUCTION
    if entry.flags and entry.depth > depth and entry.score < bar:
        return NO_SCORE
    prepare_moves(searcher, node, entry.move, True)
    while True:
        move = next_move(&node.picker, &searcher.histories, &node.position)
        if not move:
            return NO_SCORE
        if not see_ge(&node.position, move, (bar - node.static_eval) // 2):
            continue
        enter_child(searcher, node, move)
        score = -quiesce(searcher, node + 1, -bar, 1 - bar)
        if score >= bar:
            score = -search(searcher, node + 1, -bar, 1 - bar, depth, not cut_node)
        if searcher.budget.spent:
            return 0
        if score >= bar:
            store_result(searcher, node, move, score, depth + 1, bar)
            return score if is_decisive(score) else score - probcut_margin(node)


cdef inline int score_without(
    Searcher* searcher, Node* node, Move move, int beta, int depth, bint cut_node
) noexcept nogil:
    node.excluded = move
    cdef int score = search(searcher, node, beta - 1, beta, (depth - 1) // 2, cut_node)
    node.excluded = NO_MOVE
    return score


cdef inline int search_child(
    Searcher* searcher, Node* child, int alpha, int beta, int depth, int reduction, int best,
    bint cut_node,
) noexcept nogil:
    """Only a first move gets the full window at once. The others must first beat alpha."""
    cdef int score, reduced = depth - reduction
    if best == -INFINITE:
        return -search(searcher, child, -beta, -alpha, depth, beta - alpha == 1 and not cut_node)
    child.reduction = reduction
    score = -search(searcher, child, -alpha - 1, -alpha, reduced, reduction > 0 or not cut_node)
    child.reduction = 0
    if score > alpha and reduction:
        depth += (score > best + DEEPER_MARGIN + 2 * depth) - (score < best + SHALLOWER_MARGIN)
        if depth > reduced:
            score = -search(searcher, child, -alpha - 1, -alpha, depth, not cut_node)
            if score > alpha:
                learn_from_second_look(child - 1, depth)
    if score > alpha and beta - alpha > 1:
        score = -search(searcher, child, -beta, -alpha, depth, False)
    return score


cdef inline int search_moves(
    Searcher* searcher, Node* node, TTEntry entry, int alpha, int beta, int depth,
    bint pv_node, bint cut_node,
) noexcept nogil:
    cdef const Position* position = &node.position
    cdef Move[MAX_BLAMED] failed
    cdef Move move, best_move = NO_MOVE
    cdef int score, bar, promise, extension, reduction = 0, hash_move_extension = 0
    cdef int best = -INFINITE, number = 0, failures = 0
    cdef bint quiet, selective = not searcher.exhaustive
    cdef bint may_extend = selective and not node.excluded and node.ply < 2 * searcher.root_depth

    # 8a. Singular extension: look deeper at the hash move if no other comes near it. If another
    # beats beta as well, one of the two will hold.
    if may_extend and entry.move and may_be_singular(entry, depth):
        bar = entry.score - singular_margin(node, depth, pv_node)
        score = score_without(searcher, node, entry.move, bar, depth, cut_node)
        if score < bar:
            hash_move_extension = 1
            if not pv_node:
                hash_move_extension += further_extension(node, entry.move, bar - score)
        elif score >= beta and not pv_node and not is_decisive(score):
            return score
        elif entry.score >= beta or cut_node:
            hash_move_extension = -2 + pv_node
    elif may_extend and entry.move and is_surprising(node, entry, depth, alpha):
        hash_move_extension = 1

    node.has_failed = node.tt_pv and entry.flags & UPPER_BOUND != 0 and entry.score <= alpha
    node.estimate = (node.static_eval + best_estimate(node.static_eval, entry)) // 2
    node.prospects = prospects_at(node, entry)
    prepare_moves(searcher, node, entry.move, False)
    while True:
        move = next_move(&node.picker, &searcher.histories, position)
        if not move:
            break
        if move == node.excluded:
            continue
        number += 1
        quiet = not is_noisy(position, move)
        promise = node.picker.promise
        if not quiet:
            promise = noisy_entry(&searcher.histories, &node.picker, position, move)[0]

        # 8b. Once some move avoids mate, skip those that cannot be expected to do better.
        if selective and best > -DECISIVE:
            if non_pawn_pieces(position, position.turn) and alpha > -DECISIVE:
                if not quiet or gives_check(&node.picker.checks, position, move):
                    if is_too_costly(node, move, depth, alpha):
                        continue
                elif quiet_moves_are_futile(node, promise, depth, number, alpha):
                    node.picker.checks_only = True
                    continue
                elif is_poor_move(node, move, promise, depth, number):
                    continue

        # 8c. Search it: a singular or a forcing move deeper, a late move shallower.
        enter_child(searcher, node, move)
        node.number = number
        if selective and not quiet and best > -DECISIVE:
            if capture_is_futile(node, depth, number, alpha):
                continue
        extension = hash_move_extension if move == entry.move else 0
        if may_extend and (checks_after_sacrifice(node, alpha) or forces_the_reply(searcher, node)):
            extension = max(extension, 1)
        (node + 1).double_extensions += extension >= 2
        if selective:
            reduction = late_move_reduction(
                searcher, node, promise, depth, number, alpha, pv_node, cut_node
            )
        score = search_child(
            searcher, node + 1, alpha, beta, depth - 1 + extension, reduction, best, cut_node
        )
        if searcher.budget.spent:
            return 0

        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if pv_node:
                update_pv(node, move)
            if score >= beta:
                learn_from_cutoff(searcher, node, move, failed, failures, depth, score - beta)
                break
            # The moves after one that has raised alpha seldom raise it again.
            depth -= selective and 2 < depth < SETTLING_DEPTH and abs(score) < MAX_EVAL
        elif failures < MAX_BLAMED:
            failed[failures] = move
            failures += 1

    # 8d. Mate, stalemate, or a result to keep.
    if node.excluded:
        return best if number else alpha
    if not number:
        return node.ply - MATE if position.checkers else 0
    best = min(max(tempered(best, beta, depth), node.floor), node.ceiling)
    learn_from_result(searcher, node, best_move, best, depth, beta, cut_node)
    node.tt_pv |= not best_move and (node - 1).tt_pv and depth > TT_PV_DEPTH
    store_result(searcher, node, best_move, best, depth, beta)
    return best
