"""Whole games through the programs that people really use."""

import io
import os
import subprocess

import chess
import chess.engine
import chess.pgn
import pytest
import stockfish
from support import EXECUTABLE, PATIENCE, peer

from pawnstorm import PawnWarsBoard
from pawnstorm.engine.pawnwars.rules import RULE_SETS

BOARDS = [
    chess.Board(),
    chess.Board.from_chess960_pos(314),
    *(PawnWarsBoard(**rules._asdict()) for rules in RULE_SETS),
]


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_python_chess(board, caplog):
    board, options = board.copy(), getattr(board, "uci_options", dict)()
    with chess.engine.SimpleEngine.popen_uci(EXECUTABLE, timeout=PATIENCE) as engine:
        while not board.is_game_over(claim_draw=True):
            limit = chess.engine.Limit(nodes=4000)
            played = engine.play(board, limit, options=options, info=chess.engine.INFO_ALL)
            assert played.move in board.legal_moves and played.info["pv"][0] == played.move
            board.push(played.move)
    assert not [record for record in caplog.records if record.levelname in ("WARNING", "ERROR")]


def test_pondering_through_python_chess():
    board, limit = chess.Board(), chess.engine.Limit(white_clock=1, black_clock=1)
    with chess.engine.SimpleEngine.popen_uci(EXECUTABLE, timeout=PATIENCE) as engine:
        for turn in range(8):
            played = engine.play(board, limit, ponder=True)
            assert played.move in board.legal_moves
            board.push(played.move)
            board.push(
                played.ponder if turn % 2 and played.ponder else next(iter(board.legal_moves))
            )


def test_stockfish_wrapper():
    wrapper, board = stockfish.Stockfish(EXECUTABLE, depth=5), chess.Board()
    assert len(wrapper.get_top_moves(3, verbose=True)) == 3
    assert wrapper.get_perft(2)[0] == 400
    assert wrapper.get_evaluation()["type"] == "cp"
    wrapper.set_fen_position("4k3/8/8/8/8/8/4P3/R3K3 w Q - 0 1")
    wrapper.set_turn_perspective(False)
    lead = wrapper.get_static_eval()
    wrapper.flip()
    assert wrapper.get_fen_position() == "r3k3/4p3/8/8/8/8/8/4K3 b q - 0 1"
    assert wrapper.get_static_eval() == -lead < -5
    wrapper.set_fen_position("4k3/8/8/8/8/8/8/K3R3 b - - 0 1")
    assert wrapper.get_static_eval() is None
    wrapper.set_fen_position(board.fen())
    assert "| r | n | b |" in wrapper.get_board_visual()
    while not board.is_game_over(claim_draw=True):
        move = wrapper.get_best_move()
        wrapper.make_moves_from_current_position([move])
        board.push_uci(move)
        assert wrapper.get_fen_position() == board.fen()
    wrapper.send_quit_command()


@pytest.mark.slow
def test_xboard_through_polyglot(tmp_path):
    engine = f"{peer('polyglot')} -noini -ec {EXECUTABLE}"
    command = [peer("xvfb-run"), "-a", peer("xboard"), "-fcp", engine, "-scp", engine]
    command += ["-mg", "1", "-tc", "10", "-depth", "4", "-xponder", "-xexit", "-xanimate"]
    command += ["-saveSettingsOnExit", "false", "-soundProgram", "", "-sgf", tmp_path / "game.pgn"]
    environment = os.environ | {"HOME": str(tmp_path)}
    subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, timeout=PATIENCE)
    game = chess.pgn.read_game(io.StringIO((tmp_path / "game.pgn").read_text()))
    assert not game.errors and game.headers["White"].startswith("Pawnstorm")
    assert game.headers["Result"] == game.end().board().result(claim_draw=True) != "*"
