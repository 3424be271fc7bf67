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

from . import smothering
from .labels import combination_of, labelled, taught_motifs
from .solving import CHESS, LEAST_GAIN, STRICT, confirms, lines_of, solutions, stockfish

_RATINGS, _LONGEST_GAME = range(700, 1250, 50), 110
_LEAST_CHANCE, _MOST_MOVES, _DEPTH = 0.006, 12, 4
"""Of the moves that a player might draw, and of the search that sorts them."""
_OPEN, _LOSING = 130, 200
"""In centipawns."""
_FIRST_PLY = 7
_GLANCE = Limits(nodes=2_000)
_CHECKING_NODES, _TRIES = 60_000, 3
_SMOTHERED = "smotheredMate"


class Order(NamedTuple):
    games: range
    """Each number is the seed of a game."""
    wanted: Set[str]


class Found(NamedTuple):
    first_game: int
    rows: list[str]
    """Puzzles, with the motif that they teach for a theme."""


def _game(engine: Engine, seed: int) -> Iterator[tuple[chess.Board, Position, list[Line]]]:
    """Each position after the first few, and the lines that its likely mistakes begin."""
    board, elo = chess.Board(), random.Random(seed).choice(_RATINGS)
    position = CHESS.position_of(board)
    for ply in range(_LONGEST_GAME):
        sound: tuple[str, ...] = ()
        if ply >= _FIRST_PLY:
            chances = CHESS.human_moves(position, elo)
            likely = tuple(move for move in chances if chances[move] > _LEAST_CHANCE)[:_MOST_MOVES]
            limits = Limits(_DEPTH, moves=likely, lines=len(likely))
            lines = engine.search(CHESS.search, position, limits).lines if likely else ()
            yield board, position, [line for line in lines if line.score.centipawns <= -_LOSING]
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
    tries, rng, smothered = Counter[str](), random.Random(seed), list[Puzzle]()
    for before, position, mistakes in _game(engine, seed):
        if _SMOTHERED in wanted:
            smothered += _smothered_mates(before, rng)
        for mistake in mistakes:
            if len(mistake.moves) < 2 or tries[answer := mistake.moves[1]] >= _TRIES:
                continue
            if "hangingPiece" not in wanted and _is_plain(before, mistake):
                continue
            tries[answer] += 1
            line = engine.search(CHESS.search, position.after(mistake.moves[0]), _GLANCE).lines[0]
            if puzzle := _punishment(before, mistake.moves[0], line, wanted):
                tries[answer] = tries[puzzle.line[0]] = _TRIES
                yield puzzle
    yield from sorted(smothered, key=lambda puzzle: len(puzzle.line))[-1:]


def _punishment(before: chess.Board, mistake: str, line: Line, wanted: Set[str]) -> Puzzle | None:
    if line.score.centipawns < _LOSING:
        return None
    board = before.copy(stack=False)
    board.push_uci(mistake)
    found = Combination(board, line)
    if found.only_takes_back or wanted.isdisjoint(taught_motifs(found)):
        return None
    return _puzzle_at(chess.Board(board.epd()), wanted)


def _smothered_mates(board: chess.Board, rng: random.Random) -> Iterator[Puzzle]:
    for changed in smothering.changes(board, rng):
        line = lines_of(changed, _GLANCE)[0]
        is_one = line.score.mate and _SMOTHERED in Combination(changed, line).motifs
        if is_one and (puzzle := _puzzle_at(changed, {_SMOTHERED})):
            yield puzzle


def _puzzle_at(start: chess.Board, wanted: Set[str]) -> Puzzle | None:
    for line in () if start.has_legal_en_passant() else solutions(start):
        puzzle = labelled(start.fen(), line)
        themes = [name for name in taught_motifs(combination_of(puzzle)) if name in wanted]
        if themes and puzzle.suits_a_sheet and not start.is_castling(puzzle.moves[0]):
            return puzzle._replace(theme=themes[-1])
    return None


def mine(order: Order) -> Found:
    """Stockfish checks each."""
    engine = Engine(1)
    puzzles = [one for seed in order.games for one in _candidates(engine, seed, order.wanted)]
    with stockfish() as checker:
        sound = [one for one in puzzles if confirms(checker, one, _CHECKING_NODES, STRICT)]
    return Found(order.games.start, [puzzle.as_row() for puzzle in sound])
