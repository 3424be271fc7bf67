# The predictor as Python sees it. `core/__init__.pyi` documents the methods.
#
# Uses _movegen: FIFTY_MOVES
# Uses chess/_position_api: ChessPosition, RECENT_MOVES
# Uses _inputs: Inputs
# Uses chess/_network: ChessNetwork
# Uses _foresight: Foresight
# Uses _scene: Scene, describe_board, recall, set_scene, ...
# Uses _move_facts: describe_move
# Uses _predictor: BOARD_ROWS, MOVE_ROWS, Predictor, Attitude, ...

PREDICTOR_SHAPE = {
    "board_rows": BOARD_ROWS, "move_rows": MOVE_ROWS, "board": BOARD_WIDTH, "move": MOVE_WIDTH,
    "direct": DIRECT_WIDTH, "hidden": HIDDEN_WIDTH, "row_one": ROW_ONE,
    "weight_one": LAYER_WEIGHT_ONE,
}
LOGIT_ONE = SIGNAL_ONE


def load_predictor(bytes weights not None):
    if len(weights) != <Py_ssize_t>sizeof(Predictor):
        raise ValueError(f"expected {sizeof(Predictor)} bytes of weights, not {len(weights)}")
    memcpy(&predictor, <const char*>weights, sizeof(Predictor))


cdef class Observer:
    cdef Scene scene
    cdef Foresight foresight
    cdef ChessNetwork network

    def __cinit__(self, ChessNetwork network not None):
        self.network = network
        self.foresight.refresh_cache.network = &network.network
    cdef Inputs latest

    cdef look_at_board(self, ChessPosition position, int rating, int recalled):
        cdef uint64_t[FIFTY_MOVES] keys
        cdef int index, earlier = len(position.earlier_keys) if recalled else 0
        for index in range(earlier):
            keys[index] = position.earlier_keys[index]
        set_scene(&self.scene, &position.position)
        recall(&self.scene, &position.past, min(recalled, position.past.count))
        weigh_choices(&self.scene, &self.foresight, keys, earlier)
        describe_board(&self.latest, &self.scene, rating, min(max(position.fullmove, 1), 1000))
        assert self.latest.first_free <= BOARD_ROWS

    cdef look_at_move(self, int index):
        describe_move(&self.latest, &self.scene, &self.scene.choices[index])
        assert self.latest.first_free <= MOVE_ROWS

    cdef bytes latest_rows(self):
        return (<char*>self.latest.rows)[:(self.latest.count + 1) * sizeof(uint16_t)]

    def inputs(self, ChessPosition position not None, int rating, int recalled=RECENT_MOVES):
        self.look_at_board(position, rating, recalled)
        lists = [self.latest_rows()]
        for index in range(self.scene.count):
            self.look_at_move(index)
            lists.append(self.latest_rows())
        return lists

    def logits(self, ChessPosition position not None, int rating):
        cdef Attitude attitude
        cdef int index
        self.look_at_board(position, rating, RECENT_MOVES)
        take_attitude(&attitude, &self.latest)
        found = {}
        for index in range(self.scene.count):
            self.look_at_move(index)
            name = position.name_of(self.scene.choices[index].move)
            found[name] = logit_of(&attitude, &self.latest)
        return found
