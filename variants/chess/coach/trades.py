"""Reasons for a capture that wins nothing, and for offering one."""

from collections.abc import Iterator

import chess

from ... import tactics
from ...tactics import WORTH
from .pieces import Idea, by_rank, squares, the
from .scene import Scene, is_passed, non_pawns, rank_from

CENTRE = chess.BB_D4 | chess.BB_E4 | chess.BB_D5 | chess.BB_E5
_AHEAD = 2
"""In pawns."""


def _is_even(scene: Scene) -> bool:
    step = scene.step
    return bool(step.victim and WORTH[step.victim] == WORTH[step.piece] and scene.is_taken)


def _is_ahead(scene: Scene) -> bool:
    return tactics.balance(scene.before, scene.us) >= _AHEAD and scene.score.centipawns > 0


def pair_name(one: chess.PieceType, other: chess.PieceType) -> str:
    first, second = chess.piece_name(one), chess.piece_name(other)
    return f"{first}s" if one == other else f"a {first} for a {second}"


def trade(scene: Scene) -> Iterator[Idea]:
    step, reply, board = scene.step, scene.reply, scene.before
    if not step.victim:
        return
    square, victim = step.victim_square, the(board, step.victim_square)
    if reply and _is_even(scene):
        pair, end = pair_name(step.piece, step.victim), reply.after
        file = chess.BB_FILES[chess.square_file(scene.target)]
        if step.piece != chess.PAWN and _is_ahead(scene):
            clause = f"trades {pair}, which helps {scene.our_name}, who is ahead in material"
            yield Idea("tradeWhenAhead", clause, 0, square)
        is_doubled = chess.popcount(end.pieces_mask(chess.PAWN, scene.them) & file) > 1
        if reply.piece == chess.PAWN and step.victim != chess.PAWN and is_doubled:
            clause = f"trades {pair}, and after {reply.san}, {scene.their_name} has doubled pawns"
            yield Idea("doublesPawns", clause, 1, square)
        bishops = [len(board.pieces(chess.BISHOP, color)) for color in chess.COLORS]
        if (step.piece, step.victim, bishops) == (chess.KNIGHT, chess.BISHOP, [2, 2]):
            clause = f"trades {pair}, so that only {scene.our_name} has both bishops"
            yield Idea("bishopPair", clause, 0, square)
        if step.origin in scene.hanging_before:
            clause = f"trades the attacked {scene.piece_name} for {victim}, and loses no time"
            yield Idea("tradesAttacked", clause, 0, square)
    if step.victim == chess.PAWN and is_passed(board, square):
        yield Idea("takesAttacker", f"takes {victim}, which is a passed pawn", 0, square)
    yield from _opens_file(scene)
    if step.victim == chess.PAWN and CENTRE >> square & 1:
        yield Idea("takesCentre", f"takes {victim} out of the centre", 0, square)
    targets = board.attacks(square) & board.occupied_co[scene.us] & ~chess.BB_SQUARES[step.origin]
    if targets and not board.is_check():
        clause = f"takes {victim}, which attacks {the(board, by_rank(board, targets)[0])}"
        yield Idea("takesAttacker", clause, 0, square)
    elif rank_from(scene.us, square) <= 4:
        clause = f"takes {victim}, which has come into {scene.our_name}'s half"
        yield Idea("takesAttacker", clause, 0, square)


def _opens_file(scene: Scene) -> Iterator[Idea]:
    after, file = scene.after, chess.square_file(scene.step.origin)
    mask = chess.BB_FILES[file] & after.occupied_co[scene.us]
    if scene.step.piece == chess.PAWN and not mask & after.pawns:
        for rook in squares(mask & after.rooks):
            clause = f"clears the {chess.FILE_NAMES[file]}-file for {the(after, rook)}"
            if after.attacks_mask(rook) >> scene.step.origin & 1:
                yield Idea("opensFile", clause, 0, rook)


def offer(scene: Scene) -> Iterator[Idea]:
    after, step = scene.after, scene.step
    if step.victim or step.piece in (chess.PAWN, chess.KING) or scene.target in scene.hanging_after:
        return
    for rival in after.attackers(scene.them, scene.target) & non_pawns(after, scene.them):
        if after.piece_type_at(rival) == step.piece:
            clause = f"offers to trade {pair_name(step.piece, step.piece)}"
            if _is_ahead(scene):
                clause += f", which helps {scene.our_name}, who is ahead in material"
            else:
                clause = f"challenges {the(after, rival)} to a trade"
            yield Idea("offersTrade", clause, 0, rival, ((scene.target, rival),))
