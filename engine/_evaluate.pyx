# The hand-written evaluation. The search calls `evaluate` and nothing else here, and each thread
# keeps one `Evaluator` for it: that is the seam for another evaluation.

cdef enum:
    PAWN_CACHE_SIZE = 1 << 13
    MAX_EVALUATION = 20000
    FULL_SCALE = 16

cdef struct PawnEntry:
    uint64_t key                # of the pawns and both kings
    uint64_t passed
    Pair score

cdef struct Evaluator:
    PawnEntry[PAWN_CACHE_SIZE] pawn_cache

cdef struct Activity:           # what one side attacks
    uint64_t[KINDS] by_kind
    uint64_t once
    uint64_t twice
    int king_pressure           # against the other side's king


cdef inline uint64_t seen_by(int color, uint64_t squares) noexcept nogil:
    """The squares on a board that is turned so that this side plays upwards."""
    return squares if color == WHITE else flip_ranks(squares)


cdef inline int square_seen_by(int color, int square) noexcept nogil:
    return square ^ 56 * color


cdef Pair pawn_structure(const Position* position, int color, PawnEntry* entry) noexcept nogil:
    cdef uint64_t ours = seen_by(color, men(position, color, PAWN)), rest = ours
    cdef uint64_t theirs = seen_by(color, men(position, color ^ 1, PAWN))
    cdef uint64_t passed = ours & ~widened(below(theirs)) & ~below(ours)
    cdef uint64_t connected = ours & (beside(ours) | beside(ours) << 8)
    cdef uint64_t isolated = ours & ~beside(ours | above(ours) | below(ours))
    cdef uint64_t backward = ours & ~isolated & ~beside(ours | above(ours)) & beside(theirs) >> 16
    cdef Pair score = (
        ISOLATED * popcount(isolated)
        + BACKWARD * popcount(backward)
        + DOUBLED * popcount(ours & below(ours))
    )
    cdef int square
    while rest:
        square = pop_lowest(&rest)
        score += PLACEMENT[PAWN][square]
        if connected & bit(square):
            score += CONNECTED[rank_of(square)]
        if passed & bit(square):
            score += PASSED[rank_of(square)]
    entry.passed |= seen_by(color, passed)
    return score + king_cover(square_seen_by(color, king_of(position, color)), ours, theirs)


cdef inline int ranks_to_nearest(int king, uint64_t pawns) noexcept nogil:
    return rank_of(lowest(pawns)) - rank_of(king) if pawns else 0


cdef inline Pair king_cover(int king, uint64_t ours, uint64_t theirs) noexcept nogil:
    cdef Pair score = PLACEMENT[KING][king]
    cdef int file, middle = min(max(file_of(king), 1), 6)
    cdef uint64_t ahead
    for file in range(middle - 1, middle + 2):
        ahead = above(bit((king & 56) + file))
        score += SHELTER[ranks_to_nearest(king, ours & ahead)]
        score += STORM[ranks_to_nearest(king, theirs & ahead)]
    return score


cdef inline const PawnEntry* pawn_entry(
    Evaluator* evaluator, const Position* position
) noexcept nogil:
    cdef uint64_t key = (
        position.pawn_key
        ^ PIECE_KEYS[WHITE][KING][king_of(position, WHITE)]
        ^ PIECE_KEYS[BLACK][KING][king_of(position, BLACK)]
    )
    cdef PawnEntry* entry = &evaluator.pawn_cache[key % PAWN_CACHE_SIZE]
    if entry.key != key:
        entry.key = key
        entry.passed = 0
        entry.score = pawn_structure(position, WHITE, entry)
        entry.score -= pawn_structure(position, BLACK, entry)
    return entry


cdef inline void note_attacks(Activity* activity, int kind, uint64_t attacks) noexcept nogil:
    activity.by_kind[kind] |= attacks
    activity.twice |= activity.once & attacks
    activity.once |= attacks


cdef inline Pair officers(
    const Position* position, int color, int kind, uint64_t useful, Activity* activity
) noexcept nogil:
    """Placement and mobility of one kind of piece."""
    cdef uint64_t rest = men(position, color, kind), attacks, file, shade
    cdef uint64_t king_zone = KING_ATTACKS[king_of(position, color ^ 1)]
    cdef uint64_t pawns = men(position, color, PAWN)
    cdef uint64_t blockers = occupancy(position) ^ men(position, color, QUEEN)
    cdef Pair score = 0
    cdef int square
    if kind == ROOK:
        blockers ^= rest
    king_zone |= forward(king_zone, color ^ 1)
    while rest:
        square = pop_lowest(&rest)
        attacks = piece_attacks(kind, square, blockers)
        note_attacks(activity, kind, attacks)
        score += PLACEMENT[kind][square_seen_by(color, square)]
        score += MOBILITY[kind][popcount(attacks & useful)]
        activity.king_pressure += DANGER_PER_ATTACKER[kind] * (attacks & king_zone != 0)
        if kind == BISHOP:
            shade = DARK_SQUARES if DARK_SQUARES & bit(square) else ~DARK_SQUARES
            score += BISHOP_PER_OWN_PAWN * popcount(pawns & shade)
        elif kind == ROOK:
            file = FILE_A << file_of(square)
            if not file & pawns:
                file &= position.pieces[PAWN]
                score += ROOK_ON_HALF_OPEN_FILE if file else ROOK_ON_OPEN_FILE
    return score


cdef inline Pair all_officers(
    const Position* position, int color, Activity* activity
) noexcept nogil:
    cdef uint64_t pawns = men(position, color, PAWN), their_pawns = men(position, color ^ 1, PAWN)
    cdef uint64_t stuck = pawns & forward(occupancy(position), color ^ 1)
    cdef uint64_t useful = ~(
        pawn_attacks(their_pawns, color ^ 1) | stuck | men(position, color, KING)
    )
    cdef uint64_t outposts = seen_by(color, pawn_attacks(pawns, color)) & above(RANK_3)
    outposts &= ~beside(below(seen_by(color, their_pawns)))
    memset(activity, 0, sizeof(Activity))
    note_attacks(activity, PAWN, pawn_attacks(pawns, color))
    note_attacks(activity, KING, KING_ATTACKS[king_of(position, color)])
    return (
        officers(position, color, KNIGHT, useful, activity)
        + officers(position, color, BISHOP, useful, activity)
        + officers(position, color, ROOK, useful, activity)
        + officers(position, color, QUEEN, useful, activity)
        + BISHOP_PAIR * several(men(position, color, BISHOP))
        + OUTPOST * popcount(outposts & seen_by(color, men(position, color, KNIGHT)))
    )


cdef inline Pair king_attack(
    const Position* position, int color, const Activity* ours, const Activity* theirs
) noexcept nogil:
    """Danger to the other king grows with the square of the forces against it."""
    cdef int king = king_of(position, color ^ 1)
    cdef uint64_t weak = ours.once & ~theirs.twice & (
        ~theirs.once | theirs.by_kind[KING] | theirs.by_kind[QUEEN]
    )
    cdef uint64_t safe = ~position.colors[color] & (~theirs.once | weak & ours.twice)
    cdef uint64_t diagonal = bishop_attacks(king, occupancy(position)) & safe
    cdef uint64_t straight = rook_attacks(king, occupancy(position)) & safe
    cdef int danger = (
        ours.king_pressure
        + DANGER_PER_WEAK_SQUARE * popcount(weak & KING_ATTACKS[king])
        + DANGER_PER_SAFE_CHECK[KNIGHT] * (KNIGHT_ATTACKS[king] & safe & ours.by_kind[KNIGHT] != 0)
        + DANGER_PER_SAFE_CHECK[BISHOP] * (diagonal & ours.by_kind[BISHOP] != 0)
        + DANGER_PER_SAFE_CHECK[ROOK] * (straight & ours.by_kind[ROOK] != 0)
        + DANGER_PER_SAFE_CHECK[QUEEN] * ((diagonal | straight) & ours.by_kind[QUEEN] != 0)
        + DANGER_WITHOUT_QUEEN * (men(position, color, QUEEN) == 0)
    )
    danger = min(max(danger, 0), MAX_DANGER)
    return pair(danger * danger // DANGER_DIVISOR, danger // 4)


cdef inline Pair threats(
    const Position* position, int color, const Activity* ours, const Activity* theirs
) noexcept nogil:
    cdef uint64_t targets = position.colors[color ^ 1] & ~position.pieces[KING]
    cdef uint64_t pieces = targets & ~position.pieces[PAWN]
    cdef uint64_t by_lesser = (
        straight_sliders(position) & (ours.by_kind[KNIGHT] | ours.by_kind[BISHOP])
        | position.pieces[QUEEN] & ours.by_kind[ROOK]
    )
    cdef uint64_t steps = forward(men(position, color, PAWN), color) & ~occupancy(position)
    steps &= ~theirs.by_kind[PAWN] & (ours.once | ~theirs.once)
    return (
        THREAT_BY_PAWN * popcount(pieces & ours.by_kind[PAWN])
        + THREAT_BY_LESSER_PIECE * popcount(pieces & by_lesser)
        + THREAT_TO_UNDEFENDED * popcount(targets & ours.once & ~theirs.once)
        + THREAT_BY_PAWN_STEP * popcount(pieces & pawn_attacks(steps, color))
    )


cdef inline bint has_officers(const Position* position, int color) noexcept nogil:
    return position.colors[color] & ~(position.pieces[PAWN] | position.pieces[KING]) != 0


cdef inline Pair passed_pawns(
    const Position* position, int color, uint64_t passed, const Activity* theirs
) noexcept nogil:
    cdef int our_king = king_of(position, color), their_king = king_of(position, color ^ 1)
    cdef int square, rank, stop, lead
    cdef Pair score = 0
    cdef bint outruns = False
    passed &= position.colors[color]
    while passed:
        square = pop_lowest(&passed)
        rank = rank_of(square_seen_by(color, square))
        stop = lowest(forward(bit(square), color))
        score += PASSER_URGENCY[rank] * (
            PASSER_CAN_ADVANCE * ((occupancy(position) | theirs.once) & bit(stop) == 0)
            + PASSER_PER_ENEMY_KING_STEP * min(distance(their_king, stop), 5)
            + PASSER_PER_OWN_KING_STEP * min(distance(our_king, stop), 5)
        )
        if not has_officers(position, color ^ 1):
            lead = distance(their_king, square_seen_by(color, 56 + file_of(square)))
            outruns |= lead - (position.turn != color) > min(7 - rank, 5)
    return score + PASSER_OUTRUNS_KING * outruns


cdef inline int officer_worth(const Position* position, int color) noexcept nogil:
    """In pawns, as beginners count."""
    return (
        3 * popcount(men(position, color, KNIGHT) | men(position, color, BISHOP))
        + 5 * popcount(men(position, color, ROOK))
        + 9 * popcount(men(position, color, QUEEN))
    )


cdef inline int winning_chances(const Position* position, int leader) noexcept nogil:
    """How much of a lead counts in the endgame, out of FULL_SCALE."""
    cdef int pawns = popcount(men(position, leader, PAWN))
    cdef int ours = officer_worth(position, leader), theirs = officer_worth(position, leader ^ 1)
    cdef uint64_t bishops = position.pieces[BISHOP]
    if not pawns and (ours <= 3 or ours == 3 * popcount(men(position, leader, KNIGHT)) == 6):
        return 0
    if not pawns and ours - theirs <= 3:
        return 3
    if ours == theirs == 3 and bishops & DARK_SQUARES and bishops & ~DARK_SQUARES:
        return min(5 + pawns, FULL_SCALE)
    return min(11 + 2 * pawns, FULL_SCALE)


cdef inline bint can_force_mate(const Position* position, int color) noexcept nogil:
    cdef uint64_t bishops = men(position, color, BISHOP)
    return (
        straight_sliders(position) & position.colors[color] != 0
        or bishops != 0 and men(position, color, KNIGHT) != 0
        or bishops & DARK_SQUARES != 0 and bishops & ~DARK_SQUARES != 0
    )


cdef int mating_progress(const Position* position, int winner) noexcept nogil:
    """Drive a bare king to the edge, or to the bishop's corner, and bring our own king up."""
    cdef int king = king_of(position, winner ^ 1), ours = king_of(position, winner)
    cdef int file = file_of(king), rank = rank_of(king), worth = officer_worth(position, winner)
    cdef int score = KNOWN_WIN + 100 * (worth + popcount(position.pieces[PAWN]))
    score -= 10 * (abs(file - file_of(ours)) + abs(rank - rank_of(ours)))
    if worth == 6 and position.pieces[KNIGHT]:
        if position.pieces[BISHOP] & DARK_SQUARES:
            rank = 7 - rank
        score += 45 * abs(rank - file)
        score -= 4 * distance(king, lowest(position.pieces[KNIGHT]))
    return score - 25 * (inwardness(file) + inwardness(rank))


cdef inline bint is_bare(const Position* position, int color) noexcept nogil:
    return not several(position.colors[color])


cdef inline int judge_for_white(Evaluator* evaluator, const Position* position) noexcept nogil:
    cdef Activity white, black
    cdef const PawnEntry* pawns = pawn_entry(evaluator, position)
    cdef Pair both = pawns.score + all_officers(position, WHITE, &white)
    both -= all_officers(position, BLACK, &black)
    both += king_attack(position, WHITE, &white, &black) + threats(position, WHITE, &white, &black)
    both -= king_attack(position, BLACK, &black, &white) + threats(position, BLACK, &black, &white)
    both += passed_pawns(position, WHITE, pawns.passed, &black)
    both -= passed_pawns(position, BLACK, pawns.passed, &white)

    cdef int kind, phase = 0, endgame = endgame_of(both)
    for kind in range(KNIGHT, KING):
        phase += PHASE[kind] * popcount(position.pieces[kind])
    phase = min(phase, FULL_PHASE)
    endgame = endgame * winning_chances(position, WHITE if endgame > 0 else BLACK) // FULL_SCALE
    return (middlegame_of(both) * phase + endgame * (FULL_PHASE - phase)) // FULL_PHASE


cdef int evaluate(Evaluator* evaluator, const Position* position) noexcept nogil:
    """The worth of the position for the side to move, in centipawns."""
    cdef int us = position.turn, score
    if is_bare(position, us ^ 1) and can_force_mate(position, us):
        return mating_progress(position, us)
    if is_bare(position, us) and can_force_mate(position, us ^ 1):
        if not position.checkers and not count_moves(position):
            return 0
        return -mating_progress(position, us ^ 1)
    score = judge_for_white(evaluator, position)
    return min(max(TEMPO + (score if us == WHITE else -score), -MAX_EVALUATION), MAX_EVALUATION)
