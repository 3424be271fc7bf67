# The tablebases as Python sees them. `core/__init__.pyi` documents the methods.
#
# Uses core/_bitboards: load_shared
# Uses chess/_attacks: PAWN
# Uses _material: SYZYGY_PIECES, BLACK_CODE, material_unit
# Uses _bytes: WRONG_SIZE, BAD_DATA, BAD_HEADER, CUT_SHORT, ...
# Uses _table: OpenTable, close_table, is_table_size
# Uses _catalogue: TableFile, Shelf, SHELVES, Tablebases, ...
# Uses _probe: PROBE_FAILED, may_be_in_tables, probe_dtz, probe_wdl
# Uses chess/_position_api: ChessPosition, PIECE_LETTERS
# Uses _ranking: Ranker

MAX_TABLEBASE_PIECES = SYZYGY_PIECES

cdef dict DAMAGE_CAUSES = {
    UNREADABLE: "it cannot be read",
    WRONG_SIZE: "no table has its size",
    WRONG_MAGIC: "it does not begin as a table of its kind does",
    WRONG_MATERIAL: "it holds other pieces than its name says",
    WRONG_CHECKSUM: "its checksum is wrong",
    BAD_HEADER: "its header makes no sense",
    CUT_SHORT: "it is shorter than its header says",
    BAD_DATA: "its data makes no sense",
    NO_ROOM: "there is no memory for it",
}


cdef uint64_t material_named(str name) except 0:
    cdef uint64_t material = 0
    sides = name.lower().split("v")
    if not (3 <= len(name) - 1 <= SYZYGY_PIECES and [side.count("k") for side in sides] == [1, 1]):
        raise ValueError(f"{name!r} is not the name of a table")
    for color, side in enumerate(sides):
        for letter in side:
            material += material_unit(BLACK_CODE * color + PIECE_LETTERS.index(letter, PAWN))
    return material


cdef class SyzygyProber:
    cdef Tablebases tables
    cdef TableFile* files
    cdef int file_count
    cdef list paths             # owns the files' paths

    def __cinit__(self, files, int opened_now):
        cdef TableFile* file
        files = list(files)
        self.paths = []
        self.files = <TableFile*>calloc(len(files) + 1, sizeof(TableFile))
        self.tables.shelves = <Shelf*>calloc(SHELVES, sizeof(Shelf))
        if self.files == NULL or self.tables.shelves == NULL:
            raise MemoryError("cannot allocate the list of tablebases")
        for name, is_dtz, path, size in files:
            file = &self.files[self.file_count]
            self.file_count += 1
            self.paths.append(path)
            file.path, file.material, file.is_dtz = <bytes?>path, material_named(name), is_dtz
            if not is_table_size(size):
                mark_damaged(file, WRONG_SIZE)
            elif self.file_count <= opened_now:
                with nogil:
                    open_table_file(file)
            if not file.damage:
                shelve_file(&self.tables, file)

    def __dealloc__(self):
        cdef int index
        for index in range(self.file_count):
            close_table(<OpenTable*>self.files[index].table)
        free(self.files)
        free(self.tables.shelves)

    @property
    def largest(self):
        return self.tables.largest

    def damage(self):
        cdef int index
        causes = {}
        for index in range(self.file_count):
            if damage := load_shared(&self.files[index].damage):
                causes[index] = DAMAGE_CAUSES[damage]
        return causes

    def wdl(self, ChessPosition position not None):
        cdef int wdl
        with nogil:
            wdl = probe_wdl(&self.tables, &position.position)
        return None if wdl == PROBE_FAILED else wdl

    def dtz(self, ChessPosition position not None):
        cdef int dtz
        with nogil:
            dtz = probe_dtz(&self.tables, &position.position)
        return None if dtz == PROBE_FAILED else dtz

    def rank(self, ChessPosition root not None, moves, bint fifty_move_rule, bint by_dtz):
        cdef Ranker ranker = Ranker()
        if not may_be_in_tables(&self.tables, &root.position):
            return None
        ranker.begin(&self.tables, root, fifty_move_rule)
        ranked = {move: ranker.judge(root.find_move(move), by_dtz) for move in moves}
        return None if None in ranked.values() else ranked
