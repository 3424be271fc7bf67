# What every searching thread needs: shared memory, and a way to know when to stop.
#
# Uses _bitboards: load_shared, microseconds, ask_for_large_pages, store_shared

cdef enum:
    BUCKET_WORDS = 8            # one cache line
    CLAIM_SLOTS = 4096
    LARGE_PAGE = 1 << 21
    NODES_BETWEEN_CHECKS = 256

cdef extern from "<stdint.h>" nogil:
    const uint64_t NO_LIMIT "UINT64_MAX"

cdef struct Memory:
    uint64_t* words             # an entry is one word, so threads never see half of one
    uint64_t buckets
    uint64_t* claims            # positions that some thread is working on

cdef struct Budget:
    uint64_t nodes
    uint64_t node_limit
    uint64_t next_check
    const uint64_t* deadline    # in microseconds; another thread may move it
    bint spent


cdef inline void* on_large_pages(void* block, size_t size) noexcept nogil:
    """Room of this size within the block, which must have LARGE_PAGE to spare."""
    cdef void* start = <void*>((<uintptr_t>block | (LARGE_PAGE - 1)) + 1)
    ask_for_large_pages(start, size)
    return start


cdef inline uint64_t* bucket_of(const Memory* memory, uint64_t key) noexcept nogil:
    return memory.words + ((key >> 32) * memory.buckets >> 32) * BUCKET_WORDS


cdef inline bint count_node(Budget* budget) noexcept nogil:
    """Count one node, or say that the search has to stop."""
    if budget.nodes >= budget.next_check:
        if budget.nodes >= budget.node_limit or microseconds() >= load_shared(budget.deadline):
            budget.spent = True
            return False
        budget.next_check = min(budget.nodes + NODES_BETWEEN_CHECKS, budget.node_limit)
    budget.nodes += 1
    return True


cdef class Table:
    """A hash table's memory, shared by the threads of one search."""

    cdef Memory memory
    cdef void* block
    cdef readonly int megabytes

    def __cinit__(self, int megabytes):
        if megabytes < 1:
            raise ValueError("a table needs at least 1 MB")
        cdef uint64_t size = <uint64_t>megabytes << 20
        if size + LARGE_PAGE == <size_t>(size + LARGE_PAGE):
            self.block = malloc(size + LARGE_PAGE)
        self.memory.claims = <uint64_t*>calloc(CLAIM_SLOTS, sizeof(uint64_t))
        if self.block == NULL or self.memory.claims == NULL:
            raise MemoryError(f"cannot allocate {megabytes} MB")
        self.megabytes = megabytes
        self.memory.words = <uint64_t*>on_large_pages(self.block, size)
        self.memory.buckets = size // (BUCKET_WORDS * sizeof(uint64_t))
        self.clear()

    def __dealloc__(self):
        free(self.block)
        free(self.memory.claims)

    def clear(self):
        with nogil:
            memset(self.memory.words, 0, <size_t>self.megabytes << 20)

    def hashfull(self):
        cdef int index, used = 0
        for index in range(1000):
            used += load_shared(self.memory.words + index) != 0
        return used


cdef class Alarm:
    """The moment at which workers give up. Any thread may move it."""

    cdef uint64_t deadline

    def __cinit__(self):
        self.deadline = NO_LIMIT

    def ring_in(self, double seconds):
        cdef double delay = min(max(seconds, 0.0), 1e9) * 1e6
        store_shared(&self.deadline, microseconds() + <uint64_t>delay)

    def has_rung(self):
        return microseconds() >= load_shared(&self.deadline)


cdef class Worker:
    """One thread's share of a search."""

    cdef Budget budget
    cdef Table table
    cdef Alarm alarm

    def __cinit__(self, Table table not None, *_):
        self.table = table
        self.allow(Alarm())

    def allow(self, Alarm alarm not None, nodes=None):
        """Work until the alarm rings, and for at most this many more nodes."""
        self.alarm = alarm
        self.budget.deadline = &alarm.deadline
        self.budget.node_limit = NO_LIMIT
        if nodes is not None:
            self.budget.node_limit = self.budget.nodes + min(max(nodes, 0), 1 << 62)
        self.budget.next_check = self.budget.nodes
        self.budget.spent = False

    @property
    def nodes(self):
        """Every node that this worker has ever visited."""
        return load_shared(&self.budget.nodes)
