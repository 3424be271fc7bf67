# A sample's inputs: the rows that each side adds for the pieces, and the mover for their hazards.
#
# Uses the engine's bitboards, moves and hazards, compiled in again.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

include "../../engine/core/_bitboards.pyx"
include "../../engine/chess/_attacks.pyx"
include "../../engine/_movegen.pyx"
include "../../engine/chess/_hazards.pyx"

cdef enum:
    MOST_MEN = 2 * MAX_PIECES
    MOST_ACTIVE = 2 * MOST_MEN
    INPUTS_PER_BUCKET = 768
    THEIRS = 8

cdef struct Inputs:
    int16_t[2][MOST_ACTIVE] rows        # of the side to move, and of the other
    int[2] counts
    int pieces


cdef inline void find_inputs(
    const uint8_t* sample, const int16_t* table, int first_hazard, Inputs* inputs
) noexcept nogil:
    """The table goes by side, that side's king square, code and square. The hazards' rows begin at
    `first_hazard`, which is 0 if there are none."""
    cdef int[65] places
    cdef int[64] piece_on
    cdef int[2 * THEIRS] square_of
    cdef Attacks attacks
    cdef Position position
    cdef int square, code, side, piece, first, count = 0
    square_of[KING] = square_of[KING + THEIRS] = 0
    for square in range(64):
        code = sample[square >> 1] >> 4 * (square & 1) & 15
        places[count], square_of[code], piece_on[square] = 64 * code + square, square, count
        count += code != 0
    inputs.counts[0] = inputs.counts[1] = inputs.pieces = min(count, MOST_MEN)
    for side in range(2):
        for piece in range(inputs.pieces):
            inputs.rows[side][piece] = table[
                (64 * side + square_of[KING + side * THEIRS]) * 128 * THEIRS + places[piece]
            ]
    if not first_hazard:
        return

    memset(&position, 0, sizeof(Position))
    for piece in range(inputs.pieces):
        code, square = places[piece] // 64, places[piece] % 64
        position.pieces[code % THEIRS] |= bit(square)
        position.colors[code // THEIRS] |= bit(square)
    find_attacks(&attacks, &position)
    cdef uint64_t squares = attacks.hanging
    while squares:
        square = pop_lowest(&squares)
        first = first_hazard + INPUTS_PER_BUCKET * hazard_on(&attacks, square)
        piece = inputs.rows[0][piece_on[square]] % INPUTS_PER_BUCKET
        inputs.rows[0][inputs.counts[0]] = first + piece
        inputs.counts[0] += 1


def list_inputs(
    const uint8_t[:, ::1] boards, const int16_t[:, :, :, ::1] table, int first_hazard
):
    """For each side, a list of rows for each board."""
    cdef Inputs inputs
    cdef Py_ssize_t sample, side, at
    found = [], []
    for sample in range(boards.shape[0]):
        find_inputs(&boards[sample, 0], &table[0, 0, 0, 0], first_hazard, &inputs)
        for side in range(2):
            found[side].append([inputs.rows[side][at] for at in range(inputs.counts[side])])
    return found
