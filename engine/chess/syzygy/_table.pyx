# One table file, opened and checked.
#
# It has a part for each file of the leading pawn, and a WDL table has these for both sides to
# move unless its material is symmetric. Each section of the file lists all the parts in turn.
#
# Uses chess/_attacks: BLACK
# Uses _movegen: Position
# Uses _material: is_symmetric, sides_with_pawns, SYZYGY_PIECES, material_unit, ...
# Uses _index: Numbering, LEADING_FILES, form_groups, index_in_table, ...
# Uses _bytes: Damage, Cursor, UNDAMAGED, BAD_HEADER, ...
# Uses _checksum: CHECKSUM_BYTES, is_followed_by_checksum
# Uses _decode: BLOCK_ALIGNMENT, Packed, read_packing, take_block_lengths, ...

cdef extern from "_mapping.h" nogil:
    void* map_file "ps_map_file"(const char* path, uint64_t* size)
    void unmap_file "ps_unmap_file"(void* start, size_t size)
    void expect_random_reads "ps_expect_random_reads"(void* start, size_t size)

cdef extern from * nogil:
    const uint32_t WDL_MAGIC "0x5D23E871U"
    const uint32_t DTZ_MAGIC "0xA50C66D7U"

cdef enum:
    SMALL_FILE = 1 << 20        # up to this size a file is read whole, and its checksum verified
    HAS_BOTH_SIDES = 1          # flags of a file
    HAS_PAWNS = 2

cdef enum:                      # flags of a DTZ part
    BLACK_TO_MOVE = 1
    MAPPED = 2                  # a value is a place in a list of distances
    WINS_IN_PLIES = 4           # else in moves, rounded down
    LOSSES_IN_PLIES = 8
    WIDE_MAPS = 16

cdef struct DistanceMap:
    const uint8_t* distances
    int count

cdef struct TablePart:
    Numbering numbering
    Packed packed
    DistanceMap[4] maps         # for a win, a loss, a cursed win and a blessed loss

cdef struct OpenTable:
    uint8_t* contents
    uint64_t size
    uint64_t material           # with the colours that the file gives it
    int sides
    int part_count
    TablePart* parts            # by file, and then by side


cdef inline int map_width(const TablePart* part) noexcept nogil:
    return 2 if part.packed.flags & WIDE_MAPS else 1


cdef Damage read_numberings(OpenTable* table, Cursor* cursor, int file) noexcept nogil:
    """Each byte has White to move in its low half, and Black in its high half."""
    cdef int pieces = pieces_in_material(table.material), side, index
    cdef int places = max(sides_with_pawns(table.material), 1)
    cdef const uint8_t* both = take_bytes(cursor, places + pieces)
    cdef uint8_t[2 + SYZYGY_PIECES] halves
    cdef Numbering* numbering
    cdef uint64_t material
    if cursor.overran:
        return CUT_SHORT
    for side in range(table.sides):
        material = 0
        for index in range(places + pieces):
            halves[index] = both[index] >> 4 * side & 15
            if index >= places:
                material += material_unit(halves[index])
        # Some files have the colours the other way round than their names.
        if file == side == 0 and material == with_colors_swapped(table.material):
            table.material = material
        if material != table.material:
            return WRONG_MATERIAL
        numbering = &table.parts[file * table.sides + side].numbering
        if not form_groups(numbering, &halves[places], material):
            return BAD_HEADER
        if numbering.pawn_groups and halves[places] != table.parts.numbering.groups[0].code:
            return BAD_HEADER
        if not weigh_digits(numbering, halves, file):
            return BAD_HEADER
    return UNDAMAGED


cdef void read_distance_maps(TablePart* part, Cursor* cursor) noexcept nogil:
    cdef int index, width = map_width(part)
    if part.packed.flags & MAPPED:
        align_cursor(cursor, width)
        for index in range(4):
            part.maps[index].count = take_number(cursor, width)
            part.maps[index].distances = take_bytes(cursor, width * part.maps[index].count)


cdef Damage read_parts(OpenTable* table, Cursor* cursor, bint is_dtz) noexcept nogil:
    cdef TablePart* parts = table.parts
    cdef Damage damage
    cdef int index
    for index in range(table.part_count // table.sides):
        if damage := read_numberings(table, cursor, index):
            return damage
    align_cursor(cursor, 2)
    for index in range(table.part_count):
        if damage := read_packing(&parts[index].packed, cursor):
            return CUT_SHORT if cursor.overran else damage
    if is_dtz:
        for index in range(table.part_count):
            parts[index].packed.single_value = 0        # whatever the file says
            read_distance_maps(&parts[index], cursor)
        align_cursor(cursor, 2)
    for index in range(table.part_count):
        take_signposts(&parts[index].packed, cursor, parts[index].numbering.positions)
    for index in range(table.part_count):
        take_block_lengths(&parts[index].packed, cursor)
    for index in range(table.part_count):
        take_blocks(&parts[index].packed, cursor)
    return CUT_SHORT if cursor.overran else UNDAMAGED


cdef Damage read_header(OpenTable* table, bint is_dtz) noexcept nogil:
    cdef Cursor cursor = Cursor(table.contents, table.size - CHECKSUM_BYTES, 0, False)
    cdef bint has_pawns = sides_with_pawns(table.material) > 0
    if take_number(&cursor, 4) != (DTZ_MAGIC if is_dtz else WDL_MAGIC):
        return WRONG_MAGIC
    cdef int flags = take_number(&cursor, 1)
    table.sides = 1 if is_dtz or is_symmetric(table.material) else 2
    if has_pawns != (flags & HAS_PAWNS != 0):
        return WRONG_MATERIAL
    if not is_dtz and (table.sides == 2) != (flags & HAS_BOTH_SIDES != 0):
        return WRONG_MATERIAL
    cdef int count = table.sides * (LEADING_FILES if has_pawns else 1)
    table.parts = <TablePart*>calloc(count, sizeof(TablePart))
    if table.parts == NULL:
        return NO_ROOM
    table.part_count = count
    return read_parts(table, &cursor, is_dtz)


cdef inline bint is_table_size(uint64_t size) noexcept nogil:
    return size > BLOCK_ALIGNMENT and size % BLOCK_ALIGNMENT == CHECKSUM_BYTES


cdef Damage load_contents(OpenTable* table, const char* path) noexcept nogil:
    """A small file is copied, so that it stays what it was when it was checked."""
    cdef void* mapped = map_file(path, &table.size)
    if mapped == NULL:
        return UNREADABLE
    if table.size > SMALL_FILE:
        expect_random_reads(mapped, table.size)
        table.contents = <uint8_t*>mapped
        return UNDAMAGED
    table.contents = <uint8_t*>malloc(table.size)
    if table.contents != NULL:
        memcpy(table.contents, mapped, table.size)
    unmap_file(mapped, table.size)
    return NO_ROOM if table.contents == NULL else UNDAMAGED


cdef Damage read_table(OpenTable* table, const char* path, bint is_dtz) noexcept nogil:
    """Fill a table that is blank but for its material. Whatever the result, it must be closed."""
    cdef Damage damage
    if damage := load_contents(table, path):
        return damage
    if not is_table_size(table.size):
        return WRONG_SIZE
    if damage := read_header(table, is_dtz):
        return damage
    if table.size > SMALL_FILE or is_followed_by_checksum(
        table.contents, table.size - CHECKSUM_BYTES
    ):
        return UNDAMAGED
    return WRONG_CHECKSUM


cdef void close_table(OpenTable* table) noexcept nogil:
    cdef int index
    if table == NULL:
        return
    for index in range(table.part_count):
        free(table.parts[index].packed.runs)
    free(table.parts)
    if table.size <= SMALL_FILE:
        free(table.contents)
    elif table.contents != NULL:
        unmap_file(table.contents, table.size)
    free(table)


cdef inline int turn_in_table(const Position* position, bint swapped) noexcept nogil:
    return position.turn != swapped


cdef inline const TablePart* part_for(
    const OpenTable* table, const Position* position, bint swapped
) noexcept nogil:
    cdef int file = leading_file(&table.parts.numbering, position, swapped)
    cdef int side = turn_in_table(position, swapped) if table.sides == 2 else 0
    return &table.parts[file * table.sides + side]


cdef inline bint needs_swapping(
    const OpenTable* table, const Position* position, uint64_t material
) noexcept nogil:
    """A table has its material for one colour only, and symmetric material for White to move."""
    return position.turn == BLACK if is_symmetric(material) else material != table.material


cdef inline int value_in_part(
    const TablePart* part, const Position* position, bint swapped
) noexcept nogil:
    return unpack_value(&part.packed, index_in_table(&part.numbering, position, swapped))
