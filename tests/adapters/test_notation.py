import random

import chess
import pytest
from support import data

from pawnstorm import PawnWarsBoard
from pawnstorm.adapters.common.text import decoded, read_text
from pawnstorm.adapters.formats.notation import read_move
from pawnstorm.adapters.formats.pgn import read_games, write_game

CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PAWN_OR_BISHOP = "4k3/8/8/8/2n5/1P6/4B3/4K3 w - - 0 1"
GAME = '[White "Andr\xe9"]\n[Result "1-0"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n'


@pytest.mark.parametrize(
    ("fen", "texts", "move"),
    [
        (chess.STARTING_FEN, ["e4", "E4", "e2e4", "e2-e4", " E2 E4 ", "Pe4", "e4!?"], "e2e4"),
        (chess.STARTING_FEN, ["Nf3", "nf3", "NF3", "Ng1-f3", "g1f3", "\u2658f3"], "g1f3"),
        (chess.STARTING_FEN, ["b1c3", "B1C3", "Nbc3"], "b1c3"),
        (chess.STARTING_FEN, ["b4", "B4", "b2b4"], "b2b4"),
        (chess.STARTING_FEN, ["Pf3", "F2f3", "\u2659f3"], "f2f3"),
        (CASTLES, ["0-0", "O-O", "o-o", "OO", "e1g1", "e1h1", "Kg1"], "e1g1"),
        (CASTLES, ["0-0-0", "O-O-O+", "e1c1"], "e1c1"),
        (PAWN_OR_BISHOP, ["bxc4", "bc4", "b3c4"], "b3c4"),
        (PAWN_OR_BISHOP, ["Bxc4", "Bc4"], "e2c4"),
        (PAWN_OR_BISHOP, ["bf3", "BF3"], "e2f3"),
        ("4k3/P7/8/8/8/8/8/4K3 w - - 0 1", ["a8=N", "a8n", "a7a8n", "a8(N)"], "a7a8n"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", ["exd6", "exd6 e.p.", "ed6"], "e5d6"),
    ],
)
def test_moves_as_people_type_them(fen, texts, move):
    assert {text: read_move(chess.Board(fen), text).uci() for text in texts} == dict.fromkeys(
        texts, move
    )


@pytest.mark.parametrize(
    ("fen", "text", "why"),
    [
        ("4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", "leaves your king in check"),
        ("4k3/4r3/8/8/8/8/P7/4K3 w - - 0 1", "a3", "leaves your king in check"),
        ("4k3/3r4/8/8/8/8/8/4K3 w - - 0 1", "Kd1", "puts your king in check"),
        (chess.STARTING_FEN, "e2e5", "pawn on e2 cannot move to e5"),
        (chess.STARTING_FEN, "e2d3", "diagonally only to capture"),
        (chess.STARTING_FEN, "f1c4", "bishop on f1 is blocked"),
        (chess.STARTING_FEN, "e7e5", "White's turn"),
        (chess.STARTING_FEN, "e3e4", "no piece on e3"),
        (chess.STARTING_FEN, "Nd2", "your own pawn on d2"),
        (chess.STARTING_FEN, "Ne4", "no knight of yours"),
        (chess.STARTING_FEN, "e4=Q", "cannot make a queen"),
        (chess.STARTING_FEN, "0-0", "in the way"),
        (chess.STARTING_FEN, "hello", "not a move"),
        (chess.STARTING_FEN, "0000", "not a move"),
        ("4kr2/8/8/8/8/8/8/4K2R w K - 0 1", "0-0", "through check"),
        ("4k3/4r3/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "out of check"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1", "0-0", "has moved"),
        (chess.STARTING_FEN, "Ka1", "your own rook on a1 is in the way"),
        (CASTLES, "Ka1", "your own rook on a1 is in the way"),
        (CASTLES, "Ke1", "king on e1 is there already"),
        ("4k3/8/8/8/8/8/8/RK6 w - - 0 1", "b1a1", "your own rook on a1"),
        ("4k3/8/8/8/8/8/8/7K w - - 0 1", "Kc1", "king on h1 cannot move to c1"),
        (chess.STARTING_FEN, "Cc3", "not a move"),
        ("4k3/8/8/4p2Q/3P4/8/8/4K3 w - - 0 1", "Dxe5", "could be dxe5 or, from French, Qxe5"),
        ("4k3/8/8/8/8/8/8/1N2KN2 w - - 0 1", "Nd2", "Nfd2 or Nbd2"),
        ("4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a8", "a8=Q or"),
    ],
)
def test_a_refused_move_says_why(fen, text, why):
    with pytest.raises(ValueError, match=why):
        read_move(chess.Board(fen), text)


def test_every_legal_move_reads_back():
    rng = random.Random(1)
    for board in (chess.Board(), chess.Board.from_chess960_pos(77), PawnWarsBoard()):
        while not board.is_game_over() and board.ply() < 150:
            for move in board.legal_moves:
                for text in (board.san(move), board.lan(move), move.uci()):
                    assert read_move(board, text) == move, (board.fen(), text)
            board.push(rng.choice(list(board.legal_moves)))
        (game,) = read_games(write_game(board, {}))
        assert game.board == board and game.board.move_stack == board.move_stack


@pytest.mark.parametrize(
    "name",
    [
        "chessbase-empty-line",
        "cutechess-fischerrandom",
        "kasparov-deep-blue-1997",
        "uci-moves",
        "utf8-bom",
    ],
)
def test_outside_files_read_as_python_chess_reads_them(name):
    path = data(f"pgn/{name}.pgn")
    with path.open(encoding="utf-8") as file:
        expected = [game.end().board() for game in iter(lambda: chess.pgn.read_game(file), None)]
    assert [game.board for game in read_games(read_text(path))] == expected != []


@pytest.mark.parametrize(
    ("name", "cause"),
    [("anastasian-lewis", r"41\.\.\. 'Z0'"), ("antichess-programfox", "Antichess")],
)
def test_outside_files_that_are_refused(name, cause):
    with pytest.raises(ValueError, match=cause):
        list(read_games(read_text(data(f"pgn/{name}.pgn"))))


@pytest.mark.parametrize(
    "saved",
    [
        GAME.encode("utf-8-sig"),
        GAME.encode("latin-1"),
        GAME.replace("\n", "\r\n").encode("utf-16"),
        GAME.replace("\n", "\r").encode(),
        GAME.replace(" 3.", "\n\n\n3.").encode(),
        GAME.replace("White", "WHITE").replace("Nc6", "nc6").replace(". ", ".").encode(),
        GAME.replace("e5", "e5 {a (note} (1... c5 (1... e6 2. d4) 2. Nf3) $1 +-").encode(),
    ],
)
def test_pgn_as_people_save_it(saved):
    (game,) = read_games(decoded(saved))
    assert game.board.is_checkmate() and game.tags["White"] == "Andr\xe9"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GAME.replace("Bc4", "Lc4"), "line 4: bad move 2. 'Lc4'"),
        (GAME.replace("e5", "e5 {"), "line 4: a comment is never closed"),
        (GAME.replace("e5", "e5 ("), "never closed"),
        (GAME.replace('"1-0"', "1-0"), "line 2: a tag must"),
        (GAME + '\n[FEN "8/8 w"]\n*', "line 6: a position has 8 ranks"),
    ],
)
def test_a_bad_game_is_never_read_as_another(text, cause):
    with pytest.raises(ValueError, match=cause):
        list(read_games(text))


def test_text_stays_text_in_tags_and_comments():
    name = 'a"] [Result "0-1"]\\'
    text = write_game(chess.Board(), {"White": name, "Black": "b\nc"}, {0: "} 1. e4 {"})
    (game,) = read_games(text)
    assert (game.tags["White"], game.tags["Black"], game.tags["Result"]) == (name, "b c", "*")
    assert not game.board.move_stack
