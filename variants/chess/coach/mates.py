"""The patterns of checkmate."""

from collections.abc import Iterator

import chess

from ...variation import Variation
from .pieces import Idea, by_rank, the


def mate(line: Variation, ply: int, end: int) -> Iterator[Idea]:
    step, board = line[ply], line[ply].after
    king = board.king(board.turn)
    if king is None or not board.is_checkmate():
        return
    around, own = chess.BB_KING_ATTACKS[king], board.occupied_co[board.turn]
    home = chess.BB_RANK_1 if board.turn else chess.BB_RANK_8
    checkers, ahead = board.checkers(), chess.SquareSet(around & ~home)
    arrows = tuple((checker, king) for checker in checkers)
    if checkers & board.knights and not around & ~own:
        clause = "is a smothered mate: the king's own pieces leave it no square"
        yield Idea("smotheredMate", clause, ply, king, arrows)
    elif home >> king & 1 and checkers & home and not ahead & ~own:
        clause = "is mate on the back rank: the king is shut in by its own pieces"
        is_plain = not any(board.is_attacked_by(line.us, square) for square in ahead)
        yield Idea("backRankMate" if is_plain else "mate", clause, ply, king, arrows)
    elif around >> step.target & 1 and (guards := board.attackers(line.us, step.target)):
        guard, kind = (
            by_rank(board, guards)[-1],
            chess.piece_name(step.move.promotion or step.piece),
        )
        by = "the other king" if board.kings >> guard & 1 else the(board, guard)
        clause = f"is checkmate: the king cannot take the {kind}, because {by} guards it"
        yield Idea("mate", clause, ply, king, (*arrows, (guard, step.target)))
    else:
        clause = "is checkmate: the king is attacked and has no way out"
        yield Idea("mate", clause, ply, king, arrows)
