"""The sentences of `Game.threats`, which speak to the side to move."""

import chess

from claims import endings, pawnwars, placing
from claims.outcomes import captures, exchange, mates
from claims.reading import Grammar, Step, find, need, passed
from claims.threats import IDEA, is_threat

sentence = Grammar()


class Scene:
    def __init__(self, text):
        self.board, self.is_chess = text.board(), text.rules is None
        self.passed, self.us, self.them = passed(self.board), self.board.turn, not self.board.turn

    def pawn(self, square):
        return find(self.board, f"the pawn on {chess.square_name(square)}", self.them)


@sentence("You are in check")
def in_check(scene):
    need(scene.board.is_check(), "there is no check")


@sentence("Your opponent has no direct threat")
def calm(scene):
    need(not scene.board.is_check(), "there is a check")
    moves = list(scene.passed.legal_moves)
    if scene.is_chess:
        need(not mates(scene.passed), "mate is threatened")
    else:
        need(not any(move.promotion for move in moves), "a pawn is about to arrive")
    need(not any(exchange(scene.passed, move.to_square) for move in moves), "something hangs")


@sentence("Your opponent threatens to take your {kind} on {square} with {san}")
def capture(scene, kind, square, san):
    step = Step(scene.passed, san)
    need((step.taken, step.taken_on) == (kind, square), "it takes something else")
    need(exchange(scene.passed, square), "taking would win nothing")


@sentence("Your opponent threatens to make a {kind} with {san}")
def promotion(scene, kind, san):
    need(Step(scene.passed, san).move.promotion == kind, "it makes no such piece")


@sentence("Your opponent threatens to win the game with {san}")
def win(scene, san):
    outcome = Step(scene.passed, san).after.outcome()
    need(outcome and outcome.winner == scene.them, "it would not win")


@sentence(f"Your opponent threatens {IDEA}(?: with {{san}}|: {{san}} {{rest}})")
def tactic(scene, idea, bare, san, words):
    step = Step(scene.passed, bare or san)
    if words:
        endings.clause.check(step, words)
    need(is_threat(step, idea), f"it would not be {idea} that wins")


@sentence("Their {kind} on {square} hangs")
def hangs(scene, kind, square):
    need(scene.board.piece_at(square) == chess.Piece(kind, scene.them), "there is no such piece")
    need(captures(scene.board, square), "it cannot be taken")
    need(exchange(scene.board, square), "taking it wins nothing")


@sentence(
    "Their pawn on {square} needs {n} moves? to become a queen,"
    " and your king (cannot catch it|must go after it now)"
)
def runaway(scene, square, moves, words):
    placing.passer(scene.board, scene.pawn(square))
    need(moves == placing.moves_needed(square, scene.them), "the count is wrong")
    now, later = (endings.can_catch(scene.board, square, tempo) for tempo in (True, False))
    need((now, later) == ("must" in words, False), "the rule of the square says otherwise")


@sentence("Their pawn on {square} cannot be stopped: it needs {n} moves?")
def unstoppable(scene, square, moves):
    pawnwars.runner(scene.board, scene.them, square, moves)


@sentence("Your fastest pawn needs {n}, and it is your turn")
def own_runner(scene, moves):
    need(moves == pawnwars.fastest(scene.board, scene.us), "the count is wrong")


@sentence("Their pawn on {square} threatens to get past, with {san}")
def slips_past(scene, square, san):
    moves = [step.move for step in pawnwars.could_pass(scene.board, scene.pawn(square))]
    need(Step(scene.passed, san).move in moves, "it would not be past")
