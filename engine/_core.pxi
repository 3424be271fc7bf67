# The whole core is one translation unit, so that the C compiler can inline across its files.

from libc.math cimport log
from libc.stdint cimport (
    int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t
)
from libc.stdlib cimport abs, calloc, free, malloc
from libc.string cimport memcpy, memset

# Both games
include "_bitboards.pyx"
include "_worker.pyx"
include "_handicap.pyx"

# Chess
include "_attacks.pyx"
include "_movegen.pyx"
include "_network.pyx"
include "_evaluate.pyx"
include "_transpositions.pyx"
include "_exchange.pyx"
include "_king_attack.pyx"
include "_ordering.pyx"
include "_corrections.pyx"
include "_node.pyx"
include "_pruning.pyx"
include "_search.pyx"
include "_root.pyx"
include "_chess_api.pyx"

# Pawn wars
include "_pawn_moves.pyx"
include "_pawn_race.pyx"
include "_pawn_facts.pyx"
include "_pawn_net.pyx"
include "_pawn_solver.pyx"
include "_pawn_distance.pyx"
include "_pawn_guess.pyx"
include "_pawn_api.pyx"
