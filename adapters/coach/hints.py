"""A move as good as the best, at full strength, with its reason and the steps towards it."""

from typing import ClassVar, NamedTuple

import chess

from ...engine.levels import MAX_ELO
from ...engine.records import DRAW, LOSS, WIN, Limits, Line, Result, Score, result_name
from ...engine.search import Engine
from ...engine.timing import Timer
from ...variants import Variant
from ...variants.extended import Extended
from ...variants.tactics import after, hanging, name_at
from ..common.checks import Default, DefaultNumber, read_seconds, read_whole
from ..common.query import Query
from ..common.stopping import interruptibly

HINT_SECONDS = DefaultNumber(1.0)
_SOMEWHAT_BETTER = 300
_MOST_RIVALS, _RIVALS_SHARE = 2, 0.3
"""Likelier moves than the best that are tried, and their share of the time."""
_AS_GOOD, _AS_GOOD_SHARE, _MOST_PLIES_LESS = 15, 0.05, 2
"""In centipawns, or as a share of a large score; and how much shallower a rival's search may be."""
_OF_ALL_MOVES: dict[tuple[str, int | None], str] = {
    ("loss", LOSS): " No move saves the game.",
    ("holds_out", LOSS): " No move saves the game.",
    ("draw", DRAW): " No move wins.",
}
"""By the reason's kind, and what the search of all moves has proven."""


class _Hint(NamedTuple):
    move: str
    san: str
    reason: str
    kind: str
    """Which sort of reason it is, for a program; docs/coach.md lists them."""
    square: str | None
    """The square that the reason is about."""
    result: Result | None
    """For the side to move, where that is proven."""
    line: list[str]


class Hint(Extended, _Hint):
    motifs: list[str]
    """Those of the whole line."""
    steps: list[str]
    """What to look for, which piece, and the move with its reason and line."""
    idea: str
    """The id of the rule that gave the reason."""
    arrows: list[str]
    """What the reason is about, as pairs of squares that are written like moves."""
    _extras: ClassVar = {"motifs": [], "steps": [], "idea": "best", "arrows": []}


def hint_limits(time: object, nodes: object) -> Limits:
    """Nodes take the place of the default time."""
    if nodes is None:
        return Limits(seconds=read_seconds("time", time))
    seconds = None if isinstance(time, Default) else read_seconds("time", time)
    return Limits(seconds=seconds, nodes=read_whole("nodes", nodes))


def find_hint(board: chess.Board, query: Query, elo: int, timer: Timer, user: object) -> Hint:
    """For a learner of this rating. The query's moves, if it has any, are the touched piece's."""
    with query.engine(timer, user) as engine:
        line = interruptibly(lambda: _choose(board, query, elo, engine, timer), timer)
    return hint_from(query.variant, board, line, is_touched=bool(query.limits.moves))


def _choose(board: chess.Board, query: Query, elo: int, engine: Engine, timer: Timer) -> Line:
    if "predict" in query.variant.abilities():
        return _likeliest(query, elo, engine, timer)
    found = query.run_on(engine, timer)
    if found.score.proven != LOSS or timer.is_stopped:
        return found.lines[0]
    # For one line the search sets a trap, often with a pawn as the bait. A learner had better see
    # how to hold out longest or, if the end is too far off to tell, how to keep the pawns.
    brief = _in_share(query, _RIVALS_SHARE)
    longest = brief.within(lines=2).run_on(engine, timer)
    if longest.score.mate:
        return longest.lines[0]
    allowed = query.limits.moves or [move.uci() for move in board.legal_moves]
    safe = [
        move for move in allowed if not hanging(after(board, board.parse_uci(move)), board.turn)
    ]
    if not safe or found.move in safe or timer.is_stopped:
        return found.lines[0]
    return Line(found.score, brief.within(moves=tuple(safe)).run_on(engine, timer).lines[0].moves)


def _in_share(query: Query, share: float) -> Query:
    seconds, nodes = query.limits.seconds, query.limits.nodes
    return query.within(seconds=seconds and seconds * share, nodes=nodes and int(nodes * share) + 1)


def _likeliest(query: Query, elo: int, engine: Engine, timer: Timer) -> Line:
    """Of moves that are as good, the one that a somewhat better player is likeliest to find."""
    seconds, allowed = query.limits.seconds, query.limits.moves
    best = query.within(seconds=seconds and seconds * (1 - _RIVALS_SHARE)).run_on(engine, timer)
    likely = query.variant.human_moves(query.position, min(elo + _SOMEWHAT_BETTER, MAX_ELO))
    moves = [move for move in likely if move in (allowed or likely)]
    brief = _in_share(query, _RIVALS_SHARE / _MOST_RIVALS)
    for move in moves[: min(moves.index(str(best.move)), _MOST_RIVALS)]:
        if timer.is_stopped:
            break
        rival = brief.within(depth=best.depth, moves=(move,)).run_on(engine, timer)
        is_deep = rival.depth >= best.depth - _MOST_PLIES_LESS or rival.score.mate
        if is_deep and _is_as_good(rival.score, best.score):
            return rival.lines[0]
    return best.lines[0]


def _is_as_good(score: Score, best: Score) -> bool:
    if best.proven is not None or score.bound:
        return score == best and bool(best.mate)  # of two won endings, one may get nowhere
    return best.centipawns - score.centipawns <= max(
        _AS_GOOD, _AS_GOOD_SHARE * abs(best.centipawns)
    )


def hint_from(variant: Variant, board: chess.Board, deep: Line, is_touched: bool = False) -> Hint:
    """The line must have a move."""
    line = variant.line_to_teach(board, deep)
    reason, move = variant.explain(board, line), board.parse_uci(line.moves[0])
    is_of_all, result = not (is_touched or deep.score.bound), deep.score.proven
    text = reason.text + _OF_ALL_MOVES.get((reason.kind, result), "") * is_of_all
    piece = f"your {name_at(board, move.from_square)}"
    shown = [chess.Move.from_uci(later) for later in line.moves[: reason.plies]]
    steps = [
        reason.nudge,
        f"You have touched {piece}, so it has to move." if is_touched else f"Move {piece}.",
        f"{text} The line: {board.variation_san(shown)}" if len(shown) > 1 else text,
    ]
    return Hint(
        line.moves[0],
        board.san(move),
        text,
        reason.kind,
        reason.square,
        result_name(result) if result == WIN or not is_touched else None,
        list(line.moves),
        motifs=reason.motifs,
        steps=steps,
        idea=reason.idea,
        arrows=reason.arrows,
    )
