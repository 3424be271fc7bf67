"""Moves as people type them, and why a move cannot be played."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import chess

from ...variants.tactics import name_at
from ...variants.wording import quoted, side_name
from ..common.checks import read_string
from .languages import FOREIGN, WITH_PAWN_LETTERS, in_english

_EXACT = re.compile("([a-h][1-8])([a-h][1-8])[qrbn]?")
_LONGEST_MOVE = 20
_SYMBOLS = str.maketrans(
    "".join(map(chr, range(0x2654, 0x2660))) + "\u2013\xd7", "KQRBNP" * 2 + "-x", "\ufe0e\ufe0f"
)
"""The figurines, a dash and a times sign; and what phones add to choose a figurine's style."""
_MOVE = re.compile(
    r"([pnbrqk])?([a-h])?([1-8])?[-x:\s]*([a-h][1-8])[=/(\s]*([nbrqk])?\)?", re.IGNORECASE
)
_PAWN_ON_FILE_B = re.compile(r"b[1-8]?[-x:\s]*[a-h][1-8]", re.IGNORECASE)


class _Wish(NamedTuple):
    """What a typed move says. Any part may be left open."""

    piece: chess.PieceType | None
    origins: chess.Bitboard
    target: chess.Square
    promotion: chess.PieceType | None


def read_move(board: chess.Board, text: str) -> chess.Move:
    """Takes `e4`, `e2e4`, `e2-e4`, `nf3`, `Nxf3+`, `0-0`, `e8=Q` and the like.

    Raises python-chess's InvalidMoveError, IllegalMoveError or AmbiguousMoveError, with a reason
    that a beginner understands.
    """
    plain = text[: _LONGEST_MOVE + 1].translate(_SYMBOLS)
    plain = re.sub(r"(?i)(?:[+#!?:\s]|e\.?p\.?)+$", "", plain).strip("\ufeff \t")
    if castling := re.fullmatch(r"(?i)[o0]-?[o0](-?[o0])?", plain):
        return _castle(board, kingside=not castling[1])
    if len(text) > _LONGEST_MOVE or not (wishes := _wishes(plain)):
        raise chess.InvalidMoveError(
            f"{quoted(text)} is not a move; write one like e4, Nf3 or e2e4"
        )
    if len(wishes) > 1 and "x" in plain.lower() and board.piece_at(wishes[0].target) is None:
        wishes = wishes[:1]  # bxc4 is no bishop's move to an empty square
    for wish in wishes:
        if moves := _legal_matches(board, wish):
            _refuse_foreign_piece(board, plain)
            return _only_one(board, moves)
    for wish in wishes:
        if (kingside := _castling_side(board, wish)) is not None:
            return _castle(board, kingside)
    likeliest = next((wish for wish in wishes if _movers(board, wish)), wishes[0])
    raise chess.IllegalMoveError(_objection(board, likeliest))


def read_given_move(board: chess.Board, move: object) -> chess.Move:
    """The same for a program, which may also give one of python-chess's moves."""
    text = move.uci() if isinstance(move, chess.Move) else read_string("move", move)
    if exact := _EXACT.fullmatch(text):  # as programs write it, which needs no guessing
        origin, target = (chess.BB_SQUARES[chess.parse_square(name)] for name in exact.groups())
        for legal in board.generate_legal_moves(origin, target):
            if legal.uci() == text:
                return legal
    return read_move(board, text)


def play_typed(board: chess.Board, moves: Iterable[str]) -> None:
    """Raises as `read_move` does, and names the move."""
    for text in moves:
        try:
            board.push(read_move(board, text))
        except ValueError as error:
            raise type(error)(f"{numbered(board)} {quoted(text)}: {error}") from None


def numbered(board: chess.Board, move: chess.Move | None = None) -> str:
    """Such as "12... Nf6", or without a move "12...", for the side to move."""
    number = f"{board.fullmove_number}{'.' if board.turn else '...'}"
    return number if move is None else f"{number} {board.san(move)}"


def _wishes(plain: str) -> list[_Wish]:
    """The readings of a move, likeliest first: `bc4` may be a pawn's capture or a bishop's move."""

    def kind(letter: str | None) -> chess.PieceType | None:
        return chess.PIECE_SYMBOLS.index(letter.lower()) if letter else None

    readings = [plain]
    if _PAWN_ON_FILE_B.match(plain):
        as_pawn = "p" + plain
        # A capital B is a bishop, unless the whole move is in capitals.
        is_bishop = plain[0] == "B" and not plain.isupper()
        readings = [plain] if is_bishop else [as_pawn, plain]
    wishes = []
    for reading in readings:
        if match := _MOVE.fullmatch(reading):
            piece, file, rank, target, promotion = match.groups()
            square = chess.parse_square(target.lower())
            origins = chess.BB_FILES[ord(file.lower()) - ord("a")] if file else chess.BB_ALL
            origins &= chess.BB_RANKS[int(rank) - 1] if rank else chess.BB_ALL
            moved = (
                None if file and rank and (not piece or reading != plain) else kind(piece or "p")
            )
            if moved == chess.PAWN and file and not rank and file.lower() == target[0].lower():
                continue  # no pawn's move is written so: Cc3 is a French knight's
            if moved == chess.PAWN and not file:
                origins &= chess.BB_FILES[chess.square_file(square)]
            wishes.append(_Wish(moved, origins, square, kind(promotion)))
    return wishes[:1] if wishes and wishes[0].piece is None else wishes


def _movers(board: chess.Board, wish: _Wish) -> chess.Bitboard:
    if wish.piece is None:
        return wish.origins & board.occupied_co[board.turn]
    return wish.origins & board.pieces_mask(wish.piece, board.turn)


def _legal_matches(board: chess.Board, wish: _Wish) -> list[chess.Move]:
    """Other than castling."""
    moves = board.generate_legal_moves(_movers(board, wish), chess.BB_SQUARES[wish.target])
    return [
        move
        for move in moves
        if wish.promotion in (None, move.promotion) and not board.is_castling(move)
    ]


def _refuse_foreign_piece(board: chess.Board, plain: str) -> None:
    """`Dxe5` is not taken for a pawn's move where it may as well be the queen's."""
    for language in () if in_english(plain, WITH_PAWN_LETTERS) else FOREIGN:
        for text in in_english(plain, language):
            if text[0] != "P" and any(_legal_matches(board, wish) for wish in _wishes(text)):
                raise chess.AmbiguousMoveError(
                    f"that could be {plain.lower()} or, from {language.name}, {text}; say which"
                )


def _only_one(board: chess.Board, moves: list[chess.Move]) -> chess.Move:
    if len(moves) > 1:
        choices = " or ".join(board.san(move).rstrip("+#") for move in moves)
        raise chess.AmbiguousMoveError(f"that could be {choices}; say which")
    return moves[0]


def _castling_side(board: chess.Board, wish: _Wish) -> bool | None:
    """For a king sent from home to where it castles, or onto its rook: whether kingside."""
    king = board.king(board.turn)
    home = chess.BB_RANK_1 if board.turn else chess.BB_RANK_8
    if king is None or wish.promotion or _movers(board, wish) != chess.BB_SQUARES[king] & home:
        return None
    target, kingside = chess.BB_SQUARES[wish.target] & home, wish.target > king
    rooks = board.rooks & board.occupied_co[board.turn]
    if board.chess960:
        rooks = board.clean_castling_rights() & home
        if not any((rook > king) == kingside for rook in chess.SquareSet(rooks)):
            return None
    elif chess.BB_SQUARES[king] & chess.BB_FILE_E:
        # Engines write e1h1. A person who writes Kh1 does not mean to castle.
        rooks &= chess.BB_CORNERS if chess.popcount(wish.origins) == 1 else chess.BB_EMPTY
    else:
        return None
    arrival = chess.BB_FILE_G if kingside else chess.BB_FILE_C
    is_leap = target & arrival and abs(wish.target - king) > 1
    return kingside if is_leap or target & rooks else None


def _castle(board: chess.Board, kingside: bool) -> chess.Move:
    for move in board.generate_castling_moves():
        if board.is_kingside_castling(move) == kingside:
            return move
    rights = board.has_kingside_castling_rights if kingside else board.has_queenside_castling_rights
    king = board.king(board.turn)
    if king is None:
        raise chess.IllegalMoveError("there is no castling in this game")
    if not rights(board.turn):
        raise chess.IllegalMoveError("you cannot castle once the king or that rook has moved")
    if board.is_check():
        raise chess.IllegalMoveError("you cannot castle out of check")
    alone = board.copy(stack=False)
    for square in chess.SquareSet(board.occupied_co[not board.turn] & ~_rank_of(king)):
        alone.remove_piece_at(square)
    if any(
        alone.is_kingside_castling(move) == kingside for move in alone.generate_castling_moves()
    ):
        raise chess.IllegalMoveError("your king may not castle through check or into it")
    raise chess.IllegalMoveError("you cannot castle while a piece is in the way")


def _rank_of(square: chess.Square) -> chess.Bitboard:
    return chess.BB_RANKS[chess.square_rank(square)]


def _objection(board: chess.Board, wish: _Wish) -> str:
    movers, target = _movers(board, wish), chess.square_name(wish.target)
    if not any(board.generate_legal_moves()):
        return "the game is over"
    if not movers and chess.popcount(wish.origins) == 1:
        origin = chess.square_name(chess.lsb(wish.origins))
        if wish.origins & board.occupied_co[not board.turn]:
            return f"the piece on {origin} is not yours: it is {side_name(board.turn)}'s turn"
        return f"you have no {chess.piece_name(wish.piece) if wish.piece else 'piece'} on {origin}"
    if _legal_matches(board, wish._replace(promotion=None)):
        return f"that move cannot make a {chess.piece_name(wish.promotion or chess.QUEEN)}"
    if any(
        not board.is_castling(move)
        for move in board.generate_pseudo_legal_moves(movers, chess.BB_SQUARES[wish.target])
    ):
        return f"that {'puts' if movers & board.kings else 'leaves'} your king in check"
    if movers == chess.BB_SQUARES[wish.target]:
        return f"your {name_at(board, wish.target)} is there already"
    if board.color_at(wish.target) == board.turn:
        return f"your own {name_at(board, wish.target)} is in the way"
    if chess.popcount(movers) != 1:
        return f"no {chess.piece_name(wish.piece or chess.PAWN)} of yours can move to {target}"
    return _why_not_there(board, chess.lsb(movers), wish.target)


def _why_not_there(board: chess.Board, origin: chess.Square, target: chess.Square) -> str:
    mover = f"the {name_at(board, origin)}"
    alone = board.copy(stack=False)
    alone.set_piece_map(
        {origin: chess.Piece(board.piece_type_at(origin) or chess.PAWN, board.turn)}
    )
    if any(alone.generate_pseudo_legal_moves(to_mask=chess.BB_SQUARES[target])):
        return f"{mover} is blocked on its way to {chess.square_name(target)}"
    if target in alone.attacks(origin):
        return f"{mover} can move diagonally only to capture"
    return f"{mover} cannot move to {chess.square_name(target)}"
