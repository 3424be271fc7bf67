# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# The gradient of the network's loss. One position passes forward and back while it is in the
# processor's cache, which PyTorch, working a layer at a time, cannot do.

from libc.math cimport expf
from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

cdef enum:
    MOST_WIDTH = 2048
    MOST_MEN = 32


cdef inline float sigmoid(float value) noexcept nogil:
    return <float>1 / (<float>1 + expf(-min(max(value, <float>-30), <float>30)))


cdef inline void add_row(float* sums, const float* row, Py_ssize_t width) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(width):
        sums[index] += row[index]


cdef inline void sum_rows(
    const float* rows, Py_ssize_t width, const int16_t* inputs, int men, float* sums
) noexcept nogil:
    cdef const float* a
    cdef const float* b
    cdef const float* c
    cdef const float* d
    cdef Py_ssize_t man, index
    memset(sums, 0, width * sizeof(float))
    for man in range(0, men - 3, 4):
        a, b = rows + inputs[man] * width, rows + inputs[man + 1] * width
        c, d = rows + inputs[man + 2] * width, rows + inputs[man + 3] * width
        for index in range(width):
            sums[index] += a[index] + b[index] + c[index] + d[index]
    for man in range(men - men % 4, men):
        add_row(sums, rows + inputs[man] * width, width)


def add_gradient(
    const int16_t[:, :, ::1] inputs,
    const uint8_t[::1] men,
    const uint8_t[::1] head_of,
    const float[::1] targets,
    const float[:, ::1] rows,
    const float[:, ::1] heads,
    const float[::1] biases,
    float[:, ::1] row_slopes,
    float[:, ::1] head_slopes,
    float[::1] bias_slopes,
    float tail_weight,
):
    """Add the gradient of the sum of `model.losses` to the slopes, and return that sum."""
    cdef float[2 * MOST_WIDTH] neurons, blame
    cdef const float* head
    cdef float* head_slope
    cdef float output, chance, miss, gap, slope, neuron
    cdef double loss = 0
    cdef Py_ssize_t sample, side, man, index, width = rows.shape[1]
    if width > MOST_WIDTH:
        raise ValueError(f"the trainer takes a width up to {<int>MOST_WIDTH}")
    for sample in range(targets.shape[0]):
        for side in range(2):
            sum_rows(
                &rows[0, 0], width, &inputs[sample, side, 0], men[sample], neurons + side * width
            )
        head, head_slope = &heads[head_of[sample], 0], &head_slopes[head_of[sample], 0]
        output = biases[head_of[sample]]
        for index in range(2 * width):
            neurons[index] = neuron = min(max(neurons[index], <float>0), <float>1)
            output += neuron * neuron * head[index]

        chance = sigmoid(output)
        miss, gap = chance - sigmoid(targets[sample]), output - targets[sample]
        loss += miss * miss + tail_weight * gap * gap
        slope = 2 * (miss * chance * (1 - chance) + tail_weight * gap)

        bias_slopes[head_of[sample]] += slope
        for index in range(2 * width):
            neuron = neurons[index]
            head_slope[index] += slope * neuron * neuron
            blame[index] = <float>2 * slope * head[index] * (neuron if neuron < 1 else <float>0)
        for side in range(2):
            for man in range(men[sample]):
                add_row(&row_slopes[inputs[sample, side, man], 0], blame + side * width, width)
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
                inputs[sample, side, man] = table[
                    side, square, boards[sample, squares[man]] & 15, squares[man]
                ]
