# The scene: all that is found out once about a position, and the facts about the board as a whole.
#
# Squares are noted as the side to move sees them, playing upwards.
#
# Uses core/_bitboards: pop_lowest, popcount
# Uses chess/_attacks: NO_PIECE, PAWN, KINDS, KING, ...
# Uses _movegen: Position, Move, MAX_MOVES, ALL_MOVES, ...
# Uses chess/_evaluate: non_pawn_material
# Uses chess/_transpositions: INFINITE
# Uses chess/_position_api: RECENT_MOVES, Past
# Uses _inputs: note, coarse, Inputs, ABSENT, ...
# Uses _threats: Threats, find_threats, WORTHS, passed_pawns, ...
# Uses _foresight: Verdict, Foresight, foresee_after_pass, start_foresight, ...

cdef enum:
    LOWEST_RATING = 600         # there are few games beyond these two
    HIGHEST_RATING = 2500
    RATING_STEP = 50
    SIDED_KINDS = 12

cdef struct Step:               # a move, as it looks on the board
    int kind                    # NO_PIECE if the move is not known
    int origin
    int target                  # in castling, where the king lands
    int victim

cdef struct Choice:
    Move move
    Step step
    Position after
    int replies
    int repeats                 # how often the game has seen that position
    Verdict verdict

cdef struct Scene:
    Position position
    int us
    Step[RECENT_MOVES] recent   # the last move first
    const Position* before      # at our last turn, or NULL
    Threats ours
    Threats theirs
    uint64_t was_loose          # pieces of both sides that were loose at our last turn
    Verdict best                # the highest of each part
    int second_score
    int idle_score              # if we passed
    int count
    Choice[MAX_MOVES] choices


cdef inline Step step_of(const Position* position, Move move) noexcept nogil:
    cdef int origin = origin_of(move), target = target_of(move)
    if flag_of(move) == CASTLING:
        target = castled_king(origin, target)
    return Step(position.kinds[origin], origin, target, captured_by(position, move))


cdef inline int seen(const Scene* scene, int square) noexcept nogil:
    return square_seen_by(scene.us, square)


cdef inline int sided_kind(const Scene* scene, const Position* position, int square) noexcept nogil:
    """0 to 5 for our pieces, and 6 to 11 for theirs."""
    return position.kinds[square] - PAWN + 6 * (position.colors[scene.us ^ 1] >> square & 1)


cdef void recall(Scene* scene, const Past* past, int plies) noexcept nogil:
    cdef Threats threats
    cdef int index, color
    for index in range(RECENT_MOVES):
        scene.recent[index] = Step(NO_PIECE, 0, 0, NO_PIECE)
        if index < plies:
            scene.recent[index] = step_of(&past.positions[index], past.moves[index])
    scene.before, scene.was_loose = NULL, 0
    if plies >= 2:
        scene.before = &past.positions[1]
        for color in range(2):
            find_threats(&threats, scene.before, color)
            scene.was_loose |= threats.loose


cdef void weigh_choices(
    Scene* scene, Foresight* foresight, const uint64_t* earlier_keys, int earlier
) noexcept nogil:
    cdef const Position* position = &scene.position
    cdef Move[MAX_MOVES] moves
    cdef Choice* choice
    cdef int index, back
    cdef bint is_draw
    start_foresight(foresight, position)
    scene.count = legal_moves(position, ALL_MOVES, moves)
    scene.best, scene.second_score = Verdict(-INFINITE, -INFINITE, -INFINITE), -INFINITE
    for index in range(scene.count):
        choice = &scene.choices[index]
        choice.move, choice.step, choice.repeats = moves[index], step_of(position, moves[index]), 0
        make_move(position, choice.move, &choice.after)
        choice.replies = count_moves(&choice.after)
        for back in range(earlier):
            choice.repeats += earlier_keys[back] == choice.after.key
        is_draw = choice.repeats >= 2 if choice.replies else not choice.after.checkers
        choice.verdict = verdict_on(foresight, position, &choice.after, is_draw)
        scene.second_score = max(scene.second_score, min(scene.best.score, choice.verdict.score))
        scene.best.score = max(scene.best.score, choice.verdict.score)
        scene.best.looks = max(scene.best.looks, choice.verdict.looks)
        scene.best.hope = max(scene.best.hope, choice.verdict.hope)
    scene.idle_score = scene.best.score
    if not position.checkers:
        scene.idle_score = -foresee_after_pass(foresight, position, 0)


cdef void set_scene(Scene* scene, const Position* position) noexcept nogil:
    scene.position, scene.us = position[0], position.turn
    find_threats(&scene.ours, position, scene.us)
    find_threats(&scene.theirs, position, scene.us ^ 1)


cdef inline void note_squares(Inputs* inputs, const Scene* scene, uint64_t squares) noexcept nogil:
    while squares:
        note_one_of_many(inputs, seen(scene, pop_lowest(&squares)))
    end_fact(inputs, 64)


cdef inline void note_kinds(Inputs* inputs, const Scene* scene, uint64_t squares) noexcept nogil:
    while squares:
        note_one_of_many(inputs, sided_kind(scene, &scene.position, pop_lowest(&squares)))
    end_fact(inputs, SIDED_KINDS)


cdef inline void note_pieces(Inputs* inputs, const Scene* scene) noexcept nogil:
    cdef const Position* position = &scene.position
    cdef uint64_t rest = occupancy(position), loose = scene.ours.loose | scene.theirs.loose
    cdef uint64_t attacked = (
        scene.ours.reach & position.colors[scene.us ^ 1]
        | scene.theirs.reach & position.colors[scene.us]
    )
    cdef int square
    while rest:
        square = pop_lowest(&rest)
        note_one_of_many(inputs, 64 * sided_kind(scene, position, square) + seen(scene, square))
    end_fact(inputs, 64 * SIDED_KINDS)
    note_kinds(inputs, scene, attacked)
    note_squares(inputs, scene, attacked)
    note_kinds(inputs, scene, loose)
    note_squares(inputs, scene, loose)
    note_kinds(inputs, scene, loose & scene.was_loose)
    note_kinds(inputs, scene, position.pinned)
    note_squares(inputs, scene, position.castling)
    note_squares(inputs, scene, passed_pawns(position, scene.us))
    note_squares(inputs, scene, passed_pawns(position, scene.us ^ 1))


cdef inline void note_recent_moves(Inputs* inputs, const Scene* scene) noexcept nogil:
    cdef const Step* step
    cdef int index
    for index in range(RECENT_MOVES):
        step = &scene.recent[index]
        if index < 2:
            note_pair(inputs, step.kind - PAWN, 6, seen(scene, step.target), 64)
        note(inputs, seen(scene, step.origin) if step.kind else ABSENT, 64)
        note_pair(inputs, step.kind, KINDS, step.victim, KING)


cdef void describe_board(
    Inputs* inputs, const Scene* scene, int rating, int fullmove
) noexcept nogil:
    cdef const Position* position = &scene.position
    cdef int ours = worth_of(position, scene.us), theirs = worth_of(position, scene.us ^ 1)
    cdef int step
    # A position that was set up often has made-up counters.
    cdef bint has_past = scene.recent[0].kind != NO_PIECE
    start_inputs(inputs)
    for step in range(LOWEST_RATING // RATING_STEP, HIGHEST_RATING // RATING_STEP):
        note_if(inputs, rating // RATING_STEP > step)
    note_pieces(inputs, scene)
    note_recent_moves(inputs, scene)
    note(inputs, scene.us, 2)
    note(inputs, coarse(fullmove) if has_past else ABSENT, 14)
    note(inputs, coarse(position.halfmoves) if has_past else ABSENT, 14)
    note(inputs, popcount(position.checkers), 3)
    note(inputs, coarse(scene.count), 13)
    note(inputs, within(ours - theirs, 12), 25)
    note(inputs, coarse(non_pawn_material(position, scene.us)), 11)
    note(inputs, coarse(non_pawn_material(position, scene.us ^ 1)), 11)
    note(inputs, coarse(theirs), 12)
    note(inputs, scene.ours.most, WORTHS)
    note(inputs, scene.theirs.most, WORTHS)
    note(inputs, signed_magnitude(scene.best.score), SIGNED_MAGNITUDES)
    note(inputs, magnitude(scene.best.score - scene.second_score), MAGNITUDES)
    note(inputs, magnitude(max(scene.best.score - scene.idle_score, 0)), MAGNITUDES)
