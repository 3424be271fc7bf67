# What the tables say of a position: its result (WDL), and its distance to zeroing (DTZ).
#
# To compress better, a file holds any convenient value where a capture is best, and a DTZ file
# also where a pawn move wins. None knows of en passant. So those moves are tried first.
#
# Both are for the side to move, as if the fifty-move count were 0.
#
# Uses core/_bitboards: popcount
# Uses chess/_attacks: KING, PAWN
# Uses _movegen: Position, MAX_MOVES, Move, legal_moves, ...
# Uses _material: material_of, is_symmetric
# Uses _bytes: BAD_DATA, little_endian
# Uses _decode: NONSENSE
# Uses _table: MAPPED, OpenTable, TablePart, map_width, ...
# Uses _catalogue: Tablebases, TableFile, first_usable, shelf_for, ...

cdef enum:
    WDL_LOSS = -2
    WDL_BLESSED_LOSS = -1       # lost, but for the fifty-move rule
    WDL_DRAW = 0
    WDL_CURSED_WIN = 1          # won, but for the fifty-move rule
    WDL_WIN = 2

cdef enum:
    CURSED_PLIES = 100          # the DTZ of a cursed win or a blessed loss has this added
    PROBE_FAILED = 1 << 20      # more than any DTZ
    OTHER_SIDE_ONLY = PROBE_FAILED + 1


cdef inline bint may_be_in_tables(
    const Tablebases* tables, const Position* position
) noexcept nogil:
    return not position.castling and popcount(occupancy(position)) <= tables.largest


cdef inline int failed_on(TableFile* file) noexcept nogil:
    mark_damaged(file, BAD_DATA)
    return PROBE_FAILED


# WDL


cdef inline int stored_wdl(
    TableFile* file, const Position* position, uint64_t material
) noexcept nogil:
    cdef const OpenTable* table = table_of(file)
    cdef bint swapped = needs_swapping(table, position, material)
    cdef int wdl = WDL_LOSS + value_in_part(part_for(table, position, swapped), position, swapped)
    return wdl if WDL_LOSS <= wdl <= WDL_WIN else failed_on(file)


cdef int wdl_between(
    const Tablebases* tables, const Position* position, int alpha, int beta
) noexcept nogil:
    """Alpha-beta over the captures."""
    cdef Move[MAX_MOVES] moves
    cdef Position child
    cdef int index, wdl, captures = 0
    if occupancy(position) == position.pieces[KING]:
        return WDL_DRAW
    cdef uint64_t material = material_of(position)
    cdef TableFile* file = first_usable(shelf_for(tables, material).wdl)
    if file == NULL:
        return PROBE_FAILED
    for index in range(legal_moves(position, NOISY_MOVES, moves)):
        if captured_by(position, moves[index]):
            captures += 1
            make_move(position, moves[index], &child)
            wdl = wdl_between(tables, &child, -beta, -alpha)
            if wdl == PROBE_FAILED:
                return PROBE_FAILED
            alpha = max(alpha, -wdl)
            if alpha >= beta:
                return alpha
    # The file takes it for stalemate if only en passant is possible.
    if position.en_passant and captures == count_moves(position):
        return alpha
    wdl = stored_wdl(file, position, material)
    return PROBE_FAILED if wdl == PROBE_FAILED else max(alpha, wdl)


cdef inline int probe_wdl(const Tablebases* tables, const Position* position) noexcept nogil:
    """From WDL_LOSS to WDL_WIN, or PROBE_FAILED."""
    if not may_be_in_tables(tables, position):
        return PROBE_FAILED
    return wdl_between(tables, position, WDL_LOSS, WDL_WIN)


# DTZ


cdef inline int signed_dtz(int wdl, int plies) noexcept nogil:
    if wdl == WDL_DRAW:
        return 0
    if abs(wdl) == WDL_CURSED_WIN:
        plies += CURSED_PLIES
    return plies if wdl > 0 else -plies


cdef int plies_from_value(const TablePart* part, int value, int wdl) noexcept nogil:
    cdef const DistanceMap* map = &part.maps[(wdl < 0) + 2 * (abs(wdl) == WDL_CURSED_WIN)]
    cdef int flags = part.packed.flags
    if value == NONSENSE or flags & MAPPED and value >= map.count:
        return NONSENSE
    if flags & MAPPED:
        value = little_endian(map.distances + map_width(part) * value, map_width(part))
    if wdl == WDL_WIN and flags & WINS_IN_PLIES or wdl == WDL_LOSS and flags & LOSSES_IN_PLIES:
        return 1 + value
    return 1 + 2 * value


cdef int stored_dtz(TableFile* file, const Position* position, int wdl) noexcept nogil:
    """Or OTHER_SIDE_ONLY: a DTZ file has only one side to move."""
    cdef const OpenTable* table = table_of(file)
    cdef bint swapped = needs_swapping(table, position, material_of(position))
    cdef const TablePart* part = part_for(table, position, swapped)
    if turn_in_table(position, swapped) != part.packed.flags & BLACK_TO_MOVE:
        if part.numbering.pawn_groups or not is_symmetric(table.material):
            return OTHER_SIDE_ONLY
    cdef int plies = plies_from_value(part, value_in_part(part, position, swapped), wdl)
    return failed_on(file) if plies == NONSENSE else signed_dtz(wdl, plies)


cdef int wins_by_zeroing(
    const Tablebases* tables, const Position* position, int wdl
) noexcept nogil:
    """Whether a capture or a pawn move keeps this win, or PROBE_FAILED."""
    cdef Move[MAX_MOVES] moves
    cdef Position child
    cdef int index, reply, answer = False
    for index in range(legal_moves(position, ALL_MOVES, moves)):
        if is_noisy(position, moves[index]) or position.kinds[origin_of(moves[index])] == PAWN:
            make_move(position, moves[index], &child)
            reply = probe_wdl(tables, &child)
            if reply == -wdl:
                return True
            if reply == PROBE_FAILED:
                answer = PROBE_FAILED
    return answer


cdef int loses_by_en_passant(
    const Tablebases* tables, const Position* position, int wdl
) noexcept nogil:
    """Whether this loss is another result than the files know of, or PROBE_FAILED."""
    if not position.en_passant:
        return False
    cdef Position without = position[0]
    without.en_passant = 0
    cdef int known = probe_wdl(tables, &without)
    return PROBE_FAILED if known == PROBE_FAILED else known != wdl


cdef inline int dtz_before(const Position* child, int dtz) noexcept nogil:
    """The DTZ of a move that does not zero, from that of the position after it."""
    if dtz == PROBE_FAILED or dtz == 0:
        return dtz
    if dtz == -1 and is_checkmate(child):
        return 1
    return -dtz - 1 if dtz > 0 else -dtz + 1


cdef int dtz_from_children(
    const Tablebases* tables, const Position* position, int wdl
) noexcept nogil:
    """The shortest win or the longest loss. OTHER_SIDE_ONLY if no move bears out a win."""
    cdef Move[MAX_MOVES] moves
    cdef Position child
    cdef int index, dtz, best = OTHER_SIDE_ONLY if wdl > 0 else signed_dtz(wdl, 1)
    for index in range(legal_moves(position, QUIET_MOVES, moves)):
        make_move(position, moves[index], &child)
        if child.halfmoves:
            dtz = dtz_before(&child, find_dtz(tables, &child, False))
            if dtz == PROBE_FAILED:
                return PROBE_FAILED
            if wdl < 0 or dtz > 0:
                best = min(best, dtz)
    return best


cdef int find_dtz(
    const Tablebases* tables, const Position* position, bint may_look_ahead
) noexcept nogil:
    cdef int wdl = probe_wdl(tables, position), zeroes, dtz
    if wdl == PROBE_FAILED or wdl == WDL_DRAW:
        return wdl
    if wdl > 0:
        zeroes = wins_by_zeroing(tables, position, wdl)
    else:
        zeroes = loses_by_en_passant(tables, position, wdl)
    if zeroes:
        return PROBE_FAILED if zeroes == PROBE_FAILED else signed_dtz(wdl, 1)
    cdef TableFile* file = first_usable(shelf_for(tables, material_of(position)).dtz)
    if file == NULL:
        return PROBE_FAILED
    dtz = stored_dtz(file, position, wdl)
    if dtz != OTHER_SIDE_ONLY:
        return dtz
    if not may_look_ahead:
        return failed_on(file)
    dtz = dtz_from_children(tables, position, wdl)
    if dtz == OTHER_SIDE_ONLY:      # the WDL file contradicts itself
        file = first_usable(shelf_for(tables, material_of(position)).wdl)
        return PROBE_FAILED if file == NULL else failed_on(file)
    return dtz


cdef inline int probe_dtz(const Tablebases* tables, const Position* position) noexcept nogil:
    """Plies until a capture, a pawn move or mate, with the result's sign; or PROBE_FAILED.

    It is 0 for a draw and -1 when mated. A file that counts in moves may give one ply too few.
    """
    return find_dtz(tables, position, True)
