"""Says why a pawn-wars move is good or bad: its idea, the race that decides, and the proof."""

from collections.abc import Iterator

import chess

from ...engine.records import DRAW, LOSS, RESULT_NAMES, WIN, Line
from ...engine.scores import turned
from .. import tactics
from ..reasons import Fault, Glance, Reason, Threat
from ..variation import Variation
from ..wording import counted, side_name
from .ideas import RULES, Idea, attack, deciding_race, gets_through, runners

_LINE_NODES, _PROOF_NODES = 20_000, 6_000
_LONGEST_TOLD = 9
_VERDICTS: dict[int | None, str] = {WIN: "wins", DRAW: "draws", LOSS: "still loses"}
_RACE = "Count the moves: whose pawn gets to the other side first?"
_DANGER = "Ask what your opponent wants to do next."
_TEMPO = "Count the safe steps of each side: the moves that give no pawn away."
_CAPTURES = "Look at your captures."
_NUDGES = {
    "wins": "You can win the game with this move.",
    "breakthrough": "Look for a pawn to give up, so that another gets through.",
    **dict.fromkeys(("runs", "tooLate"), _RACE),
    **dict.fromkeys(("passedPawn", "outsidePassedPawn"), "Look for a way past the enemy pawns."),
    **dict.fromkeys(("stops", "saves", "guards"), _DANGER),
    **dict.fromkeys(("recapture", "winsPawn", "trade", "capture"), _CAPTURES),
    "holdsTwo": "Look for a square where one pawn stops two.",
    **dict.fromkeys(("spareMove", "zugzwang", "cramps", "waits", "blocks"), _TEMPO),
    "attack": "Look for a safe way to attack a pawn.",
    "majority": "Look for the part of the board where you have more pawns.",
    "supports": "Let your pawns help each other.",
    "best": _RACE,
}
_MOTIFS = {"spareMove": "zugzwang", "zugzwang": "zugzwang"} | {
    name: name for name in ("breakthrough", "outsidePassedPawn", "passedPawn", "holdsTwo")
}
_FAULT_NAMES = {
    "wins": "a win in one move",
    "breakthrough": "a breakthrough",
    **dict.fromkeys(("passedPawn", "outsidePassedPawn"), "a passed pawn"),
    "runs": "a winning race",
    "winsPawn": "the win of a pawn",
    "holdsTwo": "one pawn that holds two",
    **dict.fromkeys(("spareMove", "zugzwang"), "a waiting move that wins"),
}


def line_to_teach(board: chess.Board, deep: Line, glance: Glance) -> Line:
    """A short proof, if there is one, has perfect play and is always the same."""
    line = glance(board, _LINE_NODES, [board.parse_uci(deep.moves[0])])
    return line if line.score.proven == deep.score.proven else deep


def _ideas(found: Line, line: Variation, glance: Glance) -> Iterator[Idea]:
    for rule in RULES:
        if rule is attack and _is_zugzwang(found, line, glance):
            them = side_name(not line.us)
            clause = f"is a spare move: {them} would like to pass, but has to move"
            yield Idea("zugzwang", clause, line[0].target)
        yield from rule(line)


def _is_zugzwang(found: Line, line: Variation, glance: Glance) -> bool:
    after = line[0].after
    if found.score.proven != WIN or line[0].victim or any(after.generate_legal_captures()):
        return False
    waiting = tactics.passed(after)
    return not waiting.is_game_over() and glance(waiting, _PROOF_NODES, ()).score.proven == LOSS


def _idea(found: Line, line: Variation, glance: Glance) -> Idea:
    plain = Idea("best", "is the move that the engine likes best here")
    return next(_ideas(found, line, glance), plain)


def _race(line: Variation) -> list[str]:
    race = deciding_race(line)
    if not race or race.plies > _LONGEST_TOLD:
        return []
    board, winner = line[race.plies].before, side_name(race.color)
    needs = counted(runners(board, race.color)[race.square], "move")
    when = f"After {line.text(1, race.plies)}, " if race.plies > 1 else "Then "
    text = f"{when}{winner}'s pawn on {chess.square_name(race.square)} is passed and needs {needs}"
    for square, moves in list(runners(board, not race.color).items())[:1]:
        loser = f"{side_name(not race.color)}'s on {chess.square_name(square)}"
        text += f"; {loser} needs {moves}, and {side_name(board.turn)} is to move"
    return [f"{text}."]


def _natural_moves(board: chess.Board, played: chess.Move) -> list[chess.Move]:
    """What a beginner tries first: a capture, or else to get furthest."""

    def appeal(move: chess.Move) -> tuple[bool, int, bool]:
        rank = chess.square_rank(move.to_square)
        return board.is_capture(move), rank if board.turn else -rank, move == played

    first = max(board.legal_moves, key=appeal)
    return [first] * (first != played)


def _warning(board: chess.Board, found: Line, line: Variation, glance: Glance) -> list[str]:
    """What goes wrong after the natural move."""
    result = found.score.proven
    for move in _natural_moves(board, line[0].move) if result in (WIN, DRAW) else ():
        other = glance(board, _PROOF_NODES, [move])
        if result is not None and other.score.proven is not None and other.score.proven < result:
            outcome = "lose" if other.score.proven == LOSS else "only draw"
            tried = Variation(board, other.moves[:2])
            because = f", because of {tried[1].san}" if len(tried) > 1 else ""
            return [f"The natural {tried[0].san} would {outcome}{because}."]
    return []


def explain(board: chess.Board, found: Line, glance: Glance) -> Reason:
    line, result = Variation(board, found.moves), found.score.proven
    idea = _idea(found, line, glance)
    sentences = [f"{line[0].san} {idea.clause}."]
    if board.is_en_passant(line[0].move):
        sentences.append("The capture is en passant.")
    if idea.name != "wins":
        sentences += _race(line) if result is not None else []
        verdict = _VERDICTS.get(result)
        side = side_name(line.us)
        sentences.append(
            f"With best play, {side} {verdict}." if verdict else "The result is not proven."
        )
        sentences += _warning(board, found, line, glance)
    race = deciding_race(line)
    return Reason(
        "wins_at_once"
        if idea.name == "wins"
        else "guess"
        if result is None
        else RESULT_NAMES[result],
        " ".join(sentences),
        None if idea.square is None else chess.square_name(idea.square),
        idea=idea.name,
        nudge=_NUDGES[idea.name],
        motifs=[_MOTIFS[idea.name]] if idea.name in _MOTIFS else [],
        plies=len(line) if race and len(line) <= _LONGEST_TOLD + 4 else _LONGEST_TOLD,
    )


def criticise(board: chess.Board, played: Line, best: Line, glance: Glance) -> Fault:
    """Both lines are proven."""
    before, after = (RESULT_NAMES[line.score.proven or DRAW] for line in (best, played))
    better = Variation(board, best.moves)
    missed, name = _idea(best, better, glance), "worse"
    later, answer = board.copy(), Line(turned(played.score), played.moves[1:])
    later.push_uci(played.moves[0])
    sentences, motifs = [f"turns a {before} into a {after}."], []
    if answer.moves:
        line = Variation(later, answer.moves)
        idea = _idea(answer, line, glance)
        side = side_name(later.turn)
        is_plain = idea.name == "best"
        san = line[0].san
        sentences += [
            f"{side}'s best answer is {san}." if is_plain else f"Now {san} {idea.clause}."
        ]
        sentences += _race(line)
        if idea.name in _FAULT_NAMES and after == "loss":
            name, motifs = f"allowed:{idea.name}", [idea.name]
    else:
        sentences.append(f"It leaves {side_name(later.turn)} no move, which is a draw.")
    if name == "worse" and missed.name in _FAULT_NAMES and before == "win":
        name, motifs = f"missed:{missed.name}", [missed.name]
    san = better[0].san
    sentences.append(
        f"Better was {san}." if missed.name == "best" else f"Better: {san} {missed.clause}."
    )
    motifs = [_MOTIFS[motif] for motif in motifs if motif in _MOTIFS]
    return Fault(name, " ".join(sentences), answer.moves[:_LONGEST_TOLD], motifs)


def fault_name(idea: str) -> str:
    how, _, name = idea.partition(":")
    return f"{how} {_FAULT_NAMES[name]}" if name in _FAULT_NAMES else "gave the result away"


def praise(board: chess.Board, found: Line, glance: Glance) -> Reason | None:
    """A winning idea, where the natural move would have failed."""
    line = Variation(board, found.moves)
    has_idea = found.score.proven == WIN and _idea(found, line, glance).name in _MOTIFS
    is_find = has_idea and _warning(board, found, line, glance)
    return explain(board, found, glance) if is_find else None


def threats(board: chess.Board) -> Iterator[Threat]:
    waiting = tactics.passed(board)
    ours = min(runners(board, board.turn).values(), default=None)
    for square, needs in list(runners(board, waiting.turn).items())[:1]:
        pushes = list(waiting.generate_legal_moves(chess.BB_SQUARES[square]))
        if needs > 1 and pushes:
            text = (
                f"Their {tactics.name_at(board, square)} cannot be stopped: it needs {needs} moves."
            )
            text += f" Your fastest pawn needs {ours}, and it is your turn." if ours else ""
            yield Threat(max(pushes, key=lambda push: abs(push.to_square - square)), text)
    ways = {move.from_square: move for move in reversed(gets_through(waiting))}
    for square, move in list(ways.items())[:2]:
        if not move.promotion:
            text = f"Their {tactics.name_at(board, square)} threatens to get past"
            yield Threat(move, f"{text}, with {waiting.san(move)}.")
