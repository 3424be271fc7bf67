"""Small pieces of text for messages."""

from collections.abc import Sequence

_LONGEST_QUOTE = 60


def quoted(text: object) -> str:
    """A user's text as it may appear in an error: short, and on one line. A number is bare."""
    shown = str(text)
    shown = shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "..."
    return shown if isinstance(text, int | float) else repr(shown)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def side_name(white: bool) -> str:
    return "White" if white else "Black"


def with_it(reason: str) -> str:
    """A reason with "It" in place of the move that it begins with."""
    return f"It {reason.partition(' ')[2]}"


def listed(words: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def first_sentence(reason: str) -> str:
    """The moves in a reason have no numbers, so a full stop always ends a sentence."""
    return f"{reason.partition('. ')[0].removesuffix('.')}."
