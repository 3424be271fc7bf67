# What a position is worth, in the search's points. The network evaluates all but a bare king.
#
# Uses core/_bitboards: inwardness, popcount, DARK_SQUARES, file_of, ...
# Uses _attacks: KNIGHT, BISHOP, PAWN, QUEEN, ...
# Uses _movegen: Position, pieces_of, king_of, FIFTY_MOVES, ...
# Uses _hazards: Attacks
# Uses _accumulator: Accumulator, RefreshCache, network_score

cdef enum:
    MAX_EVAL = 3000
    KNOWN_WIN = 4000            # on top of the material, once only the mate is left to find


cdef inline uint64_t non_pawn_pieces(const Position* position, int color) noexcept nogil:
    return position.colors[color] & ~(position.pieces[PAWN] | position.pieces[KING])


cdef inline bint is_bare(const Position* position, int color) noexcept nogil:
    return not several(position.colors[color])


cdef inline int non_pawn_material(const Position* position, int color) noexcept nogil:
    """In pawns, as beginners count."""
    return (
        3 * popcount(pieces_of(position, color, KNIGHT) | pieces_of(position, color, BISHOP))
        + 5 * popcount(pieces_of(position, color, ROOK))
        + 9 * popcount(pieces_of(position, color, QUEEN))
    )


cdef inline bint can_force_mate(const Position* position, int color) noexcept nogil:
    cdef uint64_t bishops = pieces_of(position, color, BISHOP)
    return (
        straight_sliders(position) & position.colors[color] != 0
        or bishops != 0 and pieces_of(position, color, KNIGHT) != 0
        or bishops & DARK_SQUARES != 0 and bishops & ~DARK_SQUARES != 0
    )


cdef inline int fewest_moves_to_mate(const Position* position, int winner) noexcept nogil:
    """A bare king, with nothing to spare: our king has to come, and drive it back rank by rank."""
    cdef int king = king_of(position, winner ^ 1), worth = non_pawn_material(position, winner)
    cdef int ranks = min(inwardness(file_of(king)), inwardness(rank_of(king)))
    cdef bint lone_queen = worth == 9 and position.pieces[QUEEN] != 0
    if position.pieces[PAWN] or worth > 6 and not lone_queen:
        return 0
    return distance(king, king_of(position, winner)) - 2 + ranks * (1 if lone_queen else 3)


cdef int mating_progress(const Position* position, int winner) noexcept nogil:
    """Drive a bare king to the edge, or to the bishop's corner, and bring our own king up."""
    cdef int king = king_of(position, winner ^ 1), ours = king_of(position, winner)
    cdef int file = file_of(king), rank = rank_of(king)
    cdef int worth = non_pawn_material(position, winner)
    cdef int score = KNOWN_WIN + 100 * (worth + popcount(position.pieces[PAWN]))
    if position.halfmoves + 2 * fewest_moves_to_mate(position, winner) - 1 > FIFTY_MOVES:
        return 0
    score -= 10 * (abs(file - file_of(ours)) + abs(rank - rank_of(ours)))
    if worth == 6 and position.pieces[KNIGHT]:
        if position.pieces[BISHOP] & DARK_SQUARES:
            rank = 7 - rank
        score += 45 * abs(rank - file)
        score -= 4 * distance(king, lowest(position.pieces[KNIGHT]))
    return score - 25 * (inwardness(file) + inwardness(rank))


cdef inline int evaluate(
    RefreshCache* cache, const Position* position, const Accumulator* accumulator,
    const Attacks* attacks,
) noexcept nogil:
    """For the side to move."""
    cdef int us = position.turn
    if is_bare(position, us ^ 1) and can_force_mate(position, us):
        return mating_progress(position, us)
    if is_bare(position, us) and can_force_mate(position, us ^ 1):
        if not position.checkers and not count_moves(position):
            return 0
        return -mating_progress(position, us ^ 1)
    return min(max(network_score(cache, position, accumulator, attacks), -MAX_EVAL), MAX_EVAL)
