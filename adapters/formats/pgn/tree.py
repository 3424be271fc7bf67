"""A draft's lines played out in one language, into python-chess's tree of a game."""

import re
from collections.abc import Sequence

import chess
import chess.pgn

from ....variants.wording import quoted, side_name
from ..languages import ENGLISH, FOREIGN, Language, first_letter, in_english
from ..notation import numbered, read_move
from .draft import Draft, Item
from .splitting import looks_like_a_move

_NAGS = {
    sign: nag
    for nag, signs in {
        1: "!",
        2: "?",
        3: "!! !!!",
        4: "?? ???",
        5: "!?",
        6: "?!",
        7: "\u25a1",
        10: "=",
        13: "~ \u221e",
        14: "+= +/= \u2a72",
        15: "=+ =/+ \u2a71",
        16: "+/- \xb1",
        17: "-/+ \u2213",
        18: "+- +--",
        19: "-+ --+",
        22: "\u2299 \u2a00",
        26: "\u25cb",
        32: "\u27f3",
        36: "\u2191",
        40: "\u2192",
        44: "=/~ ~/= =/\u221e =\u221e",
        132: "\u21c6",
        138: "\u2295",
        140: "\u0394 \u2206",
        142: "\u2313",
        145: "RR",
        146: "N TN",
    }.items()
    for sign in signs.split()
}
_CHECK_MARKS = "+#-\u2020\u2021"
_STRAY = {")": "no variation", "}": "no comment"}


class Fault(Exception):
    """Why a line cannot be played, and at which character of the game."""

    def __init__(self, place: int, cause: str) -> None:
        super().__init__(cause)
        self.place, self.cause = place, cause


class Reading:
    """Raises Fault for a bad main line. A bad variation becomes a comment, and is noted."""

    def __init__(self, draft: Draft, start: chess.Board, language: Language) -> None:
        self.language, self._text = language, draft.source.text
        self.tree, self.board = chess.pgn.Game(), start.copy()
        self.faults: list[Fault] = []
        self.doubts: list[tuple[int, str]] = []
        """Of moves that are legal, but not as they are written."""
        self._is_lower_case = not any(first_letter(word.text).isupper() for word in draft.words())
        self._renumbering = None if draft.fen else 0
        """What the text adds to the board's move number. After a FEN, its first number decides."""
        self._play(draft.main_line, self.tree, self.board, is_main=True)

    def _play(
        self, items: Sequence[Item], node: chess.pgn.GameNode, board: chess.Board, is_main: bool
    ) -> tuple[list[str], set[int]]:
        """Of a variation without moves, gives back the comments and signs."""
        first, number = node, None
        comments, nags = (node.comments, node.nags) if is_main else ([], set())
        for index, item in enumerate(items):
            if item.kind == "number":
                number = _joined(number, item)
            elif item.kind == "comment":
                comments += filter(None, [item.text])
            elif item.kind == "nag":
                self._refuse_parted_move(board, items[index : index + 2])
                signs = self._signs(item, board)
                if signs.startswith("$") or signs in _NAGS:
                    nags.add(_NAGS.get(signs) or int(signs[1:]))
                elif signs.strip(_CHECK_MARKS):
                    comments.append(signs)
                if is_main and "#" in item.text and node is not first and not board.is_checkmate():
                    self.doubts.append((item.start, "a move is marked #, but is no checkmate"))
            elif item.kind == "variation":
                left = self._vary(item, None if node is first else node, board)
                comments += left[0]
                nags.update(left[1])
            else:
                if number:
                    self._check_number(number, board)
                move, number = self._move(item, board, is_main), None
                if is_main and "x" in item.text and not board.is_capture(move):
                    false = f"{quoted(item.text)} takes nothing, and is read as"
                    self.doubts.append((item.start, f"{false} {numbered(board, move)}"))
                child = node.add_variation(move)
                if node is first and not is_main:
                    child.starting_comments, child.starting_nags = comments, nags
                node, comments, nags = child, child.comments, child.nags
                board.push(move)
        return (comments, nags) if node is first else ([], set())

    def _vary(
        self, item: Item, node: chess.pgn.GameNode | None, board: chess.Board
    ) -> tuple[list[str], set[int]]:
        if item.inside and all(inner.kind == "number" for inner in item.inside):
            return [self._text[item.start : item.end]], set()  # a scoresheet's minutes
        if node is None or node.parent is None:
            fault = Fault(item.start, "it comes before any move that it could replace")
        else:
            earlier, siblings = board.copy(stack=1), node.parent.variations
            earlier.pop()
            kept = len(siblings), len(self.faults)
            try:
                return self._play(item.inside, node.parent, earlier, is_main=False)
            except Fault as found:
                fault = found
                del siblings[kept[0] :], self.faults[kept[1] :]
        text = self._text[item.start : item.end]
        if looks_like_a_move(text):  # else it is only a remark in brackets
            self.faults.append(fault)
        return [text.replace("{", "(").replace("}", ")")], set()

    def _check_number(self, number: Item, board: chess.Board) -> None:
        digits = re.match("[0-9]*", number.text)
        given = int(digits[0]) if digits and digits[0] else None
        if self._renumbering is None and given is not None:
            self._renumbering = given - board.fullmove_number
        due = board.fullmove_number + (self._renumbering or 0)
        is_blacks = number.text.count(".") > 1 or "\u2026" in number.text
        if given not in (None, due) or (is_blacks and board.turn):
            raise Fault(
                number.start,
                f"{quoted(number.text)} stands where {side_name(board.turn)}'s move {due} is due:"
                " a move is missing, or the number is wrong",
            )

    def _move(self, item: Item, board: chess.Board, is_main: bool) -> chess.Move:
        if item.text in _STRAY:
            raise Fault(item.start, f"{quoted(item.text)} closes {_STRAY[item.text]}")
        if item.kind == "null" and not is_main and not board.is_check():
            return chess.Move.null()
        try:
            if item.kind == "null":
                raise ValueError("it is a null move, which no game allows")
            return self._read(item.text, board)
        except ValueError as error:
            read_as = f" (read as {self.language.name})" * (self.language != ENGLISH)
            number = (
                f"{board.fullmove_number + (self._renumbering or 0)}{'.' if board.turn else '...'}"
            )
            cause = f"bad move {number} {quoted(item.text)}{read_as}: {error}"
            raise Fault(item.start, cause) from None

    def _read(self, word: str, board: chess.Board) -> chess.Move:
        moves, errors = {}, []
        for text in in_english(word, self.language, self._is_lower_case):
            try:
                moves[read_move(board, text)] = text
            except ValueError as error:
                errors.append(error)
        if len(moves) > 1:
            raise ValueError(f"that could be {' or '.join(map(board.san, moves))}")
        if not moves:
            raise errors[0] if errors else ValueError(self._no_such_piece(word))
        return next(iter(moves))

    def _no_such_piece(self, word: str) -> str:
        letters = f"the game's pieces are {', '.join(self.language.letters)}"
        if names := [language.name for language in FOREIGN if in_english(word, language)]:
            return f"that is {' or '.join(names)}, but {letters}"
        return letters

    def _signs(self, item: Item, board: chess.Board) -> str:
        """Without a mark for check at their start."""
        signs = re.sub("[\u2010-\u2014\u2212]", "-", item.text)
        is_attached = not self._text[item.start - 1].isspace()
        without_check = signs[1:] if signs[0] in "+#" else signs
        is_check = signs not in _NAGS or (
            is_attached and without_check in _NAGS and board.is_check()
        )
        return without_check if is_check else signs

    def _refuse_parted_move(self, board: chess.Board, items: Sequence[Item]) -> None:
        """`N f3` may be the sign for a novelty and a pawn's move, or else a knight's move."""
        if items[0].text == "N" and items[-1].kind == "word":
            try:
                move = read_move(board, f"N{items[-1].text}")
            except ValueError:
                return
            raise Fault(items[0].start, f"write {numbered(board, move)} without a space")


def _joined(number: Item | None, item: Item) -> Item:
    """The last of several numbers counts. Dots alone, as in `1. {note} ... e5`, add to it."""
    is_dots = not item.text[0].isdigit()
    return number._replace(text=number.text + item.text) if number and is_dots else item
