"""A move that wins nothing by force, with what the rules for such moves all ask about it."""

import functools

import chess

from ... import tactics
from ...reasons import Glance
from ...wording import side_name
from .combination import PIECE_GAIN, Combination
from .lessons import LESSONS

_ENDING_MEN = 8
_OPENING_PIECES, _ENDING_WORTH = 24, 13
_THREAT_NODES, _LONGEST_THREAT = 2_500, 3
_CLOSER_LOOK = 4
"""Times those nodes, for a tactic that was found. A short search often misses the way out."""
_NAMED = ("fork", "pin", "skewer", "discoveredAttack", "doubleCheck")


def threat_in(board: chess.Board, glance: Glance, *moves: chess.Move) -> Combination | None:
    """What the side to move can force in two moves, if the rules can say how."""
    if not any(board.generate_legal_moves()):
        return None
    found = Combination(board, glance(board, _THREAT_NODES, moves))
    if found.mate or found.plies == 1:
        is_clear = bool(found.mate) or found.line[0].exchange_gain > 0
    else:
        is_clear = (
            found.gain >= PIECE_GAIN
            and found.is_direct
            and any(not idea.ply for idea in found.told)
        )
    if not is_clear or found.plies > _LONGEST_THREAT:
        return None
    if found.mate or found.plies == 1:
        return found
    closer = Combination(board, glance(board, _CLOSER_LOOK * _THREAT_NODES, [found.line[0].move]))
    return found if closer.plies or (closer.score.mate or 0) > 0 else None


def still_pays(board: chess.Board, glance: Glance, move: chess.Move) -> bool:
    """The move wins something, even if no rule can say how."""
    if not board.is_legal(move):
        return False
    if tactics.exchange_gain(board, move) > 0:
        return True
    found = Combination(board, glance(board, _THREAT_NODES, [move]))
    return bool(found.plies) or (found.score.mate or 0) > 0 or found.line.lead(len(found.line)) > 1


def threat_name(threat: Combination) -> str:
    """Such as "a fork", for one that is not a plain capture."""
    if threat.mate:
        return "mate" if threat.mate == 1 else "a forced mate"
    idea = threat.told[0]
    return LESSONS[idea.name if idea.is_typical and idea.name in _NAMED else "combination"].noun


def rank_from(color: chess.Color, square: chess.Square) -> int:
    """From 1, as that side counts."""
    return chess.square_rank(square) + 1 if color else 8 - chess.square_rank(square)


def ahead_of(color: chess.Color, square: chess.Square, *files: int) -> chess.Bitboard:
    """The squares further up the board, on the files at these distances from its own."""
    rank, file = chess.square_rank(square), chess.square_file(square)
    ranks = sum(chess.BB_RANKS[rank + 1 :] if color else chess.BB_RANKS[:rank])
    return ranks & sum(chess.BB_FILES[file + step] for step in files if 0 <= file + step < 8)


def is_passed(board: chess.Board, square: chess.Square) -> bool:
    color = bool(board.color_at(square))
    return bool(board.pawns >> square & 1) and not (
        ahead_of(color, square, 0) & board.pawns
        or ahead_of(color, square, -1, 1) & board.pieces_mask(chess.PAWN, not color)
        or (board.ep_square == square + (-8 if color else 8) and board.has_legal_en_passant())
    )


def passed_pawns(board: chess.Board, color: chess.Color) -> list[chess.Square]:
    """The furthest first."""
    pawns = (square for square in board.pieces(chess.PAWN, color) if is_passed(board, square))
    return sorted(pawns, key=lambda square: -rank_from(color, square))


def non_pawns(board: chess.Board, color: chess.Color) -> chess.Bitboard:
    return board.occupied_co[color] & ~board.pawns & ~board.kings


class Scene:
    def __init__(self, combination: Combination, glance: Glance) -> None:
        self.line, self.score, self.glance = combination.line, combination.score, glance
        self.step = step = self.line[0]
        self.before, self.after, self.target = step.before, step.after, step.target
        self.us, self.them = step.mover, not step.mover
        self.our_name, self.their_name = side_name(self.us), side_name(self.them)
        self.piece_name = chess.piece_name(step.piece)
        self.reply = self.line.at(1)
        self.is_opening = chess.popcount(self.before.occupied) >= _OPENING_PIECES

    @functools.cached_property
    def is_ending(self) -> bool:
        """The opponent has too little left to hunt our king."""
        board = self.after
        pieces = board.piece_map(mask=non_pawns(board, self.them)).values()
        worth = sum(tactics.WORTH[piece.piece_type] for piece in pieces)
        is_thinned = chess.popcount(board.occupied & ~board.pawns) <= _ENDING_MEN
        is_safe = worth <= _ENDING_WORTH and not board.pieces_mask(chess.QUEEN, self.them)
        return is_thinned and is_safe

    @functools.cached_property
    def hanging_before(self) -> list[chess.Square]:
        return tactics.hanging(self.before, self.us)

    @functools.cached_property
    def hanging_after(self) -> list[chess.Square]:
        return tactics.hanging(self.after, self.us)

    @property
    def is_opening_move(self) -> bool:
        """A knight or a bishop leaves its first rank."""
        ranks = [rank_from(self.us, square) for square in (self.step.origin, self.target)]
        is_minor = self.step.piece in (chess.KNIGHT, chess.BISHOP)
        return self.is_opening and is_minor and ranks[0] == 1 < ranks[1]

    @property
    def is_taken(self) -> bool:
        return bool(self.reply and self.reply.takes(self.step))

    @property
    def stays(self) -> bool:
        """The piece that has moved is not about to be taken, so its square counts."""
        return not self.is_taken and self.target not in self.hanging_after

    @functools.cached_property
    def newly_attacked(self) -> chess.Bitboard:
        return self.after.attacks_mask(self.target) & ~self.before.attacks_mask(self.step.origin)

    def king(self, color: chess.Color) -> chess.Square:
        return self.after.king(color) or 0
