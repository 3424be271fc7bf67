# A chess network (NNUE) and its weights. docs/training.md describes the formats, and how the
# weights are made.
#
# Uses core/_worker: LARGE_PAGE, on_large_pages
# Uses _movegen: MAX_PIECES
# Uses _hazards: HAZARDS

cdef extern from "_layers.h" nogil:
    enum:
        MOST_WIDTH "PS_MOST_WIDTH"
        SECOND_LAYER "PS_SECOND"
    ctypedef struct Head "ps_head":
        pass
    void prepare_layers "ps_prepare_layers"()
    bint pair_weights "ps_pair_weights"(Head* head)
    bint choose_wide_vectors "ps_choose_wide"(bint wanted)
    int64_t through_layers "ps_layers"(
        const int16_t* ours, const int16_t* theirs, int width, const int8_t* weights,
        const Head* head,
    )
    int32_t weigh "ps_weigh"(const int16_t* half, const int16_t* weights, int16_t top, int count)

cdef enum:
    WIDTH_STEP = 128
    MOST_KING_BUCKETS = 16
    INPUTS_PER_BUCKET = 2 * 6 * 64
    OUTPUT_BUCKETS = 8
    NEURON_ONE = 255            # the fixed-point 1 of rows and accumulators
    HEAD_ONE = 1 << 20
    ESCAPE = -128               # in a file's rows: the weight is among the wide ones at its end

cdef enum:                      # format 1 has one layer, which weighs the squares of the neurons
    PLAIN_WIDTH = 512
    PLAIN_OUTPUT_ONE = 64
    PLAIN_POINTS = 300

cdef struct PlainOutputs:
    int16_t[OUTPUT_BUCKETS][2][PLAIN_WIDTH] weights     # for the side to move, and for the other
    int32_t[OUTPUT_BUCKETS] biases                      # in NEURON_ONE * PLAIN_OUTPUT_ONE

cdef struct Shape:              # as a file of format 2 or 3 begins
    uint16_t width
    uint16_t points             # the search's, for an output of 1
    uint8_t[32] king_buckets    # by the rank of a side's king, and its file from the edge inwards

cdef struct Network:
    Shape shape
    int16_t* rows               # the feature transformer
    const int16_t* hazard_rows  # NULL before format 3
    const PlainOutputs* plain   # NULL after format 1
    const Head* heads
    const int8_t* first_weights

NETWORK_HAZARDS = HAZARDS

prepare_layers()


def use_wide_vectors(bint wanted):
    return choose_wide_vectors(wanted)


cdef class ChessNetwork:
    cdef void* block
    cdef Network network

    def __cinit__(self, bytes weights not None, int format):
        if format == 1:
            self.read_plain(weights, len(weights))
        else:
            self.read_layered(weights, len(weights), HAZARDS if format > 2 else 0)

    def __dealloc__(self):
        free(self.block)

    cdef char* make_room(self, size_t size) except NULL:
        size = (size | (LARGE_PAGE - 1)) + 1
        self.block = malloc(size + LARGE_PAGE)
        if self.block == NULL:
            raise MemoryError("cannot allocate a network")
        self.network.rows = <int16_t*>on_large_pages(self.block, size)
        return <char*>self.network.rows

    cdef read_plain(self, const char* weights, size_t length):
        cdef size_t row_bytes = 4 * INPUTS_PER_BUCKET * PLAIN_WIDTH * sizeof(int16_t)
        if length != row_bytes + sizeof(PlainOutputs):
            raise ValueError(
                f"it is another kind of network, with {length} bytes of weights "
                f"instead of {row_bytes + sizeof(PlainOutputs)}"
            )
        cdef char* room = self.make_room(length)
        memcpy(room, weights, length)
        self.network.plain = <const PlainOutputs*>(room + row_bytes)
        self.network.shape.width = PLAIN_WIDTH
        self.network.shape.king_buckets = [0, 0, 1, 1] + [2] * 4 + [3] * 24

    cdef read_layered(self, const char* weights, size_t length, int hazards):
        cdef Shape* shape = &self.network.shape
        memcpy(shape, weights, min(length, sizeof(Shape)))
        cdef int buckets = max(shape.king_buckets[:32]) + 1
        if not 0 < shape.width <= MOST_WIDTH or shape.width % WIDTH_STEP or (
            buckets > MOST_KING_BUCKETS
        ):
            raise ValueError(
                f"a width of {shape.width} with {buckets} king buckets is not among our shapes"
            )
        cdef size_t index, bucket_size = INPUTS_PER_BUCKET * shape.width
        cdef size_t count = (buckets + hazards) * bucket_size
        cdef size_t layers = OUTPUT_BUCKETS * (sizeof(Head) + SECOND_LAYER * shape.width)
        cdef size_t used = sizeof(Shape) + layers + count
        if length < used:
            raise ValueError(f"expected at least {used} bytes of weights, not {length}")
        cdef char* room = self.make_room(count * sizeof(int16_t) + layers) + count * sizeof(int16_t)
        memcpy(room, weights + sizeof(Shape), layers)
        for index in range(OUTPUT_BUCKETS):
            if not pair_weights(<Head*>room + index):
                raise ValueError("it is damaged (a weight of its second layer is too large)")
        self.network.heads = <const Head*>room
        self.network.first_weights = <const int8_t*>(room + OUTPUT_BUCKETS * sizeof(Head))

        cdef int16_t* rows = self.network.rows
        cdef const int8_t* narrow = <const int8_t*>weights + used - count
        if hazards:
            self.network.hazard_rows = rows + buckets * bucket_size
        for index in range(count):
            rows[index] = narrow[index]
        cdef const int8_t* escape = <const int8_t*>memchr(narrow, ESCAPE, count)
        while escape != NULL and used + sizeof(int16_t) <= length:
            memcpy(rows + (escape - narrow), weights + used, sizeof(int16_t))
            used += sizeof(int16_t)
            escape = <const int8_t*>memchr(escape + 1, ESCAPE, narrow + count - escape - 1)
        if escape != NULL or used != length:
            raise ValueError("it is damaged (its wide weights do not match its rows)")


def network_output_bucket(int pieces):
    return output_bucket(pieces)


cdef inline int output_bucket(int pieces) noexcept nogil:
    return (pieces - 1) * OUTPUT_BUCKETS // (2 * MAX_PIECES)


cdef inline int network_output(
    const Network* network, const int16_t* ours, const int16_t* theirs, int pieces
) noexcept nogil:
    """In the search's points, from the halves of the accumulator."""
    cdef int bucket = output_bucket(pieces), width = network.shape.width
    cdef const int8_t* weights
    cdef int64_t total
    if network.plain == NULL:
        weights = network.first_weights + bucket * SECOND_LAYER * width
        total = through_layers(ours, theirs, width, weights, network.heads + bucket)
        return <int>(total * network.shape.points // HEAD_ONE)
    total = <int64_t>network.plain.biases[bucket] * NEURON_ONE
    total += weigh(ours, network.plain.weights[bucket][0], NEURON_ONE, PLAIN_WIDTH)
    total += weigh(theirs, network.plain.weights[bucket][1], NEURON_ONE, PLAIN_WIDTH)
    return <int>(total * PLAIN_POINTS // (NEURON_ONE * NEURON_ONE * PLAIN_OUTPUT_ONE))
