# Reading a file that may hold anything: a cursor that cannot leave it, and what can be wrong.
#
# Uses no other file.

cdef enum Damage:
    UNDAMAGED = 0
    UNREADABLE
    WRONG_SIZE
    WRONG_MAGIC
    WRONG_MATERIAL
    WRONG_CHECKSUM
    BAD_HEADER
    CUT_SHORT
    BAD_DATA
    NO_ROOM

cdef struct Cursor:
    const uint8_t* start
    uint64_t size
    uint64_t offset
    bint overran                # once set, nothing that was taken may be read


cdef inline uint32_t little_endian(const uint8_t* start, int size) noexcept nogil:
    cdef uint32_t number = 0
    cdef int index
    for index in range(size):
        number |= <uint32_t>start[index] << 8 * index
    return number


cdef inline uint64_t word_at(const uint8_t* start) noexcept nogil:
    """Little-endian, as every processor is that the core runs on."""
    cdef uint64_t word
    memcpy(&word, start, sizeof(word))
    return word


cdef const uint8_t* take_bytes(Cursor* cursor, uint64_t size) noexcept nogil:
    cdef const uint8_t* taken = cursor.start + cursor.offset
    if size > cursor.size - cursor.offset:
        cursor.overran = True
    else:
        cursor.offset += size
    return taken


cdef uint32_t take_number(Cursor* cursor, int size) noexcept nogil:
    cdef const uint8_t* taken = take_bytes(cursor, size)
    return 0 if cursor.overran else little_endian(taken, size)


cdef void align_cursor(Cursor* cursor, int multiple) noexcept nogil:
    take_bytes(cursor, (multiple - cursor.offset % multiple) % multiple)
