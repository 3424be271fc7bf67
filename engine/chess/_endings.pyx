# The textbook draws. The network sees material in them, and no search is deep enough to see more.
#
# Uses core/_bitboards: DARK_SQUARES, popcount, FILE_A, FILE_H, ...
# Uses _attacks: PAWN, seen_by, KING, WHITE, ...
# Uses _movegen: Position, pieces_of, occupancy, king_of, ...
# Uses _evaluate: non_pawn_material, KNOWN_WIN, non_pawn_pieces
# Uses _kpk: is_kpk, king_steps, pawn_wins

cdef enum:
    FEW_PIECES = 7              # with more, no rule here applies but that of the locked wall
    FULL_CHANCES = 16
    SLIGHT_CHANCES = 2          # the defender has to blunder, and sometimes does


cdef inline bint lacks_mating_material(const Position* position) noexcept nogil:
    """Neither side can mate: one knight at most, or bishops of one colour."""
    cdef uint64_t bishops = position.pieces[BISHOP], knights = position.pieces[KNIGHT]
    if position.pieces[PAWN] | straight_sliders(position):
        return False
    if knights:
        return not several(knights | bishops)
    return not bishops & DARK_SQUARES or not bishops & ~DARK_SQUARES


cdef inline bint has_only_two_knights(const Position* position, int color) noexcept nogil:
    cdef uint64_t rest = position.colors[color] & ~position.pieces[KING]
    return rest == pieces_of(position, color, KNIGHT) and popcount(rest) == 2


cdef inline bint is_locked(const Position* position) noexcept nogil:
    """Only kings can move, and neither can reach a pawn that it could take."""
    cdef uint64_t white = pieces_of(position, WHITE, PAWN), black = pieces_of(position, BLACK, PAWN)
    cdef uint64_t room, reach, earlier
    cdef int color
    if white << 8 != black or occupancy(position) != white | black | position.pieces[KING]:
        return False
    if position.en_passant or pawn_attacks(white, WHITE) & black:
        return False
    for color in range(2):
        room = ~pawn_attacks(pieces_of(position, color ^ 1, PAWN), color ^ 1)
        room &= ~pieces_of(position, color, PAWN)
        reach, earlier = pieces_of(position, color, KING), 0
        while reach != earlier:
            reach, earlier = reach | king_steps(reach) & room, reach
        if reach & position.pieces[PAWN]:
            return False
    return True


cdef inline bint is_certain_draw(const Position* position) noexcept nogil:
    """Unless the very next move mates, as it may with two knights."""
    if is_kpk(position):
        return not pawn_wins(position)
    if popcount(occupancy(position)) == 4:
        if has_only_two_knights(position, WHITE) or has_only_two_knights(position, BLACK):
            return True
    return lacks_mating_material(position) or is_locked(position)


cdef inline bint holds_the_corner(const Position* position, int leader) noexcept nogil:
    """Against rook's pawns, with no bishop that could drive the king from in front of them."""
    cdef uint64_t pawns = pieces_of(position, leader, PAWN)
    cdef uint64_t file = FILE_A if pawns & FILE_A else FILE_H
    cdef uint64_t corner = file & seen_by(leader, RANK_8)
    cdef uint64_t other_color = ~DARK_SQUARES if corner & DARK_SQUARES else DARK_SQUARES
    cdef uint64_t lane = seen_by(leader, above(seen_by(leader, pawns)))
    return not (
        pawns & ~file
        or non_pawn_pieces(position, leader) & ~(position.pieces[BISHOP] & other_color)
        or beside(lane) & pieces_of(position, leader ^ 1, PAWN)     # it could be made to advance
        or distance(king_of(position, leader ^ 1), lowest(corner)) > 1
    )


cdef inline bint blocks_the_last_pawn(const Position* position, int leader) noexcept nogil:
    """The defender's king stands in its way, as in Philidor's draw. Or the bishops never meet."""
    cdef uint64_t pawn = pieces_of(position, leader, PAWN), bishops = position.pieces[BISHOP]
    cdef uint64_t path = seen_by(leader, above(seen_by(leader, pawn)))
    return not several(pawn) and (
        path & pieces_of(position, leader ^ 1, KING) != 0
        or bishops & DARK_SQUARES != 0 and bishops & ~DARK_SQUARES != 0
    )


cdef inline bint rook_is_tied_to_its_pawn(const Position* position, int leader) noexcept nogil:
    """It stands in front of its a-pawn, and the defender's king is safe on g7 or h7; or the same on
    the other wing. Our king has no shelter from checks if the pawn is on a7, and then g- and
    h-pawns do not help. Nor has it with the pawn on a6 and the checks from the side (Vancura)."""
    cdef uint64_t pawns = seen_by(leader, pieces_of(position, leader, PAWN))
    cdef uint64_t rook = seen_by(leader, pieces_of(position, leader, ROOK))
    cdef uint64_t their_rook = pieces_of(position, leader ^ 1, ROOK)
    cdef uint64_t king = seen_by(leader, pieces_of(position, leader ^ 1, KING))
    cdef uint64_t file = FILE_A if rook & FILE_A else FILE_H
    cdef uint64_t far_side = FILE_H | FILE_H >> 1 if rook & FILE_A else FILE_A | FILE_A << 1
    if not (their_rook and rook & above(pawns & file) and king & far_side):
        return False
    if pawns & ~far_side == file & RANK_7:
        return king & RANK_7 != 0
    return pawns == file & RANK_6 and not their_rook & file and king & above(far_side & RANK_6) != 0


cdef inline bint pawn_holds_the_queen(const Position* position, int leader) noexcept nogil:
    """A rook's or bishop's pawn about to promote draws by stalemate, if our king is far away."""
    cdef uint64_t pawn = position.pieces[PAWN] & seen_by(leader, RANK_2), goal
    if popcount(occupancy(position)) != 4 or not pieces_of(position, leader, QUEEN):
        return False
    if not pawn & (FILE_A | FILE_A << 2 | FILE_H >> 2 | FILE_H):
        return False
    goal = forward(pawn, leader ^ 1)
    return (
        not goal & position.pieces[QUEEN]
        and distance(king_of(position, leader ^ 1), lowest(pawn)) == 1
        and distance(king_of(position, leader), lowest(pawn)) > 3
    )


cdef inline bint shuts_in_its_bishop(const Position* position, int leader) noexcept nogil:
    """A last pawn on b6 with its bishop on a7, or the same on the other wing."""
    cdef uint64_t pawn = seen_by(leader, position.pieces[PAWN])
    cdef uint64_t pieces = seen_by(leader, position.colors[leader] & ~position.pieces[KING])
    cdef uint64_t king = seen_by(leader, position.colors[leader ^ 1])
    return (
        popcount(occupancy(position)) == 4
        and position.pieces[BISHOP] != 0
        and pawn & RANK_6 != 0
        and pieces == pawn | beside(pawn) << 8 & (FILE_A | FILE_H)
        and king & (pawn << 8 | beside(pawn) << 16) != 0
    )


cdef inline int winning_chances(const Position* position, int leader) noexcept nogil:
    """How much of its lead that side can hope to turn into a win, in FULL_CHANCES."""
    cdef int ours = non_pawn_material(position, leader)
    cdef int theirs = non_pawn_material(position, leader ^ 1)
    if pieces_of(position, leader, PAWN):
        if holds_the_corner(position, leader) or shuts_in_its_bishop(position, leader):
            return 0
        if ours == theirs and 3 <= ours <= 5 and blocks_the_last_pawn(position, leader):
            return SLIGHT_CHANCES
        if ours == theirs == 5 and rook_is_tied_to_its_pawn(position, leader):
            return SLIGHT_CHANCES
        return FULL_CHANCES
    if ours <= 3 or pawn_holds_the_queen(position, leader):
        return 0
    if ours <= theirs or has_only_two_knights(position, leader):
        return SLIGHT_CHANCES
    return FULL_CHANCES


cdef inline bint is_drawish(const Position* position) noexcept nogil:
    """Neither side has more than slight chances."""
    return is_certain_draw(position) or (
        popcount(occupancy(position)) <= FEW_PIECES
        and winning_chances(position, WHITE) < FULL_CHANCES
        and winning_chances(position, BLACK) < FULL_CHANCES
    )


cdef inline int won_pawn_ending(const Position* position) noexcept nogil:
    """For the side to move. Less than the pawn's new queen or rook will be worth."""
    cdef int strong = position.colors[BLACK] & position.pieces[PAWN] != 0
    cdef int pawn = lowest(position.pieces[PAWN])
    cdef int score = KNOWN_WIN + 20 * rank_of(square_seen_by(strong, pawn))
    score -= 2 * distance(king_of(position, strong), pawn + (8 if strong == WHITE else -8))
    return score if strong == position.turn else -score


cdef inline int with_ending_knowledge(const Position* position, int score) noexcept nogil:
    """What is left of an evaluation, which is for the side to move."""
    if popcount(occupancy(position)) > FEW_PIECES:
        return 0 if is_locked(position) else score
    if is_certain_draw(position):
        return 0
    if is_kpk(position):
        return won_pawn_ending(position)
    return score * winning_chances(position, position.turn ^ (score < 0)) // FULL_CHANCES
