"""Every command of the release, with the flags and defaults that its help shows."""

import re

import pytest
from support import output

import pawnstorm

RULES = "--variant --start --double-step --no-double-step --en-passant --no-en-passant --no-move"
FLAGS = {
    "bench": "",
    "session": "",
    "play": "--level --human --clock --fen --odds --odds-by --take-backs --no-take-backs"
    f" --touch-move --no-touch-move --seed --open --save {RULES}",
    "hint": f"--time=1.0 --json {RULES}",
    "review": "--game --time=10.0 --json",
    "solve": f"--time=10.0 --threads=1 --hash=256 --book --no-book --result-only --json {RULES}",
    "sheet": "--number=1 --count=6 --difficulty=easy --paper=a4 --per-page=6 --key --no-key"
    f" --key-only --title --font --out --json {RULES}",
    "puzzle": "--date --json",
    "match": "--games --out --tc --movetime --nodes --depth --gauntlet --no-gauntlet --openings"
    f" --sprt --sprt-model --draw --resign --timeout --jobs --cluster --seed --config {RULES}",
    "web": "--port=8640 --open --no-open --export",
    "serve": "--host=127.0.0.1 --port=8641 --data --public-url",
    "reset-pin": "--data",
}


def flags_in(help_text):
    """Each flag with the default shown, or with an empty text."""
    found = {}
    for entry in re.split(r"\n(?= {1,4}-)", help_text)[1:]:
        names = re.match(r"\s*(-[\w-]+(?:(?:, | / )-[\w-]+)*)", entry)[1]
        default = re.search(r"\[default:\s+([^\];]+)", entry)
        found |= dict.fromkeys(re.split(", | / ", names), default[1] if default else "")
    return found


@pytest.mark.parametrize("command", FLAGS)
def test_flags(command):
    shown = flags_in(output(command, "--help"))
    known = {*shown, *(f"{flag}={default}" for flag, default in shown.items())}
    assert {*FLAGS[command].split(), "-h", "--help"} - known == set()


def test_commands_and_version():
    assert set(FLAGS) <= set(re.findall(r"(?m)^ +([a-z-]+)  ", output("-h")))
    assert output("--version") == f"Pawnstorm {pawnstorm.__version__}\n"
