# Sums of rows of weights, and their gradient. PyTorch's own are many times slower on a processor.

from libc.stdint cimport int64_t, uint16_t

cdef enum:
    TILE = 32                   # every table's width is a multiple of it


def add_rows(
    const float[:, ::1] table, const uint16_t[::1] rows, const int64_t[::1] starts,
    float[:, ::1] sums,
):
    cdef float[TILE] total
    cdef const float* weights
    cdef const uint16_t* row
    cdef Py_ssize_t index, tile, at
    for index in range(starts.shape[0]):
        for tile in range(table.shape[1] // TILE):
            for at in range(TILE):
                total[at] = 0
            row = &rows[starts[index]]
            while row[0]:
                weights = &table[row[0], tile * TILE]
                for at in range(TILE):
                    total[at] += weights[at]
                row += 1
            for at in range(TILE):
                sums[index, tile * TILE + at] = total[at]


def spread_slopes(
    float[:, ::1] table_slopes, const uint16_t[::1] rows, const int64_t[::1] starts,
    const float[:, ::1] slopes,
):
    cdef float[TILE] slope
    cdef float* weights
    cdef const uint16_t* row
    cdef Py_ssize_t index, tile, at
    for index in range(starts.shape[0]):
        for tile in range(slopes.shape[1] // TILE):
            for at in range(TILE):
                slope[at] = slopes[index, tile * TILE + at]
            row = &rows[starts[index]]
            while row[0]:
                weights = &table_slopes[row[0], tile * TILE]
                for at in range(TILE):
                    weights[at] += slope[at]
                row += 1
