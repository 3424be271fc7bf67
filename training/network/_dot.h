/* A compiler's own code for this loop is many times slower, unless the processor has VNNI. */
#include <stdint.h>

#include "_vectors.h"

/* Neurons are below 128, and the count is a multiple of 32. */
static inline int32_t ps_dot(const uint8_t *neurons, const int8_t *weights, int count) {
#if defined(__AVX2__)
    ps_total total = PS_NO_TOTAL;
    PS_UNROLLED for (int at = 0; at < count; at += 32) {
        ps_vector pairs = _mm256_maddubs_epi16(ps_read(neurons + at), ps_read(weights + at));
        total = ps_add_products(total, pairs, _mm256_set1_epi16(1));
    }
    return (int32_t)ps_gather(total);
#else
    int32_t total = 0;
    for (int at = 0; at < count; at++) total += neurons[at] * weights[at];
    return total;
#endif
}
