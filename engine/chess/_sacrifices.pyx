# Sacrifices at the root. The side that is behind in material has its moves pruned and reduced the
# most, so a sound sacrifice is easily "refuted". The same makes it cheap to search much deeper.
#
# Uses _movegen: Position
# Uses _evaluate: MAX_EVAL
# Uses _see: see_ge
# Uses _node: RootMove, Searcher

cdef enum:
    SACRIFICE_DEPTH = 8
    LEAST_SACRIFICE = 50        # by SEE
    SACRIFICE_SHARE = 64        # each gets one or two nodes in this many
    MOST_EXTRA_PLIES = 5


cdef int extra_plies(
    const Searcher* searcher, const Position* position, RootMove* root, int depth, int alpha
) noexcept nogil:
    """For a root move after the first. Each call goes a ply further towards the move's share."""
    cdef uint64_t nodes = 0
    cdef int index
    if searcher.exhaustive or depth < SACRIFICE_DEPTH or abs(alpha) >= MAX_EVAL:
        return 0
    if see_ge(position, root.pv[0], -LEAST_SACRIFICE):
        return 0
    for index in range(searcher.root_count):
        nodes += searcher.roots[index].nodes
    if root.nodes * SACRIFICE_SHARE < nodes:
        root.extra_plies = min(root.extra_plies + 1, MOST_EXTRA_PLIES)
    elif root.nodes * SACRIFICE_SHARE > 2 * nodes:
        root.extra_plies = max(root.extra_plies - 1, 0)
    return root.extra_plies
