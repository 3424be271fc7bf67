"""What a bad move allows, and what it misses."""

import chess

from ....engine.human.odds import expected_result
from ....engine.records import Line
from ....engine.scores import turned
from ... import tactics
from ...reasons import Fault, Glance, Reason
from ...variation import Step
from ...wording import counted, first_sentence, side_name
from .combination import PIECE_GAIN, Combination
from .lessons import LESSONS
from .lines import clarified
from .pieces import the
from .reasons import explain
from .trades import pair_name

_BETTER, _WORSE = 620, 380
"""In thousandths of a point: from here on a side is clearly so."""
_PIECE = tactics.WORTH[chess.KNIGHT]
_CAPTURE_NODES, _SURE_MATE = 5_000, 3
_DRAWS = ("perpetualCheck", "stalemate", "bareDraw")
_TELLING_KINDS = (
    "wins_material",
    "combination",
    "promotes",
    "threatens",
    "captures",
    "forces_mate",
)
"""The answers that show what is wrong with a move. Any other is only named."""
_FAULT_NAMES = {
    "allowed:hangingPiece": "left a piece to be taken",
    "allowed:pawn": "left a pawn to be taken",
    "missed:recapture": "did not take back",
    "stalemate": "gave stalemate",
    "draw": "ended the game in a draw",
}


class _Answered:
    """A move, and what the opponent forces in the line after it."""

    def __init__(self, board: chess.Board, line: Line) -> None:
        self.board, self.line, self.own = board, line, Combination(board, line)
        self.step = self.own.line[0]
        self.later = board.copy()
        self.later.push(self.step.move)
        self.answer = Line(turned(line.score), line.moves[1:])
        self.theirs = Combination(self.later, self.answer)

    @property
    def material(self) -> int:
        """What the mover wins, or minus what they lose."""
        theirs = self.theirs
        comes_first = not self.own.plies or self.own.plies > theirs.plies
        if theirs.is_direct and not theirs.mate and theirs.gain > self.step.gain and comes_first:
            return self.step.gain - theirs.gain
        return self.own.gain if self.own.is_direct and not self.own.mate else 0


def criticise(board: chess.Board, played: Line, best: Line, glance: Glance) -> Fault:
    worse, better = _Answered(board, _punished(board, played, glance)), _Answered(board, best)
    at_best = 0 if better.own.mate else better.material
    material = at_best - worse.material
    instead, refutation = f"Better was {better.step.san}.", worse.answer.moves
    if not refutation:
        return _ending(worse, instead)
    result, theirs = expected_result(played.score), worse.theirs
    lost = min(at_best, 0) - worse.material if worse.material < 0 else 0
    misses_more = (better.own.mate and result >= _BETTER) or at_best > lost
    is_costly = (lost >= _PIECE or (lost > 0 and not misses_more)) and better.own.mate != 1
    if theirs.mate or is_costly:
        idea, text = _allowed(worse, glance)
        return Fault(
            idea,
            f"{text} {instead}",
            refutation[: theirs.plies],
            theirs.motifs,
            lost,
            True,
        )
    answer = explain(worse.later, worse.answer, glance)
    refutation = refutation[: answer.plies]
    if better.own.mate or at_best > max(worse.material, 0):
        idea, text = _missed(better, glance)
        if result < 500 or lost > 0:
            text += f" {_instead(worse)}"
        return Fault(idea, text, refutation, better.own.motifs, material, lost >= _PIECE)
    side = side_name(board.turn)
    if (played.score.mate or 0) < 0:
        text = f"allows a forced mate, which begins with {theirs.line[0].san}. {instead}"
        return Fault("allowed:mate", text, refutation, answer.motifs, material)
    if answer.idea in _DRAWS:
        idea, change = f"allowed:{answer.idea}", f"allows {LESSONS[answer.idea].noun}"
    elif expected_result(best.score) >= _BETTER > result > _WORSE:
        idea, change = "worse", f"gives away {side}'s advantage"
    elif expected_result(best.score) > _WORSE >= result:
        idea, change = "worse", f"gets {side} into trouble"
    else:
        idea, change = "worse", f"makes {side}'s position worse"
    reason = explain(board, best, glance)
    instead = instead if reason.idea == "best" else f"Better: {first_sentence(reason.text)}"
    return Fault(
        idea, f"{change}. {_now(worse, answer)} {instead}", refutation, answer.motifs, material
    )


def _now(worse: _Answered, answer: Reason) -> str:
    step, reply, side = worse.step, worse.theirs.line[0], side_name(worse.later.turn)
    if (worse.theirs.is_direct and answer.idea != "recapture") or answer.idea in _DRAWS:
        return f"Now {answer.text}"
    if step.victim and reply.takes(step) and tactics.WORTH[step.piece] >= step.gain:
        return f"It trades {pair_name(step.piece, step.victim)}: {reply.san} takes back."
    if answer.kind in _TELLING_KINDS:
        return f"Now {first_sentence(answer.text)}"
    return f"{side}'s best answer is {reply.san}."


def _instead(worse: _Answered) -> str:
    side = side_name(worse.later.turn)
    return f"After {worse.step.san}, {side} can answer {worse.theirs.line[0].san}."


def _punished(board: chess.Board, played: Line, glance: Glance) -> Line:
    """In a game that is decided anyway, the best defence may well spurn a piece. A person won't."""
    move = board.parse_uci(played.moves[0])
    later = board.copy()
    later.push(move)
    if len(played.moves) < 2:
        return played
    answer = clarified(later, Line(turned(played.score), played.moves[1:]), glance)
    is_decided = not _WORSE // 4 < expected_result(played.score) < 1000 - _WORSE // 4
    found = Combination(later, answer)
    if is_decided and not found.mate and found.plies != 1:
        for capture in list(tactics.winning_captures(later).values())[:1]:
            if (
                tactics.exchange_gain(later, capture) - tactics.immediate_gain(board, move)
                > PIECE_GAIN
            ):
                taken = glance(later, _CAPTURE_NODES, [capture])
                is_bait = -_SURE_MATE <= (taken.score.mate or 0) < 0
                is_as_good = expected_result(taken.score) >= expected_result(answer.score) - 30
                answer = (
                    answer._replace(moves=taken.moves) if is_as_good and not is_bait else answer
                )
    return played._replace(moves=(played.moves[0], *answer.moves))


def _ending(worse: _Answered, instead: str) -> Fault:
    if not worse.later.is_stalemate():
        return Fault("draw", f"ends the game in a draw. {instead}")
    stuck = f"{side_name(worse.later.turn)} has no move and is not in check"
    text = f"is stalemate: {stuck}, so the game is a draw. {instead}"
    return Fault("stalemate", text, (), ["stalemate"])


def _mate_words(found: Combination) -> tuple[str, str]:
    pattern, length = found.told[-1].name, found.mate or 0
    moves = found.line.text(0, found.plies)
    when = "at once" if length == 1 else f"in {counted(length, 'move')}"
    return pattern, f"{LESSONS[pattern].noun} {when}: {moves}."


def _allowed(worse: _Answered, glance: Glance) -> tuple[str, str]:
    theirs, step = worse.theirs, worse.step
    if theirs.mate:
        pattern, words = _mate_words(theirs)
        return f"allowed:{pattern}", f"allows {words}"
    capture = theirs.line[0]
    is_simple = theirs.is_exchange or theirs.is_one_capture or theirs.is_mostly_one_capture
    if (theirs.plies == 1 or is_simple) and capture.victim:
        name = "pawn" if capture.victim == chess.PAWN else "hangingPiece"
        return f"allowed:{name}", _left(step, capture, theirs)
    reason = explain(worse.later, worse.answer, glance)
    name = _name_of(reason, theirs)
    return f"allowed:{name}", f"allows {LESSONS[name].noun}: {reason.text}"


def _name_of(reason: Reason, found: Combination) -> str:
    """A combination is named after its motif, unless that only comes at its end."""
    is_late = reason.idea == "promotion" and found.plies > 3
    is_start = reason.idea == "hangingPiece" and found.plies > 1
    is_named = reason.idea in (*found.motifs, "winningCapture") and not (is_late or is_start)
    return reason.idea if is_named else "combination"


def _left(step: Step, capture: Step, theirs: Combination) -> str:
    square, taker = capture.victim_square, the(step.after, capture.origin)
    piece = the(step.after, square)
    if capture.piece == capture.victim:
        taker = f"{side_name(capture.mover)}'s {tactics.name_at(step.after, capture.origin)}"
    if capture.takes(step):
        text = f"leaves the {chess.piece_name(step.move.promotion or step.piece)} to {taker}"
    elif (
        square in step.before.attacks(step.origin)
        and square not in step.after.attacks(step.target)
        and square not in tactics.hanging(step.before, step.mover)
    ):
        text = f"stops guarding {piece}, and leaves it to {taker}"
    else:
        text = f"leaves {piece} to {taker}"
    if step.victim:
        text = f"takes a {chess.piece_name(step.victim)}, but {text}"
    if theirs.is_exchange:
        return f"{text}, with too few guards: {theirs.line.text(0, theirs.plies)}."
    return f"{text}: {capture.san}."


def _missed(better: _Answered, glance: Glance) -> tuple[str, str]:
    if better.own.mate:
        pattern, words = _mate_words(better.own)
        return f"missed:{pattern}", f"misses {words}"
    reason = explain(better.board, better.line, glance)
    if reason.idea == "recapture":
        return "missed:recapture", f"misses the chance to take back: {better.step.san}."
    name = _name_of(reason, better.own)
    return f"missed:{name}", f"misses {LESSONS[name].noun}: {reason.text}"


def fault_name(idea: str) -> str:
    how, _, name = idea.partition(":")
    if idea in _FAULT_NAMES or name not in LESSONS:
        return _FAULT_NAMES.get(idea, "made the position worse")
    return f"{how} {LESSONS[name].noun}"


def praise(board: chess.Board, line: Line, glance: Glance) -> Reason | None:
    found = Combination(board, line)
    has_motif = any(idea.is_typical and idea.name != "hangingPiece" for idea in found.told)
    if (
        found.plies > 1
        and (found.mate or (found.gain >= PIECE_GAIN and has_motif and found.is_direct))
        and (
            board.legal_moves.count() > 2
            and not found.only_takes_back
            and line.score.centipawns > 0
        )
    ):
        return explain(board, line, glance)
    return None
