"""The core's files are included into one, so no compiler sees which of them leans on which."""

import functools
import re

import pytest
from support import ROOT

CORE = ROOT / "engine" / "core"
FILES = [
    (CORE / name).resolve()
    for name in re.findall(r'include "(.*)"', (CORE / "_core.pxi").read_text())
]


def code_of(path):
    return re.sub(r'(?s:""".*?""")|"[^"\n]*"|#.*', "", path.read_text())


@functools.cache
def defined(path):
    code = code_of(path)
    names = re.findall(r"(?m)^(?:cdef|ctypedef) (?:[\w*\[\] <]+ )?(\w+)\s*(?:[(:=]|$)", code)
    names += re.findall(r"(?m)^(\w+) = ", code)
    for kind, block in re.findall(r"(?m)^cdef (enum|extern).*\n((?:    .*\n)+)", code):
        names += re.findall(r"(?m)^    (\w+)" if kind == "enum" else r"(\w+) +(?:\(|$)", block)
        names += re.findall(r"(?m)^    const \w+ (\w+)", block)
    return set(names) - {"enum", "nogil"}


def used(path, other):
    """Names of local variables are in lower case, so such a name counts only where it is called."""
    code = re.sub(r"\bdef \w+|cdef \w+ \w+\(", "", code_of(path))
    found = re.findall(r"(?<![\w.])([A-Z]\w*|\w+(?=\())", code)
    return set(found) & defined(other) - defined(path)


def label(path, other):
    folder = other.parent.name
    return other.stem if folder in (path.parent.name, "engine") else f"{folder}/{other.stem}"


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_file_names_what_it_uses(path):
    stated = dict(re.findall(r"(?m)^# Uses (\S+): (.*?)(?:, \.\.\.)?$", path.read_text()))
    actual = {label(path, other): used(path, other) for other in FILES if used(path, other)}
    assert stated.keys() == actual.keys()
    assert all(set(stated[name].split(", ")) <= actual[name] for name in stated)


def test_the_two_games_use_nothing_of_each_other():
    games = {path: re.sub("engine|syzygy|human", "chess", path.parent.name) for path in FILES}
    assert set(games.values()) == {"core", "chess", "pawnwars"}
    crossing = [
        (path.name, used(path, other))
        for path in FILES
        for other in FILES
        if games[other] not in ("core", games[path]) and used(path, other)
    ]
    assert crossing == []
