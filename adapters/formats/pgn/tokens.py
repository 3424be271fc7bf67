"""The words of PGN. The patterns are all for `re.VERBOSE | re.MULTILINE`."""

import functools
import re
from collections.abc import Iterator

_NAME = r"\w[\w+\#=:-]*+"
_TAG_OPENING = rf'\[\s*+{_NAME}\s*+["\u201c\u201e]'
_VALUE = rf"""
    [^"\\\n]*+(?:\\.[^"\\\n]*+)*(?="\s*\])  # as the standard has it
  | (?:(?!{_TAG_OPENING}).)*?               # with bare quotes in it, or a backslash at its end
"""
_TAG = rf"""\[\s*+({_NAME})\s*+["\u201c\u201e]({_VALUE})["\u201c\u201d]\s*\]"""
_PLAYER = r"(?i:white|black):"

HEADING = rf"(?:{_TAG_OPENING} | ^[ \t]*+(?:\[[A-Za-z]{{3,}}\b | {_PLAYER}))"
"""What begins a game's tags, even if the tag turns out to be broken."""
TAG_OR_BROKEN = rf"""(?:{_TAG} | {HEADING}.* | [^\n{{}}\[;]{{0,300}}"\][ \t]*$)"""
FIRST_MOVE = r"[ \t]*+1[ \t]*+\.(?![ \t]*[.\u2026])"

_OPEN_COMMENT = rf"\{{(?:[^}}\n]++|\n(?!{HEADING}|[ \t]*\n{FIRST_MOVE}))*"
CLOSED_COMMENT = rf"(?>\{{[^{{}}]*+\}} | {_OPEN_COMMENT}\}} | ;.*)"
COMMENT = rf"(?:{CLOSED_COMMENT} | {_OPEN_COMMENT})"
"""One whose `}` was forgotten ends where the next game begins."""

_DASH = r"[ ]?[-\u2010-\u2014\u2212:][ ]?"
_HALF = r"(?:1/2|\xbd|0[.,]5)"
RESULT = rf"""(?:
    (?<![\w$/:])(?:1{_DASH}0 | 0{_DASH}1 | {_HALF}{_DASH}{_HALF} | 1/2 | \xbd)(?![\w/:-])
  | (?<!\*)\*(?![*\w])
)"""

MOVE = r"(?i:[a-h][1-8](?![0-9])|[o0]-[o0])"
"""Part of any move, and of few other words."""
REMARK = rf"[ \t]++(?=[^\W\d]{{2}})(?:(?!{MOVE}|{RESULT}|{HEADING})[^\n{{;]){{1,200}}$"
"""Words on the line of the result, as in `1-0 Black lost on time`."""

_SIGNS = (
    r"\-+=/~\#\xb1\u2010-\u2014\u2212\u2020\u2021\u2213\u221e\u2a71\u2a72"
    r"\u0394\u2191\u2192\u21c6\u2206\u2295\u2299\u2313\u25a1\u25cb\u27f3\u2a00"
)
_INVISIBLE = r"\ufe0e\ufe0f\u200b-\u200f"
_LETTER = rf"[^\s(){{}}\[\];$,!?.\u2026\u200b-\u200f{_SIGNS}]"
_TOKEN = rf"""
    (?P<tag>{_TAG})
  | (?P<player>^[ \t]*{_PLAYER}.*)
  | (?P<broken>\[(?=\s*[A-Za-z]{{3}}) | (?<=")\])
  | (?P<comment>{COMMENT})
  | (?P<skipped>^%.* | (?i:e\.?p\b\.?) | , | [{_INVISIBLE}]
      | (?i:(?:check)?mate|matt?|check)\b)
  | (?P<result>{RESULT})
  | (?P<null>(?:--|Z0|0000|@@@@)(?![\w+-]))
  | (?P<number>(?:[0-9]{{1,9}}[ ]?[.\u2026] | [1-9][0-9]{{0,8}}\b | [.\u2026]) (?:[ ]?[.\u2026])*)
  | (?P<nag>\$[0-9]{{1,9}} | [!?]+ | [+-]:[+-] | (?:T?N|RR)(?![^\s(){{$])
      | (?<![^\s.])[{_SIGNS}]++(?![^\W\d]) | (?<=[^\s.])[{_SIGNS}]+)
  | (?P<word>
      (?:(?!{RESULT}|e\.?p\b){_LETTER}[^\W01e]*+ | (?!.{RESULT})[-\u2013=/](?=[\w\u2654-\u265f]))+
      (?:(?<=[18])=?[ ]?\([^\W\d]\))?)
  | (?P<other>\S)
"""


@functools.cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Cached, so that `tokens` can compile at first use, and not in the page's start."""
    return re.compile(pattern, re.VERBOSE | re.MULTILINE)


TAG = compiled(_TAG)
"""Its groups are the name and the value."""


def tokens(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """Each one's kind is its `lastgroup`."""
    return compiled(_TOKEN).finditer(text, start, end)
