"""The predictor and the chess levels beside people. Run it with PYTHONPATH=.

    python benchmarks/people.py [moves] [habits] [endings] [cost]

The people are players of 2022-rapid who were kept out of training. Tune with PART=validation, and
report on the others. MOVES sets how many moves are taken at each rating.
"""

import collections
import functools
import math
import os
import random
import statistics
import time
from collections.abc import Iterable, Iterator
from typing import Literal

import chess
from common import DATA, Pipe, run_chosen

import pawnstorm
from pawnstorm.engine.human import PREDICTOR
from pawnstorm.engine.levels import Strength
from pawnstorm.engine.records import Limits
from pawnstorm.engine.search import Engine
from pawnstorm.variants import make_variant, tactics
from training.predictor.games import Turn, games_for, read_games, turns_of

PART: Literal["validation", "test"] = "validation" if os.getenv("PART") == "validation" else "test"
MOVES = int(os.environ.get("MOVES", 2000))
RATINGS, BAND, FIRST_PLY = (900, 1300, 1700, 2100), 100, 10
BLUNDER = 0.2
GAMES, CROWD = 200, 1500
CHESS, ENGINE = make_variant(), Engine(1)

Played = tuple[chess.Board, chess.Move]


def level_move(board: chess.Board, elo: int | None, seed: int) -> chess.Move:
    limits = Limits(nodes=None if elo else 20_000)
    position = CHESS.position_of(board)
    report = ENGINE.search(CHESS.search, position, limits, strength=Strength(elo), seed=seed)
    return board.parse_uci(str(report.move))


@functools.cache
def peoples_games(rating: int) -> list[list[Played]]:
    """One side's moves of each game."""

    def counts(turn: Turn, color: bool) -> bool:
        return turn.part == PART and abs(turn.rating - rating) <= BAND and turn.board.turn == color

    sides = (
        [(with_its_game(turn.board), turn.move) for turn in turns_of(game) if counts(turn, color)]
        for game in games_for(PART, all_games())
        if any(abs(own - rating) <= BAND for own in game.ratings)
        for color in chess.COLORS
    )
    return [side for side in sides if side]


def with_its_game(board: chess.Board) -> chess.Board:
    """As far back as repetitions and the predictor look."""
    return board.copy(stack=max(board.halfmove_clock, 6))


all_games = functools.cache(lambda: read_games(DATA / "human-games"))


def peoples_moves(rating: int) -> list[Played]:
    every = [one for side in peoples_games(rating) for one in side if one[0].ply() >= FIRST_PLY]
    return random.Random(rating).sample(every, min(MOVES, len(every)))


class Judge:
    """Stockfish at depth 8, afresh for each position."""

    def __init__(self, engine: Pipe) -> None:
        self.engine, self.result = engine, functools.cache(self._result)

    def _result(self, fen: str) -> float:
        lines = self.engine.ask(f"ucinewgame\nposition fen {fen}\ngo depth 8", "bestmove")
        words = [line for line in lines if " score " in line][-1].split()
        unit, number = words[words.index("score") + 1], int(words[words.index("score") + 2])
        return float(number > 0) if unit == "mate" else 1 / (1 + math.exp(-0.00368 * number))

    def is_blunder(self, board: chess.Board, move: chess.Move) -> bool:
        after = 1 - self.result(tactics.after(board, move).fen())
        return self.result(board.fen()) - after >= BLUNDER


def moves() -> None:
    with Pipe("stockfish", Hash=1) as engine:
        for rating in RATINGS:
            judge, sample = Judge(engine), peoples_moves(rating)
            counts: collections.Counter[str] = collections.Counter()
            for seed, (board, played) in enumerate(sample, 1):
                ours = level_move(board, rating, seed)
                counts["likeliest"] += next(iter(pawnstorm.human_moves(board, rating))) == played
                counts["the level's"] += ours == played
                counts["our blunders"] += judge.is_blunder(board, ours)
                counts["the people's"] += judge.is_blunder(board, played)
            shares = ", ".join(f"{name} {n / len(sample):.1%}" for name, n in counts.items())
            ratio = counts["our blunders"] / max(counts["the people's"], 1)
            print(f"{rating}, {len(sample):,} moves: {shares} ({ratio:.2f} x)", flush=True)


def own_games(rating: int) -> Iterator[list[Played]]:
    for seed in range(1, GAMES + 1):
        board, played = chess.Board(), []
        while not CHESS.ending(board):
            played.append((board.copy(stack=1), level_move(board, rating, seed)))
            board.push(played[-1][1])
        yield from (played[0::2], played[1::2])


def habits_in(side: list[Played]) -> Iterator[tuple[str, bool]]:
    """Each chance to show a habit, and whether it was taken."""
    board, first = side[0]
    for name in ("e4", "d4") if board.turn else ("e5", "c5", "d5", "e6"):
        if board.turn or board.peek().uci() == "e2e4":
            yield f"1. {name}" if board.turn else f"1. e4 {name}", board.san(first) == name
    yield "castles", any(board.is_castling(move) for board, move in side)
    for board, move in side:
        if move.promotion:
            yield "promotes to a queen", move.promotion == chess.QUEEN
        if mates := tactics.winning_moves(board):
            yield "finds a mate in one", move in mates
            if board.fullmove_number > 20:  # the data lacks the games that ended sooner
                yield "finds a mate in one after move 20", move in mates
        elif takes := list(free_queen_captures(board)):
            yield "takes a free queen", move in takes


def free_queen_captures(board: chess.Board) -> Iterator[chess.Move]:
    """Those that cannot be answered by a capture on the same square."""
    for move in board.generate_legal_moves(to_mask=board.queens & ~board.occupied_co[board.turn]):
        if not any(tactics.after(board, move).generate_legal_moves(to_mask=1 << move.to_square)):
            yield move


def tally(sides: Iterable[list[Played]]) -> dict[str, list[bool]]:
    found = collections.defaultdict(list)
    for side in sides:
        for habit, is_shown in habits_in(side):
            found[habit].append(is_shown)
    return found


def crowds_games(rating: int) -> Iterator[list[Played]]:
    """A game each of many players. Those held out are about 200, and each has a pet opening."""
    chosen = {
        game.players[side]: (game, side)
        for game in all_games()
        for side in (0, 1)
        if game.setting == 0 and abs(game.ratings[side] - rating) <= BAND
    }
    for game, side in random.Random(rating).sample(list(chosen.values()), CROWD):
        if played := [(turn.board.copy(stack=1), turn.move) for turn in turns_of(game)][side::2]:
            yield played


def habits() -> None:
    for rating in (900, 1300):
        found = [tally(games(rating)) for games in (own_games, peoples_games, crowds_games)]
        for habit in sorted(set.intersection(*map(set, found))):
            shares = (f"{statistics.mean(x[habit]):.0%} of {len(x[habit])}" for x in found)
            print("{}, {}: {}; held out {}; all {}".format(rating, habit, *shares), flush=True)


def endings() -> None:
    """Against a bare king that defends at full strength."""
    for elo, piece in ((400, "Q"), (800, "Q"), (800, "R"), (1350, "Q"), (1350, "R"), (2000, "R")):
        rng, mates = random.Random(elo), 0
        for seed in range(1, GAMES // 2 + 1):
            board = chess.Board(None)
            while not board.is_valid():
                pieces = map(chess.Piece.from_symbol, f"Kk{piece}")
                board.set_piece_map(dict(zip(rng.sample(range(64), 3), pieces, strict=True)))
            while not CHESS.ending(board):
                board.push(level_move(board, elo if board.turn else None, seed))
            mates += board.is_checkmate()
        print(f"{elo} with K{piece}: {mates} mates in {GAMES // 2} games", flush=True)


def cost() -> None:
    print(f"the predictor's file: {os.path.getsize(PREDICTOR) / 1e6:.2f} MB")
    sample = peoples_moves(1300)[:500]
    for elo in (400, 800, 1350, 2000, 2600):
        with Pipe(UCI_LimitStrength="true", UCI_Elo=elo) as engine:
            times = []
            for board, _ in sample[: 500 if elo < 2000 else 100]:
                fen, line = board.root().fen(), " ".join(map(str, board.move_stack))
                started = time.perf_counter()
                engine.ask(f"position fen {fen} moves {line}\ngo movetime 5000", "bestmove")
                times.append(1000 * (time.perf_counter() - started))
        print(f"{elo}: a move takes {statistics.median(times):.1f} ms, at most {max(times):.1f}")


if __name__ == "__main__":
    run_chosen({"moves": moves, "habits": habits, "endings": endings, "cost": cost})
