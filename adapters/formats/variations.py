"""A game's tree of variations, as an analysis board shows and changes it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import chess
import chess.pgn

from ..common.diagram import Spot, spot_of
from ..common.errors import GameError
from .notation import play_typed
from .pgn import ReadGame, read_games, write_tree

MAX_NODES = 5000


class Node(Spot):
    parent: Annotated[int | None, "its place in the list; null for the start"]
    comment: str
    nags: list[int]


def _walk(game: ReadGame) -> Iterator[tuple[chess.pgn.GameNode, int | None, chess.Board]]:
    """Depth first, and main lines first. The one board follows along."""
    board, count = game.tree.board(), 0
    waiting: list[tuple[chess.pgn.GameNode, int | None, int]] = [(game.tree, None, 0)]
    while waiting:
        node, parent, depth = waiting.pop()
        while board.move_stack and len(board.move_stack) >= depth:
            board.pop()
        if node.move is not None:
            board.push(node.move)
        yield node, parent, board
        waiting += [(later, count, depth + 1) for later in reversed(node.variations) if later.move]
        count += 1


def nodes_of(pgn: str) -> list[Node]:
    game = next(read_games(pgn))
    if sum(1 for _ in _walk(game)) > MAX_NODES:
        raise GameError("bad_pgn", f"the game and its variations have over {MAX_NODES:,} moves")
    return [
        {
            **spot_of(game.variant, board),
            "parent": parent,
            "comment": " ".join([*getattr(node, "starting_comments", ()), *node.comments]),
            "nags": sorted(node.nags),
        }
        for node, parent, board in _walk(game)
    ]


def with_lines(pgn: str, lines: Sequence[str]) -> str:
    """The game with exactly these lines from its start, the main one first. Its notes stay."""
    game = next(read_games(pgn))
    kept: dict[chess.pgn.GameNode, dict[chess.pgn.ChildNode, None]] = {game.tree: {}}
    for line in lines:
        node: chess.pgn.GameNode = game.tree
        board = game.tree.board()
        for text in line.split():
            known = [later.move for later in node.variations if later.move.uci() == text]
            board.push(known[0]) if known else play_typed(board, [text])
            move = board.peek()
            later = node.variation(move) if move in node else node.add_variation(move)
            kept[node][later] = None
            kept.setdefault(node := later, {})
            if len(kept) > MAX_NODES:
                raise ValueError(f"lines have at most {MAX_NODES:,} moves in all")
    for node, children in kept.items():
        node.variations = list(children)
    tags, end = game.tags, game.tree.end().board()
    if end.move_stack != game.board.move_stack:
        ending = game.variant.ending(end)
        tags = {name: tags[name] for name in tags if not name.startswith(("Termination", "Ply"))}
        tags["Result"] = ending.result if ending else "*"
    return write_tree(game.tree, tags)
