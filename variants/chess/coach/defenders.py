"""Motifs in which one move makes the next possible. The arguments are as in `attacks`."""

from collections.abc import Iterator

import chess

from ...tactics import WORTH
from ...variation import Step, Variation
from .pieces import Idea, is_loose, rank_at, the

_LEAST_SACRIFICE, _LEAST_TRADE = 2, 5


def deflection(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    if ply + 2 >= end:
        return
    step, reply, blow = line.steps[ply : ply + 3]
    board, guard, square = step.after, reply.origin, blow.target
    is_forced = reply.takes(step) or step.is_check
    if not is_forced or square in (step.target, reply.target):
        return
    if square in reply.after.attacks(reply.target) or not _guards(board, guard, blow):
        return
    is_worth_less = rank_at(blow.before, square) <= rank_at(blow.before, blow.origin)
    if blow.move.promotion or (blow.victim and is_worth_less):
        guarded = the(board, square) if blow.victim else chess.square_name(square)
        verb = "lures" if reply.takes(step) else "drives"
        clause = f"{verb} {the(board, guard)} away from guarding {guarded}"
        is_trade = step.gain >= min(WORTH[step.piece], _LEAST_TRADE)
        yield Idea("deflection", clause, ply, guard, ((guard, square),), is_typical=not is_trade)


def _guards(board: chess.Board, guard: chess.Square, blow: Step) -> bool:
    """A rook behind a pawn guards the square before it too."""
    occupied = board.occupied & ~(chess.BB_SQUARES[blow.origin] if blow.move.promotion else 0)
    return bool(board.attackers_mask(board.turn, blow.target, occupied) >> guard & 1)


def attraction(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    if ply + 2 >= end:
        return
    step, reply, blow = line.steps[ply : ply + 3]
    square = step.target
    if (
        not reply.takes(step)
        or reply.piece < chess.ROOK
        or square not in blow.after.attacks(blow.target)
    ):
        return
    if reply.piece == chess.KING or (ply + 4 < end and line[ply + 4].target == square):
        clause = f"lures {the(step.after, reply.origin)} to {chess.square_name(square)}"
        yield Idea("attraction", clause, ply, square, ((reply.origin, square),))


def capturing_defender(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    if ply + 2 >= end:
        return
    step, reply, blow = line.steps[ply : ply + 3]
    board, square = step.before, blow.target
    if not step.victim or board.is_check() or square not in board.attacks(step.victim_square):
        return
    wins_it = (
        blow.victim
        and not blow.takes(reply)
        and rank_at(board, square) <= rank_at(blow.before, blow.origin)
        and blow.piece != chess.KING
        and is_loose(blow.before, square)
    )
    if blow.origin != step.target and (wins_it or blow.after.is_checkmate()):
        is_piece = (board.occupied_co[not line.us] & ~board.kings) >> square & 1
        guarded = the(board, square) if is_piece else chess.square_name(square)
        clause = f"takes {the(board, step.victim_square)}, which guards {guarded}"
        arrows = ((step.victim_square, square),)
        yield Idea("capturingDefender", clause, ply, square, arrows, is_typical=not step.is_check)


def intermezzo(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    previous, step, later = line.at(ply - 1), line[ply], line.at(ply + 2)
    if not (previous and previous.victim and later and later.victim) or ply + 2 >= end:
        return
    square = previous.target
    is_put_off = step.target != square == later.target and line[ply + 1].target != square
    if is_put_off and step.before.is_legal(later.move) and (step.is_check or step.victim):
        first = "gives check" if step.is_check else f"takes {the(step.before, step.victim_square)}"
        clause = f"{first} first, before taking back on {chess.square_name(square)}"
        yield Idea("intermezzo", clause, ply, square, ((later.origin, square),))


def sacrifice(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    step, reply = line[ply], line.at(ply + 1)
    if not (reply and reply.takes(step)) or ply + 2 >= end or step.move.promotion:
        return
    if (
        step.exchange_gain <= -_LEAST_SACRIFICE
        and WORTH[step.piece] - step.gain >= _LEAST_SACRIFICE
    ) and (line.lead(ply + 3) - line.lead(ply) < 0 or line[ply + 2].after.is_checkmate()):
        clause = f"gives up the {chess.piece_name(step.piece)}"
        yield Idea("sacrifice", clause, ply, step.target)


def promotion(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    if kind := line[ply].move.promotion:
        yield Idea("promotion", f"makes a {chess.piece_name(kind)}", ply, line[ply].target)
