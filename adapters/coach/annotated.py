"""A reviewed game as PGN, with glyphs, comments, variations and `%eval`."""

import re
from collections.abc import Sequence

import chess
import chess.engine
import chess.pgn

from ..common.records import color_name
from ..formats.pgn import ReadGame, write_tree
from .records import HEADINGS, PlyScore, Review

_GLYPHS = {
    "find": chess.pgn.NAG_GOOD_MOVE,
    "inaccuracy": chess.pgn.NAG_DUBIOUS_MOVE,
    "mistake": chess.pgn.NAG_MISTAKE,
    "blunder": chess.pgn.NAG_BLUNDER,
}
_MOVE_GLYPHS = range(chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_DUBIOUS_MOVE + 1)
_PROVEN_CENTIPAWNS = 9900
_REMARK = rf"({'|'.join(HEADINGS.values())})(, the turning point)?: (White|Black)'s \d.*"
_OURS = re.compile(rf"{_REMARK}|Accuracy: (White|Black) .*", re.S)
"""The comments of an earlier review, which a new one replaces."""


def annotated_pgn(game: ReadGame, review: Review, whites: Sequence[bool] = (True, False)) -> str:
    """Only these players' moves get remarks. They are added to the game's own tree."""
    colors, nodes = [color_name(white) for white in whites], [game.tree, *game.tree.mainline()]
    for node, score in zip(nodes, review.scores, strict=True):
        node.comments[:] = [comment for comment in node.comments if not _OURS.fullmatch(comment)]
        if node.parent and score and score.mate != 0:
            _set_eval(node, score)
    known = {
        color: review.accuracy[color] for color in colors if review.accuracy[color] is not None
    }
    if known:
        shares = ", ".join(f"{color.title()} {share:.0f}%" for color, share in known.items())
        game.tree.comments.append(f"Accuracy: {shares}")
    for ply, color, grade, text in review.remarks():
        if color in colors:
            node = nodes[ply + 1]
            node.comments.append(f"{review.heading(ply, grade)}: {text}")
            if node.nags.isdisjoint(_MOVE_GLYPHS):
                node.nags.add(_GLYPHS[grade])
    for mistake in review.mistakes:
        if mistake.color in colors:
            _branch(nodes[mistake.ply], mistake.better_line)
            _branch(nodes[mistake.ply + 1], mistake.refutation)
    for span in review.unproven:
        if span.text not in (comments := nodes[span.first + 1].comments):
            comments.append(span.text)
    return write_tree(game.tree, {"Annotator": "Pawnstorm"} | game.tags)


def _set_eval(node: chess.pgn.GameNode, score: PlyScore) -> None:
    centipawns = max(min(score.cp or 0, _PROVEN_CENTIPAWNS), -_PROVEN_CENTIPAWNS)
    value = chess.engine.Mate(score.mate) if score.mate else chess.engine.Cp(centipawns)
    node.set_eval(chess.engine.PovScore(value, node.turn()))


def _branch(node: chess.pgn.GameNode, line: Sequence[str]) -> None:
    """From where the line leaves what is there. It never makes the main line longer."""
    for move in map(chess.Move.from_uci, line):
        if node.has_variation(move):
            node = node.variation(move)
        elif node.variations or not node.is_mainline():
            node = node.add_variation(move)
        else:
            return
