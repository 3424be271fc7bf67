"""What the coach says about puzzles, beginners' games and random pawn wars."""

import csv
import functools
import gzip
import itertools
import zlib
from typing import NamedTuple

import chess
from support import data

import pawnstorm

NODES, SECONDS = 6000, 600
"""The time is never used up, so the texts are the same on any machine."""


class Text(NamedTuple):
    """A text about the position after `moves` from `fen`. `rules` is None in chess."""

    kind: str
    text: str
    fen: str
    moves: list
    rules: dict | None = None
    move: str | None = None
    line: list = ()
    better_line: list = ()
    steps: list = ()

    def board(self):
        if self.rules is None:
            board = chess.Board(self.fen)
        else:
            board = pawnstorm.PawnWarsBoard(self.fen, **self.rules)
        for move in self.moves:
            board.push_uci(move)
        return board


class Lesson:
    """A game that the coach is asked about. Each question yields its texts."""

    def __init__(self, fen, moves, rules=None):
        self.fen, self.moves, self.rules = fen, list(moves), rules
        variant = "chess" if rules is None else "pawnwars"
        self.game = pawnstorm.Game(variant, fen=fen, human="both", **(rules or {}))
        for move in moves:
            self.game.move(move)

    def hint(self):
        if not self.game.result or self.game.result == "*":
            hint, where = self.game.hint(nodes=NODES), (self.fen, self.moves, self.rules)
            yield Text("hint", hint.reason, *where, hint.move, hint.line, steps=hint.steps)

    def threats(self):
        if not self.game.result or self.game.result == "*":
            yield Text("threats", self.game.threats().text, self.fen, self.moves, self.rules)

    def judge(self):
        yield self._remark(self.game.judge(time=SECONDS))

    def review(self):
        review = self.game.review(time=SECONDS)
        yield from map(self._remark, [*review.mistakes, *review.finds])

    def _remark(self, remark):
        where = self.fen, self.moves[: remark.ply], self.rules
        return Text(
            "remark", remark.text, *where, remark.move, remark.refutation, remark.better_line
        )


@functools.cache
def _puzzles(half):
    with gzip.open(data("lichess-puzzles.csv.gz"), "rt") as file:
        rows = itertools.islice(csv.reader(file), 1, None)
        return [
            (fen, moves.split())
            for name, fen, moves, *_ in rows
            if zlib.crc32(name.encode()) % 2 == half
        ]


@functools.cache
def _games():
    with gzip.open(data("human-games/2022-rapid.tsv.gz"), "rt") as file:
        rows = itertools.islice(csv.reader(file, delimiter="\t"), 1, None)
        return [row[6] for row in rows if max(map(int, row[2:4])) < 1400 and row[6].count(" ") > 9]


def puzzle(rng, half=1):
    """A person's mistake, and a position from its punishment."""
    fen, moves = rng.choice(_puzzles(half))
    lesson = Lesson(fen, moves[:1])
    yield from lesson.hint()
    chance = rng.random()
    if chance < 0.35:
        yield from lesson.judge()
    elif chance < 0.65:
        lesson = Lesson(fen, moves[: rng.randint(2, len(moves))])
        yield from lesson.hint()
        yield from lesson.threats()
    elif chance < 0.68:
        yield from Lesson(fen, moves).review()


def game(rng):
    """A moment of a game between beginners, often one near its end."""
    sans = rng.choice(_games()).split()
    if rng.random() < 0.4:
        sans = max(rng.sample(_games(), 6), key=len).split()
        plies = rng.randint(len(sans) * 2 // 3, len(sans))
    else:
        plies = rng.randint(1, len(sans))
    board = chess.Board()
    for san in sans[:plies]:
        board.push_san(san)
        if board.is_repetition() or board.is_fifty_moves() or board.is_game_over():
            break
    moves = [board.pop().uci() for _ in range(min(8, len(board.move_stack)))]
    yield from _ask(Lesson(board.fen(), moves[::-1]), rng)


def pawn_war(rng):
    """Random moves with few enough pawns to prove the results, under any of the rules."""
    rules = {
        "double_step": rng.random() < 0.8,
        "en_passant": rng.random() < 0.8,
        "no_move": rng.choice(["draw", "draw", "loss"]),
    }
    width = rng.randint(2, 8)
    left = rng.randint(0, 8 - width)
    start, most = chess.BaseBoard.empty(), min(width, rng.randint(2, 5))
    for letter, ranks in (("P", (1, 1, 1, 2, 3, 4)), ("p", (6, 6, 6, 5, 4, 3))):
        for file in rng.sample(range(left, left + width), most - (rng.random() < 0.2)):
            square = chess.square(file, rng.choice(ranks))
            start.set_piece_at(square, chess.Piece.from_symbol(letter))
    board = pawnstorm.PawnWarsBoard(f"{start.board_fen()} {rng.choice('wb')}", **rules)
    fen = board.fen()
    for _ in range(rng.randint(1, 6)):
        if not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
    if board.move_stack:
        yield from _ask(Lesson(fen, [move.uci() for move in board.move_stack], rules), rng)


def _ask(lesson, rng):
    yield from lesson.hint()
    if rng.random() < 0.4:
        yield from lesson.judge()
    if rng.random() < 0.15:
        yield from lesson.threats()


def texts(source, rng, count):
    return itertools.islice(
        itertools.chain.from_iterable(source(rng) for _ in itertools.count()), count
    )
