# The exact solver: does the side to move reach its goal against every defence?
#
# A proof is reported as a number: its size if the goal is reached, minus its size if it is not,
# and 0 if the budget ran out. The size decides what the table keeps and what the network learns.
#
# Uses core/_bitboards: store_shared, load_shared, prefetch
# Uses core/_worker: Budget, CLAIM_SLOTS, Memory, count_node
# Uses _moves: Pawns, PawnMove, MAX_PAWN_MOVES, MAX_PAWN_PLIES, ...
# Uses _race: evident_verdict, opposing_goal
# Uses _facts: Address, address_of, probe_proof, TAG_SHIFT, ...
# Uses _network: EASE_HEAD, NET_ONE, accumulate, glance, ...
# Uses _handicap: Flaws

cdef enum:
    SHARED_PLIES = 24           # below this, work is too small to be worth dividing
    STUDY_SIZE = 7 * NET_ONE // 2       # proofs of about 30 nodes and more repay study
    STUDY_MARGIN = 4 * NET_ONE  # moves that look this much worse than the best are not studied

cdef struct Option:
    Pawns child
    Address address
    int rating
    PawnMove move

cdef struct Solver:
    Budget* budget
    const Memory* memory
    PawnRules rules
    bint has_company            # other threads are working on the same proof
    Flaws flaws
    PawnMove[MAX_PAWN_PLIES] chosen     # at each ply, the move that succeeded
    Option[MAX_PAWN_PLIES][MAX_PAWN_MOVES] options


cdef inline void sort_options(Option* options, int count) noexcept nogil:
    cdef Option option
    cdef int index, place
    for index in range(1, count):
        option = options[index]
        place = index
        while place and options[place - 1].rating < option.rating:
            options[place] = options[place - 1]
            place -= 1
        options[place] = option


cdef inline void order_options(
    Solver* solver, const Pawns* pawns, int goal, Option* options, int count
) noexcept nogil:
    """Likeliest to succeed cheaply first. None of the moves may end the game."""
    cdef PawnAccumulator accumulator
    cdef Option* option
    cdef int index, studied = 0
    if count < 2:
        return
    accumulate(&accumulator, pawns, &solver.rules, goal, GLANCE_WIDTH)
    for index in range(count):
        option = options + index
        option.rating = glance(&accumulator, pawns, option.move, &option.child, EASE_HEAD)
    sort_options(options, count)

    if glance(&accumulator, pawns, options.move, &options.child, SIZE_HEAD) < STUDY_SIZE:
        return
    while studied < count and options[studied].rating > options.rating - STUDY_MARGIN:
        studied += 1
    if studied < 2:
        return
    accumulate(&accumulator, pawns, &solver.rules, goal, NET_WIDTH)
    for index in range(studied):
        option = options + index
        option.rating = study(&accumulator, pawns, option.move, &option.child, EASE_HEAD)
    sort_options(options, studied)


cdef inline uint64_t* claim_on(const Solver* solver, Address address) noexcept nogil:
    return solver.memory.claims + (address.tag >> TAG_SHIFT) % CLAIM_SLOTS


cdef inline bint is_claimed(const Solver* solver, Address address) noexcept nogil:
    return address.tag != 0 and load_shared(claim_on(solver, address)) == address.tag


cdef inline float prove_option(
    Solver* solver, const Option* option, int goal, int ply
) noexcept nogil:
    """Prove the position after a move, and tell other threads meanwhile that it is taken."""
    cdef bint shared = solver.has_company and ply < SHARED_PLIES
    cdef float proof = probe_proof(option.address, goal)
    if proof:
        return proof
    if shared:
        store_shared(claim_on(solver, option.address), option.address.tag)
    proof = try_moves(solver, &option.child, goal, ply)
    if proof:
        store_proof(option.address, goal, proof)
    if shared:
        store_shared(claim_on(solver, option.address), 0)
    return proof


cdef float try_moves(Solver* solver, const Pawns* pawns, int goal, int ply) noexcept nogil:
    """Prove an unfinished position. On success, `solver.chosen[ply]` reaches the goal."""
    if not count_node(solver.budget):
        return 0
    cdef PawnMove[MAX_PAWN_MOVES] moves
    cdef Option* options = solver.options[ply]
    cdef Option* option
    cdef int their_goal = opposing_goal(goal, &solver.rules)
    cdef int index, verdict, unsettled = 0, count = 0, postponed = 0
    cdef float proof, smallest = 0, refuted = 1

    # 1. Moves that end the game or start a decided race need no search.
    for index in range(list_pawn_moves(pawns, &solver.rules, moves)):
        option = options + unsettled
        option.move = moves[index]
        option.child = after_pawn_move(pawns, &solver.rules, option.move)
        verdict = evident_verdict(&option.child, &solver.rules, their_goal)
        if verdict < 0:
            solver.chosen[ply] = option.move
            return 1
        if verdict == 0:
            option.address = address_of(solver.memory, &option.child)
            prefetch(option.address.bucket)
            unsettled += 1

    # 2. A move that is already proven spares us all the others.
    for index in range(unsettled):
        proof = probe_proof(options[index].address, their_goal)
        if proof == 0:
            options[count] = options[index]
            count += 1
        elif proof > 0:
            refuted += proof
        elif smallest == 0 or -proof < smallest:
            smallest = -proof
            solver.chosen[ply] = options[index].move
    if smallest:
        return smallest + 1

    order_options(solver, pawns, goal, options, count)

    # 3. Search. Once the best move has failed, all probably will: leave those that another
    # thread has taken until last.
    for index in range(count):
        option = options + index
        if solver.has_company and (index or refuted > 1) and is_claimed(solver, option.address):
            options[postponed] = option[0]
            postponed += 1
            continue
        proof = prove_option(solver, option, their_goal, ply + 1)
        if proof <= 0:
            solver.chosen[ply] = option.move
            return 1 - proof if proof else 0
        refuted += proof
    for index in range(postponed):
        proof = prove_option(solver, options + index, their_goal, ply + 1)
        if proof <= 0:
            solver.chosen[ply] = options[index].move
            return 1 - proof if proof else 0
        refuted += proof
    return -refuted


cdef float prove(Solver* solver, const Pawns* pawns, int goal, int ply) noexcept nogil:
    """Prove any position, finished or not."""
    cdef Option option
    cdef int verdict = evident_verdict(pawns, &solver.rules, goal)
    if verdict:
        return verdict
    option.child = pawns[0]
    option.address = address_of(solver.memory, pawns)
    return prove_option(solver, &option, goal, ply)
