"""Chess clauses about guards, trades and draws. Each takes a `Step`."""

import chess

from claims import threats
from claims.outcomes import WORTH, captures, exchange, keeps, lead, profit
from claims.reading import Grammar, Step, find, need, passed
from claims.tactics import attacks, is_pinned, pins

clause = Grammar(threats.clause)


def supporters(board, color, square):
    """The attackers or guards of a square, with those that stand in line behind them.

    Nothing follows a king's capture, so a piece behind a king takes no part.
    """
    found, occupied = 0, board.occupied
    while more := board.attackers_mask(color, square, occupied) & ~found:
        found, occupied = found | more, occupied & ~(more & ~board.kings)
    return chess.SquareSet(found)


def adds_to(step, square):
    now, was = (supporters(board, step.us, square) for board in (step.after, step.before))
    need(len(now) > len(was), "no more pieces bear on it than before")


@clause("adds a guard to {man}, which is under attack")
def adds_guard(step, man):
    adds_to(step, step.ours(man))
    need(step.after.attackers(step.them, step.ours(man)), "it is not attacked")


@clause("adds an attacker against {man}")
def adds_attacker(step, man):
    adds_to(step, step.theirs(man))
    need(len(supporters(step.after, step.us, step.theirs(man))) > 1, "it is the only attacker")


clause("puts pressure on {man}")(attacks)


@clause("guards {man}, which (?:had no guard|{man} attacks)")
def guards(step, man, attacker):
    square = step.ours(man)
    adds_to(step, square)
    if attacker:
        need(square in step.after.attacks(step.theirs(attacker)), f"{attacker} does not attack it")
    else:
        need(not step.before.attackers(step.us, square), "it had a guard")


@clause("guards {square}, so that {man} can go there")
def prepares(step, square, man):
    adds_to(step, square)
    masks = chess.BB_SQUARES[step.ours(man)], chess.BB_SQUARES[square]
    need(any(passed(step.after).generate_pseudo_legal_moves(*masks)), "it cannot go there")


@clause("saves the {kind} from {man}")
def saves(step, kind, man):
    step.moved(kind)
    need(step.origin in step.before.attacks(find(step.before, man, step.them)), "no such attack")
    need(profit(step) >= 0 or keeps(Step(step.before, step.move), 0), "it is lost where it goes")


@clause("shields {man} from {man}")
def shields(step, man, attacker):
    ward, slider = step.ours(man), step.theirs(attacker)
    need(ward in step.before.attacks(slider), "there was no such attack")
    need(ward not in step.after.attacks(slider), "it is still attacked")


@clause("frees {man} from the pin by {man}")
def unpins(step, man, pinner):
    pair = find(step.before, pinner, step.them), find(step.before, man, step.us)
    was, now = (
        any(pin[:2] == pair and is_pinned(board, *pin[1:]) for pin in pins(board, step.them))
        for board in (step.before, step.after)
    )
    need(was and not now, "it is still pinned" if was else "it was not pinned")


@clause("takes the {kind} off the line of {man}")
def sidesteps(step, kind, man):
    step.moved(kind)
    slider = step.theirs(man)
    empty = chess.BaseBoard.empty()
    empty.set_piece_at(slider, step.after.piece_at(slider))
    need(step.origin in empty.attacks(slider), "it was not on that line")
    need(step.to not in empty.attacks(slider), "it is still on a line of that piece")


@clause("keeps {man} away from {square}")
def keeps_away(step, man, square):
    need(square in step.before.attacks(step.theirs(man)), "it could not go there")
    adds_to(step, square)
    move = chess.Move(step.theirs(man), square)
    need(not step.after.is_legal(move) or profit(Step(step.after, move)) < 0, "it is safe there")


@clause("challenges {man} to a trade")
def challenges(step, man):
    square = step.theirs(man)
    attacks(step, man)
    need(WORTH[step.after.piece_type_at(square)] == WORTH[step.kind], "they differ in worth")


def is_ahead(step, side):
    need(side == step.us and lead(step.before, side) > 0, "that side is not ahead")


@clause("offers to trade {kind}s, which helps {side}, who is ahead in material")
def offers_trade(step, kind, side):
    step.moved(kind)
    is_ahead(step, side)
    need(step.after.attacks(step.to) & step.after.pieces(kind, step.them), "they do not meet")
    need(profit(step) >= 0, "it just loses the piece")


def trade(step, given, taken):
    step.moved(given)
    need(step.taken == taken, "it takes something else")
    need(captures(step.after, step.to), "nothing can take back")


TRADES = "trades (?:{kind}s|an? {kind} for an? {kind})"


@clause(TRADES + "(?:, which helps {side}, who is ahead in material)?")
def trades(step, both, given, taken, side):
    trade(step, both or given, both or taken)
    if side is not None:
        is_ahead(step, side)


@clause(TRADES + ": {san} takes back")
def trades_by(step, both, given, taken, san):
    trade(step, both or given, both or taken)
    need(step.then(san).taken_on == step.to, f"{san} does not take back")


@clause(TRADES + ", and after {san}, {side} has doubled pawns")
def doubles_pawns(step, both, given, taken, san, side):
    trades_by(step, both, given, taken, san)
    reply = step.then(san)
    file = reply.after.pieces(chess.PAWN, side) & chess.BB_FILES[chess.square_file(reply.to)]
    need(side == step.them and reply.kind == chess.PAWN and len(file) > 1, "no pawns are doubled")


@clause(TRADES + ", so that only {side} has both bishops")
def bishop_pair(step, both, given, taken, side):
    trade(step, both or given, both or taken)
    ours, theirs = (len(step.after.pieces(chess.BISHOP, color)) for color in (side, not side))
    need(side == step.us and ours - (step.kind == chess.BISHOP) == 2 > theirs, "no such pair")


@clause("trades the attacked {kind} for {man}, and loses no time")
def trades_attacked(step, kind, man):
    step.moved(kind)
    step.takes(man)
    need(step.before.attackers(step.them, step.origin), "it was not attacked")
    need(captures(step.after, step.to), "nothing can take back, so it is no trade")
    need(WORTH[step.taken] >= exchange(step.after, step.to), "it loses material")


@clause("starts a perpetual check, which is a draw: after {line}, the position repeats")
def perpetual(step, line):
    path = step.then(line).path[len(step.path) - 1 :]
    need(all(check.after.is_check() for check in path[::2]), "a move is no check")
    seen = [step.before.epd(), *(each.after.epd() for each in path)]
    need(seen[-1] in seen[:-1], "the position does not repeat")


@clause("makes a draw: (?:after {line}, )?too little is left for a mate")
def bare_kings(step, line):
    need(step.then(line or "").after.is_insufficient_material(), "enough is left")


@clause("makes a draw by stalemate: (?:after {line}, )?{side} has no move and is not in check")
def stalemate(step, line, side):
    board = step.then(line or "").after
    need(board.is_stalemate() and board.turn == side, "it is no stalemate of that side")


@clause("ends the game in a draw")
def draws(step):
    board = step.after
    drawn = board.is_stalemate() or board.is_insufficient_material()
    need(drawn or board.is_repetition() or board.is_fifty_moves(), "the game goes on")


@clause("is the only legal move")
def only_move(step):
    need(step.before.legal_moves.count() == 1, "there are others")


@clause("is the move that the engine likes best here", "follows", "starts a combination")
def opinion(step):
    pass
