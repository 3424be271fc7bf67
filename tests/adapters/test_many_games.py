"""What an app needs to keep games: ratings, names, redo, copies, and a session of many."""

import copy
import io
import json
import pickle
import random
import time

import chess
import chess.pgn
import pytest
from support import Client, output

from pawnstorm import Game, GameError, Session
from pawnstorm.adapters.formats.pgn import write_game
from pawnstorm.adapters.session import session as sessions


class Time:
    seconds = 0

    def __call__(self):
        return self.seconds


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def played_on(game, moves=6):
    for _ in range(moves):
        game.move(game.state()["legal"][0])
        game.reply()
    return game.state()["moves"]


@pytest.mark.parametrize(
    ("elo", "level"), [(400, "beginner"), (1050, "easy"), (1100, "normal"), (2600, "expert")]
)
def test_a_rating_is_kept_beside_the_nearest_level(elo, level):
    game = Game(elo=elo)
    assert (game.state()["elo"], game.state()["level"]) == (elo, level)
    twins = [Game.from_link(game.link()), Game.from_pgn(game.pgn()), pickled(game)]
    twins.append(Game.from_record(pickled(game.record())._replace(declared=None), {}))
    assert [twin.state() for twin in twins] == [game.state()] * 4
    assert game.link()[0] == "2" and '[PawnstormFormat "2"]' in game.pgn()
    assert Game.from_link(game.link(), level="hard").elo is None
    assert Game.from_link(Game(level="hard").link(), elo=900).level == "easy"


def test_a_game_with_a_level_keeps_the_first_formats():
    game = Game(level="easy", white="guest")
    assert game.elo is None and game.link()[0] == "1" and '[PawnstormFormat "1"]' in game.pgn()


def test_setting_the_level_or_the_rating_changes_the_opponent():
    by_level, by_elo = Game(elo=2000, seed=3), Game(level="hard", seed=3)
    by_level.level, by_elo.elo = "Beginner", 400
    assert (by_level.level, by_level.elo, by_elo.level) == ("beginner", None, "beginner")
    weak = played_on(Game(level="beginner", seed=3), 3)
    assert played_on(by_level, 3) == played_on(by_elo, 3) == weak
    assert weak != played_on(Game(level="hard", seed=3), 3)
    for name, value in (("level", "wizard"), ("elo", 399), ("white", "a\nb")):
        with pytest.raises(ValueError, match=f"{name} must"):
            setattr(by_elo, name, value)
    assert by_elo.elo == 400


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"elo": 900, "level": "normal"}, "only one"),
        ({"elo": 2601}, "from 400 to 2600"),
        ({"start_number": 960}, "from 0 to 959"),
        ({"start_number": 1, "variant": "chess"}, "is for Chess960"),
        ({"start_number": 1, "fen": chess.STARTING_FEN}, "only one"),
        ({"black": "x" * 101}, "black must"),
        ({"syzygy": "nowhere"}, "is missing"),
    ],
    ids=str,
)
def test_bad_settings(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Game(**settings)


def test_a_damaged_rating_is_refused():
    game = Game(elo=900)
    with pytest.raises(GameError, match="PawnstormElo must"):
        Game.from_pgn(game.pgn().replace('"900"', '"9"'))
    with pytest.raises(GameError, match="altered"):
        Game.from_link("1" + game.link()[1:])


def test_chess960_by_number():
    assert [Game(start_number=n).board.chess960_pos() for n in (0, 518, 959)] == [0, 518, 959]


@pytest.mark.parametrize("name", ["Zo\xeb", '"] [Result "1-0', "a\\", "<b>{x}", "a\u201d] b"])
def test_names_stay_text(name):
    game = Game(white=name)
    assert Game.from_pgn(game.pgn()).state() == game.state()
    headers = chess.pgn.read_headers(io.StringIO(game.pgn()))
    assert (headers["White"], headers["Black"]) == (name, "Pawnstorm Normal")


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, "r3k3/8/8/8/8/8/8/4K2R b Kq - 0 12"])
def test_pgn_is_written_as_python_chess_writes_it(fen):
    board, rng = chess.Board(fen), random.Random(1)
    while len(board.move_stack) < 60 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    text = write_game(board, {"White": "a"}, {0: "first", 3: "x", 4: "y", 60: "last"})
    read = chess.pgn.read_game(io.StringIO(text))
    assert read.accept(chess.pgn.StringExporter()) + "\n" == text
    assert read.end().board() == board and read.end().comments == ["last"]


def test_redo_retraces_take_backs_until_a_new_move():
    game, states = Game(level="beginner", seed=1), []
    for act in (lambda: played_on(game, 1), lambda: played_on(game, 1), game.resign):
        act()
        states.append(game.state())
    game.take_back()
    game.take_back()
    game.redo()
    assert game.state() == states[0] and game.can_redo
    branch = copy.copy(game)
    game.redo()
    assert game.state() == states[2] and branch.can_redo
    played_on(branch, 1)
    with pytest.raises(GameError, match="nothing to redo"):
        branch.redo()


def test_hints_by_nodes_and_at_an_earlier_ply():
    game = Game.from_pgn("1. f3 e5 2. g4 Qh4#")
    assert game.hint(nodes=500, ply=3).san == "Qh4#"
    assert game.hint(nodes=9000, ply=0) == Game().hint(nodes=9000)
    assert Game().hint(0.01, nodes=10**12).move
    for ply, cause in ((4, "game is over"), (5, "ply must")):
        with pytest.raises(ValueError, match=cause):
            game.hint(ply=ply)


@pytest.mark.parametrize("copied", [pickled, copy.deepcopy])
@pytest.mark.parametrize("variant", ["chess960", "pawnsonly"])
def test_a_copy_is_the_whole_game_and_its_own(copied, variant):
    game = Game(variant, human="both", touch_move=True, black="guest")
    game.move("a3")
    game.move("a6")
    game.take_back()
    game.offer_draw("white")
    game.touch("a7")
    twin, before = copied(game), game.state()
    assert twin.state() == before and twin.hint(nodes=500) == game.hint(nodes=500)
    twin.redo()
    assert twin.state()["san"] == ["a3", "a6"] and game.state() == before


def test_a_copys_clock_goes_on(monkeypatch):
    now = Time()
    game = Game(clock="3+2", now=now)
    now.seconds = 10
    stored, twin = pickled(game), copy.deepcopy(game)
    now.seconds = 30
    assert [each.state()["clock"]["white"] for each in (game, twin, stored)] == [150, 150, 170]
    later = time.time() + 3600
    dumps = [pickle.dumps(Game(clock=600, now=source)) for source in (time.monotonic, lambda: 5)]
    monkeypatch.setattr(time, "time", lambda: later)
    assert [round(pickle.loads(each).state()["clock"]["white"] / 3600) for each in dumps] == [9, 9]


def test_an_error_can_cross_processes():
    error = pickled(GameError("no_game", "text"))
    assert (error.code, str(error)) == ("no_game", "text")


def test_a_session_holds_games_by_name_until_they_are_closed(monkeypatch):
    monkeypatch.setattr(sessions, "MAX_GAMES", 2)
    session = Session()

    def ask(op, game, **fields):
        reply = session.handle({"op": op, "game": game, **fields})
        return reply.get("state") if reply["ok"] else reply["error"]["code"]

    assert ask("new", "a", elo=900)["elo"] == 900 and session.game is None
    assert ask("new", "b", start="four") and ask("new", None)
    assert ask("move", "a", move="e4")["san"] == ["e4"] and ask("state", None)["san"] == []
    assert ask("new", "c") == "too_many" and ask("new", "b")["variant"] == "chess"
    assert ask("close", "a") is None and list(session.games) == ["b"]
    assert ask("state", "a") == ask("close", "a") == "no_game" and ask("new", "c")
    assert ask("close", None) is None and session.game is None
    assert {ask("new", name) for name in (7, "", ["a"], "x" * 101)} == {"bad_message"}
    assert session.handle({"op": "state", "game": "b"})["game"] == "b"


def test_play_takes_the_new_settings(tmp_path):
    settings = ("--elo", 900, "--white", "guest", "--start-number", 3, "--save", "game.pgn")
    assert "Elo 900" in output("play", *settings, stdin="e4\nback\nredo\n", cwd=tmp_path)
    game = Game.from_pgn((tmp_path / "game.pgn").read_text())
    assert (game.elo, game.white, game.board_at(0).chess960_pos()) == (900, "guest", 3)
    assert len(game.board.move_stack) == 2
    assert (
        json.loads(output("hint", "--nodes", 900, "--json"))["move"] == Game().hint(nodes=900).move
    )


def test_play_tells_of_a_failed_save_at_once(tmp_path):
    folder = tmp_path / "games"
    folder.mkdir()
    with Client("play", "--human", "both", "--save", folder / "game.pgn") as client:
        client.until("Chess")
        folder.rmdir()
        client.send("e4")
        assert "game.pgn" in client.until("The game could not be saved")[-1]
        folder.mkdir()
        client.send("e5")
        client.until("The game is saved")


def test_saving_does_not_replay_the_game(monkeypatch):
    game = Game.from_pgn("1. e4 e5 2. Nf3")
    monkeypatch.delattr(chess.Board, "push")
    assert "1. e4 e5 2. Nf3 *" in game.pgn()
