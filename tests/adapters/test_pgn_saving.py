"""A game that is opened and saved comes back whole."""

import copy
import io
import pickle

import chess.pgn
import pytest
from support import data

from pawnstorm import Game, GameError, Session
from pawnstorm.adapters.common.text import read_text
from pawnstorm.adapters.formats.pgn import read_games, split_games, write_tree

ANNOTATED = """[Event "Club \\"A\\""]
[Date "1999.01.02"]
[White "Ann\u200c"]
[Black "?"]
[Result "0-1"]
[PlyCount "4"]
[Termination "Bob won on time"]

{Before} 1. e4! {two

lines {and a brace} {[%clk 0:01:00]} (1. d4 d5 (1... Nf6 $14) 2. c4) ({Or} $140 1. c4 -- 2. d4)
1... e5 2. Nf3 Nc6?! {The end} (2... d6) 0-1
"""


def seen_by_python_chess(text):
    game = chess.pgn.read_game(io.StringIO(text))
    assert not game.errors

    def outline(node):
        before = getattr(node, "starting_comments", []), getattr(node, "starting_nags", set())
        return node.move, before, node.nags, node.comments, [*map(outline, node.variations)]

    return dict(game.headers), outline(game)


def moves_of(game):
    return " ".join(game.pgn().split("\n\n", 1)[1].split())


def test_all_is_kept():
    game, (read,) = Game.from_pgn(ANNOTATED), read_games(ANNOTATED)
    twins = [game, pickle.loads(pickle.dumps(game)), Game.from_record(game.record(), {})]
    for text in (*(twin.pgn() for twin in twins), write_tree(read.tree, read.tags)):
        assert seen_by_python_chess(text) == seen_by_python_chess(ANNOTATED)


@pytest.mark.parametrize(
    "name", ["chessbase-empty-line", "cutechess-fischerrandom", "kasparov-deep-blue-1997"]
)
def test_outside_files_are_kept(name):
    for source in split_games(read_text(data(f"pgn/{name}.pgn"))):
        game = copy.deepcopy(Game.from_pgn(source.text))
        assert seen_by_python_chess(game.pgn()) == seen_by_python_chess(source.text)


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        ("1. e4 ; a } b\ne5 1-0 {resigned}", "1. e4 { a ) b } 1... e5 { resigned } 1-0"),
        ('{Title}\n[Site "x"] 1. e4 *\n\n{Last}', "{ Title } 1. e4 { Last } *"),
        ("1. e4+= f5 2. Qh5+= g6+-", "1. e4 $14 f5 2. Qh5+ $10 g6 $18 *"),
        ("1. e4 (best by test) e5", "1. e4 { (best by test) } 1... e5 *"),
        ("1. e4 ({only a note}) e5 ()", "1. e4 { only a note } 1... e5 *"),
        ("1. Sf3 {Sf3!} (1. Sc3 1-0)", "1. Nf3 { Sf3! } ( 1. Nc3 { 1-0 } ) *"),
        ("1. f3 e5 2. g4 Qh4# *", "1. f3 e5 2. g4 Qh4# *"),
        ("1. f3 e5 2. g4 Qh4#", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. e4 {\x1b[2J}", "1. e4 { [2J } *"),
    ],
)
def test_notes_as_people_type_them(text, saved):
    game = Game.from_pgn(text)
    assert (moves_of(game), game.problems) == (saved, [])


def test_a_bad_variation_is_named_and_kept_as_a_comment():
    text = "1. e4 (1. d4 d5\n(1... Ke7 {no}) 2. c4) e5"
    game = Game.from_pgn(text)
    assert moves_of(game) == "1. e4 ( 1. d4 d5 { (1... Ke7 (no)) } 2. c4 ) 1... e5 *"
    (problem,) = Session().handle({"op": "open", "pgn": text})["problems"]
    assert [problem] == game.problems and "line 2: a variation is kept as a comment" in problem


@pytest.mark.parametrize(
    "tags",
    [
        '[Variant "Freestyle"][FEN "r3k1r1/8/8/8/8/8/P7/R3K1R1 w KQkq - 0 1"]',
        '[FEN "r3k1r1/8/8/8/8/8/P7/R3K1R1 w GAga - 0 1"]',
        '[Variant "Odds Chess"][FEN "4k3/8/8/8/8/8/P7/4K3 white"]',
        '[FEN "8/p7/8/8/8/8/P7/8 w"]',
        '[FEN ""][SetUp "1"]',
    ],
)
def test_the_start_is_written_so_that_others_find_it(tags):
    game = Game.from_pgn(f"{tags} 1. a3 {{x}}")
    board = chess.pgn.read_game(io.StringIO(game.pgn())).end().board()
    assert (board, board.chess960) == (game.board, game.board.chess960)


def test_playing_on_changes_only_what_it_must():
    game = Game.from_pgn(ANNOTATED, human="white", level="easy")
    game.take_back()
    game.move("d4")
    tags, _ = seen_by_python_chess(game.pgn())
    assert tags == seen_by_python_chess(ANNOTATED)[0] | {
        "Black": "Pawnstorm Easy",
        "Result": "*",
        "PlyCount": "3",
        "Termination": "unterminated",
        "PawnstormFormat": "1",
        "PawnstormHuman": "white",
        "PawnstormLevel": "easy",
    }
    assert moves_of(game).endswith("2. d4 ( 2. Nf3 Nc6 $6 { The end } ( 2... d6 ) ) *")
    assert Game.from_pgn(game.pgn()).state() == game.state()


def test_no_note_is_lost_to_a_take_back():
    game = Game.from_pgn("1. e4 {a} ({b} 1. d4) e5 {c} 2. Nf3")
    expected = [
        "1. e4 { a } ( { b } 1. d4 ) 1... e5 { c } *",
        "1. e4 { a } ( 1. e4 e5 { c } 2. Nf3 ) ( { b } 1. d4 ) *",
        "{ 1. e4 ( a ) ( ( b ) 1. d4 ) 1... e5 ( c ) 2. Nf3 } *",
    ]
    for text in expected:
        game.take_back()
        assert moves_of(game) == text
    game.move("d4")
    assert moves_of(game) == "1. d4 { b } ( 1. e4 { a } 1... e5 { c } 2. Nf3 ) *"


def test_a_stand_in_follows_the_level_and_a_name_can_change():
    game = Game.from_pgn(Game(level="easy").pgn(), level="hard", white="Ann")
    assert '[White "Ann"]\n[Black "Pawnstorm Hard"]' in game.pgn()


@pytest.mark.parametrize("elo", [None, 2600])
@pytest.mark.parametrize("take_backs", [True, False])
@pytest.mark.parametrize("touch_move", [True, False])
def test_the_switches_are_kept(elo, take_backs, touch_move):
    game = Game(elo=elo, take_backs=take_backs, touch_move=touch_move)
    for twin in (Game.from_link(game.link()), Game.from_pgn(game.pgn())):
        assert (twin.elo, twin.take_backs, twin.touch_move) == (elo, take_backs, touch_move)
    version = "2" if elo or touch_move or not take_backs else "1"
    assert game.link()[0] == version and f'[PawnstormFormat "{version}"]' in game.pgn()
    anew = Game.from_pgn(Game.from_pgn(game.pgn(), take_backs=True, touch_move=False).pgn())
    assert anew.take_backs and not anew.touch_move


def test_a_damaged_switch_is_refused():
    with pytest.raises(GameError, match="PawnstormTouchMove must be one of on, off"):
        Game.from_pgn('[PawnstormTouchMove "maybe"] *')
