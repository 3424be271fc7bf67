# How long a won game lasts when the winner hurries and the loser holds out.
#
# Only positions with a proven winner come here. The winner makes the last move, so an odd number
# of plies means that the winner is to move. Answers are 1 for yes and 0 for no, and mean nothing
# once the budget is spent.
#
# Uses core/_bitboards: flip_ranks, popcount, highest, rank_of
# Uses core/_worker: count_node
# Uses _moves: Pawns, PawnRules, WIN, pawn_outcome, ...
# Uses _race: lost_race, opposing_goal, steps_to_go
# Uses _facts: ENDS_WITHIN, LASTS_BEYOND, AMOUNT_MASK, probe_fact, ...
# Uses _solver: Solver, Option, order_options, prove

cdef inline int fewest_winning_moves(
    uint64_t winner, uint64_t loser, const PawnRules* rules, bint loser_moves_first
) noexcept nogil:
    """A lower bound for the side that plays upwards, over all three ways to win."""
    cdef int moves = min(steps_to_go(7 - rank_of(highest(winner)), rules), popcount(loser))
    cdef int mobile
    if rules.no_move_loses:
        # No move by either side takes more than one of the loser's pawns off the mobile list.
        mobile = popcount(loser >> 8 & ~(winner | loser))
        moves = min(moves, (mobile + 2 - loser_moves_first) // 2)
    return max(moves, 1)


cdef inline int fewest_plies(
    const Pawns* pawns, const PawnRules* rules, bint winner_to_move
) noexcept nogil:
    if winner_to_move:
        return 2 * fewest_winning_moves(pawns.us, pawns.them, rules, False) - 1
    return 2 * fewest_winning_moves(flip_ranks(pawns.them), flip_ranks(pawns.us), rules, True)


cdef inline int least_goal(const PawnRules* rules) noexcept nogil:
    """The goal that only a lost position misses."""
    return opposing_goal(WIN, rules)


cdef bint ends_within(Solver* solver, const Pawns* pawns, int plies, int ply) noexcept nogil:
    cdef const PawnRules* rules = &solver.rules
    cdef bint winner_to_move = plies & 1
    if pawn_outcome(pawns, rules) != UNDECIDED:
        return True
    if plies < fewest_plies(pawns, rules, winner_to_move):
        return False
    if not winner_to_move and 0 < 2 * lost_race(pawns, rules, least_goal(rules)) <= plies:
        return True

    cdef Address address = address_of(solver.memory, pawns)
    cdef int fact = probe_fact(address, ENDS_WITHIN, ENDS_WITHIN)
    if fact and fact & AMOUNT_MASK <= plies:
        return True
    fact = probe_fact(address, LASTS_BEYOND, LASTS_BEYOND)
    if fact and fact & AMOUNT_MASK >= plies:
        return False
    if not count_node(solver.budget):
        return False

    cdef bint ends
    if winner_to_move:
        ends = some_move_ends_within(solver, pawns, plies, ply)
    else:
        ends = every_move_ends_within(solver, pawns, plies, ply)
    cdef int kind = ENDS_WITHIN if ends else LASTS_BEYOND
    if not solver.budget.spent:
        store_fact(address, kind, kind, kind << AMOUNT_BITS | plies)
    return ends


cdef inline int list_options(Solver* solver, const Pawns* pawns, int ply) noexcept nogil:
    cdef PawnMove[MAX_PAWN_MOVES] moves
    cdef int index, count = list_pawn_moves(pawns, &solver.rules, moves)
    for index in range(count):
        solver.options[ply][index].move = moves[index]
        solver.options[ply][index].child = after_pawn_move(pawns, &solver.rules, moves[index])
    return count


cdef bint some_move_ends_within(
    Solver* solver, const Pawns* pawns, int plies, int ply
) noexcept nogil:
    cdef Option* options = solver.options[ply]
    cdef const Pawns* child
    cdef int index, count = list_options(solver, pawns, ply)
    for index in range(count):
        if pawn_outcome(&options[index].child, &solver.rules) == LOSS:
            return True
    order_options(solver, pawns, WIN, options, count)
    for index in range(count):
        child = &options[index].child
        if (
            fewest_plies(child, &solver.rules, False) < plies
            and prove(solver, child, least_goal(&solver.rules), ply + 1) < 0
            and ends_within(solver, child, plies - 1, ply + 1)
        ):
            return True
    return False


cdef bint every_move_ends_within(
    Solver* solver, const Pawns* pawns, int plies, int ply
) noexcept nogil:
    cdef Option* options = solver.options[ply]
    cdef int index, count = list_options(solver, pawns, ply)
    order_options(solver, pawns, least_goal(&solver.rules), options, count)
    for index in range(count):
        if not ends_within(solver, &options[index].child, plies - 1, ply + 1):
            return False
    return True
