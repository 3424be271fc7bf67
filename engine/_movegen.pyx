# A chess position, its legal moves, and perft.
#
# A move is made into a copy of the position, so unmaking it is dropping the copy. Castling is
# written as the king taking its own rook, which covers Chess960.
#
# Uses core/_bitboards: bit, pop_lowest, scrambled, RANK_1, ...
# Uses chess/_attacks: PAWN, forward, KING, WHITE, ...

ctypedef uint16_t Move          # 6 bits of origin, 6 of target, 4 of flag

cdef enum:
    NO_MOVE = 0
    FIFTY_MOVES = 100           # in plies
    MAX_PIECES = 16
    MAX_MOVES = 416             # 15 queens and a king have fewer

cdef enum:
    NORMAL = 0
    CASTLING = 1
    EN_PASSANT = 2
    PROMOTION = 8               # plus the kind of the new piece

cdef enum:
    NOISY_MOVES = 1             # captures and promotions
    QUIET_MOVES = 2
    ALL_MOVES = 3

cdef struct Position:
    uint64_t[KINDS] pieces      # by kind, both colours
    uint64_t[2] colors
    uint64_t castling           # the rooks that may still castle
    uint64_t en_passant         # the target square, only if the capture is legal
    uint64_t checkers
    uint64_t pinned             # pieces of the side to move that shield their king
    uint64_t key
    uint8_t[64] kinds
    int turn
    int halfmoves               # since a capture or a pawn move
    int reversible              # plies over which a position can have repeated

cdef struct Listed:
    Move* moves
    int count

cdef struct Counted:
    int count

ctypedef fused MoveList:        # the generator is compiled once for each
    Listed
    Counted

cdef uint64_t[2][KINDS][64] PIECE_KEYS

cdef extern from * nogil:
    const uint64_t TURN_KEY "0x6A09E667F3BCC909ULL"


cdef void fill_piece_keys() noexcept:
    cdef int color, kind, square
    for color in range(2):
        for kind in range(PAWN, KINDS):
            for square in range(64):
                PIECE_KEYS[color][kind][square] = scrambled(
                    TURN_KEY * (color << 9 | kind << 6 | square)
                )


fill_piece_keys()


cdef inline Move new_move(int origin, int target, int flag) noexcept nogil:
    return origin | target << 6 | flag << 12


cdef inline int origin_of(Move move) noexcept nogil:
    return move & 63


cdef inline int target_of(Move move) noexcept nogil:
    return move >> 6 & 63


cdef inline int flag_of(Move move) noexcept nogil:
    return move >> 12


cdef inline int promotion_of(Move move) noexcept nogil:
    return flag_of(move) - PROMOTION if flag_of(move) > PROMOTION else NO_PIECE


cdef inline uint64_t occupancy(const Position* position) noexcept nogil:
    return position.colors[WHITE] | position.colors[BLACK]


cdef inline uint64_t pieces_of(const Position* position, int color, int kind) noexcept nogil:
    return position.colors[color] & position.pieces[kind]


cdef inline int king_of(const Position* position, int color) noexcept nogil:
    return lowest(pieces_of(position, color, KING))


cdef inline uint64_t diagonal_sliders(const Position* position) noexcept nogil:
    return position.pieces[BISHOP] | position.pieces[QUEEN]


cdef inline uint64_t straight_sliders(const Position* position) noexcept nogil:
    return position.pieces[ROOK] | position.pieces[QUEEN]


cdef inline int captured_by(const Position* position, Move move) noexcept nogil:
    if flag_of(move) == CASTLING:
        return NO_PIECE
    return PAWN if flag_of(move) == EN_PASSANT else position.kinds[target_of(move)]


cdef inline bint is_noisy(const Position* position, Move move) noexcept nogil:
    return flag_of(move) > PROMOTION or captured_by(position, move) != NO_PIECE


cdef inline uint64_t attackers_of(
    const Position* position, int square, uint64_t occupied
) noexcept nogil:
    """Of both colours, with sliders stopped by `occupied`."""
    return (
        pawn_attacks(bit(square), BLACK) & pieces_of(position, WHITE, PAWN)
        | pawn_attacks(bit(square), WHITE) & pieces_of(position, BLACK, PAWN)
        | KNIGHT_ATTACKS[square] & position.pieces[KNIGHT]
        | KING_ATTACKS[square] & position.pieces[KING]
        | bishop_attacks(square, occupied) & diagonal_sliders(position)
        | rook_attacks(square, occupied) & straight_sliders(position)
    )


cdef inline uint64_t snipers_of(const Position* position, int square) noexcept nogil:
    """The sliders that would attack the square if nothing stood between."""
    return (
        BISHOP_RAYS[square] & diagonal_sliders(position)
        | ROOK_RAYS[square] & straight_sliders(position)
    )


cdef inline bint is_attacked(
    const Position* position, int square, uint64_t occupied
) noexcept nogil:
    """By the side that is not to move, counting only its pieces within `occupied`."""
    cdef uint64_t enemies = position.colors[position.turn ^ 1] & occupied
    cdef uint64_t snipers = enemies & snipers_of(position, square)
    if enemies & (
        pawn_attacks(bit(square), position.turn) & position.pieces[PAWN]
        | KNIGHT_ATTACKS[square] & position.pieces[KNIGHT]
        | KING_ATTACKS[square] & position.pieces[KING]
    ):
        return True
    while snipers:
        if not BETWEEN[square][pop_lowest(&snipers)] & occupied:
            return True
    return False


# Legality


cdef inline void find_checks_and_pins(Position* position) noexcept nogil:
    cdef int us = position.turn, king = king_of(position, us)
    cdef uint64_t enemies = position.colors[us ^ 1], shields, pinned = 0
    cdef uint64_t checkers = enemies & (
        KNIGHT_ATTACKS[king] & position.pieces[KNIGHT]
        | pawn_attacks(bit(king), us) & position.pieces[PAWN]
    )
    cdef uint64_t snipers = enemies & snipers_of(position, king)
    cdef int sniper
    while snipers:
        sniper = pop_lowest(&snipers)
        shields = BETWEEN[king][sniper] & occupancy(position)
        if not shields:
            checkers |= bit(sniper)
        elif not several(shields):
            pinned |= shields
    position.checkers = checkers
    position.pinned = pinned & position.colors[us]


cdef inline uint64_t check_answers(const Position* position, int king) noexcept nogil:
    """Where a piece other than the king may move, as far as checks go."""
    if not position.checkers:
        return EVERY_SQUARE
    if several(position.checkers):
        return 0
    return position.checkers | BETWEEN[king][lowest(position.checkers)]


cdef uint64_t en_passant_capturers(const Position* position, uint64_t target) noexcept nogil:
    """The pawns that may legally capture on this square."""
    cdef int us = position.turn, origin
    cdef uint64_t legal = 0
    cdef uint64_t candidates = pawn_attacks(target, us ^ 1) & pieces_of(position, us, PAWN)
    cdef uint64_t occupied = occupancy(position) ^ target ^ forward(target, us ^ 1)
    while candidates:
        origin = pop_lowest(&candidates)
        if not is_attacked(position, king_of(position, us), occupied ^ bit(origin)):
            legal |= bit(origin)
    return legal


cdef inline int castled_king(int king, int rook) noexcept nogil:
    return (king & 56) + (6 if rook > king else 2)


cdef inline int castled_rook(int king, int rook) noexcept nogil:
    return (king & 56) + (5 if rook > king else 3)


cdef inline bint can_castle(const Position* position, int king, int rook) noexcept nogil:
    cdef int king_target = castled_king(king, rook), rook_target = castled_rook(king, rook)
    cdef uint64_t others = occupancy(position) ^ bit(king) ^ bit(rook)
    cdef uint64_t path = BETWEEN[king][king_target] | bit(king_target)
    if position.checkers or others & (path | BETWEEN[rook][rook_target] | bit(rook_target)):
        return False
    while path:
        if is_attacked(position, pop_lowest(&path), others):
            return False
    return True


# Generation


cdef inline void add_move(MoveList* found, Move move) noexcept nogil:
    if MoveList is Listed:
        found.moves[found.count] = move
    found.count += 1


cdef inline void add_piece_moves(MoveList* found, int origin, uint64_t targets) noexcept nogil:
    if MoveList is Counted:
        found.count += popcount(targets)
    else:
        while targets:
            add_move(found, new_move(origin, pop_lowest(&targets), NORMAL))


cdef inline void add_pawn_targets(MoveList* found, uint64_t targets, int step) noexcept nogil:
    cdef uint64_t promotions = targets & (RANK_1 | RANK_8)
    cdef int target, kind
    if MoveList is Counted:
        found.count += popcount(targets) + 3 * popcount(promotions)
    else:
        targets ^= promotions
        while promotions:
            target = pop_lowest(&promotions)
            for kind in range(QUEEN, PAWN, -1):
                add_move(found, new_move(target - step, target, PROMOTION + kind))
        while targets:
            target = pop_lowest(&targets)
            add_move(found, new_move(target - step, target, NORMAL))


cdef inline void add_pawn_moves(
    MoveList* found, const Position* position, int king, uint64_t allowed, int wanted
) noexcept nogil:
    cdef int us = position.turn, step = 8 if us == WHITE else -8
    cdef uint64_t pawns = pieces_of(position, us, PAWN), unpinned = ~position.pinned
    cdef uint64_t empty = ~occupancy(position), victims = position.colors[us ^ 1] & allowed
    cdef uint64_t steps = forward(pawns & (unpinned | LINE_MASKS[king][ALONG_FILE]), us) & empty
    cdef uint64_t westward = pawns & (unpinned | LINE_MASKS[king][FALLING if step > 0 else RISING])
    cdef uint64_t eastward = pawns & (unpinned | LINE_MASKS[king][RISING if step > 0 else FALLING])
    cdef uint64_t capturers, leaps
    if wanted & NOISY_MOVES:
        add_pawn_targets(found, forward(west(westward), us) & victims, step - 1)
        add_pawn_targets(found, forward(east(eastward), us) & victims, step + 1)
        add_pawn_targets(found, steps & allowed & (RANK_1 | RANK_8), step)
        if position.en_passant:
            capturers = en_passant_capturers(position, position.en_passant)
            while capturers:
                add_move(
                    found, new_move(pop_lowest(&capturers), lowest(position.en_passant), EN_PASSANT)
                )
    if wanted & QUIET_MOVES:
        leaps = forward(steps & (RANK_3 if us == WHITE else RANK_6), us) & empty
        add_pawn_targets(found, steps & allowed & ~(RANK_1 | RANK_8), step)
        add_pawn_targets(found, leaps & allowed, 2 * step)


cdef inline void add_moves_of_kind(
    MoveList* found, const Position* position, int king, int kind, uint64_t movers, uint64_t targets
) noexcept nogil:
    cdef uint64_t reach
    cdef int origin
    movers &= position.colors[position.turn]
    while movers:
        origin = pop_lowest(&movers)
        reach = piece_attacks(kind, origin, occupancy(position)) & targets
        if position.pinned & bit(origin):
            reach &= THROUGH[king][origin]
        add_piece_moves(found, origin, reach)


cdef inline void add_king_moves(
    MoveList* found, const Position* position, int king, uint64_t targets
) noexcept nogil:
    cdef int square
    targets &= KING_ATTACKS[king]
    while targets:
        square = pop_lowest(&targets)
        if not is_attacked(position, square, occupancy(position) ^ bit(king)):
            add_move(found, new_move(king, square, NORMAL))


cdef inline void add_castling(MoveList* found, const Position* position, int king) noexcept nogil:
    cdef uint64_t rooks = position.castling & position.colors[position.turn]
    cdef int square
    while rooks:
        square = pop_lowest(&rooks)
        if can_castle(position, king, square):
            add_move(found, new_move(king, square, CASTLING))


cdef inline int add_legal_moves(
    MoveList* found, const Position* position, int wanted
) noexcept nogil:
    cdef int king = king_of(position, position.turn)
    cdef uint64_t allowed = check_answers(position, king), targets = 0
    if wanted & NOISY_MOVES:
        targets |= position.colors[position.turn ^ 1]
    if wanted & QUIET_MOVES:
        targets |= ~occupancy(position)
    add_pawn_moves(found, position, king, allowed, wanted)
    allowed &= targets
    add_moves_of_kind(found, position, king, KNIGHT, position.pieces[KNIGHT], allowed)
    add_moves_of_kind(found, position, king, BISHOP, diagonal_sliders(position), allowed)
    add_moves_of_kind(found, position, king, ROOK, straight_sliders(position), allowed)
    add_king_moves(found, position, king, targets)
    if wanted & QUIET_MOVES:
        add_castling(found, position, king)
    return found.count


cdef int legal_moves(const Position* position, int wanted, Move* moves) noexcept nogil:
    """Write the legal moves of the wanted sort, and return their number."""
    cdef Listed found = Listed(moves, 0)
    return add_legal_moves(&found, position, wanted)


cdef inline int count_moves(const Position* position) noexcept nogil:
    cdef Counted found = Counted(0)
    return add_legal_moves(&found, position, ALL_MOVES)


cdef inline bint is_checkmate(const Position* position) noexcept nogil:
    return position.checkers and not count_moves(position)


cdef bint is_listed(const Position* position, Move move) noexcept nogil:
    cdef Move[MAX_MOVES] moves
    cdef int index
    for index in range(legal_moves(position, ALL_MOVES, moves)):
        if moves[index] == move:
            return True
    return False


cdef inline bint is_legal(const Position* position, Move move) noexcept nogil:
    """For any 16 bits: a hash move may come from another position."""
    cdef int us = position.turn, origin = origin_of(move), target = target_of(move)
    cdef int king = king_of(position, us), kind = position.kinds[origin]
    cdef uint64_t occupied = occupancy(position), reach
    if not position.colors[us] & bit(origin):
        return False
    if flag_of(move) != NORMAL:
        return is_listed(position, move)
    if kind == PAWN:
        reach = forward(bit(origin), us) & ~occupied
        reach |= forward(reach & (RANK_3 if us == WHITE else RANK_6), us) & ~occupied
        reach = (reach | pawn_attacks(bit(origin), us) & occupied) & ~(RANK_1 | RANK_8)
    else:
        reach = piece_attacks(kind, origin, occupied)
    if not reach & ~position.colors[us] & bit(target):
        return False
    if kind == KING:
        return not is_attacked(position, target, occupied ^ bit(king))
    if position.pinned & bit(origin) and not THROUGH[king][origin] & bit(target):
        return False
    return check_answers(position, king) & bit(target) != 0


# Making moves


cdef inline void toggle(Position* position, int color, int kind, int square) noexcept nogil:
    position.pieces[kind] ^= bit(square)
    position.colors[color] ^= bit(square)
    position.key ^= PIECE_KEYS[color][kind][square]


cdef inline void put(Position* position, int color, int kind, int square) noexcept nogil:
    toggle(position, color, kind, square)
    position.kinds[square] = kind


cdef inline void take(Position* position, int color, int kind, int square) noexcept nogil:
    toggle(position, color, kind, square)
    position.kinds[square] = NO_PIECE


cdef inline void set_castling(Position* position, uint64_t rooks) noexcept nogil:
    if rooks != position.castling:
        position.key ^= scrambled(position.castling) ^ scrambled(rooks)
        position.castling = rooks


cdef inline void offer_en_passant(Position* position, uint64_t target) noexcept nogil:
    """A capture that cannot be made must not tell two equal positions apart."""
    if en_passant_capturers(position, target):
        position.en_passant = target
        position.key ^= scrambled(target)


cdef inline void pass_turn(const Position* parent, Position* child) noexcept nogil:
    child[0] = parent[0]
    child.turn ^= 1
    child.key ^= TURN_KEY
    child.halfmoves += 1
    child.reversible += 1
    if child.en_passant:
        child.key ^= scrambled(child.en_passant)
        child.en_passant = 0


cdef inline void make_move(const Position* parent, Move move, Position* child) noexcept nogil:
    cdef int us = parent.turn, origin = origin_of(move), target = target_of(move)
    cdef int kind = parent.kinds[origin], captured = captured_by(parent, move)
    cdef uint64_t disturbed = parent.colors[us] if kind == KING else bit(origin)
    pass_turn(parent, child)
    take(child, us, kind, origin)
    if flag_of(move) == CASTLING:
        take(child, us, ROOK, target)
        put(child, us, KING, castled_king(origin, target))
        put(child, us, ROOK, castled_rook(origin, target))
    else:
        if captured:
            take(child, us ^ 1, captured, target ^ 8 if flag_of(move) == EN_PASSANT else target)
        put(child, us, promotion_of(move) or kind, target)
    if captured or kind == PAWN:
        child.halfmoves = child.reversible = 0
    set_castling(child, parent.castling & ~(disturbed | bit(target)))
    if kind == PAWN and origin ^ target == 16:
        if beside(bit(target)) & pieces_of(child, us ^ 1, PAWN):
            offer_en_passant(child, bit(target ^ 8))
    find_checks_and_pins(child)


cdef inline void make_null_move(const Position* parent, Position* child) noexcept nogil:
    pass_turn(parent, child)
    child.reversible = 0
    find_checks_and_pins(child)


cdef uint64_t perft(const Position* position, int depth) noexcept nogil:
    """Count the lines of this length. The last ply is counted in bulk."""
    cdef Move[MAX_MOVES] moves
    cdef Position child
    cdef uint64_t total = 0
    cdef int index
    if depth <= 0:
        return 1
    for index in range(legal_moves(position, ALL_MOVES, moves)):
        make_move(position, moves[index], &child)
        total += count_moves(&child) if depth == 2 else perft(&child, depth - 1)
    return total
