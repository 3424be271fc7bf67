"""Chess clauses about threats. A threat is a move that would work if the other side passed."""

import chess

from claims import tactics
from claims.outcomes import can_mate, captures, is_mated, keeps, mates, profit
from claims.reading import Grammar, Step, find, need, passed
from claims.tactics import pins, uncovered

clause = Grammar(tactics.clause)


def is_threat(step, idea, clearly=False):
    """A move, played as if the other side had passed, does what its name says."""
    if idea in ("mate", "a forced mate"):
        return is_mated(step.after, 0 if idea == "mate" else None)
    attacked = step.after.attacks(step.to) & step.after.occupied_co[step.them]
    shapes = {
        "a fork": len(attacked) > 1,
        "a pin": pins(step.after, step.us) or pins(step.before, step.us),
        "a skewer": pins(step.after, step.us),
        "a discovered attack": uncovered(step),
    }
    return shapes.get(idea, True) and keeps(step, 1 + clearly, to_the_end=clearly)


def pieces_hit(step):
    """Neither pawns nor the king."""
    board = step.after
    return board.attacks(step.to) & board.occupied_co[step.them] & ~board.pawns & ~board.kings


IDEA = (
    "(mate|a forced mate|a fork|a pin|a skewer|a discovered attack|a combination|a trap|a decoy"
    "|a deflection|a sacrifice|a promotion|a double check|an in-between move"
    "|the capture of a guard)"
)


@clause(f"threatens {IDEA} with {{san}}")
def threatens(step, idea, san):
    need(is_threat(Step(passed(step.after), san), idea), f"{san} would not be {idea} that wins")


@clause(rf"stops the threat of {IDEA} \x28{{san}}\x29")
def stops(step, idea, san):
    threat = Step(passed(step.before), san)
    need(is_threat(threat, idea), f"{san} was not {idea} that wins")
    need(not mates(step.after), "there is mate at once")
    if step.after.is_legal(threat.move) and idea != "a forced mate":
        again = Step(step.after, threat.move)
        was, now = ({*pins(x.before, x.us), *pins(x.after, x.us)} for x in (threat, again))
        is_unpinned = idea == "a pin" and was.isdisjoint(now)
        is_unforked = idea == "a fork" and pieces_hit(threat) and not pieces_hit(again)
        is_gone = is_unpinned or is_unforked
        need(is_gone or not is_threat(again, idea, clearly=True), f"{san} still works")
    elif step.after.is_legal(threat.move):
        need(not can_mate(step.after, nodes=[30_000]), "the mate is still there")


def pays_to_take(board, square):
    steps = (Step(board, move) for move in captures(board, square))
    return any(profit(step) > 0 or keeps(step, 1) for step in steps)


@clause("threatens to take {man}")
def threatens_capture(step, man):
    need(pays_to_take(passed(step.after), step.theirs(man)), "taking it would win nothing")


@clause("stops the threat to {man}")
def stops_capture(step, man):
    square = find(step.before, man, step.us)
    need(pays_to_take(passed(step.before), square), "there was no threat to it")
    square = step.to if square == step.origin else square
    for move in captures(step.after, square):
        taking = Step(step.after, move)
        need(profit(taking) <= 0 or not keeps(taking, 1, to_the_end=True), "it can still be won")


def promotions(board, square):
    moves = board.generate_legal_moves(chess.BB_SQUARES[square])
    return [Step(board, move) for move in moves if move.promotion == chess.QUEEN]


@clause("threatens to promote {man}")
def threatens_promotion(step, man):
    need(promotions(passed(step.after), step.ours(man)), "it could not promote")


@clause("stops the threat to promote {man}")
def stops_promotion(step, man):
    pawn = find(step.before, man, step.them)
    need(promotions(passed(step.before), pawn), "it could not promote")
    need(all(profit(queen) <= 0 for queen in promotions(step.after, pawn)), "it still promotes")
