# The whole core is one translation unit, so that the C compiler can inline across its files.

from libc.math cimport log
from libc.stdint cimport (
    int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t
)
from libc.stdlib cimport abs, calloc, free, malloc
from libc.string cimport memchr, memcmp, memcpy, memset

# Both games
include "_bitboards.pyx"
include "_worker.pyx"

# Chess
include "../chess/_attacks.pyx"
include "../_movegen.pyx"
include "../chess/_hazards.pyx"
include "../chess/_network.pyx"
include "../chess/_accumulator.pyx"
include "../chess/_evaluate.pyx"
include "../chess/_kpk.pyx"
include "../chess/_endings.pyx"
include "../chess/_transpositions.pyx"
include "../chess/_invariants.pyx"
include "../chess/_see.pyx"
include "../chess/_checks.pyx"
include "../chess/_hints.pyx"
include "../chess/_targets.pyx"
include "../chess/_ranked.pyx"
include "../chess/_ordering.pyx"
include "../chess/_picker.pyx"
include "../chess/_corrections.pyx"
include "../chess/syzygy/_material.pyx"
include "../chess/syzygy/_index.pyx"
include "../chess/syzygy/_bytes.pyx"
include "../chess/syzygy/_checksum.pyx"
include "../chess/syzygy/_decode.pyx"
include "../chess/syzygy/_table.pyx"
include "../chess/syzygy/_catalogue.pyx"
include "../chess/syzygy/_probe.pyx"
include "../chess/_node.pyx"
include "../chess/_hunt.pyx"
include "../chess/_sacrifices.pyx"
include "../chess/_reductions.pyx"
include "../chess/_pruning.pyx"
include "../chess/_extensions.pyx"
include "../chess/_learning.pyx"
include "../chess/_search.pyx"
include "../chess/_root.pyx"
include "../chess/_position_api.pyx"
include "../chess/syzygy/_ranking.pyx"
include "../chess/syzygy/_prober.pyx"
include "../chess/_worker_api.pyx"

# The move predictor
include "../human/_inputs.pyx"
include "../human/_threats.pyx"
include "../human/_foresight.pyx"
include "../human/_scene.pyx"
include "../human/_move_facts.pyx"
include "../human/_predictor.pyx"
include "../human/_predictor_api.pyx"

# Pawn wars
include "../pawnwars/_moves.pyx"
include "../pawnwars/_race.pyx"
include "../pawnwars/_facts.pyx"
include "../pawnwars/_network.pyx"
include "../pawnwars/_handicap.pyx"
include "../pawnwars/_solver.pyx"
include "../pawnwars/_distance.pyx"
include "../pawnwars/_guess.pyx"
include "../pawnwars/_api.pyx"
