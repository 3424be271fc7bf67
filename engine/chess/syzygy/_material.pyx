# Which pieces are on the board, as one word: a count of four bits for each piece code.
#
# A piece code is that of the files: the kind, plus BLACK_CODE for a black piece.
#
# Uses core/_bitboards: pop_lowest
# Uses chess/_attacks: PAWN
# Uses _movegen: Position

cdef enum:
    SYZYGY_PIECES = 7           # the most that the format can hold
    BLACK_CODE = 8


cdef inline uint64_t material_unit(int code) noexcept nogil:
    return 1ULL << 4 * code


cdef inline int count_in_material(uint64_t material, int code) noexcept nogil:
    return material >> 4 * code & 15


cdef inline uint64_t with_colors_swapped(uint64_t material) noexcept nogil:
    return material << 4 * BLACK_CODE | material >> 4 * BLACK_CODE


cdef inline bint is_symmetric(uint64_t material) noexcept nogil:
    return material == with_colors_swapped(material)


cdef inline uint64_t material_of(const Position* position) noexcept nogil:
    cdef uint64_t material = 0, rest
    cdef int color
    for color in range(2):
        rest = position.colors[color]
        while rest:
            material += material_unit(BLACK_CODE * color + position.kinds[pop_lowest(&rest)])
    return material


cdef int pieces_in_material(uint64_t material) noexcept nogil:
    cdef int code, total = 0
    for code in range(2 * BLACK_CODE):
        total += count_in_material(material, code)
    return total


cdef int sides_with_pawns(uint64_t material) noexcept nogil:
    return (
        (count_in_material(material, PAWN) > 0)
        + (count_in_material(material, BLACK_CODE + PAWN) > 0)
    )
