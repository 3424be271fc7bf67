"""The basic mates, and endings of king and pawn."""

from ..course import Drill

DRILLS = [
    Drill(
        "two-rooks", "Mate with two rooks", "rook", "win",
        "One rook guards a row, and the other gives check on the next. Climb like a ladder,"
        " and keep both far from the king.",
        ["8/8/8/4k3/8/8/8/RR2K3 w", "8/8/2k5/8/8/8/8/4K1RR w", "R7/8/8/8/3k4/8/8/K6R w"],
    ),
    Drill(
        "queen", "Mate with a queen", "queen", "win",
        "Keep the queen a knight's jump from the king, until he is on the edge. Leave him a move,"
        " and bring your own king up.",
        ["8/8/8/4k3/8/8/8/3QK3 w", "8/8/3k4/8/8/8/8/K6Q w", "Q7/8/8/8/5k2/8/8/K7 w"],
    ),
    Drill(
        "rook", "Mate with a rook", "rook", "win",
        "Shut the king in a box with the rook, and guard the rook with your king."
        " Make the box smaller whenever you can.",
        ["8/8/3k4/8/8/4K3/8/R7 w", "8/8/8/4k3/8/8/8/4K2R w", "8/8/8/8/2k5/8/8/K6R w"],
    ),
    Drill(
        "two-bishops", "Mate with two bishops", "bishop", "win",
        "Side by side, the bishops make a wall. Push the king into a corner with your own.",
        ["8/8/4k3/8/8/8/8/2B1KB2 w", "8/2k5/8/8/3BB3/4K3/8/8 w"],
    ),
    Drill(
        "catch", "Catch the pawn", "king", "draw",
        "Picture a square from the pawn to its last rank. If your king steps into it,"
        " he catches the pawn.",
        ["8/8/8/8/p7/8/4K3/7k w", "k7/8/8/7p/8/8/2K5/8 w", "7k/8/1p6/8/8/8/8/7K w"],
    ),
    Drill(
        "escort", "Bring the pawn home", "pawn", "win",
        "The king goes first, and the pawn follows. Face the other king with one square between,"
        " so that he has to give way. Then mate with your queen.",
        ["4k3/8/4K3/4P3/8/8/8/8 w", "8/8/4k3/8/8/4K3/4P3/8 w", "2k5/8/8/8/8/8/2P5/2K5 w"],
    ),
    Drill(
        "hold", "Hold against a pawn", "pawn", "draw",
        "Stay in front of the pawn. When you must give way, step straight back,"
        " so that you can face the other king when he comes forward.",
        ["8/8/8/4k3/4p3/8/4K3/8 w", "8/8/8/8/3k4/4p3/4K3/8 w", "8/8/3p4/3k4/8/8/3K4/8 w"],
    ),
]  # fmt: skip
