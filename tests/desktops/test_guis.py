"""Real GUIs on a virtual screen. SCREENSHOTS names a folder for pictures of them."""

import contextlib
import io
import os
import random
import re
import subprocess
import time
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import pytest
from support import EXECUTABLE, PATIENCE, eventually, peer

import pawnstorm

pytestmark = pytest.mark.desktop
HERE = Path(__file__).parent
PAWN_WARS = ("-variant", "pawnwars", "-xlegal")
LEVELS_OWN = chess.engine.Limit(time=60)
CORNER, SQUARE = (3, 89), 50
"""Of XBoard's board at `-size 49`, in pixels."""


@pytest.fixture(autouse=True)
def screen(request, tmp_path, monkeypatch):
    command = [peer("Xvfb"), "-displayfd", "1", "-screen", "0", "1100x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        (folder := Path(os.environ.get("SCREENSHOTS", tmp_path))).mkdir(exist_ok=True)
        monkeypatch.setenv("SHOT", str(folder / re.sub(r"\W+", "-", request.node.name[5:])))
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.chdir(tmp_path)
        yield
        server.terminate()


def shot(name):
    time.sleep(0.5)
    subprocess.run(
        [peer("import"), "-window", "root", f"{os.environ['SHOT']}-{name}.png"], check=True
    )


def xdotool(*words):
    subprocess.run([peer("xdotool"), *map(str, words)], check=True)


def xboard_command(*flags, engine=EXECUTABLE):
    quiet = ("-saveSettingsOnExit", "false", "-soundProgram", "", "-xanimate", "-size", "49")
    return [peer("xboard"), "-fcp", engine, *quiet, "-debug", "-sgf", "games.pgn", *flags]


class XBoard:
    def __init__(self, board):
        self.board, self._read = board, 0

    def expect(self, pattern):
        """The engine's next line of this kind."""

        def search():
            log = Path("xboard.debug")
            text = log.read_text(errors="replace") if log.exists() else ""
            return re.compile(f"<first : (?:{pattern})\n").search(text, self._read)

        found = eventually(search)
        self._read = found.end()
        time.sleep(0.3)
        return found

    def drag(self, move):
        for square, button in ((move[:2], "mousedown"), (move[2:4], "mouseup")):
            file, rank = "abcdefgh".index(square[0]), 8 - int(square[1])
            across, down = CORNER[0] + (file + 0.5) * SQUARE, CORNER[1] + (rank + 0.5) * SQUARE
            xdotool("mousemove", int(across), int(down), "sleep", 0.05, button, 1, "sleep", 0.05)

    def play(self, move):
        self.drag(move)
        self.board.push_uci(move)
        if not self.board.is_game_over():
            self.board.push_uci(self.expect(r"move (\S+)")[1])

    def ask_for_a_hint(self):
        """Engine, Hint."""
        xdotool("mousemove", 272, 14, "click", 1, "sleep", 0.5, "mousemove", 290, 186, "sleep", 0.2)
        xdotool("click", 1)


@contextlib.contextmanager
def xboard(board, *flags, **options):
    with subprocess.Popen(xboard_command(*flags, **options)) as process:
        try:
            gui = XBoard(board)
            gui.expect(r"pong \d+")
            time.sleep(1)
            yield gui
        finally:
            process.terminate()


def saved_games():
    text = io.StringIO(Path("games.pgn").read_text())
    return list(iter(lambda: chess.pgn.read_headers(text), None))


def saved_result():
    return eventually(lambda: Path("games.pgn").exists() and saved_games())[0]["Result"]


@pytest.mark.parametrize("variant", ["pawnwars", "chess"])
def test_xboard_by_mouse(variant):
    board = pawnstorm.PawnWarsBoard() if variant == "pawnwars" else chess.Board()
    flags = PAWN_WARS * (variant == "pawnwars")
    with xboard(board, *flags, "-firstOptions", "Level=Beginner,Seed=5", "-tc", "30") as gui:
        gui.drag("a2a5")
        if variant == "pawnwars":  # in chess, XBoard refuses it by itself
            gui.expect("Illegal move: a2a5")
        shot("illegal")
        xdotool("key", "Escape")
        gui.play("h2h3")
        xdotool("key", "ctrl+x")  # Retract Move
        eventually(lambda: ">first : remove" in Path("xboard.debug").read_text())
        board.reset()
        shot("taken-back")
        gui.ask_for_a_hint()
        assert chess.Move.from_uci(gui.expect(r"Hint: (\S+)")[1]) in board.legal_moves
        shot("hint")
        xdotool("key", "Escape")
        while not board.is_game_over():
            gui.play(pawnstorm.analyse(board, nodes=300_000).lines[0].moves[0].uci())
        gui.expect("1-0 .*")
        shot("won")
        assert saved_result() == "1-0"
    assert pawnstorm.Game.from_pgn(Path("games.pgn").read_text()).board == board


def moves_to_a_deadlock(start, options):
    """White's, after which Black has no move. A seeded level answers them alike in any protocol."""
    rng = random.Random(1)
    with chess.engine.SimpleEngine.popen_uci(EXECUTABLE) as engine:
        engine.configure(options)
        while True:
            board = start.copy()
            while not board.is_game_over():
                own = rng.choice(list(board.legal_moves))
                board.push(own if board.turn else engine.play(board, LEVELS_OWN).move)
            if not board.turn and board.occupied_co[False] and not board.queens:
                return [move.uci() for move in board.move_stack[::2]]


@pytest.mark.parametrize(("rule", "result"), [("draw", "1/2-1/2"), ("loss", "1-0")])
def test_xboard_no_move(rule, result):
    board = pawnstorm.PawnWarsBoard(start="four", no_move=rule)
    options = {"Level": "Beginner", "Seed": 5, "PawnWars Start": "four", "PawnWars No Move": rule}
    moves, given = moves_to_a_deadlock(board, options), map("{0[0]}={0[1]}".format, options.items())
    with xboard(board, *PAWN_WARS, "-firstOptions", ",".join(given)) as gui:
        for move in moves:
            gui.play(move)
        gui.expect(".*Black has no legal move}")
        assert saved_result() == result
        shot("ended")


def test_xboard_stalemate():
    Path("start.fen").write_text("7k/8/8/8/8/8/8/K5Q1 w - - 0 1\n")
    with xboard(None, "-lpf", "start.fen") as gui:
        gui.drag("g1g6")
        assert saved_result() == "1/2-1/2"
        shot("ended")


@pytest.mark.parametrize("variant", ["pawnwars", "normal", "fischerandom"])
def test_xboard_match(variant):
    flags = PAWN_WARS if variant == "pawnwars" else ("-variant", variant)
    levels = ("-firstOptions", "Level=Hard", "-secondOptions", "Level=Normal")
    match = (
        "-scp",
        EXECUTABLE,
        "-mg",
        "10",
        "-tc",
        "1",
        "-inc",
        "1",
        "-matchPause",
        "10",
        "-xexit",
    )
    subprocess.run(xboard_command(*flags, *levels, *match), timeout=5 * PATIENCE, check=True)
    games = Path("games.pgn").read_text().split("[Event ")[1:]
    assert len(games) == 10
    for text in games:
        headers = chess.pgn.read_headers(io.StringIO(f"[Event {text}"))
        board = pawnstorm.PawnWarsBoard() if variant == "pawnwars" else headers.board()
        moves = re.sub(r"(?s)\[.*?\]|\{.*?\}|\d+\.+", " ", f"[{text}").split()[:-1]
        for move in moves:
            board.push_san(move)
        assert headers["Result"] == board.result(claim_draw=True) != "*"


@pytest.mark.parametrize("flags", [(), PAWN_WARS], ids=["chess", "pawnwars"])
def test_xboard_through_uci2wb(flags):
    board = pawnstorm.PawnWarsBoard() if flags else chess.Board()
    with xboard(board, *flags, "-tc", "0:20", engine=f"{peer('uci2wb')} {EXECUTABLE}") as gui:
        gui.play("c2c4")
        shot("played")
    assert len(board.move_stack) == 2


def test_xboard_analyses():
    with xboard(chess.Board(), "-mode", "Analysis") as gui:
        gui.drag("e2e4")
        gui.expect(r"14 -?\d+ \d+ \d+ [a-h][56] .*")
        shot("lines")


def said_by(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=3 * PATIENCE)
    found = dict(re.findall(r"(?m)^(game|analysis) (.*)", done.stdout))
    assert len(found) == 2, done.stdout + done.stderr
    return found


def test_scid():
    said = said_by(peer("tkscid"), HERE / "scid.tcl", EXECUTABLE, peer("scid"))
    assert len(said["analysis"].split()) > 4 and said["game"].endswith("#")


def test_pychess():
    said = said_by("/usr/bin/python3", HERE / "pychess_driver.py", EXECUTABLE, peer("pychess"))
    assert said["game"].startswith("True True") and len(said["analysis"].split()) > 3
