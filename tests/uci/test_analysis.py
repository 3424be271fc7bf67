"""What a GUI shows while it analyses."""

import re

import pytest
from support import Client

from pawnstorm import PawnWarsBoard


@pytest.fixture
def engine():
    with Client() as client:
        yield client


def fen_after(engine, *commands):
    return next(line[5:] for line in engine.sync(*commands, "d") if line.startswith("Fen: "))


def line_of(info):
    return info.split(" pv ")[1].split()


def test_a_passed_turn_shows_the_threat(engine):
    moves = "position startpos moves e2e4 e7e5 f1c4 b8c6 d1h5 0000"
    assert engine.go(moves, "go depth 3")[-1] == "bestmove h5f7"
    assert fen_after(engine, "position startpos moves e2e4 0000 e4e5 d7d5 0000").endswith(
        " b KQkq - 1 3"
    )
    assert " b " in fen_after(engine, "position fen 8/p7/8/8/8/8/7P/8 w moves 0000")
    assert "illegal" in engine.go("position startpos", "go depth 1 searchmoves 0000")[0]


def test_bounds_are_named(engine):
    fen = "position fen r2q1rk1/pp2bppp/2n1bn2/3p4/3P4/2NBBN2/PP3PPP/R2Q1RK1 w - - 8 12"
    ends = [engine.go("ucinewgame", fen, f"go nodes {nodes}")[-2:] for nodes in range(50, 4000, 50)]
    assert any(re.search(r" score cp -?\d+ lowerbound nodes ", info) for info, _ in ends)
    assert all(line_of(info)[0] == best.split()[1] for info, best in ends)


def test_on_a_clock_the_first_quick_iterations_are_not_sent(engine):
    *early, last, best = engine.go("go wtime 600000 btime 600000 depth 5")
    assert all(int(re.search(r" time (\d+)", info)[1]) >= 50 for info in early)
    assert last.startswith("info depth 5 ")
    assert line_of(last)[0] == best.split()[1]
    assert engine.go("go depth 5")[0].startswith("info depth 1 ")


def test_a_long_search_tells_its_current_move(engine):
    assert not [line for line in engine.go("go depth 5") if "currmove" in line]
    engine.send("go infinite")
    while " currmove " not in (line := engine.until("info")[-1]):
        pass
    assert re.fullmatch(r"info depth \d+ currmove [a-h][12][a-h][34] currmovenumber \d+", line)
    engine.go("stop")


def test_flip_and_eval(engine):
    fen = "position fen r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 9"
    assert fen_after(engine, fen, "flip") == "r3k2r/8/8/8/3Pp3/8/8/R3K2R b Qk d3 0 9"
    for position in (fen, "position fen 8/pp6/8/8/8/8/5PPP/8 w"):
        values = [float(engine.sync(step, "eval")[0].split()[2]) for step in (position, "flip")]
        assert values[0] == -values[1] != 0
    assert engine.sync("position fen nonsense", "eval")[-1].startswith("Final evaluation: none")


def test_a_pawn_wars_guess_deepens_while_the_proof_is_sought(engine):
    options = ("UCI_Variant value pawnwars", "PawnWars En Passant value false")
    engine.sync(*(f"setoption name {option}" for option in options))
    engine.send("go infinite")
    infos = engine.until("info depth 6")
    engine.go("stop")
    assert {len(line_of(info)) for info in infos} == {2, 3, 4, 5, 6}


@pytest.mark.parametrize("go", ["infinite", "nodes 500000"])
@pytest.mark.parametrize("moves", ["", "a2a3", "b2b4"])
def test_a_proof_comes_with_its_line(engine, go, moves):
    engine.send("setoption name UCI_Variant value pawnwars", f"position startpos moves {moves}")
    engine.send(f"go {go}")
    while not re.search(r" cp -?25000 | mate ", engine.until("info")[-1]):
        pass
    *_, info, _ = engine.go("stop") if go == "infinite" else engine.until("bestmove")
    board = PawnWarsBoard()
    for move in [*moves.split(), *line_of(info)]:
        board.push_uci(move)
    assert board.result() == ("0-1" if moves == "a2a3" else "1-0")


def test_a_position_is_the_same_whatever_came_before(engine):
    game = "position startpos moves e2e4 e7e5"
    fresh = fen_after(engine, f"{game} g1f3")
    for earlier in (game, f"{game} f2f4", f"{game} g1f3 b8c6", f"{game} a1a8", "position startpos"):
        assert fen_after(engine, earlier, f"{game} g1f3") == fresh
    assert "move 3 of the list" in engine.sync(game, f"{game} e4e5")[0]
    pawns = fen_after(engine, game, "setoption name UCI_Variant value pawnwars", f"{game} a2a3")
    assert pawns.startswith("8/pppp1ppp/")
