# Move ordering. Moves are generated in stages, as a cut-off often comes before the quiet ones.

cdef enum:
    HISTORY_LIMIT = 16384
    MAX_HISTORY_BONUS = 1700
    HISTORY_BONUS_PER_DEPTH = 190
    VICTIM_WEIGHT = 16          # of a victim's value against the capture's history
    PAWN_THREAT_WEIGHT = 8000   # for leaving, or against entering, a square that a pawn attacks
    PIECE_SQUARES = 2 * KINDS * 64

cdef enum Stage:
    HASH_MOVE
    LIST_NOISY
    GOOD_NOISY
    KILLER
    LIST_QUIET
    QUIET
    BAD_NOISY

cdef struct Histories:
    int16_t[2][4096] quiet                              # by side, origin and target
    int16_t[PIECE_SQUARES][KINDS] noisy                 # by piece, target and victim
    int16_t[PIECE_SQUARES][PIECE_SQUARES] following     # by an earlier move and this one

cdef struct Picker:
    Stage stage
    Move hash_move
    Move killer
    bint skip_quiet
    bint skip_bad
    int16_t* after_theirs       # the rows of `following` for the last two moves
    int16_t* after_ours
    int cursor
    int end
    int bad_count               # losing captures wait at the front of `moves`
    Move[MAX_MOVES] moves
    int[MAX_MOVES] scores


cdef inline int piece_square(const Position* position, Move move) noexcept nogil:
    return (position.turn * KINDS + position.kinds[origin_of(move)]) * 64 + target_of(move)


cdef inline int quiet_history(
    const Histories* histories, const Picker* picker, const Position* position, Move move
) noexcept nogil:
    cdef int index = piece_square(position, move)
    return (
        histories.quiet[position.turn][move & 4095]
        + picker.after_theirs[index]
        + picker.after_ours[index]
    )


cdef inline void nudge(int16_t* history, int bonus) noexcept nogil:
    """Move towards the limit, more slowly the nearer it is."""
    history[0] += bonus - history[0] * abs(bonus) // HISTORY_LIMIT


cdef inline void credit_move(
    Histories* histories, Picker* picker, const Position* position, Move move, int bonus
) noexcept nogil:
    cdef int index = piece_square(position, move)
    if is_noisy(position, move):
        nudge(&histories.noisy[index][captured_by(position, move)], bonus)
    else:
        nudge(&histories.quiet[position.turn][move & 4095], bonus)
        nudge(picker.after_theirs + index, bonus)
        nudge(picker.after_ours + index, bonus)


cdef inline void start_picking(
    Picker* picker, Move hash_move, Move killer, bint good_noisy_only
) noexcept nogil:
    picker.stage = HASH_MOVE
    picker.hash_move = hash_move
    picker.killer = killer
    picker.skip_quiet = picker.skip_bad = good_noisy_only
    picker.bad_count = 0


cdef inline Move take_best(Picker* picker) noexcept nogil:
    cdef int index, best = picker.cursor, top = picker.scores[picker.cursor]
    for index in range(picker.cursor + 1, picker.end):
        if picker.scores[index] > top:
            best, top = index, picker.scores[index]
    cdef Move move = picker.moves[best]
    picker.moves[best] = picker.moves[picker.cursor]
    picker.scores[best] = picker.scores[picker.cursor]
    picker.cursor += 1
    return move


cdef inline void list_noisy(
    Picker* picker, const Histories* histories, const Position* position
) noexcept nogil:
    cdef int index
    cdef Move move
    picker.cursor = 0
    picker.end = legal_moves(position, NOISY_MOVES, picker.moves)
    for index in range(picker.end):
        move = picker.moves[index]
        picker.scores[index] = (
            VICTIM_WEIGHT * immediate_gain(position, move)
            + histories.noisy[piece_square(position, move)][captured_by(position, move)] // 4
            - position.kinds[origin_of(move)]
        )


cdef inline void list_quiet(
    Picker* picker, const Histories* histories, const Position* position
) noexcept nogil:
    cdef int index, them = position.turn ^ 1
    cdef uint64_t unsafe = pawn_attacks(men(position, them, PAWN), them)
    cdef Move move
    picker.cursor = picker.bad_count
    picker.end = picker.cursor + legal_moves(position, QUIET_MOVES, picker.moves + picker.cursor)
    for index in range(picker.cursor, picker.end):
        move = picker.moves[index]
        picker.scores[index] = quiet_history(histories, picker, position, move)
        if position.kinds[origin_of(move)] != PAWN:
            picker.scores[index] += PAWN_THREAT_WEIGHT * (
                <int>(unsafe >> origin_of(move) & 1) - <int>(unsafe >> target_of(move) & 1)
            )


cdef Move next_move(
    Picker* picker, const Histories* histories, const Position* position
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
        while picker.cursor < picker.end:
            move = take_best(picker)
            if move == picker.hash_move:
                continue
            if not NO_PIECE < promotion_of(move) < QUEEN and gains_at_least(position, move, 0):
                return move
            picker.moves[picker.bad_count] = move
            picker.bad_count += 1
        picker.stage = KILLER

    if picker.stage == KILLER:
        picker.stage = LIST_QUIET
        move = picker.killer
        if move and not picker.skip_quiet and move != picker.hash_move:
            if not is_noisy(position, move) and is_legal(position, move):
                return move

    if picker.stage == LIST_QUIET:
        picker.stage = QUIET
        if not picker.skip_quiet:
            list_quiet(picker, histories, position)

    if picker.stage == QUIET:
        while picker.cursor < picker.end and not picker.skip_quiet:
            move = take_best(picker)
            if move != picker.hash_move and move != picker.killer:
                return move
        picker.stage = BAD_NOISY
        picker.cursor = 0

    if picker.cursor < picker.bad_count and not picker.skip_bad:
        picker.cursor += 1
        return picker.moves[picker.cursor - 1]
    return NO_MOVE
