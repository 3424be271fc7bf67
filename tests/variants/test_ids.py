import pytest

from pawnstorm import Game
from pawnstorm.adapters.exercises.sheets import make_sheet
from pawnstorm.adapters.tournament.settings import read_tournament
from pawnstorm.variants import VARIANTS, Variant, rule_sets, variant_of

IDS = {
    "Chess",
    "Chess960",
    "Pawn wars",
    "Pawn wars, no move loses",
    "Pawn wars, no en passant",
    "Pawn wars, no en passant, no move loses",
    "Pawn wars, no double step",
    "Pawn wars, no double step, no move loses",
}


def test_ids_never_change():
    assert {variant.id for variant in rule_sets()} == IDS


def test_a_board_tells_its_variant():
    for variant in rule_sets():
        assert variant_of(variant.board()).id == variant.id


@pytest.mark.parametrize(
    "settings", [{"variant": "chess"}, {"variant": "pawnwars", "no_move": "loss"}]
)
def test_nothing_stored_depends_on_the_wording(settings, monkeypatch):
    def stored():
        game = Game(**settings)
        assert Game.from_link(game.link()).variant == game.variant
        tournament = read_tournament({"players": ["easy", "hard"], **settings})
        exercises = make_sheet(3, 4, **settings).as_json()["exercises"]
        return game.link(), game.pgn(), tournament.identity(), exercises

    before = stored()
    monkeypatch.setattr(Variant, "describe", lambda variant: "Other words")
    for kind in VARIANTS.values():
        monkeypatch.setattr(kind, "title", "Another title")
    assert stored() == before and Game(**settings).variant.describe() == "Other words"


def test_a_new_game_does_not_inherit_an_id():
    for kind in VARIANTS.values():
        assert type("New", (kind,), {"name": "new"})().id.split(";")[0] == "new"
