"""Chess clauses about kings and passed pawns. Its grammar takes in all the other chess clauses."""

import chess

from claims import placing
from claims.outcomes import best_line, lead
from claims.placing import ahead, covers, is_passed, moves_needed, passer
from claims.reading import Grammar, find, need, passed

clause = Grammar(placing.clause)


def can_catch(board, pawn, tempo):
    """The rule of the square. `tempo` is whether the king's side is to move."""
    color = board.color_at(pawn)
    goal = chess.square(pawn % 8, 7 * color)
    distance = chess.square_distance(board.king(not color), goal)
    return distance <= moves_needed(pawn, color) + tempo


def nears(step, *targets):
    step.moved(chess.KING)
    measures = chess.square_distance, chess.square_manhattan_distance
    now, was = (
        [min(measure(at, target) for target in targets) for measure in measures]
        for at in (step.to, step.origin)
    )
    need(now < was, "the king gets no nearer")


@clause("brings the king towards the centre, where it is strong in an ending")
def centralises(step):
    nears(step, *chess.SquareSet(chess.BB_CENTER))
    need(chess.popcount(step.after.occupied & ~step.after.pawns) <= 8, "it is no ending")


@clause("brings the king nearer to the passed pawn on {square}")
def nears_passer(step, square):
    passer(step.after, square)
    nears(step, square)


@clause("brings the king nearer to {man}, which no pawn guards")
def nears_weakness(step, man):
    nears(step, step.theirs(man))
    need(not step.after.attackers(step.them, step.theirs(man)) & step.after.pawns, "one does")


@clause("brings the king nearer, to help with the mate")
def nears_king(step):
    nears(step, step.after.king(step.them))
    need(lead(step.after, step.us) > 0, "it has nothing to mate with")


@clause("takes the opposition: the kings face each other, and {side} must move")
def opposition(step, side):
    step.moved(chess.KING)
    need(side == step.them and abs(step.to - step.after.king(side)) in (2, 16), "they do not face")
    need(chess.square_distance(step.to, step.after.king(side)) == 2, "they are far apart")


def room(board, color):
    """The squares that a king could walk to if nothing else moved, its own among them."""
    king = board.king(color)
    occupied = board.occupied & ~chess.BB_SQUARES[king]
    found, edge = {king}, [king]
    while edge:
        for at in chess.SquareSet(chess.BB_KING_ATTACKS[edge.pop()]):
            free = board.color_at(at) != color and not board.attackers_mask(not color, at, occupied)
            if free and at not in found:
                found.add(at)
                edge.append(at)
    return len(found)


@clause("shuts {side}'s king in: it has {n} squares? left, not {n}")
def confines(step, side, now, was):
    counts = [room(step.after, side), room(step.before, side)]
    need(side == step.them and counts == [now, was] and now < was, f"the counts are {counts}")


@clause("(pushes the|makes a) passed pawn: it needs {n} more moves? to become a queen")
def pushes_passer(step, verb, moves):
    passer(step.after, step.to)
    need(is_passed(step.before, step.origin) == (verb == "pushes the"), "wrong about its past")
    need(moves == moves_needed(step.to, step.us), "the count is wrong")


@clause("runs away from the king: the pawn needs {n} more moves?, and the king is too far")
def outruns(step, moves):
    passer(step.after, step.to)
    need(moves == moves_needed(step.to, step.us), "the count is wrong")
    need(not can_catch(step.after, step.to, True), "the king catches it")


@clause("steps into the square of {man}, so the king can catch it")
def catches(step, man):
    step.moved(chess.KING)
    pawn = find(step.before, man, step.them)
    need(can_catch(step.after, pawn, False), "the king is outside the square")
    need(not can_catch(step.before, pawn, False), "the king was inside already")


@clause("puts the rook behind the passed pawn on {square}")
def rook_behind(step, square):
    step.moved(chess.ROOK)
    need(step.to in ahead(square, not passer(step.after, square)), "it is not behind")
    covers(step, [square])


@clause("stands in the way of the passed pawn on {square}")
def blockades(step, square):
    need(passer(step.after, square) == step.them, "it is its own pawn")
    need(step.to in ahead(square, step.them), "it is not in the way")


@clause("watches {square}, in front of the passed pawn on {square}")
def watches(step, square, pawn):
    covers(step, [square], ahead(pawn, passer(step.after, pawn)))


def points(line):
    return line.cp if line.mate is None else 100_000 * (1 if line.mate > 0 else -1)


@clause("is zugzwang: {side} would like to pass, but has to move")
def zugzwang(step, side):
    need(side == step.them, "the other side is to move")
    now, later = best_line(step.after, 30_000), best_line(passed(step.after), 30_000)
    need(-points(now) > points(later), "passing would not help")
