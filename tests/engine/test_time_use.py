import itertools
import math

import pytest

from pawnstorm.engine.chess.patience import Patience
from pawnstorm.engine.records import Limits, Line, Report, Score, TimeLeft
from pawnstorm.engine.timing import allowance


def allowed(seconds, increment, moves_to_go=None):
    return allowance(Limits(clock=TimeLeft(seconds, increment, moves_to_go), overhead=0.01))


def patience_after(scores, moves="aaaaaa", effort=0.7):
    reports = [Report((Line(Score(s), (move,)),)) for s, move in zip(scores, moves, strict=True)]
    patience = Patience()
    for earlier, latest in itertools.pairwise(reports):
        patience.follow(earlier, latest, effort)
    return patience.share


@pytest.mark.parametrize("moves_to_go", [None, 1, 2, 40])
@pytest.mark.parametrize("increment", [0, 0.01, 30])
@pytest.mark.parametrize("seconds", [-5, 0, 0.005, 0.2, 600])
def test_time_allowed_is_always_on_the_clock(seconds, increment, moves_to_go):
    target, most = allowed(seconds, increment, moves_to_go)
    assert 0 <= target <= most <= max(seconds - 0.01, 0)
    assert target > 0 or seconds < 0.01
    assert allowance(Limits()) == (math.inf, math.inf)


@pytest.mark.parametrize(("seconds", "increment"), [(1, 0.02), (5, 0.05), (180, 2), (10, 30)])
def test_a_reserve_outlasts_a_game_of_the_longest_thoughts(seconds, increment):
    for _ in range(300):
        seconds -= allowed(seconds, increment)[1] + 0.01
        assert seconds > 0.01
        seconds += increment


def test_increments_are_spent_ahead_unless_the_moves_are_counted():
    def worth_of_increment(moves_to_go):
        return allowed(180, 2, moves_to_go)[0] - allowed(180, 0, moves_to_go)[0]

    assert worth_of_increment(None) > 2 * worth_of_increment(40) > 0


def test_a_move_without_a_rival_comes_soon_but_not_at_once():
    assert 0.1 < patience_after([20] * 6, effort=1) < 0.4
    assert patience_after([20] * 6, effort=0.2) > 1.5


def test_doubt_earns_time_and_fades():
    calm = patience_after([20] * 6)
    assert calm < patience_after([20] * 6, "abbbbb") < patience_after([20] * 6, "aaaaab")
    assert calm < patience_after([60, *[20] * 5]) < patience_after([*[60] * 5, 20])
    assert patience_after([*[20] * 5, 60]) < patience_after([*[60] * 5, 20])


def test_a_mate_score_does_not_make_patience_endless_or_negative():
    for mate in (-31_990, 31_990):
        assert 0 < patience_after([0, mate] * 3, "ababab", effort=0) < 5
