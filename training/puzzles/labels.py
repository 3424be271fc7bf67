"""What is stored with a puzzle. The coach's rules decide, not people."""

import chess

from pawnstorm.variants import tactics
from pawnstorm.variants.chess.coach.combination import Combination
from pawnstorm.variants.chess.puzzles import Puzzle
from pawnstorm.variants.chess.rating import rating_of

_THEMES = {
    "fork": "fork",
    "skewer": "skewer",
    "pin": "pin",
    "discoveredAttack": "discovered attack",
}
"""The motifs that the daily puzzles' themes have a word for."""


def labelled(fen: str, line: tuple[str, ...]) -> Puzzle:
    board, puzzle = chess.Board(fen), Puzzle(fen, line, "", "")
    end = board.copy()
    for move in puzzle.moves:
        end.push(move)
    puzzle = puzzle._replace(motifs=("mate",) * end.is_checkmate())
    puzzle = puzzle._replace(motifs=tuple(combination_of(puzzle).motifs))
    return puzzle._replace(
        theme=_theme_of(board, puzzle),
        difficulty=_difficulty_of(board, puzzle.moves),
        rating=rating_of(board, puzzle.moves),
    )


def relabelled(puzzle: Puzzle) -> Puzzle:
    """A released puzzle keeps its theme and its difficulty."""
    new = labelled(puzzle.fen, puzzle.line)
    return puzzle._replace(motifs=new.motifs, rating=new.rating)


def combination_of(puzzle: Puzzle) -> Combination:
    return Combination(chess.Board(puzzle.fen), puzzle.scored_line)


def taught_motifs(found: Combination) -> list[str]:
    """Those that the first move is about, and the pattern of the mate."""
    ideas = (idea for idea in found.told if not idea.ply or idea.name.endswith("Mate"))
    return [idea.name for idea in ideas if idea.name in found.motifs and found.is_direct]


def _theme_of(board: chess.Board, puzzle: Puzzle) -> str:
    moves, told = puzzle.moves, combination_of(puzzle).told
    if puzzle.mate:
        return f"mate in {puzzle.mate}"
    if any(move.promotion for move in moves[::2]):
        return "promotion"
    if len(moves) == 1:
        free = not tactics.after(board, moves[0]).is_attacked_by(not board.turn, moves[0].to_square)
        return "hanging piece" if free else "winning capture"
    if named := [_THEMES[idea.name] for idea in told if idea.name in _THEMES and idea.is_typical]:
        return named[0]
    return "sacrifice" if tactics.exchange_gain(board, moves[0]) < 0 else "combination"


def _difficulty_of(board: chess.Board, moves: list[chess.Move]) -> str:
    """By the moves to find, and by how hard the first is to think of."""
    first = moves[0]
    is_quiet = not (board.is_capture(first) or board.gives_check(first))
    effort = (len(moves) + 1) // 2 + (is_quiet or tactics.exchange_gain(board, first) < 0)
    return "easy" if len(moves) == 1 else "medium" if effort == 2 else "hard"
