"""What an opened PGN holds beyond its moves, so that saving the game gives it back whole."""

import functools
from typing import NamedTuple, Self

import chess
import chess.pgn

from ...variants.endings import Ending
from .pgn import GameText, ReadGame, read_game
from .pgn.writing import write_moves


class Original(NamedTuple):
    """It holds text and no tree, since python-chess's trees are too deep to pickle."""

    tags: dict[str, str]
    start_fen: str
    moves: tuple[chess.Move, ...]
    ending: Ending | None
    annotated: GameText | None
    """The game, if it has comments, signs or variations."""
    problems: list[str]

    @classmethod
    def of(cls, game: ReadGame, declared: Ending | None) -> Self:
        board, tree = game.board, game.tree
        is_annotated = bool(tree.comments or tree.nags) or _has_notes_after(tree)
        return cls(
            game.tags,
            board.root().fen(),
            tuple(board.move_stack),
            declared or game.variant.ending(board),
            game.source if is_annotated else None,
            game.problems,
        )


def _has_notes_after(node: chess.pgn.GameNode) -> bool:
    return any(
        later.comments or later.nags or len(later.parent.variations) > 1
        for later in node.mainline()
    )


@functools.lru_cache(maxsize=1)  # the page asks every second, for the sake of the clock
def annotated_moves(source: GameText, moves: tuple[chess.Move, ...], result: str) -> str:
    """The game's text with these moves as its main line.

    Moves that were taken back become a variation, if anything is written about them.
    """
    tree = read_game(source).tree
    node: chess.pgn.GameNode = tree
    for move in moves:
        if move not in node:
            if not _has_notes_after(node):
                node.variations.clear()
            node.add_variation(move)
        node.promote_to_main(move)
        node = node.variations[0]
        if node.parent and (node.starting_comments or node.starting_nags):
            node.comments[:0], node.starting_comments = node.starting_comments, []
            node.nags, node.starting_nags = node.nags | node.starting_nags, set()
    if not _has_notes_after(node):
        node.variations.clear()
    elif node.parent and node.move is not None:  # a variation needs a move to stand in for
        node.parent.add_main_variation(node.move).comments, node.comments = node.comments, []
        node.parent.variations[0].nags, node.nags = node.nags, set()
    else:
        text = write_moves(tree, "*").removesuffix("*\n").strip()
        tree.comments, tree.nags, tree.variations = [text.replace("{", "(")], set(), []
    return write_moves(tree, result)
