# A chess position as Python sees it. `core/__init__.pyi` documents the methods.
#
# Uses core/_bitboards: SQUARE_NAMES, bit, RANK_1, lowest, ...
# Uses _attacks: WHITE, KING, PAWN, forward, ...
# Uses _movegen: Position, Move, FIFTY_MOVES, pieces_of, ...
# Uses _endings: is_certain_draw, is_drawish
# Uses _transpositions: MAX_PLY

cdef enum:
    MAX_HALFMOVES = 1000000
    RECENT_MOVES = 4

cdef struct Past:               # the last moves, latest first, and the positions before them
    Position[RECENT_MOVES] positions
    Move[RECENT_MOVES] moves
    int count

PIECE_LETTERS = " pnbrqk"
COLOR_NAMES = ("White", "Black")
RECALLED_PLIES = RECENT_MOVES
FIFTY_MOVE_PLIES = FIFTY_MOVES


cdef class ChessPosition:
    cdef Position position
    cdef tuple earlier_keys     # since the last capture or pawn move, oldest first
    cdef Past past
    cdef readonly bint chess960
    cdef readonly object fullmove

    def __init__(
        self, pieces, bint white_to_move, uint64_t castling, en_passant, halfmoves, fullmove,
        bint chess960,
    ):
        cdef Position* position = &self.position
        memset(position, 0, sizeof(Position))
        self.earlier_keys = ()
        self.chess960 = chess960
        self.fullmove = fullmove
        for square, letter in pieces.items():
            if square not in range(64) or letter not in tuple("PNBRQKpnbrqk"):
                raise ValueError(f"no piece {letter!r} can stand on square {square!r}")
            put(position, letter.islower(), PIECE_LETTERS.index(letter.lower()), square)
        position.turn = WHITE if white_to_move else BLACK
        position.key ^= 0 if white_to_move else TURN_KEY
        position.halfmoves = min(max(halfmoves, 0), MAX_HALFMOVES)
        require_playable(position)
        find_checks_and_pins(position)
        set_castling(position, possible_castling(position, castling))
        if en_passant is not None and was_just_crossed(position, bit(en_passant & 63)):
            offer_en_passant(position, bit(en_passant & 63))

    cdef str name_of(self, Move move):
        cdef int origin = origin_of(move), target = target_of(move)
        # In ordinary chess the king names its own destination, if it stands where it should.
        if flag_of(move) == CASTLING and not self.chess960 and file_of(origin) == 4:
            target = castled_king(origin, target)
        promotion = PIECE_LETTERS[promotion_of(move)].strip()
        return SQUARE_NAMES[origin] + SQUARE_NAMES[target] + promotion

    cdef Move find_move(self, str name) except NO_MOVE:
        cdef Move[MAX_MOVES] moves
        cdef int index, origin, rook, count = legal_moves(&self.position, ALL_MOVES, moves)
        for index in range(count):
            if name.startswith(SQUARE_NAMES[origin_of(moves[index])]):
                if self.name_of(moves[index]) == name:
                    return moves[index]
        # Clients mix up the two ways to write castling.
        for index in range(count):
            origin, rook = origin_of(moves[index]), target_of(moves[index])
            if flag_of(moves[index]) == CASTLING:
                for target in (rook, castled_king(origin, rook)):
                    if target != origin and name == SQUARE_NAMES[origin] + SQUARE_NAMES[target]:
                        return moves[index]
        raise ValueError(f"illegal move {name}")

    @property
    def white_to_move(self):
        return self.position.turn == WHITE

    @property
    def castling(self):
        return self.position.castling

    @property
    def en_passant(self):
        return lowest(self.position.en_passant) if self.position.en_passant else None

    @property
    def halfmoves(self):
        return self.position.halfmoves

    @property
    def checkers(self):
        return self.position.checkers

    @property
    def key(self):
        return self.position.key

    def pieces(self):
        cdef uint64_t rest = occupancy(&self.position)
        cdef int square
        pieces = {}
        while rest:
            square = pop_lowest(&rest)
            letter = PIECE_LETTERS[self.position.kinds[square]]
            pieces[square] = letter.upper() if self.position.colors[WHITE] & bit(square) else letter
        return pieces

    def squares(self):
        cdef char[64] letters
        cdef int square, white
        for square in range(64):
            white = self.position.colors[WHITE] >> square & 1
            letters[square] = (<const char*>b".pnbrqk.PNBRQK")[
                KINDS * white + self.position.kinds[square]
            ]
        return letters[:64].decode("ascii")

    def legal_moves(self):
        cdef Move[MAX_MOVES] moves
        cdef int index, count = legal_moves(&self.position, ALL_MOVES, moves)
        return [self.name_of(moves[index]) for index in range(count)]

    def normalized(self, str move not None):
        return self.name_of(self.find_move(move))

    def after(self, str move not None):
        cdef ChessPosition child = ChessPosition.__new__(ChessPosition)
        cdef Past* past = &child.past
        past.positions[0], past.moves[0] = self.position, self.find_move(move)
        memcpy(past.positions + 1, self.past.positions, (RECENT_MOVES - 1) * sizeof(Position))
        memcpy(past.moves + 1, self.past.moves, (RECENT_MOVES - 1) * sizeof(Move))
        past.count = min(self.past.count + 1, RECENT_MOVES)
        make_move(&self.position, past.moves[0], &child.position)
        child.position.reversible = min(child.position.reversible, FIFTY_MOVES)
        child.earlier_keys = ()
        if child.position.reversible:
            child.earlier_keys = (*self.earlier_keys, self.position.key)[-FIFTY_MOVES:]
        child.chess960 = self.chess960
        child.fullmove = self.fullmove + self.position.turn
        return child

    def passed(self):
        cdef ChessPosition child = ChessPosition.__new__(ChessPosition)
        if self.position.checkers or not count_moves(&self.position):
            raise ValueError("a side in check, or with no move, cannot pass")
        make_null_move(&self.position, &child.position)
        child.earlier_keys = ()
        child.chess960 = self.chess960
        child.fullmove = self.fullmove + self.position.turn
        return child

    def is_certain_draw(self):
        return is_certain_draw(&self.position)

    def is_dead(self):
        cdef const Position* position = &self.position
        if not count_moves(position):
            return not position.checkers
        return (
            position.halfmoves >= FIFTY_MOVES
            or position.key in self.earlier_keys
            or is_drawish(position)
        )

    def perft(self, int depth):
        cdef uint64_t total
        if depth > MAX_PLY:
            raise ValueError(f"perft goes at most {MAX_PLY} plies deep")
        with nogil:
            total = perft(&self.position, depth)
        return total


cdef require_playable(Position* position):
    """Refuse what move generation could not cope with."""
    cdef int color, kings
    cdef uint64_t misplaced = position.pieces[PAWN] & (RANK_1 | RANK_8)
    for color in range(2):
        kings = popcount(pieces_of(position, color, KING))
        if kings != 1:
            raise ValueError(f"{COLOR_NAMES[color]} has {f'{kings} kings' if kings else 'no king'}")
        if popcount(position.colors[color]) > MAX_PIECES:
            raise ValueError(f"{COLOR_NAMES[color]} has more than {<int>MAX_PIECES} pieces")
    if misplaced:
        raise ValueError(f"the pawn on {SQUARE_NAMES[lowest(misplaced)]} is on a back rank")
    color = position.turn ^ 1
    cdef uint64_t attackers = attackers_of(position, king_of(position, color), occupancy(position))
    if attackers & position.colors[position.turn]:
        raise ValueError(f"{COLOR_NAMES[color]} is in check but is not to move")


cdef uint64_t possible_castling(const Position* position, uint64_t claimed) noexcept:
    """Of the claimed rooks, at most one on each side of a king that is on its first rank."""
    cdef uint64_t kept = 0, king, home, rooks
    cdef int color
    for color in range(2):
        king, home = pieces_of(position, color, KING), seen_by(color, RANK_1)
        rooks = claimed & home & pieces_of(position, color, ROOK) if king & home else 0
        if rooks & (king - 1):
            kept |= bit(lowest(rooks))
        if rooks & ~(king - 1):
            kept |= bit(highest(rooks))
    return kept


cdef bint was_just_crossed(const Position* position, uint64_t square) noexcept:
    """Whether a pawn of the other side can have come over this square with a double step."""
    cdef int us = position.turn
    return (
        square & seen_by(us, RANK_6)
        and forward(square, us ^ 1) & pieces_of(position, us ^ 1, PAWN)
        and not (square | forward(square, us)) & occupancy(position)
    )
