"""The rules of chess, lesson by lesson."""

import chess

from ..course import Arrangement, Course, Lesson, Question, Tour
from .drills import DRILLS
from .fen import START_FEN

_CHECK, _MATE, _STALEMATE = (
    chess.Board.is_check,
    chess.Board.is_checkmate,
    chess.Board.is_stalemate,
)
_NO_CHECK, _NO_MATE = "That does not attack the king.", "That is not mate: Black can still move."

_ROOK = [
    Tour("The rook moves in a straight line, as far as it likes. Take it to the star.",
         "8/8/8/8/8/8/4R3/8 w", "e7"),
    Tour("It goes up, down, left and right. Collect all the stars.",
         "8/8/8/8/8/8/2R5/8 w", "c6 g6 g3"),
    Tour("A rook cannot jump. It captures by landing on an enemy piece. Take both black pawns.",
         "8/8/1p4p1/8/1P6/8/1R6/8 w", "b6 g6"),
]  # fmt: skip
_BISHOP = [
    Tour("The bishop moves along a diagonal, as far as it likes. Take it to the star.",
         "8/8/8/8/8/8/8/2B5 w", "g5"),
    Tour("It stays on squares of one colour for ever. Collect all the stars.",
         "8/8/8/8/8/8/8/5B2 w", "b5 d7 g4"),
    Tour("You have one bishop for each colour. Take both black pawns.",
         "8/8/p7/6p1/8/8/8/2B2B2 w", "a6 g5"),
]  # fmt: skip
_QUEEN = [
    Tour("The queen moves like a rook and like a bishop. Collect both stars.",
         "8/8/8/8/8/8/8/3Q4 w", "d5 g8"),
    Tour("She is the strongest piece. Take all the black pawns.",
         "8/1p5p/8/8/4p3/8/1p6/4Q3 w", "e4 h7 b7 b2"),
]  # fmt: skip
_KING = [
    Tour("The king moves one square, in any direction. Collect the stars.",
         "8/8/8/8/8/8/8/4K3 w", "e2 f3 e4"),
    Tour("He may never step where he could be taken. Walk round the squares that the rook attacks.",
         "8/8/8/8/8/r2P4/8/2K5 w", "e4"),
]  # fmt: skip
_KNIGHT = [
    Tour("The knight jumps like the letter L: two squares one way, then one to the side.",
         "8/8/8/8/4N3/8/8/8 w", "f6"),
    Tour("Only the knight can jump over other pieces. Collect the stars.",
         "8/8/8/8/8/8/PPPP4/1N6 w", "c3 e4 d6"),
    Tour("A square right next to a knight takes several jumps. Take the black pawn.",
         "8/8/8/3p4/3N4/8/8/8 w", "d5"),
]  # fmt: skip
_PAWN: list[Tour | Question] = [
    Tour("A pawn steps one square forward, and never back. Walk it to the star.",
         "8/8/8/8/8/3P4/8/8 w", "d6"),
    Question("From where it starts, a pawn may step two squares at once. Try that.",
             "8/8/8/8/8/8/4P3/8 w", "e4", "That was one square. Step two at once."),
    Question("A pawn captures one square diagonally forward, but never straight. Take the knight.",
             "8/8/8/3pn3/3P4/8/7P/8 w", "dxe5", "Use the pawn that stands slantwise to it."),
    Tour("Step straight, and capture diagonally. Take both black pawns.",
         "8/8/3p4/4p3/8/3P4/8/8 w", "e5 d6"),
]  # fmt: skip
_SET_UP: list[Arrangement | Question] = [
    Arrangement("A light square belongs in your right-hand corner. Put the rooks in the corners.",
                "8/8/8/8/R7/8/8/4R3 w", "8/8/8/8/8/8/8/R6R"),
    Arrangement("The knights stand next to the rooks.",
                "8/8/8/8/8/2N2N2/8/R6R w", "8/8/8/8/8/8/8/RN4NR"),
    Arrangement("Then come the bishops.",
                "8/8/8/8/2B2B2/8/8/RN4NR w", "8/8/8/8/8/8/8/RNB2BNR"),
    Arrangement("The queen stands on her own colour, and the king beside her.",
                "8/8/8/8/6Q1/8/5K2/RNB2BNR w", "8/8/8/8/8/8/8/RNBQKBNR"),
    Question("The pawns stand in front, and Black faces you. White always begins: make any move.",
             START_FEN, lambda board: True, "", "That is how every game begins."),
]  # fmt: skip
_CHECKS = [
    Question("A king that is attacked is in check. Give check with the rook.",
             "4k3/8/8/8/8/8/R7/6K1 w", _CHECK, _NO_CHECK),
    Question("Give check with the knight.", "6k1/5ppp/8/3N4/8/8/8/6K1 w", _CHECK, _NO_CHECK),
    Question("You are in check, and must get out of it at once. One way: move the king.",
             "4r1k1/8/8/8/8/8/8/4K3 w", lambda board: True, ""),
    Question("Another way: block the check with a piece.",
             "4r1k1/8/8/8/8/8/8/4KB2 w", "Be2", "That works too, but try to block."),
    Question("The third way: take the piece that gives check.",
             "4r1k1/8/8/1B6/8/8/8/4K3 w", "Bxe8", "That works too, but try to take the rook."),
]  # fmt: skip
_MATES = [
    Question("A check with no way out is checkmate, and wins the game. Mate with the rook.",
             "6k1/5ppp/8/8/8/8/8/R5K1 w", _MATE, _NO_MATE, "Mate! His own pawns shut him in."),
    Question("A king cannot take a piece that is guarded. Mate with the queen.",
             "4k3/Q7/4K3/8/8/8/8/8 w", _MATE, _NO_MATE, "Mate!"),
    Question("One rook keeps the king on the edge. Mate with the other.",
             "4k3/R7/8/8/8/8/8/1R4K1 w", _MATE, _NO_MATE, "Mate!"),
    Question("Your queen and bishop aim at the same pawn. Find the mate.",
             "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq", _MATE, _NO_MATE,
             "Mate! The bishop guards the queen."),
]  # fmt: skip
_STALEMATES = [
    Question("A player who is not in check, but has no move, is in stalemate. That is a draw."
             " Stalemate Black with the queen.",
             "7k/8/8/8/8/8/8/K5Q1 w", _STALEMATE, "Black can still move.",
             "Stalemate: a draw, although you have a queen!"),
    Question("Stalemate Black with your king.", "4k3/4P3/8/4K3/8/8/8/8 w", _STALEMATE,
             "Black can still move.", "Stalemate."),
    Question("When you are winning, beware of stalemate. Find the mate instead.",
             "7k/8/5K2/8/8/8/8/6Q1 w", _MATE, "That is not mate. A mate must give check.",
             "Mate! A game is also drawn if a position comes three times, after fifty moves each"
             " without a capture or a pawn move, or if too little is left to mate."),
]  # fmt: skip
_CASTLING = [
    Question("To castle, move the king two squares towards a rook. The rook hops over him.",
             "4k3/8/8/8/8/8/5PPP/4K2R w K", "O-O", "Move the king two squares, to g1.",
             "Now the king is safe, and the rook can join in."),
    Question("On the queen's side, the king also goes two squares. Castle there.",
             "4k3/8/8/8/8/8/PPP5/R3K3 w Q", "O-O-O", "Move the king two squares, to c1."),
    Question("Neither piece may have moved, and nothing may stand between them. Castle.",
             "4k3/8/8/8/8/8/PPP2PPP/RN2K2R w KQ", "O-O", "Castle on the side that is clear."),
    Question("The king may not castle out of check, through it or into it. Castle where he may.",
             "4k3/8/8/8/2b5/8/PP4PP/R3K2R w KQ", "O-O-O",
             "The bishop attacks f1, so castle on the other side."),
]  # fmt: skip
_EN_PASSANT = [
    Question("Black's pawn has just stepped two squares, past yours. You may take it as if it had"
             " stepped one. That is en passant.",
             "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", "Move your pawn to d6.", last_move="d7d5"),
    Question("It is allowed only on the very next move. Take the pawn that has just moved.",
             "4k3/8/8/1pPp4/8/8/8/4K3 w - b6", "cxb6", "Move your pawn to b6.", last_move="b7b5"),
]  # fmt: skip
_PROMOTION = [
    Question("A pawn that reaches the far side becomes another piece. Make a queen.",
             "8/1P6/7k/8/8/8/8/4K3 w", "b8=Q", "Step to b8, and choose the queen."),
    Question("It may become a rook, a bishop or a knight instead. Here only one of them mates.",
             "6nb/5Ppk/6pp/8/8/8/8/4K3 w", _MATE, "Which new piece on f8 would attack the king?",
             "Mate! A queen would not even give check."),
]  # fmt: skip
_NOTATION = [
    Question("A square's name is its letter, from a to h, and its number, from 1 to 8."
             " Move the rook to e4.",
             "8/8/8/8/R7/8/8/8 w", "Re4", "Find e along the bottom, and 4 up the side."),
    Question("A move is the piece's letter and its new square. K is king, Q queen, R rook,"
             " B bishop and N knight. Play Nf3.",
             START_FEN, "Nf3", "Move a knight to f3."),
    Question("A pawn has no letter. Play d4.", START_FEN, "d4", "Move a pawn to d4."),
    Question("An x means a capture, and + means check. Play Bxf7+.",
             "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq", "Bxf7+",
             "Take on f7 with the bishop."),
    Question("If two pieces could go there, a letter says where the right one stands. Play Rad1.",
             "6k1/8/8/8/8/8/8/R4RK1 w", "Rad1", "Move the rook on a1 to d1.",
             "Right. Also, # is mate, O-O and O-O-O are castling, and e8=Q makes a queen."),
]  # fmt: skip

COURSE = Course(
    [
        Lesson("rook", "The rook", "rook", _ROOK),
        Lesson("bishop", "The bishop", "bishop", _BISHOP),
        Lesson("queen", "The queen", "queen", _QUEEN),
        Lesson("king", "The king", "king", _KING),
        Lesson("knight", "The knight", "knight", _KNIGHT),
        Lesson("pawn", "The pawn", "pawn", _PAWN),
        Lesson("set-up", "The set-up", "rook", _SET_UP),
        Lesson("check", "Check", "king", _CHECKS),
        Lesson("mate", "Checkmate", "queen", _MATES),
        Lesson("stalemate", "Stalemate", "king", _STALEMATES),
        Lesson("castling", "Castling", "rook", _CASTLING),
        Lesson("en-passant", "En passant", "pawn", _EN_PASSANT),
        Lesson("promotion", "Promotion", "queen", _PROMOTION),
        Lesson("notation", "Notation", "knight", _NOTATION),
    ],
    DRILLS,
)
