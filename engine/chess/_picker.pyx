# The move picker. Moves are generated in stages, as a cut-off often comes before the quiet ones.
#
# Uses core/_bitboards: bit, pop_lowest
# Uses _attacks: QUEEN, NO_PIECE
# Uses _movegen: Move, Position, Listed, add_pawn_moves, ...
# Uses _evaluate: non_pawn_pieces
# Uses _see: immediate_gain
# Uses _checks: find_checks
# Uses _hints: find_hints
# Uses _targets: king_targets, noisy_moves, officer_targets
# Uses _ranked: close_ranks, keep_only_checks, rank_move, take_best
# Uses _ordering: Histories, MovePicker, Mover, promise_on, ...

cdef enum:                      # tunable
    VICTIM_WEIGHT = 18          # of a victim's value against the capture's history
    HISTORY_PER_RISK = 63       # a capture with a good history may lose a little, yet come early


cdef inline void start_picking(
    MovePicker* picker, Move hash_move, Move killer, bint good_noisy_only
) noexcept nogil:
    picker.stage = HASH_MOVE
    picker.hash_move = hash_move
    picker.killer = killer
    picker.skip_quiet = picker.skip_bad = good_noisy_only
    picker.checks_only = False
    picker.bad_count = picker.bad_taken = picker.promise = 0


cdef inline void list_noisy(
    MovePicker* picker, const Histories* histories, const Position* position
) noexcept nogil:
    cdef int index, score, count = noisy_moves(&picker.attacks, position, picker.ranked.moves)
    cdef Move move
    for index in range(count):
        move = picker.ranked.moves[index]
        score = (
            VICTIM_WEIGHT * immediate_gain(position, move)
            + noisy_entry(histories, picker, position, move)[0] // 3
            - position.kinds[origin_of(move)]
        )
        rank_move(&picker.ranked, index, move, score, False)
    close_ranks(&picker.ranked, count)


cdef inline void rank_quiet(
    MovePicker* picker, const Mover* mover, int index, Move move, int target
) noexcept nogil:
    cdef bint checks = mover.hints.checking >> target & 1
    rank_move(&picker.ranked, index, move, promise_on(picker, mover, move, target), checks)


cdef inline void list_quiet(
    MovePicker* picker, const Histories* histories, const Position* position
) noexcept nogil:
    cdef int index, origin, target, king = king_of(position, position.turn)
    cdef uint64_t targets, empty = ~occupancy(position)
    cdef uint64_t movers = non_pawn_pieces(position, position.turn) | bit(king)
    cdef uint64_t allowed = empty & check_answers(position, king)
    cdef uint64_t steps = empty & king_targets(&picker.attacks, position, king)
    cdef Listed found = Listed(&picker.ranked.moves[0], 0)
    cdef Mover mover
    cdef Move move
    find_checks(&picker.checks, position)
    find_hints(&picker.hints, position, &picker.attacks)
    add_pawn_moves(&found, position, king, allowed, QUIET_MOVES)
    add_castling(&found, position, king)
    for index in range(found.count):
        move = found.moves[index]
        mover = mover_on(histories, picker, position, origin_of(move))
        rank_quiet(picker, &mover, index, move, target_of(move))
    while movers:
        origin = pop_lowest(&movers)
        mover = mover_on(histories, picker, position, origin)
        targets = (
            steps if origin == king
            else allowed & officer_targets(&picker.attacks, position, king, origin)
        )
        while targets:
            target = pop_lowest(&targets)
            rank_quiet(picker, &mover, found.count, new_move(origin, target, NORMAL), target)
            found.count += 1
    close_ranks(&picker.ranked, found.count)


cdef Move next_move(
    MovePicker* picker, const Histories* histories, const Position* position
) noexcept nogil:
    """Each legal move once, likeliest first, and then NO_MOVE."""
    cdef Move move
    if picker.stage == HASH_MOVE:
        picker.stage = LIST_NOISY
        move = picker.hash_move
        if move and (not picker.skip_quiet or is_noisy(position, move)):
            if is_legal(position, move):
                return move

    if picker.stage == LIST_NOISY:
        picker.stage = GOOD_NOISY
        list_noisy(picker, histories, position)

    if picker.stage == GOOD_NOISY:
        while picker.ranked.left:
            move = take_best(&picker.ranked)
            if move == picker.hash_move:
                continue
            if not NO_PIECE < promotion_of(move) < QUEEN and gains(
                picker, position, move,
                -noisy_entry(histories, picker, position, move)[0] // HISTORY_PER_RISK,
            ):
                return move
            picker.bad_moves[picker.bad_count] = move
            picker.bad_count += 1
        picker.stage = QUIET
        if not picker.skip_quiet:
            list_quiet(picker, histories, position)

    if picker.stage == QUIET:
        if picker.checks_only:
            keep_only_checks(&picker.ranked)
            picker.checks_only = False
        while picker.ranked.left and not picker.skip_quiet:
            move = take_best(&picker.ranked)
            if move != picker.hash_move:
                picker.promise = last_score(&picker.ranked)
                return move
        picker.stage = BAD_NOISY

    if picker.bad_taken < picker.bad_count and not picker.skip_bad:
        picker.bad_taken += 1
        return picker.bad_moves[picker.bad_taken - 1]
    return NO_MOVE
