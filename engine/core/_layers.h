/* The layers of a chess network of format 2 or 3, from the accumulator to the score. Every path
   gives the same result. docs/training.md describes the numbers. */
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

/* The second layer's inputs come in pairs: a sum, clipped, and its square. This puts their two weights
   side by side too, in the first half of `second_weights`. False if one needs more than 16 bits. */
static inline int ps_pair_weights(ps_head *head) {
    for (int at = 0; at < PS_SECOND; at++)
        for (int out = 0; out < PS_THIRD; out++) {
            int32_t plain = head->second_weights[at][out], squared = head->second_weights[PS_SECOND + at][out];
            if (plain != (int16_t)plain || squared != (int16_t)squared) return 0;
            head->second_weights[at][out] = (int32_t)((uint16_t)plain | (uint32_t)squared << 16);
        }
    return 1;
}

/* Scores are in parts of 2^20. Sums are unsigned, as a foreign file may make them overflow. */
PS_ALWAYS_INLINE uint32_t ps_enter_head(const ps_head *head, const int32_t *first_sums, int32_t *pairs) {
    uint32_t score = (uint32_t)head->last_bias;
    for (int at = 0; at < PS_SECOND; at++) {
        int32_t sum = (int32_t)((uint32_t)first_sums[at] + (uint32_t)head->first_biases[at]);
        int32_t bounded = ps_within(sum, -PS_SUM_ONE, PS_SUM_ONE);
        pairs[at] = ((bounded > 0 ? bounded : 0) + 8) >> 4 | (bounded * bounded + (1 << 17)) >> 18 << 16;
        score += (uint32_t)(sum >> 4) * (uint32_t)head->shortcuts[at];
    }
    return score;
}

static inline void ps_second_layer(const ps_head *head, const int32_t *pairs, uint32_t *third) {
#ifdef ps_spread_pair
    enum { STEP = PS_LANES / 2, PARTS = PS_THIRD / STEP };
    ps_total totals[PARTS];
    PS_UNROLLED for (int part = 0; part < PARTS; part++) totals[part] = ps_read(head->second_biases + STEP * part);
    for (int at = 0; at < PS_SECOND; at++)
        PS_UNROLLED for (int part = 0; part < PARTS; part++) {
            ps_vector weights = ps_read(head->second_weights[at] + STEP * part);
            totals[part] = ps_add_products(totals[part], ps_spread_pair(pairs[at]), weights);
        }
    PS_UNROLLED for (int part = 0; part < PARTS; part++) ps_write(third + STEP * part, totals[part]);
#else
    memcpy(third, head->second_biases, sizeof head->second_biases);
    for (int at = 0; at < PS_SECOND; at++)
        PS_NOT_UNROLLED for (int out = 0; out < PS_THIRD; out++) {
            int32_t weights = head->second_weights[at][out];
            third[out] += (uint32_t)((int16_t)pairs[at] * (int16_t)weights + (pairs[at] >> 16) * (weights >> 16));
        }
#endif
}

PS_ALWAYS_INLINE int64_t ps_leave_head(const ps_head *head, const uint32_t *third, uint32_t score) {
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

#elif defined(__wasm_simd128__)
static inline void ps_prepare_layers(void) {}

static inline v128_t ps_products(const int16_t *first, const int16_t *second) {
    v128_t whole = ps_times(ps_clip(ps_read(first), 255), ps_clip(ps_read(second), 255));
    return wasm_u16x8_shr(ps_plus(whole, wasm_i16x8_splat(256)), 9);
}

static inline void ps_first_layer(
    const int16_t *const *halves, int width, const int8_t *weights, int32_t *sums
) {
    int64_t products[PS_MOST_WIDTH / 4];
    uint32_t in_use[PS_MOST_WIDTH / 128] = {0};
    int pairs = width / 2;
    v128_t zero = PS_NO_TOTAL, totals[8] = {zero, zero, zero, zero, zero, zero, zero, zero};
    for (int side = 0, block = 0; side < 2; side++)
        for (const int16_t *at = halves[side]; at < halves[side] + pairs; at += 64, block += 16) {
            v128_t fours[4];
            PS_UNROLLED for (int part = 0; part < 4; part++) {
                v128_t low = ps_products(at + 16 * part, at + 16 * part + pairs);
                v128_t high = ps_products(at + 16 * part + 8, at + 16 * part + 8 + pairs);
                ps_write(products + block + 4 * part, low);
                ps_write(products + block + 4 * part + 2, high);
                fours[part] = wasm_u8x16_narrow_i16x8(low, high);
            }
            /* Narrowing saturates, so a block that is not zero stays so. */
            v128_t ones = wasm_i8x16_narrow_i16x8(
                wasm_i16x8_narrow_i32x4(fours[0], fours[1]), wasm_i16x8_narrow_i32x4(fours[2], fours[3])
            );
            in_use[block / 32] |= (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_gt(ones, zero)) << block % 32;
        }
    for (int word = 0; word < width / 128; word++)
        for (uint32_t left = in_use[word]; left; left &= left - 1) {
            int block = 32 * word + __builtin_ctz(left);
            v128_t four = wasm_v128_load64_splat(products + block);
            PS_UNROLLED for (int part = 0; part < 8; part++)
                totals[part] =
                    ps_add_products(totals[part], four, wasm_i16x8_load8x8(weights + 64 * block + 8 * part));
        }
    PS_UNROLLED for (int part = 0; part < 4; part++) {
        v128_t one = totals[2 * part], other = totals[2 * part + 1];
        ps_write(sums + 4 * part, wasm_i32x4_add(
            wasm_i32x4_shuffle(one, other, 0, 2, 4, 6), wasm_i32x4_shuffle(one, other, 1, 3, 5, 7)
        ));
    }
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

    int32_t inputs[PS_SECOND];
    uint32_t third[PS_THIRD], score = ps_enter_head(head, sums, inputs);
    PS_UNROLLED for (int part = 0; part < 4; part++)
        totals[part] = part < 2 ? ps_wide(head->second_biases + 16 * part) : zero;
    PS_UNROLLED for (at = 0; at < PS_SECOND; at += 2)
        PS_UNROLLED for (int part = 0; part < 4; part++) {
            __m512i own = ps_wide(head->second_weights[at + part / 2] + 16 * (part % 2));
            totals[part] = _mm512_dpwssd_epi32(totals[part], _mm512_set1_epi32(inputs[at + part / 2]), own);
        }
    _mm512_storeu_si512(third, _mm512_add_epi32(totals[0], totals[2]));
    _mm512_storeu_si512(third + 16, _mm512_add_epi32(totals[1], totals[3]));
    return ps_leave_head(head, third, score);
}
#endif

/* `halves` are the accumulator's, of the side to move first. The width is a multiple of 128. */
static inline int64_t ps_layers(
    const int16_t *ours, const int16_t *theirs, int width, const int8_t *weights, const ps_head *head
) {
    const int16_t *halves[2] = {ours, theirs};
    int32_t sums[PS_SECOND], pairs[PS_SECOND];
#if PS_HAS_WIDE
    if (ps_is_wide) return ps_wide_layers(halves, width, weights, head);
#endif
    ps_first_layer(halves, width, weights, sums);
    uint32_t third[PS_THIRD], score = ps_enter_head(head, sums, pairs);
    ps_second_layer(head, pairs, third);
    return ps_leave_head(head, third, score);
}

#endif
