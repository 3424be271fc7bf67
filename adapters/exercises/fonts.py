"""Finds a font that can print a title."""

import os
import unicodedata
from pathlib import Path

from fontTools.ttLib import TTFont

_SYSTEM_FONTS = (
    "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf",
    "/System/Library/Fonts/Supplemental/Arial Bold.ttf",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
    os.path.join(os.environ.get("WINDIR", "C:\\Windows"), "Fonts", "arialbd.ttf"),
)
BUILT_IN_ENCODING = "cp1252"


def font_for(title: str, chosen: Path | None) -> Path | None:
    """A font file, or None if the built-in one serves. Raises ValueError, naming a character."""
    for char in title:
        # Joined and right-to-left scripts would come out as loose letters in the wrong order.
        if unicodedata.bidirectional(char) in ("R", "AL") or unicodedata.category(char)[0] in "CM":
            raise ValueError(f"the font lacks a way to print {_named(char)} in the title")
    lacking = [char for char in title if not char.encode(BUILT_IN_ENCODING, "ignore")]
    if not lacking and not chosen:
        return None
    for path in [chosen] if chosen else filter(Path.is_file, map(Path, _SYSTEM_FONTS)):
        known = _characters(path)
        if not (lacking := [char for char in title if ord(char) not in known]):
            return path
    raise ValueError(
        f"the font lacks {_named(lacking[0])} in the title; --font takes one that has it"
    )


def _characters(path: Path) -> set[int]:
    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            return set(font.getBestCmap())
    except Exception as error:  # a file that is no font can fail anywhere in the parser
        raise ValueError(
            f"{path} cannot be read as a font: {getattr(error, 'strerror', error)}"
        ) from None


def _named(char: str) -> str:
    return f"{char!r} (U+{ord(char):04X} {unicodedata.name(char, 'unnamed')})"
