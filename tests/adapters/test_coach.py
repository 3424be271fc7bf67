import random
import re

import chess
import pytest
from support import BruteForce, random_pawn_board

from pawnstorm import Game
from pawnstorm.engine.pawnwars.rules import RULE_SETS
from pawnstorm.engine.records import RESULT_NAMES, Limits, Line, Score
from pawnstorm.engine.search import Engine
from pawnstorm.variants import make_variant

CHESS = make_variant()
WORTH = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 0}


def after(board, move):
    later = board.copy()
    later.push(move)
    return later


def lead(board, color):
    men = board.piece_map().values()
    return sum(WORTH[man.symbol().lower()] * (1 if man.color == color else -1) for man in men)


def best_gain_on(board, square):
    """What the side to move gains by trading on a square, over every order of captures."""
    gains = [0]
    for move in list(board.generate_legal_captures()):
        if square == (move.to_square ^ 8 if board.is_en_passant(move) else move.to_square):
            later = after(board, move)
            taken = lead(later, board.turn) - lead(board, board.turn)
            gains.append(taken - best_gain_on(later, move.to_square))
    return max(gains)


def can_mate(board):
    return any(after(board, move).is_checkmate() for move in board.legal_moves)


def is_true(reason, board, line):
    move = chess.Move.from_uci(line.moves[0])
    later, waiting = after(board, move), after(board, chess.Move.null())
    square = reason.square and chess.parse_square(reason.square)
    for name, where in re.findall(
        r"(pawn|knight|bishop|rook|queen|king) on ([a-h][1-8])", reason.text
    ):
        holder = later if reason.kind == "centre" else board
        assert chess.piece_name(holder.piece_type_at(chess.parse_square(where))) == name
    match reason.kind:
        case "mate":
            return later.is_checkmate()
        case "forces_mate":
            proof = Engine(1).search(CHESS.search, CHESS.position_of(board), Limits(mate=3))
            return line.score.mate > 3 or 0 < proof.score.mate <= line.score.mate
        case "holds_out":
            return line.score.mate < -1 or all(
                can_mate(after(board, own)) for own in board.legal_moves
            )
        case "only_move":
            return list(board.legal_moves) == [move]
        case "recaptures":
            earlier = board.copy()
            return earlier.is_capture(last := earlier.pop()) and last.to_square == square
        case "wins_material":
            taken = lead(later, board.turn) - lead(board, board.turn)
            return board.is_capture(move) and taken > best_gain_on(later, move.to_square)
        case "combination":
            end = board.copy()
            for step in line.moves[: len(line.moves) // 2 * 2]:
                end.push_uci(step)
            return lead(end, board.turn) >= lead(board, board.turn) + 2
        case "promotes":
            return chess.piece_name(move.promotion) in reason.text
        case "escapes_check":
            return board.is_check()
        case "stops_mate":
            return can_mate(waiting) and not can_mate(later)
        case "saves" | "stops_threat":
            now = move.to_square if reason.kind == "saves" else square
            return best_gain_on(waiting, square) > 0 == best_gain_on(later, now)
        case "threatens":
            return best_gain_on(after(later, chess.Move.null()), square) > 0
        case "castles":
            return board.is_castling(move)
        case "captures":
            return board.is_capture(move) and board.color_at(square) == (not board.turn)
        case "checks":
            return later.is_check()
        case "develops":
            minor = board.piece_type_at(move.from_square) in (chess.KNIGHT, chess.BISHOP)
            return minor and chess.square_rank(move.from_square) == (0 if board.turn else 7)
        case "centre":
            return move.to_square == square and reason.square in ("d4", "e4", "d5", "e5")
        case "activates":
            return len(later.attacks(move.to_square)) > len(board.attacks(move.from_square))
    return reason.kind == "quiet" and not board.is_capture(move) and not later.is_check()


@pytest.mark.slow
def test_every_chess_reason_is_true_on_the_board():
    engine, rng, kinds = Engine(1), random.Random(1), set()
    for _ in range(25):
        board = chess.Board()
        while not CHESS.ending(board):
            line = engine.search(CHESS.search, CHESS.position_of(board), Limits(nodes=3000)).lines[
                0
            ]
            reason = CHESS.explain(board, line)
            assert is_true(reason, board, line), (board.fen(), line, reason)
            kinds.add(reason.kind)
            legal = list(board.legal_moves)
            board.push(rng.choice(legal) if rng.random() < 0.15 else board.parse_uci(line.moves[0]))
    assert kinds >= {
        "mate",
        "wins_material",
        "saves",
        "stops_threat",
        "develops",
        "castles",
        "centre",
    }


def test_a_stopped_mate_is_named():
    board = chess.Board("r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3")
    assert (
        CHESS.explain(board, Line(Score(0), ("g7g6",))).text
        == "It stops the threat of mate by Qxf7#."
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
            later = after(game.board, chess.Move.from_uci(hint.move))
            for color, square, moves in re.findall(
                r"(\w+)'s passed pawn on (..) needs (\d)", hint.reason
            ):
                assert later.color_at(chess.parse_square(square)) == (color == "White")
                ranks = 8 - int(square[1]) if color == "White" else int(square[1]) - 1
                assert int(moves) == ranks - (ranks == 6 and rules.double_step)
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
    assert mistake.text.startswith("4... Qh4 is a blunder. Better was ")


def test_threats():
    threats = Game.from_pgn("1. e4 e5 2. Bc4 a6 3. Qh5").threats()
    assert threats.moves == ["h5f7", "h5e5"] and "win the game with Qxf7#" in threats.text
    assert threats.hanging == {"white": [], "black": ["f7", "e5"]}
    assert "no direct threat" in Game().threats().text
    assert Game(fen="8/8/8/8/8/P7/7p/8 w").threats().moves == ["h2h1q"]
