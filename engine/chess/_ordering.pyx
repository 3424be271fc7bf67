# What moves are ordered by: their histories, and for quiet ones the hints.
#
# Uses core/_bitboards: bit
# Uses _attacks: KINDS
# Uses _movegen: Move, Position, origin_of, is_noisy, ...
# Uses _hazards: Attacks
# Uses _see: immediate_gain, see_ge
# Uses _checks: Checks
# Uses _hints: Hints, PieceHints, hinted, hints_for
# Uses _ranked: Ranked

cdef enum:                      # tunable
    BONUS_PER_DEPTH = 290
    MAX_BONUS = 1950
    BLAME_PER_DEPTH = 360
    MAX_BLAME = 1800
    MAX_GAIN_BONUS = 1000
    BONUS_PER_POINT = 16
    TEMPO = 25                  # what a usual move loses in points, by passing the turn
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
    PIECE_SQUARES = 2 * KINDS * 64

cdef enum Stage:
    HASH_MOVE
    LIST_NOISY
    GOOD_NOISY
    QUIET
    BAD_NOISY

cdef struct Histories:
    int16_t[2][64][2][64 * 2] quiet                     # by side, origin, danger, target, danger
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
    int promise                 # of the last quiet move that was picked from the list
    int bad_count
    int bad_taken
    Ranked ranked
    Move[MAX_MOVES] bad_moves   # losing captures, which wait until the end

cdef struct Mover:              # what the quiet moves of one piece share
    PieceHints hints
    const int16_t* own          # its rows of the histories
    const int16_t* contexts[CONTEXTS]
    uint64_t attacked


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


cdef inline int16_t* quiet_row(
    const Histories* histories, const MovePicker* picker, const Position* position, int origin
) noexcept nogil:
    """A move from or into an attack is another move than the same one in peace."""
    cdef int danger = threatened(picker, position) >> origin & 1
    return <int16_t*>histories.quiet[position.turn][origin][danger]


cdef inline Py_ssize_t place_in_row(uint64_t attacked, Py_ssize_t target) noexcept nogil:
    return 2 * target + (attacked >> target & 1)


cdef inline int16_t* quiet_entry(
    const Histories* histories, const MovePicker* picker, const Position* position, Move move
) noexcept nogil:
    cdef Py_ssize_t place = place_in_row(threatened(picker, position), target_of(move))
    return quiet_row(histories, picker, position, origin_of(move)) + place


cdef inline int16_t* noisy_entry(
    const Histories* histories, const MovePicker* picker, const Position* position, Move move
) noexcept nogil:
    cdef int danger = threatened(picker, position) >> target_of(move) & 1
    cdef int victim = captured_by(position, move)
    return <int16_t*>&histories.noisy[piece_square(position, move)][victim][danger]


cdef inline Mover mover_on(
    const Histories* histories, const MovePicker* picker, const Position* position, int origin
) noexcept nogil:
    cdef Mover mover
    cdef int context, first = piece_square(position, new_move(origin, 0, NORMAL))
    mover.hints = hints_for(&picker.hints, &picker.checks, position, origin)
    mover.attacked = threatened(picker, position)
    mover.own = quiet_row(histories, picker, position, origin)
    for context in range(CONTEXTS):
        mover.contexts[context] = picker.contexts[context] + first
    return mover


cdef inline int promise_on(
    const MovePicker* picker, const Mover* mover, Move move, Py_ssize_t target
) noexcept nogil:
    """How likely a quiet move is to refute. It ranks the move, and says how deep to look at it."""
    cdef int history = (
        OWN_SHARE * mover.own[place_in_row(mover.attacked, target)]
        + PAWNS_SHARE * mover.contexts[0][target]
        + LAST_MOVE_SHARE * mover.contexts[1][target]
        + SECOND_LAST_SHARE * mover.contexts[2][target]
        + FOURTH_LAST_SHARE * mover.contexts[3][target]
    )
    return (history >> 6) + KILLER_WEIGHT * (move == picker.killer) + hinted(&mover.hints, target)


cdef inline int promise_of(
    const Histories* histories, const MovePicker* picker, const Position* position, Move move
) noexcept nogil:
    cdef Mover mover = mover_on(histories, picker, position, origin_of(move))
    return promise_on(picker, &mover, move, target_of(move))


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
