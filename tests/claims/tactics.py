"""Chess clauses about captures, checks, mates, threats and tactics. Each takes a `Step`."""

import chess

from claims.outcomes import (
    WORTH,
    alone,
    can_mate,
    captures,
    exchange,
    holds,
    is_mated,
    keeps,
    lead,
    profit,
    wins,
)
from claims.reading import Grammar, Step, find, need, pushed

clause = Grammar()
clause("wins {gain}")(wins)


def behind(board, slider, front):
    """The piece that a slider would attack if the one in front were gone."""
    if not board.attacks_mask(slider) & chess.BB_SQUARES[front]:
        return None
    without = board.copy(stack=False)
    without.remove_piece_at(front)
    hidden = without.attacks_mask(slider) & ~board.attacks_mask(slider) & board.occupied
    return chess.lsb(hidden) if hidden else None


def pins(board, color):
    """(slider, front, back) wherever a piece of this colour lines up two enemy pieces."""
    return [
        (slider, front, back)
        for slider in chess.SquareSet(board.occupied_co[color])
        for front in board.attacks(slider) & board.occupied_co[not color]
        if (back := behind(board, slider, front)) is not None and board.color_at(back) != color
    ]


def worth(board, square):
    return WORTH[board.piece_type_at(square)]


def is_pinned(board, front, back):
    lined_up = any(pin[1:] == (front, back) for pin in pins(board, not board.color_at(front)))
    return lined_up and worth(board, back) > worth(board, front)


def uncovered(step):
    return [
        (piece, target)
        for piece in chess.SquareSet(step.after.occupied_co[step.us] & step.before.occupied)
        for target in step.after.attacks(piece) & step.after.occupied_co[step.them]
        if piece != step.to and target not in step.before.attacks(piece)
    ]


@clause("takes {man}")
def takes(step, man):
    step.takes(man)


@clause("takes {man}, which nothing guards")
def takes_unguarded(step, man):
    need(not step.before.attackers(step.them, step.takes(man)), "it is guarded")
    need(not captures(step.after, step.to), "it can be taken back")


@clause("takes {man} for free")
def takes_for_free(step, man):
    step.takes(man)
    need(not exchange(step.after, step.to), "it can be taken back")


@clause("takes {man}, which has too few guards")
def takes_underguarded(step, man):
    square = step.takes(man)
    need(step.before.attackers(step.them, square) or captures(step.after, square), "it has none")
    need(profit(step) > 0, "it has enough guards")


@clause("wins {man}(: taking back would not pay)?")
def wins_piece(step, man, taking_back):
    step.takes(man)
    need(profit(step) > 0 or keeps(alone(step), 1), "it wins nothing")
    if taking_back:
        need(captures(step.after, step.to), "nothing can take back")
        goal = lead(step.after, step.us)
        for move in captures(step.after, step.to):
            need(holds(pushed(step.after, move), step.us, goal), "taking back pays")


@clause("takes {man}, which (guards|attacks) {man}")
def takes_busy(step, man, verb, other):
    target = find(step.before, other, step.them if verb == "guards" else step.us)
    need(verb == "attacks" or other != "the king", "a king cannot be guarded")
    need(target in step.before.attacks(step.takes(man)), f"it has no eye on {other}")


@clause("takes {man}, which guards {square}")
def takes_watcher(step, man, square):
    need(square in step.before.attacks(step.takes(man)), "it does not guard that square")


def last_capture(board):
    need(board.move_stack, "there is no last move")
    earlier = board.copy()
    move = earlier.pop()
    last = Step(earlier, move)
    need(last.taken, "the last move took nothing")
    return last


@clause("takes back: it captures {man}, which has just taken an? {kind}")
def takes_back(step, man, kind):
    last = last_capture(step.before)
    need((last.to, last.taken) == (step.takes(man), kind), "that is not what the last move did")


@clause("(gives check|takes the \\w+ on ..) first, before taking back on {square}")
def in_between(step, first, square):
    clause.check(step, first)
    need(last_capture(step.before).to == square != step.to, "nothing was just taken there")
    need(captures(step.before, square), "it could not take back now")


@clause("gives up the {kind}")
def gives_up(step, kind):
    step.moved(kind)
    need(profit(step) < 0, "nothing is given up")


@clause("gives check")
def gives_check(step):
    need(step.after.is_check(), "it is no check")


@clause("gives a double check, with {men}, so the king has to move")
def double_check(step, men):
    need({step.ours(man) for man in men} == set(step.after.checkers()), "other pieces check")
    need(len(step.after.checkers()) == 2, "it is no double check")


@clause("uncovers a check by {man}")
def uncovers_check(step, man):
    need((step.ours(man), step.after.king(step.them)) in uncovered(step), "it uncovers no check")


@clause("uncovers an attack by {man} on {man}")
def uncovers_attack(step, man, target):
    need((step.ours(man), step.theirs(target)) in uncovered(step), "it uncovers no such attack")


@clause("(steps out of|blocks) the check from {men}")
def meets_check(step, verb, men):
    checkers = {find(step.before, man, step.them) for man in men}
    need(checkers == set(step.before.checkers()), "the check is not from there")
    need((step.kind == chess.KING) == (verb != "blocks"), "the check is met in another way")
    need(verb != "blocks" or not step.taken, "it is a capture")


@clause("ends the check by taking {man}")
def takes_checker(step, man):
    need(step.takes(man) in step.before.checkers(), "that piece gives no check")


@clause("attacks {man}")
def attacks(step, man):
    need(step.hits(step.theirs(man)), f"it does not attack {man}")


@clause("forks {men}", "attacks {men} at once")
def forks(step, men):
    need(len(set(men)) > 1, "a fork needs two")
    for man in men:
        attacks(step, man)


@clause("attacks {man}, which is pinned to {man}")
def attacks_pinned(step, man, back):
    attacks(step, man)
    need(is_pinned(step.after, step.theirs(man), step.theirs(back)), "it is not pinned")


@clause("works because {man} is pinned to {man}")
def uses_pin(step, man, back):
    front = step.theirs(man)
    need(is_pinned(step.after, front, step.theirs(back)), "it is not pinned")
    need(step.to in step.after.attacks(front), "the pinned piece could not take anyway")


@clause("(?:lets {man} )?pins? {man} to {man}")
def pin(step, slider, front, back):
    line = step.ours(slider) if slider else step.to, step.theirs(front), step.theirs(back)
    need(line in pins(step.after, step.us) and is_pinned(step.after, *line[1:]), "it is no pin")


@clause("(?:lets {man} )?skewers? {man} and {man} behind it")
def skewer(step, slider, front, back):
    line = step.ours(slider) if slider else step.to, step.theirs(front), step.theirs(back)
    need(line in pins(step.after, step.us), "they are not on its line")
    need(worth(step.after, line[1]) >= worth(step.after, line[2]), "the bigger piece is behind")


@clause("traps {man}: it has no safe square")
def traps(step, man):
    square = step.theirs(man)
    need(step.after.attackers(step.us, square), "it is not attacked")
    for reply in step.replies():
        if reply.origin == square and profit(reply) >= 0:
            need(not keeps(reply, 0), f"{step.after.san(reply.move)} is safe")


@clause("lures {man} to {square}")
def lures(step, man, square):
    path = step.theirs(man), square
    step.answers = [reply.move for reply in step.replies() if (reply.origin, reply.to) == path]
    need(step.answers, "it cannot go there")


@clause("(?:lures|drives) {man} away from guarding (?:{man}|{square})")
def deflects(step, man, ward, square):
    guard, square = step.theirs(man), step.theirs(ward) if ward else square
    board = step.before.copy(stack=False)
    if not ward:  # A rook guards the queening square from behind the pawn, too.
        board.remove_piece_at(square ^ 8)
    need(square in board.attacks(guard) | step.after.attacks(guard), "it is no guard of that")
    step.answers = [
        reply.move for reply in step.replies() if reply.origin == guard and not reply.hits(square)
    ]
    need(step.answers, "it keeps guarding wherever it goes")


@clause("makes a {kind}")
def promotes(step, kind):
    need(step.move.promotion == kind, "it makes no such piece")


@clause("is checkmate: the king is attacked and has no way out")
def checkmate(step):
    need(step.after.is_checkmate(), "it is no mate")


@clause("is checkmate: the king cannot take the {kind}, because {man} guards it")
def guarded_mate(step, kind, guard):
    checkmate(step)
    need(step.after.piece_type_at(step.to) == kind, "another piece mates")
    need(chess.square_distance(step.to, step.after.king(step.them)) == 1, "it is out of reach")
    need(step.to in step.after.attacks(step.ours(guard)), f"{guard} does not guard it")


@clause("is a smothered mate: the king's own pieces leave it no square")
def smothered_mate(step):
    checkmate(step)
    around = step.after.attacks_mask(step.after.king(step.them))
    need(not around & ~step.after.occupied_co[step.them], "a square by the king is not its own")


@clause("is mate on the back rank: the king is shut in by its own pieces")
def back_rank_mate(step):
    checkmate(step)
    rank, king = chess.BB_RANK_8 if step.us else chess.BB_RANK_1, step.after.king(step.them)
    need(king in chess.SquareSet(rank) and step.after.checkers() & rank, "not on the back rank")
    ahead = step.after.attacks(king) & ~rank
    own = ahead & step.after.occupied_co[step.them]
    need(2 * len(own) >= len(ahead), "most squares in front of the king are not its own")


@clause("forces mate in {n} moves?")
def forces_mate(step, moves):
    need(is_mated(step.after, moves - 1), "there is a defence")


@clause("holds out, but {side} can force mate in {n} moves?")
def holds_out(step, side, moves):
    need(side == step.them, "it is the other side that mates")
    need(can_mate(step.after, moves), "there is no such mate")
