"""Every public name of the release, with its parameters."""

import dataclasses
import functools
import time

import pytest
from release.pinned import sample, signature_breaks
from release.shapes import BREAKTHROUGH, MATE_IN_ONE, THROWN_AWAY

import pawnstorm
from pawnstorm import Game

EXPORTED = "Game GameError PawnWarsBoard Session Solution Solving __version__ solve"
TUPLES = {
    "Hint": "move san reason kind square result line",
    "Threats": "moves hanging text",
    "Review": "mistakes unproven",
    "Mistake": "ply color move better kind text",
    "Span": "first last gave_away text",
    "Record": "variant board declared human level control times",
    "TimeControl": "seconds increment",
    "Ending": "winner termination",
    "Runner": "square moves_to_go",
    "Rules": "double_step en_passant no_move",
}


@functools.cache
def specimens():
    """One of each thing that a program can get hold of, by the names in names.txt."""
    timed, review = Game(clock="3+2"), Game.from_pgn(THROWN_AWAY).review()
    timed.resign()
    unprovable = Game("pawnwars", double_step=False, human="both")
    unprovable.move("a3")
    return {
        "pawnstorm": pawnstorm,
        "Game": timed,
        "GameError": pawnstorm.GameError("no_game", "text"),
        "Session": pawnstorm.Session(),
        "PawnWarsBoard": pawnstorm.PawnWarsBoard(no_move="loss"),
        "Solving": pawnstorm.Solving(BREAKTHROUGH, hash_mb=1),
        "Solution": pawnstorm.solve(BREAKTHROUGH, hash_mb=1),
        "Runner": pawnstorm.solve("8/7p/8/P7/8/8/8/8 w", hash_mb=1).race["white"][0],
        "Rules": pawnstorm.PawnWarsBoard().rules,
        "Hint": Game(fen=MATE_IN_ONE).hint(0.05),
        "Threats": Game(fen=MATE_IN_ONE).threats(),
        "Review": review,
        "Mistake": review.mistakes[0],
        "Span": unprovable.review(0.001).unproven[0],
        "Record": timed.record(),
        "TimeControl": timed.record().control,
        "Ending": timed.ending,
        **{name: Game(name).variant for name in ("chess", "chess960", "pawnwars", "pawnsonly")},
    }


def test_the_package_exports_its_names():
    assert set(EXPORTED.split()) <= set(pawnstorm.__all__) & set(dir(pawnstorm))
    assert isinstance(pawnstorm.__version__, str)


@pytest.mark.parametrize("line", sample("names.txt").splitlines(), ids=lambda x: x.split("(")[0])
def test_name(line):
    """A line is an attribute, a method with its parameters, or with (...) a method of any."""
    path, is_called, parameters = line.removesuffix(")").partition("(")
    owner, name = path.split(".")
    found = getattr(specimens()[owner], name)
    if not is_called:
        assert isinstance(found, type) or not callable(found)
    elif parameters == "...":
        assert callable(found)
    else:
        assert signature_breaks(eval(f"lambda {parameters}: 0", {"time": time}), found) == []


@pytest.mark.parametrize("name", TUPLES)
def test_tuples_unpack_as_they_did(name):
    found, fields = specimens()[name], TUPLES[name].split()
    values = [getattr(found, field) for field in fields]
    assert isinstance(found, tuple) and list(found) == values
    assert list(found._asdict())[: len(fields)] == fields
    assert getattr(found._replace(**{fields[0]: "other"}), fields[0]) == "other"


def test_a_solution_is_a_frozen_dataclass():
    solution = specimens()["Solution"]
    assert isinstance(solution, pawnstorm.Solution)
    assert not dataclasses.replace(solution, result=None).proven
    with pytest.raises(dataclasses.FrozenInstanceError):
        solution.result = None


def test_class_methods_need_no_game():
    game = Game("pawnwars", start="six", level="hard")
    twins = (
        Game.from_link(link=game.link()),
        Game.from_pgn(pgn=game.pgn(), number=1),
        Game.from_record(record=game.record(), settings={}),
    )
    assert [twin.state() for twin in twins] == [game.state()] * 3
