/* Sixteen floats as one value, in the vector extension of gcc and clang. */
#include <stdint.h>
#include <string.h>
#if defined(__AVX2__)
#include <immintrin.h>
#endif

typedef float ps_floats __attribute__((vector_size(64), aligned(4)));
typedef uint32_t ps_words __attribute__((vector_size(64), aligned(4)));

#define ps_no_floats() ((ps_floats){0})
#define ps_scaled(floats, factor) ((floats) * (float)(factor))
#define ps_prefetch(address) __builtin_prefetch(address, 1, 2)

/* The sum of some rows, in a part of 256 numbers, clipped to 0..top. */
static inline void ps_accumulate(
    const int16_t *rows, long width, const int16_t *inputs, int count, int16_t top, int16_t *to
) {
    typedef int16_t shorts __attribute__((vector_size(64), aligned(2)));
    shorts sums[8] = {{0}};
    for (int piece = 0; piece < count; piece++) {
        const shorts *row = (const shorts *)(rows + inputs[piece] * width);
        _Pragma("GCC unroll 8") for (int at = 0; at < 8; at++) sums[at] += row[at];
    }
    _Pragma("GCC unroll 8") for (int at = 0; at < 8; at++) {
        shorts sum = sums[at] & (sums[at] > 0), over = sum > top;
        ((shorts *)to)[at] = (sum & ~over) | (top & over);
    }
}

/* A word holds the upper halves of two floats. The lower one is only noise to the other. */
#define ps_upper_floats(words) ((ps_floats)*(const ps_words *)(words))
#define ps_lower_floats(words) ((ps_floats)(*(const ps_words *)(words) << 16))

static inline uint32_t ps_paired(float upper, float lower) {
    uint32_t a, b;
    memcpy(&a, &upper, 4), memcpy(&b, &lower, 4);
    return (a & 0xFFFF0000u) | (b + 0x8000u) >> 16;
}

static inline float ps_sum(ps_floats floats) {
#if defined(__AVX512F__)
    return _mm512_reduce_add_ps((__m512)floats);
#else
    float sum = 0;
    for (int lane = 0; lane < 16; lane++) sum += floats[lane];
    return sum;
#endif
}

/* Appends the places of those among 16 numbers that are above 0, and returns the new count. */
static inline int ps_list_positive(const int32_t *numbers, int first, int32_t *places, int count) {
#if defined(__AVX512F__)
    __m512i lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __mmask16 kept = _mm512_cmpgt_epi32_mask(_mm512_loadu_si512(numbers + first), _mm512_setzero_si512());
    lanes = _mm512_add_epi32(lanes, _mm512_set1_epi32(first));
    _mm512_storeu_si512(places + count, _mm512_maskz_compress_epi32(kept, lanes));
    return count + __builtin_popcount(kept);
#else
    for (int place = first; place < first + 16; place++) {
        places[count] = place;
        count += numbers[place] > 0;
    }
    return count;
#endif
}
