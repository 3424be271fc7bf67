"""The margins in the core's sources: the members of each enum whose comment says `tunable`."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from pawnstorm.adapters.common.files import replace_file

ENGINE = Path(__file__).parents[2] / "engine"
_ENUM = re.compile(r"^cdef enum: +# tunable.*\n((?: .*\n)+)", re.MULTILINE)
_MEMBER = re.compile(r"^    (\w+) = (-?\d+)(?: +(#.*))?$", re.MULTILINE)
_COMMENT_COLUMN = 32


def _sources(engine: Path) -> dict[Path, str]:
    texts = {path: path.read_text("utf-8") for path in sorted((engine / "chess").glob("*.pyx"))}
    return {path: text for path, text in texts.items() if _ENUM.search(text)}


def margins(engine: Path = ENGINE) -> dict[str, int]:
    members = "".join(body for text in _sources(engine).values() for body in _ENUM.findall(text))
    return {name: int(value) for name, value, _ in _MEMBER.findall(members)}


def copy_with_variables(folder: Path, build: str) -> Path:
    """Returns the copy's main file. Its core has `MARGINS` and `set_margin` too."""
    shutil.copytree(ENGINE, folder, ignore=shutil.ignore_patterns("*.bin", "*.so", "*.py*[!x]"))
    for path, text in _sources(folder).items():
        replace_file(path, _ENUM.sub(lambda enum: _MEMBER.sub(r"cdef int \1 = \2", enum[1]), text))
    main, values = folder / "core" / f"_core_{build}.pyx", margins()
    setter = [
        "def set_margin(name, int value):",
        f"    global {', '.join(values)}",
        *(f"    if name == '{name}': {name} = value" for name in values),
        "    fill_reductions()",
    ]
    replace_file(main, "\n".join([main.read_text("utf-8"), f"MARGINS = {values}", *setter, ""]))
    return main


def write_margins(values: Mapping[str, int], engine: Path = ENGINE) -> None:
    """Raises ValueError, and writes nothing, if one of them is no margin."""

    def rewritten(member: re.Match[str]) -> str:
        line = f"    {member[1]} = {values.get(member[1], member[2])}"
        return f"{line:<{_COMMENT_COLUMN - 2}}  {member[3]}" if member[3] else line

    if unknown := values.keys() - margins(engine).keys():
        raise ValueError(f"the search has no margin {min(unknown)}")
    for path, text in _sources(engine).items():
        replace_file(path, _ENUM.sub(lambda enum: _MEMBER.sub(rewritten, enum[0]), text))
