# The result of each move at the root, given the game so far, and which moves the search may play.
#
# While there is time to spare, all winning moves rank alike, since the least DTZ often gives a
# piece away. After a repetition, known or possible, or late in the count, only the least DTZ will
# do. It falls with every move, so no position comes up a third time, and rounding costs one ply
# in all.
#
# Uses core/_bitboards: several
# Uses _movegen: Position, FIFTY_MOVES, Move, make_move, ...
# Uses chess/_evaluate: is_bare, non_pawn_pieces
# Uses _catalogue: Tablebases
# Uses _probe: WDL_DRAW, PROBE_FAILED, WDL_WIN, probe_wdl, ...
# Uses chess/_position_api: ChessPosition

cdef enum:
    RANKS_PER_RESULT = PROBE_FAILED
    SPARE_PLIES = 10            # of the fifty moves, left over by a win that may still dawdle
    SHORTEST_CYCLE = 4
    ASSUMED_DTZ = 50            # without DTZ files
    MOST_SETTLED = 128          # positions looked into to see whether a DTZ was rounded


cdef int dtz_of_move(const Tablebases* tables, const Position* child) noexcept nogil:
    if child.halfmoves:
        return dtz_before(child, probe_dtz(tables, child))
    cdef int wdl = probe_wdl(tables, child)
    return PROBE_FAILED if wdl == PROBE_FAILED else signed_dtz(-wdl, 1)


cdef bint may_have_repeated(const Position* root) noexcept nogil:
    """A client that sends only the FEN hides the moves. But a search mates a bare king with a
    piece to spare long before it repeats, and the least DTZ would give that piece away."""
    cdef bint has_spare = several(non_pawn_pieces(root, root.turn)) and straight_sliders(root) != 0
    if has_spare and is_bare(root, root.turn ^ 1):
        return False
    return root.halfmoves - root.reversible >= SHORTEST_CYCLE


cdef class Ranker:
    cdef const Tablebases* tables
    cdef const Position* root
    cdef bint fifty_move_rule
    cdef bint must_hurry
    cdef dict occurrences       # by key, since the last capture or pawn move
    cdef dict settled           # by key, the answers of `zeroes_within`

    cdef void begin(self, const Tablebases* tables, ChessPosition root, bint fifty_move_rule):
        self.tables, self.root, self.fifty_move_rule = tables, &root.position, fifty_move_rule
        self.occurrences, self.settled = {}, {}
        self.must_hurry = may_have_repeated(&root.position)
        for key in (*root.earlier_keys, root.key):
            self.must_hurry |= key in self.occurrences
            self.occurrences[key] = self.occurrences.get(key, 0) + 1

    cdef bint ends_in_draw(self, const Position* position):
        if self.fifty_move_rule and position.halfmoves >= FIFTY_MOVES:
            return not is_checkmate(position)
        return self.occurrences.get(position.key, 0) >= 2

    cdef bint allows_draw(self, const Position* child):
        cdef Move[MAX_MOVES] moves
        cdef Position reply
        cdef int index
        for index in range(legal_moves(child, QUIET_MOVES, moves)):
            make_move(child, moves[index], &reply)
            if self.ends_in_draw(&reply):
                return True
        return False

    cdef bint zeroes_within(self, const Position* child, int dtz, int plies):
        """Whether the move to this child, of this DTZ, needs no more plies than these.

        Where the ply that rounding may hide would decide, the lines of best play are followed.
        If they are too many, the file is believed.
        """
        cdef Move[MAX_MOVES] moves
        cdef Position reply
        cdef int index, reply_dtz
        cdef bint winner_replies = dtz < 0, answer = not winner_replies
        if abs(dtz) != plies or plies == 1:
            return abs(dtz) <= plies
        if child.key in self.settled or len(self.settled) >= MOST_SETTLED:
            return self.settled.get(child.key, True)
        self.settled[child.key] = True
        for index in range(legal_moves(child, ALL_MOVES, moves)):
            make_move(child, moves[index], &reply)
            reply_dtz = dtz_of_move(self.tables, &reply)
            if reply_dtz > 0 or not winner_replies:
                if self.zeroes_within(&reply, reply_dtz, plies - 1) == winner_replies:
                    answer = winner_replies
                    break
        self.settled[child.key] = answer
        return answer

    cdef int result_by_dtz(self, const Position* child, int dtz):
        cdef int left = max(FIFTY_MOVES - self.root.halfmoves, 1), wdl = WDL_WIN
        if dtz == 0:
            return WDL_DRAW
        if self.fifty_move_rule and not self.zeroes_within(child, dtz, left):
            wdl = WDL_CURSED_WIN
        return wdl if dtz > 0 else -wdl

    cdef int rank(self, int wdl, int plies):
        """A loser too plays by DTZ, once a slow winner might run out of moves."""
        cdef int left = FIFTY_MOVES - self.root.halfmoves
        if wdl == WDL_WIN and not self.must_hurry and plies + SPARE_PLIES <= left:
            plies = 0
        if wdl == WDL_DRAW or wdl == WDL_LOSS and 2 * plies < left:
            plies = 0
        return wdl * RANKS_PER_RESULT + (-plies if wdl > 0 else plies)

    cdef tuple judge(self, Move move, bint by_dtz):
        """The move's result and rank, or None if a table is lacking."""
        cdef Position child
        cdef int found, wdl, plies
        make_move(self.root, move, &child)
        if self.ends_in_draw(&child):
            return <int>WDL_DRAW, self.rank(WDL_DRAW, 0)
        with nogil:     # it may wait for the disk
            found = dtz_of_move(self.tables, &child) if by_dtz else probe_wdl(self.tables, &child)
        if found == PROBE_FAILED:
            return None
        if by_dtz:
            wdl, plies = self.result_by_dtz(&child, found), abs(found)
        else:
            wdl = -found if self.fifty_move_rule else WDL_WIN * ((found < 0) - (found > 0))
            plies = ASSUMED_DTZ if child.halfmoves and not is_checkmate(&child) else 1
        if wdl > 0 and self.allows_draw(&child):
            wdl = WDL_DRAW
        return wdl, self.rank(wdl, plies)
