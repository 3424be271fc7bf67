import json
import random
import weakref
from pathlib import Path

import pytest
from support import BruteForce, data, random_pawn_board

from pawnstorm import PawnWarsBoard
from pawnstorm.engine.core import Table
from pawnstorm.engine.pawnwars import book as pawn_book
from pawnstorm.engine.pawnwars.book import Book, shipped_book
from pawnstorm.engine.pawnwars.rules import RULE_SETS, PawnRules
from pawnstorm.engine.pawnwars.search import PawnSearch
from pawnstorm.engine.pawnwars.solver import Solver
from pawnstorm.engine.proofs import Unproven
from pawnstorm.engine.records import DRAW, LOSS, WIN, Limits
from pawnstorm.engine.scores import PROVEN_SCORE
from pawnstorm.engine.search import Engine
from pawnstorm.variants.pawnwars.text import STARTS, read_position

DEFAULT = PawnRules()


def position_of(text, rules=DEFAULT):
    return read_position(text, rules)[0]


def move_results(solver, position):
    return {move: -solver.result(child) for move, child in position.children().items()}


@pytest.mark.parametrize("name", ["positions", "starts"])
@pytest.mark.slow
def test_agrees_with_the_outside_results(name):
    for case in json.loads((data(f"pawn-wars/{name}.json")).read_text()):
        rules = PawnRules(case["double_step"], case["en_passant"], case["no_move"])
        is_classic = case.get("start") == "classic"
        if is_classic and not rules.en_passant:
            continue  # minutes of work; training/pawn_results.py solves it
        solver = Solver(Table(16), book=shipped_book() if is_classic else None)
        position = position_of(case["position"], rules)
        assert solver.result(position) == case["result"], case
        found = {move[:4]: result for move, result in move_results(solver, position).items()}
        assert found == {move[:4]: result for move, result in case["moves"].items()}, case


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
@pytest.mark.slow
def test_results_distances_and_lines_agree_with_brute_force(rules):
    brute, solver, rng = BruteForce(*rules), Solver(Table(1)), random.Random(4)
    for _ in range(250):
        board = random_pawn_board(rules, rng, most_pawns=4)
        position, state = position_of(board.fen(), rules), brute.state(board)
        result, plies = brute.value(state)
        assert solver.result(position) == result, board.fen()
        assert move_results(solver, position) == brute.move_results(board), board.fen()
        line = list(solver.best_line(position, result))
        assert result == DRAW or len(line) == plies == solver.distance(position, result)
        for move in line:
            state, result = brute.children(state)[move], -result
            assert brute.value(state)[0] == result, board.fen()
        assert not brute.children(state)


@pytest.mark.parametrize(
    ("text", "no_move", "result"),
    [
        # White is faster, but Black runs out of moves first.
        ("8/8/8/7p/8/7P/P7/8 w", "draw", DRAW),
        ("8/8/8/7p/8/7P/P7/8 w", "loss", WIN),
        # The pawn on a4 looks passed, but it has just stepped two squares.
        ("8/8/8/8/Pp6/8/8/8 b - a3", "draw", WIN),
        ("8/8/1p6/8/Pp6/8/8/8 w - -", "draw", LOSS),
    ],
)
def test_traps_of_race_counting(text, no_move, result):
    board = PawnWarsBoard(text, no_move=no_move)
    assert BruteForce(*board.rules).value(BruteForce.state(board))[0] == result
    assert Solver(Table(1)).result(position_of(text, board.rules)) == result


@pytest.mark.parametrize(("megabytes", "threads"), [(1, 1), (1, 3), (16, 2)])
def test_a_crowded_table_and_threads_change_no_result(megabytes, threads):
    results = move_results(Solver(Table(megabytes), threads), position_of(STARTS["six"]))
    assert sorted(move for move in results if results[move] == WIN) == ["d2d4", "e2e4"]
    assert set(results.values()) == {WIN, LOSS}


@pytest.mark.parametrize("threads", [1, 2])
def test_gives_up_within_its_nodes(threads):
    solver = Solver(Table(1), threads)
    solver.allow(nodes=500_000)
    with pytest.raises(Unproven):
        solver.result(position_of(STARTS["classic"]))
    assert solver.nodes <= 500_000


@pytest.mark.parametrize("rules", RULE_SETS[:2], ids=str)
def test_book_holds_the_first_four_plies_and_agrees_with_itself(rules):
    book, layer = shipped_book(), [position_of(STARTS["classic"], rules)]
    for _ in range(4):
        following = {}
        for position in layer:
            children, verdict = position.children(), book.probe(position)
            results = {move: -book.probe(child).result for move, child in children.items()}
            assert verdict.result == max(results.values())
            assert verdict.result == LOSS or results[verdict.move] == verdict.result
            following |= {child.key: child for child in children.values()}
        layer = following.values()
    assert len(layer) > 9000
    assert Path(pawn_book.SHIPPED_BOOK).stat().st_size <= 4_000_000


@pytest.mark.slow
def test_a_sample_of_the_book_is_proven_again():
    book, checked = shipped_book(), 0
    for index in random.Random(5).sample(range(len(book)), 30):
        position, solver = pawn_book.position_at(book.key(index)), Solver(Table(16))
        verdict = book.probe(position)
        solver.allow(nodes=600_000)
        try:
            assert solver.result(position) == verdict.result
            assert not verdict.move or solver.keeps(position.after(verdict.move), verdict.result)
        except Unproven:
            continue
        checked += 1
    assert checked >= 15


def test_a_damaged_book_is_refused(tmp_path):
    (tmp_path / "book").write_bytes(Path(pawn_book.SHIPPED_BOOK).read_bytes()[:-15])
    with pytest.raises(ValueError, match="damaged"):
        Book(tmp_path / "book")


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
@pytest.mark.slow
def test_search_hurries_a_win_and_otherwise_sets_the_most_traps(rules):
    brute, engine, rng = BruteForce(*rules), Engine(1), random.Random(6)
    for _ in range(120):
        board = random_pawn_board(rules, rng)
        report = engine.search(PawnSearch, position_of(board.fen(), rules), Limits(nodes=10**6))
        children = brute.children(brute.state(board))
        result, plies = brute.value(brute.state(board))
        assert report.score.proven == result == -brute.value(children[report.move])[0]
        if result == WIN or report.score.mate is not None:
            assert report.score.mate == result * ((plies + 1) // 2)
            assert len(report.lines[0].moves) == plies == brute.value(children[report.move])[1] + 1
        if result != WIN:
            ways_to_err = {
                move: sum(
                    brute.value(reply)[0] > result for reply in brute.children(child).values()
                )
                for move, child in children.items()
                if brute.value(child)[0] == -result
            }
            assert ways_to_err[report.move] == max(ways_to_err.values()), board.fen()


def test_a_new_game_frees_the_old_solver_at_once():
    engine = Engine(1)
    engine.search(PawnSearch, position_of(STARTS["four"]), Limits(nodes=10_000))
    solver = weakref.ref(engine._search._solver)
    engine.new_game()
    assert solver() is None


def test_search_never_calls_a_guess_proven():
    rules = PawnRules(False, False, "draw")
    guess = Engine().search(PawnSearch, position_of(STARTS["classic"], rules), Limits(nodes=5000))
    assert guess.move and guess.nodes <= 5000
    assert guess.score[1:3] == (None, None) and abs(guess.score.centipawns) < PROVEN_SCORE
    known = Engine().search(PawnSearch, position_of(STARTS["classic"]), Limits(nodes=1))
    assert known.move in ("b2b4", "c2c4", "f2f4", "g2g4")
    assert known.score[:3] == (PROVEN_SCORE, None, WIN)
