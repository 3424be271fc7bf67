# The mistakes of a weakened guess. Each follows from the position and a seed alone, so a guess is
# consistent with itself: what it has overlooked once, it overlooks again.
#
# Uses core/_bitboards: scrambled

cdef enum:
    PERCENT = 100

cdef struct Flaws:
    uint64_t seed
    int misjudgement            # the largest error in evaluating a position, in centipawns
    int overlooks_quiet         # the chance, in percent, of missing a move ahead that takes nothing


cdef inline int evaluation_error(const Flaws* flaws, uint64_t key) noexcept nogil:
    """An error that is more often small than large."""
    cdef uint64_t noise = scrambled(key ^ flaws.seed)
    cdef int sides = flaws.misjudgement + 1
    return <int>(<uint32_t>noise % sides) - <int>(<uint32_t>(noise >> 32) % sides)


cdef inline bint overlooks(const Flaws* flaws, uint64_t move_key) noexcept nogil:
    return <int>(scrambled(move_key + flaws.seed) % PERCENT) < flaws.overlooks_quiet


cdef Flaws flaws_from(handicap) except *:
    if handicap is None:
        return Flaws(0, 0, 0)
    return Flaws(handicap.seed, handicap.misjudgement, handicap.overlooks_quiet)
