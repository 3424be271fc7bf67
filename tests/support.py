"""What the tests share: the installed executable, outside data and peers, and a brute force."""

import functools
import locale
import os
import queue
import shutil
import subprocess
import sysconfig
import threading
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EXECUTABLE = shutil.which("pawnstorm", path=sysconfig.get_path("scripts"))
PATIENCE = int(os.environ.get("PATIENCE", 90))
"""Seconds. It only tells a hang from a slow machine; no test measures speed."""
_PIPES = locale.getencoding() if os.name == "nt" else "utf-8"


def data(name):
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"needs ../shared/data/{name}")
    return path


def peer(name):
    folders = [sysconfig.get_path("scripts"), *os.get_exec_path(), "/usr/games", "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join(folders)) or pytest.skip(f"needs {name}")


def run(*arguments, stdin="", **options):
    """The executable's finished run, with text output."""
    done = subprocess.run(
        [EXECUTABLE, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        timeout=3 * PATIENCE,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(_PIPES), done.stderr.decode(_PIPES)
    return done


def output(*arguments, **options):
    done = run(*arguments, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def refusal(*arguments, **options):
    """The one line with which the executable refuses bad input."""
    done = run(*arguments, **options)
    assert done.returncode == 2, done
    (line,) = done.stderr.splitlines()
    return line


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return found


class Client:
    """The running executable, a line at a time."""

    def __init__(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([EXECUTABLE, *arguments], **pipes)
        self.lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.put(line.decode().rstrip("\n"))
        self.lines.put(None)

    def send(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.process.stdin.flush()

    def until(self, start):
        seen = []
        while not seen or not seen[-1].startswith(start):
            seen.append(self.lines.get(timeout=PATIENCE))
            assert seen[-1] is not None, f"the process ended after {seen}"
        return seen

    def go(self, *lines):
        self.send(*lines)
        return self.until("bestmove")

    def sync(self, *lines):
        """All output up to the answer to `isready`."""
        self.send(*lines, "isready")
        return self.until("readyok")[:-1]

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        try:
            if kind is None:
                self.process.stdin.close()
                assert self.process.wait(PATIENCE) == 0
                assert self.process.stderr.read() == b""
        finally:
            self.process.kill()


def search(fen, moves="", engine=None, syzygy=None, listener=lambda report: None, **limits):
    """The last report on a chess position, from a new engine unless one is given."""
    from pawnstorm.engine.records import Limits
    from pawnstorm.engine.search import Engine
    from pawnstorm.variants import make_variant

    variant = make_variant()
    position = variant.position(fen)
    for move in moves.split():
        position = position.after(move)
    return (engine or Engine(1)).search(
        variant.search, position, Limits(**limits), listener=listener, syzygy=syzygy
    )


class BruteForce:
    """Pawn wars by plain minimax over every move. It shares no code with the engine.

    A state is (the mover's squares, the other's squares, the mover's step, en passant square).
    """

    def __init__(self, double_step, en_passant, no_move):
        self.double_step, self.en_passant, self.no_move = double_step, en_passant, no_move
        self.value, self.reaches = functools.cache(self._value), functools.cache(self._reaches)

    @staticmethod
    def state(board):
        ours, theirs = (
            frozenset(at for at, man in board.piece_map().items() if man.color == color)
            for color in (board.turn, not board.turn)
        )
        return ours, theirs, 8 if board.turn else -8, board.ep_square

    def children(self, state):
        ours, theirs, step, crossed = state
        children = {}

        def add(origin, target, victim=None, leap=None):
            name = "".join("abcdefgh"[at % 8] + str(at // 8 + 1) for at in (origin, target))
            name += "q" * (target // 8 in (0, 7))
            children[name] = theirs - {victim}, ours - {origin} | {target}, -step, leap

        for pawn in () if self.has_lost(state) else ours:
            ahead = pawn + step
            if ahead not in ours and ahead not in theirs:
                add(pawn, ahead)
                at_home = pawn // 8 == (1 if step > 0 else 6)
                if self.double_step and at_home and ahead + step not in ours | theirs:
                    add(pawn, ahead + step, leap=ahead if self.en_passant else None)
            for target in (ahead - 1, ahead + 1):
                if target // 8 == ahead // 8 and (target in theirs or target == crossed):
                    add(pawn, target, target if target in theirs else target - step)
        return children

    @staticmethod
    def has_lost(state):
        return not state[0] or any(pawn // 8 in (0, 7) for pawn in state[1])

    def _value(self, state):
        """The result for the mover, and the plies until a win or a loss."""
        options = [self.value(child) for child in self.children(state).values()]
        if not options:
            return -1 if self.has_lost(state) or self.no_move == "loss" else 0, 0
        result, plies = min(options, key=lambda option: (option[0], -option[0] * option[1]))
        return -result, plies + 1

    def _reaches(self, state, goal):
        """The same minimax as a yes or no, which can stop at the first move that does it."""
        ours, theirs, step, _ = state
        children = self.children(state)
        if not children:
            return self.value(state)[0] >= goal

        def promise(move):
            """Only the order of trying: passed pawns far up the board, and then captures."""
            target = next(iter(children[move][1] - ours))
            lead = target // 8 * step
            passed = all(abs(at % 8 - target % 8) > 1 or at // 8 * step <= lead for at in theirs)
            return passed, lead if passed else move[0] != move[2], lead

        ordered = sorted(children, key=promise, reverse=True)
        return any(not self.reaches(children[move], 1 - goal) for move in ordered)

    def move_results(self, board):
        children = self.children(self.state(board))
        return {move: -self.value(child)[0] for move, child in children.items()}


def random_pawn_board(rules, rng, most_pawns=3):
    """An unfinished position with pawns on few files, where they meet; some allow en passant."""
    from pawnstorm import PawnWarsBoard

    while True:
        width = rng.randint(2, 6)
        left = rng.randint(0, 8 - width)
        squares = ["."] * 64
        for letter, ranks in (("P", (1, 1, 2, 3, 4, 5)), ("p", (6, 6, 5, 4, 3, 2))):
            for _ in range(rng.randint(1, most_pawns)):
                squares[8 * rng.choice(ranks) + left + rng.randrange(width)] = letter
        text = "/".join("".join(squares[8 * rank : 8 * rank + 8]) for rank in range(7, -1, -1))
        board = PawnWarsBoard(f"{text} {rng.choice('wb')}", **rules._asdict())
        if moves := list(board.legal_moves):
            board.push(rng.choice(moves))
            if not board.is_game_over():
                return board.copy(stack=False)
