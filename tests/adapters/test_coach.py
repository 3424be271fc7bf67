import pickle
import random
import re
from types import SimpleNamespace

import chess
import pytest
from support import BruteForce, random_pawn_board

from pawnstorm import Game, GameError, Session
from pawnstorm.engine.pawnwars.rules import RULE_SETS
from pawnstorm.engine.records import RESULT_NAMES, Line, Score
from pawnstorm.variants import make_variant
from pawnstorm.variants.chess.coach.defence import unpins

CHESS = make_variant()
FORK = "r3k3/8/8/3N4/8/8/4P3/4K3 w"


def played(moves, fen=None, variant=None):
    game = Game(variant, fen=fen, human="both")
    for move in moves.split():
        game.move(move)
    return game


@pytest.mark.parametrize(
    ("fen", "motif", "words"),
    [
        (FORK, "fork", "Nc7+ forks the king and the rook on a8."),
        ("4k3/8/8/4q3/8/8/P7/3K3R w", "pin", "Re1 pins the queen on e5 to the king."),
        ("5k2/8/R4K2/5P1r/8/8/8/8 b", "skewer", "Rh6+ skewers the king and the rook on a6"),
        ("4k3/8/8/8/q3N3/8/P7/K3R3 w", "discoveredAttack", "uncovers a check by the rook on e1"),
        ("6k1/5ppp/8/3n4/8/1B6/5PPP/6K1 w", "hangingPiece", "knight on d5, which nothing guards"),
        (
            "r1bqkb1r/p1pn1ppp/1p2pn2/4N3/2P5/4P3/PP3PPP/RNBQKB1R w KQkq",
            "trappedPiece",
            "Nc6 traps the queen on d8",
        ),
        ("6k1/5ppp/8/8/8/8/5PPP/R5K1 w", "backRankMate", "Ra8# is mate on the back rank"),
        ("6rk/6pp/8/6N1/8/8/8/K7 w", "smotheredMate", "Nf7# is a smothered mate"),
        (
            "r2q1rk1/pp3Nbp/3p4/3Q4/2n1p3/1P6/P1P3PP/1K1R3R w",
            "doubleCheck",
            "Nh6+ gives a double check",
        ),
        (
            "2R2rk1/1p6/1q2pp1p/1b6/3PQP2/p5P1/P6K/8 w",
            "deflection",
            "Qg6+ drives the king away from guarding the rook on f8",
        ),
        (
            "rnbqkb1r/p1p2ppp/1p2p3/4N3/2P1n3/4P3/PP3PPP/RNBQKB1R w KQkq",
            "attraction",
            "takes the queen on d8, and lures the king to d8",
        ),
        (
            "r4rk1/2pb4/p3p1p1/2Nq3p/5P2/P2P1Q2/1R3PKP/4R3 w",
            "capturingDefender",
            "which guards the bishop on d7",
        ),
        (
            "rn2kb1r/pp2pp1p/b2pqnp1/1P1P4/8/2N3P1/P4PBP/R1BQK1NR w KQkq",
            "",
            "dxe6 wins the queen on e6.",
        ),
        ("8/P1k5/8/8/8/8/8/K7 w", "promotion", "a8=Q makes a queen"),
        ("8/8/8/4k3/8/8/4PK2/8 w", "", "Ke3 takes the opposition"),
        ("8/ppp5/8/PPP5/8/8/8/8 w", "breakthrough", "b6 is a breakthrough"),
    ],
)
def test_a_hint_names_the_idea_and_its_pieces(fen, motif, words):
    hint = Game(fen=fen).hint(nodes=60_000)
    assert words in hint.reason and (not motif or motif in hint.motifs)


@pytest.mark.parametrize(("san", "is_freed"), [("Qd7", False), ("Bd7", True), ("Kf7", True)])
def test_a_piece_with_the_queen_behind_it_is_not_freed_from_its_pin(san, is_freed):
    before = chess.Board("2bqk3/8/2n5/8/Q7/8/8/6K1 b")
    move = (after := before.copy()).push_san(san)
    step, sides = SimpleNamespace(origin=move.from_square), {"us": chess.BLACK, "them": chess.WHITE}
    scene = SimpleNamespace(before=before, after=after, step=step, target=move.to_square, **sides)
    assert bool(list(unpins(scene))) == is_freed


def test_a_square_with_a_king_on_it_is_not_made_ready_for_a_pawn():
    board = chess.Board("8/8/7b/8/3kp3/5p2/5K1B/8 b - - 3 51")
    reason = CHESS.explain(board, Line(Score(300), ("h6e3", "f2f1", "f3f2")))
    assert "Be3+" in reason.text and "can go there" not in reason.text


@pytest.mark.parametrize(
    ("fen", "move", "is_zugzwang"),
    [
        ("8/8/1K6/3p4/3Pk3/8/8/8 w", "b6c5", True),
        ("8/8/8/8/5k1p/7P/5bP1/7K b - - 17 60", "f2a7", False),  # it wins with either to move
    ],
)
def test_zugzwang_is_only_where_a_pass_would_help(fen, move, is_zugzwang):
    reason = CHESS.explain(chess.Board(fen), Line(Score(2000), (move,)))
    assert ("zugzwang" in reason.text) == is_zugzwang


def test_the_steps_give_the_move_away_last():
    nudge, piece, answer = Game(fen=FORK).hint(nodes=20_000).steps
    assert "two things at once" in nudge and piece == "Move your knight on d5."
    assert answer.startswith("Nc7+ forks") and "1. Nc7+" in answer


def test_the_same_move_has_the_same_reason_after_any_search():
    hints = [Game(fen=FORK).hint(nodes=nodes) for nodes in (3_000, 30_000, 200_000)]
    assert len({hint.reason for hint in (*hints, Game(fen=FORK).hint(0.05))}) == 1


def test_a_hint_keeps_to_the_touched_piece():
    game = Game(fen=FORK, touch_move=True)
    game.touch("e2")
    hint = game.hint(nodes=5_000)
    assert hint.move.startswith("e2") and "touched your pawn on e2" in hint.steps[1]


def test_the_released_tuples_unpack_as_before():
    game = played("f3 e5 g4")
    hint, review = game.hint(nodes=5_000), game.review()
    assert (len(hint), len(review), len(review.mistakes[0])) == (7, 2, 6)
    again = pickle.loads(pickle.dumps(review))
    assert again.accuracy == review.accuracy and again.mistakes[-1].refutation == ["d8h4"]


def test_the_race_that_is_counted_is_the_one_that_decides():
    game = Game(fen="8/p2pp2p/8/1p1P4/2p2P2/6p1/P6P/8 w")
    hint = game.hint(nodes=200_000)
    assert hint.san == "hxg3" and "Black's pawn on c4 is passed and needs 3 moves" in hint.reason
    game.move("d6")
    assert re.search("pawn on [gh]2 is passed and needs 1 move", game.hint(nodes=200_000).reason)


@pytest.mark.parametrize(
    ("fen", "moves", "grade", "words", "refutation"),
    [
        (
            "4k3/8/8/3p4/8/8/PPP5/RR1QK3 w",
            "Qd4 Kf7 Qe4",
            "blunder",
            "White's 2. Qe4 leaves the queen to the pawn on d5: dxe4.",
            ["d5e4"],
        ),
        ("7k/8/8/8/8/8/8/K5Q1 w", "Qg6", "blunder", "White's 1. Qg6 is stalemate", []),
        (None, "f3 e5 g4", "blunder", "White's 2. g4 allows mate at once: Qh4#.", ["d8h4"]),
        ("r3k3/p7/8/3N4/8/8/4P3/4K3 b", "a6", "blunder", "allows a fork: Nc7+ forks", None),
        (
            "3r3r/pk1p1p1p/Npp3p1/n5b1/N3Q3/Bq2PKP1/5P1P/5B1R w",
            "Qe7",
            "blunder",
            "Qe7 leaves the queen to the bishop on g5: Bxe7.",
            None,
        ),
        (
            "rn2kb1r/pP2pp1p/3p1np1/3P4/2q5/4BKP1/P4PBP/R2Q2NR b kq",
            "Qxd5+",
            "blunder",
            "Qxd5+ misses mate at once: Qg4#.",
            None,
        ),
        (FORK, "e4", "blunder", "misses a fork: Nc7+ forks", None),
        ("8/ppp5/8/PPP5/8/8/8/8 w", "a6", "blunder", "turns a win into a draw", None),
    ],
)
def test_a_remark_says_whose_move_allowed_or_missed_what(fen, moves, grade, words, refutation):
    game = played(moves, fen)
    judgement, mistake = game.judge(time=60), game.review(time=60).mistakes[-1]
    assert judgement.grade == mistake.kind == grade and mistake.ply == len(moves.split()) - 1
    assert words in judgement.text and words in mistake.text
    assert refutation in (None, mistake.refutation)


def test_a_review_has_scores_finds_and_a_turning_point():
    review = played("a6 Nc7+ Kd7 Nxa8", "r3k3/p7/8/3N4/8/8/PP2P3/4K3 b").review(time=60)
    assert review.turning_point == 0 and [find.ply for find in review.finds] == [1]
    assert review.accuracy["black"] < 50 < 90 < review.accuracy["white"]
    assert len(review.scores) == 5 and review.scores[1].cp > 0 > review.scores[2].cp


def test_judge_in_the_session():
    session = Session()
    session.handle({"op": "new", "human": "both"})
    assert session.handle({"op": "judge"})["error"]["code"] == "not_allowed"
    session.handle({"op": "move", "move": "e4"})
    judgement = session.handle({"op": "judge"})["judgement"]
    assert judgement["grade"] in ("best", "good") and "pawn in the centre" in judgement["text"]
    with pytest.raises(GameError):
        Game().judge()


def test_a_stopped_mate_is_named():
    board = chess.Board("r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3")
    assert (
        CHESS.explain(board, Line(Score(0), ("g7g6",))).text
        == "g6 stops the threat of mate (Qxf7#). It also threatens to take the queen on h5."
    )


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_pawn_hints_and_reviews_agree_with_brute_force(rules):
    brute, rng = BruteForce(*rules), random.Random(2)
    for _ in range(12):
        game = Game(
            "pawnwars", fen=random_pawn_board(rules, rng).fen(), human="both", **rules._asdict()
        )
        blunders = []
        while game.result == "*":
            results, hint = brute.move_results(game.board), game.hint(time=30)
            best = max(results.values())
            assert results[hint.move] == best and hint.result == RESULT_NAMES[best]
            assert hint.kind in (hint.result, "wins_at_once")
            move = rng.choice(sorted(results))
            if results[move] < best:
                blunders.append((len(game.board.move_stack), move, results, best))
            game.move(move)
        review = game.review(time=60)
        assert not review.unproven
        for found, (ply, move, results, best) in zip(review.mistakes, blunders, strict=True):
            assert (found.ply, found.move, results[found.better]) == (ply, move, best)


def test_a_review_names_the_span_that_it_cannot_prove():
    game = Game("pawnwars", double_step=False, human="both")
    while game.result == "*":
        game.move(game.state()["legal"][0])
    (span, *_) = game.review(time=0.3).unproven
    assert span.first == 0 and "not proven" in span.text


def test_a_hint_is_full_strength_at_any_level():
    fen = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4"
    assert {Game(level="beginner", fen=fen, seed=seed).hint().san for seed in range(1, 6)} == {
        "Qxf7#"
    }


def test_chess_review():
    (mistake,) = (
        Game.from_pgn("1. e4 e5 2. Bc4 Nc6 3. Nc3 Nd4 4. Nf3 Qh4 5. Nxh4").review(60).mistakes[-1:]
    )
    assert (mistake.ply, mistake.color, mistake.kind) == (7, "black", "blunder")
    assert mistake.text.startswith("Black's 4... Qh4 leaves the queen to the knight on f3: Nxh4.")


def test_threats():
    threats = Game.from_pgn("1. e4 e5 2. Bc4 a6 3. Qh5").threats()
    assert threats.moves == ["h5f7", "h5e5"] and "win the game with Qxf7#" in threats.text
    assert threats.hanging == {"white": [], "black": ["f7", "e5"]}
    assert "no direct threat" in Game().threats().text
    assert Game(fen="8/8/8/8/8/P7/7p/8 w").threats().moves == ["h2h1q"]


@pytest.mark.parametrize(
    ("fen", "move", "words"),
    [
        (
            "r3k3/8/8/3N4/8/8/4P3/4K3 b",
            "d5c7",
            "threatens a fork: Nc7+ forks the king and the rook",
        ),
        ("8/8/8/8/8/p7/7P/8 w", "a3a2", "pawn on a3 cannot be stopped"),
        ("7k/8/8/8/8/p7/7P/7K w", "a3a2", "your king cannot catch it"),
    ],
)
def test_threats_that_take_more_than_a_move(fen, move, words):
    threats = Game(fen=fen).threats()
    assert threats.moves == [move] and words in threats.text


def test_a_pawn_wars_hint_gives_no_pawn_away_for_a_trap():
    game = Game("pawnwars", human="both")
    game.move("g4")
    hint = game.hint(nodes=3_000_000)
    game.move(hint.move)
    assert hint.result == "loss" and not any(game.board.generate_legal_captures())


def test_a_pawn_wars_hint_says_when_it_is_too_late():
    hint = Game("pawnwars", fen="8/p1P2ppp/4p3/1p6/P7/8/1PPP1PPP/8 b", human="both").hint()
    assert "cannot stop the pawn on c7, and no other move can" in hint.reason


def test_a_move_is_not_credited_with_an_earlier_trap():
    game = played("bxa8=Q", "rn2kb1r/pP2pp1p/3p1np1/8/8/4B1P1/P3KPqP/R2Q2NR w kq")
    assert "traps" not in game.judge(time=60).text


def test_guarded_pieces_are_not_threatened_in_check():
    threats = Game(fen="2k2b2/3qn3/4Qp2/p1RPp1p1/4r3/P3B3/5P1K/8 b", human="both").threats()
    assert not {"e6e7", "e6e5", "e3g5"} & set(threats.moves)
    assert "e7" not in threats.hanging["black"]
