# The gradient of the network's loss, and the optimiser of its rows. PyTorch, which works a layer at
# a time, would wait for memory and multiply mostly zeros.
#
# The way forward is the engine's, in its integers, so that the weights learn to bear the rounding.
#
# Uses _floats.h and _inputs.pyx.

from libc.math cimport expf, rintf, sqrtf
from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

include "_inputs.pyx"

cdef extern from "_floats.h" nogil:
    ctypedef struct Floats "ps_floats":
        pass
    Floats no_floats "ps_no_floats"()
    void add_scaled "ps_add_scaled"(Floats* to, const void* floats, float factor)
    float dot "ps_dot"(const float* some, const float* others, int count)
    void add_pairs "ps_add_pairs"(
        const uint32_t* words, const int32_t* places, int count, int tile, float* sums
    )
    uint32_t paired "ps_paired"(float upper, float lower)
    void fetch_early "ps_fetch_early"(const void* address)
    void accumulate "ps_accumulate"(
        const int16_t* rows, long width, const int16_t* inputs, int count, int16_t top, int16_t* to
    )
    int list_positive "ps_list_positive"(const int32_t* numbers, int first, int32_t* places, int at)

cdef enum:
    LANES = 16
    MOST_WIDTH = 2048
    MOST_INPUTS = 32 * INPUTS_PER_BUCKET
    CHUNK = 1024                # samples whose blame is kept, and then summed for each row
    TILE = 64                   # products that are summed at once, so that a chunk's fit the cache
    AHEAD = 4                   # rows whose slopes are fetched before their turn
    ONE = 255                   # of an accumulator
    PRODUCT_ONE = 127
    SECOND = 16
    THIRD = 32

cdef struct Head:               # of one output bucket: all after the first layer's weights
    float[SECOND] first_biases
    float[2 * SECOND][THIRD] second_weights
    float[THIRD] second_biases
    float[THIRD] last_weights
    float[SECOND] shortcuts
    float last_bias

cdef struct Room:
    Inputs[CHUNK] inputs
    int32_t[MOST_INPUTS + 2] starts
    int32_t[MOST_INPUTS + AHEAD] used               # the rows that have views
    int32_t[CHUNK * 2 * MOST_ACTIVE] views          # sorted by the row that they use

SCRATCH_PER_NEURON = CHUNK


cdef inline float clipped(float value) noexcept nogil:
    return min(max(value, <float>0), <float>1)


cdef inline float sigmoid(float value) noexcept nogil:
    return <float>1 / (<float>1 + expf(-min(max(value, <float>-30), <float>30)))


cdef inline float through_head(
    const Head* head, Head* slopes, float* sums, float target, float tail_weight
) noexcept nogil:
    """Returns the loss. The first layer's sums become their slopes."""
    cdef float[2 * SECOND] second, second_slopes
    cdef float[THIRD] third, third_slopes
    cdef float score = head.last_bias, chance, miss, gap, slope
    cdef Py_ssize_t index
    cdef Floats* own
    cdef Floats low = (<Floats*>head.second_biases)[0], high = (<Floats*>head.second_biases)[1]
    for index in range(SECOND):
        sums[index] += head.first_biases[index]
        second[index] = clipped(sums[index])
        second[SECOND + index] = min(sums[index] * sums[index], <float>1)
        score += sums[index] * head.shortcuts[index]
    for index in range(2 * SECOND):
        add_scaled(&low, head.second_weights[index], second[index])
        add_scaled(&high, head.second_weights[index] + LANES, second[index])
    (<Floats*>third)[0], (<Floats*>third)[1] = low, high
    for index in range(THIRD):
        third[index] = clipped(third[index])
        score += third[index] * head.last_weights[index]

    chance, gap = sigmoid(score), score - target
    miss = chance - sigmoid(target)
    slope = 2 * (miss * chance * (1 - chance) + tail_weight * gap)

    slopes.last_bias += slope
    for index in range(THIRD):
        third_slopes[index] = slope * head.last_weights[index] * (
            (third[index] > 0) & (third[index] < 1)
        )
    for index in range(THIRD):
        slopes.last_weights[index] += slope * third[index]
        slopes.second_biases[index] += third_slopes[index]
    for index in range(2 * SECOND):
        own = <Floats*>slopes.second_weights[index]
        add_scaled(own, third_slopes, second[index])
        add_scaled(own + 1, third_slopes + LANES, second[index])
        second_slopes[index] = dot(head.second_weights[index], third_slopes, THIRD)
    add_scaled(<Floats*>slopes.shortcuts, sums, slope)
    for index in range(SECOND):
        sums[index] = (
            slope * head.shortcuts[index]
            + second_slopes[index] * ((sums[index] > 0) & (sums[index] < 1))
            + second_slopes[SECOND + index] * 2 * sums[index] * (second[SECOND + index] < 1)
        )
    add_scaled(<Floats*>slopes.first_biases, sums, 1)
    return miss * miss + tail_weight * gap * gap


cdef inline void gather_blame(
    Room* room, int count, const uint32_t* blame, int width, int rows, float* row_slopes
) noexcept nogil:
    """Each row's slope is the sum of the blame of the views that use it."""
    cdef const uint32_t* words
    cdef float* slopes
    cdef int sample, side, piece, row, at, tile, lane, place, used = 0
    memset(room.starts, 0, (rows + 2) * sizeof(int32_t))
    for sample in range(count):
        for side in range(2):
            for piece in range(room.inputs[sample].counts[side]):
                room.starts[room.inputs[sample].rows[side][piece] + 2] += 1
    for row in range(rows):
        room.starts[row + 2] += room.starts[row + 1]
    for sample in range(count):
        for side in range(2):
            for piece in range(room.inputs[sample].counts[side]):
                row = room.inputs[sample].rows[side][piece]
                room.views[room.starts[row + 1]] = (2 * sample + side) * TILE
                room.starts[row + 1] += 1
    for row in range(rows):
        room.used[used] = row
        used += room.starts[row] < room.starts[row + 1]
    memset(room.used + used, 0, AHEAD * sizeof(int32_t))
    for tile in range(width // (2 * TILE)):
        words = blame + tile * 2 * CHUNK * TILE
        for at in range(2 * count * TILE // LANES):
            fetch_early(words + at * LANES)
        slopes = row_slopes + <Py_ssize_t>tile * rows * 2 * TILE
        for place in range(used):
            row, at = room.used[place], room.starts[room.used[place]]
            for lane in range(2 * TILE // LANES):
                fetch_early(slopes + room.used[place + AHEAD] * 2 * TILE + lane * LANES)
            add_pairs(
                words, room.views + at, room.starts[row + 1] - at, TILE, slopes + row * 2 * TILE
            )


def add_gradient(
    const uint8_t[:, ::1] boards,
    const uint8_t[::1] bucket_of,
    const float[::1] targets,
    const int16_t[:, :, :, ::1] table,
    int first_hazard,
    const int16_t[:, ::1] rows,
    const float[:, :, ::1] first_weights,
    const float[:, ::1] heads,
    float[:, :, ::1] row_slopes,
    float[:, :, ::1] first_slopes,
    float[:, ::1] head_slopes,
    uint32_t[::1] scratch,
    float tail_weight,
    float activity_weight,
):
    """Add the gradient of the sum of `model.losses` to the slopes.

    Returns that sum without the activity's part, and how many products were above zero. The rows'
    slopes go by tile, row, and the first factors of the tile's products before the second ones.
    """
    cdef int16_t[2][MOST_WIDTH] halves
    cdef int32_t[MOST_WIDTH] whole
    cdef int32_t[MOST_WIDTH + LANES] places
    cdef float[MOST_WIDTH] products, product_slopes
    cdef float[SECOND] sums
    cdef Floats even, odd
    cdef const Floats* weights
    cdef Floats* slopes
    cdef const int16_t* factors
    cdef uint32_t* words
    cdef Inputs* inputs
    cdef float slope, first, second
    cdef double loss = 0, activity = 0
    cdef int width = rows.shape[1], pairs = width // 2, active, bucket
    cdef Py_ssize_t sample, side, index, at, tile, count = targets.shape[0]
    cdef Room* room = <Room*>malloc(sizeof(Room))
    cdef uint32_t* blame = &scratch[0]
    if room == NULL:
        raise MemoryError
    with nogil:
        for sample in range(count):
            at = sample % CHUNK
            inputs = &room.inputs[at]
            find_inputs(&boards[sample, 0], &table[0, 0, 0, 0], first_hazard, inputs)
            for side in range(2):
                accumulate(
                    &rows[0, 0], width, inputs.rows[side], inputs.counts[side], ONE, halves[side]
                )
                for index in range(pairs):
                    whole[side * pairs + index] = halves[side][index] * halves[side][pairs + index]
            for index in range(width):
                products[index] = (whole[index] + 256 >> 9) * (<float>1 / PRODUCT_ONE)
            active = 0
            for index in range(width // LANES):
                active = list_positive(whole, index * LANES, places, active)
            activity += active

            bucket = bucket_of[inputs.pieces]
            weights = <const Floats*>&first_weights[bucket, 0, 0]
            even, odd = no_floats(), no_floats()
            for index in range(0, active - 1, 2):
                add_scaled(&even, weights + places[index], products[places[index]])
                add_scaled(&odd, weights + places[index + 1], products[places[index + 1]])
            if active & 1:
                add_scaled(&even, weights + places[active - 1], products[places[active - 1]])
            add_scaled(&even, &odd, 1)
            (<Floats*>sums)[0] = even
            loss += through_head(
                <const Head*>&heads[bucket, 0], <Head*>&head_slopes[bucket, 0], sums,
                targets[sample], tail_weight,
            )

            even, slopes = (<Floats*>sums)[0], <Floats*>&first_slopes[bucket, 0, 0]
            memset(product_slopes, 0, width * sizeof(float))
            for index in range(active):
                add_scaled(slopes + places[index], &even, products[places[index]])
                product_slopes[places[index]] = (
                    dot(<float*>(weights + places[index]), <float*>&even, SECOND) + activity_weight
                )
            for side in range(2):
                for tile in range(pairs // TILE):
                    words = blame + ((tile * CHUNK + at) * 2 + side) * TILE
                    factors = halves[side] + tile * TILE
                    for index in range(TILE):
                        slope = product_slopes[side * pairs + tile * TILE + index]
                        slope *= <float>1 / ONE
                        first, second = factors[index], factors[pairs + index]
                        words[index] = paired(
                            slope * (second if first < ONE else <float>0),
                            slope * (first if second < ONE else <float>0),
                        )
            if at == CHUNK - 1 or sample == count - 1:
                gather_blame(room, at + 1, blame, width, rows.shape[0], &row_slopes[0, 0, 0])
    free(room)
    return loss, activity


cdef inline void adam(
    float* state, const float* slopes, float rate, float keep, float first_share, float second_share
) noexcept nogil:
    """The state of a tile of a row: its weights, and their first and second moments."""
    cdef float mean, square
    cdef Py_ssize_t index
    for index in range(2 * TILE):
        mean, square = state[2 * TILE + index], state[4 * TILE + index]
        mean += first_share * (slopes[index] - mean)
        square += second_share * (slopes[index] * slopes[index] - square)
        state[index] = state[index] * keep - rate * mean / (sqrtf(square) + <float>1e-7)
        state[2 * TILE + index], state[4 * TILE + index] = mean, square


def step_rows(
    int tile,
    float[:, :, :, ::1] row_slopes,
    float[:, :, :, :, ::1] state,
    int16_t[:, ::1] rows,
    int king_buckets,
    float rate,
    float common_keep,
    float bucket_keep,
    float first_share,
    float second_share,
    float most,
):
    """AdamW for one tile. It uses up every thread's slopes, and rounds the new rows.

    The state goes by tile, input, and bucket. After the kings' buckets and the hazards' comes the
    part that the kings' share.
    """
    cdef float[2 * TILE] own, common
    cdef float* slopes
    cdef const float* shared
    cdef const float* weights
    cdef int16_t* row
    cdef float shares, weight
    cdef Py_ssize_t place, bucket, thread, index, factor, buckets = state.shape[2] - 1
    with nogil:
        for place in range(INPUTS_PER_BUCKET):
            memset(common, 0, sizeof(common))
            for bucket in range(buckets):
                memset(own, 0, sizeof(own))
                for thread in range(row_slopes.shape[0]):
                    slopes = &row_slopes[thread, tile, bucket * INPUTS_PER_BUCKET + place, 0]
                    for index in range(2 * TILE):
                        own[index] += slopes[index]
                        slopes[index] = 0
                if bucket < king_buckets:
                    for index in range(2 * TILE):
                        common[index] += own[index]
                adam(
                    &state[tile, place, bucket, 0, 0], own, rate,
                    bucket_keep if bucket < king_buckets else common_keep, first_share,
                    second_share,
                )
            shared = &state[tile, place, buckets, 0, 0]
            adam(<float*>shared, common, rate, common_keep, first_share, second_share)
            for bucket in range(buckets):
                shares = bucket < king_buckets
                for factor in range(2):
                    weights = &state[tile, place, bucket, 0, factor * TILE]
                    row = &rows[bucket * INPUTS_PER_BUCKET + place, tile * TILE]
                    row += factor * rows.shape[1] // 2
                    for index in range(TILE):
                        weight = ONE * (weights[index] + shares * shared[factor * TILE + index])
                        row[index] = <int16_t><int32_t>rintf(min(max(weight, -most), most))
