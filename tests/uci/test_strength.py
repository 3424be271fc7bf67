"""The options that weaken the engine, or slow it down."""

import time

import pytest
from support import Client

from pawnstorm.engine.levels import Strength

POSITION = "position startpos moves e2e4 e7e5 g1f3 b8c6 f1c4"


def set_to(**options):
    return [f"setoption name {name.replace('__', ' ')} value {to}" for name, to in options.items()]


def choices(**options):
    """The move and its nodes, under several seeds."""
    with Client() as engine:
        engine.sync(*set_to(**options))
        ends = [
            engine.go(*set_to(Seed=seed), "ucinewgame", POSITION, "go nodes 30000")[-2:]
            for seed in range(1, 7)
        ]
    return [(info.split(" nodes ")[1].split()[0], best) for info, best in ends]


def test_skill_levels_spread_over_the_ratings():
    ratings = [Strength.of_skill(skill).elo for skill in range(21)]
    assert ratings[0] == 400 and ratings[19:] == [2600, None]
    assert ratings[:20] == sorted(set(ratings[:20]))


def test_which_option_wins():
    full, beginner, easy = choices(), choices(Level="Beginner"), choices(Level="Easy")
    assert len({tuple(full), tuple(beginner), tuple(easy)}) == 3
    assert choices(Skill__Level=20) == full and choices(Skill__Level=0) == beginner
    assert choices(Level="Easy", Skill__Level=20) == choices(Level="Easy", Skill__Level=0) == easy
    assert choices(UCI_Elo=800, Skill__Level=0) == beginner
    assert choices(UCI_LimitStrength=True, UCI_Elo=400, Level="Easy", Skill__Level=9) == beginner


def test_the_least_thinking_time_is_waited_out():
    with Client() as engine:
        engine.sync(*set_to(Level="Easy", Minimum__Thinking__Time=300))
        started = time.perf_counter()
        engine.go("go wtime 600000 btime 600000")
        assert time.perf_counter() - started >= 0.3


@pytest.mark.parametrize(
    "commands",
    [["go movetime 20"], ["go wtime 200 btime 200"], ["go depth 1", "stop"], ["go mate 1"]],
)
@pytest.mark.timeout(50)
def test_but_never_against_a_clock_or_a_stop(commands):
    with Client() as engine:
        assert not engine.sync(*set_to(Minimum__Thinking__Time=60_000))
        assert engine.go(*commands)[-1].startswith("bestmove ")
