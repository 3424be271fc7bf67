/* The trainer's arithmetic, in the vector extension of gcc and clang. Vectors are no wider than the
   processor's, as gcc would keep wider ones in memory. */
#include <stdint.h>
#include <string.h>
#if defined(__AVX2__)
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
#define PS_BYTES 64
#elif defined(__AVX2__)
#define PS_BYTES 32
#else
#define PS_BYTES 16
#endif
#define PS_EACH(at, count) _Pragma("GCC unroll 8") for (int at = 0; at < (count); at++)

typedef float ps_part __attribute__((vector_size(PS_BYTES), aligned(4)));
typedef uint32_t ps_words __attribute__((vector_size(PS_BYTES), aligned(4)));
typedef int16_t ps_shorts __attribute__((vector_size(PS_BYTES), aligned(2)));

/* Sixteen floats as one value. */
#define PS_PARTS (64 / PS_BYTES)
typedef struct __attribute__((may_alias)) {
    ps_part parts[PS_PARTS];
} ps_floats;

#define ps_no_floats() ((ps_floats){0})
#define ps_fetch_early(address) __builtin_prefetch(address, 1, 2)

static inline void ps_add_scaled(ps_floats *to, const void *floats, float factor) {
    PS_EACH(at, PS_PARTS) to->parts[at] += ((const ps_part *)floats)[at] * factor;
}

/* The count is a multiple of 16. */
static inline float ps_dot(const float *some, const float *others, int count) {
    ps_part sums = *(const ps_part *)some * *(const ps_part *)others;
    PS_EACH(at, count * 4 / PS_BYTES - 1)
        sums += ((const ps_part *)some)[at + 1] * ((const ps_part *)others)[at + 1];
#if defined(__AVX512F__)
    return _mm512_reduce_add_ps((__m512)sums);
#elif defined(__AVX2__)
    __m128 half = _mm256_castps256_ps128((__m256)sums) + _mm256_extractf128_ps((__m256)sums, 1);
    half += _mm_movehl_ps(half, half);
    return half[0] + half[1];
#else
    return sums[0] + sums[1] + sums[2] + sums[3];
#endif
}

/* The sum of some rows, clipped to 0..top. The width is a multiple of 256. */
static inline void ps_accumulate(
    const int16_t *rows, long width, const int16_t *inputs, int count, int16_t top, int16_t *to
) {
    for (long first = 0; first < width; first += 8 * PS_BYTES / 2) {
        ps_shorts sums[8] = {{0}};
        for (int piece = 0; piece < count; piece++) {
            const ps_shorts *row = (const ps_shorts *)(rows + inputs[piece] * width + first);
            PS_EACH(at, 8) sums[at] += row[at];
        }
        PS_EACH(at, 8) {
            ps_shorts sum = sums[at] & (sums[at] > 0), over = sum > top;
            ((ps_shorts *)(to + first))[at] = (sum & ~over) | (top & over);
        }
    }
}

/* A word holds the upper halves of two floats. The lower one is only noise to the other. */
static inline uint32_t ps_paired(float upper, float lower) {
    uint32_t a, b;
    memcpy(&a, &upper, 4), memcpy(&b, &lower, 4);
    return (a & 0xFFFF0000u) | (b + 0x8000u) >> 16;
}

/* Takes a tile of words at each of the places. Their upper floats are added to the first tile of the
   sums, and their lower ones to the second. A tile is a multiple of 64. */
static inline void ps_add_pairs(
    const uint32_t *words, const int32_t *places, int count, int tile, float *sums
) {
    for (int first = 0; first < tile; first += PS_BYTES) {
        ps_part upper[4] = {{0}}, lower[4] = {{0}};
        for (int place = 0; place < count; place++) {
            const ps_words *own = (const ps_words *)(words + places[place] + first);
            PS_EACH(at, 4) upper[at] += (ps_part)own[at], lower[at] += (ps_part)(own[at] << 16);
        }
        PS_EACH(at, 4) {
            ((ps_part *)(sums + first))[at] += upper[at];
            ((ps_part *)(sums + tile + first))[at] += lower[at];
        }
    }
}

/* Appends the places of those among 16 numbers that are above 0, and returns the new count. */
static inline int ps_list_positive(const int32_t *numbers, int first, int32_t *places, int count) {
#if defined(__AVX512F__)
    __m512i lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __mmask16 kept = _mm512_cmpgt_epi32_mask(_mm512_loadu_si512(numbers + first), _mm512_setzero_si512());
    lanes = _mm512_add_epi32(lanes, _mm512_set1_epi32(first));
    _mm512_storeu_si512(places + count, _mm512_maskz_compress_epi32(kept, lanes));
    return count + __builtin_popcount(kept);
#elif defined(__AVX2__)
    for (int start = first; start < first + 16; start += 8) {
        __m256i above = _mm256_cmpgt_epi32(_mm256_loadu_si256((const __m256i *)(numbers + start)), (__m256i){0});
        unsigned nibbles = (unsigned)_mm256_movemask_epi8(above), kept = _pext_u32(0x76543210, nibbles);
        ps_words lanes = ((ps_words){0} + kept) >> (ps_words){0, 4, 8, 12, 16, 20, 24, 28} & 7;
        *(ps_words *)(places + count) = lanes + (unsigned)start;
        count += __builtin_popcount(nibbles) / 4;
    }
    return count;
#else
    for (int place = first; place < first + 16; place++) {
        places[count] = place;
        count += numbers[place] > 0;
    }
    return count;
#endif
}
