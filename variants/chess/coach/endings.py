"""Reasons about kings and passed pawns."""

from collections.abc import Iterator

import chess

from ....engine.human.odds import expected_result
from ... import tactics
from ...wording import counted
from .pieces import Idea, squares, the
from .scene import Scene, ahead_of, is_passed, non_pawns, passed_pawns, rank_from
from .trades import CENTRE

_ZUGZWANG_PIECES, _ZUGZWANG_NODES, _ZUGZWANG_COST = 12, 6_000, 300
"""The cost of having to move is in thousandths of a point."""


def moves_to_go(color: chess.Color, pawn: chess.Square) -> int:
    return min(8 - rank_from(color, pawn), 5)


def outruns_king(board: chess.Board, pawn: chess.Square) -> bool:
    """The rule of the square, for a passed pawn with a free path against king and pawns."""
    color = bool(board.color_at(pawn))
    king, path = board.king(not color), ahead_of(color, pawn, 0)
    if king is None or non_pawns(board, not color) or path & board.occupied:
        return False
    goal = chess.square(chess.square_file(pawn), 7 if color else 0)
    lead = chess.square_distance(king, goal) - (board.turn != color) - moves_to_go(color, pawn)
    return is_passed(board, pawn) and lead > 0


def zugzwang(scene: Scene) -> Iterator[Idea]:
    after, step = scene.after, scene.step
    if step.is_check or step.victim or chess.popcount(after.occupied) > _ZUGZWANG_PIECES:
        return
    waiting, result = tactics.passed(after), expected_result(scene.score)
    if result < 500 + _ZUGZWANG_COST // 2 or not any(waiting.generate_legal_moves()):
        return
    if_passed = expected_result(scene.glance(waiting, _ZUGZWANG_NODES, ()).score)
    if result - if_passed < _ZUGZWANG_COST:
        return
    # A win that is too deep for a glance would else seem to vanish with the pass.
    if_moved = 1000 - expected_result(scene.glance(after, _ZUGZWANG_NODES, ()).score)
    if if_moved - if_passed >= _ZUGZWANG_COST:
        clause = f"is zugzwang: {scene.their_name} would like to pass, but has to move"
        yield Idea("zugzwang", clause)


def opposition(scene: Scene) -> Iterator[Idea]:
    after, ours, theirs = scene.after, scene.king(scene.us), scene.king(scene.them)
    is_pawn_ending = after.pawns and after.occupied == after.pawns | after.kings
    if (
        is_pawn_ending
        and scene.step.piece == chess.KING
        and (
            chess.square_distance(ours, theirs)
            == chess.square_manhattan_distance(ours, theirs)
            == 2
        )
    ):
        clause = (
            f"takes the opposition: the kings face each other, and {scene.their_name} must move"
        )
        yield Idea("opposition", clause, 0, theirs, ((ours, theirs),))


def square(scene: Scene) -> Iterator[Idea]:
    after, step = scene.after, scene.step
    if step.piece == chess.PAWN and not step.move.promotion and scene.stays:
        if outruns_king(after, scene.target):
            needs = counted(moves_to_go(scene.us, scene.target), "more move")
            clause = f"runs away from the king: the pawn needs {needs}, and the king is too far"
            yield Idea("square", clause, 0, scene.target)
    elif step.piece == chess.KING and not non_pawns(after, scene.us):
        for pawn in passed_pawns(after, scene.them):
            is_blocked = ahead_of(scene.them, pawn, 0) & after.occupied
            was_away = outruns_king(tactics.passed(scene.before), pawn)
            if was_away and not outruns_king(after, pawn) and not is_blocked:
                clause = f"steps into the square of {the(after, pawn)}, so the king can catch it"
                yield Idea("square", clause, 0, pawn)


def passed_pawn(scene: Scene) -> Iterator[Idea]:
    before, after, step, target = scene.before, scene.after, scene.step, scene.target
    if not scene.stays:
        return
    if is_passed(after, target):
        needs = f"it needs {counted(moves_to_go(scene.us, target), 'more move')} to become a queen"
        verb = "pushes the" if is_passed(before, step.origin) else "makes a"
        yield Idea("passedPawn", f"{verb} passed pawn: {needs}", 0, target)
    for pawn in passed_pawns(after, scene.them):
        path, runner = (
            ahead_of(scene.them, pawn, 0),
            f"the passed pawn on {chess.square_name(pawn)}",
        )
        stop = pawn + (8 if scene.them else -8)
        is_near = scene.is_ending or rank_from(scene.them, pawn) >= 4
        if is_near and path >> target & 1 and not path >> step.origin & 1:
            yield Idea("blockade", f"stands in the way of {runner}", 0, pawn)
        elif scene.newly_attacked >> stop & 1 and rank_from(scene.them, pawn) >= 5:
            clause = f"watches {chess.square_name(stop)}, in front of {runner}"
            yield Idea("blockade", clause, 0, pawn, ((target, stop),))
    for color in chess.COLORS if step.piece == chess.ROOK else ():
        for pawn in passed_pawns(after, color):
            if scene.newly_attacked >> pawn & 1 and ahead_of(not color, pawn, 0) >> target & 1:
                clause = f"puts the rook behind the passed pawn on {chess.square_name(pawn)}"
                yield Idea("rookBehind", clause, 0, pawn, ((target, pawn),))


def _room(board: chess.Board, color: chess.Color) -> int:
    """How many squares that king could walk to if nothing else moved, with its own."""
    king, occupied = board.pieces_mask(chess.KING, color), board.occupied
    free = sum(
        chess.BB_SQUARES[at]
        for at in squares(chess.BB_ALL & ~(board.occupied_co[color] & ~king))
        if not board.attackers_mask(not color, at, occupied & ~king)
    )
    room, new = king, king
    while new:
        around = 0
        for at in squares(new):
            around |= chess.BB_KING_ATTACKS[at]
        new = around & free & ~room
        room |= new
    return chess.popcount(room)


def mating(scene: Scene) -> Iterator[Idea]:
    before, after, theirs = scene.before, scene.after, scene.king(scene.them)
    if non_pawns(after, scene.them) or not non_pawns(after, scene.us) or not scene.stays:
        return
    if scene.score.centipawns < 300:
        return
    old, new = _room(before, scene.them), _room(after, scene.them)
    if scene.step.piece == chess.KING:
        distances = [_distance(at, theirs) for at in (scene.step.origin, scene.target)]
        if distances[1] < distances[0] and not after.pawns:
            yield Idea("activeKing", "brings the king nearer, to help with the mate", 0, theirs)
    if new < old and new <= 36:
        clause = (
            f"shuts {scene.their_name}'s king in: it has {counted(new, 'square')} left, not {old}"
        )
        yield Idea("box", clause, 0, theirs)


def _distance(one: chess.Square, other: chess.Square) -> tuple[int, int]:
    return chess.square_distance(one, other), chess.square_manhattan_distance(one, other)


def active_king(scene: Scene) -> Iterator[Idea]:
    after, step = scene.after, scene.step
    if step.piece != chess.KING or step.is_castling or not scene.is_ending:
        return

    def nears(*goals: chess.Square) -> bool:
        old, new = (
            min(chess.square_distance(at, goal) for goal in goals)
            for at in (step.origin, step.target)
        )
        return new < old

    for pawn in (*passed_pawns(after, scene.them)[:1], *passed_pawns(after, scene.us)[:1]):
        if nears(pawn):
            clause = f"brings the king nearer to the passed pawn on {chess.square_name(pawn)}"
            yield Idea("activeKing", clause, 0, pawn)
    if nears(*squares(CENTRE)):
        yield Idea(
            "activeKing", "brings the king towards the centre, where it is strong in an ending"
        )
    for pawn in after.pieces(chess.PAWN, scene.them):
        is_weak = not after.attackers_mask(scene.them, pawn) & after.pawns
        if is_weak and nears(pawn) and chess.square_distance(step.target, pawn) <= 3:
            clause = f"brings the king nearer to {the(after, pawn)}, which no pawn guards"
            yield Idea("activeKing", clause, 0, pawn)
