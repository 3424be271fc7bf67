"""A game's text sorted into its tags, its result and its lines, before any move is tried."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....variants.wording import quoted
from .results import (
    FORFEITS,
    RESULTS,
    definite_results,
    is_result,
    standard_result,
    termination_tag,
)
from .splitting import MAX_GAME_LENGTH, BadGame, GameText, looks_like_a_move
from .tokens import REMARK, TAG, compiled, tokens

MAX_DEPTH = 200
"""Of variations within variations."""
_SPELLINGS = {
    name.lower(): name
    for name in (
        *("Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant"),
        *("Termination", "TerminationDetails", "TimeControl", "PlyCount"),
    )
}
_REMARK = compiled(REMARK)
_NOVELTY = re.compile(r"(.*[a-h][2-7]|[A-OQ-Z].*[a-h][18])N")
"""Such a move is no promotion, so its N is the sign."""
_NUMBERED_MOVE = re.compile(r"\s*[0-9]+\.+\s*(\S+)")
_TIDY_TAG = re.compile(r'\[(\w++) "([^"\\\n]*+)"\]\n')
_TIDY_HEAD = re.compile(r'(?:\[\w++ "[^"\\\n]*+"\]\n)++\n(?!\s*\[)')
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


class Item(NamedTuple):
    """A token between the tags and the result, or a whole variation."""

    kind: str
    """`word`, `null`, `number`, `nag`, `comment`, `variation` or `other`."""
    text: str
    start: int
    end: int
    inside: Sequence["Item"] = ()


class Draft:
    """Raises BadGame if the text has not even the shape of a game."""

    def __init__(self, source: GameText) -> None:
        self.source = source
        self.tags: dict[str, str] = {}
        """With the result of the whole game in its standard spelling, if any is given."""
        self.main_line: list[Item] = []
        self.doubts: list[tuple[int, str]] = []
        """Each with its place in the text."""
        if len(source.text) > MAX_GAME_LENGTH:
            raise self.refusal(0, f"a game has at most {MAX_GAME_LENGTH:,} characters")
        self._results: list[re.Match[str]] = []
        self._is_forfeit = False
        self._sort(tokens(source.text, 0, len(source.text)))
        self._settle_result()
        self._require_one_game()

    @property
    def fen(self) -> str:
        """Empty if the game has the usual start."""
        fen = self.tags.get("FEN", "").strip()
        return "" if fen in ("?", "-") else fen

    def refusal(self, place: int, cause: str) -> BadGame:
        number, line, text = self.source
        return BadGame(number, line + text.count("\n", 0, place), cause)

    def words(self) -> Iterator[Item]:
        """Those of the variations too."""
        waiting: list[Sequence[Item]] = [self.main_line]
        while waiting:
            for item in waiting.pop():
                if item.kind == "word":
                    yield item
                elif item.inside:
                    waiting.append(item.inside)

    def _sort(self, found: Iterator[re.Match[str]]) -> None:
        line, outer = self.main_line, list[tuple[int, list[Item]]]()
        for token in found:
            kind, text, (start, end) = str(token.lastgroup), token[0], token.span()
            if kind in ("tag", "player"):
                self._add_tag(token)
            elif kind == "broken":
                given = quoted(self._line_at(start))
                raise self.refusal(start, f'a tag must look like [Name "value"], unlike {given}')
            elif kind == "comment":
                line.append(Item(kind, self._comment(token), start, end))
            elif text == "(":
                if len(outer) == MAX_DEPTH:
                    raise self.refusal(start, f"variations go at most {MAX_DEPTH} deep")
                outer.append((start, line))
                line = []
            elif text == ")" and outer:
                inside, (start, line) = line, outer.pop()
                line.append(Item("variation", "", start, end, inside))
            elif kind == "result" and outer:
                line.append(Item("comment", text.strip("*"), start, end))
            elif kind == "result":
                self._results.append(token)
                if remark := _REMARK.fullmatch(self.source.text, end):
                    line.append(Item("comment", remark[0].strip(), *remark.span()))
                    break
            elif kind != "skipped":
                if kind == "word" and self._results and not outer:
                    ended = quoted(self._results[0][0])
                    raise self.refusal(start, f"{quoted(text)} comes after the result {ended}")
                if kind == "word" and text[-1] == "N" and _NOVELTY.fullmatch(text):
                    line.append(Item(kind, text[:-1], start, end - 1))
                    kind, text, start = "nag", "N", end - 1
                line.append(Item(kind, text, start, end))
        if outer:
            raise self.refusal(outer[-1][0], "a variation is never closed")

    def _line_at(self, place: int) -> str:
        text = self.source.text
        return text[text.rfind("\n", 0, place) + 1 :].partition("\n")[0]

    def _comment(self, token: re.Match[str]) -> str:
        text, start = token[0], token.start()
        if text.startswith(";"):
            move = _NUMBERED_MOVE.match(text, 1)
            if move and looks_like_a_move(move[1]) and self.source.text[start - 1 : start].strip():
                self.doubts.append((start, "a ; makes the rest of its line a comment, moves too"))
            return text[1:].strip()
        if not text.endswith("}"):
            raise self.refusal(token.start(), "a comment is never closed")
        if "{" in text[1:] and looks_like_a_move(text[: text.index("{", 1)]):
            self.doubts.append((token.start(), "a comment holds moves and a {: is its } missing?"))
        return text[1:-1].removeprefix(" ").removesuffix(" ")

    def _add_tag(self, token: re.Match[str]) -> None:
        tag = TAG.fullmatch(token[0])
        name, value = tag.groups() if tag else map(str.strip, token[0].split(":", 1))
        name, value = _SPELLINGS.get(name.lower(), name), re.sub(r'\\([\\"])', r"\1", value)
        earlier = self.tags.get(name, "")
        if name == "Result":
            meanings = definite_results([earlier, value])
            if not is_result(value):
                self.doubts.append((token.start(), f"the Result tag {quoted(value)} is no result"))
        elif name in ("FEN", "Variant"):
            meanings = list({" ".join(text.split()) for text in (earlier, value)} - {""})
        else:
            meanings = [value] if value.strip() else []
        if len(meanings) > 1:
            both = f"{quoted(earlier)} and {quoted(value)}"
            raise self.refusal(token.start(), f"the game has two {name} tags, {both}")
        if name == "Result" and meanings and value.strip().upper() in FORFEITS:
            self._is_forfeit = True
        if meanings or not earlier:
            self.tags[name] = meanings[0] if name == "Result" and meanings else value

    def _settle_result(self) -> None:
        tagged = [self.tags["Result"]] if "Result" in self.tags else []
        written = [*self._take_forfeit(), *(token[0] for token in self._results)]
        if len(definite := definite_results(tagged + written)) > 1:
            where = "in the tag and {} after the moves" if definite_results(tagged) else "and {}"
            place = self._results[-1].start() if self._results else 0
            raise self.refusal(
                place, f"the result is both {definite[0]} {where.format(definite[1])}"
            )
        if tagged or written:
            self.tags["Result"] = definite[0] if definite else "*"
        if self._is_forfeit and definite:
            self.tags.setdefault("Termination", termination_tag("abandoned"))

    def _take_forfeit(self) -> list[str]:
        """`0-0` is castling, unless the game has no other move, its Result tag says the same, or
        it ends the game where a move number is due."""
        items = [item for item in self.main_line if item.kind != "comment"]
        if not items or items[-1].text not in FORFEITS:
            return []
        is_tagged = self.tags.get("Result", "").strip() == items[-1].text and not self._results
        if all(item.text in FORFEITS for item in items):
            if self.fen and items[-1].kind == "word" and not is_tagged:
                return []
        elif (is_tagged and items[-2].kind != "number") or self._lacks_its_number(items):
            items = items[-1:]
        else:
            return []
        starts, self._is_forfeit = {item.start for item in items}, True
        self.main_line = [item for item in self.main_line if item.start not in starts]
        return [standard_result(item.text) for item in items]

    def _lacks_its_number(self, items: list[Item]) -> bool:
        kinds = [item.kind for item in items if item.kind in ("number", "word")]
        is_regular = kinds[-7:] == ["number", "word", "word"] * 2 + ["word"]
        return is_regular and items[-1].kind == "word" and not self._results

    def _require_one_game(self) -> None:
        if self.tags or any(item.kind == "number" for item in self.main_line):
            return
        moves = [item for item in self.main_line if item.kind == "word"]
        for before, after in itertools.pairwise(moves):
            if _BLANK_LINE.search(self.source.text, before.end, after.start):
                cause = "without tags, move numbers or results, it is unclear if a game ends here"
                raise self.refusal(before.end, cause)


def read_tags(source: GameText) -> tuple[dict[str, str], int]:
    """As a `Draft` has them, and where the moves begin. A tidy game's moves are not looked at."""
    text = source.text
    if head := _TIDY_HEAD.match(text):
        tags = dict(found := _TIDY_TAG.findall(head[0]))
        is_whole = len(tags) == len(found) and "White" in tags and "Black" in tags
        if (
            is_whole
            and (result := tags.get("Result")) in RESULTS
            and text.rstrip().endswith(result)
        ):
            return tags, head.end()
    draft = Draft(source)
    return draft.tags, draft.main_line[0].start if draft.main_line else len(text)
