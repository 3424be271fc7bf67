"""PGN out, by python-chess's exporter. Whatever a tag or a comment holds, it stays text."""

import re
from collections.abc import Mapping, Sequence

import chess
import chess.pgn

from ...common.text import printable

_CONTROLS = re.compile("[\\0-\\x08\\x0b-\\x1f\\x7f-\\x9f\\ud800-\\udfff]")


class _Exporter(chess.pgn.StringExporter):
    def visit_header(self, tagname: str, tagvalue: str) -> None:
        super().visit_header(tagname, _CONTROLS.sub(" ", tagvalue.replace("\n", " ")))

    def visit_comment(self, comment: str | list[str]) -> None:
        """python-chess would drop a `{`, which a comment may hold."""
        texts = [comment] if isinstance(comment, str) else comment
        plain = (_CONTROLS.sub(" ", text).replace("}", ")") for text in texts if text)
        self.write_token("".join(f"{{ {text} }} " for text in plain))
        self.force_movenumber = True


def write_tags(tags: Mapping[str, str], start: chess.Board) -> str:
    """The seven usual tags and then the others, with the blank line after them.

    The given FEN and Variant stay if python-chess finds the start by them.
    """
    usual = dict(chess.pgn.Headers())
    setup = chess.pgn.Game.without_tag_roster()
    setup.setup(start)
    names = ("FEN", "SetUp", "Variant")
    try:
        found = chess.pgn.Headers({name: tags[name] for name in names if name in tags}).board()
    except ValueError:
        found = None
    if found and (type(found), found.chess960, found.fen()) == (
        type(start),
        start.chess960,
        start.fen(),
    ):
        usual |= tags
    else:
        setup_tags = {**setup.headers, "SetUp": "1"} if "FEN" in setup.headers else setup.headers
        usual |= {**setup_tags, **{name: tags[name] for name in tags if name not in names}}
    exporter = _Exporter()
    for name, value in usual.items():
        exporter.visit_header(name, value)
    return exporter.result() + "\n\n"


def write_moves(tree: chess.pgn.Game, result: str) -> str:
    """With all comments, signs and variations."""
    tree.headers["Result"] = result
    return tree.accept(_Exporter(headers=False)) + "\n"


def write_tree(tree: chess.pgn.Game, tags: Mapping[str, str]) -> str:
    """A whole game, from the `tree` and `tags` of a `ReadGame`, with whatever was added to them."""
    return write_tags(tags, tree.board()) + write_moves(tree, tags.get("Result", "*"))


def write_game(
    board: chess.Board,
    tags: Mapping[str, str],
    comments: Mapping[int, str] | None = None,
    san: Sequence[str] | None = None,
) -> str:
    """The board's game. A comment's key is the number of plies before it.

    A caller that has the moves in `san` is spared the replay.
    """
    exporter, root, comments = _Exporter(), board.root(), comments or {}
    heading = write_tags(tags, root)

    def comment(plies: int) -> None:
        if plies in comments:
            exporter.visit_comment(printable(comments[plies]).replace("{", "("))

    first_ply = root.ply()
    for plies, word in enumerate(map(root.san_and_push, board.move_stack) if san is None else san):
        comment(plies)
        moves_before, is_black = divmod(first_ply + plies, 2)
        if not is_black or not plies or plies in comments:
            exporter.write_token(f"{moves_before + 1}{'...' if is_black else '.'} ")
        exporter.write_token(f"{word} ")
    comment(len(board.move_stack))
    exporter.visit_result(tags.get("Result", "*"))
    return heading + exporter.result() + "\n"
