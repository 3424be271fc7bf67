"""Finds puzzles in games between the levels.

Only a game that is still open has positions with one winning move. So each losing move that a
player might draw is looked at as a puzzle, and the game goes on with one of the other moves.
"""

import random
from collections import Counter
from collections.abc import Iterator, Set
from typing import NamedTuple

import chess

from pawnstorm.engine.levels import Strength
from pawnstorm.engine.records import Limits, Line, Position
from pawnstorm.engine.search import Engine
from pawnstorm.variants import tactics
from pawnstorm.variants.chess.coach.combination import Combination
from pawnstorm.variants.chess.puzzles import Puzzle

from .labels import combination_of, labelled, taught_motifs
from .solving import CHESS, LEAST_GAIN, STRICT, confirms, solution, stockfish

_RATINGS, _LONGEST_GAME = range(700, 1250, 50), 110
_LEAST_CHANCE, _MOST_MOVES, _DEPTH = 0.006, 12, 4
"""Of the moves that a player might draw, and of the search that sorts them."""
_OPEN, _LOSING = 130, 200
"""In centipawns."""
_FIRST_PLY = 7
_GLANCE = Limits(nodes=2_000)
_CHECKING_NODES, _TRIES = 60_000, 3


class Order(NamedTuple):
    games: range
    """Each number is the seed of a game."""
    wanted: Set[str]


class Found(NamedTuple):
    first_game: int
    rows: list[str]
    """Puzzles, with the motif that they teach for a theme."""


def _mistakes(engine: Engine, seed: int) -> Iterator[tuple[chess.Board, Position, Line]]:
    """The board and the position before each, and the line that it begins."""
    board, elo = chess.Board(), random.Random(seed).choice(_RATINGS)
    position = CHESS.position_of(board)
    for ply in range(_LONGEST_GAME):
        sound: tuple[str, ...] = ()
        if ply >= _FIRST_PLY:
            chances = CHESS.human_moves(position, elo)
            likely = tuple(move for move in chances if chances[move] > _LEAST_CHANCE)[:_MOST_MOVES]
            limits = Limits(_DEPTH, moves=likely, lines=len(likely))
            lines = engine.search(CHESS.search, position, limits).lines if likely else ()
            yield from ((board, position, x) for x in lines if x.score.centipawns <= -_LOSING)
            sound = tuple(line.moves[0] for line in lines if abs(line.score.centipawns) < _OPEN)
            if not sound or board.halfmove_clock > 12:
                return
        limits, strength = Limits(moves=sound), Strength(elo)
        move = engine.search(CHESS.search, position, limits, strength=strength, seed=seed).move
        if move is None:
            return
        board.push_uci(move)
        position = position.after(move)


def _is_plain(before: chess.Board, line: Line) -> bool:
    """The mistake only leaves something to be taken."""
    mistake, answer = map(chess.Move.from_uci, line.moves[:2])
    later = tactics.after(before, mistake)
    return not line.score.mate and tactics.exchange_gain(later, answer) >= LEAST_GAIN


def _candidates(engine: Engine, seed: int, wanted: Set[str]) -> Iterator[Puzzle]:
    """The same chance often stays on the board, or follows several mistakes. It counts once."""
    tries = Counter[str]()
    for before, position, mistake in _mistakes(engine, seed):
        if len(mistake.moves) < 2 or tries[answer := mistake.moves[1]] >= _TRIES:
            continue
        if "hangingPiece" not in wanted and _is_plain(before, mistake):
            continue
        tries[answer] += 1
        line = engine.search(CHESS.search, position.after(mistake.moves[0]), _GLANCE).lines[0]
        if line.score.centipawns < _LOSING:
            continue
        board = before.copy(stack=False)
        board.push_uci(mistake.moves[0])
        found = Combination(board, line)
        if found.only_takes_back or wanted.isdisjoint(taught_motifs(found)):
            continue
        if puzzle := _puzzle_at(chess.Board(board.epd()), wanted):
            tries[answer] = tries[puzzle.line[0]] = _TRIES
            yield puzzle


def _puzzle_at(start: chess.Board, wanted: Set[str]) -> Puzzle | None:
    if start.has_legal_en_passant() or not (solved := solution(start)):
        return None
    puzzle = labelled(start.fen(), tuple(solved[0]))
    themes = [name for name in taught_motifs(combination_of(puzzle)) if name in wanted]
    is_fit = themes and puzzle.suits_a_sheet and not start.is_castling(puzzle.moves[0])
    return puzzle._replace(theme=themes[-1]) if is_fit else None


def mine(order: Order) -> Found:
    """Stockfish checks each."""
    engine = Engine(1)
    puzzles = [one for seed in order.games for one in _candidates(engine, seed, order.wanted)]
    with stockfish() as checker:
        sound = [one for one in puzzles if confirms(checker, one, _CHECKING_NODES, STRICT)]
    return Found(order.games.start, [puzzle.as_row() for puzzle in sound])
