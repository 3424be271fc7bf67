"""Whether a position is a puzzle: at each of the solver's turns, exactly one move works."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import chess
import chess.engine

from pawnstorm.adapters.tournament.processes import command_line
from pawnstorm.engine.records import Limits, Line
from pawnstorm.engine.search import Engine
from pawnstorm.variants import make_variant, tactics
from pawnstorm.variants.chess.puzzles import Puzzle

CHESS = make_variant()
STUDY = Limits(nodes=12_000, lines=2)
LONGEST_MATE, LONGEST_TACTIC = 4, 3
"""In the solver's moves."""
EXHAUSTIVE_MATE = 3
"""Up to here a search without pruning proves that no other move mates as soon."""
LEAST_GAIN = 2
_DEFENCES, _AS_GOOD = Limits(nodes=24_000, lines=5), 60
"""In centipawns."""


class Bar(NamedTuple):
    """The best move must score at least `winning`, and the next best at most `not_winning`."""

    winning: int
    not_winning: int
    spare_mate_moves: int


STRICT = Bar(230, 150, 1)
"""For Stockfish while mining. The room that it leaves allows for a deeper search."""
PROMISING = Bar(200, 170, 1)
"""For our own search, whose evaluation is coarser."""
PROMISED = Bar(200, 199, 0)
Opinion = tuple[int, int | None]
"""Centipawns, and the moves to mate if there is one."""


def is_only_move(best: Opinion, second: Opinion, mate: int | None, bar: Bar) -> bool:
    if mate:
        rival = second[1] is not None and 0 < second[1] <= mate + bar.spare_mate_moves
        return best[1] == mate and (mate == 1 or not rival)
    return best[0] >= bar.winning and second[0] <= min(bar.not_winning, best[0] - 200)


@functools.cache
def our_engine() -> Engine:
    return Engine(1)


def lines_of(board: chess.Board, limits: Limits) -> tuple[Line, ...]:
    return our_engine().search(CHESS.search, CHESS.position(board.fen()), limits).lines


def only_move(board: chess.Board, limits: Limits) -> Line | None:
    best, *others = lines_of(board, limits)
    mate = best.score.mate
    if not others or (mate is not None and not 0 < mate <= LONGEST_MATE):
        return None
    return best if is_only_move(best.score[:2], others[0].score[:2], mate, PROMISING) else None


def mates_sooner_otherwise(board: chess.Board, move: str, mate: int) -> bool:
    others = tuple(other.uci() for other in board.legal_moves if other.uci() != move)
    found = lines_of(board, Limits(mate=min(mate, EXHAUSTIVE_MATE), moves=others))[0].score.mate
    return found is not None and found > 0


def solutions(start: chess.Board) -> Iterator[tuple[str, ...]]:
    """The lines in which each of the solver's turns has exactly one move."""
    if best := only_move(start, STUDY):
        yield from _continued(start, (), best)


def _continued(start: chess.Board, moves: tuple[str, ...], best: Line) -> Iterator[tuple[str, ...]]:
    board, mate = start.copy(stack=False), best.score.mate
    for move in moves:
        board.push_uci(move)
    if mate and mate > 1 and mates_sooner_otherwise(board, best.moves[0], mate):
        return
    moves += best.moves[:1]
    board.push_uci(best.moves[0])
    if board.is_checkmate():
        yield moves
    for reply in _replies(board, best, has_choice=len(moves) == 1 and not mate):
        later = tactics.after(board, board.parse_uci(reply))
        gain = tactics.balance(later, start.turn) - tactics.balance(start, start.turn)
        if not mate and gain >= LEAST_GAIN:
            yield moves
            return
        is_short = mate or len(moves) + 1 < 2 * LONGEST_TACTIC
        following = only_move(later, STUDY) if is_short else None
        if following and following.score.mate == (mate and mate - 1):
            yield from _continued(start, (*moves, reply), following)


def _replies(board: chess.Board, best: Line, has_choice: bool) -> Iterator[str]:
    """The best defence, and then those as good: after some, the prize cannot wait."""
    yield from best.moves[1:2]
    if has_choice and len(best.moves) > 1:
        lines = lines_of(board, _DEFENCES)
        least = lines[0].score.centipawns - _AS_GOOD
        yield from (
            line.moves[0]
            for line in lines
            if line.score.centipawns >= least and line.moves[0] != best.moves[1]
        )


def confirms(checker: chess.engine.SimpleEngine, puzzle: Puzzle, nodes: int, bar: Bar) -> bool:
    board = chess.Board(puzzle.fen)
    for ply, move in enumerate(puzzle.line):
        mate = puzzle.mate and puzzle.mate - ply // 2
        if ply % 2 == 0 and mate != 1:
            limit = chess.engine.Limit(nodes=nodes, depth=20)
            infos = checker.analyse(board, limit, multipv=2, game=puzzle)
            scores = [info["score"].relative for info in infos]
            best, second = [(score.score(mate_score=30_000), score.mate()) for score in scores]
            if infos[0]["pv"][0].uci() != move or not is_only_move(best, second, mate, bar):
                return False
        board.push_uci(move)
    return board.is_checkmate() == bool(puzzle.mate)


def stockfish() -> chess.engine.SimpleEngine:
    return chess.engine.SimpleEngine.popen_uci(command_line("stockfish"), timeout=None)


def doubted(puzzles: list[Puzzle], nodes: int) -> list[Puzzle]:
    with stockfish() as checker:
        return [puzzle for puzzle in puzzles if not confirms(checker, puzzle, nodes, PROMISED)]
