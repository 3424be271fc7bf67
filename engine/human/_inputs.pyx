# The predictor's inputs. A fact has a few possible values, and each value is one row of weights.
#
# Facts take their rows in the order in which they are noted, so every fact has to be noted every
# time, if only as ABSENT. Any change to the facts needs a newly trained predictor.
#
# Uses core/_bitboards: highest

cdef enum:
    ABSENT = -1
    MOST_INPUTS = 255           # of one board or one move; no position comes near
    MAGNITUDES = 26
    SIGNED_MAGNITUDES = 2 * MAGNITUDES - 1

cdef struct Inputs:
    uint16_t[MOST_INPUTS + 1] rows      # row 0 is no fact's, and ends the list
    int count
    int first_free              # the first row of the next fact


cdef inline void start_inputs(Inputs* inputs) noexcept nogil:
    inputs.count, inputs.first_free, inputs.rows[0] = 0, 1, 0


cdef inline void note_one_of_many(Inputs* inputs, int value) noexcept nogil:
    """For a fact that can have several values at once. `end_fact` follows them."""
    if value != ABSENT and inputs.count < MOST_INPUTS:
        inputs.rows[inputs.count] = inputs.first_free + value
        inputs.count += 1
        inputs.rows[inputs.count] = 0


cdef inline void end_fact(Inputs* inputs, int values) noexcept nogil:
    inputs.first_free += values


cdef inline void note(Inputs* inputs, int value, int values) noexcept nogil:
    """A value above the last one counts as the last."""
    note_one_of_many(inputs, min(value, values - 1))
    end_fact(inputs, values)


cdef inline void note_if(Inputs* inputs, bint holds) noexcept nogil:
    note(inputs, 0 if holds else ABSENT, 1)


cdef inline void note_pair(
    Inputs* inputs, int first, int firsts, int second, int seconds
) noexcept nogil:
    """Two values that mean something together. It is absent if either is."""
    cdef int value = min(first, firsts - 1) * seconds + min(second, seconds - 1)
    note(inputs, ABSENT if first < 0 or second < 0 else value, firsts * seconds)


cdef inline int magnitude(int points) noexcept nogil:
    """From 0 to MAGNITUDES - 1, in steps that are fine near 0: three to each doubling."""
    cdef uint64_t size = min(abs(points), 6000) + 16
    return highest(size * size * size) - 12


cdef inline int signed_magnitude(int points) noexcept nogil:
    return MAGNITUDES - 1 + (magnitude(points) if points > 0 else -magnitude(points))


cdef inline int coarse(int count) noexcept nogil:
    """0 to 3 stay as they are. Then come 4-5, 6-7, 8-11, 12-15, and so on."""
    if count < 4:
        return count
    return 2 * highest(count) + (count >> (highest(count) - 1) & 1)


cdef inline int within(int value, int limit) noexcept nogil:
    """-limit to limit as 0 to 2 * limit."""
    return min(max(value, -limit), limit) + limit
