# One thread's chess search as Python sees it. `core/__init__.pyi` documents the methods.
#
# Uses core/_bitboards: load_shared, microseconds, scrambled
# Uses core/_worker: LARGE_PAGE, Worker, on_large_pages
# Uses _movegen: FIFTY_MOVES, Move, NO_MOVE, count_moves
# Uses _network: ChessNetwork
# Uses _accumulator: refresh_accumulator, Accumulator
# Uses _evaluate: MAX_EVAL, evaluate
# Uses _endings: with_ending_knowledge
# Uses _transpositions: INFINITE, MAX_PLY, AGE_STEP, MATE, ...
# Uses _picker: next_move
# Uses _node: Searcher, RootMove, NODES_ABOVE_ROOT, Node, ...
# Uses _search: prepare_moves
# Uses _root: deepen, keep_deepening, root_of, sort_root_moves
# Uses _position_api: ChessPosition
# Uses syzygy/_prober: SyzygyProber

MATE_SCORE = MATE
MOST_POINTS = MAX_EVAL
MAX_DEPTH = MAX_PLY - 1
TB_WIN_SCORE = TB_WIN


cdef class ChessWorker(Worker):
    cdef void* block
    cdef Searcher* searcher
    cdef ChessPosition root
    cdef ChessNetwork network   # these three are held for the pointers in `searcher`
    cdef SyzygyProber prober
    cdef object on_root_move

    def __cinit__(self, *_):
        self.block = calloc(1, sizeof(Searcher) + LARGE_PAGE)
        if self.block == NULL:
            raise MemoryError("cannot allocate a search thread")
        self.searcher = <Searcher*>on_large_pages(self.block, sizeof(Searcher))
        self.searcher.budget = &self.budget
        self.searcher.memory = &self.table.memory

    def __init__(self, Table table, ChessNetwork network not None):
        self.network = network
        self.searcher.refresh_cache.network = &network.network

    def __dealloc__(self):
        free(self.block)

    def set_root(self, ChessPosition root not None, moves, bint exhaustive=False, ranks=None):
        cdef Searcher* searcher = self.searcher
        cdef Node* node
        cdef int index
        wanted = None if moves is None else {root.find_move(move) for move in moves}
        if not (count_moves(&root.position) if wanted is None else wanted):
            raise ValueError("there is no move to search")
        self.root = root
        searcher.age = (searcher.age + AGE_STEP) % 256
        searcher.exhaustive = exhaustive
        searcher.salt = scrambled(exhaustive)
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
        node.improving = node.accumulated = node.tt_pv = True
        node.prepared = False
        refresh_accumulator(&searcher.refresh_cache, &node.position, searcher.accumulators)
        prepare_to_evaluate(searcher, node)
        if not node.position.checkers:
            node.static_eval = corrected_eval(searcher, node)
        searcher.root_count = searcher.root_depth = 0
        move = tt_probe(searcher.memory, table_key(searcher, node), 0).move
        prepare_moves(searcher, node, move, False)
        while move := next_move(&node.picker, &searcher.histories, &node.position):
            if wanted is None or move in wanted:
                self.add_root_move(move, ranks[root.name_of(move)] if ranks else 0)
        sort_root_moves(searcher.roots, searcher.root_count)

    def use_tables(self, SyzygyProber prober, int depth=1, int limit=0, bint fifty_move_rule=True):
        cdef Searcher* searcher = self.searcher
        self.prober = prober
        searcher.tables = NULL if prober is None else &prober.tables
        searcher.probe_depth, searcher.probe_limit = depth, limit
        searcher.fifty_move_rule = fifty_move_rule

    def announce_moves(self, listener, double after_seconds):
        cdef ChessPosition root = self.root
        self.on_root_move = lambda depth, move, number: listener(depth, root.name_of(move), number)
        self.searcher.on_root_move = NULL if listener is None else <void*>self.on_root_move
        self.searcher.announces_from = microseconds() + <uint64_t>(after_seconds * 1e6)

    cdef void add_root_move(self, Move move, int rank) noexcept:
        cdef RootMove* root = &self.searcher.roots[self.searcher.root_count]
        self.searcher.root_count += 1
        root.score = root.previous_score = -INFINITE
        root.ceiling, root.rank = INFINITE, rank
        root.haste = root.extra_plies = root.nodes = 0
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

    @property
    def tb_hits(self):
        return load_shared(&self.searcher.tb_hits)

    def unmated_moves(self):
        cdef const RootMove* roots = self.searcher.roots
        cdef int index
        return [
            self.root.name_of(roots[index].pv[0])
            for index in range(self.searcher.root_count)
            if roots[index].ceiling == INFINITE
        ]

    def best_lines(self, int count):
        cdef const RootMove* root
        cdef int rank, index
        lines = []
        for rank in range(min(count, self.searcher.root_count)):
            root = &self.searcher.roots[rank]
            moves = [self.root.name_of(root.pv[index]) for index in range(root.pv_length)]
            lines.append((None if root.score == -INFINITE else root.score, tuple(moves)))
        return lines

    def evaluate(self, ChessPosition position not None, bint knows_endings=False):
        cdef Accumulator accumulator
        refresh_accumulator(&self.searcher.refresh_cache, &position.position, &accumulator)
        cdef int score = evaluate(
            &self.searcher.refresh_cache, &position.position, &accumulator, NULL
        )
        if knows_endings and abs(score) <= MAX_EVAL:
            return with_ending_knowledge(&position.position, score)
        return score
