"""Asks the processor which build of the core it can run. Uses no other file."""

cdef extern from "_cpu.h":
    bint ps_has_avx2()


def has_avx2():
    return ps_has_avx2()
