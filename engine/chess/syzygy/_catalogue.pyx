# The table files that an engine has, found by their material and opened when first needed.
#
# No thread waits for another. Two that need a file at once both open it, and one copy is kept.
#
# Uses core/_bitboards: load_shared, scrambled, store_shared
# Uses _material: pieces_in_material, with_colors_swapped
# Uses _bytes: Damage, NO_ROOM
# Uses _table: OpenTable, close_table, read_table

cdef extern from "_mapping.h" nogil:
    void* published "ps_published"(void** place)
    bint publish "ps_publish"(void** place, void* pointer)

cdef enum:
    SHELF_BITS = 12             # there are 1,511 endings, so most shelves stay empty
    SHELVES = 1 << SHELF_BITS

cdef struct TableFile:
    const char* path
    uint64_t material
    bint is_dtz
    void* table                 # an OpenTable, once published; it stays until the very end
    uint64_t damage             # a Damage; any thread may set it
    TableFile* spare            # the same table in a later folder

cdef struct Shelf:
    uint64_t ending             # 0 in an empty shelf
    TableFile* wdl
    TableFile* dtz

cdef struct Tablebases:
    int largest                 # the most pieces in any WDL table; 0 if there is none
    Shelf* shelves


cdef inline uint64_t ending_of(uint64_t material) noexcept nogil:
    """The same for both colours."""
    return max(material, with_colors_swapped(material))


cdef inline Shelf* shelf_for(const Tablebases* tables, uint64_t material) noexcept nogil:
    """The ending's shelf, or the empty one where it would go."""
    cdef uint64_t ending = ending_of(material), index = scrambled(ending) >> (64 - SHELF_BITS)
    while tables.shelves[index].ending and tables.shelves[index].ending != ending:
        index = (index + 1) % SHELVES
    return &tables.shelves[index]


cdef void shelve_file(Tablebases* tables, TableFile* file) noexcept nogil:
    cdef Shelf* shelf = shelf_for(tables, file.material)
    cdef TableFile** place = &shelf.dtz if file.is_dtz else &shelf.wdl
    shelf.ending = ending_of(file.material)
    while place[0] != NULL:
        place = &place[0].spare
    place[0] = file
    if not file.is_dtz:
        tables.largest = max(tables.largest, pieces_in_material(file.material))


cdef inline void mark_damaged(TableFile* file, Damage damage) noexcept nogil:
    store_shared(&file.damage, damage)


cdef void open_table_file(TableFile* file) noexcept nogil:
    cdef OpenTable* table = <OpenTable*>calloc(1, sizeof(OpenTable))
    cdef Damage damage = NO_ROOM
    if table != NULL:
        table.material = file.material
        damage = read_table(table, file.path, file.is_dtz)
    if damage:
        mark_damaged(file, damage)
    if damage or not publish(&file.table, table):
        close_table(table)


cdef inline const OpenTable* table_of(TableFile* file) noexcept nogil:
    return <const OpenTable*>published(&file.table)


cdef inline TableFile* first_usable(TableFile* file) noexcept nogil:
    """Of this file and its spares, the first that is not known to be damaged, opened."""
    while file != NULL:
        if load_shared(&file.damage):
            file = file.spare
        elif table_of(file) == NULL:
            open_table_file(file)
        else:
            break
    return file
