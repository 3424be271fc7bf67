# A shallow alpha-beta search over the network's evaluation: the best guess where there is no
# proof, and all that a weakened level uses.
#
# Uses core/_bitboards: scrambled, rank_of
# Uses core/_worker: count_node
# Uses _moves: Pawns, UNDECIDED, pawn_outcome, victim_of, ...
# Uses _network: PawnAccumulator, NET_ONE, NET_WIDTH, VALUE_HEAD, ...
# Uses _handicap: PERCENT, evaluation_error, overlooks
# Uses _solver: Option, Solver, sort_options
# Uses _distance: list_options

cdef enum:
    CENTIPAWNS_PER_LOG_ODDS = 100
    MAX_GUESS = 3000            # no evaluation is stronger than this, in centipawns
    SEEN_WIN = 4000             # the end of the game is in sight, less one for each ply
    APPEAL_OF_CAPTURE = 15      # in percent of a weak player's misjudgement
    APPEAL_OF_RANK = 22


cdef inline int appeal(const Pawns* pawns, PawnMove move) noexcept nogil:
    """Beginners overrate taking a pawn and getting far up the board."""
    return (
        APPEAL_OF_CAPTURE * (victim_of(pawns, move) != 0)
        + APPEAL_OF_RANK * (rank_of(move.target) - 3)
    )


cdef inline int evaluate_move(
    Solver* solver, const PawnAccumulator* accumulator, const Pawns* pawns, const Option* option,
    int ply,
) noexcept nogil:
    cdef int outcome = pawn_outcome(&option.child, &solver.rules)
    if outcome != UNDECIDED:
        return -outcome * (SEEN_WIN - ply)
    cdef int score = study(accumulator, pawns, option.move, &option.child, VALUE_HEAD)
    score = score * CENTIPAWNS_PER_LOG_ODDS // NET_ONE
    if solver.flaws.misjudgement:
        score += evaluation_error(&solver.flaws, pawn_key(&option.child))
        score += solver.flaws.misjudgement * appeal(pawns, option.move) // PERCENT
    return min(max(score, -MAX_GUESS), MAX_GUESS)


cdef inline uint64_t pawn_key(const Pawns* pawns) noexcept nogil:
    return scrambled(scrambled(pawns.us | pawns.en_passant << 16) ^ pawns.them)


cdef inline int rate_options(Solver* solver, const Pawns* pawns, int ply) noexcept nogil:
    """List the moves, best first by their looks, and return their number."""
    cdef Option* options = solver.options[ply]
    cdef PawnAccumulator accumulator
    cdef int index, count = list_options(solver, pawns, ply)
    accumulate(&accumulator, pawns, &solver.rules, WIN, NET_WIDTH)
    for index in range(count):
        options[index].rating = evaluate_move(solver, &accumulator, pawns, options + index, ply)
    sort_options(options, count)
    return count


cdef int guess_option(
    Solver* solver, const Option* option, int alpha, int beta, int depth, int ply
) noexcept nogil:
    """The score of a rated move for the side that makes it, `depth` plies deep."""
    if depth <= 1 or pawn_outcome(&option.child, &solver.rules) != UNDECIDED:
        return option.rating
    return -guess(solver, &option.child, -beta, -alpha, depth - 1, ply + 1)


cdef int guess(
    Solver* solver, const Pawns* pawns, int alpha, int beta, int depth, int ply
) noexcept nogil:
    if not count_node(solver.budget):
        return 0
    cdef const Option* option
    cdef int index, count = rate_options(solver, pawns, ply), best = -SEEN_WIN
    cdef bint seen_any = False
    for index in range(count):
        option = solver.options[ply] + index
        if solver.flaws.overlooks_quiet and (seen_any or index + 1 < count):
            if not victim_of(pawns, option.move) and overlooks(
                &solver.flaws, pawn_key(&option.child)
            ):
                continue
        seen_any = True
        best = max(best, guess_option(solver, option, max(alpha, best), beta, depth, ply))
        if best >= beta or solver.budget.spent:
            break
    return best
