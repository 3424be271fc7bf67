import sys
from pathlib import Path

import chess
import pytest
from chess.engine import Limit

from pawnstorm.adapters.tournament.conditions import Conditions
from pawnstorm.adapters.tournament.engines.options import Declared, EngineOptions
from pawnstorm.adapters.tournament.engines.pipe import Fault
from pawnstorm.adapters.tournament.engines.starting import start_engine
from pawnstorm.adapters.tournament.players import Pace, Player
from pawnstorm.variants import make_variant

BY_DEPTH = Limit(depth=1)


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log"


def converse(log, options=(), variant="chess", games=(), limit=BY_DEPTH):
    """The replies of an engine that plays both sides. A game is its board and its plies."""
    command = f"{sys.executable} {Path(__file__).with_name('logging_engine.py')} {log}"
    player = Player("Logging", Pace(), command, options=tuple(dict(options).items()))
    engine, replies = start_engine(player, Conditions(make_variant(variant))), []
    try:
        for board, plies in games:
            engine.new_game(board, 1)
            for _ in range(plies):
                replies.append(engine.play(board, limit, 60))
                board.push(replies[-1].move)
    finally:
        engine.close()
    return replies


def sent(log, start=""):
    lines = log.read_text().splitlines()
    return [line for line in lines if line.startswith(start) and line != "quit"]


def test_the_conversation_of_two_games(log):
    options = {"hash": "32", "CLEAR HASH": "", "Style": "all in", "Book min": "var.bin"}
    fen = "rnbqkbnr/ppp1pppp/8/3p4/8/8/PPPPPPPP/RNBQKBNR w KQkq d6 0 2"
    games = [(chess.Board(), 3), (chess.Board(fen), 1)]
    replies = converse(log, options | {"UCI_Opponent": "none none human Ann"}, games=games)
    button = "setoption name Clear Hash"
    new_game = ["ucinewgame", "setoption name UCI_Opponent value none none human Ann", "isready"]
    assert sent(log) == [
        "uci",
        "setoption name Hash value 32",
        button,
        "setoption name Style value All in",
        "isready",
        "setoption name UCI_AnalyseMode value false",
        "setoption name Ponder value false",
        *new_game,
        *(button, "position startpos", "go depth 1"),
        *(button, "position startpos moves g1f3", "go depth 1"),
        *(button, "position startpos moves g1f3 g8f6", "go depth 1"),
        *new_game,
        *(button, f"position fen {fen}", "go depth 1"),
    ]
    assert {(reply.score.score(), reply.depth) for reply in replies} == {(25, 7)}


def test_chess960_and_a_players_own_analyse_mode(log):
    converse(log, {"uci_analysemode": "true"}, "chess960", [(chess.Board(chess960=True), 1)])
    assert sent(log, "setoption") == [
        "setoption name Ponder value false",
        "setoption name UCI_Chess960 value true",
    ]
    assert sent(log, "position") == [f"position fen {chess.STARTING_BOARD_FEN} w HAha - 0 1"]


def test_limits_are_rounded_and_no_clock_reads_zero(log):
    clocks = {"white_clock": 0.0002, "black_clock": 1.2346, "white_inc": 0, "black_inc": 0.05}
    limit = Limit(time=0.1, depth=3, nodes=9, remaining_moves=40, **clocks)
    converse(log, games=[(chess.Board(), 1)], limit=limit)
    assert sent(log, "go") == [
        "go wtime 1 btime 1235 winc 0 binc 50 movestogo 40 depth 3 nodes 9 movetime 100"
    ]


def test_an_illegal_move_is_named(log):
    with pytest.raises(Fault, match="played the illegal move 'resign'"):
        converse(log, games=[(chess.Board(), 4)])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("multipv", "2", "the option MultiPV is the referee's to set"),
        ("Ponder", "true", "the option Ponder is the referee's to set"),
        ("Hash", "65", "Hash must be a number from 1 to 64"),
        ("Style", "Wild", "Style must be"),
        ("Book min", "a\ngo infinite", "line-break"),
        ("UCI_Opponent", "a\rgo infinite", "line-break"),
    ],
)
def test_a_refused_option_is_never_sent(log, name, text, cause):
    with pytest.raises(ValueError, match=cause):
        converse(log, {name: text})
    assert sent(log) == ["uci"]


@pytest.mark.parametrize(
    ("declared", "allowed"),
    [
        (Declared("Seed", "spin", "0", 0, 100), range(1, 101)),
        (Declared("seed", "spin", "7", -5, -1), range(-5, 0)),
        (Declared("Seed", "spin", "0", 9, 3), range(3, 10)),
        (Declared("Seed", "spin", "0", 2**40, 2**41), range(2**40, 2**41 + 1)),
        (Declared("Seed", "string"), [123_456_789]),
        (Declared("Seed", "check", "false"), []),
        (Declared("Seed", "button"), []),
        (Declared("Seed", "combo", "a", choices=("a", "b")), []),
    ],
)
def test_a_seed_fits_the_option_or_is_not_sent(declared, allowed):
    sent = []
    options = EngineOptions(lambda option, text: sent.append(int(text)))
    options.declare(declared)
    options.offer_seed(123_456_789)
    assert len(sent) == bool(allowed) and all(value in allowed for value in sent)
