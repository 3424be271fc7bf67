"""Whole sentences of hints and remarks, and the position that each of them speaks of."""

import re

import chess

from claims import endings, nudges, pawnwars, warnings
from claims.outcomes import WORTH, can_mate, captures, is_mated, keeps, wins
from claims.pawnwars import result
from claims.reading import Grammar, Step, Unknown, Untrue, follow, need, sentences
from claims.tactics import back_rank_mate, checkmate, forces_mate, last_capture, smothered_mate

sentence, verdict = Grammar(), Grammar()
RESULTS = {"win": 1, "draw": 0, "loss": -1, "wins": 1, "draws": 0, "still loses": -1}
MATES = {"mate": checkmate, "a back-rank mate": back_rank_mate, "a smothered mate": smothered_mate}
SIGNS = {
    "a combination": "win|mate|=[QRBN]",
    "a decoy": "lures",
    "a deflection": "away from guarding",
    "a discovered attack": "uncovers",
    "a double check": "double check",
    "a fork": "forks|at once",
    "a free piece": "nothing guards|for free",
    "a good capture": "takes|wins",
    "a pin": "pins? |pinned",
    "a promotion": "=[QRBN]",
    "a sacrifice": "gives up",
    "a skewer": "skewers? ",
    "a trap": "traps",
    "an in-between move": "before taking back",
    "the capture of a guard": "which guards",
}
"""What the explanation must show, for each name that a remark gives to an idea."""
DRAWS = {
    "a perpetual check": "starts a perpetual check",
    "a stalemate": "makes a draw by stalemate",
    "a draw": "makes a draw:",
}


class Story:
    """`played` is the text's own move. The sentences now explain `first`, and reached `last`."""

    def __init__(self, text):
        self.text, self.board = text, text.board()
        self.clause = endings.clause if text.rules is None else pawnwars.clause
        self.played = Step(self.board, chess.Move.from_uci(text.move))
        self.first = self.last = self.played

    def explain(self, board, san, words):
        self.first = self.last = Step(board, san)
        self.clause.check(self.first, words)

    def other_move(self, san):
        step = Step(self.board, san)
        need(step.move != self.played.move, f"{san} is the same move")
        return step


def faults(text):
    """(sentence, why) for each sentence that is false, or that no pattern knows."""
    if text.kind == "threats":
        jobs = [(warnings.sentence, warnings.Scene(text), sentences(text.text))]
    else:
        story = Story(text)
        jobs = [(sentence, story, sentences(text.text))]
        if text.steps:
            jobs += [(nudges.sentence, story, nudges.added_to(text))]
    found = [] if text.text.endswith(".") else [(text.text, "it has no full stop")]
    for grammar, subject, parts in jobs:
        for part in parts:
            try:
                if not (check := grammar.find(part)):
                    raise Unknown(part)
                check(subject)
            except Untrue as why:
                found.append((part, str(why)))
    return found


@sentence("{side}'s {number} {san} {rest}")
def judged(story, side, number, san, words):
    board = story.board
    need(Step(board, san).move == story.played.move and side == board.turn, "it was not played")
    need(number == f"{board.fullmove_number}{'.' if side else '...'}", "the number is wrong")
    if check := verdict.find(words):
        check(story)
    else:
        story.clause.check(story.played, words)


@verdict("is no mistake", "is a good move: none is better")
def fine(story):
    if story.text.rules is not None and "not proven" not in story.text.text:
        need(result(story.board) == -result(story.played.after), "it changes the result")


@verdict("is stalemate: {side} has no move and is not in check, so the game is a draw")
def stalemates(story, side):
    need(story.played.after.is_stalemate() and side == story.played.them, "it is no stalemate")


@verdict("gets {side} into trouble", "makes {side}'s position worse")
@verdict("gives away {side}'s advantage")
def bad(story, side):
    need(side == story.played.us, "that is the other side")


@verdict("turns a (win|draw) into a (draw|loss)")
def spoils(story, was, now):
    results = result(story.board), -result(story.played.after)
    need(results == (RESULTS[was], RESULTS[now]), f"the results are {results}")


def board_of(story, verb):
    return story.played.after if verb == "allows" else story.board


@verdict(f"(allows|misses) ({'|'.join(MATES)}) (?:at once|in {{n}} moves): {{line}}")
def mate_line(story, verb, name, moves, line):
    last, moves = follow(board_of(story, verb), line), moves or 1
    need(len(last.path) == 2 * moves - 1, "the line has another length")
    MATES[name](last)
    forces_mate(last.path[0], moves)
    if verb == "misses":
        need(not is_mated(story.played.after, moves - 1), "the move mates as fast")


@verdict("allows a forced mate, which begins with {san}")
def long_mate(story, san):
    need(is_mated(Step(story.played.after, san).after), f"{san} forces no mate")


@verdict(f"allows ({'|'.join(DRAWS)})")
def allows_a_draw(story, name):
    """The next sentence shows it, and is checked in its turn."""
    need(re.search(rf"\. Now \S+ {DRAWS[name]}", story.text.text), f"nothing shows {name}")


@verdict(f"(allows|misses) ({'|'.join(SIGNS)}): {{san}} {{rest}}")
def idea(story, verb, name, san, words):
    if verb == "misses":
        story.other_move(san)
    story.explain(board_of(story, verb), san, words)
    shown = story.text.text.partition(": ")[2].partition("Better")[0]
    need(re.search(SIGNS[name], shown), f"the explanation does not show {name}")


@verdict(
    "(?:takes an? {kind}, but )?leaves {man} to (?:{side}'s )?{taker}"
    "(, with too few guards)?: {line}",
    "(?:takes an? {kind}, but )?stops guarding {man},"
    " and leaves it to (?:{side}'s )?{taker}(, with too few guards)?: {line}",
)
def hangs(story, taken, man, side, taker, guarded, line):
    need(side in (None, story.played.them), "that is the mover")
    taker = taker if side is None else f"the {taker}"
    played, last = story.played, follow(story.played.after, line)
    need(taken in (None, played.taken), "it takes something else")
    square = played.ours(man if " on " in man else f"{man} on {chess.square_name(played.to)}")
    reply = last.path[0]
    need((reply.taken_on, reply.origin) == (square, played.theirs(taker)), "another capture")
    need(not guarded or captures(reply.after, reply.to), "it has no guard")
    if "stops guarding" in story.text.text:
        was, now = (len(at.attackers(played.us, square)) for at in (played.before, played.after))
        need(now < was, "it has as many guards as before")
    need(keeps(reply, WORTH[played.taken] + 1), "taking it wins nothing")


@verdict("misses the chance to take back: {san}")
def no_recapture(story, san):
    square = last_capture(story.board).to
    need(story.other_move(san).taken_on == square != story.played.to, "it does not take back")


@sentence("Better was {san}", "The engine prefers {san}")
def better(story, san):
    step = story.other_move(san)
    if story.text.rules is not None and "Better" in story.text.text:
        need(result(step.after) < result(story.played.after), f"{san} is no better")


@sentence("Better: {san} {rest}")
def better_because(story, san, words):
    better(story, san)
    story.explain(story.board, san, words)


@sentence("Now {san} {rest}")
def punishment(story, san, words):
    story.explain(story.played.after, san, words)


@sentence("{side}'s best answer is {san}")
def best_answer(story, side, san):
    need(Step(story.played.after, san).us == side, "the other side answers")


@sentence("After {san}, {side} can answer {san}")
def can_answer(story, played, side, san):
    need(Step(story.board, played).move == story.played.move, "it was not played")
    best_answer(story, side, san)


@sentence("(?:It also|It|That(?= forces)) {rest}")
def more(story, words):
    story.clause.check(story.first, words)


@sentence("(?:After|Then, after) {line}, {san} {rest}")
def later(story, line, san, words):
    story.last = story.last.then(f"{line} {san}")
    need(story.last.us == story.first.us, "it is a move of the other side")
    story.clause.check(story.last, words)
    if story.last.after.is_checkmate() and (said := re.search(r"mate in (\d+)", story.text.text)):
        need(len(story.last.path) < 2 * int(said[1]), "the line is longer than the mate")


@sentence("In all, that wins {gain}")
def in_all(story, gain):
    wins(story.last, gain)


@sentence("Even after {line}, that wins {gain}")
def even_after(story, line, gain):
    wins(story.last.then(line), gain, story.first.us)


@sentence("{line} is only a trade")
def only_a_trade(story, line):
    path = story.last.then(line).path[len(story.last.path) :]
    balance = sum(WORTH[step.taken] * (1 if step.us == path[0].us else -1) for step in path)
    need(all(step.taken for step in path) and balance == 0, "it is no even trade")


@sentence("{san} would let {side} win {gain}: {line}")
def would_lose(story, san, side, gain, line):
    need(side == story.first.them, "that is the mover")
    wins(follow(story.first.before, f"{san} {line}"), gain, side)


@sentence("{san} would allow mate: {line}")
def would_be_mated(story, san, line):
    last = follow(story.first.before, f"{san} {line}")
    checkmate(last)
    need(last.us == story.first.them, "the mover mates")
    need(can_mate(last.path[0].after, len(last.path) // 2), "the mate is not forced")


@sentence("No move saves the game")
def nothing_saves(story):
    def loses(move):
        after = Step(story.board, move).after
        return can_mate(after) if story.text.rules is None else result(after) == 1

    need(all(map(loses, story.board.legal_moves)), "a move saves it")


@sentence("With best play, {side} (wins|draws|still loses)")
def best_play(story, side, words):
    need(side == story.first.us, "that is not the mover")
    need(-result(story.first.after) == RESULTS[words], "the solver disagrees")


@sentence("The capture is en passant")
def en_passant(story):
    need(story.board.is_en_passant(story.first.move), "it is not")


@sentence("No move wins")
def no_win(story):
    need(result(story.board) < 1, "a move wins")


@sentence("The result is not proven")
def unproven(story):
    need("With best play" not in story.text.text, "the text gives a result")


@sentence("The natural {san} would (lose|only draw)(?:, because of {san})?")
def natural(story, san, words, answer):
    step, value = story.other_move(san), -1 if words == "lose" else 0
    need(-result(step.after) == value < -result(story.played.after), "the solver disagrees")
    need(not answer or result(step.then(answer).after) == value, f"{answer} does not punish it")


@sentence(
    "(?:Then|After {line},) {side}'s pawn on {square} is passed and needs {n} moves?"
    "(?:; {side}'s on {square} needs {n}, and {side} is to move)?"
)
def race(story, line, side, square, moves, other, rival, rival_moves, mover):
    board = story.last.then(line or "").after
    pawnwars.runner(board, side, square, moves)
    need(moves == pawnwars.fastest(board, side), "another pawn is faster")
    if other is not None:
        pawnwars.runner(board, other, rival, rival_moves)
        need(other != side and mover == board.turn, "the other side is to move")
    need((rival_moves or 0) == pawnwars.fastest(board, not side), "the fastest rival is left out")


@sentence("{san} {rest}")
def hinted(story, san, words):
    need(Step(story.board, san).move == story.played.move, "it is not the hint's move")
    story.clause.check(story.played, words)
