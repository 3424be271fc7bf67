"""Every claim in the coach's sentences is replayed on a python-chess board."""

import random

import chess
import pytest
from claims import Text, faults, samples

SOURCES = {"puzzles": samples.puzzle, "games": samples.game, "pawn wars": samples.pawn_war}


@pytest.fixture(autouse=True)
def short_looks(monkeypatch):
    monkeypatch.setattr("pawnstorm.adapters.coach.lines._FIRST_LOOK", samples.NODES // 2)
    monkeypatch.setattr("pawnstorm.adapters.coach.lines._SECOND_LOOK", samples.NODES)


def assert_true(source, seed, count):
    report = [
        f"{text.board().fen()} after {text.moves[-1:]}, {text.rules or 'chess'}\n"
        f"  {text.text}\n  {sentence!r}: {why}"
        for text in samples.texts(SOURCES[source], random.Random(seed), count)
        for sentence, why in faults(text)
    ]
    assert not report, "\n".join([f"{len(report)} faults", *report[:30]])


@pytest.mark.parametrize("source", SOURCES)
def test_the_coach_tells_the_truth(source):
    assert_true(source, 0, 40)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "seed"),
    [(source, seed) for source in SOURCES for seed in (1, 2, 3) if (source, seed) != ("games", 3)],
)
def test_the_coach_tells_the_truth_in_thousands_of_texts(source, seed):
    assert_true(source, seed, 700)


START = chess.STARTING_FEN
FORK = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1"
LINES = "4k3/4n3/8/8/8/8/7P/R4K2 w - - 0 1"
BACK_RANK = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"
GUARDED = "4k3/2p5/3n4/7b/8/8/8/3Q2KR w - - 0 1"
TRAP = "4k3/1pp5/8/8/8/8/b1P5/2K4R w - - 0 1"
KINGS = "8/8/4k3/8/8/4K3/P7/8 w - - 0 1"
MISTAKE = "r5k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 9"
LAST_PAWN = "8/8/8/2k5/8/1P6/8/7K w - - 0 1"
RACE = "8/7p/8/8/P7/8/8/8 w"
THREE = "8/ppp5/8/PPP5/8/8/8/8 w"

# The position, the move, a true text, and the edit that makes it false.
LIES = [
    (START, "Nf3", "Nf3 develops the knight.", "develops the knight", "is a fine move"),
    (START, "Nf3", "Nf3 develops the knight.", "knight", "bishop"),
    (START, "Nf3", "Nf3 develops the knight.", "Nf3", "Nf3+"),
    (START, "Nf3", "Nf3 develops the knight.", "Nf3", "Nc3"),
    (START, "Nf3", "Nf3 develops the knight.", "knight.", "knight. Well done"),
    (START, "Nf3", "Nf3 fights for e5 in the centre.", "e5", "d5"),
    (START, "Nf3", "Nf3 frees the knight: it reaches 5 squares instead of 2.", "5", "8"),
    (START, "e4", "e4 opens a line for the bishop on f1.", "f1", "c1"),
    (FORK, "Nc7+", "Nc7+ forks the king and the rook on a8.", "rook on a8", "pawn on h7"),
    (FORK, "Nc7+", "Nc7+ gives check. After Kf7, Nxa8 wins a rook.", "a rook", "a queen"),
    (FORK, "Nc7+", "Nc7+ gives check. After Kf7, Nxa8 wins a rook.", "Kf7", "Kf6"),
    (FORK, "Nc7+", "Nc7+ gives check, and attacks the rook on a8.", "rook", "queen"),
    (LINES, "Re1", "Re1 pins the knight on e7 to the king.",
     "pins the knight on e7 to the king",
     "skewers the knight on e7 and the king behind it"),
    (LINES, "Re1", "Re1 pins the knight on e7 to the king.", "to the king", "to the rook on e8"),
    (LINES, "Re1", "Re1 puts the rook on the open e-file, where no pawn stands.", "e-", "h-"),
    (LINES, "Re1", "Re1 attacks the knight on e7.", "attacks", "threatens to take"),
    (BACK_RANK, "Ra7", "Ra7 threatens mate with Ra8#.", "Ra8#", "Rxf7"),
    (BACK_RANK, "Ra7", "Ra7 attacks the pawn on f7.", ".", ". That forces mate in 2 moves."),
    (GUARDED, "Qxh5+", "Qxh5+ takes the bishop on h5, which nothing guards.", "bishop", "rook"),
    (GUARDED, "Qxd6", "Qxd6 takes the knight on d6.", "d6.", "d6, which nothing guards."),
    (GUARDED, "Qxd6", "Qxd6 takes the knight on d6.", "d6.", "d6. In all, that wins a knight."),
    (TRAP, "Kb2", "Kb2 attacks the bishop on a2.", "attacks the bishop on a2",
     "traps the bishop on a2: it has no safe square"),
    (KINGS, "Ke4", "Ke4 takes the opposition: the kings face each other, and Black must move.",
     "Black", "White"),
    (KINGS, "a4", "a4 pushes the passed pawn: it needs 4 more moves to become a queen.",
     "s 4", "s 3"),
    (KINGS, "a4", "a4 gains room: the pawn now controls b5.",
     "gains room: the pawn now controls b5",
     "runs away from the king: the pawn needs 4 more moves, and the king is too far"),
    (MISTAKE, "Rd7", "White's 9. Rd7 allows mate in 2 moves: Ra1+ Rd1 Rxd1#.", "in 2", "in 3"),
    (MISTAKE, "Rd7", "White's 9. Rd7 gets White into trouble.", "gets White", "gets Black"),
    (MISTAKE, "Rd7", "White's 9. Rd7 gets White into trouble. Better was h3.", "h3", "h6"),
    (MISTAKE, "Rd7", "White's 9. Rd7 gets White into trouble. Now Ra1+ gives check.", "Ra1", "Rd8"),
    (MISTAKE, "Rd7", "White's 9. Rd7 allows a forced mate, which begins with Ra1+.", "Ra1+", "h6"),
    (LAST_PAWN, "b4+", "White's 1. b4+ allows a draw. Now Kxb4 makes a draw:"
     " too little is left for a mate.", "allows a draw", "allows a stalemate"),
    (MISTAKE, None, "Your opponent has no direct threat.", "has no direct threat",
     "threatens to win the game with Ra1"),
    (GUARDED, None, "Their bishop on h5 hangs.", "bishop on h5", "knight on d6"),
    (RACE, "a5", "a5 runs with the passed pawn, which nothing can stop. Then White's pawn on a5 is"
     " passed and needs 3 moves; Black's on h7 needs 5, and Black is to move.",
     "needs 5", "needs 6"),
    (THREE, "b6", "b6 attacks the pawn on a7, with a pawn that is guarded.", "a7", "b7"),
    (THREE, "b6", "With best play, White wins.", "wins", "draws"),
    (THREE, "b6", "The natural a6 would only draw.", "only draw", "lose"),
    (THREE, "a6", "White's 1. a6 turns a win into a draw.", "draw", "loss"),
]  # fmt: skip


def said(fen, san, words):
    text = Text("hint" if san else "threats", words, fen, [], None if "k" in fen else {})
    return text._replace(move=san and text.board().parse_san(san).uci())


@pytest.mark.parametrize(("fen", "san", "truth", "old", "new"), LIES)
def test_the_checker_tells_a_lie_from_the_truth(fen, san, truth, old, new):
    assert faults(said(fen, san, truth)) == []
    assert faults(said(fen, san, truth.replace(old, new)))
