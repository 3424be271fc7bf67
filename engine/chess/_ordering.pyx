# Move ordering. Moves are generated in stages, as a cut-off often comes before the quiet ones.
#
# Uses core/_bitboards: bit
# Uses _attacks: KINDS, QUEEN, NO_PIECE
# Uses _movegen: Move, Position, origin_of, legal_moves, ...
# Uses _hazards: Attacks
# Uses _see: immediate_gain, see_ge
# Uses _checks: Checks, find_checks, gives_check
# Uses _hints: Hints, find_hints, hinted

cdef enum:                      # tunable
    BONUS_PER_DEPTH = 290
    MAX_BONUS = 1950
    BLAME_PER_DEPTH = 360
    MAX_BLAME = 1800
    MAX_GAIN_BONUS = 1000
    BONUS_PER_POINT = 16
    TEMPO = 25                  # what a usual move loses in points, by passing the turn
    VICTIM_WEIGHT = 18          # of a victim's value against the capture's history
    HISTORY_PER_RISK = 63       # a capture with a good history may lose a little, yet come early
    KILLER_WEIGHT = 10000
    OWN_SHARE = 56              # of each history in a quiet move's promise, in 64ths
    PAWNS_SHARE = 55
    LAST_MOVE_SHARE = 68
    SECOND_LAST_SHARE = 52
    FOURTH_LAST_SHARE = 36

cdef enum:
    HISTORY_LIMIT = 16384
    CONTEXTS = 4                # of a quiet move: the pawns, and the moves 1, 2 and 4 plies back
    PAWN_CONTEXT_BITS = 9
    INDEX_ROOM = 512            # a power of two above MAX_MOVES
    PIECE_SQUARES = 2 * KINDS * 64

cdef enum Stage:
    HASH_MOVE
    LIST_NOISY
    GOOD_NOISY
    QUIET
    BAD_NOISY

cdef struct Histories:
    int16_t[2][4][4096] quiet                           # by side, danger, origin and target
    int16_t[PIECE_SQUARES][KINDS][2] noisy              # by piece, target, victim and danger
    int16_t[PIECE_SQUARES][PIECE_SQUARES] continuation  # by an earlier move and this one
    int16_t[1 << PAWN_CONTEXT_BITS][PIECE_SQUARES] among_pawns

cdef struct MovePicker:
    Attacks attacks             # found before anything else is done with the position
    Stage stage
    Move hash_move
    Move killer
    bint skip_quiet
    bint skip_bad
    bint checks_only            # of the quiet moves
    int16_t* contexts[CONTEXTS]         # rows of `among_pawns` and `continuation`
    Checks checks
    Hints hints
    int promise                 # of the last move that was picked from a list
    int cursor
    int end
    int bad_count               # losing captures wait at the front of `moves`
    Move[MAX_MOVES] moves
    int[MAX_MOVES] scores


cdef inline int piece_square(const Position* position, Move move) noexcept nogil:
    return (position.turn * KINDS + position.kinds[origin_of(move)]) * 64 + target_of(move)


cdef inline uint64_t threatened(const MovePicker* picker, const Position* position) noexcept nogil:
    return picker.attacks.by[position.turn ^ 1].once


cdef inline bint gains(
    const MovePicker* picker, const Position* position, Move move, int threshold
) noexcept nogil:
    """As `see_ge`. Only where the enemy reaches, or could through the square that is left, can a
    move cost anything."""
    if threatened(picker, position) & (bit(origin_of(move)) | bit(target_of(move))):
        return see_ge(position, move, threshold)
    return immediate_gain(position, move) >= threshold


cdef inline int16_t* quiet_entry(
    const Histories* histories, const MovePicker* picker, const Position* position, Move move
) noexcept nogil:
    """A move from or into an attack is another move than the same one in peace."""
    cdef uint64_t attacked = threatened(picker, position)
    cdef int danger = 2 * (attacked >> origin_of(move) & 1) + (attacked >> target_of(move) & 1)
    return <int16_t*>&histories.quiet[position.turn][danger][move & 4095]


cdef inline int16_t* noisy_entry(
    const Histories* histories, const MovePicker* picker, const Position* position, Move move
) noexcept nogil:
    cdef int danger = threatened(picker, position) >> target_of(move) & 1
    cdef int victim = captured_by(position, move)
    return <int16_t*>&histories.noisy[piece_square(position, move)][victim][danger]


cdef inline int promise_of(
    const Histories* histories, const MovePicker* picker, const Position* position, Move move
) noexcept nogil:
    """How likely a quiet move is to refute. It ranks the move, and says how deep to look at it."""
    cdef int index = piece_square(position, move)
    cdef int history = (
        OWN_SHARE * quiet_entry(histories, picker, position, move)[0]
        + PAWNS_SHARE * picker.contexts[0][index]
        + LAST_MOVE_SHARE * picker.contexts[1][index]
        + SECOND_LAST_SHARE * picker.contexts[2][index]
        + FOURTH_LAST_SHARE * picker.contexts[3][index]
    )
    return (
        (history >> 6)
        + KILLER_WEIGHT * (move == picker.killer)
        + hinted(&picker.hints, &picker.checks, position, move)
    )


cdef inline void update_history(int16_t* history, int bonus) noexcept nogil:
    """Move towards the limit, more slowly the nearer it is."""
    history[0] += bonus - history[0] * abs(bonus) // HISTORY_LIMIT


cdef inline void credit_in_contexts(
    MovePicker* picker, const Position* position, Move move, int bonus
) noexcept nogil:
    cdef int context, index = piece_square(position, move)
    for context in range(CONTEXTS):
        update_history(picker.contexts[context] + index, bonus)


cdef inline void credit_move(
    Histories* histories, MovePicker* picker, const Position* position, Move move, int bonus
) noexcept nogil:
    if is_noisy(position, move):
        update_history(noisy_entry(histories, picker, position, move), bonus)
    else:
        update_history(quiet_entry(histories, picker, position, move), bonus)
        credit_in_contexts(picker, position, move, bonus)


cdef inline int history_bonus(int depth) noexcept nogil:
    return min(BONUS_PER_DEPTH * (4 * depth - 1) // 4, MAX_BONUS)


cdef inline int history_blame(int depth) noexcept nogil:
    return -min(BLAME_PER_DEPTH * (4 * depth - 1) // 4, MAX_BLAME)


cdef inline int gain_bonus(int points) noexcept nogil:
    return min(max(BONUS_PER_POINT * (points + TEMPO), -MAX_GAIN_BONUS), MAX_GAIN_BONUS)


cdef inline void start_picking(
    MovePicker* picker, Move hash_move, Move killer, bint good_noisy_only
) noexcept nogil:
    picker.stage = HASH_MOVE
    picker.hash_move = hash_move
    picker.killer = killer
    picker.skip_quiet = picker.skip_bad = good_noisy_only
    picker.checks_only = False
    picker.bad_count = picker.promise = 0


cdef inline Move take_best(MovePicker* picker) noexcept nogil:
    """With its index beside each score, the loop needs no branch."""
    cdef int index, best, top = -(1 << 30)
    for index in range(picker.cursor, picker.end):
        top = max(top, picker.scores[index] * INDEX_ROOM + (INDEX_ROOM - 1 - index))
    best = ~top & (INDEX_ROOM - 1)
    cdef Move move = picker.moves[best]
    picker.promise = picker.scores[best]
    picker.moves[best] = picker.moves[picker.cursor]
    picker.scores[best] = picker.scores[picker.cursor]
    picker.cursor += 1
    return move


cdef inline void list_noisy(
    MovePicker* picker, const Histories* histories, const Position* position
) noexcept nogil:
    cdef int index
    cdef Move move
    picker.cursor = 0
    picker.end = legal_moves(position, NOISY_MOVES, picker.moves)
    for index in range(picker.end):
        move = picker.moves[index]
        picker.scores[index] = (
            VICTIM_WEIGHT * immediate_gain(position, move)
            + noisy_entry(histories, picker, position, move)[0] // 3
            - position.kinds[origin_of(move)]
        )


cdef inline void drop_all_but_checks(MovePicker* picker, const Position* position) noexcept nogil:
    cdef int index, end = picker.end
    picker.end = picker.cursor
    for index in range(picker.cursor, end):
        if gives_check(&picker.checks, position, picker.moves[index]):
            picker.moves[picker.end] = picker.moves[index]
            picker.scores[picker.end] = picker.scores[index]
            picker.end += 1


cdef inline void list_quiet(
    MovePicker* picker, const Histories* histories, const Position* position
) noexcept nogil:
    cdef int index
    picker.cursor = picker.bad_count
    picker.end = picker.cursor + legal_moves(position, QUIET_MOVES, picker.moves + picker.cursor)
    find_checks(&picker.checks, position)
    find_hints(&picker.hints, position, &picker.attacks)
    for index in range(picker.cursor, picker.end):
        picker.scores[index] = promise_of(histories, picker, position, picker.moves[index])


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
        while picker.cursor < picker.end:
            move = take_best(picker)
            if move == picker.hash_move:
                continue
            if not NO_PIECE < promotion_of(move) < QUEEN and gains(
                picker, position, move,
                -noisy_entry(histories, picker, position, move)[0] // HISTORY_PER_RISK,
            ):
                return move
            picker.moves[picker.bad_count] = move
            picker.bad_count += 1
        picker.stage = QUIET
        if not picker.skip_quiet:
            list_quiet(picker, histories, position)

    if picker.stage == QUIET:
        if picker.checks_only:
            drop_all_but_checks(picker, position)
        while picker.cursor < picker.end and not picker.skip_quiet:
            move = take_best(picker)
            if move != picker.hash_move:
                return move
        picker.stage = BAD_NOISY
        picker.cursor = 0

    if picker.cursor < picker.bad_count and not picker.skip_bad:
        picker.cursor += 1
        return picker.moves[picker.cursor - 1]
    return NO_MOVE
