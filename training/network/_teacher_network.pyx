# Evaluates boards with a teacher's network of the shape that Stockfish 16.1 and 17 use.
# teacher_network.py reads its file, and describes the shape.
#
# Uses _dot.h.

from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint32_t

cdef extern from "_dot.h" nogil:
    int32_t dot "ps_dot"(const uint8_t* neurons, const int8_t* weights, int count)

cdef enum:
    BLACK_CODE = 8
    KING = 6
    MOST_WIDTH = 4096
    BUCKETS = 8
    SECOND = 16
    THIRD = 32


def unpack_numbers(const uint8_t[::1] packed, int32_t[::1] numbers):
    """Signed LEB128. Whether the bytes hold exactly so many numbers."""
    cdef Py_ssize_t at, count = 0
    cdef uint32_t number = 0
    cdef int shift = 0
    for at in range(packed.shape[0]):
        if count == numbers.shape[0] or shift > 28:
            return False
        number |= <uint32_t>(packed[at] & 127) << shift
        shift += 7
        if packed[at] < 128:
            if packed[at] & 64 and shift < 32:
                number |= ~<uint32_t>0 << shift
            numbers[count] = <int32_t>number
            count, number, shift = count + 1, 0, 0
    return count == numbers.shape[0]


cdef inline int input_of(int side, int king, int code, int square) noexcept nogil:
    """Each side sees itself playing upwards, with its king on the king's side."""
    cdef int turn = 56 * side ^ (7 if king % 8 < 4 else 0), kind = code % BLACK_CODE
    cdef int piece = 2 * (kind - 1) + (kind != KING and code // BLACK_CODE != side)
    king ^= turn
    return 704 * (4 * (7 - king // 8) + 7 - king % 8) + 64 * piece + (square ^ turn)


cdef inline void add_row(int16_t* to, const int16_t* row, int sign, int width) noexcept nogil:
    cdef Py_ssize_t index
    if sign > 0:
        for index in range(width):
            to[index] += row[index]
    else:
        for index in range(width):
            to[index] -= row[index]


cdef inline void activate(const int16_t* half, uint8_t* neurons, int count) noexcept nogil:
    cdef Py_ssize_t index
    cdef int16_t first, second
    for index in range(count):
        first = min(max(half[index], <int16_t>0), <int16_t>127)
        second = min(max(half[count + index], <int16_t>0), <int16_t>127)
        neurons[index] = <int16_t>(first * second) >> 7


def evaluate(
    const uint8_t[:, ::1] boards,
    const uint8_t[::1] whites,
    const int16_t[:, ::1] rows,
    const int32_t[:, ::1] material_rows,
    const int32_t[:, ::1] first_biases,
    const int8_t[:, :, ::1] first_weights,
    const int32_t[:, ::1] second_biases,
    const int8_t[:, :, ::1] second_weights,
    const int32_t[:, ::1] last_biases,
    const int8_t[:, :, ::1] last_weights,
    uint8_t[:, :, ::1] known_boards,
    int16_t[:, :, ::1] halves,
    int32_t[:, :, ::1] materials,
    int32_t[::1] scores,
):
    """Fill in the scores, for the side to move and in the teacher's own unit.

    By side and king's square, `halves` and `materials` hold the sums for the `known_boards`.
    """
    cdef uint8_t[MOST_WIDTH] neurons
    cdef uint8_t[THIRD] second, third
    cdef int[2 * BLACK_CODE] square_of
    cdef Py_ssize_t sample, index
    cdef int square, side, king, code, sign, row, bucket, is_theirs, value, total
    cdef int width = rows.shape[1]
    cdef const uint8_t* board
    for sample in range(boards.shape[0]):
        board, bucket, total = &boards[sample, 0], -1, 0
        for square in range(64):
            square_of[board[square]] = square
            bucket += board[square] != 0
        bucket //= 4
        for side in range(2):
            king = square_of[KING + side * BLACK_CODE]
            for square in range(64):
                if known_boards[side, king, square] != board[square]:
                    for sign in range(-1, 2, 2):
                        code = board[square] if sign > 0 else known_boards[side, king, square]
                        if code:
                            row = input_of(side, king, code, square)
                            add_row(&halves[side, king, 0], &rows[row, 0], sign, width)
                            for index in range(BUCKETS):
                                materials[side, king, index] += sign * material_rows[row, index]
                    known_boards[side, king, square] = board[square]
            is_theirs = side == whites[sample]
            activate(&halves[side, king, 0], neurons + is_theirs * width // 2, width // 2)
            total += (1 - 2 * is_theirs) * materials[side, king, bucket]
        total //= 2
        for index in range(SECOND):
            value = dot(neurons, &first_weights[bucket, index, 0], width)
            value += first_biases[bucket, index]
            if index == SECOND - 1:  # this one goes straight to the output
                total += <int>(<long long>value * 600 * 16 // (127 * 64))
            else:
                second[index] = min(<long long>value * value >> 19, 127)
                second[SECOND - 1 + index] = min(max(value >> 6, 0), 127)
        second[THIRD - 2] = second[THIRD - 1] = 0
        for index in range(THIRD):
            value = dot(second, &second_weights[bucket, index, 0], THIRD)
            third[index] = min(max(value + second_biases[bucket, index] >> 6, 0), 127)
        total += dot(third, &last_weights[bucket, 0, 0], THIRD) + last_biases[bucket, 0]
        scores[sample] = total // 16
