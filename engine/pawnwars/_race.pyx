# Races that can be decided without a search. These cut-offs count as proof, so each claims
# only what holds against every defence.
#
# A goal is the least result that would satisfy the side to move: WIN or DRAW.
#
# Uses core/_bitboards: beside, bit, widened, RANK_8, ...
# Uses _moves: PawnRules, Pawns, DRAW, PawnMove, ...

cdef inline int opposing_goal(int goal, const PawnRules* rules) noexcept nogil:
    """What the opponent must reach to deny us the goal."""
    return WIN if goal == DRAW or rules.no_move_loses else DRAW


cdef inline int steps_to_go(int ranks, const PawnRules* rules) noexcept nogil:
    """The moves that a pawn needs to cover this many ranks on an open file."""
    return 5 if ranks == 6 and rules.double_step else ranks


cdef inline bint keeps_moving(const Pawns* pawns, const PawnRules* rules, int turns) noexcept nogil:
    """Whether we have a move on each of our next turns, however hard we try to run out.

    Their pawns stand still. A pawn of ours with an empty square ahead can move until it has
    done so, and is counted only as far as the first square from which it could capture.
    """
    cdef uint64_t empty = ~(pawns.us | pawns.them)
    cdef uint64_t can_capture = beside(pawns.them) >> 8
    cdef uint64_t walkers = pawns.us, leapers
    while walkers:
        walkers &= empty >> 8
        turns -= popcount(walkers)
        if turns <= 0:
            return True
        walkers = (walkers & ~can_capture) << 8
        # A pawn that could have gone two squares spends no second move on them.
        leapers = walkers & rules.double_step & empty >> 8
        walkers = walkers ^ leapers | (leapers & ~can_capture) << 8
    return False


cdef inline int lost_race(const Pawns* pawns, const PawnRules* rules, int goal) noexcept nogil:
    """The moves in which their passed pawn is sure to deny us the goal, or 0 if it is not.

    They only run. We are granted every square that any pawn of ours could reach in time, as
    if all moved at once. That covers a capture that brings a pawn into the runner's way.
    """
    cdef uint64_t passed = pawns.them & ~widened(above(pawns.us))
    if not passed or pawns.en_passant:
        return 0
    cdef int runner = lowest(passed)
    cdef int moves = steps_to_go(rank_of(runner), rules)
    cdef uint64_t standing = pawns.them ^ bit(runner)
    cdef uint64_t lane = widened(below(bit(runner)))
    cdef uint64_t reach = pawns.us, steps
    cdef int _turn
    for _turn in range(moves):
        steps = reach << 8 & ~standing
        steps |= (steps & rules.double_step) << 8 & ~standing
        reach |= steps | beside(reach) << 8 & standing
        if reach & (RANK_8 | lane):
            return 0
        lane >>= 8
    if goal == DRAW and not keeps_moving(pawns, rules, moves):
        return 0
    return moves


cdef inline bint won_race(const Pawns* pawns, const PawnRules* rules, int goal) noexcept nogil:
    """Whether our most advanced move to a passed square is sure to reach the goal."""
    cdef uint64_t captures = capture_targets(pawns), steps = single_steps(pawns)
    cdef uint64_t passed = captures | steps | double_steps(pawns, rules)
    passed &= ~widened(below(pawns.them))
    if not passed:
        return False
    if passed & RANK_8:
        return True
    cdef PawnMove move
    move.target = highest(passed)
    cdef uint64_t target = bit(move.target)
    if target & captures:
        move.origin = lowest(beside(target) >> 8 & pawns.us)
    else:
        move.origin = move.target - (8 if target & steps else 16)
    cdef Pawns child = after_pawn_move(pawns, rules, move)
    return lost_race(&child, rules, opposing_goal(goal, rules)) != 0


cdef inline int evident_verdict(
    const Pawns* pawns, const PawnRules* rules, int goal
) noexcept nogil:
    """1 if the side to move evidently reaches the goal, -1 if it evidently cannot, else 0."""
    cdef int outcome = pawn_outcome(pawns, rules)
    if outcome != UNDECIDED:
        return 1 if outcome >= goal else -1
    if lost_race(pawns, rules, goal):
        return -1
    return won_race(pawns, rules, goal)
