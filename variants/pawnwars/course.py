"""The rules and the first ideas of pawn wars."""

from ..course import Course, Lesson, Question

_RULES = [
    Question("In pawn wars there are only pawns. The first to reach the far side wins. Win now.",
             "8/2P5/8/8/8/6p1/P7/8 w", "c8=Q", "Step onto the last rank."),
    Question("You also win by taking the last enemy pawn.",
             "8/8/8/3p4/4P3/8/P7/8 w", "exd5", "Capture diagonally."),
    Question("If a player cannot move, it is a draw. Some clubs count it as a loss."
             " Make a move that leaves Black with none.",
             "8/8/8/p7/8/P7/7P/8 w", "a4", "Black's pawn can still step.",
             "A draw. When you are winning, leave your opponent a move."),
]  # fmt: skip
_RACES = [
    Question("A pawn is passed when no enemy pawn can stop it. Count each one's moves to the far"
             " side, and run with your fastest.",
             "8/8/8/1P6/6p1/8/4P3/8 w", "b6", "That pawn needs more moves than Black's.",
             "You both needed three moves, and the player to move wins a tie."),
    Question("A two-square step saves a move. Win the race.",
             "8/7p/8/8/8/8/P7/8 w", "a4", "Now Black steps twice, and is faster."),
]  # fmt: skip
_BREAKTHROUGH = [
    Question("Far up the board, you can give up two pawns to free a third. Push the middle one.",
             "8/ppp5/8/PPP5/8/8/8/8 w", "b6", "Only the middle pawn attacks two at once."),
    Question("Black has taken. Lure the pawn on b7 away from the path of your a-pawn.",
             "8/1pp5/1p6/P1P5/8/8/8/8 w", "c6", "Offer your c-pawn to the pawn on b7.",
             last_move="a7b6"),
    Question("The way is clear. Run!", "8/2p5/1pp5/P7/8/8/8/8 w", "a6",
             "Step straight on, where nothing can take you.", "Nothing can stop that pawn.",
             "b7c6"),
]  # fmt: skip

COURSE = Course(
    [
        Lesson("pawn-wars", "Pawn wars", "pawn", _RULES),
        Lesson("races", "Counting a race", "pawn", _RACES),
        Lesson("breakthrough", "The breakthrough", "pawn", _BREAKTHROUGH),
    ],
    (),
)
