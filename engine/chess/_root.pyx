# The top of the chess search: the root moves, aspiration windows and iterative deepening.
#
# Uses core/_bitboards: microseconds
# Uses _movegen: Move, is_noisy
# Uses _evaluate: KNOWN_WIN, MAX_EVAL
# Uses _transpositions: INFINITE, MATE_IN_SIGHT, MATE, MAX_PLY, ...
# Uses _invariants: check_score, check_window
# Uses _ordering: promise_of
# Uses _node: Searcher, RootMove, Node, NODES_ABOVE_ROOT, ...
# Uses _hunt: finds_mate_at_once, is_lopsided
# Uses _sacrifices: extra_plies
# Uses _reductions: late_move_reduction
# Uses _pruning: ASPIRATION_DEPTH, ASPIRATION_WINDOW, MAX_HASTE, ...
# Uses _search: search, search_child

cdef inline Node* root_of(Searcher* searcher) noexcept nogil:
    return &searcher.nodes[NODES_ABOVE_ROOT]


cdef inline bint comes_before(const RootMove* one, const RootMove* other) noexcept nogil:
    """Of moves without an exact score, one that was much harder to refute is the likelier."""
    if one.rank != other.rank:
        return one.rank > other.rank
    return one.score > other.score or one.score == other.score == -INFINITE and (
        other.previous_score == -INFINITE and one.nodes > 2 * other.nodes + 64
    )


cdef void sort_root_moves(RootMove* roots, int count) noexcept nogil:
    cdef RootMove moved
    cdef int index, place
    for index in range(1, count):
        if comes_before(roots + index, roots + index - 1):
            moved, place = roots[index], index
            while place and comes_before(&moved, roots + place - 1):
                roots[place] = roots[place - 1]
                place -= 1
            roots[place] = moved


cdef void announce(const Searcher* searcher, Move move, int number) noexcept with gil:
    (<object>searcher.on_root_move)(searcher.root_depth, move, number)


cdef inline bint allows_mate_at_once(Searcher* searcher, Node* child) noexcept nogil:
    """The first iteration would overlook a quiet mate, and it may be the only one to finish."""
    if searcher.root_depth > 1 or is_drawn(searcher, child):
        return False
    return finds_mate_at_once(child)


cdef inline int search_root_move(
    Searcher* searcher, RootMove* root, int number, int alpha, int beta, int depth, int best
) noexcept nogil:
    """Moves are numbered from 0."""
    cdef Node* node = root_of(searcher)
    cdef int score, promise, reduction = 0, extra = 0
    enter_child(searcher, node, root.pv[0])
    if allows_mate_at_once(searcher, node + 1):
        return 2 - MATE
    if number:
        extra = extra_plies(searcher, &node.position, root, depth, alpha)
    if extra:
        # If it beats alpha, the table will lead the usual search along the same line.
        score = -search(searcher, node + 1, -alpha - 1, -alpha, depth - 1 + extra, True)
        if score <= alpha or searcher.budget.spent:
            return score
    elif not (searcher.exhaustive or is_noisy(&node.position, node.move)):
        promise = promise_of(&searcher.histories, &node.picker, &node.position, node.move)
        reduction = late_move_reduction(searcher, node, promise, depth, number, alpha, True, False)
    return search_child(searcher, node + 1, alpha, beta, depth - 1, reduction, best, False)


cdef int search_root(Searcher* searcher, int first, int alpha, int beta, int depth) noexcept nogil:
    """Search the root moves from `first` on, and bring the best of them to that place."""
    cdef Node* node = root_of(searcher)
    cdef RootMove* root
    cdef uint64_t nodes_before
    cdef int index, score, best = -INFINITE
    check_window(alpha, beta)
    (node + 1).cutoffs = 0
    for index in range(first + 1, searcher.root_count):
        searcher.roots[index].score = -INFINITE
    for index in range(first, searcher.root_count):
        root, nodes_before = &searcher.roots[index], searcher.budget.nodes
        if root.rank < searcher.roots[first].rank:
            break
        if searcher.on_root_move != NULL and microseconds() >= searcher.announces_from:
            announce(searcher, root.pv[0], index + 1)
        score = search_root_move(searcher, root, index - first, alpha, beta, depth, best)
        root.nodes += searcher.budget.nodes - nodes_before
        if searcher.budget.spent:
            break
        check_score(score, 0)
        score = min(score, root.ceiling)
        if score <= -MATE_IN_SIGHT and score < beta:
            root.ceiling = score
        best = max(best, score)
        if score > alpha:
            if index > first:
                searcher.roots[first].score = -INFINITE
            update_pv(node, node.move)
            alpha = root.score = score
            root.pv_length = node.pv_length
            memcpy(root.pv, node.pv, node.pv_length * sizeof(Move))
            if score >= beta:
                break
        elif root.previous_score == -INFINITE:     # if it had overtaken the best, that did not hold
            root.score = -INFINITE
    sort_root_moves(&searcher.roots[first], searcher.root_count - first)
    return best


cdef void aspiration_search(Searcher* searcher, int rank, int depth) noexcept nogil:
    """Find the line of this rank. Expect last time's score, and widen the window on a miss."""
    cdef int score, expected = searcher.roots[rank].previous_score, window = ASPIRATION_WINDOW
    cdef int alpha = -INFINITE, beta = INFINITE, haste = 0
    if depth >= ASPIRATION_DEPTH and not is_decisive(expected):
        window += abs(expected) // ASPIRATION_DIVISOR
        alpha, beta = expected - window, expected + window
    elif expected >= MATE_IN_SIGHT:
        # Catch up by steps, since a shorter mate is cheapest to find at a low depth.
        haste = max(searcher.roots[rank].haste - 1, 0)
    while True:
        score = search_root(searcher, rank, alpha, beta, depth - haste)
        if searcher.budget.spent or alpha < score < beta:
            searcher.roots[rank].haste = haste
            return
        window += window // 2 if abs(score) < KNOWN_WIN else 8 * window
        window = min(window, 2 * INFINITE)
        if score <= alpha:
            alpha, beta, haste = max(score - window, -INFINITE), (alpha + beta + 1) // 2, 0
        elif score >= MATE_IN_SIGHT and not searcher.exhaustive:
            # The table holds the mate, and a shallow search reads its line out. A deep one would
            # first have to show that there is no shorter mate.
            beta, haste = INFINITE, depth * 3 // 4
        else:
            # A move that is better than expected needs less proof than one that is worse.
            beta = min(score + window, INFINITE)
            haste += haste < MAX_HASTE and abs(score) < MAX_EVAL and not searcher.exhaustive


cdef bint deepen(Searcher* searcher, int depth, int lines) noexcept nogil:
    """One iteration, for the best few lines. False if the budget ran out first; then the same
    call goes on from there."""
    cdef int rank
    if depth != searcher.root_depth:
        searcher.root_depth = depth
        searcher.is_lopsided = is_lopsided(&root_of(searcher).position, searcher.roots[0].score)
        searcher.seldepth = searcher.finished_lines = 0
        for rank in range(searcher.root_count):
            searcher.roots[rank].previous_score = searcher.roots[rank].score
    for rank in range(searcher.finished_lines, min(lines, searcher.root_count)):
        aspiration_search(searcher, rank, depth)
        if searcher.budget.spent:
            return False
        sort_root_moves(searcher.roots, rank + 1)
        searcher.finished_lines += 1
    return True


cdef void keep_deepening(Searcher* searcher, int step, int lines) noexcept nogil:
    """A helper thread's whole job. What it finds reaches the others through the table."""
    cdef int depth = step
    while deepen(searcher, depth, lines) and depth + 1 < MAX_PLY:
        depth += step if depth < ASPIRATION_DEPTH else 1
