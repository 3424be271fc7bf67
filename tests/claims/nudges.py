"""What the steps of a hint add to its reason: a nudge, the piece to move, and the line."""

import re

import chess

from claims.outcomes import captures, is_mated, keeps, lead
from claims.reading import Grammar, need, sentences
from claims.tactics import last_capture

sentence = Grammar()
ADVICE = {
    "A rook belongs behind a passed pawn": "rook behind",
    "Ask what your opponent wants to do next": "",
    "Ask where your opponent's pieces would like to go": "away from",
    "Before you take back, look for something stronger": "before taking back",
    "Bring a new piece into play": "develops|castling",
    "Bring another piece towards your opponent's king": "king",
    "Count attackers and guards: a capture pays": "takes|wins",
    "Count the moves: whose pawn gets to the other side first": "",
    "Count the safe steps of each side: the moves that give no pawn away": "",
    "Count whether a king can catch a pawn": "too far|the square of",
    "Fight for the centre": "centre",
    "Find a guard that you can take": "which guards",
    "Find a guard, and make it leave its post": "away from guarding",
    "Find a piece that has few squares, and give it more": "frees",
    "Find your worst piece, and plan a trip for it": "on its way",
    "Free it": "from the pin",
    "Get ready to push a pawn": "can go there",
    "Hold out as long as you can": "holds out",
    "In an ending the king is a strong piece": "king",
    "It need not run away": "",
    "Leave your opponent too little to mate with": "too little",
    "Let your pawns help each other": "guard|backs up",
    "Let your rooks work together": "rooks",
    "Look at (?:every check first|your checks)": r"[+#]",
    "Look at how the two kings face each other": "opposition",
    "Look at the passed pawns, which no other pawn can stop": "passed pawn",
    "Look at the pawn that is nearest to its goal": "",
    "Look at your captures": "x",
    "Look for a better line for a rook": "rook",
    "Look for a check by two pieces at once": "double check",
    "Look for a move after which your opponent would like to pass": "zugzwang",
    "Look for a move that attacks something": "",
    "Look for a move that attacks two things at once": "forks|at once",
    "Look for a move that makes a threat": "threatens",
    "Look for a pawn move that attacks an enemy pawn": "challenges the pawn",
    "Look for a pawn to give up, so that another gets through": "breakthrough",
    "Look for a piece that can step aside and uncover an attack": "uncovers",
    "Look for a piece that has nowhere to run": "traps",
    "Look for a pin: a piece that may not move away": "pins? |pinned",
    "Look for a safe way to attack a pawn": "attacks",
    "Look for a stalemate, to make a draw": "stalemate",
    "Look for a square from which no pawn can chase you": "outpost",
    "Look for a square where one pawn stops two": "hold two",
    "Look for a trade that helps you": "trade",
    "Look for a trade that spoils your opponent's pawns": "doubled",
    "Look for a way past the enemy pawns": "passed",
    "Look for a way to pin a piece": "pins ",
    "Look for an enemy piece that is a nuisance": "",
    "Look for (?:check)?mate": "mate",
    "Look for checks that never end, to make a draw": "perpetual",
    "Look for mate on the back rank": "back rank",
    "Look for something of yours that needs another guard": "guard",
    "Look for the move that improves your position most": "",
    "Look for the part of the board where you have more pawns": "more pawns",
    "Look for two pieces on one line, the bigger in front": "skewer",
    "Make room for another of your pieces": "makes room|opens a line|clears the way",
    "Take squares away from the enemy king": "shuts",
    "The king is hemmed in by its own pieces": "smothered",
    "Think about the safety of your king": "king|castling",
    "Try checks, captures and threats": "",
    "Try to lure a piece onto a bad square": "lures",
    "Use a pawn to gain room": "gains room",
    "Use it": "",
    "You can give something up to get more": "gives up",
    "You can move away, block or capture": "check",
    "Your king is in great danger": "can force mate",
}
"""Each piece of advice, with what the reason must mention for it to lead the right way."""

for advice, sign in ADVICE.items():
    sentence(advice)(
        lambda story, sign=sign: need(re.search(sign, story.text.text), "the reason is another")
    )


def added_to(hint):
    nudge, piece, answer = hint.steps
    line = answer.removeprefix(hint.text).strip()
    return [*sentences(nudge), *sentences(piece), *filter(None, [line])]


@sentence("The line: {rest}")
def line(story, words):
    sans = re.sub(r"\d+\.+ ?", "", words)
    board, written = story.board.copy(), []
    for move in story.text.line[: len(sans.split())]:
        written.append(board.san(board.parse_uci(move)))
        board.push_uci(move)
    need(sans.split() == written, "it is not the hint's line")
    need(words.startswith(f"{story.board.fullmove_number}."), "the number is wrong")


@sentence("Move your {kind} on {square}")
def piece(story, kind, square):
    need((kind, square) == (story.played.kind, story.played.origin), "another piece moves")


@sentence("Look for a piece that nothing guards")
def unguarded(story):
    step = story.played
    need(step.taken and not captures(step.after, step.to), "the move takes no such piece")


@sentence("You are in check")
def in_check(story):
    need(story.board.is_check(), "there is no check")


@sentence("One of your pieces is pinned")
def pinned(story):
    need("from the pin" in story.text.text, "the reason, whose pin is checked, names none")


@sentence("You have only one move")
def one_move(story):
    need(story.board.legal_moves.count() == 1, "there are others")


@sentence("You can force mate")
def mate(story):
    need(is_mated(story.played.after), "there is a defence")


@sentence("You can win the game with this move")
def win(story):
    outcome = story.played.after.outcome()
    need(outcome and outcome.winner == story.played.us, "it does not win")


@sentence("You can win something")
def gain(story):
    need(keeps(story.played, 1) or keeps(story.last, 1), "nothing is won")


@sentence("You are ahead, so trading pieces helps you")
def ahead(story):
    need(lead(story.board, story.board.turn) > 0, "that side is not ahead")


@sentence("Your opponent has just taken something")
def taken(story):
    last_capture(story.board)


@sentence("One of your pieces is attacked", "Something of yours is in danger")
def danger(story):
    ours = chess.SquareSet(story.board.occupied_co[story.played.us])
    need(any(story.board.attackers(story.played.them, at) for at in ours), "nothing is attacked")
