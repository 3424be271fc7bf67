/* The network's arithmetic on rows of 16-bit numbers. Every path gives the same result. */
#ifndef PAWNSTORM_VECTORS_H
#define PAWNSTORM_VECTORS_H

#include <stdint.h>

/* A vector is as many numbers as the processor takes at once. Without AVX2, NEON or WebAssembly
   it is one number, and the compiler vectorises the loops. */
#if defined(__AVX2__)
#include <immintrin.h>
typedef __m256i ps_vector, ps_total;
#define PS_LANES 16
#define ps_read(from) _mm256_loadu_si256((const __m256i *)(from))
#define ps_write(to, vector) _mm256_storeu_si256((__m256i *)(to), vector)
#define ps_plus _mm256_add_epi16
#define ps_minus _mm256_sub_epi16
#define ps_clip(vector, top) \
    _mm256_min_epi16(_mm256_max_epi16(vector, _mm256_setzero_si256()), _mm256_set1_epi16(top))
#define ps_times _mm256_mullo_epi16
#define ps_spread_pair _mm256_set1_epi32
#define PS_NO_TOTAL _mm256_setzero_si256()
#define ps_add_products(total, a, b) _mm256_add_epi32(total, _mm256_madd_epi16(a, b))
static inline uint32_t ps_gather(ps_total total) {
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xB1)));
}

#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
typedef int16x8_t ps_vector;
typedef int32x4_t ps_total;
#define PS_LANES 8
#define ps_read vld1q_s16
#define ps_write vst1q_s16
#define ps_plus vaddq_s16
#define ps_minus vsubq_s16
#define ps_clip(vector, top) vminq_s16(vmaxq_s16(vector, vdupq_n_s16(0)), vdupq_n_s16(top))
#define ps_times vmulq_s16
#define PS_NO_TOTAL vdupq_n_s32(0)
static inline ps_total ps_add_products(ps_total total, ps_vector a, ps_vector b) {
    return vaddq_s32(total, vmlal_high_s16(vmull_s16(vget_low_s16(a), vget_low_s16(b)), a, b));
}
#define ps_gather(total) ((uint32_t)vaddvq_s32(total))

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
typedef v128_t ps_vector, ps_total;
#define PS_LANES 8
#define ps_read wasm_v128_load
#define ps_write wasm_v128_store
#define ps_plus wasm_i16x8_add
#define ps_minus wasm_i16x8_sub
#define ps_clip(vector, top) \
    wasm_i16x8_min(wasm_i16x8_max(vector, wasm_i16x8_splat(0)), wasm_i16x8_splat(top))
#define ps_times wasm_i16x8_mul
#define ps_spread_pair wasm_i32x4_splat
#define PS_NO_TOTAL wasm_i32x4_splat(0)
#define ps_add_products(total, a, b) wasm_i32x4_add(total, wasm_i32x4_dot_i16x8(a, b))
static inline uint32_t ps_gather(ps_total total) {
    return wasm_u32x4_extract_lane(total, 0) + wasm_u32x4_extract_lane(total, 1) +
           wasm_u32x4_extract_lane(total, 2) + wasm_u32x4_extract_lane(total, 3);
}

#else
typedef int16_t ps_vector;
typedef uint32_t ps_total;
#define PS_LANES 1
#define ps_read(from) (*(from))
#define ps_write(to, number) (*(to) = (number))
#define ps_plus(a, b) ((int16_t)((a) + (b)))
#define ps_minus(a, b) ((int16_t)((a) - (b)))
static inline int16_t ps_clip(int16_t number, int16_t top) {
    number = number > 0 ? number : 0;
    return number < top ? number : top;
}
#define ps_times(a, b) ((int16_t)((a) * (b)))
#define PS_NO_TOTAL 0
#define ps_add_products(total, a, b) ((total) + (uint32_t)((a) * (b)))
#define ps_gather(total) (total)
#endif

#if defined(__GNUC__)
#define PS_UNROLLED _Pragma("GCC unroll 8")
#define PS_NOT_UNROLLED _Pragma("GCC unroll 1")
#define PS_ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define PS_UNROLLED
#define PS_NOT_UNROLLED
#define PS_ALWAYS_INLINE static __forceinline
#endif

/* Counts are multiples of 128. */
#if PS_LANES > 1
#define PS_EACH_VECTOR(at, count, lanes) \
    for (int part = 0; part < (count); part += 128) \
        PS_UNROLLED for (int lane = 0, at = part; lane < 128 / (lanes); lane++, at += (lanes))
#else
#define PS_EACH_VECTOR(at, count, lanes) for (int at = 0; at < (count); at++)
#endif

/* gcc can compile single functions for AVX-512, to be chosen at run time. */
#if defined(__AVX2__) && defined(__GNUC__) && !defined(__clang__) && !defined(_WIN32)
#define PS_HAS_WIDE 1
#define PS_WIDE __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni,prefer-vector-width=512")))
#define ps_wide(from) _mm512_loadu_si512(from)
static int ps_is_wide;
static inline int ps_choose_wide(int wanted) {
    return ps_is_wide = wanted && __builtin_cpu_supports("avx512bw") &&
                        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni");
}
PS_WIDE static void ps_wide_swap(
    int16_t *to, const int16_t *from, const int16_t *added, const int16_t *removed,
    const int16_t *taken, int count
) {
#define PS_SWAPPED \
    _mm512_add_epi16(ps_wide(from + at), _mm512_sub_epi16(ps_wide(added + at), ps_wide(removed + at)))
    if (taken) {
        PS_EACH_VECTOR(at, count, 32)
            _mm512_storeu_si512(to + at, _mm512_sub_epi16(PS_SWAPPED, ps_wide(taken + at)));
    } else {
        PS_EACH_VECTOR(at, count, 32) _mm512_storeu_si512(to + at, PS_SWAPPED);
    }
}
PS_WIDE static void ps_wide_add(int16_t *to, const int16_t *from, const int16_t *row, int count) {
    PS_EACH_VECTOR(at, count, 32)
        _mm512_storeu_si512(to + at, _mm512_add_epi16(ps_wide(from + at), ps_wide(row + at)));
}
#else
#define PS_HAS_WIDE 0
#define ps_is_wide 0
#define ps_choose_wide(wanted) 0
#define ps_wide_add(to, from, row, count) ((void)0)
#define ps_wide_swap(to, from, added, removed, taken, count) ((void)0)
#endif

/* `to` is either `from` or apart from it. */
static inline void ps_add_row(int16_t *to, const int16_t *from, const int16_t *row, int count) {
    if (ps_is_wide) {
        ps_wide_add(to, from, row, count);
        return;
    }
    PS_EACH_VECTOR(at, count, PS_LANES)
        ps_write(to + at, ps_plus(ps_read(from + at), ps_read(row + at)));
}

static inline void ps_remove_row(int16_t *to, const int16_t *from, const int16_t *row, int count) {
    PS_EACH_VECTOR(at, count, PS_LANES)
        ps_write(to + at, ps_minus(ps_read(from + at), ps_read(row + at)));
}

static inline void ps_swap_row(
    int16_t *to, const int16_t *from, const int16_t *added, const int16_t *removed, int count
) {
    if (ps_is_wide) {
        ps_wide_swap(to, from, added, removed, 0, count);
        return;
    }
    PS_EACH_VECTOR(at, count, PS_LANES) {
        ps_vector change = ps_minus(ps_read(added + at), ps_read(removed + at));
        ps_write(to + at, ps_plus(ps_read(from + at), change));
    }
}

/* A capture. */
static inline void ps_merge_rows(
    int16_t *to, const int16_t *from, const int16_t *added, const int16_t *removed,
    const int16_t *taken, int count
) {
    if (ps_is_wide) {
        ps_wide_swap(to, from, added, removed, taken, count);
        return;
    }
    PS_EACH_VECTOR(at, count, PS_LANES) {
        ps_vector change = ps_minus(ps_read(added + at), ps_read(removed + at));
        ps_write(to + at, ps_plus(ps_minus(ps_read(from + at), ps_read(taken + at)), change));
    }
}

/* The sum of weight times neuron squared, where a neuron is an accumulator value clipped to
   0..top. A weight times `top` must fit 16 bits. */
static inline int32_t ps_weigh(const int16_t *half, const int16_t *weights, int16_t top, int count) {
    ps_total total = PS_NO_TOTAL;
    PS_EACH_VECTOR(at, count, PS_LANES) {
        ps_vector neurons = ps_clip(ps_read(half + at), top);
        total = ps_add_products(total, ps_times(neurons, ps_read(weights + at)), neurons);
    }
    return (int32_t)ps_gather(total);
}

#endif
