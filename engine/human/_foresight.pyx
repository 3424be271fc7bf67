# The predictor's own shallow search: the checks and captures that follow a move.
#
# It has no table and no history, so its verdict depends on the position alone, and a change to the
# main search leaves the predictor as it is.
#
# Uses chess/_attacks: KINDS
# Uses _movegen: Position, Move, legal_moves, ALL_MOVES, ...
# Uses chess/_accumulator: Accumulator, RefreshCache, refresh_accumulator, ...
# Uses chess/_evaluate: evaluate
# Uses chess/_endings: lacks_mating_material
# Uses chess/_transpositions: INFINITE, DECISIVE, MATE
# Uses chess/_see: immediate_gain, see_ge
# Uses chess/_checks: Checks, find_checks, gives_check

cdef enum:
    FORESIGHT_PLIES = 10
    FORESIGHT_NODES = 120       # for one verdict; after that, no further capture is tried
    FORESIGHT_MARGIN = 250

cdef struct Foresight:
    Accumulator[FORESIGHT_PLIES + 1] accumulators
    RefreshCache refresh_cache
    int nodes_left

cdef struct Verdict:            # on one move, in points for the side that plays it
    int looks                   # the static eval of the position after it
    int score                   # once the checks and captures are over
    int hope                    # the same if the opponent ignored it


cdef inline void look_into(
    Foresight* foresight, const Position* parent, const Position* child, int ply
) noexcept nogil:
    update_accumulator(
        &foresight.refresh_cache, parent, &foresight.accumulators[ply - 1], child,
        &foresight.accumulators[ply],
    )


cdef inline Move take_greediest(const Position* position, Move* moves, int count) noexcept nogil:
    """Remove the move that takes the most with the least from the list, which gets one shorter."""
    cdef int index, greed, best = 0, most = -KINDS
    for index in range(count):
        greed = immediate_gain(position, moves[index]) - position.kinds[origin_of(moves[index])]
        if greed > most:
            best, most = index, greed
    cdef Move move = moves[best]
    moves[best] = moves[count - 1]
    return move


cdef inline int list_forcing_moves(
    const Position* position, Move* moves, bint checks
) noexcept nogil:
    if position.checkers:
        return legal_moves(position, ALL_MOVES, moves)
    cdef int index, count = legal_moves(position, NOISY_MOVES, moves)
    cdef Checks ways
    if checks:
        find_checks(&ways, position)
        for index in range(count, count + legal_moves(position, QUIET_MOVES, moves + count)):
            if gives_check(&ways, position, moves[index]):
                moves[count] = moves[index]
                count += 1
    return count


cdef int foresee(
    Foresight* foresight, const Position* position, int ply, int alpha, int beta, bint checks
) noexcept nogil:
    """A quiescence search. With `checks`, its first move may also be a quiet check."""
    cdef Move[MAX_MOVES] moves
    cdef Position child
    cdef Move move
    cdef int count, standing = -INFINITE, best = ply - MATE
    if lacks_mating_material(position):
        return 0
    if not position.checkers or ply == FORESIGHT_PLIES:
        best = standing = evaluate(
            &foresight.refresh_cache, position, &foresight.accumulators[ply], NULL
        )
        if best >= beta or ply == FORESIGHT_PLIES:
            return best
    for count in range(list_forcing_moves(position, moves, checks), 0, -1):
        move = take_greediest(position, moves, count)
        alpha = max(alpha, best)
        if best > -DECISIVE:
            if alpha >= beta or foresight.nodes_left <= 0:
                break
            if position.checkers and not is_noisy(position, move) and ply > 2:
                break
            if not position.checkers and not see_ge(position, move, 0):
                continue
        make_move(position, move, &child)
        if not (position.checkers or child.checkers):
            if standing + 2 * immediate_gain(position, move) + FORESIGHT_MARGIN < alpha:
                continue
        foresight.nodes_left -= 1
        look_into(foresight, position, &child, ply + 1)
        best = max(best, -foresee(foresight, &child, ply + 1, -beta, -alpha, False))
    return best


cdef inline int foresee_afresh(
    Foresight* foresight, const Position* position, int ply
) noexcept nogil:
    foresight.nodes_left = FORESIGHT_NODES
    return foresee(foresight, position, ply, -INFINITE, INFINITE, True)


cdef inline int foresee_after_pass(
    Foresight* foresight, const Position* position, int ply
) noexcept nogil:
    """For the other side. The position must not be a check."""
    cdef Position passed
    make_null_move(position, &passed)
    return foresee_afresh(foresight, &passed, ply)


cdef void start_foresight(Foresight* foresight, const Position* root) noexcept nogil:
    refresh_accumulator(&foresight.refresh_cache, root, foresight.accumulators)


cdef Verdict verdict_on(
    Foresight* foresight, const Position* root, const Position* child, bint is_draw
) noexcept nogil:
    cdef Verdict verdict
    look_into(foresight, root, child, 1)
    verdict.looks = -evaluate(&foresight.refresh_cache, child, &foresight.accumulators[1], NULL)
    verdict.score = 0 if is_draw else -foresee_afresh(foresight, child, 1)
    verdict.hope = verdict.score if child.checkers else foresee_after_pass(foresight, child, 1)
    return verdict
