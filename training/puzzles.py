"""Mines chess puzzles from Pawnstorm's own games. Every step resumes where it was stopped.

pawnstorm match normal normal --games 6000 --nodes 1000 --out training/work/puzzle-games
python training/puzzles.py mine       # our search finds puzzles, and Stockfish checks each
python training/puzzles.py ship       # append the new ones to the package's list
python training/puzzles.py check      # Stockfish checks all that are shipped, more deeply

Delete any new line that `check` doubts before it is released.
"""

import argparse
import functools
import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chess
import chess.engine
from rich.progress import track

from pawnstorm.adapters.formats.pgn import read_games
from pawnstorm.adapters.tournament.processes import command_line
from pawnstorm.adapters.tournament.workers import default_jobs, local_workers
from pawnstorm.engine.records import Limits, Line
from pawnstorm.engine.search import Engine
from pawnstorm.variants import make_variant, tactics
from pawnstorm.variants.chess.puzzles import PUZZLE_FILE, Puzzle, all_puzzles

WORK = Path(__file__).parent / "work"
JOURNAL = WORK / "puzzles.jsonl"
CHESS = make_variant()
GLANCE, STUDY = Limits(nodes=2_000, lines=2), Limits(nodes=40_000, lines=2)
LONGEST_MATE, LONGEST_TACTIC = 4, 3
"""In the solver's moves."""
EXHAUSTIVE_MATE = 3
"""Up to here a search without pruning proves that no other move mates as soon."""
LEAST_GAIN = 2
KEPT_SHARE = {"mate in 1": 0.02, "mate in 2": 0.6}
"""These are so common that they would crowd out the rest."""


class Bar(NamedTuple):
    """The best move must score at least `winning`, and the next best at most `not_winning`."""

    winning: int
    not_winning: int
    spare_mate_moves: int


STRICT = Bar(260, 110, 1)
"""For Stockfish while mining. The room that it leaves allows for a deeper search."""
PROMISING = Bar(200, 130, 1)
"""For our own search, whose evaluation is coarser."""
PROMISED = Bar(200, 199, 0)
Opinion = tuple[int, int | None]
"""Centipawns, and the moves to mate if there is one."""


def is_only_move(best: Opinion, second: Opinion, mate: int | None, bar: Bar) -> bool:
    if mate:
        rival = second[1] is not None and 0 < second[1] <= mate + bar.spare_mate_moves
        return best[1] == mate and (mate == 1 or not rival)
    return best[0] >= bar.winning and second[0] <= min(bar.not_winning, best[0] - 200)


@functools.cache
def our_engine() -> Engine:
    return Engine()


def lines_of(board: chess.Board, limits: Limits) -> tuple[Line, ...]:
    return our_engine().search(CHESS.search, CHESS.position(board.fen()), limits).lines


def only_move(board: chess.Board, limits: Limits) -> Line | None:
    best, *others = lines_of(board, limits)
    mate = best.score.mate
    if not others or (mate is not None and not 0 < mate <= LONGEST_MATE):
        return None
    return best if is_only_move(best.score[:2], others[0].score[:2], mate, PROMISING) else None


def mates_sooner_otherwise(board: chess.Board, move: str, mate: int) -> bool:
    others = tuple(other.uci() for other in board.legal_moves if other.uci() != move)
    found = lines_of(board, Limits(mate=min(mate, EXHAUSTIVE_MATE), moves=others))[0].score.mate
    return found is not None and found > 0


def solution(start: chess.Board) -> tuple[list[str], int | None] | None:
    """The line and its mate distance, if each of the solver's turns has exactly one move."""
    board, mate = start.copy(stack=False), None
    moves: list[str] = []
    while (best := only_move(board, STUDY)) is not None:
        mate = mate if moves else best.score.mate
        left = mate and mate - len(moves) // 2
        if best.score.mate != left or (
            left and left > 1 and mates_sooner_otherwise(board, best.moves[0], left)
        ):
            break
        moves.append(best.moves[0])
        board.push_uci(best.moves[0])
        if board.is_checkmate():
            return moves, mate
        if len(best.moves) < 2:
            break
        board.push_uci(best.moves[1])
        gain = tactics.balance(board, start.turn) - tactics.balance(start, start.turn)
        if not mate and gain >= LEAST_GAIN:
            return moves, None
        moves.append(best.moves[1])
        if not mate and len(moves) >= 2 * LONGEST_TACTIC:
            break
    return None


def theme_of(board: chess.Board, moves: list[chess.Move], mate: int | None) -> str:
    if mate:
        return f"mate in {mate}"
    if any(move.promotion for move in moves[::2]):
        return "promotion"
    if len(moves) == 1:
        free = not tactics.after(board, moves[0]).is_attacked_by(not board.turn, moves[0].to_square)
        return "hanging piece" if free else "winning capture"
    first, later = moves[0], tactics.after(board, moves[0])
    targets = later.attacks_mask(first.to_square) & later.occupied_co[later.turn] & ~later.pawns
    follows_up = moves[2].from_square == first.to_square != moves[1].to_square
    prize = chess.BB_SQUARES[moves[2].to_square]
    if follows_up and chess.popcount(targets) > 1 and targets & prize:
        return "fork"
    hidden = (
        chess.between(first.to_square, moves[2].to_square) & chess.BB_SQUARES[moves[1].from_square]
    )
    if follows_up and hidden and later.occupied & prize:
        return "skewer"
    opened = (
        chess.between(moves[2].from_square, moves[2].to_square)
        & chess.BB_SQUARES[first.from_square]
    )
    if opened and not follows_up and later.occupied & prize:
        return "discovered attack"
    if later.occupied_co[later.turn] & prize and later.is_pinned(later.turn, moves[2].to_square):
        return "pin"
    return "sacrifice" if tactics.exchange_gain(board, first) < 0 else "combination"


def difficulty_of(board: chess.Board, moves: list[chess.Move]) -> str:
    """By the moves to find, and by how hard the first is to think of."""
    first = moves[0]
    is_quiet = not (board.is_capture(first) or board.gives_check(first))
    effort = (len(moves) + 1) // 2 + (is_quiet or tactics.exchange_gain(board, first) < 0)
    return "easy" if len(moves) == 1 else "medium" if effort == 2 else "hard"


def puzzles_in(game: chess.Board, rng: random.Random) -> Iterator[Puzzle]:
    board, resume_at = game.root(), 0
    for ply, played in enumerate(game.move_stack[:-1]):
        was_capture = board.is_capture(played)
        board.push(played)
        if (
            ply < resume_at
            or board.has_legal_en_passant()
            or not (glance := only_move(board, GLANCE))
        ):
            continue
        if was_capture and glance.moves[0][2:4] == played.uci()[2:4]:
            continue  # taking back is no puzzle
        if glance.score.mate and rng.random() >= KEPT_SHARE.get(f"mate in {glance.score.mate}", 1):
            continue
        start = chess.Board(board.epd())
        if found := solution(start):
            moves = [chess.Move.from_uci(move) for move in found[0]]
            theme = theme_of(start, moves, found[1])
            resume_at = ply + 12  # the same idea often stays on the board
            yield Puzzle(start.fen(), tuple(found[0]), theme, difficulty_of(start, moves))


def confirms(checker: chess.engine.SimpleEngine, puzzle: Puzzle, nodes: int, bar: Bar) -> bool:
    board = chess.Board(puzzle.fen)
    for ply, move in enumerate(puzzle.line):
        mate = puzzle.mate and puzzle.mate - ply // 2
        if ply % 2 == 0 and mate != 1:
            limit = chess.engine.Limit(nodes=nodes, depth=20)
            infos = checker.analyse(board, limit, multipv=2, game=puzzle)
            scores = [info["score"].relative for info in infos]
            best, second = [(score.score(mate_score=30_000), score.mate()) for score in scores]
            if infos[0]["pv"][0].uci() != move or not is_only_move(best, second, mate, bar):
                return False
        board.push_uci(move)
    return board.is_checkmate() == bool(puzzle.mate)


def stockfish() -> chess.engine.SimpleEngine:
    return chess.engine.SimpleEngine.popen_uci(command_line("stockfish"))


def mine_games(batch: list[tuple[int, str]]) -> dict[int, list[Puzzle]]:
    found = {}
    with stockfish() as checker:
        for number, pgn in batch:
            our_engine().new_game()
            candidates = puzzles_in(next(read_games(pgn)).board, random.Random(number))
            found[number] = [
                puzzle for puzzle in candidates if confirms(checker, puzzle, 150_000, STRICT)
            ]
    return found


def check_batch(batch: list[Puzzle], nodes: int) -> list[Puzzle]:
    with stockfish() as checker:
        return [puzzle for puzzle in batch if not confirms(checker, puzzle, nodes, PROMISED)]


def mined() -> dict[int, list[Puzzle]]:
    found = {}
    for line in JOURNAL.read_text().splitlines() if JOURNAL.exists() else ():
        if line.endswith("}"):  # else torn
            for number, rows in json.loads(line).items():
                found[int(number)] = [
                    Puzzle(fen, tuple(moves), *rest) for fen, moves, *rest in rows
                ]
    return found


def mine(jobs: int) -> None:
    done = mined()
    records = map(json.loads, (WORK / "puzzle-games" / "games.jsonl").read_text().splitlines())
    games = [
        (record["number"], record["pgn"]) for record in records if record["number"] not in done
    ]
    batches = [games[start : start + 20] for start in range(0, len(games), 20)]
    with local_workers(jobs) as workers, JOURNAL.open("a", buffering=1) as journal:
        for found in track(workers.run(mine_games, batches), "Mining", len(batches)):
            journal.write(f"\n{json.dumps(found)}\n")
    print(Counter(puzzle.theme for puzzles in mined().values() for puzzle in puzzles))


def ship() -> None:
    """Only ever appends: dates and sheets go by a puzzle's place in the list."""
    known = {puzzle.fen for puzzle in all_puzzles()}
    found = {puzzle.fen: puzzle for puzzles in mined().values() for puzzle in puzzles}
    new = sorted(found.keys() - known)
    random.Random(0).shuffle(new)
    with PUZZLE_FILE.open("a", newline="\n") as file:
        file.writelines(f"{found[fen].as_row()}\n" for fen in new)
    print(f"{len(new)} added to {len(known)}")


def check(jobs: int, nodes: int) -> None:
    puzzles = all_puzzles()
    batches = [list(puzzles[start : start + 25]) for start in range(0, len(puzzles), 25)]
    with local_workers(jobs) as workers:
        outcomes = workers.run(functools.partial(check_batch, nodes=nodes), batches)
        doubted = [
            puzzle for batch in track(outcomes, "Checking", len(batches)) for puzzle in batch
        ]
    print(*(puzzle.as_row() for puzzle in doubted), sep="\n")
    print(f"{len(puzzles) - len(doubted)} of {len(puzzles)} confirmed")
    raise SystemExit(bool(doubted))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["mine", "ship", "check"])
    parser.add_argument("--jobs", type=int, default=default_jobs())
    parser.add_argument("--nodes", type=int, default=250_000, help="for each move that is checked")
    arguments = parser.parse_args()
    steps = {"mine": lambda: mine(arguments.jobs), "ship": ship}
    steps.get(arguments.step, lambda: check(arguments.jobs, arguments.nodes))()


if __name__ == "__main__":
    main()
