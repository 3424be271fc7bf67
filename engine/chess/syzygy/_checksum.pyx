# The checksum that ends a table file.
#
# The format hashes each 16 MiB with CityHashCrc256, and those digests with CityHash128, both of
# CityHash 1.0. Only small files are checked, so this is the case of a single digest.
#
# Uses _bytes: word_at

cdef enum:
    CHECKSUM_BYTES = 16
    HASH_LANES = 5
    HASH_STRIPE = 8 * HASH_LANES
    HASH_ROUND = 6 * HASH_STRIPE

cdef extern from * nogil:
    const uint32_t CASTAGNOLI "0x82F63B78U"
    const uint64_t CITY_PAIR "0x9DDFEA08EB382D69ULL"
    const uint64_t CITY_STRIPE "0xC3A5C85C97CB3127ULL"
    const uint64_t CITY_FOLD "0xB492B66FBE98F273ULL"
    const uint64_t CITY_SEED "0xC949D7C7509E6557ULL"

cdef struct HashState:
    uint64_t[HASH_LANES + 1] lanes      # a ring: each is fed by the next
    uint64_t[HASH_LANES] crcs

cdef uint32_t[8][256] CRC_STEPS         # [n]: a byte's effect when n more bytes follow it
cdef int[HASH_LANES] LANE_TURNS = [41, 27, 41, 33, 25]


cdef void fill_crc_steps() noexcept:
    cdef uint32_t crc
    cdef int byte, following
    for byte in range(256):
        crc = byte
        for following in range(8):
            for _ in range(8):
                crc = crc >> 1 ^ CASTAGNOLI * (crc & 1)
            CRC_STEPS[following][byte] = crc


fill_crc_steps()


cdef inline uint64_t crc_after(uint64_t crc, uint64_t word) noexcept nogil:
    cdef uint32_t after = 0
    cdef int index
    for index in range(8):
        after ^= CRC_STEPS[7 - index][(word ^ crc) >> 8 * index & 255]
    return after


cdef inline uint64_t turned_right(uint64_t word, int bits) noexcept nogil:
    return word >> bits | word << (64 - bits)


cdef inline uint64_t smeared(uint64_t word) noexcept nogil:
    return word ^ word >> 47


cdef inline uint64_t hash_pair(uint64_t low, uint64_t high) noexcept nogil:
    return smeared((smeared((low ^ high) * CITY_PAIR) ^ high) * CITY_PAIR) * CITY_PAIR


cdef void hash_stripe(HashState* state, const uint8_t* stripe, bint lightly) noexcept nogil:
    cdef uint64_t first = state.lanes[0], factor = 1 if lightly else CITY_STRIPE
    cdef int lane
    for lane in range(HASH_LANES):
        state.lanes[lane] = word_at(stripe + 8 * lane) + factor * turned_right(
            state.lanes[lane + 1], LANE_TURNS[lane] ^ lightly
        )
        state.crcs[lane] = crc_after(state.crcs[lane], state.lanes[lane])
    state.lanes[HASH_LANES] = first


cdef void finish_digest(const HashState* state, uint64_t* digest) noexcept nogil:
    """The digest's first two words come in holding the starting values of lanes 2 and 3."""
    cdef const uint64_t* lanes = &state.lanes[0]
    cdef const uint64_t* crcs = &state.crcs[0]
    cdef uint64_t early_crcs = crcs[2] + (crcs[1] << 32), late_crcs = crcs[4] + (crcs[3] << 32)
    cdef uint64_t first = hash_pair(lanes[0], late_crcs), second = lanes[1] + early_crcs
    cdef uint64_t third = hash_pair(lanes[2], crcs[0]) + crcs[3]
    cdef uint64_t fourth = hash_pair(lanes[3], lanes[4] + digest[0])
    cdef uint64_t fifth = late_crcs + lanes[4], sixth = crcs[3] + hash_pair(early_crcs, lanes[5])
    cdef uint64_t outer = hash_pair(first, fourth) + fifth, last = hash_pair(fifth, sixth) + third
    digest[0] = outer + hash_pair(second, third) + first + last + early_crcs
    cdef uint64_t chain = smeared((first + last) * CITY_STRIPE) * CITY_STRIPE + second
    digest[1] += digest[0] + chain
    chain = smeared(chain * CITY_STRIPE) * CITY_STRIPE + third
    digest[2] = digest[1] + chain
    digest[3] = digest[2] + smeared((chain + outer) * CITY_STRIPE) * CITY_STRIPE


cdef void make_digest(const uint8_t* data, uint64_t size, uint64_t* digest) noexcept nogil:
    cdef uint8_t[HASH_ROUND] padded
    cdef HashState state
    cdef uint64_t stripe, in_rounds
    memset(&state, 0, sizeof(state))
    if size < HASH_ROUND:
        memset(padded, 0, HASH_ROUND)
        memcpy(padded, data, size)
        state.crcs[0] = ~<uint32_t>size
        data, size = &padded[0], HASH_ROUND
    state.lanes[0] = word_at(data + 56) + CITY_STRIPE
    state.lanes[1] = word_at(data + 96) + CITY_STRIPE
    state.lanes[2] = digest[0] = hash_pair(state.lanes[1], size)
    state.lanes[3] = digest[1] = word_at(data + 120) * CITY_STRIPE + size
    state.lanes[4] = word_at(data + 184) + state.crcs[0]
    state.lanes[5] = digest[0] + digest[1]
    in_rounds = (size - size % HASH_ROUND) // HASH_STRIPE
    for stripe in range(size // HASH_STRIPE):
        hash_stripe(&state, data + stripe * HASH_STRIPE, stripe < in_rounds and stripe % 2 == 0)
    if size % HASH_STRIPE:
        hash_stripe(&state, data + size - HASH_STRIPE, False)
    finish_digest(&state, digest)


cdef void make_checksum(const uint8_t* data, uint64_t size, uint64_t* checksum) noexcept nogil:
    cdef uint64_t[4] digest
    make_digest(data, size, digest)
    cdef uint64_t seed = smeared((digest[0] ^ CITY_SEED) * CITY_FOLD) * CITY_FOLD
    cdef uint64_t tail = hash_pair(digest[2], turned_right(digest[3] + 16, 16)) ^ digest[3]
    cdef uint64_t low = hash_pair(seed, digest[1] * CITY_FOLD + tail)
    cdef uint64_t high = hash_pair(smeared(seed + digest[2]), digest[1])
    checksum[0], checksum[1] = low ^ high, hash_pair(high, low)


cdef bint is_followed_by_checksum(const uint8_t* data, uint64_t size) noexcept nogil:
    cdef uint64_t[2] checksum
    make_checksum(data, size, checksum)
    return memcmp(checksum, data + size, CHECKSUM_BYTES) == 0
