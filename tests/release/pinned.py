"""Compares what the program gives now with what a release gave. Additions are allowed."""

import inspect
import json
import types
from inspect import Parameter
from pathlib import Path
from typing import NamedTuple

SAMPLES = Path(__file__).with_name("samples")
_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_STARRED = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def sample(name):
    text = (SAMPLES / name).read_text(encoding="utf-8")
    return json.loads(text) if name.endswith(".json") else text


class Each(NamedTuple):
    """A list that is not empty, whose items all fit."""

    item: object


def differences(pinned, found, path=""):
    """A pin is a value, a type, `Each`, a list of pins, or a dict of them that may have grown."""
    if isinstance(pinned, Each) and isinstance(found, list) and found:
        pinned = [pinned.item] * len(found)
    if isinstance(pinned, dict) and isinstance(found, dict):
        missing = [f"{path}/{key} is missing" for key in pinned if key not in found]
        parts = [(key, pinned[key], found[key]) for key in pinned if key in found]
    elif isinstance(pinned, list) and isinstance(found, list) and len(pinned) == len(found):
        missing, parts = [], zip(range(len(found)), pinned, found, strict=True)
    else:
        return [] if _fits(pinned, found) else [f"{path} is {found!r}, not {pinned!r}"]
    return missing + [text for key, *pair in parts for text in differences(*pair, f"{path}/{key}")]


def _fits(pinned, found):
    if isinstance(pinned, type | types.UnionType):
        return type(found) in getattr(pinned, "__args__", [pinned])
    return pinned == found and isinstance(pinned, bool) == isinstance(found, bool)


def check(pinned, found):
    assert not (faults := differences(pinned, found)), "\n".join(faults)


def signature_breaks(released, current):
    """New parameters must be optional, and either last or keyword-only."""
    old, new = (inspect.signature(function).parameters for function in (released, current))

    def outline(parameters):
        return {
            each.kind if each.kind in _STARRED else name: (
                each.kind,
                place if each.kind in _POSITIONAL else None,
                repr(each.default),
            )
            for place, (name, each) in enumerate(parameters.items())
        }

    was, now = outline(old), outline(new)
    breaks = [
        f"{name}: {was[name]} became {now.get(name)}" for name in was if was[name] != now.get(name)
    ]
    if not breaks and [name for name in now if name in was] != list(was):
        breaks.append("the order has changed")
    return breaks + [
        f"{name} is new and has no default"
        for name, each in new.items()
        if name not in old and each.kind not in _STARRED and each.default is Parameter.empty
    ]
