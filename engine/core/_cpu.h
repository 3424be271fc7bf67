/* Whether this processor and its operating system can run x86-64-v3 code. */
#if defined(__x86_64__) || defined(_M_X64)

#if defined(_MSC_VER)
#include <intrin.h>
#define ps_cpuid(leaf, out) __cpuidex((int *)(out), (int)(leaf), 0)
#define ps_saved_registers() _xgetbv(0)
#else
#include <cpuid.h>
#define ps_cpuid(leaf, out) __cpuid_count(leaf, 0, (out)[0], (out)[1], (out)[2], (out)[3])
static unsigned ps_saved_registers(void) {
    unsigned low, high;
    __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

static int ps_has_avx2(void) {
    /* FMA, SSE4.2, MOVBE, POPCNT, OSXSAVE, AVX */
    const unsigned basic = 1u << 12 | 1u << 20 | 1u << 22 | 1u << 23 | 1u << 27 | 1u << 28;
    const unsigned extended = 1u << 3 | 1u << 5 | 1u << 8; /* BMI1, AVX2, BMI2 */
    const unsigned lzcnt = 1u << 5, vector_registers = 6;
    unsigned out[4];

    ps_cpuid(0, out);
    if (out[0] < 7) return 0;
    ps_cpuid(1, out);
    if ((out[2] & basic) != basic) return 0;
    if ((ps_saved_registers() & vector_registers) != vector_registers) return 0;
    ps_cpuid(7, out);
    if ((out[1] & extended) != extended) return 0;
    ps_cpuid(0x80000001u, out);
    return (out[2] & lzcnt) != 0;
}

#else
static int ps_has_avx2(void) { return 0; }
#endif
