"""Pawn-wars clauses. Each takes a `Step`."""

import chess

import pawnstorm
from claims import placing
from claims.outcomes import captures, exchange, profit
from claims.placing import ahead, rank_of
from claims.reading import Grammar, Step, need, passed

clause = Grammar()


def result(board):
    """1, 0 or -1 for the side to move, with best play."""
    solution = pawnstorm.solve(board, hash_mb=4, result_only=True)
    need(solution.result, "the solver cannot prove it")
    return {"win": 1, "draw": 0, "loss": -1}[solution.result]


def pawns(board, color):
    return board.pieces(chess.PAWN, color)


def is_passed(board, square):
    """No enemy pawn can block it or take it, now or on its way."""
    color = board.color_at(square)
    if color is None or not placing.is_passed(board, square):
        return False
    return board.turn == color or not captures(board, square)


def needs(board, square):
    return placing.moves_needed(square, board.color_at(square), board.rules.double_step)


def fastest(board, color):
    return min((needs(board, at) for at in pawns(board, color) if is_passed(board, at)), default=0)


def runner(board, color, square, moves):
    need(square in pawns(board, color) and is_passed(board, square), "there is no such passed pawn")
    need(needs(board, square) == moves, f"it needs {needs(board, square)}")


def safe_steps(board, color):
    """Moves straight ahead that leave no pawn to be won."""
    board = board if board.turn == color else passed(board)
    steps = (Step(board, move) for move in board.legal_moves)
    return [step for step in steps if not step.taken and not _loses_a_pawn(step)]


def _loses_a_pawn(step):
    return any(exchange(step.after, at) for at in pawns(step.after, step.us))


@clause("is the move that the engine likes best here")
def opinion(step):
    pass


@clause("is the only legal move")
def only_move(step):
    need(step.before.legal_moves.count() == 1, "there are others")


@clause("reaches the last rank, and wins the game")
def arrives(step):
    need(rank_of(step.to, step.us) == 8, "it is not the last rank")


@clause("takes {side}'s last pawn, and wins the game")
def takes_last(step, side):
    need(side == step.them and not pawns(step.after, side), "a pawn is left")


@clause("leaves {side} no move, (and wins the game|which is a draw)")
def stalemates(step, side, end):
    need(side == step.them and not any(step.after.legal_moves), "there is a move")
    need(step.after.outcome().winner == (step.us if "wins" in end else None), "it ends otherwise")


@clause("takes {man}")
def takes(step, man):
    step.takes(man)


@clause("wins {man}")
def wins_pawn(step, man):
    step.takes(man)
    need(profit(step) > 0, "it is taken back")


@clause("takes {man} before it is taken itself")
def takes_first(step, man):
    need(step.origin in step.before.attacks(step.takes(man)), "it was not attacked")


def could_pass(board, square):
    """The pawn's moves, if its side were to move, after which it is past every enemy pawn."""
    board = board if board.turn == board.color_at(square) else passed(board)
    steps = (Step(board, move) for move in board.legal_moves if move.from_square == square)
    return [step for step in steps if is_passed(step.after, step.to)]


@clause("takes {man} before it gets past")
def takes_runner(step, man):
    need(could_pass(step.before, step.takes(man)), "it could not get past")


@clause("keeps {man} from getting past")
def holds_back(step, man):
    square = step.theirs(man)
    need(could_pass(step.before, square), "it could not get past")
    need(not could_pass(step.after, square), "it can still get past")


@clause("cannot stop {man}, and no other move can")
def too_late(step, man):
    square = step.theirs(man)
    for move in step.before.legal_moves:
        need(is_passed(Step(step.before, move).after, square), f"{move} stops it")


@clause("runs with the passed pawn, which nothing can stop")
def runs(step):
    need(is_passed(step.before, step.origin), "it was not passed")
    need(is_passed(step.after, step.to), "it can be stopped")


@clause("makes a passed pawn on {square}, which nothing can stop")
def makes_passer(step, square):
    need(square in pawns(step.after, step.us) and is_passed(step.after, square), "it is not passed")
    need(not is_passed(step.before, step.origin if square == step.to else square), "it was passed")


@clause("makes an outside passed pawn on {square}, beyond all the enemy pawns")
def makes_outside_passer(step, square):
    makes_passer(step, square)
    files = [at % 8 for at in pawns(step.after, step.them)]
    need(not min(files) <= square % 8 <= max(files), "enemy pawns are on both sides of it")


@clause("is a breakthrough: it gives up a pawn to clear the way for another")
def breakthrough(step):
    need(any(step.after.generate_legal_captures()), "no pawn can be taken")
    need(len(pawns(step.after, step.us)) > 1, "there is no other pawn")


@clause("advances where {side} has more pawns, {n} against {n}")
def majority(step, side, ours, theirs):
    """The count is of the three files around the pawn, or of its whole group of files."""
    need(side == step.us and ours > theirs, "that is no majority of the mover")
    files = {at % 8 for at in chess.SquareSet(step.before.pawns)}
    low = high = step.origin % 8
    while low - 1 in files:
        low -= 1
    while high + 1 in files:
        high += 1
    group, near = (
        [sum(at % 8 in span for at in pawns(step.before, color)) for color in (side, not side)]
        for span in (range(low, high + 1), range(step.origin % 8 - 1, step.origin % 8 + 2))
    )
    need([ours, theirs] in (group, near), f"the counts are {near}")
    need(group[0] > group[1], f"with the pawns next to those, the counts are {group}")


@clause("attacks {man}, with a pawn that is guarded")
def attacks(step, man):
    need(step.hits(step.theirs(man)), "it does not attack that")
    need(step.after.attackers(step.us, step.to), "it is not guarded")


@clause("backs up {man}")
def backs_up(step, man):
    need(step.hits(step.ours(man)), "it does not guard that")


@clause("guards {man}, which is attacked")
def guards(step, man):
    backs_up(step, man)
    need(step.after.attackers(step.them, step.ours(man)), "it is not attacked")


@clause("blocks {man}")
def blocks(step, man):
    need(step.theirs(man) == step.to + (8 if step.us else -8), "it is not in front of that")


@clause("goes beside {man}, so that each can guard the other's next step")
def goes_beside(step, man):
    other = step.ours(man)
    need(other // 8 == step.to // 8 and abs(other - step.to) == 1, "they are not side by side")


@clause("moves the attacked pawn to safety")
def escapes(step):
    need(step.before.attackers(step.them, step.origin), "it was not attacked")
    need(not exchange(step.after, step.to), "it is not safe")


@clause(
    "lets one pawn hold two: {man} is blocked, and {man} cannot step to {square}"
    " without being taken"
)
def holds_two(step, blocked, other, square):
    blocks(step, blocked)
    need(square in ahead(step.theirs(other), step.them), "that is not its step")
    move = chess.Move(step.theirs(other), square)
    need(step.after.is_legal(move) and step.hits(square), "it would not be taken there")


@clause("leaves {side} {n} safe steps? instead of {n}")
def cramps(step, side, now, was):
    counts = [len(safe_steps(board, side)) for board in (step.after, step.before)]
    need(side == step.them and counts == [now, was], f"the counts are {counts}")


@clause("holds back {man}: {san} would lose a pawn")
def holds_back_a_step(step, man, san):
    reply = Step(step.after, san)
    need(reply.origin == step.theirs(man) and _loses_a_pawn(reply), "that step loses nothing")
    need(reply.move in [one.move for one in safe_steps(step.before, step.them)], "it did before")


@clause("waits safely: {side} then has {n} safe steps?, and {side} has {n}")
def waits(step, us, ours, them, theirs):
    need((us, them) == (step.us, step.them) and profit(step) >= 0, "it is not safe")
    counts = [len(safe_steps(step.after, side)) for side in (them, us)]
    need(counts == [theirs, ours], f"the counts are {counts}")


@clause(
    "(is a spare move|takes away the last safe step): now every move that {side} has"
    " gives away a pawn"
)
def squeezes(step, how, side):
    need(side == step.them and step.replies(), "that side has no move")
    need("spare" in how or safe_steps(step.before, side), "there was no safe step")
    for reply in step.replies():
        loose = max(exchange(reply.after, at) for at in pawns(reply.after, side))
        need(loose > bool(reply.taken), f"{step.after.san(reply.move)} gives nothing away")


@clause("is a spare move: {side} would like to pass, but has to move")
def zugzwang(step, side):
    need(side == step.them, "the other side is to move")
    need(-result(passed(step.after)) > result(step.after), "passing would not help")
