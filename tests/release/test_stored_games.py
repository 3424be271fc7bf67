"""The release's link codes and saved games open whole, and again once they are written anew."""

import pytest
from release.pinned import check, sample

from pawnstorm import Game

LINKS, SAVED = sample("links.json"), sample("saved.json")


@pytest.mark.parametrize("stored", LINKS, ids=lambda stored: stored["link"][:16])
def test_link(stored):
    game = Game.from_link(stored["link"])
    check(stored["state"], game.state())
    check(stored["state"], Game.from_link(game.link()).state())


@pytest.mark.parametrize(
    "form", ["https://example.org/club/#game={}", "https://example.org/#{}", ' "{}"\n', "<{}>"]
)
def test_a_link_as_it_is_pasted(form):
    check(LINKS[0]["state"], Game.from_link(form.format(LINKS[0]["link"])).state())


@pytest.mark.parametrize("number", range(1, len(SAVED) + 1))
def test_saved_game(number):
    game = Game.from_pgn(sample("saved.pgn"), number, now=lambda: 0)
    check(SAVED[number - 1]["state"], game.state())
    check(SAVED[number - 1]["state"], Game.from_pgn(game.pgn(), now=lambda: 0).state())
