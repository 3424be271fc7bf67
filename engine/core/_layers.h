/* The layers of a chess network of format 2, from the accumulator to the score. Every path gives
   the same result. docs/training.md describes the numbers. */
#ifndef PAWNSTORM_LAYERS_H
#define PAWNSTORM_LAYERS_H

#include <string.h>

#include "_vectors.h"

#define PS_MOST_WIDTH 1024
#define PS_SECOND 16
#define PS_THIRD 32
#define PS_SUM_ONE (127 * 128)

typedef struct {
    int32_t first_biases[PS_SECOND];
    int32_t second_weights[2 * PS_SECOND][PS_THIRD];
    int32_t second_biases[PS_THIRD];
    int32_t last_weights[PS_THIRD];
    int32_t shortcuts[PS_SECOND];
    int32_t last_bias;
    int32_t unused[15]; /* up to a cache line */
} ps_head;

static inline int32_t ps_within(int32_t number, int32_t low, int32_t high) {
    number = number > low ? number : low;
    return number < high ? number : high;
}

/* In parts of 2^20. Sums are unsigned, as a foreign file may make them overflow. */
PS_ALWAYS_INLINE int64_t ps_through_head(const ps_head *head, const int32_t *first_sums) {
    uint32_t second[2 * PS_SECOND], third[PS_THIRD], score = (uint32_t)head->last_bias;
    for (int at = 0; at < PS_SECOND; at++) {
        int32_t sum = (int32_t)((uint32_t)first_sums[at] + (uint32_t)head->first_biases[at]);
        int32_t bounded = ps_within(sum, -PS_SUM_ONE, PS_SUM_ONE);
        second[at] = (uint32_t)((bounded > 0 ? bounded : 0) + 8) >> 4;
        second[PS_SECOND + at] = (uint32_t)(bounded * bounded + (1 << 17)) >> 18;
        score += (uint32_t)(sum >> 4) * (uint32_t)head->shortcuts[at];
    }
    for (int out = 0; out < PS_THIRD; out++) third[out] = (uint32_t)head->second_biases[out];
    PS_UNROLLED for (int at = 0; at < 2 * PS_SECOND; at++)
        PS_NOT_UNROLLED for (int out = 0; out < PS_THIRD; out++)
            third[out] += second[at] * (uint32_t)head->second_weights[at][out];
    for (int at = 0; at < PS_THIRD; at++) {
        uint32_t neuron = (uint32_t)(ps_within((int32_t)third[at], 0, 1 << 21) + 1024) >> 11;
        score += neuron * (uint32_t)head->last_weights[at];
    }
    return (int32_t)score;
}

/* A product is of two values of one side's accumulator, half its width apart, each clipped to
   0..255. Most are zero, so the first layer takes only the blocks of four in which one is not.
   Its weights go by block, output, and place in the block. */

#if defined(__AVX2__)
static uint16_t ps_set_bits[256][8];

static inline void ps_prepare_layers(void) {
    for (int mask = 0; mask < 256; mask++)
        for (int bit = 0, count = 0; bit < 8; bit++)
            if (mask >> bit & 1) ps_set_bits[mask][count++] = (uint16_t)bit;
}

static inline int ps_list_blocks(uint16_t *blocks, int count, int first, unsigned mask) {
    __m128i places = _mm_loadu_si128((const __m128i *)ps_set_bits[mask]);
    _mm_storeu_si128((__m128i *)(blocks + count), _mm_add_epi16(places, _mm_set1_epi16((short)first)));
    return count + _mm_popcnt_u32(mask);
}

static inline __m256i ps_products(const int16_t *first, const int16_t *second) {
    __m256i shifted = _mm256_slli_epi16(ps_clip(ps_read(first), 255), 6);
    /* A negative second factor makes a negative product, which packing turns into 0. */
    return _mm256_mulhrs_epi16(shifted, _mm256_min_epi16(ps_read(second), _mm256_set1_epi16(255)));
}

static inline void ps_first_layer(
    const int16_t *const *halves, int width, const int8_t *weights, int32_t *sums
) {
    int32_t products[PS_MOST_WIDTH / 4];
    uint16_t blocks[PS_MOST_WIDTH / 4 + 8];
    int count = 0, pairs = width / 2;
    __m256i zero = _mm256_setzero_si256(), ones = _mm256_set1_epi16(1), low = zero, high = zero;
    for (int side = 0, block = 0; side < 2; side++)
        for (const int16_t *at = halves[side]; at < halves[side] + pairs; at += 32, block += 8) {
            __m256i packed = _mm256_packus_epi16(
                ps_products(at, at + pairs), ps_products(at + 16, at + 16 + pairs)
            );
            packed = _mm256_permute4x64_epi64(packed, 0xD8);
            ps_write(products + block, packed);
            int mask = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(packed, zero)));
            count = ps_list_blocks(blocks, count, block, (unsigned)mask);
        }
    for (int at = 0; at < count; at++) {
        __m256i four = _mm256_set1_epi32(products[blocks[at]]);
        const int8_t *own = weights + 64 * blocks[at];
        low = ps_add_products(low, _mm256_maddubs_epi16(four, ps_read(own)), ones);
        high = ps_add_products(high, _mm256_maddubs_epi16(four, ps_read(own + 32)), ones);
    }
    ps_write(sums, low);
    ps_write(sums + 8, high);
}

#else
static inline void ps_prepare_layers(void) {}

static inline void ps_first_layer(
    const int16_t *const *halves, int width, const int8_t *weights, int32_t *sums
) {
    uint8_t products[PS_MOST_WIDTH];
    uint16_t blocks[PS_MOST_WIDTH / 4 + 1];
    int count = 0, pairs = width / 2;
    for (int side = 0; side < 2; side++)
        for (int at = 0; at < pairs; at++) {
            int16_t first = halves[side][at], second = halves[side][pairs + at];
            first = first < 0 ? 0 : first, second = second < 0 ? 0 : second;
            first = first > 255 ? 255 : first, second = second > 255 ? 255 : second;
            products[side * pairs + at] = (uint8_t)((uint16_t)(first * second + 256) >> 9);
        }
    for (int block = 0; block < width / 4; block++) {
        uint32_t four;
        memcpy(&four, products + 4 * block, 4);
        blocks[count] = (uint16_t)block;
        count += four != 0;
    }
#if defined(__aarch64__) || defined(_M_ARM64)
    int32x4_t totals[8];
    for (int part = 0; part < 8; part++) totals[part] = vdupq_n_s32(0);
    for (int at = 0; at < count; at++) {
        int32_t word;
        memcpy(&word, products + 4 * blocks[at], 4);
        int8x8_t four = vreinterpret_s8_s32(vdup_n_s32(word));
        PS_UNROLLED for (int part = 0; part < 8; part++) {
            int8x8_t own = vld1_s8(weights + 64 * blocks[at] + 8 * part);
            totals[part] = vpadalq_s16(totals[part], vmull_s8(own, four));
        }
    }
    for (int part = 0; part < 4; part++)
        vst1q_s32(sums + 4 * part, vpaddq_s32(totals[2 * part], totals[2 * part + 1]));
#else
    int32_t totals[4 * PS_SECOND] = {0};
    for (int at = 0; at < count; at++) {
        uint8_t fours[4 * PS_SECOND];
        for (int out = 0; out < PS_SECOND; out++) memcpy(fours + 4 * out, products + 4 * blocks[at], 4);
        PS_NOT_UNROLLED for (int lane = 0; lane < 4 * PS_SECOND; lane++)
            totals[lane] += (int16_t)(fours[lane] * weights[64 * blocks[at] + lane]);
    }
    for (int out = 0; out < PS_SECOND; out++)
        sums[out] = totals[4 * out] + totals[4 * out + 1] + totals[4 * out + 2] + totals[4 * out + 3];
#endif
}
#endif

#if PS_HAS_WIDE
PS_WIDE static inline __m512i ps_wide_products(const int16_t *first, const int16_t *second) {
    __m512i top = _mm512_set1_epi16(255);
    __m512i clipped = _mm512_min_epi16(_mm512_max_epi16(ps_wide(first), _mm512_setzero_si512()), top);
    return _mm512_mulhrs_epi16(_mm512_slli_epi16(clipped, 6), _mm512_min_epi16(ps_wide(second), top));
}

PS_WIDE static int64_t ps_wide_layers(
    const int16_t *const *halves, int width, const int8_t *weights, const ps_head *head
) {
    int32_t products[PS_MOST_WIDTH / 4], blocks[PS_MOST_WIDTH / 4 + 16], sums[PS_SECOND];
    int count = 0, pairs = width / 2, at;
    __m512i zero = _mm512_setzero_si512(), totals[4] = {zero, zero, zero, zero};
    __m512i order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
    __m512i places = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    for (int side = 0, block = 0; side < 2; side++)
        for (const int16_t *own = halves[side]; own < halves[side] + pairs; own += 64, block += 16) {
            __m512i packed = _mm512_packus_epi16(
                ps_wide_products(own, own + pairs), ps_wide_products(own + 32, own + 32 + pairs)
            );
            packed = _mm512_permutexvar_epi64(order, packed);
            _mm512_storeu_si512(products + block, packed);
            __mmask16 mask = _mm512_test_epi32_mask(packed, packed);
            _mm512_storeu_si512(blocks + count, _mm512_mask_compress_epi32(places, mask, places));
            count += _mm_popcnt_u32(mask);
            places = _mm512_add_epi32(places, _mm512_set1_epi32(16));
        }
#define PS_TAKE(total, block) \
    total = _mm512_dpbusd_epi32(total, _mm512_set1_epi32(products[block]), ps_wide(weights + 64 * (block)))
    for (at = 0; at + 4 <= count; at += 4)
        PS_UNROLLED for (int part = 0; part < 4; part++) PS_TAKE(totals[part], blocks[at + part]);
    for (; at < count; at++) PS_TAKE(totals[0], blocks[at]);
    totals[0] = _mm512_add_epi32(totals[0], totals[1]);
    _mm512_storeu_si512(sums, _mm512_add_epi32(totals[0], _mm512_add_epi32(totals[2], totals[3])));
    return ps_through_head(head, sums);
}
#endif

/* `halves` are the accumulator's, of the side to move first. The width is a multiple of 128. */
static inline int64_t ps_layers(
    const int16_t *ours, const int16_t *theirs, int width, const int8_t *weights, const ps_head *head
) {
    const int16_t *halves[2] = {ours, theirs};
    int32_t sums[PS_SECOND];
#if PS_HAS_WIDE
    if (ps_is_wide) return ps_wide_layers(halves, width, weights, head);
#endif
    ps_first_layer(halves, width, weights, sums);
    return ps_through_head(head, sums);
}

#endif
