# The move predictor's network, in integers, so that every machine gets the same numbers.
#
# The board's facts give a context and a set of tastes. Each move's facts, in that context, give its
# qualities, and the tastes weigh them into a logit. docs/levels.md says how the weights are made.
#
# Uses _inputs: Inputs

cdef enum:
    BOARD_ROWS = 2624           # room for the values of all facts
    MOVE_ROWS = 5376
    BOARD_WIDTH = 192
    MOVE_WIDTH = 160
    DIRECT_WIDTH = 32           # qualities that are plain sums of a move's rows
    HIDDEN_WIDTH = 64           # and those that pass through a layer
    QUALITIES = HIDDEN_WIDTH + DIRECT_WIDTH
    ROW_ONE = 64                # the fixed-point 1 of rows and biases
    LAYER_WEIGHT_ONE = 128
    SIGNAL_ONE = 256            # of neurons and logits

cdef struct Predictor:
    int8_t[BOARD_ROWS][BOARD_WIDTH] board_rows
    int8_t[MOVE_ROWS][MOVE_WIDTH + DIRECT_WIDTH] move_rows
    int8_t[(BOARD_WIDTH + 1) * BOARD_WIDTH] board_layer   # each neuron's weights, then the biases
    int8_t[(BOARD_WIDTH + 1) * MOVE_WIDTH] context
    int8_t[(BOARD_WIDTH + 1) * QUALITIES] tastes
    int8_t[(MOVE_WIDTH + 1) * HIDDEN_WIDTH] move_layer

cdef struct Attitude:           # to the moves of one position
    int32_t[MOVE_WIDTH] context
    int32_t[QUALITIES] tastes

cdef Predictor predictor


cdef inline void sum_rows(
    int32_t* sums, const int8_t* table, int width, const Inputs* inputs
) noexcept nogil:
    cdef const int8_t* row
    cdef int index, at
    memset(sums, 0, width * sizeof(int32_t))
    for index in range(inputs.count):
        row = table + inputs.rows[index] * width
        for at in range(width):
            sums[at] += row[at] * (SIGNAL_ONE // ROW_ONE)


cdef inline void rectify(int32_t* signals, int count) noexcept nogil:
    cdef int at
    for at in range(count):
        signals[at] = max(signals[at], 0)


cdef void apply_layer(
    int32_t* results, int count, const int8_t* layer, const int32_t* signals, int width
) noexcept nogil:
    cdef int64_t total
    cdef int index, at
    for index in range(count):
        total = 0
        for at in range(width):
            total += <int64_t>layer[index * width + at] * signals[at]
        total = total // LAYER_WEIGHT_ONE + layer[count * width + index] * (SIGNAL_ONE // ROW_ONE)
        results[index] = <int32_t>total


cdef void take_attitude(Attitude* attitude, const Inputs* board) noexcept nogil:
    cdef int32_t[BOARD_WIDTH] signals, more
    cdef int at
    sum_rows(signals, predictor.board_rows[0], BOARD_WIDTH, board)
    rectify(signals, BOARD_WIDTH)
    apply_layer(more, BOARD_WIDTH, predictor.board_layer, signals, BOARD_WIDTH)
    for at in range(BOARD_WIDTH):
        signals[at] += max(more[at], 0)
    apply_layer(attitude.context, MOVE_WIDTH, predictor.context, signals, BOARD_WIDTH)
    apply_layer(attitude.tastes, QUALITIES, predictor.tastes, signals, BOARD_WIDTH)


cdef int64_t logit_of(const Attitude* attitude, const Inputs* move) noexcept nogil:
    cdef int32_t[MOVE_WIDTH + DIRECT_WIDTH] signals
    cdef int32_t[QUALITIES] qualities
    cdef int64_t total = 0
    cdef int at
    sum_rows(signals, predictor.move_rows[0], MOVE_WIDTH + DIRECT_WIDTH, move)
    for at in range(MOVE_WIDTH):
        signals[at] = max(signals[at] + attitude.context[at], 0)
    apply_layer(qualities, HIDDEN_WIDTH, predictor.move_layer, signals, MOVE_WIDTH)
    rectify(qualities, HIDDEN_WIDTH)
    memcpy(qualities + HIDDEN_WIDTH, signals + MOVE_WIDTH, DIRECT_WIDTH * sizeof(int32_t))
    for at in range(QUALITIES):
        total += <int64_t>qualities[at] * attitude.tastes[at]
    return total // SIGNAL_ONE
