# Pawn wars as Python sees it. `core/__init__.pyi` documents the methods.
#
# Uses core/_bitboards: flip_files, SQUARE_NAMES, RANK_1, RANK_3, ...
# Uses core/_worker: Worker
# Uses _moves: PawnMove, MAX_PAWN_MOVES, UNDECIDED, pawn_outcome, ...
# Uses _facts: address_of, store_proof
# Uses _handicap: flaws_from
# Uses _solver: Solver, Option, prove, try_moves
# Uses _distance: ends_within
# Uses _guess: SEEN_WIN, CENTIPAWNS_PER_LOG_ODDS, MAX_GUESS, guess_option, ...

MOST_GUESS = MAX_GUESS
GUESS_PER_LOG_ODDS = CENTIPAWNS_PER_LOG_ODDS


cdef class PawnPosition:
    cdef Pawns pawns
    cdef PawnRules switches
    cdef readonly bint white_to_move
    cdef readonly object rules

    def __init__(self, uint64_t white, uint64_t black, bint white_to_move, rules, en_passant=None):
        if white & black or white & RANK_1 or black & RANK_8:
            raise ValueError("two pawns share a square, or one is on its own first rank")
        self.rules = rules
        self.switches.double_step = RANK_3 if rules.double_step else 0
        self.switches.en_passant = rules.double_step and rules.en_passant
        self.switches.no_move_loses = rules.no_move == "loss"
        self.white_to_move = white_to_move
        self.pawns.us = self.turned(white if white_to_move else black)
        self.pawns.them = self.turned(black if white_to_move else white)
        self.pawns.en_passant = 0
        cdef uint64_t crossed
        if en_passant is not None and self.switches.en_passant:
            crossed = self.turned(bit(en_passant & 63)) & RANK_6
            if not (crossed | crossed << 8) & (self.pawns.us | self.pawns.them):
                self.pawns.en_passant = crossed & (self.pawns.them & beside(self.pawns.us)) << 8

    cdef uint64_t turned(self, uint64_t squares) noexcept:
        """Convert between White's view of the board and the mover's."""
        return squares if self.white_to_move else flip_ranks(squares)

    cdef str name_of(self, PawnMove move):
        cdef int turn = 0 if self.white_to_move else 56
        name = SQUARE_NAMES[move.origin ^ turn] + SQUARE_NAMES[move.target ^ turn]
        return name + "q" if rank_of(move.target) == 7 else name

    cdef int list_moves(self, PawnMove* moves) noexcept:
        if pawn_outcome(&self.pawns, &self.switches) != UNDECIDED:
            return 0
        return list_pawn_moves(&self.pawns, &self.switches, moves)

    cdef PawnMove find_move(self, str name) except *:
        cdef PawnMove[MAX_PAWN_MOVES] moves
        cdef int index
        for index in range(self.list_moves(moves)):
            if self.name_of(moves[index]) in (name, name + "q"):
                return moves[index]
        raise ValueError(f"illegal move {name}")

    cdef PawnPosition child(self, PawnMove move):
        cdef PawnPosition child = PawnPosition.__new__(PawnPosition)
        child.pawns = after_pawn_move(&self.pawns, &self.switches, move)
        child.switches = self.switches
        child.rules = self.rules
        child.white_to_move = not self.white_to_move
        return child

    @property
    def white(self):
        return self.turned(self.pawns.us if self.white_to_move else self.pawns.them)

    @property
    def black(self):
        return self.turned(self.pawns.them if self.white_to_move else self.pawns.us)

    @property
    def en_passant(self):
        return lowest(self.turned(self.pawns.en_passant)) if self.pawns.en_passant else None

    @property
    def halfmoves(self):
        return 0

    @property
    def key(self):
        return pawn_key(&self.pawns) ^ self.white_to_move

    def mover_view(self, bint mirrored=False):
        cdef const Pawns* pawns = &self.pawns
        if mirrored:
            return flip_files(pawns.us), flip_files(pawns.them), flip_files(pawns.en_passant)
        return pawns.us, pawns.them, pawns.en_passant

    def outcome(self):
        cdef int outcome = pawn_outcome(&self.pawns, &self.switches)
        return None if outcome == UNDECIDED else outcome

    def legal_moves(self):
        cdef PawnMove[MAX_PAWN_MOVES] moves
        return [self.name_of(moves[index]) for index in range(self.list_moves(moves))]

    def children(self):
        cdef PawnMove[MAX_PAWN_MOVES] moves
        cdef int index, count = self.list_moves(moves)
        return {self.name_of(moves[index]): self.child(moves[index]) for index in range(count)}

    def normalized(self, str move not None):
        return self.name_of(self.find_move(move))

    def after(self, str move not None):
        return self.child(self.find_move(move))

    def passed(self):
        require_unfinished(self)
        return PawnPosition(self.white, self.black, not self.white_to_move, self.rules)

    def perft(self, int depth):
        cdef uint64_t total
        with nogil:
            total = pawn_perft(&self.pawns, &self.switches, depth)
        return total


cdef class PawnWorker(Worker):
    cdef Solver* solver
    cdef public bint has_company

    def __cinit__(self):
        self.solver = <Solver*>calloc(1, sizeof(Solver))
        if self.solver == NULL:
            raise MemoryError("cannot allocate a solver")
        self.solver.budget = &self.budget
        self.solver.memory = &self.table.memory

    def __dealloc__(self):
        free(self.solver)

    cdef int take_up(self, PawnPosition position, int goal=WIN) noexcept:
        """Adopt the position's rules, and return the goal as they know it."""
        self.solver.rules = position.switches
        self.solver.has_company = self.has_company
        return WIN if goal > DRAW or position.switches.no_move_loses else DRAW

    def prove(self, PawnPosition position not None, int goal):
        cdef float proof
        goal = self.take_up(position, goal)
        with nogil:
            proof = prove(self.solver, &position.pawns, goal, 0)
        return proof

    def find_move(self, PawnPosition position not None, int goal):
        cdef float proof
        require_unfinished(position)
        goal = self.take_up(position, goal)
        with nogil:
            proof = try_moves(self.solver, &position.pawns, goal, 0)
            if proof:
                store_proof(address_of(self.solver.memory, &position.pawns), goal, proof)
        if not proof:
            return None
        return proof, position.name_of(self.solver.chosen[0]) if proof > 0 else None

    def ends_within(self, PawnPosition position not None, int plies):
        cdef bint ends
        self.take_up(position)
        if plies < 0:
            return False
        if plies >= MAX_PAWN_PLIES:
            return True
        with nogil:
            ends = ends_within(self.solver, &position.pawns, plies, 0)
        return None if self.budget.spent else ends

    def guess(self, PawnPosition position not None, int depth, moves, int exact, handicap=None):
        cdef Option[MAX_PAWN_MOVES] options
        cdef int index, alpha, score
        require_unfinished(position)
        self.take_up(position)
        self.solver.flaws = flaws_from(handicap)
        cdef int count = rate_options(self.solver, &position.pawns, 0)
        memcpy(options, self.solver.options[0], count * sizeof(Option))
        scores = []
        for index in range(count):
            name = position.name_of(options[index].move)
            if name not in moves:
                continue
            alpha = scores[exact - 1][1] if 0 < exact <= len(scores) else -SEEN_WIN - 1
            with nogil:
                score = guess_option(self.solver, options + index, alpha, SEEN_WIN + 1, depth, 0)
            if depth > 1 and self.budget.spent:
                return None
            scores.append((name, score))
            scores.sort(key=lambda entry: -entry[1])
        return scores


cdef require_unfinished(PawnPosition position):
    if pawn_outcome(&position.pawns, &position.switches) != UNDECIDED:
        raise ValueError("the game is over")
