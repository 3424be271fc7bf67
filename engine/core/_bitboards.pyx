# Sets of squares. Bit 0 is a1, bit 7 is h1 and bit 63 is h8.
#
# Uses no other file.

cdef extern from "_platform.h" nogil:
    int popcount "ps_popcount"(uint64_t bits)
    int lowest "ps_lowest"(uint64_t bits)
    int highest "ps_highest"(uint64_t bits)
    uint64_t flip_ranks "ps_swap_bytes"(uint64_t bits)
    void prefetch "ps_prefetch"(const void* address)
    uint64_t load_shared "ps_load"(const uint64_t* word)
    void store_shared "ps_store"(uint64_t* word, uint64_t value)
    uint64_t microseconds "ps_microseconds"()
    void ask_for_large_pages "ps_ask_for_large_pages"(void* start, size_t size)

cdef extern from * nogil:       # each name stands for its C literal
    const uint64_t EVERY_SQUARE "0xFFFFFFFFFFFFFFFFULL"
    const uint64_t DARK_SQUARES "0xAA55AA55AA55AA55ULL"
    const uint64_t FILE_A "0x0101010101010101ULL"
    const uint64_t FILE_H "0x8080808080808080ULL"
    const uint64_t RANK_1 "0x00000000000000FFULL"
    const uint64_t RANK_2 "0x000000000000FF00ULL"
    const uint64_t RANK_3 "0x0000000000FF0000ULL"
    const uint64_t RANK_6 "0x0000FF0000000000ULL"
    const uint64_t RANK_7 "0x00FF000000000000ULL"
    const uint64_t RANK_8 "0xFF00000000000000ULL"

SQUARE_NAMES = tuple(file + rank for rank in "12345678" for file in "abcdefgh")


cdef inline uint64_t bit(int square) noexcept nogil:
    return 1ULL << square


cdef inline int file_of(int square) noexcept nogil:
    return square & 7


cdef inline int rank_of(int square) noexcept nogil:
    return square >> 3


cdef inline int inwardness(int file_or_rank) noexcept nogil:
    """0 at the edge and 3 in the centre."""
    return min(file_or_rank, 7 - file_or_rank)


cdef inline int pop_lowest(uint64_t* squares) noexcept nogil:
    cdef int square = lowest(squares[0])
    squares[0] &= squares[0] - 1
    return square


cdef inline bint several(uint64_t squares) noexcept nogil:
    return squares & (squares - 1) != 0


cdef inline uint64_t west(uint64_t squares) noexcept nogil:
    return (squares & ~FILE_A) >> 1


cdef inline uint64_t east(uint64_t squares) noexcept nogil:
    return (squares & ~FILE_H) << 1


cdef inline uint64_t beside(uint64_t squares) noexcept nogil:
    return west(squares) | east(squares)


cdef inline uint64_t above(uint64_t squares) noexcept nogil:
    """Every square further up the same files."""
    squares <<= 8
    squares |= squares << 8
    squares |= squares << 16
    return squares | squares << 32


cdef inline uint64_t below(uint64_t squares) noexcept nogil:
    """Every square further down the same files."""
    squares >>= 8
    squares |= squares >> 8
    squares |= squares >> 16
    return squares | squares >> 32


cdef inline uint64_t widened(uint64_t squares) noexcept nogil:
    return squares | beside(squares)


cdef inline uint64_t flip_files(uint64_t squares) noexcept nogil:
    squares = (squares >> 1 & 0x5555555555555555ULL) | (squares & 0x5555555555555555ULL) << 1
    squares = (squares >> 2 & 0x3333333333333333ULL) | (squares & 0x3333333333333333ULL) << 2
    return (squares >> 4 & 0x0F0F0F0F0F0F0F0FULL) | (squares & 0x0F0F0F0F0F0F0F0FULL) << 4


cdef inline uint64_t scrambled(uint64_t word) noexcept nogil:
    """Mix the bits. Every step can be undone, so different words stay different."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    return word ^ word >> 31
