"""PGN in and out.

python-chess's reader passes over what it cannot understand, and so can turn a mistyped game into
another one. Here it only reads single moves, and anything unclear is refused with its line.
"""

import bisect
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import chess
import chess.pgn

from ...variants import Variant, make_variant, rule_sets, variant_for_fen
from ...variants.wording import quoted
from ..common.text import printable
from .notation import numbered, read_move

RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
_ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
_SPELLINGS = {name.lower(): name for name in (*_ROSTER, "FEN", "SetUp", "Variant", "Termination")}
_NULL_MOVES = ("--", "Z0", "0000")
_TERMINATIONS = {
    "time": "time forfeit",
    "time_against_insufficient_material": "time forfeit",
    "adjudication": "adjudication",
    "illegal_move": "rules infraction",
    "flood": "rules infraction",
    "crash": "abandoned",
    "hang": "abandoned",
}
_TOKEN = re.compile(
    r"""
      \[\s*(?P<tag>\w+)\s*["\u201c]
      (?P<value>(?:[^"\\\n]|\\.)*+(?="\s*\]) | (?:[^\n]*?[^\\\n])??(?:\\\\)*)["\u201d]\s*\]
    | (?P<skipped>\{[^}]*\} | ;.* | ^%.* | \$\d+ | e\.p\. | \d+\s*[.\u2026]+ | [.\u2026!?]+)
    | (?P<result>(?:1[-\u2013]0 | 0[-\u2013]1 | 1/2[-\u2013]1/2 | \xbd[-\u2013]\xbd | \*))
    | (?P<word>[()] | [^\s(){;$]+ | \S)
    """,
    re.VERBOSE | re.MULTILINE,
)
_SIGN = re.compile(r"[-+=/~\xb1\u2213\u221e\u2a71\u2a72]+|\d+|N")
"""An annotator's sign, or a move number without its dot."""

for _variant in rule_sets():
    _variant.empty_board()  # loads its class, so that python-chess too reads what we write


class ReadGame(NamedTuple):
    tags: dict[str, str]
    variant: Variant
    board: chess.Board
    """After the main line."""
    line: int
    """Where the game begins in its file."""


class _Draft(NamedTuple):
    line: int
    tags: dict[str, str]
    words: list[tuple[int, str]]


def read_games(text: str, assumed: Variant | None = None) -> Iterator[ReadGame]:
    """Each game's main line. Raises ValueError, naming the line, for a bad one.

    A game without a Variant tag is of the assumed variant, if its position allows.
    """
    for draft in _drafts(text):
        try:
            variant, board = _start(draft.tags, assumed or make_variant())
        except ValueError as error:
            raise ValueError(f"line {draft.line}: {error}") from None
        for line, word in draft.words:
            try:
                if word in _NULL_MOVES:
                    raise ValueError("it is a null move, which no game allows")
                board.push(read_move(board, word))
            except ValueError as error:
                raise ValueError(
                    f"line {line}: bad move {numbered(board)} {quoted(word)}: {error}"
                ) from None
        yield ReadGame(draft.tags, variant, board, draft.line)


def _drafts(text: str) -> Iterator[_Draft]:
    breaks = [match.start() for match in re.finditer("\n", text)]
    draft, depth = None, 0
    for token in _TOKEN.finditer(text):
        word = token["word"]
        if token["skipped"] or (word and _SIGN.fullmatch(word) and word not in _NULL_MOVES):
            continue
        line = bisect.bisect(breaks, token.start()) + 1
        name = token["tag"] and _SPELLINGS.get(token["tag"].lower(), token["tag"])
        if depth and name:
            raise ValueError(f"line {line}: a variation before this tag is never closed")
        if draft and name and (draft.words or name in draft.tags):  # no result ended the last game
            yield draft
            draft = None
        draft = draft or _Draft(line, {}, [])
        if name:
            draft.tags[name] = re.sub(r'\\([\\"])', r"\1", token["value"])
        elif word == "{":
            raise ValueError(f"line {line}: a comment is never closed")
        elif word and word.startswith("["):
            raise ValueError(f'line {line}: a tag must look like [Name "value"]')
        elif word == "(" or (word == ")" and depth):
            depth += 1 if word == "(" else -1
        elif word and not depth:
            draft.words.append((line, word))
        elif not depth:
            result = token["result"].replace("\u2013", "-").replace("\xbd", "1/2")
            draft.tags.setdefault("Result", result)
            yield draft
            draft = None
    if draft and depth:
        raise ValueError(f"line {draft.line}: a variation in this game is never closed")
    if draft:
        yield draft


def _start(tags: Mapping[str, str], assumed: Variant) -> tuple[Variant, chess.Board]:
    name, fen = tags.get("Variant", "").strip(), tags.get("FEN")
    named = (variant for variant in rule_sets() if variant.is_named_by(name))
    if (variant := next(named, None) if name else assumed) is None:
        raise ValueError(
            f"the game is of the variant {quoted(name)}, which Pawnstorm does not play"
        )
    variant = variant_for_fen(fen or "", variant)
    return variant, variant.board(fen)


def termination_tag(termination: str) -> str:
    """The PGN standard's word for how a game ended."""
    return _TERMINATIONS.get(termination, "normal")


def write_game(
    board: chess.Board,
    tags: Mapping[str, str],
    comments: Mapping[int, str] | None = None,
    san: Sequence[str] | None = None,
) -> str:
    """The board's game. A comment's key is the number of plies before it.

    A caller that has the moves in `san` is spared the replay.
    """
    game, root, comments = chess.pgn.Game(), board.root(), comments or {}
    game.setup(root)
    if "FEN" in game.headers:
        game.headers["SetUp"] = "1"
    game.headers.update({name: printable(value) for name, value in tags.items()})
    exporter = chess.pgn.StringExporter()
    for name, value in game.headers.items():
        exporter.visit_header(name, value)
    exporter.end_headers()

    def comment(plies: int) -> None:
        if plies in comments:
            exporter.visit_comment(printable(comments[plies]).replace("{", "(").replace("}", ")"))

    first_ply = root.ply()
    for plies, word in enumerate(map(root.san_and_push, board.move_stack) if san is None else san):
        comment(plies)
        moves_before, is_black = divmod(first_ply + plies, 2)
        if not is_black or not plies or plies in comments:
            exporter.write_token(f"{moves_before + 1}{'...' if is_black else '.'} ")
        exporter.write_token(f"{word} ")
    comment(len(board.move_stack))
    exporter.visit_result(game.headers["Result"])
    return exporter.result() + "\n"
