# The compressed values of one part of a table.
#
# A symbol stands for one value or for a pair of symbols. The symbols are written in a canonical
# Huffman code, in blocks of one size. Signposts at even spacing say in which block a value lies.
#
# Uses core/_bitboards: flip_ranks
# Uses _bytes: take_number, Cursor, little_endian, take_bytes, ...

cdef enum:
    SINGLE_VALUE = 128          # a flag: every position has the same value
    LONGEST_CODE = 32
    PREFIX_BITS = 8
    NO_SYMBOL = 4095            # the right half of a symbol that stands for one value
    LONGEST_RUN = 256           # the most values that a symbol stands for
    SYMBOL_BYTES = 3
    SIGNPOST_BYTES = 6          # a block, and the place in it of the middle value of a stretch
    BLOCK_ALIGNMENT = 64
    NONSENSE = -1

cdef struct Packed:
    int flags
    int single_value
    int block_bits              # the logarithm of a block's bytes
    int stretch_bits            # the logarithm of the values between two signposts
    uint64_t block_count
    uint64_t listed_blocks      # more than block_count, since the last signpost may lie beyond
    int symbol_count
    const uint8_t* symbols
    const uint8_t* signposts
    const uint8_t* block_lengths                # the values in each, less one
    const uint8_t* blocks
    uint16_t* runs                              # how many values each symbol stands for
    uint64_t[LONGEST_CODE + 1] least_codes      # by length, left-aligned; longer codes are less
    uint16_t[LONGEST_CODE + 1] first_symbols    # by length
    uint8_t[1 << PREFIX_BITS] least_lengths     # of the codes that begin with these bits


cdef inline int left_half(const Packed* packed, int symbol) noexcept nogil:
    return little_endian(packed.symbols + SYMBOL_BYTES * symbol, 2) & NO_SYMBOL


cdef inline int right_half(const Packed* packed, int symbol) noexcept nogil:
    return little_endian(packed.symbols + SYMBOL_BYTES * symbol + 1, 2) >> 4


# Setting up


cdef bint read_code(Packed* packed, Cursor* cursor) noexcept nogil:
    cdef int longest = take_number(cursor, 1)
    cdef int shortest = take_number(cursor, 1)
    cdef int length, prefix
    cdef uint64_t least = 0, greatest
    if not 1 <= shortest <= longest <= LONGEST_CODE:
        return False
    for length in range(shortest, longest + 1):
        packed.first_symbols[length] = take_number(cursor, 2)
    # The longest codes start at 0, which ends every search for a length.
    for length in range(longest - 1, shortest - 1, -1):
        least = (least + packed.first_symbols[length] - packed.first_symbols[length + 1]) // 2
        packed.least_codes[length] = least << (64 - length)
    length = shortest
    for prefix in range((1 << PREFIX_BITS) - 1, -1, -1):
        greatest = (<uint64_t>(prefix + 1) << (64 - PREFIX_BITS)) - 1
        while greatest < packed.least_codes[length]:
            length += 1
        packed.least_lengths[prefix] = length
    return True


cdef bint measure_run(Packed* packed, int symbol, int depth) noexcept nogil:
    """False if the symbol is too long, holds itself, or holds one that does not exist."""
    if symbol >= packed.symbol_count or depth > LONGEST_RUN:
        return False
    cdef int left = left_half(packed, symbol), right = right_half(packed, symbol)
    if right == NO_SYMBOL:
        packed.runs[symbol] = 1
    elif not packed.runs[symbol]:
        if not (measure_run(packed, left, depth + 1) and measure_run(packed, right, depth + 1)):
            return False
        packed.runs[symbol] = packed.runs[left] + packed.runs[right]
    return packed.runs[symbol] <= LONGEST_RUN


cdef Damage read_symbols(Packed* packed, Cursor* cursor) noexcept nogil:
    cdef int symbol
    packed.symbol_count = take_number(cursor, 2)
    packed.symbols = take_bytes(cursor, SYMBOL_BYTES * packed.symbol_count)
    take_bytes(cursor, packed.symbol_count % 2)
    if cursor.overran:
        return CUT_SHORT
    if not packed.symbol_count:
        return BAD_HEADER
    packed.runs = <uint16_t*>calloc(packed.symbol_count, sizeof(uint16_t))
    if packed.runs == NULL:
        return NO_ROOM
    for symbol in range(packed.symbol_count):
        if not measure_run(packed, symbol, 0):
            return BAD_HEADER
    return UNDAMAGED


cdef Damage read_packing(Packed* packed, Cursor* cursor) noexcept nogil:
    packed.flags = take_number(cursor, 1)
    if packed.flags & SINGLE_VALUE:
        packed.single_value = take_number(cursor, 1)
        return UNDAMAGED
    packed.block_bits = take_number(cursor, 1)
    packed.stretch_bits = take_number(cursor, 1)
    packed.listed_blocks = take_number(cursor, 1)
    packed.block_count = take_number(cursor, 4)
    packed.listed_blocks += packed.block_count
    # Far beyond any real table, and small enough that no size overflows.
    if packed.block_bits > 20 or not 1 <= packed.stretch_bits <= 40:
        return BAD_HEADER
    return read_symbols(packed, cursor) if read_code(packed, cursor) else BAD_HEADER


cdef void take_signposts(Packed* packed, Cursor* cursor, uint64_t values) noexcept nogil:
    if not packed.flags & SINGLE_VALUE:
        packed.signposts = take_bytes(
            cursor, SIGNPOST_BYTES * (((values - 1) >> packed.stretch_bits) + 1)
        )


cdef void take_block_lengths(Packed* packed, Cursor* cursor) noexcept nogil:
    packed.block_lengths = take_bytes(cursor, 2 * packed.listed_blocks)


cdef void take_blocks(Packed* packed, Cursor* cursor) noexcept nogil:
    align_cursor(cursor, BLOCK_ALIGNMENT)
    packed.blocks = take_bytes(cursor, packed.block_count << packed.block_bits)


# Decoding


cdef inline int values_in_block(const Packed* packed, uint64_t block) noexcept nogil:
    return little_endian(packed.block_lengths + 2 * block, 2) + 1


cdef inline int value_in_symbol(const Packed* packed, int symbol, int place) noexcept nogil:
    cdef int left
    while packed.runs[symbol] > 1:
        left = left_half(packed, symbol)
        if place < packed.runs[left]:
            symbol = left
        else:
            place -= packed.runs[left]
            symbol = right_half(packed, symbol)
    return left_half(packed, symbol)


cdef inline int value_in_block(const Packed* packed, uint64_t block, int place) noexcept nogil:
    """A read may pass the block's end by 7 bytes, and at least the checksum lies there."""
    cdef const uint8_t* start = packed.blocks + (block << packed.block_bits)
    cdef uint32_t used = 0, length, bits = 8 << packed.block_bits
    cdef uint64_t code, symbol
    while used < bits:
        code = flip_ranks(word_at(start + (used >> 3))) << (used & 7)      # big-endian
        length = packed.least_lengths[code >> (64 - PREFIX_BITS)]
        while code < packed.least_codes[length]:
            length += 1
        symbol = (code - packed.least_codes[length]) >> (64 - length)
        symbol += packed.first_symbols[length]
        if symbol >= <uint64_t>packed.symbol_count:
            break
        if place < packed.runs[symbol]:
            return value_in_symbol(packed, symbol, place)
        place -= packed.runs[symbol]
        used += length
    return NONSENSE


cdef int unpack_value(const Packed* packed, uint64_t index) noexcept nogil:
    """The value at an index within the table, or NONSENSE."""
    if packed.flags & SINGLE_VALUE:
        return packed.single_value
    cdef const uint8_t* signpost = (
        packed.signposts + SIGNPOST_BYTES * (index >> packed.stretch_bits)
    )
    cdef int64_t stretch = <int64_t>1 << packed.stretch_bits
    cdef int64_t place = <int64_t>(index & (stretch - 1)) - stretch // 2
    cdef uint64_t block = little_endian(signpost, 4)
    place += little_endian(signpost + 4, 2)
    if block > packed.listed_blocks:
        return NONSENSE
    while place < 0 and block > 0:
        block -= 1
        place += values_in_block(packed, block)
    while block < packed.block_count and place >= values_in_block(packed, block):
        place -= values_in_block(packed, block)
        block += 1
    if place < 0 or block >= packed.block_count:
        return NONSENSE
    return value_in_block(packed, block, place)
