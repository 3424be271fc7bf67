"""Makes pawn-wars exercises: "to move and win", with exactly one winning move.

Sheets that people have printed must come out the same for ever. So every choice here follows from
the rng and from proven facts alone, and nothing here may change without a new sheet format.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import chess

from ...engine.core import PawnPosition
from ...engine.pawnwars.solver import Solver, new_solver
from ...engine.records import DRAW, WIN, Line
from ...engine.scores import proven_score
from .. import Variant, tactics
from ..exercises import Exercise, SheetRng
from ..placement import squares_of
from ..wording import side_name
from .race import passed_pawns

_MOST_CANDIDATES = 30_000
_HASH_MB = 8


class _Recipe(NamedTuple):
    pawns: tuple[int, ...]
    """How many a side starts with."""
    plies_played: range
    least_moves: int
    """Or one for each pawn, where there is no two-square step."""
    plies_to_win: range


_RECIPES = {
    "easy": _Recipe((3, 3, 4), range(5, 13), 3, range(3, 10)),
    "medium": _Recipe((3, 4, 4), range(3, 12), 3, range(7, 18)),
    "hard": _Recipe((4,), range(3, 10), 6, range(9, 26)),
}
_LONG_LINE = 19
PRACTICE_RATINGS = {
    f"{difficulty}-{number}": rating
    for difficulty, rating in zip(_RECIPES, (700, 1100, 1500), strict=True)
    for number in range(1, 1001)
}
"""No people have been rated on these, so the numbers only name the steps."""


def practice_race(variant: Variant, name: str) -> Exercise:
    race = next(find_races(variant, name.partition("-")[0], SheetRng(f"practice;{name}")))
    reason = variant.explain(race.board, Line(proven_score(WIN), tuple(map(str, race.line))))
    return race._replace(rating=PRACTICE_RATINGS[name], reason=reason.text)


def find_races(variant: Variant, difficulty: str, rng: SheetRng) -> Iterator[Exercise]:
    """Exercises that all differ, also when mirrored, moved sideways or with the colours swapped."""
    start, recipe = variant.position(variant.start_fen), _RECIPES[difficulty]
    assert isinstance(start, PawnPosition)
    if not (start.rules.double_step and start.white & chess.BB_RANK_2):
        recipe = recipe._replace(least_moves=min(recipe.least_moves, min(recipe.pawns)))
    solver, seen = new_solver(_HASH_MB), set()
    for _ in range(_MOST_CANDIDATES):
        position = _played_position(start, recipe, rng)
        children = position.children()
        if len(children) < recipe.least_moves or _shape(position) in seen:
            continue
        seen.add(_shape(position))
        if (winner := _only_winning_move(solver, position, children)) is None:
            continue
        natural = _natural_moves(position, children)
        if (winner in natural) != (difficulty == "easy") and difficulty != "medium":
            continue
        if solver.distance(position, WIN) not in recipe.plies_to_win:
            continue
        board = variant.board(variant.fen(position))
        line = [chess.Move.from_uci(move) for move in solver.best_line(position, WIN)]
        if _difficulty(board, line, winner in natural) == difficulty:
            stalemates = any(solver.result(children[move]) == DRAW for move in natural)
            idea = _idea(board, line, stalemates, _is_zugzwang(solver, children[winner]))
            yield Exercise(board, line, f"{side_name(board.turn)} to move and win", idea)


def _played_position(start: PawnPosition, recipe: _Recipe, rng: SheetRng) -> PawnPosition:
    """Some of the start's pawns, as if the others had been traded, after a few plausible moves."""
    count, files = rng.pick(recipe.pawns), squares_of(start.white)
    width = min(count + 1 + rng.below(4), len(files))
    left = rng.below(len(files) - width + 1)
    white, black = (
        sum(1 << square for square in rng.sample(squares_of(side)[left : left + width], count))
        for side in (start.white, start.black)
    )
    position = PawnPosition(white, black, True, start.rules)
    for _ in range(rng.pick(recipe.plies_played)):
        if not (moves := sorted(position.legal_moves())):
            break
        captures = [move for move in moves if move[0] != move[2]]
        position = position.after(rng.pick(captures if captures and rng.below(3) else moves))
    return position


def _shape(position: PawnPosition) -> tuple[int, ...]:
    def at_left_edge(us: int, them: int, _: int) -> tuple[int, int]:
        shift = min(square % 8 for square in squares_of(us | them))
        return us >> shift, them >> shift

    return min(at_left_edge(*position.mover_view(mirrored)) for mirrored in (False, True))


def _only_winning_move(
    solver: Solver, position: PawnPosition, children: dict[str, PawnPosition]
) -> str | None:
    if abs(position.white.bit_count() - position.black.bit_count()) > 1:
        return None
    winner = solver.move_reaching(position, WIN)
    others = (child for move, child in children.items() if move != winner)
    return None if winner is None or any(solver.keeps(child, WIN) for child in others) else winner


def _natural_moves(position: PawnPosition, children: dict[str, PawnPosition]) -> list[str]:
    """What a beginner tries first: any capture, and the move that gets furthest up the board."""
    reach = {move: int(move[3]) * (1 if position.white_to_move else -1) for move in children}
    return [move for move in children if move[0] != move[2] or reach[move] == max(reach.values())]


def _offers_a_pawn(board: chess.Board, move: chess.Move) -> bool:
    later = tactics.after(board, move)
    victims = (tactics.victim_square(later, capture) for capture in later.generate_legal_captures())
    return not board.is_capture(move) and move.to_square in victims


def _is_plain_race(board: chess.Board, line: list[chess.Move]) -> bool:
    """After the first move the winner only runs, with the pawn that made it."""
    own = line[::2]
    straight = all(
        move.from_square == before.to_square and (move.to_square - move.from_square) % 8 == 0
        for before, move in itertools.pairwise(own)
    )
    runners = passed_pawns(tactics.after(board, line[0]), board.turn)
    return straight and chess.square_name(line[0].to_square) in dict(runners)


def _difficulty(board: chess.Board, line: list[chess.Move], is_natural: bool) -> str:
    if is_natural and len(line) in _RECIPES["easy"].plies_to_win and _is_plain_race(board, line):
        return "easy"
    runners = dict(passed_pawns(tactics.after(board, line[0]), board.turn))
    waits = abs(line[0].to_square - line[0].from_square) == 8
    is_deep = _offers_a_pawn(board, line[0]) or waits or len(line) >= _LONG_LINE
    is_long_enough = len(line) in _RECIPES["hard"].plies_to_win
    return "hard" if not is_natural and is_deep and is_long_enough and not runners else "medium"


def _is_zugzwang(solver: Solver, position: PawnPosition) -> bool:
    """Whether the loser, who is to move, would escape by passing."""
    return not solver.reaches(position.passed(), WIN)


def _idea(board: chess.Board, line: list[chess.Move], stalemates: bool, zugzwang: bool) -> str:
    later, sacrifices, en_passant = board.copy(), False, False
    for move in line:
        if later.turn == board.turn:
            sacrifices |= _offers_a_pawn(later, move)
            en_passant |= later.is_en_passant(move)
        later.push(move)
    ideas = {
        "en passant": en_passant and (zugzwang or board.is_en_passant(line[0])),
        "race": _is_plain_race(board, line) and not board.is_capture(line[0]),
        "breakthrough": _offers_a_pawn(board, line[0]),
        "avoiding the stalemate": stalemates,
        "the right capture": board.is_capture(line[0]),
        "tempo": zugzwang,
        "preparing a breakthrough": sacrifices,
    }
    return next((idea for idea, applies in ideas.items() if applies), "making a passed pawn")
