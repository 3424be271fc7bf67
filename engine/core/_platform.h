/* What C spells differently on each compiler and system: bit intrinsics, atomics, the clock. */
#ifndef PAWNSTORM_PLATFORM_H
#define PAWNSTORM_PLATFORM_H

#include <stddef.h>
#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#include <stdlib.h>

static __forceinline int ps_popcount(uint64_t bits) {
#if defined(__AVX2__)
    return (int)__popcnt64(bits);
#else
    bits -= (bits >> 1) & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + ((bits >> 2) & 0x3333333333333333ULL);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56);
#endif
}
static __forceinline int ps_lowest(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
static __forceinline int ps_highest(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}
#define ps_swap_bytes(bits) _byteswap_uint64(bits)
#if defined(_M_X64)
#define ps_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define ps_prefetch(address) __prefetch(address)
#endif
#define ps_load(word) (*(const volatile uint64_t *)(word))
#define ps_store(word, value) ((void)(*(volatile uint64_t *)(word) = (value)))

#else
#define ps_popcount(bits) __builtin_popcountll(bits)
#define ps_lowest(bits) __builtin_ctzll(bits)
#define ps_highest(bits) (63 - __builtin_clzll(bits))
#define ps_swap_bytes(bits) __builtin_bswap64(bits)
#define ps_prefetch(address) __builtin_prefetch(address)
#define ps_load(word) __atomic_load_n(word, __ATOMIC_RELAXED)
#define ps_store(word, value) __atomic_store_n(word, value, __ATOMIC_RELAXED)
#endif

/* Microseconds on a clock that never goes back. */
#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#define NOGDI
#define NOUSER
#include <windows.h>
static inline uint64_t ps_microseconds(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (uint64_t)((double)ticks.QuadPart * 1e6 / (double)frequency.QuadPart);
}
#elif defined(__wasm__)
/* The headers are WASI's but the library is Emscripten's, and their clock types differ. */
double emscripten_get_now(void);
static inline uint64_t ps_microseconds(void) { return (uint64_t)(emscripten_get_now() * 1e3); }
#else
#include <time.h>
static inline uint64_t ps_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000ULL + (uint64_t)now.tv_nsec / 1000ULL;
}
#endif

/* A checked build stops at the first invariant that does not hold. */
#ifndef PS_CHECKED
#define PS_CHECKED 0
#endif
#if PS_CHECKED
#include <stdio.h>
#include <stdlib.h>
static inline void ps_insist(int holds, const char *invariant) {
    if (!holds) {
        fprintf(stderr, "Pawnstorm: an invariant is broken: %s\n", invariant);
        abort();
    }
}
#else
#define ps_insist(holds, invariant) ((void)0)
#endif

/* Large pages spare a search most of its address translations. */
#if defined(__linux__)
#include <sys/mman.h>
#define ps_ask_for_large_pages(start, size) ((void)madvise(start, size, MADV_HUGEPAGE))
#else
#define ps_ask_for_large_pages(start, size) ((void)0)
#endif

#endif
