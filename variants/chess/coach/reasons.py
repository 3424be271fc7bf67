"""Puts the weightiest ideas of a line into sentences."""

import itertools
from collections.abc import Callable, Iterator

import chess

from ....engine.records import Line
from ... import tactics
from ...reasons import Glance, Reason
from ...variation import Step
from ...wording import counted
from . import defence, endings, plans, trades
from .combination import LONGEST_MATE, Combination
from .lessons import LESSONS
from .pieces import Idea, rank_at, the
from .scene import Scene, threat_in

_RULES: tuple[Callable[[Scene], Iterator[Idea]], ...] = (
    defence.escape,
    defence.stops_mate,
    defence.saves_piece,
    trades.trade,
    endings.square,
    endings.opposition,
    endings.zugzwang,
    defence.stops_tactic,
    plans.threat,
    defence.saves_pawn,
    plans.king_safety,
    endings.mating,
    endings.passed_pawn,
    plans.development,
    plans.pinning,
    plans.outpost,
    plans.rook_lines,
    trades.offer,
    defence.unpins,
    plans.challenge,
    plans.attack,
    plans.central_control,
    endings.active_king,
    defence.keeps_out,
    plans.preparation,
    plans.king_attack,
    defence.adds_guard,
    plans.activity,
)
"""For a move that wins nothing by force, the weightiest first."""
_SEARCHING = (endings.zugzwang, defence.stops_tactic)
"""These take too long to be worth it for a second idea."""
_THEMES = ("perpetualCheck", "stalemate", "zugzwang")
"""The motifs that win no material."""
_PREPARATIONS = ("attraction", "deflection", "capturingDefender")
"""The motifs that make no sense without the next move."""
_TAKING = ("takes the", "trades", "ends the check")
"""The clauses that tell of the move's own capture."""
_MOST_RIVALS = 3


def explain(board: chess.Board, line: Line, glance: Glance) -> Reason:
    found = Combination(board, line)
    scene, mate = Scene(found, glance), line.score.mate
    first, san = found.line[0], found.line[0].san
    if found.mate:
        return _mate(found)
    if board.legal_moves.count() == 1:
        return _reason(found, Idea("onlyMove", ""), f"{san} is the only legal move.")
    if mate and -LONGEST_MATE <= mate < 0:
        text = (
            f"{san} holds out, but {scene.their_name} can force mate in {counted(-mate, 'move')}."
        )
        return _reason(found, Idea("holdsOut", ""), text)
    if idea := next(defence.draws(scene), None):
        return _reason(found, idea, f"{san} {idea.clause}.", idea.ply + 1, idea.name)
    previous = found.line.previous
    wins_more = found.is_direct and not found.only_takes_back
    if previous and previous.victim and first.takes(previous) and not wins_more:
        took = f"which has just taken a {chess.piece_name(previous.victim)}"
        text = f"{san} takes back: it captures {the(board, first.target)}, {took}."
        return _reason(found, Idea("recapture", "", 0, first.target), text, 1)
    return _tactic(found, scene) if found.is_direct else _quiet(found, scene)


def _reason(found: Combination, idea: Idea, text: str, plies: int = 3, *motifs: str) -> Reason:
    lesson, first = LESSONS[idea.name], found.line[0]
    kind = lesson.kind
    if found.mate:
        kind = "mate" if found.mate == 1 else "forces_mate"
    elif kind == "promotes" and not first.move.promotion:
        kind = "combination"
    elif kind == "combination" and found.plies == 1:
        kind = "promotes" if first.move.promotion else "wins_material"
    elif kind in ("quiet", "activates") and (first.victim or first.is_check):
        kind = "captures" if first.victim else "checks"
    return Reason(
        kind,
        text,
        None if idea.square is None else chess.square_name(idea.square),
        idea=idea.name,
        nudge=lesson.nudge,
        motifs=list(dict.fromkeys([*found.motifs, *(name for name in motifs if name in _THEMES)])),
        arrows=[chess.Move(*arrow).uci() for arrow in idea.arrows],
        plies=plies,
    )


def _sequel(found: Combination, ideas: list[Idea]) -> list[str]:
    """A sentence for each later idea, with the moves that lead to it."""
    line, sentences, shown = found.line, [], 1
    for idea in ideas:
        moves, san = line.text(shown, idea.ply), line[idea.ply].san
        opening = f"After {moves}," if shown == 1 else f"Then, after {moves},"
        sentences.append(f"{opening} {san} {idea.clause}.")
        shown = idea.ply + 1
    return sentences


def _mate(found: Combination) -> Reason:
    san, (*ideas, mate) = found.line[0].san, found.told
    if found.mate == 1:
        return _reason(found, mate, f"{san} {mate.clause}.", 1)
    length = f"mate in {counted(found.mate or 0, 'move')}"
    first = ideas[0] if ideas and not ideas[0].ply else None
    opening = f"{san} {first.clause}. That forces {length}." if first else f"{san} forces {length}."
    text = " ".join([opening, *_sequel(found, [mate])])
    idea = mate if mate.name != "mate" else Idea("forcedMate", "")
    idea = idea._replace(square=first.square, arrows=first.arrows) if first else Idea(idea.name, "")
    return _reason(found, idea, text, found.plies)


def _tactic(found: Combination, scene: Scene) -> Reason:
    line, last = found.line, found.plies - 1
    ideas = found.told
    first = ideas[0] if ideas and not ideas[0].ply else None
    later = [idea for idea in ideas if idea.ply]
    if not last:
        first = first if line[0].victim else _plain(scene)
        if first is None or first.name not in ("hangingPiece", "promotion"):
            return _capture(found, first, scene.glance)
        return _reason(found, first, f"{line[0].san} {_with_the_capture(scene, first)}.", 1)
    if found.is_one_capture:
        square, rest = line[0].victim_square, line.text(1, found.plies)
        text = f"{line[0].san} wins {the(line.board, square)}. {rest} is only a trade."
        name = "hangingPiece" if "hangingPiece" in found.motifs else "winningCapture"
        return _reason(found, Idea(name, "", 0, square), text, found.plies)
    if found.is_mostly_one_capture and not found.is_exchange:
        square, is_free = line[0].victim_square, "hangingPiece" in found.motifs
        idea = Idea("hangingPiece" if is_free else "winningCapture", "", 0, square)
        return _reason(found, idea, f"{line[0].san} wins {the(line.board, square)}.", found.plies)
    if not (later and later[-1].ply == last):
        later.append(Idea("combination", _prize(found), last))
    if found.is_exchange:
        square = line[0].victim_square
        clause = f"takes {the(line.board, square)}, which has too few guards"
        ideas = [first := Idea("winningCapture", clause, 0, square)]
    opening = first or _lead_in(scene)
    text = " ".join([f"{line[0].san} {_with_the_capture(scene, opening)}.", *_sequel(found, later)])
    main = (ideas or later)[0]
    main = main if main.is_typical or main.name == "fork" else main._replace(name="combination")
    return _reason(
        found, main._replace(square=opening.square, arrows=opening.arrows), text, last + 1
    )


def _prize(found: Combination) -> str:
    """What the last move of a combination does."""
    step, spoils = found.line[found.plies - 1], found.spoils or "material"
    if step.move.promotion:
        return f"makes a {chess.piece_name(step.move.promotion)}"
    if step.victim and spoils.partition(" for ")[0] != f"a {chess.piece_name(step.victim)}":
        return f"takes {the(step.before, step.victim_square)}. In all, that wins {spoils}"
    return f"wins {spoils}"


def _lead_in(scene: Scene) -> Idea:
    """For a first move that has no motif of its own."""
    plain = _plain(scene)
    if plain.name != "best" and not scene.before.is_check():
        return plain
    if plain.name == "best":
        attack = scene.after.attacks(scene.target) & scene.after.occupied_co[scene.them]
        prey = [
            at for at in attack if rank_at(scene.after, at) > rank_at(scene.after, scene.target)
        ]
        words = f"attacks {the(scene.after, prey[0])}" if prey else "starts a combination"
        plain = Idea("best", words)
    return next(_ideas(scene), plain)


def _capture(found: Combination, trick: Idea | None, glance: Glance) -> Reason:
    """One capture wins something."""
    step, reply = found.line[0], found.line.at(1)
    victim, square = the(step.before, step.victim_square), step.victim_square
    idea = Idea("winningCapture", "", 0, square, ((step.origin, step.target),))
    if trick and trick.name in ("pin", "discoveredAttack", "doubleCheck"):
        text = f"{step.san} takes {victim}. It {trick.clause}."
    elif reply and reply.victim:
        spoils = found.spoils or "material"
        text = f"{step.san} takes {victim}. Even after {reply.san}, that wins {spoils}."
    elif answers := list(step.after.generate_legal_captures(to_mask=1 << step.target)):
        text = f"{step.san} {_despite(step, answers, glance)}."
    else:
        text = f"{step.san} takes {victim} for free."
    return _reason(found, idea, text, 2 if reply and reply.victim else 1)


def _despite(step: Step, recaptures: list[chess.Move], glance: Glance) -> str:
    """The line spurns them, because they fail or because the game is lost anyway."""
    board, victim = step.after, the(step.before, step.victim_square)

    def pays(move: chess.Move) -> bool:
        if tactics.exchange_gain(board, move) <= 0:
            return False
        found = threat_in(tactics.after(board, move), glance)
        return not found or (not found.mate and found.gain < tactics.immediate_gain(board, move))

    if not (paying := next(filter(pays, recaptures), None)):
        return f"wins {victim}: taking back would not pay"
    if step.exchange_gain > 0:
        return f"takes {victim}. Even after {board.san(paying)}, that wins material"
    return f"wins {victim}"


def _ideas(scene: Scene) -> Iterator[Idea]:
    """At most one from each rule."""
    is_first = True
    for rule in _RULES:
        if (is_first or rule not in _SEARCHING) and (idea := next(rule(scene), None)):
            yield idea
            is_first = False


def _plain(scene: Scene) -> Idea:
    step = scene.step
    if step.move.promotion:
        return Idea("promotion", f"makes a {chess.piece_name(step.move.promotion)}", 0, step.target)
    if step.victim:
        return Idea(
            "capture", f"takes {the(step.before, step.victim_square)}", 0, step.victim_square
        )
    if step.is_check:
        return Idea("check", "gives check")
    return Idea("best", "is the move that the engine likes best here")


def _quiet(found: Combination, scene: Scene) -> Reason:
    told = [idea for idea in found.told if not idea.ply]
    if scene.step.move.promotion:
        told = [_plain(scene)]
    ideas = itertools.chain(told, _ideas(scene))
    first = next(ideas, None) or _plain(scene)
    sentences = [f"{scene.step.san} {_with_the_obvious(scene, first)}."]
    if first.name in _PREPARATIONS:
        sentences.append(f"After {found.line[1].san}, {found.line[2].san} follows.")
    others = (idea for idea in ideas if idea.square != first.square or first.square == scene.target)
    if second := next((idea for idea in others if _adds_to(first, idea)), None):
        sentences.append(f"It also {second.clause}.")
    if first.name in ("escape", "capture", "check", "best") and not second:
        sentences += itertools.islice(_warnings(scene), 1)
    if LESSONS[first.name].kind == "combination":
        first = first._replace(name="attack")
    motifs = [first.name, *([second.name] if second else [])]
    return _reason(found, first, " ".join(sentences), max(3, first.ply + 1), *motifs)


def _with_the_capture(scene: Scene, idea: Idea) -> str:
    """The capture of a piece never goes unsaid."""
    step = scene.step
    if step.victim in (None, chess.PAWN) or idea.clause.startswith(_TAKING):
        return idea.clause
    return f"takes {the(step.before, step.victim_square)}, and {idea.clause}"


def _with_the_obvious(scene: Scene, idea: Idea) -> str:
    """A learner sees first that a move captures or checks."""
    step, plain = scene.step, _plain(scene)
    is_told = idea.clause.startswith((*_TAKING, "forks"))
    if plain.name == "capture" and not is_told:
        return f"{plain.clause}, and {idea.clause}"
    if step.is_check and not step.victim and "check" not in idea.clause and not is_told:
        return f"gives check, and {idea.clause}"
    return idea.clause


def _adds_to(first: Idea, second: Idea) -> bool:
    is_weak = second.name in ("activity", "space", "reroutes", "addsGuard", "kingAttack")
    both_take = second.name in ("takesAttacker", "takesCentre", "tradesAttacked")
    return not (is_weak and first.name != "escape") and not both_take and first.name != second.name


def _warnings(scene: Scene) -> Iterator[str]:
    """What goes wrong after another way out of check."""
    board, step = scene.before, scene.step
    rivals = [move for move in board.legal_moves if move != step.move]
    rivals.sort(key=lambda move: -tactics.immediate_gain(board, move))
    for rival in rivals[:_MOST_RIVALS] if board.is_check() else ():
        found = threat_in(tactics.after(board, rival), scene.glance)
        if found and (
            found.mate or found.gain - tactics.immediate_gain(board, rival) > 1 - scene.line.lead(2)
        ):
            spoils = "" if board.is_capture(rival) else found.spoils
            won = f"let {scene.their_name} win {spoils or 'material'}"
            what = "allow mate" if found.mate else won
            yield f"{board.san(rival)} would {what}: {found.line.text(0, found.plies)}."
