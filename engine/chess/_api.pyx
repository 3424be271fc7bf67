# Chess as Python sees it. `core/__init__.pyi` documents the methods.
#
# Uses core/_bitboards: SQUARE_NAMES, bit, RANK_1, lowest, ...
# Uses core/_worker: LARGE_PAGE, Worker, on_large_pages
# Uses core/_handicap: flaws_from
# Uses _attacks: WHITE, KING, PAWN, forward, ...
# Uses _movegen: Position, Move, pieces_of, legal_moves, ...
# Uses _network: refresh_half, Accumulator
# Uses _evaluate: evaluate, MAX_EVAL
# Uses _transpositions: MAX_PLY, INFINITE, AGE_STEP, MATE, ...
# Uses _ordering: next_move
# Uses _corrections: find_corrections
# Uses _node: Searcher, FIFTY_MOVES, NODES_ABOVE_ROOT, RootMove, ...
# Uses _search: prepare_moves
# Uses _root: deepen, keep_deepening, root_of

cdef enum:
    MAX_HALFMOVES = 1000000

PIECE_LETTERS = " pnbrqk"
COLOR_NAMES = ("White", "Black")
MATE_SCORE = MATE
MOST_POINTS = MAX_EVAL
MAX_DEPTH = MAX_PLY - 1


cdef class ChessPosition:
    cdef Position position
    cdef tuple earlier_keys     # since the last capture or pawn move, oldest first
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
        make_move(&self.position, self.find_move(move), &child.position)
        child.position.reversible = min(child.position.reversible, FIFTY_MOVES)
        child.earlier_keys = ()
        if child.position.reversible:
            child.earlier_keys = (*self.earlier_keys, self.position.key)[-FIFTY_MOVES:]
        child.chess960 = self.chess960
        child.fullmove = self.fullmove + self.position.turn
        return child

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


cdef class ChessWorker(Worker):
    cdef void* block
    cdef Searcher* searcher
    cdef ChessPosition root

    def __cinit__(self):
        self.block = calloc(1, sizeof(Searcher) + LARGE_PAGE)
        if self.block == NULL:
            raise MemoryError("cannot allocate a search thread")
        self.searcher = <Searcher*>on_large_pages(self.block, sizeof(Searcher))
        self.searcher.budget = &self.budget
        self.searcher.memory = &self.table.memory

    def __dealloc__(self):
        free(self.block)

    def set_root(self, ChessPosition root not None, moves, bint exhaustive=False, handicap=None):
        cdef Searcher* searcher = self.searcher
        cdef Node* node
        cdef int index
        wanted = None if moves is None else {root.find_move(move) for move in moves}
        if not (count_moves(&root.position) if wanted is None else wanted):
            raise ValueError("there is no move to search")
        self.root = root
        searcher.age = (searcher.age + AGE_STEP) % 256
        searcher.exhaustive = exhaustive
        searcher.flawed = handicap is not None
        searcher.flaws = flaws_from(handicap)
        searcher.salt = scrambled(searcher.flaws.seed + exhaustive)
        for index in range(NODES_ABOVE_ROOT + MAX_PLY + 2):
            node = &searcher.nodes[index]
            node.ply = index - NODES_ABOVE_ROOT
            node.static_eval = NO_SCORE
            node.move = node.killer = node.excluded = NO_MOVE
            node.continuation = searcher.histories.continuation[0]
        for index, key in enumerate((*root.earlier_keys, root.key)):
            searcher.keys[FIFTY_MOVES - len(root.earlier_keys) + index] = key

        node = root_of(searcher)
        node.position = root.position
        node.improving = node.prepared = node.tt_pv = True
        find_corrections(&node.corrections, &searcher.corrections, &node.position, 0)
        for index in range(2):
            refresh_half(searcher.refresh_cache, index, &node.position, searcher.accumulators)
        if not node.position.checkers:
            node.static_eval = corrected_eval(searcher, node)
        searcher.root_count = 0
        move = tt_probe(searcher.memory, table_key(searcher, node), 0).move
        prepare_moves(searcher, node, move, False)
        while move := next_move(&node.picker, &searcher.histories, &node.position):
            if wanted is None or move in wanted:
                self.add_root_move(move)

    cdef void add_root_move(self, Move move) noexcept:
        cdef RootMove* root = &self.searcher.roots[self.searcher.root_count]
        self.searcher.root_count += 1
        root.score = root.previous_score = -INFINITE
        root.nodes = 0
        root.pv[0] = move
        root.pv_length = 1

    def deepen(self, int depth, int lines):
        cdef bint finished
        with nogil:
            finished = deepen(self.searcher, min(max(depth, 1), MAX_PLY - 1), lines)
        return finished

    def keep_deepening(self, int step, int lines):
        with nogil:
            keep_deepening(self.searcher, min(max(step, 1), 4), lines)

    @property
    def seldepth(self):
        return self.searcher.seldepth

    @property
    def nodes_on_best_move(self):
        return self.searcher.roots[0].nodes

    def best_lines(self, int count):
        cdef const RootMove* root
        cdef int rank, index
        lines = []
        for rank in range(min(count, self.searcher.root_count)):
            root = &self.searcher.roots[rank]
            moves = [self.root.name_of(root.pv[index]) for index in range(root.pv_length)]
            lines.append((None if root.score == -INFINITE else root.score, tuple(moves)))
        return lines

    def evaluate(self, ChessPosition position not None):
        cdef Accumulator accumulator
        cdef int side
        for side in range(2):
            refresh_half(self.searcher.refresh_cache, side, &position.position, &accumulator)
        return evaluate(&position.position, &accumulator)
