"""Exercises from a player's own mistakes."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

import chess

from ...engine.records import LOSS, Limits, Line
from ...engine.timing import Timer
from ...variants import Variant, make_variant, tactics
from ...variants.exercises import Exercise
from ...variants.wording import counted, side_name
from ..coach.lines import cost_of
from ..coach.records import Review
from ..common.query import Query
from ..common.records import color_name
from ..formats.notation import numbered
from ..formats.pgn import ReadGame
from .sheets import Sheet

_NODES = (30_000, 300_000)
"""The answer must be clear to a short search and to a long one. A proof needs only one."""
_CLEARLY_BETTER, _LONGEST_MATE = 150, 3
"""In thousandths of a point, and in moves."""
_CLEAR_GAP, _HOPELESS = 250, -300
"""In centipawns."""
_FEWEST_MOVES = 3


def _is_clear(variant: Variant, best: Line, second: Line) -> bool:
    if variant.solvable:
        results = best.score.proven, second.score.proven
        return None not in results and results[0] != results[1]
    mate, rival = best.score.mate or 0, second.score.mate or 0
    if 0 < mate <= _LONGEST_MATE:
        return not 0 < rival <= mate
    is_far_better = best.score.centipawns - second.score.centipawns >= _CLEAR_GAP and not mate
    return best.score.centipawns > _HOPELESS and (
        cost_of(second.score, best.score) >= _CLEARLY_BETTER
        or (is_far_better and second.score.centipawns < 2 * _CLEAR_GAP)
    )


def _only_answer(variant: Variant, board: chess.Board) -> Line | None:
    """Also None where a diagram could not tell all that the answer depends on."""
    if board.legal_moves.count() < _FEWEST_MOVES:
        return None
    answers = set()
    for nodes in _NODES[-1:] if variant.solvable else _NODES:
        query = Query(variant, variant.position(board.fen()), Limits(nodes=nodes, lines=2))
        best, *others = query.run(Timer()).lines
        answers.add(best.moves[0])
        if not others or not _is_clear(variant, best, others[0]):
            return None
    is_castling = board.is_castling(board.parse_uci(best.moves[0]))
    return best if len(answers) == 1 and not is_castling and best.score.proven != LOSS else None


def exercises_from(game: ReadGame, review: Review, whites: Sequence[bool]) -> Iterator[Exercise]:
    """The positions before these players' mistakes, if exactly one move is right."""
    variant, answers = game.variant, set[str]()
    for mistake in review.mistakes:
        if mistake.color not in [color_name(white) for white in whites]:
            continue
        board = game.board.copy()
        while len(board.move_stack) > mistake.ply:
            board.pop()
        found = _only_answer(variant, board)
        # A chance that was missed on several moves in a row is one exercise.
        if found and found.moves[0] not in (mistake.move, *answers):
            answers.add(found.moves[0])
            yield _exercise(game, board, found, board.parse_uci(mistake.move))


def _exercise(game: ReadGame, board: chess.Board, found: Line, played: chess.Move) -> Exercise:
    variant = game.variant
    taught = variant.line_to_teach(board, found)
    reason = variant.explain(board, taught)
    line = [chess.Move.from_uci(move) for move in taught.moves[: reason.plies]]
    ideas = [variant.themes[motif] for motif in reason.motifs if motif in variant.themes]
    idea = "win at once" if tactics.wins_at_once(board, line[0]) else "".join(ideas[:1])
    return Exercise(
        board,
        line,
        f"{side_name(board.turn)} to move: find the best move",
        idea,
        "The answer is {}",
        reason.motifs,
        reason=f"{reason.text} (Game {game.source.number})",
        remark=f"In the game, {numbered(board, played)} was played.",
    )


class Gathering:
    """The exercises of one numbered sheet. Its rules are those of the first game that gives one."""

    def __init__(self, number: int, count: int, variant: str | None) -> None:
        self._number, self._count = number, count
        self._search = variant and make_variant(variant).search
        self._first: Variant | None = None
        self._exercises: list[Exercise] = []

    @property
    def is_full(self) -> bool:
        return len(self._exercises) >= self._number * self._count

    @property
    def total(self) -> str:
        return f"{counted(len(self._exercises), 'mistake')} with one clear answer"

    def wants(self, game: ReadGame) -> bool:
        if self._first:
            return game.variant.rules_in_words() == self._first.rules_in_words()
        return not self._search or game.variant.search is self._search

    def add(self, game: ReadGame, exercises: Iterable[Exercise]) -> None:
        room = self._number * self._count - len(self._exercises)
        self._exercises += itertools.islice(exercises, room)
        if self._exercises:
            self._first = self._first or game.variant

    def sheet(self, name: str) -> Sheet | None:
        """None if the earlier sheets take all."""
        exercises = self._exercises[(self._number - 1) * self._count :]
        if not (self._first and exercises):
            return None
        return Sheet(self._number, "", self._first, exercises, name, "from played games")
