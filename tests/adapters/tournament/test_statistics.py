import json
import random

import pytest
from support import data

from pawnstorm.adapters.tournament.ratings import fit_ratings
from pawnstorm.adapters.tournament.statistics import Sprt, estimate, score_of


def simulated_pair(elo, rng):
    """Half points. An opening favours one colour, which ties the two games together."""
    bias, halves = rng.uniform(-0.15, 0.15), 0
    for score in (score_of(elo) + bias, score_of(elo) - bias):
        roll = rng.random()
        halves += 2 if roll < score - 0.1 else 1 if roll < score + 0.1 else 0
    return halves


def simulated_match(elo, count, rng):
    results = [simulated_pair(elo, rng) for _ in range(count)]
    return [results.count(halves) for halves in range(5)]


def test_outside_figures():
    cases = json.loads(data("match-statistics.json").read_text())
    for case in cases["elo"]:
        found = estimate(case["pairs"])
        assert (found.elo, found.error) == pytest.approx((case["elo"], case["error_95"]), abs=0.006)
        expected = case["likelihood_of_superiority"]
        assert found.likelihood_of_superiority == pytest.approx(expected, abs=1e-4)
    for case in cases["sprt"]:
        ratio = Sprt(case["elo0"], case["elo1"], case["model"]).log_likelihood_ratio(case["pairs"])
        assert ratio == pytest.approx(case["log_likelihood_ratio"], abs=0.011)


@pytest.mark.parametrize(("elo", "pairs"), [(0, 50), (40, 100), (-150, 100)])
@pytest.mark.slow
def test_the_interval_covers_the_truth(elo, pairs):
    rng = random.Random(1)
    found = [estimate(simulated_match(elo, pairs, rng)) for _ in range(2000)]
    covered = sum(one.low <= elo <= one.high for one in found) / len(found)
    print(f"covered {covered:.1%}")
    assert 0.93 <= covered <= 0.97


@pytest.mark.parametrize(("elo", "right"), [(0, "H0"), (50, "H1")])
@pytest.mark.slow
def test_sprt_keeps_its_error_rates(elo, right):
    sprt, rng, wrong, runs = Sprt(0, 50), random.Random(2), 0, 500
    for _ in range(runs):
        pairs = [0] * 5
        while not (verdict := sprt.verdict(pairs)):
            pairs[simulated_pair(elo, rng)] += 1
        wrong += verdict != right
    print(f"wrong {wrong / runs:.1%}")
    assert 0.02 <= wrong / runs <= 0.07


def test_a_sweep_gives_a_bound():
    won, lost, drawn = (
        estimate(pairs) for pairs in ([0, 0, 0, 0, 50], [50, 0, 0, 0, 0], [0, 0, 9, 0, 0])
    )
    assert (won.elo, won.high, str(won)) == (None, None, "above +446")
    assert lost.high == pytest.approx(-won.low) and str(lost) == "below -446"
    assert str(estimate([0, 0, 0, 0, 2])) == "too few games"
    assert drawn.elo == 0 < drawn.error
    assert estimate([0, 0, 0, 1, 49]).error < 1000 and estimate([0] * 5) is None
    for model in ("logistic", "normalized"):
        assert Sprt(0, 15, model).verdict([0, 0, 0, 0, 200]) == "H1"


@pytest.mark.slow
def test_ratings_of_many_players_cover_the_truth():
    truth, rng, covered = [60, 0, -60], random.Random(3), []
    for _ in range(300):
        pairings = {
            (a, b): simulated_match(truth[a] - truth[b], 60, rng)
            for a, b in ((0, 1), (0, 2), (1, 2))
        }
        ratings = fit_ratings(3, pairings)
        covered += [
            abs(elo - true) <= error for (elo, error, _), true in zip(ratings, truth, strict=True)
        ]
    assert 0.92 <= sum(covered) / len(covered) <= 0.98
    best, worst = fit_ratings(2, {(0, 1): [0, 0, 0, 0, 5000]})
    assert 500 < best.elo < 1500 and worst.elo == pytest.approx(-best.elo)
