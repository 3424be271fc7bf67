"""Reasons for a move that improves the position."""

from collections.abc import Iterator

import chess

from ... import tactics
from ...wording import counted, listed
from .pieces import Idea, by_rank, pins, rank_at, sliders, squares, the
from .scene import Scene, ahead_of, non_pawns, rank_from, threat_in, threat_name
from .trades import CENTRE

_MORE_SQUARES = 2


def threat(scene: Scene) -> Iterator[Idea]:
    if scene.step.is_check or scene.is_taken:
        return
    found = threat_in(tactics.passed(scene.after), scene.glance)
    if not found:
        return
    first = found.line[0]
    if first.origin == scene.target and not scene.stays:
        return
    if scene.before.is_legal(first.move) and threat_in(scene.before, scene.glance, first.move):
        return
    if first.move.promotion and not found.mate:
        aim = f"to promote {the(first.before, first.origin)}"
    elif found.mate or found.plies > 1:
        aim = f"{threat_name(found)} with {first.san}"
    else:
        aim = f"to take {the(first.before, first.victim_square)}"
    yield Idea("threat", f"threatens {aim}", 0, first.target, ((first.origin, first.target),))


def attack(scene: Scene) -> Iterator[Idea]:
    """On a piece that has to move, or on one that needs its guards."""
    after, own = scene.after, rank_at(scene.after, scene.target)
    if not scene.stays or scene.step.is_castling:
        return
    theirs = scene.newly_attacked & after.occupied_co[scene.them] & ~after.kings
    for square in by_rank(after, squares(theirs)):
        guards = after.attackers(scene.them, square)
        is_bishop_chased = scene.step.piece == chess.KNIGHT and after.bishops >> square & 1
        if rank_at(after, square) > own or not guards or is_bishop_chased:
            clause = f"attacks {the(after, square)}"
        elif own > 1 and len(after.attackers(scene.us, square)) > 1:
            clause = f"adds an attacker against {the(after, square)}"
        elif own > 1 and not guards & after.pawns and own <= 5:
            clause = f"puts pressure on {the(after, square)}"
        else:
            continue
        yield Idea("attack", clause, 0, square, ((scene.target, square),))


def pinning(scene: Scene) -> Iterator[Idea]:
    after = scene.after
    earlier = {found.pinned for found in pins(scene.before, scene.us)}
    for pinner, pinned, shielded in pins(after, scene.us) if scene.stays else ():
        if pinner == scene.target and pinned not in earlier and not after.pawns >> pinned & 1:
            clause = f"pins {the(after, pinned)} to {the(after, shielded)}"
            yield Idea("pins", clause, 0, pinned, ((pinner, shielded),))


def challenge(scene: Scene) -> Iterator[Idea]:
    after = scene.after
    if scene.step.piece == chess.PAWN and not scene.step.victim:
        for pawn in squares(scene.newly_attacked & after.pieces_mask(chess.PAWN, scene.them)):
            clause = f"challenges {the(after, pawn)}{' in the centre' * (CENTRE >> pawn & 1)}"
            yield Idea("challenge", clause, 0, pawn, ((scene.target, pawn),))


def king_attack(scene: Scene) -> Iterator[Idea]:
    around = chess.BB_KING_ATTACKS[scene.king(scene.them)]
    aimed = scene.after.attacks_mask(scene.target) & around
    is_more = chess.popcount(aimed) > chess.popcount(
        scene.before.attacks_mask(scene.step.origin) & around
    )
    if is_more and scene.stays and scene.step.piece != chess.KING and not scene.is_opening_move:
        names = listed([chess.square_name(square) for square in squares(aimed)])
        arrows = tuple((scene.target, square) for square in squares(aimed))
        clause = f"aims at {names}, next to {scene.their_name}'s king"
        yield Idea("kingAttack", clause, 0, scene.king(scene.them), arrows)


def king_safety(scene: Scene) -> Iterator[Idea]:
    before, after, step, king = scene.before, scene.after, scene.step, scene.king(scene.us)
    if step.is_castling:
        cover = chess.BB_KING_ATTACKS[king] & after.pieces_mask(chess.PAWN, scene.us)
        where = "behind its pawns" if chess.popcount(cover) > 1 else f"to {chess.square_name(king)}"
        yield Idea("castling", f"brings the king {where}, and a rook towards the middle", 0, king)
    elif step.piece == chess.PAWN and rank_from(scene.us, king) == 1:
        front = chess.BB_KING_ATTACKS[king] & ahead_of(scene.us, king, -1, 0, 1)
        heavy = (after.rooks | after.queens) & after.occupied_co[scene.them]
        is_castled = chess.square_file(king) not in (3, 4)
        if heavy and is_castled and not scene.is_opening and front >> step.origin & 1:
            is_free = not after.is_attacked_by(scene.them, step.origin)
            if is_free and not front & ~before.occupied_co[scene.us]:
                square = chess.square_name(step.origin)
                clause = f"gives the king a way out on {square}, against a back-rank mate"
                yield Idea("luft", clause, 0, step.origin, ((king, step.origin),))
    elif step.piece == chess.KING and not scene.is_ending and not before.is_check():
        for slider in squares(sliders(before) & before.occupied_co[scene.them]):
            lines = before.attackers_mask(scene.them, step.origin, before.kings)
            if lines >> slider & 1 and not chess.ray(slider, step.origin) >> king & 1:
                clause = f"takes the king off the line of {the(before, slider)}"
                yield Idea("shelter", clause, 0, slider, ((slider, step.origin),))


def development(scene: Scene) -> Iterator[Idea]:
    step = scene.step
    if not scene.stays:
        return
    if scene.is_opening_move:
        watched = [chess.square_name(at) for at in scene.after.attacks(scene.target) & CENTRE]
        clause = f"develops the {scene.piece_name}"
        clause += f", which now watches {listed(watched)} in the centre" * bool(watched)
        yield Idea("development", clause, 0, scene.target)
    elif step.piece == chess.PAWN and CENTRE >> scene.target & 1 and scene.is_opening:
        yield Idea("centre", "puts a pawn in the centre", 0, scene.target)


def central_control(scene: Scene) -> Iterator[Idea]:
    if scene.step.piece == chess.PAWN and scene.is_opening and scene.stays:
        for square in squares(scene.newly_attacked & CENTRE & ~scene.after.occupied):
            clause = f"fights for {chess.square_name(square)} in the centre"
            yield Idea("centralControl", clause, 0, square, ((scene.target, square),))


def rook_lines(scene: Scene) -> Iterator[Idea]:
    after, step, square = scene.after, scene.step, scene.target
    if step.piece != chess.ROOK or not scene.stays:
        return
    file = chess.square_file(square)
    pawns, name = after.pawns & chess.BB_FILES[file], f"{chess.FILE_NAMES[file]}-file"
    is_new_file = file != chess.square_file(step.origin) and not pawns & after.occupied_co[scene.us]
    partners = after.attacks_mask(square) & after.pieces_mask(chess.ROOK, scene.us)
    prey = after.pieces_mask(chess.PAWN, scene.them) & chess.BB_RANKS[chess.square_rank(square)]
    if rank_from(scene.us, square) == 7 != rank_from(scene.us, step.origin) and prey:
        yield Idea("seventhRank", f"brings the rook in among {scene.their_name}'s pawns", 0, square)
    elif is_new_file and partners & chess.BB_FILES[file]:
        yield Idea("doubledRooks", f"doubles the rooks on the {name}", 0, square)
    elif is_new_file and not pawns and after.pawns:
        yield Idea("openFile", f"puts the rook on the open {name}, where no pawn stands", 0, square)
    elif is_new_file and pawns:
        clause = f"puts the rook on the {name}, where no pawn of its own is in the way"
        yield Idea("openFile", clause, 0, square)


def outpost(scene: Scene) -> Iterator[Idea]:
    after, square = scene.after, scene.target
    if (
        scene.step.piece in (chess.KNIGHT, chess.BISHOP)
        and scene.stays
        and 5 <= rank_from(scene.us, square) <= 6
        and after.attackers_mask(scene.us, square) & after.pawns
        and not ahead_of(scene.us, square, -1, 1) & after.pieces_mask(chess.PAWN, scene.them)
    ):
        clause = (
            f"puts the {scene.piece_name} on an outpost: a pawn guards it, and no pawn can chase it"
        )
        yield Idea("outpost", clause, 0, square)


def _was_in_the_way(square: chess.Square, castling: chess.Move) -> bool:
    king, is_short = castling.from_square, castling.to_square > castling.from_square
    return chess.square_rank(square) == chess.square_rank(king) and (square > king) == is_short


def preparation(scene: Scene) -> Iterator[Idea]:
    before, after, step, later = scene.before, scene.after, scene.step, scene.line.at(2)
    could_castle = before.is_check() or any(before.generate_castling_moves())
    ways = () if could_castle or step.is_check else tactics.passed(after).generate_castling_moves()
    if any(_was_in_the_way(step.origin, move) for move in ways):
        yield Idea("preparesCastling", "clears the way for castling")
    unmoved = sliders(after) & non_pawns(before, scene.us) & non_pawns(after, scene.us)
    for piece in reversed(by_rank(after, squares(unmoved))):
        opened = after.attacks_mask(piece) & ~before.attacks_mask(piece) & ~after.occupied
        if chess.popcount(opened & ~chess.BB_SQUARES[step.origin]) >= _MORE_SQUARES:
            yield Idea("opensWay", f"opens a line for {the(after, piece)}", 0, piece)
    if not later or later.is_castling or later.origin == scene.target:
        return
    square = chess.square_name(later.target)
    is_push = later.piece == chess.PAWN and not (later.victim or after.piece_at(later.target))
    if later.target == step.origin and not later.victim:
        clause = f"makes room on {square} for {the(after, later.origin)}"
        yield Idea("opensWay", clause, 0, later.origin, ((later.origin, later.target),))
    elif is_push and scene.stays and scene.newly_attacked >> later.target & 1:
        clause = f"guards {square}, so that {the(after, later.origin)} can go there"
        yield Idea("preparesPush", clause, 0, later.target, ((later.origin, later.target),))


def activity(scene: Scene) -> Iterator[Idea]:
    step, later = scene.step, scene.line.at(2)
    if not scene.stays or step.piece == chess.KING:
        return
    if step.piece == chess.PAWN:
        taken = [at for at in scene.after.attacks(scene.target) if not scene.after.piece_at(at)]
        if taken and rank_from(scene.us, scene.target) >= 4 and not step.move.promotion:
            names = listed([chess.square_name(square) for square in taken])
            yield Idea("space", f"gains room: the pawn now controls {names}", 0, scene.target)
        return
    old, new = (
        chess.popcount(board.attacks_mask(square) & ~board.occupied_co[scene.us])
        for board, square in ((scene.before, step.origin), (scene.after, scene.target))
    )
    if new >= old + _MORE_SQUARES:
        clause = (
            f"frees the {scene.piece_name}: it reaches {counted(new, 'square')} instead of {old}"
        )
        yield Idea("activity", clause, 0, scene.target)
    reached = scene.before.attacks(step.origin) | chess.BB_SQUARES[step.origin]
    if later and later.origin == scene.target and later.target not in reached:
        clause = f"sends the {scene.piece_name} on its way to {chess.square_name(later.target)}"
        yield Idea("reroutes", clause, 0, later.target, ((scene.target, later.target),))
