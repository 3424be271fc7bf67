# Quick walks away from a position. Each side takes what hangs, and else plays a safe move that the
# engine's network likes, give or take some noise. A side that is far ahead gives something back, as
# there is most to learn from close positions.
#
# In half of a search's positions something hangs. *Missteps* from the walk lead to such ones.
#
# Uses the engine's bitboards, moves, network and exchange evaluation, compiled in again.

from libc.stdint cimport (
    int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint64_t, uintptr_t
)
from libc.stdlib cimport abs, calloc, free, malloc
from libc.string cimport memchr, memcpy, memset

include "../../engine/core/_bitboards.pyx"
include "../../engine/core/_worker.pyx"
include "../../engine/chess/_attacks.pyx"
include "../../engine/_movegen.pyx"
include "../../engine/chess/_hazards.pyx"
include "../../engine/chess/_network.pyx"
include "../../engine/chess/_accumulator.pyx"
include "../../engine/chess/_see.pyx"

cdef enum:
    BLACK_CODE = 8
    MOVES_TRIED = 10            # only some, so that the king, too, gets to walk
    SLACK = 50                  # in points
    GENEROUS_ONE_IN = 2
    POINTS_PER_PAWN = 180
    STALE_HALFMOVES = 16
    DECIDED = 2400
    HOPELESS = -1000000

cdef enum:                      # of missteps, in percent
    PASSING = 8
    CAPTURING = 25
    CARELESS = 30
    STOPPING = 70
    TAKING = 50
    MISSTEP_PLIES = 8

cdef RefreshCache refresh_cache
cdef ChessNetwork judge
cdef uint64_t rng_state


def take_network(bytes weights, int format):
    global judge
    judge = ChessNetwork(weights, format)
    memset(&refresh_cache, 0, sizeof(RefreshCache))
    refresh_cache.network = &judge.network
    choose_wide_vectors(True)


cdef inline int random_below(int count) noexcept nogil:
    global rng_state
    rng_state += 1
    return (scrambled(rng_state) >> 32) * count >> 32


cdef Move winning_capture(const Position* position) noexcept nogil:
    """The largest one, if an exchange or a promotion gains anything."""
    cdef Move[MAX_MOVES] moves
    cdef Move best = NO_MOVE
    cdef int index, most = 0
    for index in range(legal_moves(position, NOISY_MOVES, moves)):
        if immediate_gain(position, moves[index]) > most and see_ge(position, moves[index], 1):
            best, most = moves[index], immediate_gain(position, moves[index])
    return best


cdef inline int points_at_risk(const Position* child) noexcept nogil:
    cdef Move reply = winning_capture(child)
    return immediate_gain(child, reply) * POINTS_PER_PAWN // SEE_VALUE[PAWN] if reply else 0


cdef Move liked_move(
    const Position* position, const Accumulator* known, int noise, int score, bint gives_back
) noexcept nogil:
    """The best of some moves, and of more while all are bad. A side that gives back its lead takes
    the most even one instead."""
    cdef Move[MAX_MOVES] moves
    cdef Position child
    cdef Accumulator accumulator
    cdef Move move, best = NO_MOVE
    cdef int index, other, value, highest = HOPELESS
    cdef int count = legal_moves(position, ALL_MOVES, moves)
    for index in range(count):
        other = index + random_below(count - index)
        move, moves[other] = moves[other], moves[index]
        if index >= MOVES_TRIED and highest > (0 if gives_back else score) - SLACK:
            if flag_of(move) != CASTLING:
                continue
        if best and not (gives_back or see_ge(position, move, 0)):
            continue
        make_move(position, move, &child)
        update_accumulator(&refresh_cache, position, known, &child, &accumulator)
        value = -network_score(&refresh_cache, &child, &accumulator, NULL)
        if gives_back:
            value = -abs(value - points_at_risk(&child))
        elif is_noisy(position, move) or child.checkers:
            value = min(value, score + points_at_risk(&child))  # the network cannot judge it
        value += random_below(noise) + (SLACK if flag_of(move) == CASTLING else 0)
        if value > highest and not gives_back:
            value -= points_at_risk(&child)
        if value > highest:
            best, highest = move, value
    return best


cdef Move any_move(const Position* position) noexcept nogil:
    """As a search would try it. NO_MOVE passes."""
    cdef Move[MAX_MOVES] moves
    cdef Move move = NO_MOVE
    cdef int count = 0
    if not position.checkers and random_below(100) < PASSING:
        return NO_MOVE
    if random_below(100) < CAPTURING:
        count = legal_moves(position, NOISY_MOVES, moves)
    count = count or legal_moves(position, ALL_MOVES, moves)
    while count:
        move = moves[random_below(count)]
        if random_below(100) < CARELESS or see_ge(position, move, 0):
            break
    return move


cdef bint misstep(const Position* start, Position* position) noexcept nogil:
    """Whether it has found a position, out of check, in which the mover has a winning capture."""
    cdef Position child
    cdef Move move
    position[0] = start[0]
    for _ in range(MISSTEP_PLIES):
        move = winning_capture(position)
        if move and not position.checkers and random_below(100) < STOPPING:
            return True
        if not move or random_below(100) >= TAKING:
            move = any_move(position)
        if move:
            make_move(position, move, &child)
        elif position.checkers:
            break
        else:
            make_null_move(position, &child)
        position[0] = child
    return False


cdef inline void write_board(const Position* position, uint8_t* board) noexcept nogil:
    cdef int square
    for square in range(64):
        board[square] = position.kinds[square] + BLACK_CODE * (position.colors[BLACK] >> square & 1)


def walk(
    const uint8_t[::1] start, bint white_to_move, uint64_t castling, uint64_t seed, int plies,
    int noise, int tolerated, int missteps, uint8_t[:, ::1] boards, uint8_t[::1] whites,
    Py_ssize_t filled,
):
    """Add the walk's positions to the boards, as far as there is room. Returns their number.

    A lead of up to `tolerated` points is kept. In `missteps` percent, one stands in for the walk's.
    No walk begins where the mover could take the king.
    """
    global rng_state
    cdef Position position, child
    cdef Accumulator accumulator
    cdef Move move
    cdef int square, score, ply
    cdef bint gives_back
    memset(&position, 0, sizeof(Position))
    for square in range(64):
        if start[square]:
            put(&position, start[square] // BLACK_CODE, start[square] % BLACK_CODE, square)
    position.turn, rng_state = WHITE if white_to_move else BLACK, seed
    square = king_of(&position, position.turn ^ 1)
    if attackers_of(&position, square, occupancy(&position)) & position.colors[position.turn]:
        return filled
    find_checks_and_pins(&position)
    set_castling(&position, castling)
    for ply in range(plies):
        if filled == boards.shape[0] or popcount(occupancy(&position)) <= 3:
            break
        if position.halfmoves > STALE_HALFMOVES:
            break
        if not (move := winning_capture(&position)):
            refresh_accumulator(&refresh_cache, &position, &accumulator)
            score = network_score(&refresh_cache, &position, &accumulator, NULL)
            gives_back = score > tolerated and not random_below(GENEROUS_ONE_IN)
            if not (move := liked_move(&position, &accumulator, noise, score, gives_back)):
                break
            if ply and not position.checkers:
                if not (random_below(100) < missteps and misstep(&position, &child)):
                    child = position
                write_board(&child, &boards[filled, 0])
                whites[filled] = child.turn == WHITE
                filled += 1
                if abs(score) > DECIDED:
                    break
        make_move(&position, move, &child)
        position = child
    return filled
