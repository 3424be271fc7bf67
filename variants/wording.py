"""Small pieces of text for messages."""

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
