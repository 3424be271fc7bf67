# The gradient of the network's loss. It takes a tile of neurons at a time through many positions,
# so that the tile's weights stay in the processor's nearest cache. PyTorch, which works a layer at
# a time, waits for memory.
#
# Uses no other file.

from libc.math cimport expf
from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

cdef enum:
    TILE = 64
    MOST_PIECES = 32

TILE_WIDTH = TILE


cdef inline float sigmoid(float value) noexcept nogil:
    return <float>1 / (<float>1 + expf(-min(max(value, <float>-30), <float>30)))


cdef inline float forward(
    const float* rows, const int16_t* inputs, int pieces, const float* weights, float* neurons
) noexcept nogil:
    """Fill in one side's tile of neurons, and return their part of the score."""
    cdef float[TILE] accumulator
    cdef const float* row
    cdef float score = 0
    cdef Py_ssize_t piece, index
    for index in range(TILE):
        accumulator[index] = 0
    for piece in range(pieces):
        row = rows + inputs[piece] * TILE
        for index in range(TILE):
            accumulator[index] += row[index]
    for index in range(TILE):
        accumulator[index] = min(max(accumulator[index], <float>0), <float>1)
        score += accumulator[index] * accumulator[index] * weights[index]
    for index in range(TILE):
        neurons[index] = accumulator[index]
    return score


cdef inline void backward(
    float* row_slopes, const int16_t* inputs, int pieces, const float* weights,
    const float* neurons, float* weight_slopes, float slope,
) noexcept nogil:
    cdef float[TILE] blame, credit
    cdef float* row
    cdef float neuron
    cdef Py_ssize_t piece, index
    for index in range(TILE):
        neuron = neurons[index]
        credit[index] = slope * neuron * neuron
        blame[index] = <float>2 * slope * weights[index] * (neuron if neuron < 1 else <float>0)
    for index in range(TILE):
        weight_slopes[index] += credit[index]
    for piece in range(pieces):
        row = row_slopes + inputs[piece] * TILE
        for index in range(TILE):
            row[index] += blame[index]


def add_gradient(
    const int16_t[:, :, ::1] inputs,
    const uint8_t[::1] pieces,
    const uint8_t[::1] bucket_of,
    const float[::1] targets,
    const float[:, :, ::1] rows,
    const float[:, :, ::1] outputs,
    const float[::1] biases,
    float[:, :, ::1] row_slopes,
    float[:, :, ::1] output_slopes,
    float[::1] bias_slopes,
    float[:, :, ::1] neurons,
    float[::1] scores,
    float tail_weight,
):
    """Add the gradient of the sum of `model.losses` to the slopes, and return that sum.

    The tile comes first in the weights, their slopes and `neurons`. That and `scores` are room
    to work in.
    """
    cdef float chance, miss, gap
    cdef double loss = 0
    cdef Py_ssize_t sample, side, tile, part, count = targets.shape[0], tiles = rows.shape[0]
    cdef float* slopes = &scores[0]
    for sample in range(count):
        scores[sample] = biases[bucket_of[sample]]
    for part in range(2 * tiles):
        tile, side = part // 2, part % 2
        for sample in range(count):
            scores[sample] += forward(
                &rows[tile, 0, 0], &inputs[side, sample, 0], pieces[sample],
                &outputs[side * tiles + tile, bucket_of[sample], 0], &neurons[part, sample, 0],
            )
    for sample in range(count):
        chance = sigmoid(scores[sample])
        miss, gap = chance - sigmoid(targets[sample]), scores[sample] - targets[sample]
        loss += miss * miss + tail_weight * gap * gap
        slopes[sample] = 2 * (miss * chance * (1 - chance) + tail_weight * gap)
        bias_slopes[bucket_of[sample]] += slopes[sample]
    for part in range(2 * tiles - 1, -1, -1):
        tile, side = part // 2, part % 2
        for sample in range(count):
            backward(
                &row_slopes[tile, 0, 0], &inputs[side, sample, 0], pieces[sample],
                &outputs[side * tiles + tile, bucket_of[sample], 0], &neurons[part, sample, 0],
                &output_slopes[side * tiles + tile, bucket_of[sample], 0], slopes[sample],
            )
    return loss


def find_inputs(
    const uint8_t[:, ::1] boards,
    const int16_t[:, :, :, ::1] table,
    const uint8_t[::1] kings,
    int16_t[:, :, ::1] inputs,
    uint8_t[::1] pieces,
):
    """Each piece's input from the table, by side, that side's king square, code and square."""
    cdef uint8_t[64] squares
    cdef int[16] square_of
    cdef int sample, square, side, piece, count
    memset(square_of, 0, sizeof(square_of))
    for sample in range(boards.shape[0]):
        count = 0
        for square in range(64):
            squares[count] = square_of[boards[sample, square] & 15] = square
            count += boards[sample, square] != 0
        pieces[sample] = count = min(count, MOST_PIECES)
        for side in range(2):
            square = square_of[kings[side]]
            for piece in range(count):
                inputs[side, sample, piece] = table[
                    side, square, boards[sample, squares[piece]] & 15, squares[piece]
                ]
