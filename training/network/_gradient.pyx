# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# The gradient of the network's loss. It takes a tile of neurons at a time through many positions,
# so that the tile's weights stay in the processor's nearest cache. PyTorch, which works a layer at
# a time, waits for memory.

from libc.math cimport expf
from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

cdef enum:
    TILE = 64
    MOST_MEN = 32

TILE_WIDTH = TILE


cdef inline float sigmoid(float value) noexcept nogil:
    return <float>1 / (<float>1 + expf(-min(max(value, <float>-30), <float>30)))


cdef inline float forward(
    const float* rows, const int16_t* inputs, int men, const float* head, float* neurons
) noexcept nogil:
    """Fill in one side's tile of neurons, and return their part of the output."""
    cdef float[TILE] sums
    cdef const float* row
    cdef float output = 0
    cdef Py_ssize_t man, index
    for index in range(TILE):
        sums[index] = 0
    for man in range(men):
        row = rows + inputs[man] * TILE
        for index in range(TILE):
            sums[index] += row[index]
    for index in range(TILE):
        sums[index] = min(max(sums[index], <float>0), <float>1)
        output += sums[index] * sums[index] * head[index]
    for index in range(TILE):
        neurons[index] = sums[index]
    return output


cdef inline void backward(
    float* row_slopes, const int16_t* inputs, int men, const float* head, const float* neurons,
    float* head_slopes, float slope,
) noexcept nogil:
    cdef float[TILE] blame, credit
    cdef float* row
    cdef float neuron
    cdef Py_ssize_t man, index
    for index in range(TILE):
        neuron = neurons[index]
        credit[index] = slope * neuron * neuron
        blame[index] = <float>2 * slope * head[index] * (neuron if neuron < 1 else <float>0)
    for index in range(TILE):
        head_slopes[index] += credit[index]
    for man in range(men):
        row = row_slopes + inputs[man] * TILE
        for index in range(TILE):
            row[index] += blame[index]


def add_gradient(
    const int16_t[:, :, ::1] inputs,
    const uint8_t[::1] men,
    const uint8_t[::1] head_of,
    const float[::1] targets,
    const float[:, :, ::1] rows,
    const float[:, :, ::1] heads,
    const float[::1] biases,
    float[:, :, ::1] row_slopes,
    float[:, :, ::1] head_slopes,
    float[::1] bias_slopes,
    float[:, :, ::1] neurons,
    float[::1] outputs,
    float tail_weight,
):
    """Add the gradient of the sum of `model.losses` to the slopes, and return that sum.

    The tile comes first in the weights, their slopes and `neurons`. That and `outputs` are room
    to work in.
    """
    cdef float chance, miss, gap
    cdef double loss = 0
    cdef Py_ssize_t sample, side, tile, part, count = targets.shape[0], tiles = rows.shape[0]
    cdef float* slopes = &outputs[0]
    for sample in range(count):
        outputs[sample] = biases[head_of[sample]]
    for part in range(2 * tiles):
        tile, side = part // 2, part % 2
        for sample in range(count):
            outputs[sample] += forward(
                &rows[tile, 0, 0], &inputs[side, sample, 0], men[sample],
                &heads[side * tiles + tile, head_of[sample], 0], &neurons[part, sample, 0],
            )
    for sample in range(count):
        chance = sigmoid(outputs[sample])
        miss, gap = chance - sigmoid(targets[sample]), outputs[sample] - targets[sample]
        loss += miss * miss + tail_weight * gap * gap
        slopes[sample] = 2 * (miss * chance * (1 - chance) + tail_weight * gap)
        bias_slopes[head_of[sample]] += slopes[sample]
    for part in range(2 * tiles - 1, -1, -1):
        tile, side = part // 2, part % 2
        for sample in range(count):
            backward(
                &row_slopes[tile, 0, 0], &inputs[side, sample, 0], men[sample],
                &heads[side * tiles + tile, head_of[sample], 0], &neurons[part, sample, 0],
                &head_slopes[side * tiles + tile, head_of[sample], 0], slopes[sample],
            )
    return loss


def find_inputs(
    const uint8_t[:, ::1] boards,
    const int16_t[:, :, :, ::1] table,
    const uint8_t[::1] kings,
    int16_t[:, :, ::1] inputs,
    uint8_t[::1] men,
):
    """Look each man up in the table, by side, that side's king square, code and square."""
    cdef uint8_t[64] squares
    cdef int[16] square_of
    cdef int sample, square, side, man, count
    memset(square_of, 0, sizeof(square_of))
    for sample in range(boards.shape[0]):
        count = 0
        for square in range(64):
            squares[count] = square_of[boards[sample, square] & 15] = square
            count += boards[sample, square] != 0
        men[sample] = count = min(count, MOST_MEN)
        for side in range(2):
            square = square_of[kings[side]]
            for man in range(count):
                inputs[side, sample, man] = table[
                    side, square, boards[sample, squares[man]] & 15, squares[man]
                ]
