# Where a position lies in a table.
#
# Like pieces form a group, whose squares are numbered as a combination of those still free. The
# index is a mixed-radix number with one digit for each group. The board is first mirrored so that
# the leaders stand in a fixed part of it: one side's pawns, or else three unlike pieces, or else
# the two kings. The leaders share one digit.
#
# Uses core/_bitboards: rank_of, file_of, pop_lowest, bit, ...
# Uses chess/_attacks: PAWN, distance, seen_by
# Uses _movegen: Position, pieces_of
# Uses _material: BLACK_CODE, SYZYGY_PIECES, count_in_material, pieces_in_material, ...

cdef enum:
    MOST_ALIKE = SYZYGY_PIECES - 2
    PAWN_SQUARES = 48
    PAWN_RANKS = 6
    LEADING_FILES = 4           # a table with pawns has one part for each of the files a to d
    MIRROR_FILES = 7            # what to xor a square with
    MIRROR_RANKS = 56

cdef enum:
    UNDER_DIAGONAL = 28         # squares below a1-h8
    CORNER_UNDER = 6            # squares of the triangle a1-d1-d4 that are below it
    CORNER_ON = 4               # and those on it
    KING_PLACEMENTS = 462
    # Three leaders are numbered by which of them is the first to be off the diagonal.
    SECOND_IS_OFF = CORNER_UNDER * 63 * 62
    THIRD_IS_OFF = SECOND_IS_OFF + CORNER_ON * UNDER_DIAGONAL * 62
    NONE_IS_OFF = THIRD_IS_OFF + CORNER_ON * 7 * UNDER_DIAGONAL
    TRIO_PLACEMENTS = NONE_IS_OFF + CORNER_ON * 7 * 6

cdef struct PieceGroup:
    int code
    int count
    uint64_t weight             # of its digit; the first leader's stands for all the leaders

cdef struct Numbering:
    PieceGroup[SYZYGY_PIECES] groups
    int group_count
    int pawn_groups             # they come first
    int leaders                 # the groups that share the first digit
    uint64_t positions

cdef struct Mirroring:
    int flips                   # MIRROR_FILES and MIRROR_RANKS
    bint transposes             # after the flips

cdef uint32_t[MOST_ALIKE + 1][64] COMBINATIONS      # [k][n]: the ways to choose k of n
cdef uint8_t[64] UNDER_NUMBERS
cdef uint8_t[64] CORNER_NUMBERS
cdef uint16_t[CORNER_UNDER + CORNER_ON][64] KING_NUMBERS
# By the number of leading pawns: how many placements have the first of them lower on its file.
cdef uint32_t[MOST_ALIKE + 1][LEADING_FILES][PAWN_RANKS + 1] PAWN_PLACEMENTS


cdef inline int over_diagonal(int square) noexcept nogil:
    return rank_of(square) - file_of(square)


cdef inline int pawn_number(int square) noexcept nogil:
    """The pawn with the highest number leads: nearest to the edge, and then lowest."""
    cdef int file = file_of(square)
    return PAWN_SQUARES - 1 - 2 * (PAWN_RANKS * inwardness(file) + rank_of(square) - 1) - file // 4


cdef void fill_combinations() noexcept:
    cdef int chosen, among, file, rank
    for among in range(64):
        COMBINATIONS[0][among] = 1
    for chosen in range(1, MOST_ALIKE + 1):
        for among in range(63):
            COMBINATIONS[chosen][among + 1] = (
                COMBINATIONS[chosen][among] + COMBINATIONS[chosen - 1][among]
            )
        for file in range(LEADING_FILES):
            for rank in range(1, PAWN_RANKS + 1):
                PAWN_PLACEMENTS[chosen][file][rank] = (
                    PAWN_PLACEMENTS[chosen][file][rank - 1]
                    + COMBINATIONS[chosen - 1][pawn_number(8 * rank + file)]
                )


cdef void fill_leader_numbers() noexcept:
    cdef int[CORNER_UNDER + CORNER_ON] corner
    cdef int square, first, both_on, under = 0, inside = 0, placed = 0
    for square in range(64):
        if over_diagonal(square) < 0:
            UNDER_NUMBERS[square] = under
            under += 1
            if file_of(square) < 4:
                corner[inside] = square
                inside += 1
    for first in range(CORNER_ON):
        corner[CORNER_UNDER + first] = 9 * first
    for both_on in range(2):
        for first in range(CORNER_UNDER + CORNER_ON):
            CORNER_NUMBERS[corner[first]] = first
            for square in range(64):
                if distance(corner[first], square) > 1:
                    if first < CORNER_UNDER or over_diagonal(square) <= 0:
                        if both_on == (first >= CORNER_UNDER and not over_diagonal(square)):
                            KING_NUMBERS[first][square] = placed
                            placed += 1


fill_combinations()
fill_leader_numbers()


# Setting up


cdef bint form_groups(Numbering* numbering, const uint8_t* codes, uint64_t material) noexcept nogil:
    """From the pieces in the file's order. False if no table can have that order."""
    cdef int index = 0, singles = 0, count, pieces = pieces_in_material(material)
    cdef PieceGroup* group
    while index < pieces:
        group = &numbering.groups[numbering.group_count]
        numbering.group_count += 1
        group.code = codes[index]
        while index < pieces and codes[index] == group.code:
            group.count += 1
            index += 1
        if group.count != count_in_material(material, group.code):
            return False
        singles += group.count == 1
    numbering.pawn_groups = sides_with_pawns(material)
    numbering.leaders = 1 if numbering.pawn_groups else min(singles, 3)
    count = numbering.pawn_groups or numbering.leaders
    for index in range(count):
        group = &numbering.groups[index]
        if group.code % BLACK_CODE != PAWN if numbering.pawn_groups else group.count != 1:
            return False
    return True


cdef uint64_t digit_radix(const Numbering* numbering, int group, int file) noexcept nogil:
    cdef int earlier, count = numbering.groups[group].count
    cdef int vacant = PAWN_SQUARES if group < numbering.pawn_groups else 64
    if group == 0 and numbering.pawn_groups:
        return PAWN_PLACEMENTS[count][file][PAWN_RANKS]
    if group == 0:
        return TRIO_PLACEMENTS if numbering.leaders == 3 else KING_PLACEMENTS
    for earlier in range(group):
        vacant -= numbering.groups[earlier].count
    return COMBINATIONS[count][vacant]


cdef bint weigh_digits(Numbering* numbering, const uint8_t* places, int file) noexcept nogil:
    """The file gives the places of the leaders' digit and of the other side's pawns' digit.

    The other digits fill the rest in turn. False if the places are impossible.
    """
    cdef int digits = numbering.group_count - numbering.leaders + 1, place, group
    cdef int next_group = max(numbering.leaders, numbering.pawn_groups)
    cdef bint has_second = numbering.pawn_groups == 2
    if places[0] >= digits or has_second and (places[1] >= digits or places[1] == places[0]):
        return False
    numbering.positions = 1
    for place in range(digits):
        if place == places[0]:
            group = 0
        elif has_second and place == places[1]:
            group = 1
        else:
            group = next_group
            next_group += 1
        numbering.groups[group].weight = numbering.positions
        numbering.positions *= digit_radix(numbering, group, file)
    return True


# Numbering a position. With `swapped`, Black's pieces play the table's White.


cdef inline int mirrored_square(Mirroring mirroring, int square) noexcept nogil:
    square ^= mirroring.flips
    return 8 * file_of(square) + rank_of(square) if mirroring.transposes else square


cdef inline uint64_t group_squares(
    const PieceGroup* group, const Position* position, bint swapped
) noexcept nogil:
    cdef int color = (group.code >= BLACK_CODE) ^ swapped
    return seen_by(swapped, pieces_of(position, color, group.code & (BLACK_CODE - 1)))


cdef inline uint64_t mirrored_squares(Mirroring mirroring, uint64_t squares) noexcept nogil:
    cdef uint64_t mirrored = 0
    while squares:
        mirrored |= bit(mirrored_square(mirroring, pop_lowest(&squares)))
    return mirrored


cdef inline uint64_t combination_number(uint64_t chosen, uint64_t taken) noexcept nogil:
    """Among all sets of this size that avoid the taken squares."""
    cdef uint64_t number = 0
    cdef int square, count = 0
    while chosen:
        square = pop_lowest(&chosen)
        count += 1
        number += COMBINATIONS[count][square - popcount(taken & (bit(square) - 1))]
    return number


cdef inline int leading_pawn(uint64_t pawns) noexcept nogil:
    cdef int square, leader = pop_lowest(&pawns)
    while pawns:
        square = pop_lowest(&pawns)
        if pawn_number(square) > pawn_number(leader):
            leader = square
    return leader


cdef inline int leading_file(
    const Numbering* numbering, const Position* position, bint swapped
) noexcept nogil:
    if not numbering.pawn_groups:
        return 0
    return inwardness(file_of(leading_pawn(group_squares(numbering.groups, position, swapped))))


cdef inline uint64_t pawn_digit(uint64_t pawns, int count, Mirroring* mirroring) noexcept nogil:
    cdef int leader = leading_pawn(pawns)
    cdef uint64_t others = pawns ^ bit(leader), numbers = 0
    mirroring.flips = MIRROR_FILES if file_of(leader) >= 4 else 0
    while others:
        numbers |= bit(pawn_number(pop_lowest(&others) ^ mirroring.flips))
    return (
        PAWN_PLACEMENTS[count][inwardness(file_of(leader))][rank_of(leader) - 1]
        + combination_number(numbers, 0)
    )


cdef inline uint64_t trio_digit(int first, int second, int third) noexcept nogil:
    cdef int second_skips = second > first, third_skips = (third > first) + (third > second)
    if over_diagonal(first):
        return (CORNER_NUMBERS[first] * 63 + second - second_skips) * 62 + third - third_skips
    if over_diagonal(second):
        return (
            SECOND_IS_OFF + (rank_of(first) * UNDER_DIAGONAL + UNDER_NUMBERS[second]) * 62
            + third - third_skips
        )
    cdef int pair = rank_of(first) * 7 + rank_of(second) - second_skips
    if over_diagonal(third):
        return THIRD_IS_OFF + pair * UNDER_DIAGONAL + UNDER_NUMBERS[third]
    return NONE_IS_OFF + pair * 6 + rank_of(third) - third_skips


cdef inline uint64_t piece_digit(
    const uint64_t* leaders, int count, Mirroring* mirroring
) noexcept nogil:
    """The first leader goes into the corner, and the first that is off the diagonal under it."""
    cdef int[3] squares
    cdef int index, height = 0, first = lowest(leaders[0])
    mirroring.flips = MIRROR_FILES * (file_of(first) >= 4) | MIRROR_RANKS * (rank_of(first) >= 4)
    for index in range(count):
        height = height or over_diagonal(lowest(leaders[index]) ^ mirroring.flips)
    mirroring.transposes = height > 0
    for index in range(count):
        squares[index] = mirrored_square(mirroring[0], lowest(leaders[index]))
    if count == 3:
        return trio_digit(squares[0], squares[1], squares[2])
    return KING_NUMBERS[CORNER_NUMBERS[squares[0]]][squares[1]]


cdef uint64_t index_in_table(
    const Numbering* numbering, const Position* position, bint swapped
) noexcept nogil:
    """The position must have the table's material."""
    cdef uint64_t[SYZYGY_PIECES] squares
    cdef Mirroring mirroring = Mirroring(0, False)
    cdef uint64_t index, placed, barred, taken = 0
    cdef int group
    for group in range(numbering.group_count):
        squares[group] = group_squares(&numbering.groups[group], position, swapped)
    if numbering.pawn_groups:
        index = pawn_digit(squares[0], numbering.groups[0].count, &mirroring)
    else:
        index = piece_digit(squares, numbering.leaders, &mirroring)
    index *= numbering.groups[0].weight
    for group in range(numbering.group_count):
        placed = mirrored_squares(mirroring, squares[group])
        if group >= numbering.leaders:
            barred = taken | RANK_1 if group < numbering.pawn_groups else taken
            index += numbering.groups[group].weight * combination_number(placed, barred)
        taken |= placed
    return index
