# The state of a chess search: one `Searcher` for each thread, and one `Node` for each ply.
#
# Uses core/_bitboards: popcount, lowest, prefetch
# Uses core/_worker: Budget, Memory
# Uses _attacks: piece_attacks, WHITE, BLACK
# Uses _movegen: FIFTY_MOVES, Move, Position, MAX_MOVES, ...
# Uses _hazards: find_attacks
# Uses _accumulator: Accumulator, RefreshCache, changed_squares, ...
# Uses _evaluate: MAX_EVAL, evaluate, is_bare, non_pawn_pieces
# Uses _endings: lacks_mating_material, with_ending_knowledge
# Uses _transpositions: MAX_PLY, TTEntry, BOUND_MASK, is_decisive, ...
# Uses _invariants: check_accumulator, check_move, check_position, check_static_eval
# Uses _ordering: Histories, MovePicker, piece_square
# Uses _corrections: CorrectionSlots, Corrections, correction, find_corrections
# Uses syzygy/_catalogue: Tablebases

cdef enum:
    KEYED_HALFMOVES = 64        # from here, positions with different counts are different
    EVAL_CACHE_BITS = 18
    NODES_ABOVE_ROOT = 4        # so that any node can look four plies back

cdef struct Node:
    Position position
    int ply
    uint64_t last_moves         # the four that led here, each as a piece and its target
    bint prepared               # `corrections` and the picker's attacks are this position's
    bint accumulated            # and so is this ply's accumulator
    CorrectionSlots corrections
    int doubt                   # the size of the correction in the static eval
    int static_eval             # NO_SCORE in check
    int estimate                # halfway from it to what the table knows better
    int prospects               # of its quiet moves, whichever they are
    bint improving              # the static eval has risen since our last move
    bint tt_pv                  # a PV node, in this search or an earlier one
    bint has_failed             # it was one, but the table says that it stays below alpha
    int floor                   # what the tablebases say that the score is at least
    int ceiling                 # and at most
    int reduction               # of the search that the parent has asked for
    int number                  # of `move` among this node's moves
    int cutoffs                 # among this node and its siblings
    int double_extensions       # on the way here
    Move move                   # being searched now; NO_MOVE for a null move
    Move killer                 # the quiet move that last refuted a sibling
    Move excluded               # left out, to see whether it is the only good move
    int16_t* continuation       # the row of `Histories.continuation` for `move`
    int pv_length
    Move[MAX_PLY + 1] pv        # the principal variation from here
    MovePicker picker

cdef struct RootMove:
    int score                   # -INFINITE if it is only known to be worse than another
    int previous_score
    int ceiling                 # once it has been seen to end in mate against us
    int haste                   # plies skipped by its last search
    int extra_plies             # of its last search, if it is a sacrifice
    int rank                    # by the tablebases. Moves compete only within their rank
    uint64_t nodes              # spent on it
    int pv_length
    Move[MAX_PLY + 1] pv

cdef struct Searcher:
    Accumulator[MAX_PLY + 2] accumulators       # first, to lie on whole cache lines
    RefreshCache refresh_cache
    Budget* budget
    const Memory* memory
    uint64_t salt               # keeps the table entries of unlike searches apart
    int age
    int root_depth
    int finished_lines          # of the iteration at that depth
    int seldepth
    bint exhaustive             # prune nothing, so that no mate within the depth is missed
    bint is_lopsided            # one side is so far ahead that the search is about mating
    const Tablebases* tables    # NULL while none are to be probed
    int probe_depth
    int probe_limit
    bint fifty_move_rule        # whether it turns the tables' slow wins into draws
    uint64_t tb_hits
    void* on_root_move          # a Python function, or NULL
    uint64_t announces_from     # in microseconds
    int root_count
    RootMove[MAX_MOVES] roots
    uint64_t[FIFTY_MOVES + MAX_PLY + 1] keys    # the game's last positions, then the search's
    Node[NODES_ABOVE_ROOT + MAX_PLY + 2] nodes
    Histories histories
    Corrections corrections
    uint64_t[1 << EVAL_CACHE_BITS] evals        # the high bits of a key, and its static eval


cdef inline uint64_t table_key(const Searcher* searcher, const Node* node) noexcept nogil:
    """Near the fifty-move draw, a score holds only for the count at which it was found."""
    cdef uint64_t count = max(node.position.halfmoves + 1 - KEYED_HALFMOVES, 0)
    return node.position.key ^ searcher.salt ^ count * TURN_KEY << 1


cdef inline TTEntry probe_node(const Searcher* searcher, const Node* node) noexcept nogil:
    """Without its bound, if that is a win too slow for the count, or is of another position."""
    cdef TTEntry entry = tt_probe(searcher.memory, table_key(searcher, node), node.ply)
    if is_decisive(entry.score) and (
        plies_to_result(entry.score) - node.ply + node.position.halfmoves > FIFTY_MOVES
        or entry.move and not is_legal(&node.position, entry.move)
    ):
        entry.flags &= ~BOUND_MASK
    return entry


cdef inline void enter_child(Searcher* searcher, Node* node, Move move) noexcept nogil:
    """Make a move, or a null move, into the next node."""
    cdef Node* child = node + 1
    cdef int index = piece_square(&node.position, move) if move else 0
    check_move(&node.position, move)
    if move:
        make_move(&node.position, move, &child.position)
    else:
        make_null_move(&node.position, &child.position)
    check_position(&child.position)
    prefetch(slots_of(searcher.memory, table_key(searcher, child)))
    prefetch(cached_eval(searcher, child))
    searcher.keys[FIFTY_MOVES + child.ply] = child.position.key
    child.prepared = child.accumulated = False
    child.reduction, child.double_extensions = 0, node.double_extensions
    node.move, node.number = move, 0
    node.continuation = searcher.histories.continuation[index]
    child.last_moves = node.last_moves << 16 | index


cdef inline void update_pv(Node* node, Move move) noexcept nogil:
    cdef const Node* child = node + 1
    node.pv[0] = move
    memcpy(node.pv + 1, child.pv, child.pv_length * sizeof(Move))
    node.pv_length = child.pv_length + 1


cdef inline bint is_repeated(const Searcher* searcher, const Node* node) noexcept nogil:
    """A third occurrence, or a second within the search: what can repeat once can repeat twice."""
    cdef int back, earlier = 0
    for back in range(4, min(node.position.reversible, FIFTY_MOVES) + 1, 2):
        if searcher.keys[FIFTY_MOVES + node.ply - back] == node.position.key:
            earlier += 1
            if earlier == 2 or back < node.ply:
                return True
    return False


cdef inline bint can_repeat(const Node* node) noexcept nogil:
    """Whether one move brings back an earlier position of this search."""
    cdef const Position* position = &node.position
    cdef const Position* earlier
    cdef uint64_t left, ours = position.colors[position.turn]
    cdef int back, origin
    for back in range(3, min(position.reversible + 1, node.ply), 2):
        earlier = &(node - back).position
        if earlier.colors[position.turn ^ 1] == position.colors[position.turn ^ 1]:
            left = changed_squares(earlier, position)
            if popcount(left) == 2 and popcount(left & ours) == 1:
                origin = lowest(left & ours)
                if piece_attacks(position.kinds[origin], origin, occupancy(position)) & left:
                    return True
    return False


cdef inline bint is_drawn(const Searcher* searcher, const Node* node) noexcept nogil:
    cdef const Position* position = &node.position
    if position.halfmoves >= FIFTY_MOVES:
        return not is_checkmate(position)
    return lacks_mating_material(position) or is_repeated(searcher, node)


cdef inline uint64_t* cached_eval(Searcher* searcher, const Node* node) noexcept nogil:
    return &searcher.evals[node.position.key & ((1 << EVAL_CACHE_BITS) - 1)]


cdef void catch_up(Searcher* searcher, Node* node) noexcept nogil:
    """Lazily: a move may yet be pruned, or its evaluation be known."""
    cdef Accumulator* own = &searcher.accumulators[node.ply]
    if not (node - 1).accumulated:
        catch_up(searcher, node - 1)
    update_accumulator(&searcher.refresh_cache, &(node - 1).position, own - 1, &node.position, own)
    check_accumulator(searcher.refresh_cache.network, &node.position, own)
    node.accumulated = True


cdef inline int raw_eval(Searcher* searcher, Node* node) noexcept nogil:
    """A bare king's depends on the fifty-move count, and so is not kept."""
    cdef const Position* position = &node.position
    cdef uint64_t* cached = cached_eval(searcher, node)
    if not (cached[0] ^ position.key) >> 16:
        return <int16_t>cached[0]
    if not node.accumulated:
        catch_up(searcher, node)
    cdef int score = evaluate(
        &searcher.refresh_cache, position, &searcher.accumulators[node.ply], &node.picker.attacks
    )
    if not (is_bare(position, WHITE) or is_bare(position, BLACK)):
        cached[0] = position.key >> 16 << 16 | <uint16_t>score
    return score


cdef inline void prepare_to_evaluate(Searcher* searcher, Node* node) noexcept nogil:
    """It fills the wait for the node's table entry, which lasts about as long as the network."""
    if not node.prepared:
        find_attacks(&node.picker.attacks, &node.position)
        find_corrections(
            &node.corrections, &searcher.corrections, &node.position, &node.picker.attacks,
            node.last_moves,
        )
        if not node.position.checkers:
            raw_eval(searcher, node)
        node.prepared = True


cdef inline int corrected_eval(Searcher* searcher, Node* node) noexcept nogil:
    """The evaluation, corrected. A guess fades as the fifty-move draw comes nearer."""
    cdef const Position* position = &node.position
    cdef int score = raw_eval(searcher, node)
    cdef int corrected_by = correction(&node.corrections)
    check_static_eval(score)
    node.doubt = abs(corrected_by)
    if abs(score) > MAX_EVAL:
        return score
    score = score * (2 * FIFTY_MOVES - min(position.halfmoves, FIFTY_MOVES)) // (2 * FIFTY_MOVES)
    return with_ending_knowledge(position, score + corrected_by)


cdef inline bint has_hanging_piece(const Node* node, int color) noexcept nogil:
    """For a prepared node. Pawns do not count."""
    return node.picker.attacks.hanging & non_pawn_pieces(&node.position, color) != 0
