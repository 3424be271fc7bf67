# The solver's table of proven facts. It cannot confuse two positions.
#
# Ranks 3-6 as a number in base three take 51 bits and the two home ranks take 16. A reversible
# mix of 64 of those bits is the hash. An entry keeps the hash's low 50 bits and the 3 spare
# ones; its bucket, one of at least 2^14, fixes the rest.
#
#     entry = 50 bits of hash | 3 spare bits | 3 bits of kind | 8 bits of amount
#
# Uses core/_bitboards: RANK_2, RANK_7, flip_files, load_shared, ...
# Uses core/_worker: BUCKET_WORDS, Memory, bucket_of
# Uses _moves: WIN, Pawns

cdef enum:
    AMOUNT_BITS = 8
    FACT_BITS = 11
    TAG_SHIFT = 14
    AMOUNT_MASK = (1 << AMOUNT_BITS) - 1
    FACT_MASK = (1 << FACT_BITS) - 1
    RANK_STATES = 6561          # 3^8

cdef enum:
    # Results for the side to move. Their amount is the size of the proof.
    NO_FACT = 0
    WINS = 1
    AT_LEAST_DRAWS = 2
    DRAWS = 3
    AT_MOST_DRAWS = 4
    LOSES = 5
    # Distances of a game that one side wins. Their amount is a number of plies.
    ENDS_WITHIN = 6
    LASTS_BEYOND = 7

cdef struct Address:
    uint64_t* bucket            # NULL for a position that the table does not hold
    uint64_t tag

cdef uint16_t[256] BASE_THREE
for _squares in range(256):
    BASE_THREE[_squares] = int(f"{_squares:b}", 3)


cdef inline uint64_t rank_code(uint64_t us, uint64_t them, int rank) noexcept nogil:
    return BASE_THREE[us >> 8 * rank & 255] + 2 * BASE_THREE[them >> 8 * rank & 255]


cdef inline int empty_files_at_left(uint64_t squares) noexcept nogil:
    squares |= squares >> 32
    squares |= squares >> 16
    return lowest(squares | squares >> 8)


cdef inline Address address_of(const Memory* memory, const Pawns* pawns) noexcept nogil:
    """Where a position's facts are. Mirrored or moved sideways, it has the same address."""
    cdef Address address = Address(NULL, 0)
    if pawns.en_passant or pawns.us & RANK_7 or pawns.them & RANK_2:
        return address

    cdef uint64_t mirror_us = flip_files(pawns.us), mirror_them = flip_files(pawns.them)
    cdef int shift = empty_files_at_left(pawns.us | pawns.them)
    cdef int mirror_shift = empty_files_at_left(mirror_us | mirror_them)
    cdef uint64_t us = pawns.us >> shift, them = pawns.them >> shift
    mirror_us >>= mirror_shift
    mirror_them >>= mirror_shift
    if mirror_us + 3 * mirror_them < us + 3 * them:
        us, them = mirror_us, mirror_them

    cdef uint64_t middle = rank_code(us, them, 2) * RANK_STATES + rank_code(us, them, 3)
    middle = (middle * RANK_STATES + rank_code(us, them, 4)) * RANK_STATES + rank_code(us, them, 5)
    cdef uint64_t home = (us & RANK_2) >> 8 | (them & RANK_7) >> 40
    cdef uint64_t spare = home >> 13
    cdef uint64_t key = scrambled(middle | home << 51) ^ spare << 61
    address.bucket = bucket_of(memory, key)
    address.tag = key << TAG_SHIFT | spare << FACT_BITS
    return address


cdef inline int probe_fact(Address address, int first_kind, int last_kind) noexcept nogil:
    """The stored kind and amount, for a kind in this range, or NO_FACT."""
    cdef uint64_t start = address.tag | first_kind << AMOUNT_BITS, entry
    cdef uint64_t span = (last_kind + 1 - first_kind) << AMOUNT_BITS
    cdef int slot
    if address.bucket != NULL:
        for slot in range(BUCKET_WORDS):
            entry = load_shared(address.bucket + slot)
            if entry - start < span:
                return entry & FACT_MASK
    return NO_FACT


cdef inline void store_fact(
    Address address, int first_kind, int last_kind, int fact
) noexcept nogil:
    """Replace the position's fact in this range of kinds, or else the cheapest in the bucket."""
    cdef uint64_t start = address.tag | first_kind << AMOUNT_BITS, entry
    cdef uint64_t span = (last_kind + 1 - first_kind) << AMOUNT_BITS
    cdef int slot, worth, chosen = 0, least = AMOUNT_MASK + 1
    if address.bucket == NULL:
        return
    for slot in range(BUCKET_WORDS):
        entry = load_shared(address.bucket + slot)
        if entry - start < span:
            chosen = slot
            break
        worth = entry & AMOUNT_MASK
        if worth < least:
            chosen, least = slot, worth
    store_shared(address.bucket + chosen, address.tag | fact)


cdef union FloatBits:
    float value
    uint32_t bits


cdef inline int packed_size(float size) noexcept nogil:
    """A proof size as a float of 8 bits: four steps to each doubling."""
    cdef FloatBits number
    number.value = size
    return min(<int>((number.bits + (1 << 20)) >> 21) - (127 << 2), AMOUNT_MASK)


cdef inline float unpacked_size(int fact) noexcept nogil:
    cdef FloatBits number
    number.bits = <uint32_t>((fact & AMOUNT_MASK) + (127 << 2)) << 21
    return number.value


cdef inline float probe_proof(Address address, int goal) noexcept nogil:
    """The proof's size if the goal is reached, minus its size if not, and 0 if unknown."""
    cdef int fact = probe_fact(address, WINS, LOSES)
    cdef int kind = fact >> AMOUNT_BITS
    if kind == NO_FACT:
        return 0
    if kind <= (WINS if goal == WIN else DRAWS):
        return unpacked_size(fact)
    if kind >= (DRAWS if goal == WIN else LOSES):
        return -unpacked_size(fact)
    return 0


cdef inline void store_proof(Address address, int goal, float proof) noexcept nogil:
    cdef int known = probe_fact(address, WINS, LOSES) >> AMOUNT_BITS, kind
    if goal == WIN:
        kind = WINS if proof > 0 else AT_MOST_DRAWS
    else:
        kind = AT_LEAST_DRAWS if proof > 0 else LOSES
    if kind != WINS and kind != LOSES and known != NO_FACT and known != kind:
        # Two bounds from opposite sides meet in a draw; an exact result stays.
        kind = known if known == WINS or known == LOSES else DRAWS
    store_fact(address, WINS, LOSES, kind << AMOUNT_BITS | packed_size(max(proof, -proof)))
