# Pawn-wars positions and moves. The board is turned after every move, so the side to move
# always plays upwards, and one code path serves both colours.
#
# Uses core/_bitboards: bit, flip_ranks, beside, RANK_1, ...

cdef enum:
    MAX_PAWN_MOVES = 96         # 32 steps and 50 captures at most, however many pawns are typed
    MAX_PAWN_PLIES = 256        # every move uses up one of at most 48 x 5 steps

cdef enum:
    LOSS = -1
    DRAW = 0
    WIN = 1
    UNDECIDED = 2

cdef struct Pawns:
    uint64_t us                 # the side to move
    uint64_t them
    uint64_t en_passant         # the square on which we can capture en passant, or nothing

cdef struct PawnRules:
    uint64_t double_step        # the rank that a two-square step crosses, or nothing
    bint en_passant
    bint no_move_loses

cdef struct PawnMove:
    uint8_t origin
    uint8_t target


cdef inline uint64_t single_steps(const Pawns* pawns) noexcept nogil:
    return pawns.us << 8 & ~(pawns.us | pawns.them)


cdef inline uint64_t double_steps(const Pawns* pawns, const PawnRules* rules) noexcept nogil:
    return (single_steps(pawns) & rules.double_step) << 8 & ~(pawns.us | pawns.them)


cdef inline uint64_t capture_targets(const Pawns* pawns) noexcept nogil:
    return beside(pawns.us) << 8 & (pawns.them | pawns.en_passant)


cdef inline int pawn_outcome(const Pawns* pawns, const PawnRules* rules) noexcept nogil:
    """The result of a finished game for the side to move, or UNDECIDED."""
    if pawns.them & RANK_1 or not pawns.us:
        return LOSS
    if pawns.us & RANK_8 or not pawns.them:
        return WIN
    if single_steps(pawns) or capture_targets(pawns):
        return UNDECIDED
    return LOSS if rules.no_move_loses else DRAW


cdef inline PawnMove* add_pawn_steps(PawnMove* moves, uint64_t targets, int step) noexcept nogil:
    while targets:
        moves.target = pop_lowest(&targets)
        moves.origin = moves.target - step
        moves += 1
    return moves


cdef inline int list_pawn_moves(
    const Pawns* pawns, const PawnRules* rules, PawnMove* moves
) noexcept nogil:
    """Write the moves of an unfinished game, and return their number."""
    cdef uint64_t victims = pawns.them | pawns.en_passant
    cdef PawnMove* end = add_pawn_steps(moves, west(pawns.us) << 8 & victims, 7)
    end = add_pawn_steps(end, east(pawns.us) << 8 & victims, 9)
    end = add_pawn_steps(end, double_steps(pawns, rules), 16)
    return add_pawn_steps(end, single_steps(pawns), 8) - moves


cdef inline uint64_t victim_of(const Pawns* pawns, PawnMove move) noexcept nogil:
    cdef uint64_t target = bit(move.target)
    return target & pawns.them | (target & pawns.en_passant) >> 8


cdef inline Pawns after_pawn_move(
    const Pawns* pawns, const PawnRules* rules, PawnMove move
) noexcept nogil:
    cdef Pawns child
    cdef uint64_t target = bit(move.target)
    child.us = flip_ranks(pawns.them ^ victim_of(pawns, move))
    child.them = flip_ranks(pawns.us ^ bit(move.origin) ^ target)
    child.en_passant = 0
    if move.target - move.origin == 16 and rules.en_passant and beside(target) & pawns.them:
        child.en_passant = flip_ranks(target >> 8)
    return child


cdef uint64_t pawn_perft(const Pawns* pawns, const PawnRules* rules, int depth) noexcept nogil:
    cdef PawnMove[MAX_PAWN_MOVES] moves
    cdef Pawns child
    cdef uint64_t total = 0
    cdef int index, count
    if depth <= 0:
        return 1
    if pawn_outcome(pawns, rules) != UNDECIDED:
        return 0
    count = list_pawn_moves(pawns, rules, moves)
    if depth == 1:
        return count
    for index in range(count):
        child = after_pawn_move(pawns, rules, moves[index])
        total += pawn_perft(&child, rules, depth - 1)
    return total
