"""Reasons for a move that wards something off."""

from collections.abc import Iterator

import chess

from ... import tactics
from .pieces import Idea, behind, by_rank, pins, rank_at, squares, the
from .scene import Scene, non_pawns, rank_from, still_pays, threat_in, threat_name

_DRAWN, _HOPELESS = 20, -700
"""In centipawns."""


def draws(scene: Scene) -> Iterator[Idea]:
    line, start = scene.line, scene.before
    if abs(scene.score.centipawns) > _DRAWN:
        return
    is_behind = tactics.balance(start, scene.us) < 0
    seen = {start.epd()}
    for ply, step in enumerate(line.steps):
        after = f"after {line.text(1, ply + 1)}, " * bool(ply)
        if is_behind and step.after.is_stalemate():
            stuck = scene.our_name if ply % 2 else scene.their_name
            clause = f"makes a draw by stalemate: {after}{stuck} has no move and is not in check"
            yield Idea("stalemate", clause, ply)
        elif is_behind and step.after.is_insufficient_material() and ply <= 2:
            yield Idea("bareDraw", f"makes a draw: {after}too little is left for a mate", ply)
        elif all(own.is_check for own in line.steps[: ply + 1 : 2]):
            if (position := step.after.epd()) not in seen:
                seen.add(position)
                continue
            clause = f"starts a perpetual check, which is a draw: {after}the position repeats"
            yield Idea("perpetualCheck", clause, ply)
        else:
            continue
        return


def escape(scene: Scene) -> Iterator[Idea]:
    board, step = scene.before, scene.step
    if checkers := by_rank(board, board.checkers()):
        by = the(board, *checkers)
        if step.victim and step.victim_square in checkers:
            clause = f"ends the check by taking {the(board, step.victim_square)}"
        elif step.piece == chess.KING:
            clause = f"steps out of the check from {by}"
        else:
            clause = f"blocks the check from {by}"
        yield Idea("escape", clause, 0, checkers[0])


def stops_mate(scene: Scene) -> Iterator[Idea]:
    if scene.before.is_check() or scene.step.is_check:  # a check only puts a threat off
        return
    threats = tactics.winning_moves(waiting := tactics.passed(scene.before))
    if threats and not tactics.winning_moves(scene.after):
        move = threats[0]
        clause = f"stops the threat of mate ({waiting.san(move)})"
        yield Idea("stopsMate", clause, 0, None, ((move.from_square, move.to_square),))


def saves_piece(scene: Scene) -> Iterator[Idea]:
    return _saves(scene, scene.before.occupied & ~scene.before.pawns)


def saves_pawn(scene: Scene) -> Iterator[Idea]:
    return _saves(scene, scene.before.pawns)


def _saves(scene: Scene, among: chess.Bitboard) -> Iterator[Idea]:
    board, after, step = scene.before, scene.after, scene.step
    if board.is_check():
        return
    for square in (square for square in scene.hanging_before if among >> square & 1):
        attackers = by_rank(board, board.attackers(scene.them, square))
        if not attackers:
            continue
        piece, attacker = the(board, square), attackers[-1]
        arrows = ((attacker, square),)
        if square == step.origin:
            if scene.stays:
                clause = f"saves the {scene.piece_name} from {the(board, attacker)}"
                yield Idea("saves", clause, 0, square, arrows)
        elif square in scene.hanging_after or step.is_check:
            continue
        elif step.victim and step.victim_square in attackers:
            clause = f"takes {the(board, step.victim_square)}, which attacks {piece}"
            yield Idea("takesAttacker", clause, 0, square, ((step.victim_square, square),))
        elif attacker not in after.attackers(scene.them, square):
            yield Idea("guards", f"shields {piece} from {the(board, attacker)}", 0, square, arrows)
        elif len(after.attackers(scene.us, square)) > len(board.attackers(scene.us, square)):
            clause = f"guards {piece}, which {the(board, attacker)} attacks"
            yield Idea("guards", clause, 0, square, arrows)
        else:
            yield Idea("guards", f"stops the threat to {piece}", 0, square, arrows)


def stops_tactic(scene: Scene) -> Iterator[Idea]:
    if scene.before.is_check() or scene.step.is_check:
        return
    threat = threat_in(tactics.passed(scene.before), scene.glance)
    if not threat or threat.mate == 1:
        return
    first = threat.line[0]
    if threat.plies == 1 and not first.move.promotion:
        return
    if still_pays(scene.after, scene.glance, first.move):
        return
    if threat.mate and scene.score.centipawns < _HOPELESS:  # it may only take longer
        return
    if first.move.promotion and not threat.mate:
        clause = f"stops the threat to promote {the(first.before, first.origin)}"
    else:
        clause = f"stops the threat of {threat_name(threat)} ({first.san})"
    yield Idea("stopsTactic", clause, 0, first.target, ((first.origin, first.target),))


def _shields_greater(board: chess.Board, slider: chess.Square, front: chess.Square) -> bool:
    back = behind(board, slider, front)
    if back is None or board.color_at(back) != board.color_at(front):
        return False
    return rank_at(board, back) > rank_at(board, front)


def unpins(scene: Scene) -> Iterator[Idea]:
    """Not if a greater piece stands behind it still, even one that only equals the pinner."""
    board, after = scene.before, scene.after
    still = {found.pinned for found in pins(after, scene.them)}
    for pinner, pinned, shielded in pins(board, scene.them):
        if scene.target != pinner and _shields_greater(after, pinner, pinned):
            continue
        if non_pawns(board, scene.us) >> pinned & 1 and pinned not in (*still, scene.step.origin):
            clause = f"frees {the(board, pinned)} from the pin by {the(board, pinner)}"
            yield Idea("unpins", clause, 0, pinned, ((pinner, shielded),))


def keeps_out(scene: Scene) -> Iterator[Idea]:
    board, after = scene.before, scene.after
    if scene.step.piece != chess.PAWN or not scene.stays:
        return
    for square in squares(scene.newly_attacked & ~after.occupied):
        if rank_from(scene.us, square) > 4 or board.attackers_mask(scene.us, square) & board.pawns:
            continue
        minors = after.attackers(scene.them, square) & (after.knights | after.bishops)
        for minor in minors:
            clause = f"keeps {the(after, minor)} away from {chess.square_name(square)}"
            yield Idea("keepsOut", clause, 0, square, ((minor, square),))


def adds_guard(scene: Scene) -> Iterator[Idea]:
    after = scene.after
    if not scene.stays or scene.step.is_castling:
        return
    own = scene.newly_attacked & after.occupied_co[scene.us] & ~after.kings
    for square in by_rank(after, squares(own)):
        guards = scene.before.attackers(scene.us, square)
        if square in scene.hanging_before or square in scene.hanging_after:
            continue
        if after.is_attacked_by(scene.them, square) and guards:
            clause = f"adds a guard to {the(after, square)}, which is under attack"
        elif not guards and (rank_at(after, square) < 5 or after.attackers(scene.them, square)):
            clause = f"guards {the(after, square)}, which had no guard"
        else:
            continue
        yield Idea("addsGuard", clause, 0, square, ((scene.target, square),))
