"""Text files as people really save them."""

import codecs
import re
from pathlib import Path

MAX_FILE_MB = 64


def decoded(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a BOM, or else Windows-1252. Lines end in a newline."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif data[1:2] == b"\0":
        text = data.decode("utf-16-le", "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    # Files that were joined have a BOM in the middle, and DOS ended a file with Ctrl-Z.
    text = text.replace("\ufeff", "").replace("\xa0", " ").rstrip("\x1a")
    return re.sub(r"\r+\n|\r", "\n", text)


def read_text(path: Path) -> str:
    """Raises ValueError, naming the file, if it cannot be read or is too large."""
    try:
        with path.open("rb") as file:
            data = file.read((MAX_FILE_MB << 20) + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_FILE_MB << 20:
        raise ValueError(f"{path} is larger than the limit of {MAX_FILE_MB} MB")
    return decoded(data)


def printable(text: str) -> str:
    """On one line, with nothing that could steer a terminal or end a tag."""
    return "".join(char if char.isprintable() else " " for char in text)
