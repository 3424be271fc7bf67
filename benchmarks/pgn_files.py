"""Reading and writing PGN: a large file, other languages and styles, and the way back.

    python benchmarks/pgn_files.py [large] [memory] [outside] [languages] [styles] [again]

Needs pgn-extract, which writes the languages and styles. GAMES sets how many; 5,000 by default.
"""

import collections
import contextlib
import functools
import gzip
import io
import itertools
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.pgn
from common import DATA, run_chosen

from pawnstorm import Game, GameError
from pawnstorm.adapters.formats.pgn import BadGame, games_in, read_each

GAMES, LARGE = int(os.environ.get("GAMES", 5000)), 20_000
LANGUAGES = {
    "French": "PCFTDR",
    "German": "BSLTDK",
    "Spanish and Italian": "PCATDR",
    "Dutch": "OPLTDK",
}
STYLES = [
    *(f"-W{style}" for style in ("san", "halg", "lalg", "elalg", "xlalg", "xolalg", "uci", "cm")),
    *("-Wepd", "--json", "--notags --noresults", "--notags --nomovenumbers --nochecks -w 20"),
    "-7 --commentlines --fencomments",
]
PEAK = """
import atexit, os
from common import megabytes
atexit.register(lambda: print(f"{megabytes(os.getpid(), 'VmHWM'):.0f} MB", file=sys.stderr))
"""
Moves = list[chess.Move]


def human_games(count: int) -> Iterator[tuple[str, list[str]]]:
    """Results and moves, evenly from all the files."""
    rows: list[str] = []
    for path in sorted((DATA / "human-games").glob("*.tsv.gz")):
        rows += gzip.decompress(path.read_bytes()).decode().splitlines()[1:]
    for row in rows[:: len(rows) // count][:count]:
        *_, result, moves = row.split("\t")
        yield result, moves.split()


def as_pgn(number: int, result: str, moves: list[str], note: str = "") -> str:
    tags = {"Event": "Club night", "Round": number, "White": "A", "Black": "B", "Result": result}
    heading = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    words = (f"{ply // 2 + 1}. " * (ply % 2 == 0) + move + note for ply, move in enumerate(moves))
    return f"{heading}\n{' '.join(words)} {result}\n\n"


@functools.cache
def originals() -> tuple[str, list[Moves]]:
    """As one PGN, and as python-chess reads each."""
    texts = [as_pgn(number, *game) for number, game in enumerate(human_games(GAMES), 1)]
    return "".join(texts), [list(by_python_chess(text).mainline_moves()) for text in texts]


def by_python_chess(text: str) -> chess.pgn.Game:
    game = chess.pgn.read_game(io.StringIO(text))
    assert game and not game.errors, text
    return game


def measured(code: str, *arguments: object) -> str:
    """A process's time and peak memory."""
    before, started = os.times(), time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", f"import sys{PEAK}{code}", *map(str, arguments)],
        cwd=Path(__file__).parent,
        capture_output=True,
        text=True,
        check=True,
    )
    used = sum(os.times()[2:4]) - sum(before[2:4])
    return f"{time.perf_counter() - started:.2f} s ({used:.2f} s of CPU), {done.stderr.strip()}"


def large() -> None:
    find = "from pawnstorm.adapters.formats.pgn import games_in; import collections, pathlib\n"
    find += "collections.deque(games_in(pathlib.Path(sys.argv[1])), 1)"
    command = "from pawnstorm.__main__ import main; main()"
    for kind, note in (("plain", ""), ("with a clock at each move", " { [%clk 0:09:41] }")):
        with large_file(note) as path:
            print(f"The last of {LARGE:,}, {kind} ({path.stat().st_size >> 20} MB)")
            print("  found:", measured(find, path))
            print("  reviewed:", measured(command, "review", path, "--game", LARGE, "--time", 0.01))


def memory() -> None:
    read_all = """
import itertools, pathlib
from pawnstorm.adapters.formats.pgn import games_in, read_each
for _ in read_each(itertools.islice(games_in(pathlib.Path(sys.argv[1])), int(sys.argv[2])), print):
    pass
"""
    with large_file() as path:
        for count in (GAMES // 2, 4 * GAMES):
            print(f"Reading {min(count, LARGE):,} games: {measured(read_all, path, count)}")


@contextlib.contextmanager
def large_file(note: str = "") -> Iterator[Path]:
    games = enumerate(human_games(LARGE), 1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        path.write_text("".join(as_pgn(number, *game, note) for number, game in games))
        yield path


def compared(path: Path, expected: list[Moves]) -> str:
    counts, refusals = collections.Counter[str](), list[BadGame]()
    try:
        for game in read_each(games_in(path), refusals.append):
            index = game.source.number - 1
            counts[
                "same" if [game.board.move_stack] == expected[index : index + 1] else "other"
            ] += 1
    except GameError as error:
        return f"the file is refused: {error}"
    first = f" (the first is {refusals[0]})" if refusals else ""
    return (
        f"of {len(expected):,}, {counts['same']:,} the same, {counts['other']} with other moves,"
        f" {len(refusals)} refused{first}"
    )


def rewritten(flags: str) -> str:
    text, expected = originals()
    program = shutil.which("pgn-extract") or "/usr/games/pgn-extract"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        command = [program, "-s", "--quiet", f"-o{path}", *flags.split()]
        subprocess.run(command, input=text.encode(), check=True)
        return compared(path, expected)


def outside() -> None:
    for path in sorted((DATA / "pgn").glob("*.pgn")):
        with path.open(encoding="utf-8") as file:
            games = iter(functools.partial(chess.pgn.read_game, file), None)
            expected = [list(game.mainline_moves()) for game in games]
        print(f"{path.name}: {compared(path, expected)}")


def languages() -> None:
    for name, letters in LANGUAGES.items():
        print(f"{name}: {rewritten(f'-Wsan{letters}')}", flush=True)


def styles() -> None:
    for flags in STYLES:
        print(f"{flags}: {rewritten(flags)}", flush=True)


def annotated(moves: Moves, rng: random.Random) -> str:
    """With random comments, signs and variations within variations."""
    notes = ["Zo\xeb (1-0; 2. e4)", "two\n\nlines", '[Event "x"]', "[%clk 0:01:00]", " \\ ", "$1"]
    game = chess.pgn.Game({"White": 'A "B" \\', "Result": "*", "Annotator": rng.choice(notes[2:])})
    board, node = chess.Board(), game.root()
    for move in moves:
        main = node.add_variation(move, comment=rng.sample(notes, rng.choice([0, 0, 0, 1, 2])))
        side, trial = node, board.copy(stack=False)
        while rng.random() < (0.1 if side is node else 0.7) and trial.legal_moves:
            first, second = (rng.choice(list(trial.legal_moves)) for _ in range(2))
            following = side.add_variation(first, nags=rng.sample(range(1, 20), rng.randrange(2)))
            side.add_variation(second, starting_comment=rng.choice(notes))
            side = following
            trial.push(first)
        node = main
        board.push(move)
    return game.accept(chess.pgn.StringExporter())


def outline(text: str) -> list[object]:
    game = by_python_chess(text)
    found: list[object] = [dict(game.headers), game.comments]
    waiting = list(game.variations)
    while waiting:
        node = waiting.pop()
        found += [node.move, node.starting_comments, node.comments, node.nags, len(node.variations)]
        waiting += node.variations
    return found


def again() -> None:
    rng, counts = random.Random(1), collections.Counter[str]()
    paths = sorted((DATA / "pgn").glob("*.pgn"))
    given = (source.text for path in paths for source in games_in(path))
    games = zip(human_games(GAMES), originals()[1][: GAMES // 5], strict=False)
    made = (annotated(moves, rng).replace('"*"', f'"{result}"') for (result, _), moves in games)
    for text in itertools.chain(given, made):
        try:
            saved = Game.from_pgn(text).pgn()
        except GameError:
            counts["refused"] += 1
        else:
            counts["the same" if outline(saved) == outline(text) else "changed"] += 1
    print(f"Opened and saved, as python-chess sees them: {dict(counts)}")


if __name__ == "__main__":
    parts = (large, memory, outside, languages, styles, again)
    run_chosen({part.__name__: part for part in parts})
