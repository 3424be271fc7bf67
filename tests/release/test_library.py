"""What the release's classes and functions do with their arguments."""

import base64
import io
import pickle
import subprocess
import sys

import chess
import chess.pgn
import pytest
from release.pinned import check, sample
from release.shapes import BREAKTHROUGH, CHESS, CLASSIC, FOUR, SIX, SOLUTION, STATE, rules

from pawnstorm import Game, GameError, PawnWarsBoard, Session, Solving, solve

BAD_SWITCHES = [{"start": "nine"}, {"double_step": 1}, {"en_passant": "no"}, {"no_move": "win"}]


@pytest.mark.parametrize(
    ("settings", "variant", "switches", "fen"),
    [
        ({}, "chess", None, CHESS),
        ({"start": "Classic", **rules()}, "chess", None, CHESS),
        ({"start": "four"}, "pawnwars", rules(), FOUR),
        ({"double_step": False}, "pawnwars", rules(False, False), CLASSIC),
        ({"en_passant": False}, "pawnwars", rules(en_passant=False), CLASSIC),
        ({"no_move": "loss"}, "pawnwars", rules(no_move="loss"), CLASSIC),
        ({"variant": "chess", "start": "six", "no_move": "loss"}, "chess", None, CHESS),
        ({"variant": "pawnsonly", "no_move": "draw"}, "pawnsonly", rules(no_move="loss"), CLASSIC),
        ({"fen": SIX}, "pawnwars", rules(), SIX),
        ({"variant": "chess", "fen": SIX, "no_move": "loss"}, "pawnwars", {"no_move": "loss"}, SIX),
        ({"variant": "pawnsonly", "fen": SIX}, "pawnsonly", rules(no_move="loss"), SIX),
    ],
)
def test_which_game_the_settings_mean(settings, variant, switches, fen):
    game = Game(**settings)
    check(STATE | {"variant": variant, "rules": switches, "fen": fen}, game.state())
    assert game.variant.name == variant
    assert isinstance(game.board, PawnWarsBoard) == bool(switches)


@pytest.mark.parametrize("variant", [None, "chess", "chess960", "pawnwars", "pawnsonly"])
@pytest.mark.parametrize("switch", BAD_SWITCHES, ids=str)
def test_a_bad_switch_is_refused_in_any_game(variant, switch):
    with pytest.raises(ValueError):
        Game(variant, **switch)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: Game(colour="white"), TypeError),
        (lambda: Game("pawnwars", colour="white"), TypeError),
        (lambda: Game("chess", "easy"), TypeError),
        (lambda: PawnWarsBoard(colour="white"), TypeError),
        (lambda: PawnWarsBoard(no_move="win"), ValueError),
        (lambda: PawnWarsBoard(start="nine"), ValueError),
        (lambda: PawnWarsBoard(CHESS), ValueError),
        (lambda: Game("atomic"), ValueError),
        (lambda: Game(level="master"), ValueError),
        (lambda: Game.from_pgn("1. e4", start="four"), ValueError),
        (lambda: Game.from_link(Game().link(), colour="white"), ValueError),
        (lambda: Game().move("hello"), chess.InvalidMoveError),
        (lambda: Game().move("e5"), chess.IllegalMoveError),
        (lambda: Game.from_pgn("1. Nf3 e6 2. d4 d6").move("Nd2"), chess.AmbiguousMoveError),
        (lambda: Game().reply(), GameError),
        (lambda: Game(fen="nonsense"), GameError),
        (lambda: solve(chess.Board()), ValueError),
        (lambda: solve(BREAKTHROUGH, time=0), ValueError),
    ],
)
def test_errors_keep_their_class(call, error):
    with pytest.raises(error):
        call()


def test_a_game_error_is_a_value_error_with_a_code():
    error = GameError("no_game", "text")
    assert isinstance(error, ValueError) and (error.code, str(error)) == ("no_game", "text")


def test_a_game_against_the_computer():
    game = Game(level="Beginner", seed=5)
    assert (game.level, game.human, game.seed) == ("beginner", "white", 5)
    assert (game.take_backs, game.touch_move) == (True, False)
    assert game.move(chess.Move.from_uci("e2e4")) == chess.Move.from_uci("e2e4")
    assert game.computer_to_move and game.reply() == game.board.peek()
    assert game.board_at(0) == chess.Board() and game.can_take_back
    game.take_back()
    assert (game.board, game.ending, game.result) == (chess.Board(), None, "*")
    game.resign(chess.WHITE)
    assert (game.ending, game.ending.result) == ((False, "resignation"), "0-1")


def test_a_record_carries_the_clock():
    seconds = [0.0]
    game = Game(human="both", level="easy", clock="3+2", now=lambda: seconds[0])
    seconds[0] = 10
    game.move("e4")
    assert game.record()[1:] == (game.board, None, "both", "easy", (180, 2), (172, 180))
    again = Game.from_record(game.record()._replace(times=(5, 6)), {"now": lambda: 0})
    check({"control": "3+2", "white": 5, "black": 6, "running": "black"}, again.state()["clock"])


def test_a_session_plays_the_game_that_it_is_given():
    session = Session()
    assert session.game is None
    session.game = game = Game()
    assert session.handle({"op": "move", "move": "e4"})["state"] == game.state()
    assert game.state()["san"] == ["e4"]
    session.handle({"op": "new", "start": "four"})
    assert session.game.board.fen() == FOUR


def test_solving_a_text_or_a_board():
    check(SOLUTION, solve(BREAKTHROUGH, time=60, threads=2, hash_mb=1, book=False).as_json())
    solving = Solving(PawnWarsBoard(BREAKTHROUGH), hash_mb=1, result_only=True)
    assert not solving.solution.proven and solving.advance(60) is True
    assert (solving.solution.result, solving.solution.moves) == ("win", {})


def test_a_board_tells_its_rules():
    board = PawnWarsBoard(start="four", en_passant=False, no_move="loss")
    assert isinstance(board, chess.Board) and board.rules == (True, False, "loss")
    assert (board.fen(), board.uci_variant, board.starting_fen) == (FOUR, "pawnwars", CLASSIC)
    assert board.uci_options() == {
        "PawnWars Double Step": True,
        "PawnWars En Passant": False,
        "PawnWars No Move": "loss",
    }
    assert eval(repr(board)) == board != PawnWarsBoard(start="four")
    assert not PawnWarsBoard(None).piece_map()


@pytest.mark.parametrize("stored", sample("pickles.json"), ids=lambda stored: stored["tag"])
def test_pickled_boards_and_variant_tags_keep_their_rules(stored):
    board = pickle.loads(base64.b64decode(stored["pickle"]))
    assert board == PawnWarsBoard(stored["fen"], **stored["rules"])
    assert [move.uci() for move in board.move_stack] == stored["moves"]
    assert board.root().fen() == SIX
    assert chess.pgn.Game.from_board(board).headers["Variant"] == stored["tag"]
    read = chess.pgn.read_game(io.StringIO(f'[Variant "{stored["tag"]}"]\n\n*'))
    assert read.board().rules == board.rules


def test_a_pickle_opens_before_pawnstorm_is_imported():
    stored = sample("pickles.json")[-1]
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).fen())"
    printed = subprocess.check_output(
        [sys.executable, "-c", script], input=base64.b64decode(stored["pickle"])
    )
    assert printed.decode().strip() == stored["fen"]
