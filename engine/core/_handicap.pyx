# The mistakes of a weakened search. Each follows from the position and a seed alone, so a
# search is consistent with itself: what it has overlooked once, it overlooks again.
#
# Uses _bitboards: scrambled

cdef enum:
    PERCENT = 100

cdef struct Flaws:
    uint64_t seed
    int misjudgement            # the largest error in evaluating a position, in points
    int overlooks_any           # the chance, in percent, of missing a move ahead
    int overlooks_quiet         # the further chance if it captures nothing
    int overlooks_long          # the further chance for each square that a move travels past two


cdef inline int evaluation_error(const Flaws* flaws, uint64_t key) noexcept nogil:
    """An error that is more often small than large."""
    cdef uint64_t noise = scrambled(key ^ flaws.seed)
    cdef int sides = flaws.misjudgement + 1
    return <int>(<uint32_t>noise % sides) - <int>(<uint32_t>(noise >> 32) % sides)


cdef inline bint overlooks(
    const Flaws* flaws, uint64_t move_key, bint quiet, int length
) noexcept nogil:
    cdef int chance = flaws.overlooks_any + flaws.overlooks_long * max(length - 2, 0)
    if quiet:
        chance += flaws.overlooks_quiet
    return <int>(scrambled(move_key + flaws.seed) % PERCENT) < chance


cdef Flaws flaws_from(handicap) except *:
    if handicap is None:
        return Flaws(0, 0, 0, 0, 0)
    return Flaws(
        handicap.seed, handicap.misjudgement, handicap.overlooks_any, handicap.overlooks_quiet,
        handicap.overlooks_long,
    )
