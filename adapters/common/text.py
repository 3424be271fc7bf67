"""Text files as people really save them."""

import codecs
import contextlib
import functools
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

MAX_FILE_MB = 64
_BLOCK_BYTES = 1 << 18


def _encoding(blocks: Iterator[bytes]) -> str:
    first = next(blocks, b"")
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if first[1:2] == b"\0":
        return "utf-16-le"
    try:
        for _ in codecs.iterdecode(itertools.chain([first], blocks), "utf-8"):
            pass
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def tidied(text: str) -> str:
    """Lines end in a newline. Joined files have a BOM in the middle, and DOS's end with Ctrl-Z."""
    text = text.replace("\ufeff", "").replace("\x1a", "")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decoded_blocks(blocks: Iterator[bytes], encoding: str) -> Iterator[str]:
    first, held = next(blocks, b"").removeprefix(codecs.BOM_UTF8), ""
    for block in codecs.iterdecode(itertools.chain([first], blocks), encoding, "replace"):
        text = held + block.replace("\xa0", " ")
        end = len(text.removesuffix("\r").removesuffix("\r"))  # a newline may follow
        yield tidied(text[:end])
        held = text[end:]
    yield tidied(held)


def decoded(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a BOM, or else Windows-1252. Lines end in a newline."""
    return "".join(_decoded_blocks(iter([data]), _encoding(iter([data]))))


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None


def read_text(path: Path) -> str:
    """Raises ValueError, naming the file, if it cannot be read or is too large."""
    with _opened(path) as file:
        data = file.read((MAX_FILE_MB << 20) + 1)
    if len(data) > MAX_FILE_MB << 20:
        raise ValueError(f"{path} is larger than the limit of {MAX_FILE_MB} MB")
    return decoded(data)


def read_blocks(path: Path) -> Iterator[str]:
    """The same text in pieces, from a file of any size. A pipe keeps the limit."""
    if not path.is_file():  # it can be read only once
        yield read_text(path)
        return
    with _opened(path) as file:
        read = functools.partial(file.read, _BLOCK_BYTES)
        encoding = _encoding(iter(read, b""))
        file.seek(0)
        yield from _decoded_blocks(iter(read, b""), encoding)


def printable(text: str) -> str:
    """On one line, with nothing that could steer a terminal or end a tag."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else " " for char in text)
