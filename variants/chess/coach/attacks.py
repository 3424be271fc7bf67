"""Motifs in which a piece is won because of how it is attacked.

Each function takes a line, one of our steps in it, and the number of steps that matter.
"""

from collections.abc import Iterator

import chess

from ...tactics import WORTH, after, passed
from ...variation import Variation
from .pieces import (
    SLIDERS,
    Idea,
    Pin,
    behind,
    by_rank,
    is_exposed,
    is_loose,
    pins,
    rank_at,
    sliders,
    squares,
    the,
)


def fork_targets(board: chess.Board, square: chess.Square) -> list[chess.Square]:
    """What the piece attacks that is worth more than it, or is loose and cannot take it."""
    color, rank = board.color_at(square), rank_at(board, square)
    return [
        target
        for target in by_rank(board, board.attacks(square) & board.occupied_co[not color])
        if rank_at(board, target) > rank
        or (is_loose(board, target) and square not in board.attacks(target))
    ]


def fork(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    step, board = line[ply], line[ply].after
    targets = fork_targets(board, step.target)
    if len(targets) < 2 or ply + 1 >= end:
        return
    won = [target for target in targets if _is_won(line, target, ply, end)]
    pieces = [target for target in targets if not board.pawns >> target & 1]
    is_typical = len(pieces) > 1 and not is_exposed(board, step.target)
    works = bool(won) and (is_typical or not line[ply + 1].takes(step))
    is_typical &= not ply or (ply == 2 and not step.victim and line.lead(ply) <= 0)
    if len(pieces) < 2:
        targets = [target for target in targets if target in pieces + won]
    else:
        targets = pieces
    if len(targets) > 1 and (works or is_typical):
        both = the(board, *targets)
        clause = f"forks {both}" if is_typical else f"attacks {both} at once"
        arrows = tuple((step.target, target) for target in targets)
        yield Idea("fork", clause, ply, step.target, arrows, works, is_typical)


def _is_won(line: Variation, square: chess.Square, ply: int, end: int) -> bool:
    """Whether the piece that is there after the step is taken within our next two moves."""
    return line.taking(square, ply + 1, min(ply + 4, end - 1)) is not None


def double_check(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    board = line[ply].after
    king, checkers = board.king(board.turn), by_rank(board, board.checkers())
    if len(checkers) > 1 and king is not None:
        clause = f"gives a double check, with {the(board, *checkers)}"
        clause += "" if board.is_checkmate() else ", so the king has to move"
        yield Idea("doubleCheck", clause, ply, king, tuple((at, king) for at in checkers))


def discovered_attack(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    step, board = line[ply], line[ply].after
    ours = board.occupied_co[line.us] & step.before.occupied_co[line.us]
    for slider in squares(sliders(board) & ours):
        opened = board.attacks_mask(slider) & ~step.before.attacks_mask(slider)
        for target in squares(opened & board.occupied_co[board.turn]):
            arrows, by = ((slider, target),), the(board, slider)
            if board.kings >> target & 1:
                if len(board.checkers()) == 1:
                    clause = f"uncovers a check by {by}{_besides(board, step.target, target)}"
                    yield Idea("discoveredAttack", clause, ply, target, arrows)
            elif ply + 2 < end and _takes_next(line, ply, slider, target):
                clause = f"uncovers an attack by {by} on {the(board, target)}"
                clause += _besides(board, step.target, target)
                yield Idea("discoveredAttack", clause, ply, target, arrows)


def _takes_next(line: Variation, ply: int, taker: chess.Square, victim: chess.Square) -> bool:
    blow = line[ply + 2]
    is_that_move = (blow.origin, blow.target) == (taker, victim)
    return is_that_move and bool(blow.victim) and not blow.takes(line[ply + 1])


def _besides(board: chess.Board, moved: chess.Square, uncovered: chess.Square) -> str:
    """What the piece that has moved attacks itself."""
    others = [target for target in fork_targets(board, moved) if target != uncovered]
    if not others or board.is_checkmate() or board.pawns >> others[0] & 1:
        return ""
    is_check = board.kings >> others[0] & 1
    return ", and gives check" if is_check else f", and attacks {the(board, others[0])}"


def skewer(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    if ply + 2 >= end:
        return
    step, flight, capture = line.steps[ply : ply + 3]
    board, slider, front = step.after, capture.origin, flight.origin
    if (
        capture.piece in SLIDERS
        and capture.victim
        and not capture.takes(flight)
        and front in board.attacks(slider)
        and behind(board, slider, front) == capture.target
        and rank_at(board, front) > WORTH[capture.victim]
        and is_exposed(capture.before, capture.target)
        and not capture.after.is_checkmate()
    ):
        clause = f"skewers {the(board, front)} and {the(board, capture.target)} behind it"
        if slider != step.target:
            clause = f"lets {the(board, slider)} {clause.replace('skewers', 'skewer')}"
        yield Idea("skewer", clause, ply, capture.target, ((slider, capture.target),))


def pin(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    step, board = line[ply], line[ply].after
    for found in pins(board, line.us):
        pinner, pinned, shielded = found
        is_absolute = bool(board.kings >> shielded & 1)
        to, arrows = f"to {the(board, shielded)}", ((pinner, shielded),)
        is_won = _is_won(line, pinned, ply, end) and not _is_traded(line, ply, found)
        is_safe = _cannot_take(line, ply, found, is_absolute)
        if is_won and pinner == step.target:
            clause = f"pins {the(board, pinned)} {to}"
        elif (is_won or is_safe) and pinned in board.attacks(step.target) and not step.is_check:
            clause = f"attacks {the(board, pinned)}, which is pinned {to}"
        elif is_safe:
            clause = f"works because {the(board, pinned)} is pinned {to}"
        else:
            clause = ""
        is_felt = is_absolute and _is_felt(board, found)
        if clause or is_felt:
            is_typical = is_felt or (not ply and bool(clause))
            yield Idea("pin", clause, ply, pinned, arrows, bool(clause), is_typical)


def _is_traded(line: Variation, ply: int, found: Pin) -> bool:
    """The pinned piece is not won if it takes its pinner for as much, or only gets swapped."""
    taken = line.taking(found.pinned, ply + 1, ply + 4)
    assert taken is not None
    board = line[ply].after
    if line[ply + 1].move.uci()[:4] == chess.Move(found.pinned, found.pinner).uci():
        return rank_at(board, found.pinned) <= rank_at(board, found.pinner)
    is_pawn = bool(board.pawns >> found.pinned & 1) and not board.kings >> found.shielded & 1
    has_left = not chess.ray(found.pinner, found.shielded) >> line[taken].target & 1
    return is_pawn or line[taken].exchange_gain <= 0 or has_left


def _cannot_take(line: Variation, ply: int, found: Pin, is_absolute: bool) -> bool:
    """Whether the piece that has just moved would be lost but for the pin."""
    step, board = line[ply], line[ply].after
    if step.target not in board.attacks(found.pinned):
        return False
    if chess.ray(found.pinner, found.shielded) >> step.target & 1:
        return False
    would_pay = rank_at(board, step.target) > rank_at(board, found.pinned)
    if not (would_pay or is_loose(board, step.target) or board.is_checkmate()):
        return False
    reply = line.at(ply + 1)
    if is_absolute or reply is None:
        return is_absolute
    capture = line.at(ply + 2) if reply.origin == found.pinned and reply.takes(step) else None
    return bool(capture and (capture.origin, capture.target) == (found.pinner, found.shielded))


def _is_felt(board: chess.Board, found: Pin) -> bool:
    """The pinned piece could else take something, or save itself."""
    rank, ray = rank_at(board, found.pinned), chess.ray(found.pinner, found.shielded)
    victims = board.attacks(found.pinned) & board.occupied_co[not board.turn] & ~ray
    if any(rank_at(board, victim) > rank or is_loose(board, victim) for victim in victims):
        return True
    if rank > rank_at(board, found.pinner):
        return True
    return (
        is_loose(board, found.pinned)
        and found.pinner not in board.attacks(found.pinned)
        and any(board.generate_pseudo_legal_moves(chess.BB_SQUARES[found.pinned], ~ray))
    )


def trapped_piece(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    """It is taken, or another piece is given up with check to free it."""
    step, board = line[ply], line[ply].after
    if step.is_check or ply + 2 >= end:
        return
    is_ransomed = line[ply + 1].is_check and line[ply + 2].takes(line[ply + 1])
    for square in squares(board.occupied_co[board.turn] & ~board.pawns & ~board.kings):
        costs_material = line.taking(square, ply + 1, ply + 2) is not None or (
            is_ransomed and square in board.attacks(step.target) and square != line[ply + 1].origin
        )
        if costs_material and is_trapped(board, square):
            clause = f"traps {the(board, square)}: it has no safe square"
            arrows = tuple((attacker, square) for attacker in board.attackers(line.us, square))
            is_new = not _was_trapped(line, ply, square)
            yield Idea("trappedPiece", clause, ply, square, arrows, is_new)


def _was_trapped(line: Variation, ply: int, square: chess.Square) -> bool:
    """Then the step, which may only answer a check, is not what traps it."""
    return is_trapped(passed(line[ply].before), square)


def is_trapped(board: chess.Board, square: chess.Square) -> bool:
    """For a piece of the side to move. One that is only pinned to its king does not count."""
    if board.is_pinned(board.turn, square) or not is_exposed(board, square):
        return False
    return all(
        rank_at(board, move.to_square) < rank_at(board, square)
        and is_exposed(after(board, move), move.to_square)
        for move in list(board.generate_legal_moves(chess.BB_SQUARES[square]))
    )


def hanging_piece(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    step, previous = line[0], line.previous
    if (
        ply
        or not step.victim
        or step.victim == chess.PAWN
        or not is_loose(step.before, step.target)
    ):
        return
    if previous and step.takes(previous) and previous.gain >= WORTH[step.victim]:
        return
    if len(line) < 3 or line.lead(3) >= line.lead(1):
        clause = f"takes {the(step.before, step.target)}, which nothing guards"
        yield Idea("hangingPiece", clause, ply, step.target, ((step.origin, step.target),))
