# The facts about one move: what it is, what it risks and threatens, and how it follows on.
#
# Uses core/_bitboards: bit, popcount, file_of, rank_of, ...
# Uses chess/_attacks: PAWN, distance, NO_PIECE, KINDS, ...
# Uses _movegen: Position, occupancy, king_of, pieces_of, ...
# Uses chess/_transpositions: DECISIVE
# Uses chess/_see: see_ge
# Uses _inputs: note_pair, ABSENT, Inputs, note, ...
# Uses _threats: attacks_from, WORTH, WORTHS, Threats, ...
# Uses _foresight: Verdict
# Uses _scene: Scene, seen, Step, SIDED_KINDS, ...

cdef enum:
    MOVERS = 6
    DISTANCES = 8
    OFFSETS = 8 * 15            # files apart, and ranks ahead or behind
    SQUASH = 500                # the lead in points at which a further point matters a quarter

cdef struct Outlook:            # one choice, with what is found out about it for its facts
    const Scene* scene
    const Choice* choice
    int mover                   # its kind, from 0
    Threats ours
    Threats theirs
    uint64_t attacked           # by the mover, from its new square
    int risk                    # what it would be lost for there
    int net_gain


cdef inline int offset_between(const Scene* scene, int origin, int target) noexcept nogil:
    cdef int ahead = rank_of(seen(scene, target)) - rank_of(seen(scene, origin))
    return 15 * abs(file_of(target) - file_of(origin)) + ahead + 7


cdef inline int squashed(int points) noexcept nogil:
    """On a scale that, like the chance to win, flattens out."""
    return points * SQUASH // (abs(points) + SQUASH)


cdef inline void note_neighbours(
    Inputs* inputs, const Outlook* outlook, const Position* position, int square
) noexcept nogil:
    cdef const Scene* scene = outlook.scene
    cdef uint64_t rest = KING_ATTACKS[square] & occupancy(position)
    cdef int other, place
    while rest:
        other = pop_lowest(&rest)
        place = 2 * (rank_of(seen(scene, other)) - rank_of(seen(scene, square)) + 1)
        place += file_of(other) != file_of(square)
        note_one_of_many(
            inputs, (outlook.mover * 6 + place) * SIDED_KINDS + sided_kind(scene, position, other)
        )
    end_fact(inputs, MOVERS * 6 * SIDED_KINDS)


cdef inline void note_what_it_is(Inputs* inputs, const Outlook* outlook) noexcept nogil:
    cdef const Scene* scene = outlook.scene
    cdef const Choice* choice = outlook.choice
    cdef Step step = choice.step
    cdef int mover = outlook.mover
    note_pair(inputs, mover, MOVERS, seen(scene, step.target), 64)
    note_pair(inputs, mover, MOVERS, seen(scene, step.origin), 64)
    note_pair(inputs, mover, MOVERS, offset_between(scene, step.origin, step.target), OFFSETS)
    note(inputs, flag_of(choice.move) - 1, PROMOTION + QUEEN)
    note_if(inputs, scene.position.castling & scene.position.colors[scene.us] != (
        choice.after.castling & scene.position.colors[scene.us]
    ))
    note_pair(
        inputs, 2 * mover + (outlook.theirs.reach >> step.target & 1), 2 * MOVERS,
        step.victim - PAWN, 5,
    )
    note_pair(inputs, mover, MOVERS, within(outlook.net_gain, 9), 19)
    note_neighbours(inputs, outlook, &choice.after, step.target)


cdef inline void note_guards(
    Inputs* inputs, const Outlook* outlook, const Position* position, int square
) noexcept nogil:
    """Who attacks and who defends the mover. An attack from afar or backwards is easy to miss."""
    cdef const Scene* scene = outlook.scene
    cdef uint64_t guards = attackers_of(position, square, occupancy(position))
    cdef uint64_t enemies = guards & position.colors[scene.us ^ 1], friends = guards ^ enemies
    cdef int enemy = ABSENT, way = ABSENT, nearest
    cdef int friend = position.kinds[cheapest(position, friends)] if friends else NO_PIECE
    if enemies:
        nearest = cheapest(position, enemies)
        enemy = position.kinds[nearest] - PAWN
        way = within(rank_of(seen(scene, square)) - rank_of(seen(scene, nearest)), 1)
        way = 2 * way + (file_of(square) == file_of(nearest))
        way = 4 * way + min(distance(square, nearest) // 2, 3)
    note_pair(inputs, outlook.mover, MOVERS, KINDS * (enemy + 1) + friend, KINDS * KINDS)
    note_pair(inputs, enemy, 6, way, 24)
    note_pair(inputs, popcount(enemies) - 1, 3, popcount(friends), 4)


cdef inline void note_safety(Inputs* inputs, const Outlook* outlook) noexcept nogil:
    cdef const Scene* scene = outlook.scene
    cdef const Position* after = &outlook.choice.after
    cdef Step step = outlook.choice.step
    cdef int worst = outlook.theirs.square, cause = ABSENT, stake = ABSENT
    cdef uint64_t saved = scene.theirs.loose & ~outlook.theirs.loose & ~bit(step.origin)
    note_guards(inputs, outlook, &scene.position, step.origin)
    note_guards(inputs, outlook, after, step.target)
    if scene.theirs.loose & bit(step.origin):
        stake = at_stake(&scene.position, step.origin)
    note_pair(
        inputs, stake, WORTHS, (outlook.risk > 0) + 2 * (scene.was_loose >> step.origin & 1), 4
    )
    if outlook.theirs.most:
        cause = 0 if worst == step.target else 1
        if scene.theirs.loose & bit(worst):
            cause = 2 + (scene.was_loose >> worst & 1)
        elif worst != step.target and attacks_from(&scene.position, step.origin) & bit(worst):
            cause = 4           # the mover was its defender
    note_pair(inputs, outlook.theirs.most, WORTHS, cause, 5)
    note_pair(inputs, coarse(scene.theirs.most), 7, coarse(outlook.theirs.most), 7)
    while saved:
        worst = pop_lowest(&saved)
        cause = 0 if outlook.attacked & bit(worst) else 1 if step.victim else 2
        note_one_of_many(inputs, 3 * scene.position.kinds[worst] + cause)
    end_fact(inputs, 3 * KINDS)


cdef inline void note_lines_through(Inputs* inputs, const Outlook* outlook) noexcept nogil:
    """Pins, skewers and batteries: the first two pieces in each direction."""
    cdef const Position* after = &outlook.choice.after
    cdef int target = outlook.choice.step.target, kind = after.kinds[target], front, back
    cdef uint64_t occupied = occupancy(after), fronts = outlook.attacked & occupied, backs = 0
    if BISHOP <= kind <= QUEEN:
        backs = piece_attacks(kind, target, occupied ^ fronts) & (occupied ^ fronts)
    backs &= after.colors[after.turn]
    while backs:
        back = pop_lowest(&backs)
        front = sided_kind(outlook.scene, after, lowest(BETWEEN[target][back] & occupied))
        note_one_of_many(
            inputs, ((kind - BISHOP) * SIDED_KINDS + front) * 6 + after.kinds[back] - PAWN
        )
    end_fact(inputs, 3 * SIDED_KINDS * 6)


cdef inline void note_attacks(Inputs* inputs, const Outlook* outlook) noexcept nogil:
    cdef const Scene* scene = outlook.scene
    cdef const Position* after = &outlook.choice.after
    cdef Step step = outlook.choice.step
    cdef uint64_t earlier = attacks_from(&scene.position, step.origin)
    cdef uint64_t loose = outlook.ours.loose | scene.theirs.loose
    cdef uint64_t rest = outlook.attacked & ~earlier & occupancy(after)
    cdef uint64_t contested = after.colors[after.turn] | outlook.theirs.reach
    cdef uint64_t fresh = outlook.ours.loose & ~scene.ours.loose
    cdef int square, piece, how = ABSENT
    while rest:
        square = pop_lowest(&rest)
        piece = outlook.mover * SIDED_KINDS + sided_kind(scene, after, square)
        if contested & bit(square):
            note_one_of_many(inputs, 2 * piece + (loose >> square & 1))
    end_fact(inputs, MOVERS * SIDED_KINDS * 2)
    note_lines_through(inputs, outlook)
    if outlook.ours.most:
        how = 2 * (fresh >> outlook.ours.square & 1) + (outlook.attacked >> outlook.ours.square & 1)
    note_pair(inputs, outlook.ours.most, WORTHS, how, 4)
    note_pair(inputs, popcount(fresh | after.checkers) - 1, 3, outlook.risk > 0, 2)
    how = ABSENT
    if after.checkers:
        how = 2 if several(after.checkers) else after.checkers != bit(step.target)
    note_pair(inputs, 2 * outlook.mover + (outlook.risk > 0), 2 * MOVERS, how, 3)
    how = coarse(outlook.choice.replies) if after.checkers or outlook.choice.replies < 6 else ABSENT
    note_pair(inputs, how, 6, after.checkers != 0, 2)
    note_pair(
        inputs, outlook.mover, MOVERS,
        within(popcount(outlook.ours.reach) - popcount(scene.ours.reach), 6), 13,
    )


cdef inline void note_kings(Inputs* inputs, const Outlook* outlook) noexcept nogil:
    cdef const Scene* scene = outlook.scene
    cdef const Position* after = &outlook.choice.after
    cdef Step step = outlook.choice.step
    cdef int theirs = king_of(after, after.turn), ours = king_of(&scene.position, scene.us)
    cdef uint64_t around = KING_ATTACKS[theirs]
    cdef int flights = popcount(around & ~outlook.ours.reach & ~after.colors[after.turn])
    cdef int pressure = popcount(around & outlook.ours.reach) - popcount(around & scene.ours.reach)
    note_pair(inputs, outlook.mover, MOVERS, offset_between(scene, step.target, theirs), OFFSETS)
    note_pair(
        inputs, outlook.mover * 5 + min(distance(step.origin, ours), 4), MOVERS * 5,
        distance(step.target, ours), 5,
    )
    note_pair(inputs, within(pressure, 3) if pressure else ABSENT, 7, flights, 6)
    cdef uint64_t joined = outlook.attacked & ~attacks_from(&scene.position, step.origin)
    note_pair(inputs, outlook.mover, MOVERS, popcount(around & joined & scene.ours.reach) - 1, 2)


cdef inline int distance_to_nearest(int square, uint64_t squares) noexcept nogil:
    cdef int least = DISTANCES
    while squares:
        least = min(least, distance(square, pop_lowest(&squares)))
    return least


cdef inline void note_pawns(Inputs* inputs, const Outlook* outlook) noexcept nogil:
    cdef const Scene* scene = outlook.scene
    cdef const Position* after = &outlook.choice.after
    cdef Step step = outlook.choice.step
    cdef uint64_t file = FILE_A << file_of(step.target) & ~bit(step.target), pawns
    cdef uint64_t ours = pieces_of(after, scene.us, PAWN)
    cdef uint64_t theirs = pieces_of(after, after.turn, PAWN)
    cdef uint64_t our_passers = passed_pawns(after, scene.us)
    cdef uint64_t their_passers = passed_pawns(after, after.turn)
    cdef int group, near, nearer
    note_pair(
        inputs, outlook.mover, MOVERS,
        3 * ((file & ours != 0) + (file & our_passers != 0))
        + (file & theirs != 0) + (file & their_passers != 0),
        9,
    )
    note(inputs, rank_of(seen(scene, step.target)) if our_passers & bit(step.target) else ABSENT, 8)
    for group in range(3):
        pawns = our_passers if group == 0 else their_passers if group == 1 else theirs
        near = distance_to_nearest(step.target, pawns) if step.kind == KING and pawns else ABSENT
        nearer = within(distance_to_nearest(step.origin, pawns) - near, 1) if near > 0 else ABSENT
        note_pair(inputs, near, 5, nearer, 3)


cdef inline void note_continuity(Inputs* inputs, const Outlook* outlook) noexcept nogil:
    """People look where the last move went, go on with their own plan, and miss a thing twice."""
    cdef const Scene* scene = outlook.scene
    cdef Step step = outlook.choice.step, last = scene.recent[0], own = scene.recent[1]
    cdef Step older = scene.recent[3]
    cdef Move move = outlook.choice.move
    cdef int answer = ABSENT, was = ABSENT, link = ABSENT
    cdef uint64_t their_reach = attacks_from(&scene.position, last.target) if last.kind else 0
    cdef int kinds = (step.victim != NO_PIECE) + 2 * (last.victim != NO_PIECE)
    note_pair(inputs, distance(step.target, last.target) if last.kind else ABSENT, 6, kinds, 4)
    note_pair(
        inputs, distance(step.target, own.target) if own.kind else ABSENT, 5,
        distance(step.origin, own.target), 5,
    )
    if last.kind:
        answer = (
            (their_reach >> step.origin & 1)
            + 2 * (their_reach >> step.target & 1)
            + 4 * (outlook.attacked >> last.target & 1)
            + 8 * (step.target == last.origin)
        )
    note_pair(inputs, outlook.mover, MOVERS, answer or ABSENT, 16)
    note_if(inputs, last.kind == step.kind and last.target == step.target ^ 56)
    if own.kind:
        link = (
            (step.origin == own.target)
            + 2 * (step.target == own.origin)
            + 4 * (step.kind == own.kind)
            + 8 * (older.kind != NO_PIECE and step.origin == older.target)
        )
        if scene.position.colors[scene.us] & bit(own.target):
            link += 16 * (attacks_from(&scene.position, own.target) >> step.target & 1)
    note_pair(inputs, link or ABSENT, 32, 2 * (step.kind == PAWN) + (step.victim != NO_PIECE), 4)
    if scene.before != NULL:
        was = 0
        if scene.before.kinds[step.origin] == step.kind and is_legal(scene.before, move):
            was = 1 + see_ge(scene.before, move, 0) + see_ge(scene.before, move, 1)
        if scene.before.checkers or own.victim or own.kind and scene.was_loose & bit(own.origin):
            was += 4            # we had something more urgent to do
    note_pair(inputs, was, 8, 2 * within(outlook.net_gain, 1) + (step.victim != NO_PIECE), 6)
    note(inputs, outlook.choice.repeats - 1, 2)


cdef inline void note_verdict(Inputs* inputs, const Outlook* outlook) noexcept nogil:
    cdef const Scene* scene = outlook.scene
    cdef Verdict verdict = outlook.choice.verdict, best = scene.best
    cdef int index, better = 0, prettier = 0
    for index in range(scene.count):
        better += scene.choices[index].verdict.score > verdict.score
        prettier += scene.choices[index].verdict.looks > verdict.looks
    note(inputs, magnitude(best.score - verdict.score), MAGNITUDES)
    note(inputs, magnitude(squashed(best.score) - squashed(verdict.score)), MAGNITUDES)
    note(inputs, signed_magnitude(verdict.score - scene.idle_score), SIGNED_MAGNITUDES)
    note(inputs, signed_magnitude(verdict.looks - best.score), SIGNED_MAGNITUDES)
    note(inputs, signed_magnitude(verdict.hope - best.score), SIGNED_MAGNITUDES)
    note_pair(inputs, coarse(better), 9, coarse(prettier) // 2, 5)
    note_pair(
        inputs, (verdict.score > DECISIVE) + 2 * (verdict.score < -DECISIVE), 3,
        (verdict.hope > DECISIVE) + 2 * (scene.idle_score < -DECISIVE), 4,
    )


cdef void describe_move(Inputs* inputs, const Scene* scene, const Choice* choice) noexcept nogil:
    cdef Outlook outlook
    cdef Step step = choice.step
    outlook.scene, outlook.choice, outlook.mover = scene, choice, step.kind - PAWN
    find_threats(&outlook.ours, &choice.after, scene.us)
    find_threats(&outlook.theirs, &choice.after, scene.us ^ 1)
    outlook.attacked = attacks_from(&choice.after, step.target)
    outlook.risk = 0
    if outlook.theirs.loose & bit(step.target):
        outlook.risk = at_stake(&choice.after, step.target)
    cdef int promotion_gain = WORTH[choice.after.kinds[step.target]] - WORTH[step.kind]
    outlook.net_gain = WORTH[step.victim] + promotion_gain - outlook.risk
    start_inputs(inputs)
    note_what_it_is(inputs, &outlook)
    note_safety(inputs, &outlook)
    note_attacks(inputs, &outlook)
    note_kings(inputs, &outlook)
    note_pawns(inputs, &outlook)
    note_continuity(inputs, &outlook)
    note_verdict(inputs, &outlook)
