"""For each idea: its released `kind`, what to look for, and what a remark calls it."""

from typing import NamedTuple


class Lesson(NamedTuple):
    kind: str
    nudge: str
    noun: str = ""


_ATTACK = "Look for a move that attacks something."
_DANGER = "Ask what your opponent wants to do next."
_KING = "Think about the safety of your king."
_ROOK = "Look for a better line for a rook."
_PASSED = "Look at the passed pawns, which no other pawn can stop."
_TRADE = "Look for a trade that helps you."
_PREPARE = "Make room for another of your pieces."
_ENDING = "In an ending the king is a strong piece. Use it."

LESSONS = {
    # Mates and tactics
    "mate": Lesson("mate", "Look for checkmate.", "mate"),
    "backRankMate": Lesson("mate", "Look for mate on the back rank.", "a back-rank mate"),
    "smotheredMate": Lesson(
        "mate", "Look for mate. The king is hemmed in by its own pieces.", "a smothered mate"
    ),
    "forcedMate": Lesson("forces_mate", "You can force mate. Look at every check first."),
    "fork": Lesson("combination", "Look for a move that attacks two things at once.", "a fork"),
    "pin": Lesson("combination", "Look for a pin: a piece that may not move away.", "a pin"),
    "skewer": Lesson(
        "combination", "Look for two pieces on one line, the bigger in front.", "a skewer"
    ),
    "discoveredAttack": Lesson(
        "combination",
        "Look for a piece that can step aside and uncover an attack.",
        "a discovered attack",
    ),
    "doubleCheck": Lesson(
        "combination", "Look for a check by two pieces at once.", "a double check"
    ),
    "hangingPiece": Lesson(
        "wins_material", "Look for a piece that nothing guards.", "a free piece"
    ),
    "trappedPiece": Lesson("combination", "Look for a piece that has nowhere to run.", "a trap"),
    "deflection": Lesson(
        "combination", "Find a guard, and make it leave its post.", "a deflection"
    ),
    "attraction": Lesson("combination", "Try to lure a piece onto a bad square.", "a decoy"),
    "capturingDefender": Lesson(
        "combination", "Find a guard that you can take.", "the capture of a guard"
    ),
    "intermezzo": Lesson(
        "combination", "Before you take back, look for something stronger.", "an in-between move"
    ),
    "sacrifice": Lesson("combination", "You can give something up to get more.", "a sacrifice"),
    "promotion": Lesson("promotes", "Look at the pawn that is nearest to its goal.", "a promotion"),
    "winningCapture": Lesson(
        "wins_material", "Count attackers and guards: a capture pays.", "a good capture"
    ),
    "combination": Lesson(
        "combination", "You can win something. Try checks, captures and threats.", "a combination"
    ),
    "recapture": Lesson("recaptures", "Your opponent has just taken something."),
    # Holding on
    "onlyMove": Lesson("only_move", "You have only one move."),
    "holdsOut": Lesson("holds_out", "Your king is in great danger. Hold out as long as you can."),
    "perpetualCheck": Lesson(
        "checks", "Look for checks that never end, to make a draw.", "a perpetual check"
    ),
    "stalemate": Lesson("quiet", "Look for a stalemate, to make a draw.", "a stalemate"),
    "bareDraw": Lesson("quiet", "Leave your opponent too little to mate with.", "a draw"),
    "escape": Lesson("escapes_check", "You are in check. You can move away, block or capture."),
    "stopsMate": Lesson("stops_mate", _DANGER),
    "stopsTactic": Lesson("stops_threat", _DANGER),
    "saves": Lesson("saves", "Something of yours is in danger."),
    "guards": Lesson("stops_threat", "Something of yours is in danger."),
    "unpins": Lesson("quiet", "One of your pieces is pinned. Free it."),
    "keepsOut": Lesson("quiet", "Ask where your opponent's pieces would like to go."),
    "addsGuard": Lesson("quiet", "Look for something of yours that needs another guard."),
    # Trades
    "tradeWhenAhead": Lesson("captures", "You are ahead, so trading pieces helps you."),
    "tradesAttacked": Lesson("captures", "One of your pieces is attacked. It need not run away."),
    "takesAttacker": Lesson("captures", "Look for an enemy piece that is a nuisance."),
    "doublesPawns": Lesson("captures", "Look for a trade that spoils your opponent's pawns."),
    "opensFile": Lesson("captures", _ROOK),
    "bishopPair": Lesson("captures", _TRADE),
    "takesCentre": Lesson("captures", "Fight for the centre."),
    "offersTrade": Lesson("quiet", _TRADE),
    # Plans
    "threat": Lesson("threatens", "Look for a move that makes a threat."),
    "attack": Lesson("threatens", _ATTACK),
    "pins": Lesson("threatens", "Look for a way to pin a piece."),
    "challenge": Lesson("quiet", "Look for a pawn move that attacks an enemy pawn."),
    "kingAttack": Lesson("activates", "Bring another piece towards your opponent's king."),
    "castling": Lesson("castles", _KING),
    "luft": Lesson("quiet", _KING),
    "shelter": Lesson("quiet", _KING),
    "development": Lesson("develops", "Bring a new piece into play."),
    "centre": Lesson("centre", "Fight for the centre."),
    "centralControl": Lesson("quiet", "Fight for the centre."),
    "openFile": Lesson("activates", _ROOK),
    "seventhRank": Lesson("activates", _ROOK),
    "doubledRooks": Lesson("activates", "Let your rooks work together."),
    "outpost": Lesson("activates", "Look for a square from which no pawn can chase you."),
    "opensWay": Lesson("quiet", _PREPARE),
    "preparesCastling": Lesson("quiet", _KING),
    "preparesPush": Lesson("quiet", "Get ready to push a pawn."),
    "reroutes": Lesson("activates", "Find your worst piece, and plan a trip for it."),
    "activity": Lesson("activates", "Find a piece that has few squares, and give it more."),
    "space": Lesson("quiet", "Use a pawn to gain room."),
    # Endings
    "zugzwang": Lesson("quiet", "Look for a move after which your opponent would like to pass."),
    "opposition": Lesson("quiet", "Look at how the two kings face each other."),
    "square": Lesson("quiet", "Count whether a king can catch a pawn."),
    "passedPawn": Lesson("quiet", _PASSED),
    "blockade": Lesson("quiet", _PASSED),
    "rookBehind": Lesson("activates", "A rook belongs behind a passed pawn."),
    "box": Lesson("quiet", "Take squares away from the enemy king."),
    "activeKing": Lesson("activates", _ENDING),
    # When no rule knows more
    "capture": Lesson("captures", "Look at your captures."),
    "check": Lesson("checks", "Look at your checks."),
    "best": Lesson("quiet", "Look for the move that improves your position most."),
}
